// Arrays with bounds, of types that the program names only as elements.
using System;

struct Cell { public int Value; }

static class Program
{
    static void Main()
    {
        Array names = Array.CreateInstance(typeof(string), 2, 4);
        names.SetValue("last", 1, 3);
        Console.WriteLine($"{names} {names.Length} {names.GetValue(1, 3)}");

        Array offset = Array.CreateInstance(typeof(Cell), [3], [10]);
        offset.SetValue(new Cell { Value = 7 }, 12);
        Console.WriteLine($"{offset} {offset.GetUpperBound(0)} {((Cell)offset.GetValue(12)).Value}");

        Console.WriteLine(Array.CreateInstance(typeof(double), new long[] { 1, 2, 3, 4 }).Rank);
        Console.WriteLine(typeof(Guid).MakeArrayType(3));
    }
}
