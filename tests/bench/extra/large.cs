// Reaches much of the class library, to give the compiler a large, ordinary program.
using System.Collections.Immutable;
using System.Data;
using System.Numerics;
using System.Text.Json;
using System.Text.RegularExpressions;
using System.Xml.Linq;

string text = args.Length > 0 ? args[0] : """<orders><order id="7" due="2026-01-02">{"price": 12.5, "code": "ab-12"}</order></orders>""";
var orders = XDocument.Parse(text).Descendants("order")
    .Select(order => (Id: (int)order.Attribute("id")!, Due: (DateTime)order.Attribute("due")!, Body: JsonDocument.Parse(order.Value).RootElement))
    .Where(order => Regex.IsMatch(order.Body.GetProperty("code").GetString()!, @"^\w+-\d+$"))
    .OrderBy(order => order.Due)
    .GroupBy(order => order.Id)
    .ToImmutableSortedDictionary(group => group.Key, group => group.Sum(order => order.Body.GetProperty("price").GetDecimal()));
foreach ((int id, decimal total) in orders)
    Console.WriteLine(new XElement("total", new XAttribute("key", BigInteger.Pow(id, 40).ToString("N0")), total));

var ledger = new DataTable("ledger") { Columns = { { "id", typeof(int) }, { "total", typeof(decimal) } } };
foreach ((int id, decimal total) in orders)
    ledger.Rows.Add(id, total);
Console.WriteLine(ledger.Compute("Sum(total)", "id > 3"));
