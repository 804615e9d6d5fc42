using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>What compiled code calls for <c>throw</c>, for <c>rethrow</c>, and when one of its checks fails.</summary>
internal static unsafe class Throwing
{
    /// <summary>Readies the unwinder. It comes before anything that may throw.</summary>
    public static void Initialize() =>
        Unwinder.Start(Intrinsics.Allocatable(typeof(TraceSegment)), Intrinsics.Descriptor(typeof(RuntimeWrappedException)));

    [Helper]
    [DoesNotReturn]
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Throw(object? thrown)
    {
        // The kernel's type test is inlined even in code that only throws, where `is` would be a call.
        if (thrown is null || !Descriptors.Accepts(Intrinsics.Descriptor(typeof(Exception)), RuntimeHelpers.GetMethodTable(thrown)))
        {
            thrown = Wrap(thrown);
        }

        Unwinder.Throw(thrown, skipFrames: 1);
    }

    [Helper]
    [DoesNotReturn]
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Rethrow(object exception) => Unwinder.Rethrow(exception, skipFrames: 1);

    /// <summary>CIL may throw any object, but what travels is always an exception, which has room for the trace.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Exception Wrap(object? thrown) => thrown is null ? new NullReferenceException() : new RuntimeWrappedException(thrown);

    [Helper]
    private static object Unwrap(object exception) => exception is RuntimeWrappedException wrapper ? wrapper.WrappedException : exception;

    /// <summary>Where a fault in the null guard continues, as if the instruction had called it.</summary>
    [Export("unwind.ThrowNullReference")]
    [DoesNotReturn]
    private static void ThrowNullReference() => throw new NullReferenceException();

    [Helper]
    [DoesNotReturn]
    private static void ThrowIndexOutOfRange() => throw new IndexOutOfRangeException();

    [Helper]
    [DoesNotReturn]
    private static void ThrowOverflow() => throw new OverflowException();

    [Helper]
    [DoesNotReturn]
    private static void ThrowDivideByZero() => throw new DivideByZeroException();

    [Helper]
    [DoesNotReturn]
    private static void ThrowArrayTypeMismatch() => throw new ArrayTypeMismatchException();

    [Helper]
    [DoesNotReturn]
    private static void ThrowFieldTooShort() => throw new ArgumentException(SR.Argument_BadFieldForInitializeArray);

    [Helper]
    [DoesNotReturn]
    private static void ThrowNullDelegateTarget() => throw new ArgumentException(SR.Arg_DlgtNullInst);

    [Helper]
    [DoesNotReturn]
    public static void ThrowUnsupported(string message) => throw new PlatformNotSupportedException(message);

    [Helper]
    [DoesNotReturn]
    private static void ThrowTypeLoad(string message) => throw new TypeLoadException(message);

    [Helper]
    [DoesNotReturn]
    private static void ThrowMissingMethod(string message) => throw new MissingMethodException(message);

    [Helper]
    [DoesNotReturn]
    private static void ThrowMissingField(string message) => throw new MissingFieldException(message);

    [Helper]
    [DoesNotReturn]
    private static void ThrowInvalidProgram(string message) => throw new InvalidProgramException(message);

    [Helper]
    [DoesNotReturn]
    private static void ThrowDllNotFound(string message) => throw new DllNotFoundException(message);
}
