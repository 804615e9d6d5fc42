// Newtonsoft.Json serializes the program's own types by reflection, and queries untyped JSON.
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;

enum Genre { Novel, Poetry }
record Author(string Name, int Born);

class Book
{
    [JsonProperty("title")] public string Title { get; set; }
    [JsonConverter(typeof(StringEnumConverter))] public Genre Genre { get; set; }
    public DateTime? Published { get; set; }
    public IList<Author> Authors { get; set; }
    public Dictionary<string, decimal> Prices { get; set; }
    public HashSet<int> Shelves = [];
    [JsonProperty] int copies = 3;
    [JsonIgnore] public int Copies => copies;
}

static class Program
{
    static void Main()
    {
        string json = JsonConvert.SerializeObject(new Book
        {
            Title = "Odes", Genre = Genre.Poetry, Published = new DateTime(1819, 5, 1, 0, 0, 0, DateTimeKind.Utc),
            Authors = [new("Keats", 1795)], Prices = new() { ["GBP"] = 7.99m }, Shelves = [4, 2],
        });
        Console.WriteLine(json);
        Book copy = JsonConvert.DeserializeObject<Book>(json);
        Console.WriteLine($"{copy.Authors[0]} {copy.Genre} {copy.Prices["GBP"]} {copy.Shelves.Sum()} {copy.Copies}");
        Console.WriteLine(JsonConvert.SerializeObject(new { Ok = true, Values = new[] { 1.5, 2 } }, Formatting.Indented));
        Console.WriteLine(JObject.Parse(json).SelectToken("Authors[0].Born").Value<int>() + 1);
        try
        {
            JsonConvert.DeserializeObject<Book>("{\"Genre\": \"Play\"}");
        }
        catch (JsonSerializationException e)
        {
            Console.WriteLine(e.Message);
        }
    }
}
