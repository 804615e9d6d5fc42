using System;
using System.Threading;

namespace Redline.Runtime;

/// <summary>The imports behind events, semaphores and mutexes. A handle is the address of the kernel's sys.Waitable.</summary>
internal static unsafe class WaitHandles
{
    private const int NotOwner = 288;

    private enum Kind
    {
        ManualEvent,
        AutoEvent,
        Semaphore,
        Mutex,
    }

    private static nint Create(Kind kind, int count, int limit) => New(kind, count, limit) is nint handle and not 0 ? handle : throw OutOfMemory.Create();

    [Import("CreateEventExW")]
    public static nint CreateEvent(nint security, char* name, uint flags, uint access)
    {
        const uint ManualReset = 1, InitiallySet = 2;
        return Create((flags & ManualReset) != 0 ? Kind.ManualEvent : Kind.AutoEvent, (flags & InitiallySet) != 0 ? 1 : 0, 1);
    }

    [Import("CreateSemaphoreExW")]
    public static nint CreateSemaphore(nint security, int count, int limit, char* name, uint flags, uint access) => Create(Kind.Semaphore, count, limit);

    [Import("PAL_CreateMutexW")]
    public static nint CreateMutex(int owned, char* name, int currentUserOnly, byte* errors, uint errorsSize)
    {
        if (name != null && name[0] != 0)
        {
            throw new PlatformNotSupportedException(SR.PlatformNotSupported_NamedSynchronizationPrimitives);
        }

        return Create(Kind.Mutex, owned, 1);
    }

    [Import("CloseHandle")]
    public static int CloseHandle(nint handle)
    {
        Close(handle);
        return 1;
    }

    [Import("SetEvent")]
    [Import("ReleaseMutex")]
    public static int SignalOnce(nint handle) => Signal(handle, 1).Problem == 0 ? 1 : 0;

    [Import("ResetEvent")]
    public static int ResetEvent(nint handle)
    {
        Reset(handle);
        return 1;
    }

    [Import("ReleaseSemaphore")]
    public static int ReleaseSemaphore(nint handle, int count, int* previousCount)
    {
        Signalled signalled = Signal(handle, count);
        *previousCount = signalled.Before;
        return signalled.Problem == 0 ? 1 : 0;
    }

    [Import("WaitHandle_WaitOneCore")]
    public static int WaitOne(nint handle, int milliseconds, int trivial) => Wait(handle, milliseconds, interruptible: trivial == 0).ValueOrThrow();

    [Import("WaitHandle_WaitOnePrioritized")]
    public static int WaitForWork(nint handle, int milliseconds) => WaitOne(handle, milliseconds, trivial: 1);

    [Import("WaitHandle_WaitMultipleIgnoringSyncContext")]
    public static int WaitMultiple(nint* handles, int count, int all, int milliseconds)
    {
        for (int i = 1; all != 0 && i < count; i++)
        {
            if (new ReadOnlySpan<nint>(handles, i).Contains(handles[i]))
            {
                throw new DuplicateWaitObjectException();
            }
        }

        return WaitSeveral(new(handles, count), all != 0, milliseconds).ValueOrThrow();
    }

    [Import("WaitHandle_SignalAndWait")]
    public static int SignalAndWait(nint toSignal, nint toWaitOn, int milliseconds) => Signal(toSignal, 1).Problem switch
    {
        0 => WaitOne(toWaitOn, milliseconds, trivial: 0),
        NotOwner => throw new ApplicationException(SR.Arg_SynchronizationLockException),
        int problem => problem,
    };

    [Kernel("sys.NewWaitable")]
    private static extern nint New(Kind kind, int count, int limit);

    [Kernel("sys.Waitable.Close")]
    private static extern void Close(nint handle);

    [Kernel("sys.Waitable.Signal")]
    private static extern Signalled Signal(nint handle, int count);

    [Kernel("sys.Waitable.Reset")]
    private static extern void Reset(nint handle);

    [Kernel("sys.Waitable.Wait")]
    private static extern Outcome<int> Wait(nint handle, int milliseconds, bool interruptible);

    [Kernel("sys.WaitSeveral")]
    private static extern Outcome<int> WaitSeveral(KernelSlice<nint> handles, bool all, int milliseconds);

    private readonly struct Signalled(int before, int problem)
    {
        public readonly int Before = before;
        public readonly int Problem = problem;
    }
}
