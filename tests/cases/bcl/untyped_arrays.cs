// System.Array's untyped members box, unbox, widen and refuse as .NET does.
using System;
using System.Collections;
using System.Linq;

enum Suit : byte { Clubs, Hearts }
record struct Card(Suit Suit, string Name);
struct Triple { public byte A, B, C; public override string ToString() => $"{A}{B}{C}"; }
struct Seeded { public int Value; public Seeded() => Value = 42; }

static class Program
{
    static void Try(string name, Func<Array> action)
    {
        try
        {
            Array array = action();
            Console.WriteLine($"{name}: {array.GetType().Name} {string.Join(" ", array.Cast<object>().Select(x => x ?? "_"))}");
        }
        catch (Exception e)
        {
            Console.WriteLine($"{name}: {e.GetType().Name}: {e.Message}");
        }
    }

    static Array Copy(Array from, Array to)
    {
        Array.Copy(from, to, from.Length);
        return to;
    }

    static Array Set(Array array, object value)
    {
        array.SetValue(value, 0);
        return array;
    }

    static void Main()
    {
        Try("widen", () => Copy(new short[] { -1, 2 }, new double[2]));
        Try("narrow", () => Copy(new long[] { 1 }, new int[1]));
        Try("box", () => Copy(new[] { new Card(Suit.Hearts, "ace") }, new object[2]));
        Try("unbox", () => Copy(new object[] { 1, null }, new int?[2]));
        Try("bad unbox", () => Copy(new object[] { "one" }, new int[1]));
        Try("downcast", () => Copy(new object[] { "a", 2 }, new string[2]));
        Try("to enum", () => Copy(new byte[] { 1, 0 }, new Suit[2]));
        Try("set small", () => Set(new[] { default, new Triple { A = 4, B = 5, C = 6 } }, new Triple { A = 1, B = 2, C = 3 }));
        Try("set widened", () => Set(new long[1], 'a'));
        Try("set nullable", () => Set(new Suit?[2], Suit.Hearts));
        Try("set null", () => Set(new[] { new Card(Suit.Hearts, "ace") }, null));
        Try("set wrong", () => Set(new string[1], 1));
        Try("create", () => Array.CreateInstance(typeof(Card), 1));
        Try("create void", () => Array.CreateInstance(typeof(void), 1));
        Try("create open", () => Array.CreateInstance(typeof(Nullable<>), 1));
        Try("create span", () => Array.CreateInstance(typeof(Span<int>), 1));
        Try("list", () => new ArrayList { 3m, 1m }.ToArray(typeof(decimal)));
        Try("covariant slice", () => ((object[])new[] { "a", "b", "c" })[1..]);
        Try("clone", () => (Array)new[,] { { 1, 2 }, { 3, 4 } }.Clone());
        Try("sort", () =>
        {
            Array keys = new[] { 3, 1, 2 }, items = new[] { "c", "a", "b" };
            Array.Sort(keys, items);
            Array.Reverse(items);
            return items;
        });
        var seeded = new Seeded[2];
        seeded.Initialize();
        Console.WriteLine($"initialised {seeded[1].Value}, {Buffer.ByteLength(new Suit[3].Select(s => (short)s).ToArray())} bytes");
    }
}
