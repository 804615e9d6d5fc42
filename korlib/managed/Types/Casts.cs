using System;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>The type tests of compiled code. Each inlines to a comparison or two when its type is known.</summary>
[StackTraceHidden]
internal static unsafe class Casts
{
    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object? IsInstance(MethodTable* type, object? value) =>
        value is not null && Descriptors.Accepts(type, RuntimeHelpers.GetMethodTable(value)) ? value : null;

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object? Cast(MethodTable* type, object? value)
    {
        if (value is not null && !Descriptors.Accepts(type, RuntimeHelpers.GetMethodTable(value)))
        {
            ThrowInvalidCast(RuntimeHelpers.GetMethodTable(value), type);
        }

        return value;
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CheckUnbox(MethodTable* type, object value)
    {
        if (RuntimeHelpers.GetMethodTable(value) != type)
        {
            CheckUnboxOfOtherType(type, RuntimeHelpers.GetMethodTable(value));
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void CheckUnboxOfOtherType(MethodTable* type, MethodTable* boxed)
    {
        if (!type->IsPrimitive || !boxed->IsPrimitive || Descriptors.UnderlyingKind(type) != Descriptors.UnderlyingKind(boxed))
        {
            ThrowInvalidCast(boxed, type);
        }
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CheckArrayStore(object array, object? value)
    {
        if (value is null)
        {
            return;
        }

        MethodTable* element = Descriptors.Element(RuntimeHelpers.GetMethodTable(array));
        if (element != RuntimeHelpers.GetMethodTable(value) && element != Intrinsics.Descriptor(typeof(object)))
        {
            CheckArrayStoreOfOtherType(element, RuntimeHelpers.GetMethodTable(value));
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void CheckArrayStoreOfOtherType(MethodTable* element, MethodTable* stored)
    {
        if (!Descriptors.Accepts(element, stored))
        {
            throw new ArrayTypeMismatchException();
        }
    }

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object? BoxNullable<T>(T? value) where T : struct => value.hasValue ? (object)value.value : null;

    [Helper, MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T? UnboxNullable<T>(object? value) where T : struct
    {
        if (value is null)
        {
            return null;
        }

        if (RuntimeHelpers.GetMethodTable(value) != Intrinsics.Descriptor(typeof(T)))
        {
            ThrowInvalidCast(RuntimeHelpers.GetMethodTable(value), Intrinsics.Descriptor(typeof(T?)));
        }

        return Unsafe.As<byte, T>(ref RuntimeHelpers.GetRawData(value));
    }

    [DoesNotReturn, MethodImpl(MethodImplOptions.NoInlining)]
    public static void ThrowInvalidCast(MethodTable* from, MethodTable* to) =>
        throw new InvalidCastException(
            "Unable to cast object of type '" + TypeNames.InCastMessage(from) + "' to type '" + TypeNames.InCastMessage(to) + "'.");
}
