using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <summary>The results of a kernel function that returns a value and an abi.ErrorInfo.</summary>
[StackTraceHidden]
[StructLayout(LayoutKind.Sequential)]
internal readonly struct Outcome<T>(T value, ErrorInfo error) where T : unmanaged
{
    private readonly T _value = value;
    private readonly ErrorInfo _error = error;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T ValueOrThrow()
    {
        _error.ThrowIfFailed();
        return _value;
    }
}
