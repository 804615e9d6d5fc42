// Instructions that C# seldom emits, or that have rules of their own at the edges, behave as under .NET.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Large
{
    public long A, B, C, D, E, F, G;
    public string Text;
    public override string ToString() => $"Large({A}{Text})";
}

unsafe struct Buffer { public fixed short Items[9]; }

[StructLayout(LayoutKind.Explicit)]
struct Overlay
{
    [FieldOffset(0)] public float Number;
    [FieldOffset(0)] public int Bits;
    [FieldOffset(3)] public byte Top;
}

interface ILength { int Length { get; } }

ref struct Letters : ILength
{
    public ReadOnlySpan<char> Text;
    public int Length => Text.Length;
}

class Secret
{
    static string prefix;
    int count;
    Secret(int start) => count = start;
    string Show(int more) => prefix + (count + more);
}

static class Access
{
    [UnsafeAccessor(UnsafeAccessorKind.Constructor)] public static extern Secret Make(int start);
    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "count")] public static extern ref int Count(Secret secret);
    [UnsafeAccessor(UnsafeAccessorKind.StaticField, Name = "prefix")] public static extern ref string Prefix(Secret secret);
    [UnsafeAccessor(UnsafeAccessorKind.Method)] public static extern string Show(Secret secret, int more);
}

static class Growing<T>
{
    public static string Name(int depth) => depth == 0 ? typeof(T).ToString() : Growing<List<T>>.Name(depth - 1);
}

static unsafe class Program
{
    [ThreadStatic] static Large perThread;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static T Opaque<T>(T value) => value;

    [UnmanagedCallersOnly]
    static int Double(int value) => 2 * value;

    static int LengthOf<T>(T value) where T : ILength, allows ref struct => value.Length;

    static string Snapshots(ref Large source, Large before, long between, Large after)
    {
        source.A = 99;
        return before.A + "/" + after.A;
    }

    static void Try(string name, Func<object> work)
    {
        try
        {
            Console.WriteLine($"{name}: {work()}");
        }
        catch (Exception e)
        {
            Console.WriteLine($"{name}: {e.GetType().Name} {e.Message}");
        }
    }

    static void Main()
    {
        Try("saturate", () => $"{(int)Opaque(1e30)} {(uint)Opaque(-1.0)} {(long)Opaque(double.NaN)} {(ulong)Opaque(1.9e19)}");
        Try("checked, in range", () => checked((uint)Opaque(-0.9)) + " " + checked((long)Opaque(-9223372036854775808.0)));
        Try("checked, out of range", () => checked((int)Opaque(2147483648.0)));
        Try("remainder", () => Opaque(int.MinValue) % Opaque(-1));
        Try("negative length", () => new int[Opaque(-1)]);
        Try("rectangular store", () => ((object[,])new string[2, 3])[1, 1] = 5);
        Try("element reference", () =>
        {
            ref object element = ref ((object[])new string[1])[0];
            return element;
        });
        Try("typed reference", () =>
        {
            int number = 5;
            TypedReference reference = __makeref(number);
            __refvalue(reference, int) = 9;
            Console.WriteLine($"{number} {__reftype(reference)} {TypedReference.ToObject(reference)}");
            return __refvalue(reference, long);
        });
        Try("enum boxes", () => $"{(int)Opaque<object>(DayOfWeek.Friday)} {(DayOfWeek)Opaque<object>(2)} {Opaque<object>(new uint[1]) is IList<int>}");
        Try("nullable enum", () => (DayOfWeek?)Opaque<object>(2));
        Try("large arguments", () =>
        {
            var large = new Large { A = 1 };
            return Snapshots(ref large, large, large.A = 7, large);
        });
        Try("large multicast", () =>
        {
            Func<Large, Large> chain = large => large with { A = large.A + 1 };
            chain += large => large with { A = large.A + 10 };
            return chain(new Large());
        });
        Try("thread static", () =>
        {
            perThread.Text = "mine";
            return perThread;
        });
        Try("accessors", () =>
        {
            Secret secret = Access.Make(3);
            Access.Count(secret) += 2;
            Access.Prefix(null) = "count ";
            return Access.Show(secret, 4);
        });
        Try("function pointers", () =>
            ((delegate* unmanaged<int, int>)&Double)(4) + " " + ((delegate*<Large, Large>)&Opaque<Large>)(new Large { A = 3 }));
        Try("fixed buffer", () =>
        {
            var buffer = new Buffer();
            buffer.Items[8] = 9;
            Buffer copy = Opaque(buffer);
            return $"{copy.Items[8]} {sizeof(Buffer)} {Unsafe.SizeOf<(byte, string, short)>()}";
        });
        Try("overlay", () => Opaque(new Overlay { Number = 1f }).Bits + " " + Opaque(new Overlay { Number = 1f }).Top);
        Try("stackalloc survives a catch", () =>
        {
            Span<int> numbers = stackalloc int[Opaque(3000)];
            try
            {
                numbers[^1] = 6;
                throw new Exception();
            }
            catch (Exception)
            {
                return numbers[^1] + numbers[0];
            }
        });
        Try("empty stackalloc", () =>
        {
            byte* nothing = stackalloc byte[Opaque(0)];
            return nothing == null;
        });
        Try("ref struct argument", () => LengthOf(new Letters { Text = "abc" }));
        Try("growing generic", () => Growing<int>.Name(3));
    }
}
