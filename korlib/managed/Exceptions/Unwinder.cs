using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The kernel's package unwind.</summary>
internal static unsafe class Unwinder
{
    [Kernel("unwind.Start")]
    public static extern void Start(MethodTable* traceSegment, MethodTable* wrapper);

    [Kernel("unwind.Observe")]
    public static extern void Observe(delegate*<Exception, nint, nint> observer);

    [DoesNotReturn]
    [Kernel("unwind.Throw")]
    public static extern void Throw(object exception, nint skipFrames);

    [DoesNotReturn]
    [Kernel("unwind.Rethrow")]
    public static extern void Rethrow(object exception, nint skipFrames);

    [DoesNotReturn]
    [Kernel("unwind.Redispatch")]
    public static extern void Redispatch(object exception, object? capturedTrace, nint skipFrames);

    [Kernel("unwind.Capture")]
    public static extern nint Capture(uint* addresses, nint length, nint capacity);

    [Kernel("unwind.PlaceAt")]
    public static extern uint PlaceAt(uint address);

    [Kernel("unwind.Describe")]
    public static extern void Describe(uint place, Description* description);

    [Kernel("unwind.PrintCurrentFrames")]
    public static extern void PrintCurrentFrames();

    /// <summary>The kernel's unwind.Description.</summary>
    public readonly struct Description
    {
#pragma warning disable CS0649 // The kernel fills these in.
        public readonly KernelString Assembly, Type, Name, Parameters, File;
        public readonly uint Line, Caller;
        public readonly bool Hidden, Async;
#pragma warning restore CS0649
    }
}
