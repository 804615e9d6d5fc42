// Threads allocate and share objects while one another's collections stop them at any instruction.
using System;
using System.Threading;

class Node(int value, Node next)
{
    public readonly int Value = value;
    public readonly int[] Data = Fill(value);
    public readonly Node Next = next;

    static int[] Fill(int value)
    {
        var data = new int[value % 90];
        Array.Fill(data, value);
        return data;
    }

    public bool IsIntact => Data.Length == Value % 90 && !Data.AsSpan().ContainsAnyExcept(Value);
}

static class Program
{
    static readonly Node[] shared = new Node[3000];
    [ThreadStatic] static Node own;
    static int broken, finalized;

    class Finalizable
    {
        ~Finalizable() => Interlocked.Increment(ref finalized);
    }

    static void Work(object seed)
    {
        var random = new Random((int)seed);
        var copy = new Node[64];
        for (int i = 0; i < 40_000; i++)
        {
            own = new Node(i, i % 8 == 0 ? null : own);
            Node old = Interlocked.Exchange(ref shared[random.Next(shared.Length)], own);
            if (i % 100 == 0) Array.Copy(shared, random.Next(shared.Length - copy.Length), copy, 0, copy.Length);
            if (i % 1000 == 0) _ = new Finalizable();
            if (i % 10_000 == 0) GC.Collect();
            for (Node node = old ?? copy[i % copy.Length]; node != null; node = node.Next)
            {
                if (!node.IsIntact) Interlocked.Increment(ref broken);
            }
        }
    }

    static void Main()
    {
        var threads = new Thread[4];
        for (int i = 0; i < threads.Length; i++) (threads[i] = new Thread(Work)).Start(i);
        foreach (Thread thread in threads) thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine($"{broken} broken, {finalized} finalized");
    }
}
