// Lengths that no array or string can have throw what .NET throws, and clones and copies keep their references.
using System;

static class Program
{
    static object sink;

    static void Try(string name, Func<object> allocate)
    {
        try
        {
            sink = allocate();
            Console.WriteLine(name + ": allocated");
        }
        catch (Exception e)
        {
            Console.WriteLine($"{name}: {e.GetType().Name}: {e.Message}");
        }
    }

    static void Main(string[] args)
    {
        int negative = args.Length - 1;
        long huge = 1L << 33;
        Try("negative", () => new int[negative]);
        Try("beyond int", () => new byte[huge]);
        Try("beyond MaxLength", () => new byte[Array.MaxLength + 1]);
        Try("negative dimension", () => new int[negative, 2]);
        Try("too many elements", () => new byte[100_000, 100_000]);
        Try("long and empty", () => new byte[int.MaxValue, 0]);
        Try("empty and long", () => new byte[0, 100_000, 100_000]);
        Try("long string", () => new string('a', int.MaxValue));
        Try("negative pinned", () => GC.AllocateArray<int>(negative, pinned: true));

        var grid = new string[70, 30];
        var row = new string[5000];
        GC.Collect();
        for (int i = 0; i < 2100; i++) row[i] = grid[i / 30, i % 30] = i.ToString();
        grid = (string[,])grid.Clone();
        Array.Copy(row, 0, row, 2500, 2100);
        Array.Clear(row, 0, 2500);
        GC.Collect(0);
        for (int i = 0; i < 5000; i++) sink = "garbage" + i;
        Console.WriteLine($"{grid[0, 1]} {grid[69, 29]} {grid.GetLength(1)} {row[2501]} {row[4599]}");
    }
}
