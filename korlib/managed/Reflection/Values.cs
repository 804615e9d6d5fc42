using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Moves values between objects and variables whose type is known only at run time.</summary>
internal static unsafe class Values
{
    /// <summary>The bytes that a variable takes, in whole words.</summary>
    public static int Size(MethodTable* type) => type->IsValueType ? ((int)type->GetNumInstanceFieldBytes() + 7) & ~7 : sizeof(nint);

    public static bool IsByRef(MethodTable* type) => Descriptors.Kind(type) == CorElementType.ELEMENT_TYPE_BYREF;

    public static bool IsVoid(MethodTable* type) => Descriptors.Kind(type) == CorElementType.ELEMENT_TYPE_VOID;

    public static object? Read(MethodTable* type, ref byte from) => Descriptors.Kind(type) switch
    {
        CorElementType.ELEMENT_TYPE_VOID => null,
        CorElementType.ELEMENT_TYPE_BYREF => Read(Descriptors.Element(type), ref Unsafe.As<byte, ByReference>(ref from).Value),
        CorElementType.ELEMENT_TYPE_PTR => Pointer.Box((void*)Unsafe.As<byte, nint>(ref from), ImageType.Of(type)),
        CorElementType.ELEMENT_TYPE_FNPTR => Unsafe.As<byte, nint>(ref from),
        _ => type->IsValueType ? RuntimeHelpers.Box(type, ref from) : Unsafe.As<byte, object?>(ref from),
    };

    /// <summary>Stores a value that <see cref="Coerce"/> has returned. Null stores a struct's default.</summary>
    public static void Write(MethodTable* type, object? value, ref byte to)
    {
        if (!type->IsValueType)
        {
            if (Descriptors.IsOutsideObjectModel(type))
            {
                Unsafe.As<byte, nint>(ref to) = (nint?)value ?? 0;
            }
            else
            {
                Unsafe.As<byte, object?>(ref to) = value;
            }
        }
        else if (type->IsNullable || value is null)
        {
            WriteNullable(type, value, ref to);
        }
        else
        {
            CastHelpersReplacements.CopyValue(type, ref to, ref RuntimeHelpers.GetRawData(value));
        }
    }

    private static void WriteNullable(MethodTable* type, object? value, ref byte to)
    {
        nint* whole = stackalloc nint[Size(type) / sizeof(nint)];
        if (value is not null)
        {
            *(bool*)whole = true;
            CastHelpersReplacements.CopyValue(
                Descriptors.Element(type), ref ((byte*)whole)[type->NullableValueAddrOffset], ref RuntimeHelpers.GetRawData(value));
        }

        CastHelpersReplacements.CopyValue(type, ref to, ref *(byte*)whole);
    }

    /// <summary>Returns a value that fits a variable, widened if it is a number, or throws.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static object? Coerce(MethodTable* type, object? value, Binder? binder, CultureInfo? culture) =>
        value is null || RuntimeHelpers.GetMethodTable(value) == type ? value : CoerceOtherType(type, value, binder, culture);

    private static object? CoerceOtherType(MethodTable* type, object value, Binder? binder, CultureInfo? culture)
    {
        MethodTable* given = RuntimeHelpers.GetMethodTable(value);
        if (Descriptors.AcceptsBoxed(type, given))
        {
            return value;
        }

        if (Descriptors.IsOutsideObjectModel(type) && value is nint or Pointer)
        {
            return value is Pointer ? (nint)Pointer.Unbox(value) : value;
        }

        if (type->IsPrimitive && given->IsPrimitive)
        {
            CorElementType from = Descriptors.UnderlyingKind(given), to = Descriptors.UnderlyingKind(type);
            if (from == to)
            {
                return value;
            }

            if (RuntimeHelpers.CanPrimitiveWiden(from, to))
            {
                object widened = Allocation.NewObject(type);
                InvokeUtils.PrimitiveWiden(ref RuntimeHelpers.GetRawData(value), ref RuntimeHelpers.GetRawData(widened), from, to);
                return widened;
            }
        }

        return binder is null || binder == Type.DefaultBinder
            ? throw new ArgumentException(SR.Format(SR.Arg_ObjObjEx, value.GetType(), ImageType.Of(type)))
            : Coerce(type, binder.ChangeType(value, ImageType.Of(type), culture), null, null);
    }

    public static object? ToObject(ValueRecord* value)
    {
        if (value->IsNull)
        {
            return null;
        }

        if (!value->Type->IsArray)
        {
            return value->Target != null ? ImageType.Of(value->Target)
                : Read(value->Type, ref *(value->Text != 0 ? (byte*)&value->Text : (byte*)&value->Bits));
        }

        var array = Unsafe.As<Array>(Allocation.NewVector(value->Type, value->Elements.Length));
        for (int i = 0; i < array.Length; i++)
        {
            array.SetValue(ToObject(value->Elements.Data + i), i);
        }

        return array;
    }

    /// <summary>A constant as its declared type, where that is an enum.</summary>
    public static object? ToObject(ValueRecord* value, Type declared) =>
        ToObject(value) is not object raw ? null : declared.IsEnum ? Enum.ToObject(declared, raw) : raw;
}
