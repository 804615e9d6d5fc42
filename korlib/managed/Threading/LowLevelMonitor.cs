using System.Threading;

namespace Redline.Runtime;

/// <summary>The thread pool's own mutex and condition, which live in the two halves of the struct's one word.</summary>
[Replaces("System.Threading.LowLevelMonitor")]
internal static class LowLevelMonitorReplacements
{
    [Replace]
    [Replace("DisposeCore")]
    public static void Initialize(ref LowLevelMonitor self) { }

    [Replace]
    public static void AcquireCore(ref LowLevelMonitor self) => Acquire(ref self._nativeMonitor);

    [Replace]
    public static void ReleaseCore(ref LowLevelMonitor self) => Release(ref self._nativeMonitor);

    [Replace]
    public static void WaitCore(ref LowLevelMonitor self) => Wait(ref self._nativeMonitor);

    [Replace]
    public static void Signal_ReleaseCore(ref LowLevelMonitor self)
    {
        Signal(ref self._nativeMonitor);
        Release(ref self._nativeMonitor);
    }

    [Kernel("sched.Condition.Acquire")]
    private static extern void Acquire(ref nint condition);

    [Kernel("sched.Condition.Release")]
    private static extern void Release(ref nint condition);

    [Kernel("sched.Condition.Wait")]
    private static extern void Wait(ref nint condition);

    [Kernel("sched.Condition.Signal")]
    private static extern void Signal(ref nint condition);
}
