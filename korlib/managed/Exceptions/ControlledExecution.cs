using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>What ControlledExecution.Run needs of the runtime. See korlib/sys/abort.go.</summary>
internal static class Aborts
{
    [Helper]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void PollAbort()
    {
        if (AbortDue())
        {
            ErrorInfo.Throw(TakeAbort());
        }
    }

    /// <summary>A thread that cancels itself gets no further than this.</summary>
    [Import("ThreadNative_Abort")]
    private static void Request(nint thread)
    {
        Abort(thread);
        PollAbort();
    }

    [Import("ThreadNative_ResetAbort")]
    private static void Reset() => ResetAbort();

    [Kernel("sys.Thread.Abort")]
    private static extern void Abort(nint thread);

    [Kernel("sys.ResetAbort")]
    private static extern void ResetAbort();

    [Kernel("sys.AbortDue")]
    private static extern bool AbortDue();

    [Kernel("sys.TakeAbort")]
    private static extern ErrorInfo TakeAbort();
}
