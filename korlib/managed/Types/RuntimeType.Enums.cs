using System;

namespace Redline.Runtime;

internal sealed unsafe partial class ImageType
{
    public bool IsActualEnum => Descriptors.IsEnum(Descriptor);

    public override bool IsEnum => IsActualEnum;

    private RuntimeType AsEnum() => IsActualEnum ? AsRuntimeType() : throw new ArgumentException(SR.Arg_MustBeEnum, "enumType");

    public override Type GetEnumUnderlyingType() => Enum.InternalGetUnderlyingType(AsEnum());

    public override string[] GetEnumNames() => Enum.GetNamesNoCopy(AsEnum()).AsSpan().ToArray();

    public override Array GetEnumValuesAsUnderlyingType() => Enum.GetValuesAsUnderlyingType(AsEnum());

    public override Array GetEnumValues()
    {
        Array integers = Enum.GetValuesAsUnderlyingTypeNoCopy(AsEnum());
        Array values = Array.CreateInstance(this, integers.Length);
        Array.Copy(integers, values, integers.Length);
        return values;
    }

    public override string? GetEnumName(object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        if (value is not Enum && !IsIntegerType(value.GetType()))
        {
            throw new ArgumentException(SR.Arg_MustBeEnumBaseTypeOrEnum, nameof(value));
        }

        return Enum.GetName(AsEnum(), Enum.ToUInt64(value));
    }

    public override bool IsEnumDefined(object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        Type integer = GetEnumUnderlyingType(), given = value.GetType();
        if (value is string name)
        {
            return Enum.GetNamesNoCopy(AsRuntimeType()).AsSpan().Contains(name);
        }

        if (given != this && given != integer)
        {
            throw value is Enum ? new ArgumentException(SR.Format(SR.Arg_EnumAndObjectMustBeSameType, given, this))
                : IsIntegerType(given) ? new ArgumentException(SR.Format(SR.Arg_EnumUnderlyingTypeAndObjectMustBeSameType, given, integer))
                : new InvalidOperationException(SR.InvalidOperation_UnknownEnumType);
        }

        return GetEnumName(value) is not null;
    }
}
