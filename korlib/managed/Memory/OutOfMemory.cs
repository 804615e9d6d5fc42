using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Makes the exception for a full heap.</summary>
/// <remarks>
/// A failed allocation opens part of the heap's reserve, so the exception is usually an ordinary new object. One is also set aside
/// at the start, for when the program has used up the reserve, or threads, files or native memory have.
/// </remarks>
internal static unsafe class OutOfMemory
{
    private const int HResult = unchecked((int)0x8007000E);

    private static OutOfMemoryException? s_lastResort;

    public static void Prepare() => s_lastResort = TryCreate();

    public static OutOfMemoryException Create()
    {
        OutOfMemoryException? exception = TryCreate() ?? s_lastResort;
        if (exception is null)
        {
            Fatal("Out of memory."u8);
        }

        return exception!;
    }

    // No constructor runs, and reading the message takes no memory.
    private static OutOfMemoryException? TryCreate()
    {
        var exception = Unsafe.As<OutOfMemoryException>(Allocation.TryNew(Intrinsics.Allocatable(typeof(OutOfMemoryException)), 0));
        if (exception is not null)
        {
            exception._HResult = HResult;
            exception._message = "Exception of type 'System.OutOfMemoryException' was thrown.";
        }

        return exception;
    }

    private static void Fatal(ReadOnlySpan<byte> message) => Fatal(in message[0], message.Length);

    [Kernel("report.Fatal")]
    private static extern void Fatal(in byte message, nint length);
}
