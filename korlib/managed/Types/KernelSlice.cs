using System;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <summary>A Go slice.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly unsafe struct KernelSlice<T>(T* data, nint length) where T : unmanaged
{
    public readonly T* Data = data;
    public readonly nint Length = length;
    public readonly nint Capacity = length;

    public ReadOnlySpan<T> Span => new(Data, (int)Length);
}
