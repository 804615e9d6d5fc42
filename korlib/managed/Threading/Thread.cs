using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;
using ThreadState = System.Threading.ThreadState;

namespace Redline.Runtime;

[Replaces("System.Threading.Thread")]
internal static unsafe class ThreadReplacements
{
    [Replace]
    public static void Initialize(Thread self)
    {
        nint thread = KernelThread.New();
        if (thread == 0)
        {
            throw OutOfMemory.Create();
        }

        Attach(self, thread);
    }

    /// <summary>Makes the object of a thread that the kernel started, and that never ends.</summary>
    [Replace]
    public static Thread InitializeCurrentThread()
    {
        Thread self = Unsafe.As<Thread>(RuntimeTypeHandle.InternalAllocNoChecks(Intrinsics.Allocatable(typeof(Thread))));
        GC.SuppressFinalize(self);
        Attach(self, KernelThread.Current());
        return Thread.t_currentThread = self;
    }

    [Replace]
    public static void InternalFinalize(Thread self)
    {
        if (Interlocked.Exchange(ref self._DONT_USE_InternalThread, 0) is nint thread and not 0)
        {
            KernelThread.Free(thread);
        }
    }

    [Replace]
    public static void StartCore(Thread self)
    {
        if (self._isThreadPool)
        {
            self.IsBackground = true;
        }

        KernelThread.Start(Handle(self), &Run, self, (nuint)(self._startHelper?._maxStackSize ?? 0)).ThrowIfFailed();
    }

    [Replace]
    public static bool Join(Thread self, int millisecondsTimeout)
    {
        if (millisecondsTimeout < Timeout.Infinite)
        {
            throw new ArgumentOutOfRangeException(nameof(millisecondsTimeout), SR.ArgumentOutOfRange_NeedNonNegOrNegative1);
        }

        bool ended = KernelThread.Join(Handle(self), millisecondsTimeout).ValueOrThrow();
        GC.KeepAlive(self);
        return ended;
    }

    [Replace]
    public static void Interrupt(Thread self)
    {
        KernelThread.Interrupt(Handle(self));
        GC.KeepAlive(self);
    }

    [Replace]
    public static int GetThreadState(ThreadHandle thread) => (int)KernelThread.State(thread._ptr);

    [Replace]
    public static Interop.BOOL GetIsBackground(ThreadHandle thread) =>
        (KernelThread.State(thread._ptr) & ThreadState.Background) != 0 ? Interop.BOOL.TRUE : Interop.BOOL.FALSE;

    [Replace]
    public static void SetIsBackground(ThreadHandle thread, Interop.BOOL value) => KernelThread.SetBackground(thread._ptr, value != Interop.BOOL.FALSE);

    /// <summary>As on Linux, a priority is only remembered.</summary>
    [Replace("set_Priority")]
    public static void SetPriority(Thread self, ThreadPriority value)
    {
        if (value is < ThreadPriority.Lowest or > ThreadPriority.Highest)
        {
            throw new ArgumentOutOfRangeException(null, SR.Argument_InvalidFlag);
        }

        self._priority = self._isDead ? throw new ThreadStateException(SR.ThreadState_Dead_Priority) : (int)value;
        self._mayNeedResetForThreadPool = true;
    }

    /// <summary>The kernel keeps no names.</summary>
    [Replace]
    public static void ThreadNameChanged(Thread self, string? value) { }

    [Replace]
    public static void SleepInternal(int millisecondsTimeout) => KernelThread.Sleep(millisecondsTimeout).ThrowIfFailed();

    [Replace]
    public static bool Yield() => KernelThread.Yield();

    [Replace]
    public static void SpinWait(int iterations) => KernelThread.SpinWait(iterations);

    [Replace("get_OptimalMaxSpinWaitsPerSpinIteration")]
    public static int GetOptimalMaxSpinWaitsPerSpinIteration() => 8;

    [Replace]
    public static ulong GetCurrentOSThreadId() => (ulong)KernelThread.CurrentId();

    /// <summary>The collector stops a thread anywhere, so there is nothing to poll.</summary>
    [Replace]
    [Replace("FastPollGC")]
    public static void PollGC() { }

    private static nint Handle(Thread self) => self.GetNativeHandle()._ptr;

    private static void Attach(Thread self, nint thread)
    {
        self._DONT_USE_InternalThread = thread;
        self._managedThreadId = KernelThread.Id(thread);
        self._priority = (int)ThreadPriority.Normal;
    }

    [StackTraceHidden]
    private static nint Run(Thread self, nint unused)
    {
        Thread.t_currentThread = self;
        self.StartCallback();
        self._isDead = true;
        return 0;
    }
}
