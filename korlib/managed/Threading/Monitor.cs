using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Redline.Runtime;

[Replaces("System.Threading.Monitor")]
internal static class MonitorReplacements
{
    [Helper]
    public static void EnterSynchronized(object monitor) => Monitor.Enter(monitor);

    [Helper]
    public static void ExitSynchronized(object monitor) => Exit(monitor);

    [Replace]
    public static bool TryEnter_FastPath(object obj) => EnterQuickly(obj);

    [Replace]
    public static Monitor.EnterHelperResult TryEnter_FastPath_WithTimeout(object obj, int timeout) =>
        EnterQuickly(obj) ? Monitor.EnterHelperResult.Entered : Monitor.EnterHelperResult.UseSlowPath;

    [Replace]
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Enter_Slowpath(object obj) => Enter(obj, Timeout.Infinite).ValueOrThrow();

    [Replace]
    public static bool TryEnter_Slowpath(object obj) => TryEnter_Slowpath(obj, 0);

    [Replace]
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool TryEnter_Slowpath(object obj, int timeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(timeout, Timeout.Infinite, null);
        return Enter(obj, timeout).ValueOrThrow();
    }

    [Replace]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Exit(object obj)
    {
        if (obj is null || !ExitQuickly(obj))
        {
            ExitSlowly(obj);
        }
    }

    [Replace]
    public static bool IsEnteredNative(object obj) => IsEntered(obj);

    [Replace]
    public static bool Wait(object obj, int millisecondsTimeout)
    {
        ArgumentNullException.ThrowIfNull(obj);
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, Timeout.Infinite);
        return WaitForPulse(obj, millisecondsTimeout).ValueOrThrow();
    }

    [Replace]
    public static void Pulse(object obj) => Pulse(obj ?? throw new ArgumentNullException(nameof(obj)), all: false).ThrowIfFailed();

    [Replace]
    public static void PulseAll(object obj) => Pulse(obj ?? throw new ArgumentNullException(nameof(obj)), all: true).ThrowIfFailed();

    [Replace]
    public static long GetLockContentionCount() => Contentions();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void ExitSlowly(object? obj) => Leave(obj ?? throw new ArgumentNullException(null)).ThrowIfFailed();

    [Kernel("sys.EnterQuickly")]
    private static extern bool EnterQuickly(object obj);

    [Kernel("sys.ExitQuickly")]
    private static extern bool ExitQuickly(object obj);

    [Kernel("sys.Enter")]
    private static extern Outcome<bool> Enter(object obj, int milliseconds);

    [Kernel("sys.Exit")]
    private static extern ErrorInfo Leave(object obj);

    [Kernel("sys.IsEntered")]
    private static extern bool IsEntered(object obj);

    [Kernel("sys.Wait")]
    private static extern Outcome<bool> WaitForPulse(object obj, int milliseconds);

    [Kernel("sys.Pulse")]
    private static extern ErrorInfo Pulse(object obj, bool all);

    [Kernel("sys.Contentions")]
    private static extern long Contentions();
}
