using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Lists what a type declares and inherits, by .NET's rules of hiding and binding.</summary>
internal static unsafe class Members
{
    private static TypeTable<Listed[]> s_methods, s_fields, s_properties, s_events;

    /// <summary>A member, with the flags that a search needs to find it.</summary>
    private readonly record struct Listed(MemberInfo Member, BindingFlags Needs, bool IsInherited);

    public static T[] Methods<T>(ImageType type, string? name, BindingFlags flags) where T : MethodBase =>
        Select<T>(s_methods[type.Descriptor] ??= ListMethods(type), name, flags);

    public static FieldInfo[] Fields(ImageType type, string? name, BindingFlags flags) =>
        Select<FieldInfo>(s_fields[type.Descriptor] ??= ListFields(type), name, flags);

    public static PropertyInfo[] Properties(ImageType type, string? name, BindingFlags flags) =>
        Select<PropertyInfo>(s_properties[type.Descriptor] ??= ListAssociations(type, events: false), name, flags);

    public static EventInfo[] Events(ImageType type, string? name, BindingFlags flags) =>
        Select<EventInfo>(s_events[type.Descriptor] ??= ListAssociations(type, events: true), name, flags);

    public static Type[] NestedTypes(ImageType type, string? name, BindingFlags flags) => Array.FindAll(
        ImageType.ToTypes(type.MemberRecord->Nested.Span),
        nested => (flags & (nested.IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic)) != 0 && HasName(nested, name, flags));

    private static T[] Select<T>(Listed[] all, string? name, BindingFlags flags) where T : MemberInfo
    {
        List<T> found = [];
        foreach ((MemberInfo member, BindingFlags needs, bool isInherited) in all)
        {
            if ((flags & needs) == needs && !(isInherited && (flags & BindingFlags.DeclaredOnly) != 0) &&
                member is T wanted && HasName(member, name, flags))
            {
                found.Add(wanted);
            }
        }

        return found.ToArray();
    }

    public static bool HasName(MemberInfo member, string? name, BindingFlags flags)
    {
        StringComparison comparison = (flags & BindingFlags.IgnoreCase) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        return name is null || (name.EndsWith('*') ? member.Name.StartsWith(name[..^1], comparison) : member.Name.Equals(name, comparison));
    }

    private static Listed List(MemberInfo member, bool isPublic, bool isStatic)
    {
        bool isInherited = member.DeclaringType != member.ReflectedType;
        BindingFlags sharing = !isStatic ? BindingFlags.Instance
            : isInherited ? BindingFlags.Static | BindingFlags.FlattenHierarchy
            : BindingFlags.Static;
        return new(member, sharing | (isPublic ? BindingFlags.Public : BindingFlags.NonPublic), isInherited);
    }

    private static Listed[] ListMethods(ImageType reflected)
    {
        List<Listed> listed = [];
        List<nint> overrides = [];
        for (ImageType? type = reflected; type is not null; type = (ImageType?)type.BaseType)
        {
            int derivedOverrides = overrides.Count;
            foreach (nint address in type.MemberRecord->Methods.Span)
            {
                var record = (MethodRecord*)address;
                bool isHidden = type != reflected && (IsConstructor(record) || IsPrivate(record));
                for (int i = 0; i < derivedOverrides; i++)
                {
                    if (overrides[i] != 0 && Overrides((MethodRecord*)overrides[i], record))
                    {
                        (isHidden, overrides[i]) = (true, 0);
                    }
                }

                if (IsOverride(record))
                {
                    overrides.Add(address);
                }

                if (!isHidden)
                {
                    MethodBase method = IsConstructor(record) ? new ImageConstructor(record, reflected) : new ImageMethod(record, reflected);
                    listed.Add(List(method, method.IsPublic, method.IsStatic));
                }
            }
        }

        return listed.ToArray();
    }

    private static Listed[] ListFields(ImageType reflected)
    {
        List<Listed> listed = [];
        for (ImageType? type = reflected; type is not null; type = (ImageType?)type.BaseType)
        {
            foreach (nint address in type.MemberRecord->Fields.Span)
            {
                var field = new ImageField((FieldRecord*)address, reflected);
                if (type == reflected || !field.IsPrivate)
                {
                    listed.Add(List(field, field.IsPublic, field.IsStatic));
                }
            }
        }

        return listed.ToArray();
    }

    private static Listed[] ListAssociations(ImageType reflected, bool events)
    {
        List<Listed> listed = [];
        for (ImageType? type = reflected; type is not null; type = (ImageType?)type.BaseType)
        {
            RecordList<AssociationRecord> records = events ? type.MemberRecord->Events : type.MemberRecord->Properties;
            int derived = listed.Count;
            for (AssociationRecord* record = records.Data; record < records.End; record++)
            {
                ImageMethod? first = Accessor(record->First, reflected), second = Accessor(record->Second, reflected);
                MemberInfo member = events ? new ImageEvent(record, type, reflected) : new ImageProperty(record, type, reflected);
                if ((first ?? second) is ImageMethod accessor && listed.FindIndex(0, derived, other => Hides(other.Member, member)) < 0)
                {
                    listed.Add(List(member, accessor.IsPublic || second is { IsPublic: true }, accessor.IsStatic));
                }
            }
        }

        return listed.ToArray();
    }

    private static bool Hides(MemberInfo derived, MemberInfo inherited) =>
        derived.Name == inherited.Name && (derived is not PropertyInfo mine || inherited is not PropertyInfo theirs ||
            (mine.PropertyType == theirs.PropertyType &&
                Attribute.GetIndexParameterTypes(mine).AsSpan().SequenceEqual(Attribute.GetIndexParameterTypes(theirs))));

    /// <summary>A property's or event's method, unless it is private to a base class.</summary>
    public static ImageMethod? Accessor(MethodRecord* record, ImageType reflected) =>
        record == null || (record->Owner != reflected.Descriptor && IsPrivate(record)) ? null : new(record, reflected);

    public static MethodInfo? IfVisible(MethodInfo? accessor, bool nonPublic) => nonPublic || accessor is { IsPublic: true } ? accessor : null;

    public static bool IsConstructor(MethodRecord* record) => (record->Flags & MethodAttributes.RTSpecialName) != 0;

    private static bool IsPrivate(MethodRecord* record) =>
        (record->Flags & (MethodAttributes.MemberAccessMask | MethodAttributes.Virtual)) == MethodAttributes.Private;

    public static bool IsOverride(MethodRecord* record) =>
        (record->Flags & (MethodAttributes.Virtual | MethodAttributes.NewSlot)) == MethodAttributes.Virtual;

    /// <summary>Whether an override has the name and parameters of a base class's virtual method.</summary>
    public static bool Overrides(MethodRecord* method, MethodRecord* inherited)
    {
        if ((inherited->Flags & MethodAttributes.Virtual) == 0 || method->ParameterCount != inherited->ParameterCount ||
            method->Arguments.Length != inherited->Arguments.Length || !method->Name.Utf8.Span.SequenceEqual(inherited->Name.Utf8.Span))
        {
            return false;
        }

        for (int i = 0; i < method->ParameterCount; i++)
        {
            if (!AreSame(method->ParameterType(i), inherited->ParameterType(i)))
            {
                return false;
            }
        }

        return true;
    }

    /// <summary>Compares types in two methods' signatures, where generic parameters match by position.</summary>
    private static bool AreSame(MethodTable* left, MethodTable* right)
    {
        if (left == right || left == null || right == null || Descriptors.Kind(left) != Descriptors.Kind(right))
        {
            return left == right;
        }

        if (Descriptors.IsParameter(left) || Descriptors.HasElement(left))
        {
            return Descriptors.Rank(left) == Descriptors.Rank(right) && AreSame(Descriptors.Element(left), Descriptors.Element(right));
        }

        bool same = Descriptors.Definition(left) == Descriptors.Definition(right);
        for (int i = 0; same && i < Descriptors.Arguments(left).Length; i++)
        {
            same = AreSame((MethodTable*)Descriptors.Arguments(left).Data[i], (MethodTable*)Descriptors.Arguments(right).Data[i]);
        }

        return same;
    }

    public static CallingConventions CallingConvention(MethodRecord* record) =>
        record->IsStatic ? CallingConventions.Standard : CallingConventions.Standard | CallingConventions.HasThis;

    /// <summary>A type in a member's signature.</summary>
    public static ImageType Loaded(MethodTable* type, MemberInfo member) => type != null ? ImageType.Of(type)
        : throw new TypeLoadException("A type in the signature of " + member.DeclaringType + "." + member.Name + " could not be loaded.");

    public static Type[] Modifiers(RecordList<ModifierRecord> modifiers, bool required, MemberInfo member)
    {
        List<Type> types = [];
        foreach (ModifierRecord modifier in modifiers.Span)
        {
            if (modifier.IsRequired == required)
            {
                types.Insert(0, Loaded(modifier.Type, member));
            }
        }

        return types.ToArray();
    }

    /// <summary>Types as a member's ToString lists them.</summary>
    public static string Spell(Type[] types) =>
        string.Join(", ", Array.ConvertAll(types, type => type.IsByRef ? type.FormatTypeName().TrimEnd('&') + " ByRef" : type.FormatTypeName()));
}
