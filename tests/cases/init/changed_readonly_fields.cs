// An object that a static constructor made while compiling can still have its readonly fields set.
using System;
using System.Runtime.CompilerServices;

class Settings(int size)
{
    public readonly int Size = size;
    public readonly string Name = "first";
    public int Limit { get; init; }
}

static class Reflected { public static readonly Settings Default = new(3); }
static class Punned { public static readonly Settings Default = new(3); }
static class Later { static Later() { } public static readonly int Size = Punned.Default.Size; }

static class Program
{
    static void Main()
    {
        typeof(Settings).GetField("Size").SetValue(Reflected.Default, 9);
        typeof(Settings).GetField("Name").SetValue(Reflected.Default, new string('n', 5));
        typeof(Settings).GetProperty("Limit").SetValue(Reflected.Default, 4);
        GC.Collect();
        Console.WriteLine($"{Reflected.Default.Size} {Reflected.Default.Name} {Reflected.Default.Limit}");

        Unsafe.AsRef(in Punned.Default.Size) = 8;
        Console.WriteLine($"{Punned.Default.Size} {Later.Size}");
    }
}
