// JsonSerializer without a source generator. One op is writing and reading one order.
using System.Text.Json;

List<Order> orders = [];
for (int i = 0; i < 1000 * Harness.Scale(args); i++)
    orders.Add(new Order { Id = i, Customer = "customer " + i * 7, Paid = i % 3 == 0, Lines = [new("bolt", i % 9, 0.25 * i), new("nut", 2, 1.5)] });

Harness.Run(orders.Count, () =>
{
    string text = JsonSerializer.Serialize(orders);
    long sum = text.Length;
    foreach (Order order in JsonSerializer.Deserialize<List<Order>>(text)!)
        sum = sum * 31 + order.Id + order.Customer.Length + (order.Paid ? 1 : 0) + (long)(order.Lines[0].Count * order.Lines[0].Price);
    return sum;
});

sealed class Order
{
    public int Id { get; set; }
    public string Customer { get; set; } = "";
    public bool Paid { get; set; }
    public List<Line> Lines { get; set; } = [];
}

sealed record Line(string Item, int Count, double Price);
