// Prints how many times as much work two threads do as one: for a plain loop, and for throws across ten frames.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;

static class TwoThreads
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Fail(int depth) => depth == 0 ? throw new InvalidOperationException("failed") : Fail(depth - 1) + 1;

    static long Throws(long count)
    {
        long caught = 0;
        while (caught < count)
        {
            try { Fail(10); }
            catch (InvalidOperationException) { caught++; }
        }
        return caught;
    }

    static long Loop(long count)
    {
        long state = 1;
        for (long i = 0; i < count; i++) state = state * 6364136223846793005 + i;
        return state;
    }

    static double Seconds(Func<long, long> work, long count, int threadCount)
    {
        var threads = new Thread[threadCount];
        long start = Stopwatch.GetTimestamp();
        for (int i = 0; i < threadCount; i++) (threads[i] = new Thread(() => work(count))).Start();
        foreach (Thread thread in threads) thread.Join();
        return Stopwatch.GetElapsedTime(start).TotalSeconds;
    }

    static double Speedup(Func<long, long> work)
    {
        long count = 1000;
        while (Seconds(work, count, 1) < 0.05) count *= 2;
        double one = double.MaxValue, two = double.MaxValue;
        for (int round = 0; round < 15; round++)
            (one, two) = (Math.Min(one, Seconds(work, count, 1)), Math.Min(two, Seconds(work, count, 2)));
        return 2 * one / two;
    }

    static void Main()
    {
        Console.WriteLine("checksum " + Loop(Throws(1000)));
        Console.WriteLine($"loop_percent {100 * Speedup(Loop):F0}");
        Console.WriteLine($"throws_percent {100 * Speedup(Throws):F0}");
    }
}
