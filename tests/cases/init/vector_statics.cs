// Static constructors that run while compiling must keep every lane of a vector.
using System;
using System.Numerics;
using System.Runtime.Intrinsics;

static class Uneven { public static readonly Vector128<int> Lanes = Vector128.Create(1, 2, 3, 4); }
static class Even { public static readonly Vector256<long> Lanes = Vector256.Create(7L); }
static class Zero { public static readonly Vector128<byte> Lanes = Vector128<byte>.Zero; public static int Other = 5; }
static class Mutable { public static Vector128<short> Lanes = Vector128.Create((short)1, 2, 3, 4, 5, 6, 7, 8); }
static class Copied { public static readonly Vector128<int> Lanes = Vector128.Create(new[] { 5, 6, 7, 8 }); }
static class Computed { public static readonly Vector128<int> Lanes = Uneven.Lanes + Copied.Lanes; }
static class Numeric { public static readonly Vector4 Lanes = new(1, 2, 3, 4); public static readonly Vector4[] Many = [new(5, 6, 7, 8), Vector4.One]; }

static class Punned
{
    public static readonly Vector128<int> Lanes;

    static Punned()
    {
        for (int i = 0; i < 4; i++)
            System.Runtime.CompilerServices.Unsafe.Add(ref System.Runtime.CompilerServices.Unsafe.As<Vector128<int>, int>(ref Lanes), i) = i + 10;
    }
}

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{Uneven.Lanes} {Even.Lanes} {Zero.Lanes} {Zero.Other} {Mutable.Lanes}");
        Console.WriteLine($"{Copied.Lanes} {Computed.Lanes} {Punned.Lanes}");
        Console.WriteLine($"{Numeric.Lanes} {Numeric.Many[0]} {Numeric.Many[1]}");
    }
}
