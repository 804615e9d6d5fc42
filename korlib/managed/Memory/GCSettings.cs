using System.Runtime;

namespace Redline.Runtime;

/// <remarks>The modes are remembered, and change nothing: collections are never concurrent, and large objects need no compacting.</remarks>
[Replaces("System.Runtime.GCSettings")]
internal static class GCSettingsReplacements
{
    private static GCLatencyMode? s_latencyMode;
    private static GCLargeObjectHeapCompactionMode? s_compactionMode;
    private static long s_compactionRequested; // it lasts until the next full collection

    [Replace("get_IsServerGC")]
    public static bool IsServerGC() => false;

    [Replace]
    public static GCLatencyMode GetGCLatencyMode() =>
        NoGCRegion.IsActive ? GCLatencyMode.NoGCRegion : s_latencyMode ?? GCLatencyMode.Interactive;

    [Replace]
    public static GCSettings.SetLatencyModeStatus SetGCLatencyMode(GCLatencyMode newLatencyMode)
    {
        if (NoGCRegion.IsActive)
        {
            return GCSettings.SetLatencyModeStatus.NoGCInProgress;
        }

        s_latencyMode = newLatencyMode;
        return GCSettings.SetLatencyModeStatus.Succeeded;
    }

    [Replace]
    public static GCLargeObjectHeapCompactionMode GetLOHCompactionMode() =>
        s_compactionMode is { } mode && s_compactionRequested == Heap.Statistics.FullCollections ? mode : GCLargeObjectHeapCompactionMode.Default;

    [Replace]
    public static void SetLOHCompactionMode(GCLargeObjectHeapCompactionMode newLOHCompactionMode)
    {
        s_compactionRequested = Heap.Statistics.FullCollections;
        s_compactionMode = newLOHCompactionMode;
    }
}
