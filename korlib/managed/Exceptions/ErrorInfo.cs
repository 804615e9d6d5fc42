using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Redline.Runtime;

/// <summary>The kernel's abi.ErrorKind.</summary>
internal enum ErrorKind : uint
{
    None,
    Thrown,
    ClassInit,
    OutOfMemory,
    SynchronizationLock,
    ThreadInterrupted,
    ThreadState,
    ThreadAborted,
}

/// <summary>The kernel's abi.ErrorInfo, and the one place where a failure below the red line becomes an exception.</summary>
internal readonly struct ErrorInfo
{
#pragma warning disable CS0649 // The kernel fills these in.
    public readonly ErrorKind Kind;
    private readonly KernelString _message;
    private readonly Exception? _thrown;
#pragma warning restore CS0649

    public bool Failed => Kind != ErrorKind.None;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void ThrowIfFailed()
    {
        if (Failed)
        {
            Throw(this);
        }
    }

    /// <summary>Throws the exception that a failure stands for. It is passed by value so that callers keep it in registers.</summary>
    [DoesNotReturn]
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Throw(ErrorInfo error)
    {
        if (error.Kind == ErrorKind.Thrown)
        {
            ExceptionDispatchInfo.Throw(error._thrown!);
        }

        throw error.ToException();
    }

    private Exception ToException() => Kind switch
    {
        ErrorKind.ClassInit => _thrown!,
        ErrorKind.OutOfMemory => OutOfMemory.Create(),
        ErrorKind.SynchronizationLock => new SynchronizationLockException(Message),
        ErrorKind.ThreadInterrupted => new ThreadInterruptedException(Message),
        ErrorKind.ThreadState => new ThreadStateException(Message),
        _ => new ThreadAbortException(),
    };

    private string? Message => _message.Bytes.IsEmpty ? null : _message.ToString();
}
