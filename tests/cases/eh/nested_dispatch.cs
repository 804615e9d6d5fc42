// Dispatches inside filters and finally blocks, of the same object too, leave the one in progress alone.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    static readonly Exception Shared = new InvalidOperationException("shared");

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Raise(Exception e) => throw e;

    // Each level throws and catches inside its finally, while the levels above it are in theirs.
    static void InFinally(int depth)
    {
        try
        {
            try { Raise(Shared); }
            finally { if (depth > 0) InFinally(depth - 1); }
        }
        catch (InvalidOperationException) { Console.Write($"f{depth} "); }
        finally { Console.Write($"F{depth} "); }
    }

    // Likewise inside filters, where nothing has been unwound yet.
    static bool InFilter(int depth)
    {
        try
        {
            try { Raise(Shared); }
            finally { Console.Write($"u{depth} "); }
        }
        catch (Exception) when (depth == 0 || InFilter(depth - 1)) { Console.Write($"c{depth} "); }
        return depth != 2;
    }

    // One clause declines in the inner activations and accepts in an outer one.
    static int Recursive(int depth, int accepting)
    {
        try
        {
            try { if (depth == 0) Raise(Shared); return Recursive(depth - 1, accepting) + 1; }
            finally { Console.Write($"r{depth} "); }
        }
        catch (Exception) when (depth == accepting) { return 100; }
    }

    // A finally that throws abandons the dispatch, however often that happens.
    static int Abandon()
    {
        int caught = 0;
        for (int i = 0; i < 100_000; i++)
        {
            try
            {
                try { Raise(Shared); }
                finally { Raise(new FormatException()); }
            }
            catch (FormatException) { caught++; }
            catch (InvalidOperationException) { return -1; }
        }
        return caught;
    }

    // The handler that was chosen first is forgotten when a finally replaces the exception.
    static void Retarget()
    {
        try
        {
            try
            {
                try { Raise(Shared); }
                finally { Raise(new FormatException()); }
            }
            catch (FormatException) { Console.Write("inner "); }
            Console.Write("goes on");
        }
        catch (InvalidOperationException) { Console.Write("wrong"); }
    }

    // Pads that release stack memory must not release what was there before the try.
    static int WithStackMemory(int size)
    {
        Span<int> before = stackalloc int[size];
        before.Fill(3);
        try
        {
            Span<int> inside = stackalloc int[size];
            inside.Fill(5);
            Raise(Shared);
        }
        catch (InvalidOperationException) { InFinally(0); }
        int sum = 0;
        foreach (int value in before) sum += value;
        return sum;
    }

    static void Main()
    {
        InFinally(3);
        Console.WriteLine();
        try { InFilter(3); }
        catch (Exception e) { Console.WriteLine(ReferenceEquals(e, Shared)); }
        Console.WriteLine(Recursive(5, 3));
        Console.WriteLine(Abandon());
        Retarget();
        Console.WriteLine();
        Console.WriteLine(WithStackMemory(1000));
    }
}
