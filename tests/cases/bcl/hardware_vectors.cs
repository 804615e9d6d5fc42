// The portable vector operations on every type of lane, and a sample of each kind of x86 intrinsic.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

static unsafe class Program
{
    static ulong state = 1, hash;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Vector256<T> Next<T>() where T : INumberBase<T>
    {
        var lanes = new T[Vector256<T>.Count];
        for (int i = 0; i < lanes.Length; i++)
        {
            state = state * 6364136223846793005 + 1442695040888963407;
            lanes[i] = T.CreateTruncating((long)state >> (int)(state >> 20 & 63));
        }
        return Vector256.Create(lanes);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void See<T>(T value) where T : struct
    {
        foreach (byte b in MemoryMarshal.AsBytes(new Span<T>(ref value))) hash = hash * 1000003 + b;
    }

    static void Report(string name) => Console.WriteLine($"{name} {hash:x}");

    static void Portable<T>() where T : struct, INumberBase<T>
    {
        for (int n = 0; n < 70; n++)
        {
            Vector256<T> x = Next<T>(), y = n % 7 == 0 ? x : Next<T>();
            Vector128<T> low = x.GetLower(), high = y.GetUpper();
            See(x + y - x * y); See(-x ^ ~y & x | y); See(Vector256.Abs(x)); See(Vector128.AndNot(low, high));
            See(x << n); See(x >> n); See(low >>> n); See(high >> 3); See(x * y[n % Vector256<T>.Count]);
            See(Vector256.Min(x, y)); See(Vector128.Max(low, high)); See(Vector256.Sum(x)); See(Vector128.Dot(low, high));
            See(Vector256.LessThan(x, y)); See(Vector128.GreaterThanOrEqual(low, high).ExtractMostSignificantBits());
            See(x == y); See(x != Vector256<T>.Zero); See(Vector256.LessThanOrEqualAll(x, y)); See(Vector256.EqualsAny(x, y));
            See(Vector256.ConditionalSelect(Vector256.GreaterThan(x, y), x, Vector256<T>.Indices)); See(x.ExtractMostSignificantBits());
            See(x.WithElement(Vector256<T>.Count - 1, high.GetElement(1))); See(Vector256.Create(high, low)); See(low.ToVector256());
            See(Vector.Max(x.AsVector(), new Vector<T>(y.ToScalar())));
        }
        Report(typeof(T).Name);
    }

    // Vectors in stack arguments, live across a call, and live into a handler.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static Vector256<int> Crowded(int depth, Vector256<int> a, Vector256<int> b, Vector128<int> c, Vector256<int> d, Vector256<int> e,
        Vector256<int> f, double g, Vector256<int> h, Vector128<int> i, float j, Vector256<int> k)
    {
        if (depth == 0) throw new InvalidOperationException();
        try
        {
            a += k;
            a *= Crowded(depth - 1, b, a, i, e, f, d, j, k, c, (float)g + 1, h);
        }
        catch (InvalidOperationException)
        {
            a -= b;
        }
        return a + d * e - f + h + Vector256.Create(c, i) + Vector256.Create((int)(g + j));
    }

    static void Main()
    {
        Console.WriteLine($"{Vector128.IsHardwareAccelerated} {Vector256.IsHardwareAccelerated} {Avx2.IsSupported} {Vector<int>.Count}");
        Portable<byte>(); Portable<sbyte>(); Portable<short>(); Portable<ushort>(); Portable<int>();
        Portable<uint>(); Portable<long>(); Portable<ulong>(); Portable<float>(); Portable<double>();

        int* table = stackalloc int[] { 2, 3, 5, 7, 11, 13, 17, 19 };
        for (int n = 0; n < 256; n++)
        {
            Vector256<byte> b = Next<byte>();
            Vector256<short> s = Next<short>();
            Vector256<int> i = Next<int>();
            Vector256<float> f = Next<float>();
            See(Vector256.Shuffle(b, b >> 2)); See(Vector256.Shuffle(i, Vector256.Create(7, 0, 9, 1, 2, 6, 6, 3))); See(Vector256.Shuffle(s, s >>> 11));
            See(Vector256.Narrow(s, s * s)); See(Vector256.Widen(b).Upper); See(Vector256.ConvertToInt32(f)); See(Vector256.ConvertToSingle(i));
            See(Avx2.Shuffle(b, ~b)); See(Avx2.PackSignedSaturate(i, -i)); See(Avx2.MultiplyAddAdjacent(s, s)); See(Avx2.MoveMask(b));
            See(Avx2.BlendVariable(b, s.AsByte(), i.AsByte())); See(Avx2.PermuteVar8x32(i, b.AsInt32())); See(Ssse3.AlignRight(b.GetLower(), b.GetUpper(), 5));
#pragma warning disable CA1857 // a control byte that is not constant must work too
            See(Avx2.Shuffle(i, (byte)n)); See(Sse2.ShiftLeftLogical(s.GetUpper(), (byte)n)); See(Sse41.Extract(b.GetLower(), (byte)n));
#pragma warning restore CA1857
            See(Avx.TestZ(b, Vector256.Create((byte)n))); See(Fma.MultiplyAddNegated(f, Vector256<float>.Indices, f)); See(Sse.SqrtScalar(Vector128.Abs(f.GetLower())));
            See(Avx2.GatherVector256(table, i & Vector256.Create(7), 4)); See(Avx2.MaskLoad(table, i)); See(Avx2.ConvertToVector256Int64((short*)table));
            See(Sse42.Crc32((uint)n, b[3])); See(Bmi2.X64.ParallelBitExtract(state, hash)); See(Bmi1.BitFieldExtract((uint)state, (byte)(n & 31), 9));
        }
        Report("x86");

        See(Crowded(4, Next<int>(), Next<int>(), Next<int>().GetLower(), Next<int>(), Next<int>(), Next<int>(), 1, Next<int>(), Next<int>().GetUpper(), 2, Next<int>()));
        Report("calls");

        var point = new Vector4(1, 2, 3, 4);
        point.Z += Vector3.Cross(new Vector3(point.X, 5, 6), Vector3.UnitY).Length();
        Console.WriteLine(Vector4.Transform(point, Matrix4x4.CreateTranslation(7, 8, 9) * Matrix4x4.CreateScale(2)));
    }
}
