using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Redline.Runtime;

/// <summary>A Go string: UTF-8 outside the heap.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly unsafe struct KernelString(byte* data, nint length)
{
    public readonly byte* Data = data;
    public readonly nint Length = length;

    public ReadOnlySpan<byte> Bytes => new(Data, (int)Length);

    public override string ToString() => Encoding.UTF8.GetString(Bytes);
}
