// The GC class's figures follow what the program does.
using System;
using System.Runtime;
using System.Runtime.CompilerServices;

static class Program
{
    static object sink;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Allocate(int bytes) => sink = new byte[bytes];

    static void Check(string what, bool holds) => Console.WriteLine(what + ": " + holds);

    static void Main()
    {
        Check("three generations", GC.MaxGeneration == 2);
        long thread = GC.GetAllocatedBytesForCurrentThread(), total = GC.GetTotalAllocatedBytes(precise: true);
        for (int i = 0; i < 1000; i++) Allocate(1000);
        thread = GC.GetAllocatedBytesForCurrentThread() - thread;
        total = GC.GetTotalAllocatedBytes(precise: true) - total;
        Check("allocated by this thread", thread is >= 1_000_000 and <= 1_024_000);
        Check("allocated by all", total is >= 1_000_000 and <= 1_100_000);

        long empty = GC.GetTotalMemory(forceFullCollection: true);
        Allocate(5_000_000);
        Check("memory grows", GC.GetTotalMemory(forceFullCollection: true) - empty is > 4_900_000 and < 5_100_000);
        GCMemoryInfo info = GC.GetGCMemoryInfo(GCKind.FullBlocking);
        Check("last full collection", info is { Generation: 2, Index: > 0, HeapSizeBytes: > 5_000_000, Concurrent: false });
        Check("committed", info.TotalCommittedBytes >= info.HeapSizeBytes && info.TotalAvailableMemoryBytes >= info.TotalCommittedBytes);
        Check("paused", GC.GetTotalPauseDuration() >= info.PauseDurations[0] && info.PauseDurations[0] > TimeSpan.Zero);
        sink = null;
        Check("memory shrinks", GC.GetTotalMemory(forceFullCollection: true) - empty < 100_000);

        int young = GC.CollectionCount(0), old = GC.CollectionCount(2);
        GC.Collect(0);
        GC.Collect();
        Check("counts", GC.CollectionCount(0) - young == 2 && GC.CollectionCount(2) - old == 1);

        Check("region starts", GC.TryStartNoGCRegion(8_000_000));
        young = GC.CollectionCount(0);
        for (int i = 0; i < 6000; i++) Allocate(1000);
        Check("region holds", GC.CollectionCount(0) == young && GCSettings.LatencyMode == GCLatencyMode.NoGCRegion);
        Check("new object is young", GC.GetGeneration(sink) == 0);
        GC.EndNoGCRegion();
        GC.Collect();
        GC.Collect();
        Check("survivor is old", GC.GetGeneration(sink) == 2);
        try
        {
            GC.EndNoGCRegion();
        }
        catch (InvalidOperationException e)
        {
            Console.WriteLine(e.Message);
        }
    }
}
