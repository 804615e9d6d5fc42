using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The helpers for rare instructions, and for resources whose key is not a literal.</summary>
internal static unsafe class Instructions
{
    [Helper]
    public static void CopyBytes(ref byte to, ref byte from, nuint size) => SpanHelpers.Memmove(ref to, ref from, size);

    [Helper]
    public static void FillBytes(ref byte to, byte value, nuint size)
    {
        if (value == 0)
        {
            SpanHelpers.ClearWithoutReferences(ref to, size);
        }
        else
        {
            SpanHelpers.Fill(ref to, size, value);
        }
    }

    [Helper]
    public static Type? TypeOfDescriptor(MethodTable* type) => type == null ? null : ImageType.Of(type);

    [Helper]
    [DoesNotReturn]
    public static void ThrowInvalidCast() => throw new InvalidCastException();

    [Helper]
    [DoesNotReturn]
    public static void ThrowAmbiguousImplementation(string message) => throw new System.Runtime.AmbiguousImplementationException(message);

    [Helper]
    public static string FindResource(string table, string key)
    {
        for (int start = 0; start < table.Length;)
        {
            int text = table.IndexOf('\0', start) + 1;
            int end = table.IndexOf('\0', text);
            if (table.AsSpan(start, text - start - 1).SequenceEqual(key))
            {
                return table[text..end];
            }
            start = end + 1;
        }
        return key;
    }
}
