using System.Threading;

namespace Redline.Runtime;

/// <summary>The kernel's sys.Thread, which a <see cref="Thread"/> refers to by address.</summary>
internal static unsafe class KernelThread
{
    [Kernel("sys.CurrentThread")]
    public static extern nint Current();

    [Kernel("sys.CurrentID")]
    public static extern int CurrentId();

    [Kernel("sys.NewThread")]
    public static extern nint New();

    [Kernel("sys.Thread.ID")]
    public static extern int Id(nint thread);

    [Kernel("sys.Thread.Free")]
    public static extern void Free(nint thread);

    [Kernel("sys.Thread.Start")]
    public static extern ErrorInfo Start(nint thread, delegate*<Thread, nint, nint> entry, Thread argument, nuint stackSize);

    [Kernel("sys.Thread.State")]
    public static extern ThreadState State(nint thread);

    [Kernel("sys.Thread.SetBackground")]
    public static extern void SetBackground(nint thread, bool isBackground);

    [Kernel("sys.Thread.Interrupt")]
    public static extern void Interrupt(nint thread);

    [Kernel("sys.Thread.Join")]
    public static extern Outcome<bool> Join(nint thread, int milliseconds);

    [Kernel("sys.Sleep")]
    public static extern ErrorInfo Sleep(int milliseconds);

    [Kernel("sys.Yield")]
    public static extern bool Yield();

    [Kernel("sys.SpinWait")]
    public static extern void SpinWait(int iterations);
}
