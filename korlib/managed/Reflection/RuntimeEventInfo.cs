using System;
using System.Reflection;

namespace Redline.Runtime;

[ReplacesType("System.Reflection.RuntimeEventInfo")]
internal sealed unsafe class ImageEvent(AssociationRecord* record, ImageType declaring, ImageType reflected) : EventInfo, IImageMember
{
    private readonly AssociationRecord* _record = record;
    private readonly ImageType _reflected = reflected;

    public override string Name { get; } = record->Name.ToString();

    public override Type DeclaringType => declaring;

    public override EventAttributes Attributes => (EventAttributes)_record->Flags;

    public override Type EventHandlerType => Members.Loaded(_record->Type, this);

    public override MethodInfo? GetAddMethod(bool nonPublic) => Members.IfVisible(Members.Accessor(_record->First, _reflected), nonPublic);

    public override MethodInfo? GetRemoveMethod(bool nonPublic) => Members.IfVisible(Members.Accessor(_record->Second, _reflected), nonPublic);

    public override MethodInfo? GetRaiseMethod(bool nonPublic) => Members.IfVisible(Members.Accessor(_record->Third, _reflected), nonPublic);

    /// <summary>No language has any.</summary>
    public override MethodInfo[] GetOtherMethods(bool nonPublic) => [];

    public override string ToString() => EventHandlerType.FormatTypeName() + " " + Name;

    public override Type ReflectedType => _reflected;

    public override int MetadataToken => _record->Token;

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, false);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, false);

    void* IImageMember.Record => _record;

    AttributeList* IAttributed.List => _record->Attributes;
}
