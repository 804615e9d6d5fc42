// An object's lock and its identity hash survive each other, contention and collections.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

class Counter { public int Value; }

static class Program
{
    static void Main()
    {
        Counter[] counters = Enumerable.Range(0, 64).Select(_ => new Counter()).ToArray();
        int[] hashes = counters.Select((counter, i) => i % 2 == 0 ? RuntimeHelpers.GetHashCode(counter) : 0).ToArray();
        Thread[] threads = Enumerable.Range(0, 4).Select(_ => new Thread(() =>
        {
            for (int round = 0; round < 6400; round++)
            {
                Counter counter = counters[round % 64];
                lock (counter)
                lock (counter)
                {
                    int before = counter.Value;
                    if (round % 37 == 0) Thread.Yield();
                    if (round % 1600 == 0) GC.Collect();
                    counter.Value = before + 1;
                }

                object brief = new();
                lock (brief) brief.GetHashCode();
            }
        })).ToArray();
        foreach (Thread thread in threads) thread.Start();
        foreach (Thread thread in threads) thread.Join();
        Console.WriteLine(counters.All(counter => counter.Value == 400));
        Console.WriteLine(counters.Where((counter, i) => i % 2 == 0 && counter.GetHashCode() != hashes[i]).Count());

        lock ("a literal")
        lock (typeof(Counter))
        {
            Thread other = new(() => Console.WriteLine($"{Monitor.TryEnter("a literal")} {Monitor.TryEnter(typeof(Counter), 5)} {Monitor.IsEntered("a literal")}"));
            other.Start();
            other.Join();
        }

        try { Monitor.Pulse(counters); }
        catch (SynchronizationLockException e) { Console.WriteLine(e.Message); }
        try { Monitor.Exit(null!); }
        catch (ArgumentNullException e) { Console.WriteLine(e.Message); }
    }
}
