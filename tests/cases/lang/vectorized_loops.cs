// Loops that can run several iterations at once, and some that look so but cannot,
// over every short length and every way for their spans to overlap.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Program
{
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;

    delegate long Loop<TTo, TFrom>(Span<TTo> to, Span<TFrom> from, int k);

    [MethodImpl(Apart)]
    static void Try<TTo, TFrom>(string name, Loop<TTo, TFrom> loop) where TTo : struct where TFrom : struct
    {
        var memory = new byte[1024];
        ulong hash = 0, state = 1;
        for (int length = 0; length < 42; length++)
        {
            foreach (int distance in new[] { -400, -64, -32, -16, -8, 0, 8, 16, 24, 32, 56, 64, 72 })
            {
                for (int i = 0; i < memory.Length; i++)
                {
                    state = state * 6364136223846793005 + 1442695040888963407;
                    memory[i] = (byte)(state >> 56 & (i % 4 == 3 ? 0xBFu : 0xFFu)); // never a NaN
                }
                var to = MemoryMarshal.Cast<byte, TTo>(memory.AsSpan(400))[..length];
                var from = MemoryMarshal.Cast<byte, TFrom>(memory.AsSpan(400 + distance))[..(length == 30 ? 21 : length)];
                try { hash += (ulong)loop(to, from, length + distance); }
                catch (IndexOutOfRangeException) { hash++; }
                foreach (byte b in memory) hash = hash * 1000003 + b;
            }
        }
        Console.WriteLine($"{name} {hash:x}");
    }

    static void Main()
    {
        Try<int, int>("copy", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = b[i]; return 0; });
        Try<int, int>("mix", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = (a[i] * k - (b[i] >> k)) ^ ~(int)((uint)b[i] >> 3); return 0; });
        Try<int, int>("write then read", (a, b, k) => { int s = 0; for (int i = 0; i < a.Length; i++) { a[i] = i * 3 + k; s ^= b[i]; } return s; });
        Try<int, int>("running sum", (a, b, k) => { int s = k; for (int i = 0; i < a.Length; i++) a[i] = s += b[i]; return s; });
        Try<int, int>("recurrence", (a, b, k) => { for (int i = 1; i < a.Length; i++) a[i] += a[i - 1]; return 0; });
        Try<int, int>("shift down", (a, b, k) => { for (int i = 0; i <= a.Length - 2; i++) a[i] = a[i + 1]; return 0; });
        Try<int, int>("polynomial", (a, b, k) => { int s = k; foreach (int x in b) s = s * 31 + x; return s; });
        Try<int, int>("alternating", (a, b, k) => { int s = k; foreach (int x in b) s = x - s; return s; });
        Try<int, int>("last", (a, b, k) => { int s = k; foreach (int x in b) if (x > 0) s = x; return s; });
        Try<int, int>("count", (a, b, k) => { long n = k; foreach (int x in b) if (x < k) n++; return n; });
        Try<int, int>("sum of some", (a, b, k) => { int s = k; foreach (int x in b) s -= (x & 1) == 0 ? x : 1; return s; });
        Try<int, int>("extremes", (a, b, k) => { int low = k, high = k; foreach (int x in b) { low = Math.Min(low, x); high = Math.Max(high, x); } return (long)high - low; });
        Try<int, int>("min then max", (a, b, k) => { int s = k; foreach (int x in b) s = Math.Max(Math.Min(s, x), x >> 1); return s; });
        Try<int, int>("divide", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = b[i] / 7 + b[i] % 16; return 0; });
        Try<uint, uint>("unsigned", (a, b, k) => { uint s = 5; ulong t = 0; foreach (uint x in b) { s = Math.Max(s, x); t += x; } return (long)t + s; });
        Try<uint, uint>("rotate", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = uint.RotateLeft(b[i], k) & uint.RotateRight(a[i], 5); return 0; });
        Try<long, long>("longs", (a, b, k) => { long s = 0; for (int i = 0; i < a.Length; i++) s |= a[i] = a[i] * b[i] + (b[i] >> 7) + i; return s; });
        Try<long, ulong>("least long", (a, b, k) => { ulong s = ulong.MaxValue; foreach (ulong x in b) s = Math.Min(s, x); return (long)s; });
        Try<byte, byte>("bytes", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = (byte)(b[i] > 100 ? b[i] - 32 : a[i] + k); return 0; });
        Try<short, sbyte>("widen", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = (short)(b[i] * (sbyte)a[i]); return 0; });
        Try<byte, long>("narrow", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = (byte)(b[i] >> 20); return 0; });
        Try<long, ushort>("to long", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = b[i] + (long)(short)a[i]; return 0; });
        Try<bool, char>("flags", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = b[i] >= 0x4000; return 0; });
        Try<double, double>("doubles", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] += k * Math.Sqrt(Math.Abs(b[i])) / 3; return 0; });
        Try<float, float>("float sum", (a, b, k) => { float s = k; foreach (float x in b) s += x; return BitConverter.SingleToInt32Bits(s); });
        Try<float, double>("to float", (a, b, k) => { for (int i = 0; i < a.Length; i++) a[i] = -(float)b[i] + i; return 0; });
        Try<double, float>("float tests", (a, b, k) => { int n = 0; for (int i = 0; i < a.Length; i++) n += !(b[i] < a[i] * i) ? 1 : 0; return n; });
    }
}
