// Threads come and go, throw, lock and allocate, for the given number of seconds.
// After each tenth of that time it prints what the heap holds and what the kernel has committed.
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

static class Soak
{
    static readonly object?[] Kept = new object[4096];
    static long s_throws, s_cleanups;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Descend(int depth, Random random)
    {
        try { return depth == 0 ? throw new InvalidOperationException(random.Next().ToString()) : Descend(depth - 1, random) + 1; }
        finally { if (depth == 0) Interlocked.Increment(ref s_cleanups); }
    }

    static async Task PassOn(ExceptionDispatchInfo captured)
    {
        await Task.Yield();
        captured.Throw();
    }

    static void Work(int seed)
    {
        var random = new Random(seed);
        for (int i = 0; i < 2000; i++)
        {
            try { Descend(random.Next(20), random); }
            catch (InvalidOperationException e) when (e.Message != "")
            {
                Interlocked.Increment(ref s_throws);
                lock (Kept) Kept[random.Next(Kept.Length)] = random.Next(3) switch { 0 => e, 1 => e.StackTrace, _ => new byte[random.Next(20_000)] };
                if (i % 100 == 0)
                {
                    try { PassOn(ExceptionDispatchInfo.Capture(e)).GetAwaiter().GetResult(); }
                    catch (InvalidOperationException) { }
                }
            }
        }
    }

    static int Main(string[] args)
    {
        var clock = Stopwatch.StartNew();
        int threads = 0;
        for (int tenth = 1; tenth <= 10; tenth++)
        {
            while (clock.Elapsed.TotalSeconds < int.Parse(args[0]) * tenth / 10.0)
            {
                Thread[] round = [.. Enumerable.Range(threads, 6).Select(seed => new Thread(() => Work(seed)))];
                Array.ForEach(round, thread => thread.Start());
                Array.ForEach(round, thread => thread.Join());
                threads += round.Length;
            }
            Console.WriteLine($"live{tenth} {GC.GetTotalMemory(forceFullCollection: true)} committed{tenth} {Environment.WorkingSet} threads{tenth} {threads} throws{tenth} {s_throws}");
        }
        return s_throws == s_cleanups && s_throws == threads * 2000L ? 0 : 1;
    }
}
