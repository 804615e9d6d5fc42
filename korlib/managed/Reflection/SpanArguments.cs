using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <summary>Lets an array stand for a span of it, which cannot be boxed.</summary>
/// <remarks>C# binds <c>array.Contains(x)</c> to a span's method in an expression tree too, and the interpreter passes all values as objects.</remarks>
internal static unsafe class SpanArguments
{
    public static bool IsSpan(MethodTable* type) =>
        Descriptors.Definition(type) == Intrinsics.Descriptor(typeof(Span<>)) || Descriptors.Definition(type) == Intrinsics.Descriptor(typeof(ReadOnlySpan<>));

    /// <summary>Whether a method only makes a span of an array.</summary>
    public static bool IsConversion(MethodRecord* method) =>
        IsSpan(method->Owner) && method->Name.Utf8.Span.SequenceEqual("op_Implicit"u8) && method->ParameterType(0)->IsArray;

    public static void Write(MethodTable* span, object? value, byte* to)
    {
        if (value is null)
        {
            return;
        }

        MethodTable* given = RuntimeHelpers.GetMethodTable(value), element = (MethodTable*)Descriptors.Arguments(span).Data[0];
        if (!value.GetType().IsSZArray || Descriptors.Element(given) != element)
        {
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        }

        var array = Unsafe.As<Array>(value);
        Unsafe.AsRef<Span<byte>>(to) = MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(array), array.Length);
    }
}
