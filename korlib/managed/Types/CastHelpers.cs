using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The casts that the class library makes to a type known only at run time.</summary>
[Replaces("System.Runtime.CompilerServices.CastHelpers")]
internal static unsafe class CastHelpersReplacements
{
    [Replace]
    public static object? IsInstanceOfAny(void* type, object? value) =>
        value is not null && Descriptors.AcceptsBoxed((MethodTable*)type, RuntimeHelpers.GetMethodTable(value)) ? value : null;

    [Replace]
    public static object? ChkCastAny(void* type, object? value) => Casts.Cast((MethodTable*)type, value);

    [Replace]
    public static bool IsNullableForType(MethodTable* type, MethodTable* boxed) =>
        type->IsNullable && Descriptors.Element(type) == boxed;

    [Replace]
    public static object Box(MethodTable* type, ref byte data)
    {
        Intrinsics.KeepBoxes();
        object box = Allocation.NewObject(Descriptors.Allocatable(type));
        CopyValue(type, ref RuntimeHelpers.GetRawData(box), ref data);
        return box;
    }

    public static void CopyValue(MethodTable* type, ref byte to, ref byte from)
    {
        if (type->ContainsGCPointers)
        {
            Allocation.MoveReferences(ref to, ref from, type->GetNumInstanceFieldBytes());
        }
        else
        {
            SpanHelpers.Memmove(ref to, ref from, type->GetNumInstanceFieldBytes());
        }
    }

    [Replace]
    public static void ThrowInvalidCastExceptionInternal(void* from, void* to) =>
        Casts.ThrowInvalidCast((MethodTable*)from, (MethodTable*)to);
}
