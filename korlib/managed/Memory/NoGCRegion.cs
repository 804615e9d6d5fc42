using System;

namespace Redline.Runtime;

/// <summary>The region that <see cref="GC.TryStartNoGCRegion(long)"/> starts, and that any collection ends.</summary>
internal static class NoGCRegion
{
    private static bool s_started;
    private static long s_collections, s_allocationLimit;

    public static bool IsActive => s_started && s_collections == Heap.Statistics.Collections;

    [Import("GCInterface_StartNoGCRegion")]
    public static GC.StartNoGCRegionStatus Start(long totalSize, int lohSizeKnown, long lohSize, int disallowFullBlockingGC)
    {
        if (IsActive)
        {
            return GC.StartNoGCRegionStatus.AlreadyInProgress;
        }

        if (totalSize > Heap.Statistics.TotalMemory)
        {
            return GC.StartNoGCRegionStatus.AmountTooLarge;
        }

        if (!Heap.Postpone((nuint)totalSize))
        {
            return GC.StartNoGCRegionStatus.NotEnoughMemory;
        }

        HeapStatistics statistics = Heap.Statistics;
        (s_started, s_collections, s_allocationLimit) = (true, statistics.Collections, statistics.Allocated + totalSize);
        return GC.StartNoGCRegionStatus.Succeeded;
    }

    [Import("GCInterface_EndNoGCRegion")]
    public static GC.EndNoGCRegionStatus End()
    {
        GC.EndNoGCRegionStatus status =
            !s_started ? GC.EndNoGCRegionStatus.NotInProgress
            : IsActive ? GC.EndNoGCRegionStatus.Succeeded
            : Heap.Statistics.Allocated > s_allocationLimit ? GC.EndNoGCRegionStatus.AllocationExceeded
            : GC.EndNoGCRegionStatus.GCInduced;
        s_started = false;
        return status;
    }
}
