using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.RuntimeParameterInfo")]
internal sealed unsafe class ImageParameter : ParameterInfo, IAttributed
{
    private readonly ParameterRecord* _record;

    public ImageParameter(ParameterRecord* record, MemberInfo member, int position)
    {
        _record = record;
        (MemberImpl, PositionImpl, AttrsImpl) = (member, position, record->Flags);
        NameImpl = record->Name.Utf8.Length == 0 ? null : record->Name.ToString();
    }

    public static ParameterInfo[] ListOf(MethodRecord* method, MemberInfo member)
    {
        var parameters = new ParameterInfo[method->ParameterCount];
        for (int i = 0; i < parameters.Length; i++)
        {
            parameters[i] = new ImageParameter(method->Parameters.Data + i + 1, member, i);
        }

        return parameters;
    }

    public override Type ParameterType => Members.Loaded(_record->Type, MemberImpl);

    public override int MetadataToken => _record->Token;

    public override Type[] GetRequiredCustomModifiers() => Members.Modifiers(_record->Modifiers, required: true, MemberImpl);

    public override Type[] GetOptionalCustomModifiers() => Members.Modifiers(_record->Modifiers, required: false, MemberImpl);

    public override bool HasDefaultValue => DefaultValue is not (DBNull or Missing);

    public override object? DefaultValue => _record->Default.Length > 0 ? Values.ToObject(_record->Default.Data, ParameterType) : RawDefaultValue;

    public override object? RawDefaultValue =>
        _record->Default.Length > 0 ? Values.ToObject(_record->Default.Data)
        : !IsOptional ? DBNull.Value
        : GetCustomAttributes(typeof(DecimalConstantAttribute), false) is [DecimalConstantAttribute number] ? number.Value
        : GetCustomAttributes(typeof(CustomConstantAttribute), false) is [CustomConstantAttribute custom, ..] ? custom.Value
        : Type.Missing;

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, false);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, false);

    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeReader.Describe(this);

    AttributeList* IAttributed.List => _record->Attributes;

    Attribute[] IAttributed.FromFlags() => Array.FindAll<Attribute?>(
        [IsIn ? new InAttribute() : null, IsOut ? new OutAttribute() : null, IsOptional ? new OptionalAttribute() : null],
        attribute => attribute is not null)!;
}
