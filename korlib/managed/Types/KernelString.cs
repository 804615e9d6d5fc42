using System;
using System.Runtime.InteropServices;
using System.Text.Unicode;

namespace Redline.Runtime;

/// <summary>A Go string: UTF-8 outside the heap.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly unsafe struct KernelString(byte* data, nint length)
{
    public readonly byte* Data = data;
    public readonly nint Length = length;

    public ReadOnlySpan<byte> Bytes => new(Data, (int)Length);

    /// <summary>Needs no static constructor, as Encoding.UTF8 would: this names the class whose constructor has failed.</summary>
    public override string ToString()
    {
        string text = string.FastAllocateString(Length);
        Utf8.ToUtf16(Bytes, new Span<char>(ref text.GetRawStringData(), text.Length), out _, out int written);
        return text[..written];
    }
}
