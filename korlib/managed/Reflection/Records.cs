using System;
using System.Reflection;
using System.Runtime.CompilerServices;

#pragma warning disable CS0649 // The compiler fills these in, by name: see aot/describe/reflection.go.

namespace Redline.Runtime;

// What aot/reflection keeps about a program. A type that could not be loaded is null, and so is code that was not kept.

/// <summary>Items in the image, which lies below 2 GiB. Records are many, and this is a third of a Go slice.</summary>
internal readonly unsafe struct RecordList<T> where T : unmanaged
{
    private readonly uint _address;
    public readonly int Length;

    public T* Data => (T*)_address;

    public T* End => Data + Length;

    public ReadOnlySpan<T> Span => new(Data, Length);
}

internal readonly unsafe struct RecordText
{
    public readonly RecordList<byte> Utf8;

    public override string ToString() => new KernelString(Utf8.Data, Utf8.Length).ToString();
}

internal unsafe struct AssemblyRecord
{
    /// <summary>All the types that it defines, in the image or not, each between two line feeds.</summary>
    public RecordText TypeNames;
    public RecordText ModuleName;
    public RecordList<byte> ModuleVersionId;
    public AttributeList* ModuleAttributes;

    /// <summary>The display names of the assemblies that it refers to.</summary>
    public RecordList<RecordText> References;
    /// <summary>Complete, or else empty.</summary>
    public RecordList<nint> Types;
    public MethodRecord* EntryPoint;
    /// <summary>In the entry assembly: each <see cref="MethodRecord"/> of the image.</summary>
    public RecordList<nint> AllMethods;
}

internal unsafe struct TypeRecord
{
    public RecordList<nint> Methods, Fields, Nested;
    public RecordList<AssociationRecord> Properties, Events;
    /// <summary>A delegate type's method for an open delegate, and for <see cref="SpreadHandler"/>.</summary>
    public nint Shuffle, Spreader;

    /// <summary>As declared, or zero.</summary>
    public int Packing, Size;

    public RecordList<ImplementationRecord> InterfaceMap;

    // Of a generic parameter.
    public GenericParameterAttributes ParameterFlags;
    public MethodRecord* DeclaringMethod;
    public bool HasConstraints;
    public RecordList<nint> Constraints;
}

internal unsafe struct ImplementationRecord
{
    public MethodRecord* Declared, Target;
}

internal unsafe struct MethodRecord
{
    public RecordText Name;
    public MethodTable* Owner;
    public int Token;
    public MethodAttributes Flags;
    public MethodImplAttributes ImplementationFlags;
    public AttributeList* Attributes;
    /// <summary>The result, and then each parameter.</summary>
    public RecordList<ParameterRecord> Parameters;
    /// <summary>An instantiation's type arguments, or a generic method's parameters.</summary>
    public RecordList<nint> Arguments;
    public MethodRecord* Generic;
    public RecordList<nint> Instances;
    /// <summary>Calls code with the addresses of its arguments and of its result.</summary>
    public delegate*<nint, nint*, void*, void> Invoker;
    /// <summary>Dispatches if the method is virtual.</summary>
    public nint Code;
    /// <summary>The method itself, as a closed delegate holds it.</summary>
    public nint Entry;

    /// <summary>What to call with an object, boxed or not, as the first argument.</summary>
    public readonly nint OnObject => Owner->IsValueType ? Entry : Code;

    public readonly bool IsStatic => (Flags & MethodAttributes.Static) != 0;

    public readonly int ParameterCount => Parameters.Length - 1;

    public readonly MethodTable* ResultType => Parameters.Data[0].Type;

    public readonly MethodTable* ParameterType(int index) => Parameters.Data[index + 1].Type;
}

internal unsafe struct ParameterRecord
{
    public RecordText Name;
    public MethodTable* Type;
    public int Token;
    public ParameterAttributes Flags;
    public RecordList<ModifierRecord> Modifiers;

    /// <summary>One value or none.</summary>
    public RecordList<ValueRecord> Default;
    public AttributeList* Attributes;
}

internal unsafe struct ModifierRecord
{
    public MethodTable* Type;
    public bool IsRequired;
}

internal unsafe struct FieldRecord
{
    public RecordText Name;
    public MethodTable* Owner, Type;
    public int Token;
    public FieldAttributes Flags;
    /// <summary>In the object, or in the unboxed struct.</summary>
    public int Offset;
    public AttributeList* Attributes;
    public RecordList<ModifierRecord> Modifiers;
    public RecordList<ValueRecord> Constant;
    public byte* Storage;
    public uint* ThreadOffset;
    public void* Initializer;
}

/// <summary>A property with its getter and setter, or an event with its adder, remover and raiser.</summary>
internal unsafe struct AssociationRecord
{
    public RecordText Name;
    public int Token, Flags;
    public MethodTable* Type;
    public MethodRecord* First, Second, Third;
    public AttributeList* Attributes;
}

internal struct AttributeList
{
    public RecordList<AttributeRecord> Items;
}

internal unsafe struct AttributeRecord
{
    public MethodRecord* Constructor;
    public RecordList<ValueRecord> Fixed;
    public RecordList<NamedValueRecord> Named;
}

internal struct NamedValueRecord
{
    public RecordText Name;
    public bool IsField;
    public ValueRecord Value;
}

/// <summary>A constant or an attribute's argument.</summary>
internal unsafe struct ValueRecord
{
    public MethodTable* Type;
    public bool IsNull;
    public ulong Bits;
    public nint Text;
    public MethodTable* Target;
    public RecordList<ValueRecord> Elements;
}

/// <summary>How Marshal lays out a struct or class.</summary>
internal struct NativeLayoutRecord
{
    public int Size;
    public RecordList<NativePartRecord> Parts;
    public RecordList<NativeFieldRecord> Fields;
}

internal struct NativeFieldRecord
{
    public RecordText Name;
    public int Offset;
}

internal unsafe struct NativePartRecord
{
    public NativeConversion Conversion;
    public int Managed, Native, Size;

    // Of an inline array.
    public int Count;
    public MethodTable* Array;
    public RecordList<NativePartRecord> Element;
}

internal enum NativeConversion { Copy, Boolean, NarrowChar, InlineNarrowText, InlineWideText, NarrowText, WideText, InlineArray }
