using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace Redline.Runtime;

/// <summary>Anything that can have custom attributes.</summary>
internal unsafe interface IAttributed
{
    /// <summary>Null if it has none.</summary>
    AttributeList* List { get; }

    /// <summary>What it inherits attributes from.</summary>
    IAttributed? Inherited => null;

    /// <summary>The attributes that metadata stores as flags.</summary>
    Attribute[] FromFlags() => [];
}

/// <summary>Makes attribute objects from their records.</summary>
internal static unsafe class AttributeReader
{
    private const BindingFlags Settable = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static bool IsDefined(IAttributed owner, Type attributeType, bool inherit) =>
        Find(owner, attributeType, inherit).Count > 0 || Array.Exists(owner.FromFlags(), attributeType.IsInstanceOfType);

    public static object[] Create(IAttributed owner, Type attributeType, bool inherit)
    {
        List<nint> records = Find(owner, attributeType, inherit);
        Attribute[] flagged = Array.FindAll(owner.FromFlags(), attributeType.IsInstanceOfType);
        Type element = attributeType.IsValueType || attributeType.ContainsGenericParameters ? typeof(object) : attributeType;
        var attributes = (object[])Array.CreateInstance(element, flagged.Length + records.Count);
        flagged.CopyTo(attributes, 0);
        for (int i = 0; i < records.Count; i++)
        {
            attributes[flagged.Length + i] = Create((AttributeRecord*)records[i]);
        }

        return attributes;
    }

    public static IList<CustomAttributeData> Describe(IAttributed owner) =>
        Find(owner, typeof(object), inherit: false).ConvertAll<CustomAttributeData>(record => new Data((AttributeRecord*)record)).AsReadOnly();

    private static List<nint> Find(IAttributed owner, Type attributeType, bool inherit)
    {
        Intrinsics.KeepAttributes();
        ArgumentNullException.ThrowIfNull(attributeType);
        List<nint> found = [];
        for (IAttributed? from = owner; from is not null; from = inherit ? from.Inherited : null)
        {
            int derived = found.Count;
            RecordList<AttributeRecord> records = from.List == null ? default : from.List->Items;
            for (AttributeRecord* record = records.Data; record < records.End; record++)
            {
                Type type = TypeOf(record);
                if (Matches(attributeType, type) && (from == owner || IsInherited(type, found, derived)))
                {
                    found.Add((nint)record);
                }
            }
        }

        return found;
    }

    private static bool Matches(Type wanted, Type? type)
    {
        while (wanted.IsGenericTypeDefinition && type is not null && !(type.IsGenericType && type.GetGenericTypeDefinition() == wanted))
        {
            type = type.BaseType;
        }

        return wanted.IsGenericTypeDefinition ? type is not null : wanted.IsAssignableFrom(type);
    }

    private static bool IsInherited(Type type, List<nint> found, int derived)
    {
        AttributeUsageAttribute usage = Attribute.InternalGetAttributeUsage(type);
        return usage.Inherited && (usage.AllowMultiple || found.FindIndex(0, derived, other => TypeOf((AttributeRecord*)other) == type) < 0);
    }

    private static ImageType TypeOf(AttributeRecord* record) => record->Constructor != null ? ImageType.Of(record->Constructor->Owner)
        : throw new TypeLoadException("The type of a custom attribute, or of one of its arguments, could not be loaded.");

    private static object Create(AttributeRecord* record)
    {
        var arguments = new object?[record->Fixed.Length];
        for (int i = 0; i < arguments.Length; i++)
        {
            arguments[i] = Values.ToObject(record->Fixed.Data + i);
        }

        object attribute = new ImageConstructor(record->Constructor, TypeOf(record)).Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null);
        for (NamedValueRecord* named = record->Named.Data; named < record->Named.End; named++)
        {
            MemberInfo member = MemberOf(record, named);
            (member as FieldInfo)?.SetValue(attribute, Values.ToObject(&named->Value));
            (member as PropertyInfo)?.SetValue(attribute, Values.ToObject(&named->Value));
        }

        return attribute;
    }

    private static MemberInfo MemberOf(AttributeRecord* record, NamedValueRecord* named)
    {
        string name = named->Name.ToString();
        MemberInfo[] candidates = named->IsField
            ? Members.Fields(TypeOf(record), name, Settable)
            : Members.Properties(TypeOf(record), name, Settable);
        return candidates is [MemberInfo mostDerived, ..] ? mostDerived
            : throw new CustomAttributeFormatException(SR.Format(named->IsField ? SR.RFLCT_InvalidFieldFail : SR.RFLCT_InvalidPropFail, name));
    }

    private sealed class Data(AttributeRecord* record) : CustomAttributeData
    {
        public override Type AttributeType => TypeOf(record);

        public override ConstructorInfo Constructor => new ImageConstructor(record->Constructor, TypeOf(record));

        public override IList<CustomAttributeTypedArgument> ConstructorArguments => Typed(record->Fixed);

        public override IList<CustomAttributeNamedArgument> NamedArguments
        {
            get
            {
                var arguments = new CustomAttributeNamedArgument[record->Named.Length];
                for (int i = 0; i < arguments.Length; i++)
                {
                    arguments[i] = new(MemberOf(record, record->Named.Data + i), Typed(&record->Named.Data[i].Value));
                }

                return arguments.AsReadOnly();
            }
        }

        private static CustomAttributeTypedArgument Typed(ValueRecord* value) =>
            new(ImageType.Of(value->Type), value->Type->IsArray && !value->IsNull ? Typed(value->Elements) : Values.ToObject(value));

        private static ReadOnlyCollection<CustomAttributeTypedArgument> Typed(RecordList<ValueRecord> values)
        {
            var arguments = new CustomAttributeTypedArgument[values.Length];
            for (int i = 0; i < arguments.Length; i++)
            {
                arguments[i] = Typed(values.Data + i);
            }

            return new(arguments);
        }
    }
}
