// Enums of every size format, parse and enumerate, by type argument and by System.Type.
using System;
using System.Collections.Generic;
using System.Linq;

enum Tiny : sbyte { Minus = -1, Zero, One }
enum Unboxed : ushort { Left = 2, Right = 1 }
[Flags] enum Wide : ulong { None = 0, Low = 1, High = 1UL << 63 }
enum Empty { }

static class Program
{
    static void Try(Func<object> action)
    {
        try
        {
            Console.WriteLine(action());
        }
        catch (Exception e)
        {
            Console.WriteLine($"{e.GetType().Name}: {e.Message}");
        }
    }

    static void Main()
    {
        foreach (Type type in new[] { typeof(Tiny), typeof(Unboxed), typeof(Wide), typeof(Empty) })
        {
            Console.Write($"{type.Name} : {Enum.GetUnderlyingType(type).Name}, flags {type.IsDefined(typeof(FlagsAttribute), false)}:");
            foreach (object value in Enum.GetValues(type)) Console.Write($" {value}={value:D}/{value:X}");
            Console.WriteLine();
        }

        Try(() => Enum.Parse(typeof(Wide), "high, LOW", ignoreCase: true));
        Try(() => Enum.ToObject(typeof(Tiny), 255));
        Try(() => Enum.Parse<Tiny>("Two"));
        Try(() => Enum.Parse<Tiny>("200"));
        Try(() => Enum.GetName(typeof(Tiny), -1));
        Try(() => $"{Enum.IsDefined(typeof(Tiny), (sbyte)-1)} {Enum.IsDefined(typeof(Tiny), "Two")} {Enum.IsDefined((Tiny)5)}");
        Try(() => Enum.IsDefined(typeof(Tiny), 1));
        Try(() => Enum.IsDefined(typeof(Tiny), Wide.Low));
        Try(() => Enum.GetNames(typeof(int)));
        Try(() => (Wide.Low | Wide.High).HasFlag(Wide.High));
        Try(() => Convert.ToInt32(Tiny.Minus) + " " + Convert.ChangeType(Wide.Low, typeof(string)));
        Try(() => string.Join(" ", Enum.GetValues<Tiny>().Order()) + " " + Tiny.Minus.CompareTo(Tiny.One));
        Try(() => new Dictionary<Tiny, int> { [Tiny.Minus] = 1, [Tiny.One] = 2 }[Tiny.Minus] + " " + Tiny.One.GetHashCode());
    }
}
