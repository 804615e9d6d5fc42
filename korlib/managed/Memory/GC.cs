using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Redline.Runtime;

/// <remarks>
/// The heap has two generations where .NET has three. Young objects are generation 0 and old ones generation 2, and every
/// collection counts as one of generations 0 and 1.
/// </remarks>
[Replaces("System.GC")]
internal static unsafe class GCReplacements
{
    private const int OldGeneration = 2;
    private const long NanosecondsPerTick = 100;

    private static long s_pressure, s_pressureAtCollection;

    [Replace]
    public static int GetMaxGeneration() => OldGeneration;

    // With no frames of the library's in between, no stale slot in them can keep an object alive.
    [Replace]
    public static void Collect() => Heap.Collect(CollectionKind.Full);

    [Replace]
    public static void _Collect(int generation, int mode, bool lowMemoryPressure)
    {
        const int Optimized = 4, Compacting = 8, Aggressive = 16;
        if ((mode & Optimized) == 0)
        {
            Heap.Collect(
                (uint)generation == 0 ? CollectionKind.Minor
                : (mode & Aggressive) != 0 ? CollectionKind.Releasing
                : (mode & Compacting) != 0 ? CollectionKind.Compacting
                : CollectionKind.Full);
        }
    }

    [Replace]
    public static int _CollectionCount(int generation, int getSpecialGCCount) =>
        generation > OldGeneration ? 0 : (int)(generation == OldGeneration ? Heap.Statistics.FullCollections : Heap.Statistics.Collections);

    [Replace]
    public static int GetGenerationInternal(object obj) => Heap.AgeOf(obj) switch
    {
        ObjectAge.Young => 0,
        ObjectAge.Immortal => int.MaxValue,
        _ => OldGeneration,
    };

    [Import("GCInterface_AllocateNewArray")]
    public static void AllocateNewArray(MethodTable* type, int length, GC.GC_ALLOC_FLAGS flags, ObjectHandleOnStack result)
    {
        object array = Allocation.NewVector(type, length);
        if ((flags & GC.GC_ALLOC_FLAGS.GC_ALLOC_PINNED_OBJECT_HEAP) != 0)
        {
            Heap.Anchor(array);
        }

        Unsafe.AsRef<object>(result._ptr) = array;
    }

    [Replace]
    public static void SuppressFinalizeInternal(object o) => Heap.SuppressFinalizer(o);

    [Import("GCInterface_ReRegisterForFinalize")]
    public static void ReRegisterForFinalize(ObjectHandleOnStack o) => Finalization.Register(Unsafe.AsRef<object>(o._ptr));

    [Replace]
    public static void WaitForPendingFinalizers() => Heap.WaitForFinalizers();

    [Import("GCInterface_GetTotalMemory")]
    public static long GetTotalMemory() => Heap.Statistics.InUse;

    [Replace]
    public static long GetAllocatedBytesForCurrentThread() => Heap.AllocatedByThread();

    // The approximate figure could go down, as other threads give up their buffers.
    [Replace]
    public static long GetTotalAllocatedBytes(bool precise) => Heap.AllocatedExactly();

    [Replace]
    public static long _GetTotalPauseDuration() => Heap.Statistics.TotalPause / NanosecondsPerTick;

    [Replace]
    public static ulong GetSegmentSize() => 2 << 20;

    [Replace]
    public static void GetMemoryInfo(GCMemoryInfoData data, int kind)
    {
        HeapStatistics statistics = Heap.Statistics;
        CollectionSummary last = (GCKind)kind switch
        {
            GCKind.Any => statistics.LastMinor.Index > statistics.LastFull.Index ? statistics.LastMinor : statistics.LastFull,
            GCKind.Ephemeral => statistics.LastMinor,
            GCKind.FullBlocking => statistics.LastFull,
            _ => default,
        };
        data._totalAvailableMemoryBytes = statistics.TotalMemory;
        data._highMemoryLoadThresholdBytes = statistics.TotalMemory / 10 * 9;
        if (last.Index == 0)
        {
            return;
        }

        data._index = last.Index;
        data._generation = last.Index == statistics.LastFull.Index ? OldGeneration : 0;
        data._memoryLoadBytes = last.MemoryLoad;
        data._fragmentedBytes = last.SmallFragmented + last.LargeFragmented;
        data._heapSizeBytes = last.SmallAfter + last.LargeAfter + data._fragmentedBytes;
        data._totalCommittedBytes = last.Committed;
        data._promotedBytes = last.Promoted;
        data._pinnedObjectsCount = last.PinnedObjects;
        data._finalizationPendingCount = last.PendingFinalizers;
        data._compacted = last.Moved != 0 ? (byte)1 : (byte)0;
        data._pauseDuration0 = new TimeSpan(last.Pause / NanosecondsPerTick);
        data._pauseTimePercentage = (int)(10_000.0 * statistics.TotalPause / statistics.Uptime);
        data._generationInfo0 = Describe(last.YoungBefore, 0, 0);
        data._generationInfo2 = Describe(last.SmallBefore, last.SmallAfter, last.SmallFragmented);
        data._generationInfo3 = Describe(last.LargeBefore, last.LargeAfter, last.LargeFragmented);
    }

    // Its properties are read-only: size and fragmentation before, then both after.
    private static GCGenerationInfo Describe(long before, long after, long fragmented) =>
        Unsafe.ReadUnaligned<GCGenerationInfo>(ref Unsafe.As<long, byte>(ref (stackalloc long[] { before, 0, after + fragmented, fragmented })[0]));

    /// <summary>Collects when the memory that objects hold outside the heap has grown by as much as there was in all.</summary>
    [Import("GCInterface_AddMemoryPressure")]
    public static void AddMemoryPressure(long bytes)
    {
        const long LeastGrowth = 16 << 20;
        long pressure = Interlocked.Add(ref s_pressure, bytes), before = s_pressureAtCollection;
        if (pressure - before > LeastGrowth && pressure - before > before + Heap.Statistics.InUse && !NoGCRegion.IsActive)
        {
            s_pressureAtCollection = pressure;
            Heap.Collect(CollectionKind.Full);
        }
    }

    [Import("GCInterface_RemoveMemoryPressure")]
    public static void RemoveMemoryPressure(long bytes) =>
        s_pressureAtCollection = Math.Clamp(Interlocked.Add(ref s_pressure, -bytes), 0, s_pressureAtCollection);
}
