using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Redline.Runtime;

/// <summary>The parts of abi.Type that <see cref="MethodTable"/> does not declare. See korlib/typeinfo for each.</summary>
internal static unsafe class Descriptors
{
    [StructLayout(LayoutKind.Sequential)]
    public readonly record struct EnumMember(KernelString Name, ulong Value);

    /// <summary>Whether an object of type <paramref name="from"/> is a <paramref name="to"/>.</summary>
    [Kernel("abi.Type.Accepts")]
    public static extern bool Accepts(MethodTable* to, MethodTable* from);

    [Kernel("typeinfo.All")]
    public static extern KernelSlice<nint> All();

    [Kernel("typeinfo.ID")]
    public static extern int Id(MethodTable* type);

    [Kernel("typeinfo.Element")]
    public static extern MethodTable* Element(MethodTable* type);

    [Kernel("typeinfo.ElementType")]
    public static extern CorElementType Kind(MethodTable* type);

    [Kernel("typeinfo.Token")]
    public static extern int Token(MethodTable* type);

    [Kernel("typeinfo.Rank")]
    public static extern byte Rank(MethodTable* type);

    [Kernel("typeinfo.Attributes")]
    public static extern TypeAttributes Attributes(MethodTable* type);

    [Kernel("typeinfo.Arguments")]
    public static extern KernelSlice<nint> Arguments(MethodTable* type);

    [Kernel("typeinfo.EnumCount")]
    public static extern int EnumCount(MethodTable* type);

    [Kernel("typeinfo.EnumMember")]
    public static extern EnumMember EnumMemberAt(MethodTable* type, int index);

    [Kernel("typeinfo.IsFlags")]
    public static extern bool IsFlags(MethodTable* type);

    [Kernel("typeinfo.Allocated")]
    public static extern bool IsAllocatable(MethodTable* type);

    [Kernel("typeinfo.Interfaces")]
    public static extern KernelSlice<nint> Interfaces(MethodTable* type);

    [Kernel("typeinfo.Constructor")]
    public static extern void* Constructor(MethodTable* type);

    [Kernel("typeinfo.Initializer")]
    public static extern void* Initializer(MethodTable* type);

    [Kernel("typeinfo.Definition")]
    public static extern MethodTable* Definition(MethodTable* type);

    [Kernel("typeinfo.Name")]
    public static extern KernelString Name(MethodTable* type);

    [Kernel("typeinfo.Declaring")]
    public static extern MethodTable* Declaring(MethodTable* type);

    [Kernel("typeinfo.Namespace")]
    public static extern KernelString Namespace(MethodTable* type);

    [Kernel("typeinfo.Assembly")]
    public static extern nint Assembly(MethodTable* type);

    [Kernel("typeinfo.Composite")]
    public static extern MethodTable* Composite(MethodTable* element, CorElementType kind, byte rank);

    [Kernel("typeinfo.Instantiation")]
    public static extern MethodTable* Instantiation(MethodTable* definition, KernelSlice<nint> arguments);

    /// <summary>The kind of a type, or of an enum's integer.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static CorElementType UnderlyingKind(MethodTable* type) => Kind(IsEnum(type) ? Element(type) : type);

    public static bool IsEnum(MethodTable* type) => type->IsPrimitive && !type->IsTruePrimitive;

    /// <summary>Whether a type is an array, a pointer or a byref.</summary>
    public static bool HasElement(MethodTable* type) => Element(type) != null && !type->IsValueType;

    public static bool IsParameter(MethodTable* type) =>
        Kind(type) is CorElementType.ELEMENT_TYPE_VAR or CorElementType.ELEMENT_TYPE_MVAR;

    /// <summary>Whether no object has this type and no box could hold it: CoreCLR's TypeDesc.</summary>
    public static bool IsOutsideObjectModel(MethodTable* type) =>
        Kind(type) is CorElementType.ELEMENT_TYPE_PTR or CorElementType.ELEMENT_TYPE_BYREF or CorElementType.ELEMENT_TYPE_FNPTR ||
        IsParameter(type);

    /// <summary>As <see cref="Accepts"/>, but a Nullable also accepts its value.</summary>
    public static bool AcceptsBoxed(MethodTable* to, MethodTable* from) =>
        to == from || Accepts(to, from) || (to->IsNullable && Element(to) == from);

    /// <summary>Returns a type that is about to get an object, or throws if the image lacks its methods.</summary>
    public static MethodTable* Allocatable(MethodTable* type) =>
        IsAllocatable(type) ? type : throw Unsupported.AbsentType(TypeNames.Loadable(type));
}
