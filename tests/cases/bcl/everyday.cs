// A tour of the library as small tools use it: identifiers, URIs, conversions, lazy values, text readers and events.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.ComponentModel;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net;
using System.Numerics;
using System.Security.Cryptography;
using System.Text;

class Model : INotifyPropertyChanged
{
    public event PropertyChangedEventHandler PropertyChanged;
    public string Name { get; set { field = value; PropertyChanged?.Invoke(this, new(nameof(Name))); } }
}

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{Guid.Parse("0f8fad5b-d9cb-469f-a165-70867728950e"):B} {Guid.NewGuid() != Guid.NewGuid()} {Guid.CreateVersion7().Version}");
        Console.WriteLine($"{Random.Shared.Next(5) < 5} {RandomNumberGenerator.GetBytes(32).Distinct().Count() > 8} {Stopwatch.StartNew().Elapsed.TotalHours < 1}");
        var uri = new Uri(new Uri("https://example.org:8080/a/b?x=1"), "../c d?q=é#top");
        Console.WriteLine($"{uri.AbsoluteUri} {uri.Port} {Uri.EscapeDataString("a&b")} {WebUtility.HtmlEncode("<é>")} {IPAddress.Parse("::ffff:10.0.0.1").MapToIPv4()}");
        Console.WriteLine($"{Version.Parse("1.10.2") > new Version(1, 9)} {Convert.ChangeType("12", typeof(int))} {Convert.ToString(255, 2)} {Path.ChangeExtension("a/b.txt", "md")}");
        Console.WriteLine($"{new Lazy<StringBuilder>().Value.Append("lazy")} {Tuple.Create(1, "a")} {new { Id = 1, Tags = "x" }} {new WeakReference<string>("kept").TryGetTarget(out _)}");
        Console.WriteLine($"{Complex.Sqrt(-4)} {Vector3.Cross(Vector3.UnitX, Vector3.UnitY)} {(Half)0.1} {Int128.MaxValue} {new DateOnly(2024, 2, 29).AddYears(1):O}");
        Console.WriteLine($"{CultureInfo.InvariantCulture.TextInfo.ToTitleCase("war and peace")} {new StringInfo("e\u0301😀").LengthInTextElements} {"ÀB".ToLowerInvariant()} {FormattableString.Invariant($"{1234.5:N1}")}");

        var table = new Hashtable { ["one"] = 1, [2] = "two" };
        var bits = new BitArray(10) { [3] = true };
        var query = new NameValueCollection { { "k", "1" }, { "K", "2" } };
        Console.WriteLine($"{table["one"]} {table[2]} {bits.Not().Cast<bool>().Count(b => b)} {query["k"]} {new LinkedList<int>([1, 2]).Last.Previous.Value}");

        var names = new ObservableCollection<string>();
        names.CollectionChanged += (_, e) => Console.WriteLine($"{e.Action} {e.NewItems?[0]}");
        var model = new Model();
        model.PropertyChanged += (_, e) => names.Add(e.PropertyName);
        model.Name = "x";

        var writer = new StringWriter();
        using (var reader = new StreamReader(new BufferedStream(new MemoryStream([0xFF, 0xFE, 0x61, 0, 0x0A, 0, 0x62, 0]))))
            while (reader.ReadLine() is string line) writer.Write("[{0}]", line);
        Console.WriteLine($"{writer} {Encoding.Latin1.GetString([0xE9])} {Encoding.GetEncoding("utf-16BE").CodePage}");

        foreach (Action action in new Action[] { () => int.Parse("x"), () => new int[0].First(), () => new Stack<int>().Pop(), () => "a".Substring(2), () => new Uri("::") })
        {
            try
            {
                action();
            }
            catch (Exception e)
            {
                Console.WriteLine($"{e.GetType()}: {e.Message}");
            }
        }
    }
}
