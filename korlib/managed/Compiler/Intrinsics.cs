using System;
using System.Runtime.CompilerServices;

namespace Redline.Runtime;

/// <summary>Operations that the compiler expands in place.</summary>
/// <remarks>
/// A <see cref="Type"/> argument must be a constant in the calling method: a typeof, or the result of one of these. Tests on such
/// constants fold too, before the dead branch is looked at: ==, IsValueType, IsEnum, IsPrimitive, IsByRefLike, IsGenericType,
/// IsAssignableFrom, IsAssignableTo, GetEnumUnderlyingType and GetGenericTypeDefinition.
/// </remarks>
internal static unsafe class Intrinsics
{
    /// <summary>Calls the module initialisers and Main, and returns Main's result, if it has one.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int? CallMain(string[] arguments);

    /// <summary>The descriptor of a type. Objects of the type may exist only if it is allocated somewhere; see <see cref="Allocatable"/>.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern MethodTable* Descriptor(Type type);

    /// <summary>The descriptor of a type, for making or boxing objects without the compiler: their virtual methods are kept.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern MethodTable* Allocatable(Type type);

    /// <summary>Instantiates a generic definition, without regard to its constraints.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Type Instantiate(Type definition, Type argument);

    /// <inheritdoc cref="Instantiate(Type, Type)"/>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Type Instantiate(Type definition, Type first, Type second);

    /// <summary>An instantiation's type argument.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Type TypeArgument(Type type, int index);

    /// <summary>Whether a type is a struct, or a concrete class with a public constructor that takes nothing.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool CanConstruct(Type type);

    /// <summary>Makes an object of a class with its constructor that takes nothing.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object Construct(Type type);

    /// <summary>Makes a class or a struct with its constructor that takes nothing, or a struct without one as zeros.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern T Construct<T>();

    /// <summary>The one instance of a class that has no fields. It lies in the image, and no constructor runs.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object Singleton(Type type);

    // The Keep methods do nothing at run time. Reaching one makes the compiler keep more of the program.
    // A type is "named" if a typeof that did not fold away mentions it.

    /// <summary>Makes allocatable every enum, and the structs that are named or are elements of arrays that a program can get.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepBoxes();

    /// <summary>Makes allocatable every array type, and the vector of each enum, primitive, named type and type of the entry assembly.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepArrays();

    /// <summary>Makes named types allocatable, and fills in TypeInfo.Constructor for them and for structs in arrays.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepConstructors();

    /// <summary>Fills in TypeInfo.Initializer for named types.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepInitializers();

    /// <summary>Fills in TypeInfo.Interfaces for every type.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepInterfaces();

    /// <summary>Fills in Assembly.Resources.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepResources();

    /// <summary>Fills in TypeInfo.Members, for the types that aot/reflection chooses.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepMembers();

    /// <summary>Records custom attributes.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepAttributes();

    /// <summary>Resolves the literals that name types, and fills in Assembly.Record.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepTypeNames();

    /// <summary>Records the constraints of every generic parameter.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepConstraints();

    /// <summary>Records which methods implement interfaces, outside the framework.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepInterfaceMaps();

    /// <summary>Fills in TypeInfo.NativeLayout, for the types that are named or allocated.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepNativeLayouts();

    /// <summary>Keeps the code of chosen methods.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepInvocation();

    /// <summary>Keeps the storage of chosen static fields, and the boxes of their values.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepFieldAccess();

    /// <summary>Lets delegates of named types be bound to a MethodInfo.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepDelegates();

    /// <summary>Lets delegates of named types be bound to a <see cref="SpreadHandler"/>.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepSpreaders();

    /// <summary>Keeps the Invoke method of every delegate.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepDynamicInvoke();

    /// <summary>Records each method whose address is taken.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepDelegateTargets();

    /// <summary>Whether the helper FieldEquals holds for each pair of fields.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool FieldsEqual<T>(ref T left, ref T right);

    /// <summary>Folds the helper HashField over the fields, starting from <paramref name="seed"/>.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int HashFields<T>(ref T value, int seed);
}
