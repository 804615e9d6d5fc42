// Structs without Equals compare field by field, and each kind of type gets its default comparer.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

enum Tone { Low, High }
struct Padded { public byte Tag; public long Value; }
struct Nested { public Padded Inner; public string Name; public double Weight; public Tone? Tone; }
struct Caseless { public string Text; public override bool Equals(object o) => Text.ToLower() == ((Caseless)o).Text.ToLower(); public override int GetHashCode() => Text.Length; }
struct Holder { public Caseless Word; }

struct Deferring
{
    public int Value;
    public override bool Equals(object other) => base.Equals(other);
    public override int GetHashCode() => base.GetHashCode();
}

static class Program
{
    static void Compare<T>(string name, T a, T b)
    {
        bool equal = EqualityComparer<T>.Default.Equals(a, b);
        Console.WriteLine($"{name}: {equal} {Equals(a, b)}" + (equal ? $" {a.GetHashCode() == b.GetHashCode()}" : ""));
    }

    static void Comparers<T>() =>
        Console.WriteLine($"{typeof(T).Name}: {EqualityComparer<T>.Default.GetType().Name} {Comparer<T>.Default.GetType().Name}");

    static void Main()
    {
        Compare("padded", new Padded { Tag = 1, Value = 2 }, new Padded { Tag = 1, Value = 2 });
        Compare("last field", new Padded { Value = 2 }, new Padded { Value = 3 });
        Compare("by value", new Nested { Name = "ab", Tone = Tone.High }, new Nested { Name = string.Concat("a", "b"), Tone = Tone.High });
        Compare("nulls", new Nested { Tone = Tone.Low }, new Nested());
        Compare("zeros", new Nested { Weight = 0.0 }, new Nested { Weight = -0.0 });
        Compare("NaN", new Nested { Weight = double.NaN }, new Nested { Weight = double.NaN });
        Compare("overridden", new Holder { Word = { Text = "a" } }, new Holder { Word = { Text = "A" } });
        Compare("base", new Deferring { Value = 1 }, new Deferring { Value = 1 });
        Compare("base differs", new Deferring { Value = 1 }, new Deferring { Value = 2 });
        Compare<object>("other type", new Padded(), new Nested());
        Console.WriteLine($"{RuntimeHelpers.Equals(5, 5)} {RuntimeHelpers.Equals(5, 6)} {new KeyValuePair<int, string>(1, "a").Equals(KeyValuePair.Create(1, "a"))}");

        Comparers<string>();
        Comparers<int>();
        Comparers<Tone>();
        Comparers<Tone?>();
        Comparers<Padded>();
        Comparers<object>();

        var seen = new HashSet<Padded>();
        for (int i = 0; i < 1000; i++) seen.Add(new Padded { Tag = (byte)(i % 7), Value = i % 11 });
        Console.WriteLine(seen.Count);
        try
        {
            new List<Padded> { default, default }.Sort();
        }
        catch (InvalidOperationException e)
        {
            Console.WriteLine($"{e.Message} {e.InnerException.Message}");
        }
    }
}
