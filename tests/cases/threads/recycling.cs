// What a lock, a hash or a thread takes outside the heap is used again once its object is dead.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

static class Recycling
{
    static void OnThreads(int count, Action<int> work)
    {
        Thread[] threads = [.. Enumerable.Range(0, count).Select(index => new Thread(() => work(index)))];
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
    }

    // Objects of all ages are both locked and hashed, while collections move some and drop others.
    static int LostHashes()
    {
        int[][] shared = [.. Enumerable.Range(0, 300).Select(_ => new int[1])];
        int lost = 0;
        OnThreads(4, seed =>
        {
            var random = new Random(seed);
            for (int i = 1; i <= 4000; i++)
            {
                int[] box = shared[random.Next(shared.Length)];
                lock (box)
                {
                    if (box[0] == 0) box[0] = box.GetHashCode();
                    if (box[0] != box.GetHashCode()) Interlocked.Increment(ref lost);
                }
                if (i % 8 == 0) shared[random.Next(shared.Length)] = new int[1];
                if (i % 500 == 0) GC.Collect(i % 2000 == 0 ? 2 : 0);
            }
        });
        return lost;
    }

    static int DistinctThreadIds()
    {
        HashSet<int> ids = [];
        for (int round = 0; round < 40; round++)
        {
            OnThreads(5, _ => { lock (ids) ids.Add(Environment.CurrentManagedThreadId); });
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return ids.Count;
    }

    static void Main()
    {
        Console.WriteLine("lost hashes: " + LostHashes());
        Console.WriteLine("thread IDs are used again: " + (DistinctThreadIds() < 100));
    }
}
