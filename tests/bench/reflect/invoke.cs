// Makes an object, sets and gets its properties and calls a method, all by reflection. One op is those five calls.
using System.Reflection;

int count = 20_000 * Harness.Scale(args);
Type type = typeof(Order);
PropertyInfo quantity = type.GetProperty(nameof(Order.Quantity))!, item = type.GetProperty(nameof(Order.Item))!;
MethodInfo total = type.GetMethod(nameof(Order.Total))!;

Harness.Run(count, () =>
{
    long sum = 0;
    for (int i = 0; i < count; i++)
    {
        object order = Activator.CreateInstance(type)!;
        quantity.SetValue(order, i & 15);
        item.SetValue(order, "bolt");
        sum = sum * 31 + (int)quantity.GetValue(order)! + (long)total.Invoke(order, [3L, i])!;
    }
    return sum;
});

sealed class Order
{
    public int Quantity { get; set; }
    public string Item { get; set; } = "";

    public long Total(long price, int discount) => Quantity * price + Item.Length - discount;
}
