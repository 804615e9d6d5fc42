// What dotnet cannot be the judge of: it would hang, or take the host's memory.
using ManualResetEvent go = new(false);
switch (args[0])
{
    case "deadlock":
        object first = new(), second = new();
        Barrier both = new(2);
        new Thread(() => LockBoth(second, first, both)).Start();
        LockBoth(first, second, both);
        break;
    case "exhaust":
        List<Thread> threads = new(100_000);
        try
        {
            while (true)
            {
                Thread thread = new(() => go.WaitOne());
                thread.Start();
                threads.Add(thread);
            }
        }
        catch (OutOfMemoryException)
        {
            go.Set();
        }

        foreach (Thread thread in threads) thread.Join();
        Console.WriteLine($"{threads.Count > 500} {new byte[8 << 20].Length}");
        break;
    case "monitors":
        byte[] ballast = new byte[12 << 20];
        for (int i = 0; i < 600_000; i++)
        {
            object gate = new();
            lock (gate) gate.GetHashCode();
        }

        Console.WriteLine($"{new byte[8 << 20].Length} {ballast.Length}");
        GC.KeepAlive(ballast);
        break;
    case "overflow":
        new Thread(() => Descend(0)).Start();
        go.WaitOne();
        break;
}

static void LockBoth(object outer, object inner, Barrier both)
{
    lock (outer)
    {
        both.SignalAndWait();
        lock (inner) Console.WriteLine("unreachable");
    }
}

static int Descend(int depth) => Descend(depth + 1) ^ Descend(depth + 2);
