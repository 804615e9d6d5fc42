using System;
using System.Diagnostics;
using System.Globalization;
using System.Reflection;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.RuntimePropertyInfo")]
internal sealed unsafe class ImageProperty(AssociationRecord* record, ImageType declaring, ImageType reflected) : PropertyInfo, IImageMember
{
    private readonly AssociationRecord* _record = record;
    private readonly ImageType _reflected = reflected;
    private readonly ImageMethod? _getter = Members.Accessor(record->First, reflected);
    private readonly ImageMethod? _setter = Members.Accessor(record->Second, reflected);

    public override string Name { get; } = record->Name.ToString();

    public override Type DeclaringType => declaring;

    public override PropertyAttributes Attributes => (PropertyAttributes)_record->Flags;

    public override Type PropertyType => Members.Loaded(_record->Type, this);

    public override bool CanRead => _getter is not null;

    public override bool CanWrite => _setter is not null;

    public override MethodInfo? GetGetMethod(bool nonPublic) => Members.IfVisible(_getter, nonPublic);

    public override MethodInfo? GetSetMethod(bool nonPublic) => Members.IfVisible(_setter, nonPublic);

    public override MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll([GetGetMethod(nonPublic), GetSetMethod(nonPublic)], accessor => accessor is not null)!;

    public override ParameterInfo[] GetIndexParameters() =>
        _getter is not null ? ImageParameter.ListOf(_getter.Record, this)
        : _setter is not null ? ImageParameter.ListOf(_setter.Record, this).AsSpan(..^1).ToArray()
        : [];

    public override Type[] GetRequiredCustomModifiers() => Value.GetRequiredCustomModifiers();

    public override Type[] GetOptionalCustomModifiers() => Value.GetOptionalCustomModifiers();

    private ParameterInfo Value => _getter?.ReturnParameter ?? _setter!.GetParametersAsSpan()[^1];

    public override string ToString()
    {
        Type[] indices = Attribute.GetIndexParameterTypes(this);
        return PropertyType.FormatTypeName() + " " + Name + (indices.Length == 0 ? "" : " [" + Members.Spell(indices) + "]");
    }

    [StackTraceHidden]
    public override object? GetValue(object? target, BindingFlags flags, Binder? binder, object?[]? index, CultureInfo? culture) =>
        (_getter ?? throw new ArgumentException(SR.Arg_GetMethNotFnd)).Invoke(target, flags, binder, index, culture);

    [StackTraceHidden]
    public override void SetValue(object? target, object? value, BindingFlags flags, Binder? binder, object?[]? index, CultureInfo? culture) =>
        (_setter ?? throw new ArgumentException(SR.Arg_SetMethNotFnd)).Invoke(
            target, flags, binder, index is null ? [value] : [.. index.AsSpan(), value], culture);

    public override Type ReflectedType => _reflected;

    public override int MetadataToken => _record->Token;

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, false);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, false);

    void* IImageMember.Record => _record;

    AttributeList* IAttributed.List => _record->Attributes;
}
