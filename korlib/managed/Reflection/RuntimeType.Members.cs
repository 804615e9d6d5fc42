using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

// A type's members and attributes. A list is complete, or asking for it throws.
internal sealed unsafe partial class ImageType : IAttributed
{
    public bool HasMembers => MembersOf(Descriptor) != null;

    public TypeRecord* MemberRecord
    {
        get
        {
            Intrinsics.KeepMembers();
            TypeRecord* record = MembersOf(Descriptor);
            return record != null ? record : throw Unsupported.AbsentMembers(this);
        }
    }

    public override Module Module => Assembly.ManifestModule;

    public override Guid GUID => GetCustomAttributes(typeof(GuidAttribute), false) is [GuidAttribute attribute]
        ? new(attribute.Value)
        : throw Unsupported.Feature("Type.GUID without a GuidAttribute");

    public override StructLayoutAttribute? StructLayoutAttribute => IsActualInterface || HasElementTypeImpl() || IsGenericParameter ? null
        : new(IsExplicitLayout ? LayoutKind.Explicit : IsLayoutSequential ? LayoutKind.Sequential : LayoutKind.Auto)
        {
            Pack = MemberRecord->Packing,
            Size = MemberRecord->Size,
            CharSet = IsUnicodeClass ? CharSet.Unicode : IsAutoClass ? CharSet.Auto : CharSet.Ansi,
        };

    public override int MetadataToken => Descriptors.Token(Descriptor);

    public override ConstructorInfo[] GetConstructors(BindingFlags flags) => Members.Methods<ConstructorInfo>(this, null, flags);

    public override MethodInfo[] GetMethods(BindingFlags flags) => Members.Methods<MethodInfo>(this, null, flags);

    public override FieldInfo[] GetFields(BindingFlags flags) => Members.Fields(this, null, flags);

    public override PropertyInfo[] GetProperties(BindingFlags flags) => Members.Properties(this, null, flags);

    public override EventInfo[] GetEvents(BindingFlags flags) => Members.Events(this, null, flags);

    public override Type[] GetNestedTypes(BindingFlags flags) => Members.NestedTypes(this, null, flags);

    public override MemberInfo[] GetMembers(BindingFlags flags) => GetMember("*", MemberTypes.All, flags);

    public override MemberInfo[] GetMember(string name, MemberTypes types, BindingFlags flags)
    {
        ArgumentNullException.ThrowIfNull(name);
        List<MemberInfo> found = [];
        found.AddRange((types & MemberTypes.Method) == 0 ? [] : Members.Methods<MethodInfo>(this, name, flags));
        found.AddRange((types & MemberTypes.Constructor) == 0 ? [] : Members.Methods<ConstructorInfo>(this, name, flags));
        found.AddRange((types & MemberTypes.Property) == 0 ? [] : Members.Properties(this, name, flags));
        found.AddRange((types & MemberTypes.Event) == 0 ? [] : Members.Events(this, name, flags));
        found.AddRange((types & MemberTypes.Field) == 0 ? [] : Members.Fields(this, name, flags));
        found.AddRange((types & (MemberTypes.NestedType | MemberTypes.TypeInfo)) == 0 ? [] : Members.NestedTypes(this, name, flags));
        return types switch
        {
            MemberTypes.Method => As<MethodInfo>(found),
            MemberTypes.Constructor => As<ConstructorInfo>(found),
            MemberTypes.Method | MemberTypes.Constructor => As<MethodBase>(found),
            MemberTypes.Property => As<PropertyInfo>(found),
            MemberTypes.Event => As<EventInfo>(found),
            MemberTypes.Field => As<FieldInfo>(found),
            MemberTypes.NestedType or MemberTypes.TypeInfo => As<Type>(found),
            _ => found.ToArray(),
        };

        static MemberInfo[] As<T>(List<MemberInfo> members) where T : MemberInfo
        {
            MemberInfo[] array = new T[members.Count];
            members.CopyTo(array);
            return array;
        }
    }

    public override InterfaceMapping GetInterfaceMap(Type interfaceType)
    {
        Intrinsics.KeepInterfaceMaps();
        ArgumentNullException.ThrowIfNull(interfaceType);
        if (IsActualInterface || !interfaceType.IsInterface || Array.IndexOf(GetInterfaces(), interfaceType) < 0)
        {
            throw new ArgumentException(
                IsActualInterface ? "'this' type cannot be an interface itself."
                : interfaceType.IsInterface ? "Interface not found."
                : "Type passed must be an interface.");
        }

        if (MemberRecord->InterfaceMap.Length == 0 && Assembly is ImageAssembly { IsFramework: true })
        {
            throw Unsupported.Feature("GetInterfaceMap for a type of the framework");
        }

        List<MethodInfo> declared = [], targets = [];
        foreach (ImplementationRecord pair in MemberRecord->InterfaceMap.Span)
        {
            if (Of(pair.Declared->Owner) == interfaceType)
            {
                declared.Add((MethodInfo)ImageMethod.Of(pair.Declared));
                targets.Add(pair.Target == null ? null! : new ImageMethod(pair.Target, pair.Target->Owner->IsInterface ? Of(pair.Target->Owner) : this));
            }
        }

        return new() { TargetType = this, InterfaceType = interfaceType, InterfaceMethods = declared.ToArray(), TargetMethods = targets.ToArray() };
    }

    public override FieldInfo? GetField(string name, BindingFlags flags) => MostDerived(Members.Fields(this, NotNull(name), flags));

    public override EventInfo? GetEvent(string name, BindingFlags flags) => MostDerived(Members.Events(this, NotNull(name), flags));

    public override Type? GetNestedType(string name, BindingFlags flags) => MostDerived(Members.NestedTypes(this, NotNull(name), flags));

    private static string NotNull(string name) => name ?? throw new ArgumentNullException(nameof(name));

    private static T? MostDerived<T>(T[] found) where T : MemberInfo =>
        found.Length == 0 ? null
        : found.Length > 1 && found[0].DeclaringType == found[1].DeclaringType ? throw ThrowHelper.GetAmbiguousMatchException(found[0])
        : found[0];

    public override ConstructorInfo? GetConstructorImpl(
        BindingFlags flags, Binder? binder, CallingConventions convention, Type[] types, ParameterModifier[]? modifiers) =>
        (ConstructorInfo?)Choose(GetConstructors(flags), flags, binder, types, modifiers);

    public override MethodInfo? GetMethodImpl(
        string name, BindingFlags flags, Binder? binder, CallingConventions convention, Type[]? types, ParameterModifier[]? modifiers) =>
        (MethodInfo?)Choose(Members.Methods<MethodInfo>(this, name, flags), flags, binder, types, modifiers);

    public override MethodInfo? GetMethodImpl(
        string name, int genericParameterCount, BindingFlags flags, Binder? binder, CallingConventions convention, Type[]? types,
        ParameterModifier[]? modifiers) =>
        (MethodInfo?)Choose(
            Array.FindAll(Members.Methods<MethodInfo>(this, name, flags), method => method.GetGenericArguments().Length == genericParameterCount),
            flags, binder, types, modifiers);

    private static MethodBase? Choose(MethodBase[] candidates, BindingFlags flags, Binder? binder, Type[]? types, ParameterModifier[]? modifiers)
    {
        if (types is not null)
        {
            bool isExact = (flags & BindingFlags.ExactBinding) != 0;
            candidates = Array.FindAll(
                candidates,
                method => isExact ? method.GetParameterTypes().AsSpan().SequenceEqual(types) : method.GetParametersAsSpan().Length == types.Length);
        }

        if (candidates.Length == 0 || types is { Length: > 0 })
        {
            return candidates.Length == 0 ? null : (binder ?? DefaultBinder).SelectMethod(flags, candidates, types!, modifiers);
        }

        return Array.TrueForAll(candidates, other => System.DefaultBinder.CompareMethodSig(other, candidates[0]))
            ? System.DefaultBinder.FindMostDerivedNewSlotMeth(candidates, candidates.Length)
            : throw ThrowHelper.GetAmbiguousMatchException(candidates[0]);
    }

    public override PropertyInfo? GetPropertyImpl(
        string name, BindingFlags flags, Binder? binder, Type? returnType, Type[]? types, ParameterModifier[]? modifiers)
    {
        PropertyInfo[] candidates = Array.FindAll(
            Members.Properties(this, NotNull(name), flags), property => types is null || property.GetIndexParameters().Length == types.Length);
        return candidates switch
        {
            [] => null,
            [PropertyInfo only] when types is null or [] => returnType is null || returnType == only.PropertyType ? only : null,
            _ when types is null or [] && returnType is null => throw ThrowHelper.GetAmbiguousMatchException(candidates[0]),
            _ => (binder ?? DefaultBinder).SelectProperty(flags, candidates, returnType, types, modifiers),
        };
    }

    public override MemberInfo[] GetDefaultMembers() =>
        GetCustomAttributes(typeof(DefaultMemberAttribute), true) is [DefaultMemberAttribute attribute, ..] ? GetMember(attribute.MemberName) : [];

    public object? CreateInstanceImpl(BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture)
    {
        if (arguments is null or [] && (IsActualValueType || Descriptors.Constructor(Descriptor) != null))
        {
            return CreateInstanceDefaultCtor((flags & BindingFlags.NonPublic) == 0, (flags & BindingFlags.DoNotWrapExceptions) == 0);
        }

        if (IsArray && arguments?.Length == GetArrayRank() && Array.TrueForAll(arguments, length => length is int))
        {
            return Array.CreateInstanceFromArrayType(this, Array.ConvertAll(arguments, length => (int)length!));
        }

        return Call(GetConstructors(flags), null, flags, binder, arguments ?? [], culture, null, SR.Format(SR.MissingConstructor_Name, FullName));
    }

    public override object? InvokeMember(
        string name, BindingFlags flags, Binder? binder, object? target, object?[]? arguments, ParameterModifier[]? modifiers,
        CultureInfo? culture, string[]? names)
    {
        arguments ??= [];
        if ((flags & (BindingFlags)0xFF) == 0)
        {
            flags |= BindingFlags.Public | BindingFlags.Instance | ((flags & BindingFlags.CreateInstance) == 0 ? BindingFlags.Static : 0);
        }

        if ((flags & BindingFlags.CreateInstance) != 0)
        {
            return CreateInstanceImpl(flags, binder, arguments, culture);
        }

        if ((flags & (BindingFlags.GetField | BindingFlags.SetField)) != 0 && GetField(name, flags) is FieldInfo field)
        {
            switch (arguments)
            {
                case [] when (flags & BindingFlags.GetField) != 0:
                    return field.GetValue(target);
                case [var value] when (flags & BindingFlags.SetField) != 0:
                    field.SetValue(target, value, flags, binder, culture);
                    return null;
                default:
                    throw Unsupported.Feature("Type.InvokeMember with indices into a field");
            }
        }

        string prefix = (flags & BindingFlags.GetProperty) != 0 ? "get_" : (flags & BindingFlags.SetProperty) != 0 ? "set_" : "";
        MethodInfo[] methods = (flags & BindingFlags.InvokeMethod) != 0 ? Members.Methods<MethodInfo>(this, name, flags) : [];
        return Call(
            methods.Length > 0 || prefix == "" ? methods : Members.Methods<MethodInfo>(this, prefix + name, flags),
            target, flags, binder, arguments, culture, names, SR.Format(SR.MissingMethod_Name, FullName, name));
    }

    /// <summary>Calls the overload that suits the arguments best.</summary>
    private static object? Call(
        MethodBase[] candidates, object? target, BindingFlags flags, Binder? binder, object?[] arguments, CultureInfo? culture,
        string[]? names, string missing)
    {
        binder ??= DefaultBinder;
        MethodBase chosen;
        object? state;
        try
        {
            chosen = candidates.Length > 0
                ? binder.BindToMethod(flags, candidates, ref arguments, null, culture, names, out state)
                : throw new MissingMethodException();
        }
        catch (MissingMethodException)
        {
            throw new MissingMethodException(missing);
        }

        object? result = chosen is ConstructorInfo constructor
            ? constructor.Invoke(flags, binder, arguments, culture)
            : chosen.Invoke(target, flags, binder, arguments, culture);
        if (state is not null)
        {
            binder.ReorderArgumentArray(ref arguments, state);
        }

        return result;
    }

    public override bool IsDefined(Type attributeType, bool inherit) => AttributeReader.IsDefined(this, attributeType, inherit);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeReader.Create(this, attributeType, inherit);

    AttributeList* IAttributed.List => AttributesOf(Descriptor);

    IAttributed? IAttributed.Inherited => BaseType == typeof(object) ? null : (ImageType?)BaseType;

#pragma warning disable SYSLIB0050 // Serializers still ask for the attribute that this flag stands for.
    Attribute[] IAttributed.FromFlags() => (Attributes & TypeAttributes.Serializable) != 0 ? [new SerializableAttribute()] : [];
#pragma warning restore SYSLIB0050

    [Kernel("typeinfo.Members")]
    private static extern TypeRecord* MembersOf(MethodTable* type);

    [Kernel("typeinfo.CustomAttributes")]
    private static extern AttributeList* AttributesOf(MethodTable* type);
}
