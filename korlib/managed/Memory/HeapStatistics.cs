using System.Runtime.InteropServices;

#pragma warning disable CS0649 // The kernel fills these in.

namespace Redline.Runtime;

/// <summary>The kernel's heap.Statistics, in bytes and nanoseconds.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly struct HeapStatistics
{
    public readonly long Collections, FullCollections;
    public readonly long Allocated, InUse;
    public readonly long TotalMemory;
    public readonly long Uptime, TotalPause;
    public readonly CollectionSummary LastMinor, LastFull;
}

/// <summary>The kernel's heap.Summary.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly struct CollectionSummary
{
    public readonly long Index;
    public readonly long YoungBefore, SmallBefore, LargeBefore;
    public readonly long SmallAfter, LargeAfter;
    public readonly long SmallFragmented, LargeFragmented;
    public readonly long Promoted, Moved;
    public readonly long PinnedObjects, PendingFinalizers;
    public readonly long Committed, MemoryLoad;
    public readonly long Pause;
}
