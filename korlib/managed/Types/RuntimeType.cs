using System;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>A type's System.Type. The compiler puts one in the image for each descriptor, so no constructor runs.</summary>
/// <remarks>Public members that override nothing are those that CoreLib calls on its own RuntimeType.</remarks>
[ReplacesType("System.RuntimeType")]
internal sealed unsafe partial class ImageType : TypeInfo
{
    private const int MaximumRank = 32;
#pragma warning disable SYSLIB0050 // Arrays still have the flag.
    private const TypeAttributes ArrayAttributes = TypeAttributes.Public | TypeAttributes.Sealed | TypeAttributes.Serializable;
#pragma warning restore SYSLIB0050

    private static TypeTable<string> s_names;
    private static TypeTable<string> s_displayNames;
    private static TypeTable<string> s_fullNames;
    private static TypeTable<ImageType> s_vectors;

    public readonly MethodTable* Descriptor = null;

    [Kernel("typeinfo.Object")]
    public static extern ImageType Of(MethodTable* type);

    public static ImageType Of(RuntimeType type) => Unsafe.As<ImageType>(type);

    private static ImageType? OfNullable(MethodTable* type) => type == null ? null : Of(type);

    public RuntimeType AsRuntimeType() => Unsafe.As<RuntimeType>(this);

    public TypeHandle GetNativeTypeHandle() => new(Descriptor);

    public nint GetUnderlyingNativeHandle() => (nint)Descriptor;

    public CorElementType GetCorElementType() => Descriptors.Kind(Descriptor);

    public override RuntimeTypeHandle TypeHandle => new(AsRuntimeType());

    public override Type UnderlyingSystemType => this;

    public override bool Equals(object? other) => ReferenceEquals(this, other);

    public override int GetHashCode() => Descriptors.Id(Descriptor);

    // Names.

    public override string Name => s_names[Descriptor] ??= TypeNames.Simple(Descriptor);

    public override string ToString() => s_displayNames[Descriptor] ??= TypeNames.Display(Descriptor);

    public override string? FullName => HasFullName ? s_fullNames[Descriptor] ??= TypeNames.Full(Descriptor) : null;

    public override string? AssemblyQualifiedName => HasFullName ? TypeNames.AssemblyQualified(Descriptor) : null;

    private bool HasFullName =>
        HasElementTypeImpl() ? Of(Descriptors.Element(Descriptor)).HasFullName : IsGenericTypeDefinition || !ContainsGenericParameters;

    public override string? Namespace => Descriptors.Namespace(Descriptor) is { Length: > 0 } space ? space.ToString() : null;

    public override Assembly Assembly => ImageAssembly.Of(Descriptors.Assembly(Descriptor));

    public override Type? DeclaringType => OfNullable(Descriptors.Declaring(Descriptor));

    public override Type? ReflectedType => DeclaringType;

    // Kinds.

    public override TypeAttributes GetAttributeFlagsImpl() =>
        IsArrayImpl() ? ArrayAttributes
        : Descriptors.IsOutsideObjectModel(Descriptor) ? TypeAttributes.Public
        : Descriptors.Attributes(Descriptors.Definition(Descriptor));

    public override MemberTypes MemberType => IsPublic || IsNotPublic ? MemberTypes.TypeInfo : MemberTypes.NestedType;

    public override TypeCode GetTypeCodeImpl() => GetRuntimeTypeCode(AsRuntimeType());

    public bool IsActualInterface => Descriptor->IsInterface;

    public bool IsActualValueType => Descriptor->IsValueType;

    public bool IsDelegate() => Descriptor->ParentMethodTable == Intrinsics.Descriptor(typeof(MulticastDelegate));

    public override bool IsValueTypeImpl() => Descriptor->IsValueType;

    public override bool IsPrimitiveImpl() => GetCorElementType().IsPrimitiveType();

    public override bool IsArrayImpl() => Descriptor->IsArray;

    public override bool IsSZArray => GetCorElementType() == CorElementType.ELEMENT_TYPE_SZARRAY;

    public override bool IsPointerImpl() => GetCorElementType() == CorElementType.ELEMENT_TYPE_PTR;

    public override bool IsByRefImpl() => GetCorElementType() == CorElementType.ELEMENT_TYPE_BYREF;

    public override bool IsFunctionPointer => GetCorElementType() == CorElementType.ELEMENT_TYPE_FNPTR;

    public override Type GetFunctionPointerReturnType() => FunctionPointerTypes()[0];

    public override Type[] GetFunctionPointerParameterTypes() => FunctionPointerTypes()[1..];

    private Type[] FunctionPointerTypes() =>
        IsFunctionPointer ? ToTypes(Descriptors.Arguments(Descriptor).Span) : throw new InvalidOperationException(SR.InvalidOperation_NotFunctionPointer);

    public override bool IsByRefLike => Descriptor->IsByRefLike;

    public override bool IsTypeDefinition => !IsConstructedGenericType && !IsArrayImpl() && !Descriptors.IsOutsideObjectModel(Descriptor);

    public override bool IsCOMObjectImpl() => false;

    public override bool IsSecurityCritical => true;

    public override bool IsSecuritySafeCritical => false;

    public override bool IsSecurityTransparent => false;

    public bool IsVisibleOutsideAssembly()
    {
        if (HasElementTypeImpl())
        {
            return Of(Descriptors.Element(Descriptor)).IsVisibleOutsideAssembly();
        }

        if (IsGenericParameter)
        {
            return true;
        }

        foreach (nint argument in Descriptors.Arguments(Descriptor).Span)
        {
            if (!Of((MethodTable*)argument).IsVisibleOutsideAssembly())
            {
                return false;
            }
        }

        return IsPublic || (IsNestedPublic && Of(Descriptors.Declaring(Descriptor)).IsVisibleOutsideAssembly());
    }

    // Inheritance.

    public override Type? BaseType => IsActualInterface ? null : IsGenericParameter ? BaseOfParameter() : OfNullable(Descriptor->ParentMethodTable);

    public override Type[] GetInterfaces()
    {
        Intrinsics.KeepInterfaces();
        if (IsGenericParameter)
        {
            return InterfacesOfParameter();
        }

        ReadOnlySpan<nint> interfaces = Descriptors.Interfaces(Descriptor).Span;
        return IsArrayImpl() && interfaces.Length == 0 ? throw Unsupported.AbsentMembers(this) : ToTypes(interfaces);
    }

    public override Type? GetInterface(string name, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(name, "fullname");
        StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        Type? found = null;
        foreach (Type candidate in GetInterfaces())
        {
            if (name.Equals(candidate.Name, comparison) || name.Equals(candidate.Namespace + "." + candidate.Name, comparison))
            {
                found = found is null ? candidate : throw ThrowHelper.GetAmbiguousMatchException(found);
            }
        }

        return found;
    }

    public override bool IsSubclassOf(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (type is not ImageType ancestor || ancestor.Descriptor == Descriptor)
        {
            return false;
        }

        MethodTable* parent = Descriptor->ParentMethodTable;
        while (parent != null && parent != ancestor.Descriptor)
        {
            parent = parent->ParentMethodTable;
        }

        return parent != null || ancestor.Descriptor == Intrinsics.Descriptor(typeof(object));
    }

    public override bool IsAssignableFrom([NotNullWhen(true)] Type? type) =>
        type?.UnderlyingSystemType is ImageType from && Descriptors.AcceptsBoxed(Descriptor, from.Descriptor);

    public override bool IsAssignableFrom([NotNullWhen(true)] TypeInfo? type) => IsAssignableFrom(type?.AsType());

    public override bool IsInstanceOfType([NotNullWhen(true)] object? value) => CastHelpers.IsInstanceOfAny(Descriptor, value) is not null;

    // Arrays, pointers and byrefs.

    public override bool HasElementTypeImpl() => Descriptors.HasElement(Descriptor);

    public override Type? GetElementType() => HasElementTypeImpl() ? Of(Descriptors.Element(Descriptor)) : null;

    public override int GetArrayRank() =>
        IsArrayImpl() ? Descriptors.Rank(Descriptor) : throw new ArgumentException(SR.Argument_HasToBeArrayClass);

    public override ImageType MakeArrayType()
    {
        Intrinsics.KeepArrays();
        return s_vectors[Descriptor] ??= Composite(CorElementType.ELEMENT_TYPE_SZARRAY, 1);
    }

    public override ImageType MakeArrayType(int rank) => rank switch
    {
        <= 0 => throw new IndexOutOfRangeException(),
        > MaximumRank => throw new TypeLoadException("The array of '" + ToString() + "' has too many dimensions."),
        _ => Composite(CorElementType.ELEMENT_TYPE_ARRAY, rank),
    };

    public override Type MakePointerType() => Composite(CorElementType.ELEMENT_TYPE_PTR, 0);

    public override Type MakeByRefType() => Composite(CorElementType.ELEMENT_TYPE_BYREF, 0);

    private ImageType Composite(CorElementType kind, int rank) =>
        OfNullable(Descriptors.Composite(Descriptor, kind, (byte)rank)) ??
        throw Unsupported.AbsentType(TypeNames.Loadable(Descriptor, TypeNames.Suffix(kind, rank)));
}
