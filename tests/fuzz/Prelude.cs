// What every generated program shares. Programs.All is generated with them.
#nullable disable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Fuzz
{
    public static ulong Hash;
    public static int Fuel, Counter;
    public static long Total;
    public static Node Shared;
    public static int[] Wide, Wider;
    public static int[,] Grid;
    public static double[] Reals;
    public static byte[] Octets;

    public static void Mix(long value) => Hash = (Hash ^ (ulong)value) * 1099511628211 + (Hash >> 29);

    // Which NaN an operation gives is not specified.
    public static void Mix(double value) => Mix(double.IsNaN(value) ? 1 : BitConverter.DoubleToInt64Bits(value));

    public static void Caught(int place, Exception e) => Mix(place * 1000L + e switch
    {
        Minor minor => 100 + minor.Code % 100,
        Major => 1,
        NullReferenceException => 2,
        IndexOutOfRangeException => 3,
        DivideByZeroException => 4,
        OverflowException => 5,
        InvalidCastException => 6,
        ArgumentOutOfRangeException => 7,
        _ => 8,
    });

    public static bool Note(int place, bool verdict)
    {
        Mix(place);
        return verdict;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Opaque<T>(T value) => value;

    public static void Swap<T>(ref T left, ref T right) => (left, right) = (right, left);

    public static ref int Larger(ref int left, ref int right) => ref left > right ? ref left : ref right;

    public static int Apply(Func<int, int> function, int argument) => function(argument);

    public static long Measure<T>(T shape, int scale) where T : IShape => shape.Size(scale);

    public static IEnumerable<int> Count(int count, int last)
    {
        try
        {
            for (int i = 0; i < count; i++)
            {
                yield return i;
            }

            yield return last & 3;
        }
        finally
        {
            Counter++;
        }
    }

    static void Reset()
    {
        (Hash, Counter, Total, Shared, Grid) = (0, 0, 0, new Node(), new int[5, 6]);
        (Wide, Wider, Reals, Octets) = (new int[37], new int[70], new double[80], new byte[75]);
        for (int i = 0; i < 70; i++)
        {
            (Wide[i % 37], Wider[i], Reals[i], Octets[i]) = (i * -1640531535, i * i - 900, i / 7.0, (byte)(i * 29));
        }
    }

    static void MixStatics()
    {
        Mix(Counter + Total);
        for (int i = 0; i < 70; i++)
        {
            Mix(Wide[i % 37] * 3L + Wider[i] + Octets[i] + Grid[i % 5, i % 6]);
            Mix(Reals[i]);
        }
    }

    static void Main(string[] args)
    {
        for (int i = int.Parse(args[0]); i < Programs.All.Length; i++)
        {
            Reset();
            foreach (int argument in (int[])[0, 1, 2, 5, -1, 77, int.MaxValue, int.MinValue])
            {
                Fuel = 60;
                try { Mix(Programs.All[i](argument, argument * 0x10003L, new Small { A = argument }, new Leaf())); }
                catch (Exception e) { Caught(0, e); }
            }
            MixStatics();
            Console.WriteLine(Hash);
        }
    }
}

class Major : Exception;

sealed class Minor(int code) : Major
{
    public int Code => code;
}

interface IShape
{
    long Size(int scale);
}

struct Small : IShape
{
    public int A;
    public byte B;
    public short C;

    public void Step(int by) => (A, B, C) = (A + by, (byte)(B + A), (short)(C - B));

    public long Size(int scale) => A * scale + B + C;
}

struct Mixed : IDisposable
{
    public double D;
    public Small S;
    public Node N;
    public float F;

    public readonly Mixed Scaled(int by) => new() { D = D * by, S = S, N = N, F = F + by };

    public readonly void Dispose() => Fuzz.Mix(S.A);
}

struct Large
{
    public long L;
    public Mixed First, Second;
    public sbyte Tail;
}

[StructLayout(LayoutKind.Explicit)]
struct Union
{
    [FieldOffset(0)] public long L;
    [FieldOffset(0)] public uint Low;
    [FieldOffset(4)] public int High;
    [FieldOffset(3)] public short Across;
    [FieldOffset(7)] public byte Top;
}

class Node : IShape
{
    public int X;
    public long Y;
    public Small S;
    public Node Next;
    public int[] Items = [3, 1, 4, 1, 5];

    public virtual int Weigh(int by) => X + by;

    public virtual long Size(int scale) => Y * scale;
}

sealed class Leaf : Node
{
    public override int Weigh(int by) => X++ * by;
}

sealed class Fragile : Node
{
    public override int Weigh(int by) => (by & 3) == 3 ? throw new Minor(by) : by - X;

    public override long Size(int scale) => Y / scale;
}
