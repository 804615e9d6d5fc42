using System.Reflection;
using System.Runtime.CompilerServices;

#pragma warning disable CS0649 // The compiler fills these in, by name: see aot/describe/reflection.go.

namespace Redline.Runtime;

// What aot/reflection keeps about a program. A type that could not be loaded is null, and so is code that was not kept.

internal unsafe struct AssemblyRecord
{
    /// <summary>All the types that it defines, in the image or not, each between two line feeds.</summary>
    public KernelString TypeNames;
    public KernelString ModuleName;
    /// <summary>Complete, or else empty.</summary>
    public KernelSlice<nint> Types;
    public MethodRecord* EntryPoint;
    /// <summary>In the entry assembly: each <see cref="MethodRecord"/> of the image.</summary>
    public KernelSlice<nint> AllMethods;
}

internal unsafe struct TypeRecord
{
    public KernelSlice<nint> Methods, Fields, Nested;
    public KernelSlice<AssociationRecord> Properties, Events;
    /// <summary>A delegate type's method for an open delegate, and for <see cref="SpreadHandler"/>.</summary>
    public nint Shuffle, Spreader;
}

internal unsafe struct MethodRecord
{
    public KernelString Name;
    public MethodTable* Owner;
    public int Token;
    public MethodAttributes Flags;
    public MethodImplAttributes ImplementationFlags;
    public AttributeList* Attributes;
    /// <summary>The result, and then each parameter.</summary>
    public KernelSlice<ParameterRecord> Parameters;
    /// <summary>An instantiation's type arguments, or a generic method's parameters.</summary>
    public KernelSlice<nint> Arguments;
    public MethodRecord* Generic;
    public KernelSlice<nint> Instances;
    /// <summary>Calls code with the addresses of its arguments and of its result.</summary>
    public delegate*<nint, nint*, void*, void> Invoker;
    /// <summary>Dispatches if the method is virtual.</summary>
    public nint Code;
    /// <summary>The method itself, as a closed delegate holds it.</summary>
    public nint Entry;

    public readonly bool IsStatic => (Flags & MethodAttributes.Static) != 0;

    public readonly int ParameterCount => (int)Parameters.Length - 1;

    public readonly MethodTable* ResultType => Parameters.Data[0].Type;

    public readonly MethodTable* ParameterType(int index) => Parameters.Data[index + 1].Type;
}

internal unsafe struct ParameterRecord
{
    public KernelString Name;
    public MethodTable* Type;
    public int Token;
    public ParameterAttributes Flags;
    public ValueRecord Default;
    public AttributeList* Attributes;
}

internal unsafe struct FieldRecord
{
    public KernelString Name;
    public MethodTable* Owner, Type;
    public int Token;
    public FieldAttributes Flags;
    /// <summary>In the object, or in the unboxed struct.</summary>
    public int Offset;
    public AttributeList* Attributes;
    public ValueRecord Constant;
    public byte* Storage;
    public uint* ThreadOffset;
    public void* Initializer;
}

/// <summary>A property with its getter and setter, or an event with its adder and remover.</summary>
internal unsafe struct AssociationRecord
{
    public KernelString Name;
    public int Token, Flags;
    public MethodTable* Type;
    public MethodRecord* First, Second;
    public AttributeList* Attributes;
}

internal struct AttributeList
{
    public KernelSlice<AttributeRecord> Items;
}

internal unsafe struct AttributeRecord
{
    public MethodRecord* Constructor;
    public KernelSlice<ValueRecord> Fixed;
    public KernelSlice<NamedValueRecord> Named;
}

internal struct NamedValueRecord
{
    public KernelString Name;
    public bool IsField;
    public ValueRecord Value;
}

/// <summary>A constant or an attribute's argument. Its type is null if there is none.</summary>
internal unsafe struct ValueRecord
{
    public MethodTable* Type;
    public bool IsNull;
    public ulong Bits;
    public nint Text;
    public MethodTable* Target;
    public KernelSlice<ValueRecord> Elements;
}
