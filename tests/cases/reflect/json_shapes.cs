// JsonSerializer handles records, enums, collections, polymorphism, custom converters and untyped values by reflection.
using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

[JsonConverter(typeof(JsonStringEnumConverter))]
enum Status { Open, [JsonStringEnumMemberName("done")] Closed }

[JsonDerivedType(typeof(Card), "card")]
abstract record Payment;
record Card(string Holder, int Last4) : Payment;
readonly record struct Point(double X, double Y);

class Order
{
    public required Guid Id { get; init; }
    public DateTime? Shipped { get; set; }
    public Status Status { get; set; }
    public Point[] Route { get; set; }
    public IReadOnlyList<Payment> Payments { get; set; }
    public Dictionary<int, HashSet<string>> Tags { get; set; }
    [JsonConverter(typeof(HexConverter))] public int Colour { get; set; }
}

class HexConverter : JsonConverter<int>
{
    public override int Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) => Convert.ToInt32(reader.GetString(), 16);
    public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) => writer.WriteStringValue(value.ToString("x"));
}

class Touchy
{
    public int Value => throw new FormatException();
}

static class Program
{
    static void Main()
    {
        string json = JsonSerializer.Serialize(new Order
        {
            Id = Guid.Empty, Shipped = new DateTime(2024, 5, 6), Status = Status.Closed, Route = [new(1, 2.5)],
            Payments = [new Card("Ann", 1234)], Tags = new() { [7] = ["x"] }, Colour = 255,
        });
        Console.WriteLine(json);
        Console.WriteLine(JsonSerializer.Serialize(JsonSerializer.Deserialize<Order>(json)) == json);
        Console.WriteLine(JsonSerializer.Serialize(new { Count = 2, Items = new List<long> { 1 }, Inner = new { Ok = true } }));
        Console.WriteLine(JsonSerializer.Serialize(new Dictionary<string, object> { ["n"] = 1.5, ["s"] = "t", ["p"] = new Point(3, 4), ["a"] = new[] { 1 } }));
        Console.WriteLine(JsonNode.Parse(json)["Route"][0].Deserialize<Point>());
        Console.WriteLine(JsonSerializer.Deserialize<ImmutableArray<int>>("[1, 2]")[1]);
        Console.WriteLine(JsonSerializer.Serialize((1, "a"), new JsonSerializerOptions { IncludeFields = true }));
        Console.WriteLine(JsonSerializer.Serialize<object>(new[] { "a" }.ToDictionary(key => key, key => 1.5)));
        try
        {
            JsonSerializer.Serialize(new Touchy());
        }
        catch (FormatException e)
        {
            Console.WriteLine($"not wrapped: {e.Message}");
        }
    }
}
