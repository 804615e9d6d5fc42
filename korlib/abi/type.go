// Package abi declares the layouts that the compiler and the kernel both rely
// on. It imports only magic and unsafe. Start with Header and Type.
package abi

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

// An Object is a reference to a managed object, or zero. Objects are 8-aligned.
// Literals and type objects are in the image's data, outside the heap, and
// hold no reference into it.
type Object = magic.Address

// A Header starts every object. Images lie below 2 GiB, so the type takes half
// a word and leaves the other half for locking and hashing.
type Header struct {
	Type uint32
	Sync uint32 // zero in a new object
}

// Offsets within objects, as the class library's own code assumes them.
const (
	FieldsOffset     = 8
	LengthOffset     = 8 // a uint32, in every object whose type HasComponentSize
	StringDataOffset = 12
	ArrayDataOffset  = 16 // where an array of rank n has n lengths and n lower bounds first
)

// NullGuardSize is how much of the address space, from zero, is never mapped.
const NullGuardSize = 64 << 10

// TypeOf returns the exact type of o.
func TypeOf(o Object) *Type {
	return magic.At[Type](magic.Address(magic.LoadInvariant(&magic.At[Header](o).Type)))
}

// Flags of a Type, with CoreCLR's values.
const (
	HasComponentSize   = 0x8000_0000 // the low 16 bits are then that size
	ContainsReferences = 0x0100_0000
	HasFinalizer       = 0x0010_0000

	CategoryStruct    = 0x4_0000
	CategoryNullable  = 0x5_0000
	CategoryEnum      = 0x6_0000
	CategoryPrimitive = 0x7_0000
	CategoryArray     = 0x8_0000
	CategoryVector    = 0xA_0000
	CategoryInterface = 0xC_0000

	IsByRefLike           = 0x1000
	HasDefaultConstructor = 0x200
	IsInstantiation       = 0x10
	IsGenericDefinition   = 0x30
)

// A Type describes a managed type. Its first 64 bytes are CoreCLR's
// MethodTable, which the class library reads. The type's dispatch table
// follows it: a 32-bit code address for each virtual or interface method.
type Type struct {
	Flags    uint32
	BaseSize uint32 // 8 more than an object with no components takes
	_        uint64
	Parent   *Type
	_        [3]uint64
	Element  *Type // of an array, pointer or byref; an enum's integer; a Nullable's value

	NullableValueOffset, NullableValueSize uint32

	Object Object // the System.RuntimeType, whose one field points back here
	Self   *Type  // lets an audit of the heap tell a descriptor from garbage

	// References says where instances hold references: from the start of each
	// element for an array, and from the start of the object otherwise.
	References []ReferenceRun

	ID       uint32 // dense, from zero
	Subtypes TypeSet

	Info *TypeInfo
}

// A ReferenceRun is Count references in a row, from byte Offset.
type ReferenceRun struct {
	Offset, Count uint32
}

// A TypeSet holds the types whose IDs are among the Count from First. If Bits
// is set, only those whose bit, counted from First, is one.
//
// The few subtypes of an interface may lie far apart, so the bits of a set wider
// than MaxFlatSet are in pages, of which the empty ones are one. Bits then starts
// with a uint16 for each page: its distance from Bits, in pages.
type TypeSet struct {
	First, Count uint32
	Bits         magic.Address
}

// The form of a wide TypeSet.
const (
	MaxFlatSet   = 8192
	SetPageTypes = 512
	SetPageSize  = SetPageTypes / 8
)

// TypeInfo is what only System.Type asks about a type.
type TypeInfo struct {
	// Name and Namespace are empty for instantiations, arrays, pointers and
	// byrefs, whose names are made from their parts.
	Name, Namespace string
	Assembly        *Assembly
	Declaring       *Type        // the generic definition or plain type that this is nested in
	Definition      *Type        // of an instantiation
	Arguments       []*Type      // of an instantiation, or a generic definition's parameters
	Enum            []EnumMember // sorted by value, as unsigned
	Token           uint32       // its TypeDef
	Attributes      uint32       // ECMA-335 TypeAttributes
	ElementType     uint8        // ECMA-335 II.23.1.16; Class or ValueType for all but primitives, arrays, pointers and parameters
	Rank            uint8        // of an array; the position of a generic parameter
	IsFlags         bool         // an enum with FlagsAttribute

	// Allocated types have a dispatch table, so objects of them may be made.
	Allocated bool
	// The rest are filled in only for programs that can ask; see Intrinsics.KeepInterfaces and its neighbours.
	Interfaces  []*Type
	Constructor Code // takes only this
	Initializer *ClassInit
	// These are records of korlib/managed/Reflection, or zero.
	Members, CustomAttributes, NativeLayout magic.Address
}

// An EnumMember is a named value of an enum, zero-extended.
type EnumMember struct {
	Name  string
	Value uint64
}

// An Assembly describes an assembly that has types in the image.
type Assembly struct {
	FullName  string
	Resources []Resource // when the program can read them
	// These are records of korlib/managed/Reflection, or zero.
	Record, CustomAttributes magic.Address
	IsFramework              bool
}

// A Resource is an embedded file.
type Resource struct {
	Name, Data string
}

// Offsets within a Type that compiled code reads.
const (
	TypeObjectOffset  = unsafe.Offsetof(Type{}.Object)
	ElementTypeOffset = unsafe.Offsetof(Type{}.Element)
)

// IsArray reports whether t is an array of any rank.
func (t *Type) IsArray() bool { return t.Flags&CategoryInterface == CategoryArray }

// ComponentSize returns the size of an element or character, or zero.
func (t *Type) ComponentSize() uintptr {
	if t.Flags&HasComponentSize == 0 {
		return 0
	}
	return uintptr(uint16(t.Flags))
}

// InstanceSize returns the bytes that an object with length components takes.
func (t *Type) InstanceSize(length uintptr) uintptr {
	return (uintptr(t.BaseSize) - 8 + length*t.ComponentSize() + 7) &^ 7
}

// Accepts reports, in constant time, whether an object of type from is a t.
// When t is known the compiler folds this to a comparison or two.
//
//redline:inline
func (t *Type) Accepts(from *Type) bool {
	if t.Subtypes.Count <= 1 && t.Subtypes.First == t.ID {
		return from == t
	}
	index := magic.LoadInvariant(&from.ID) - t.Subtypes.First
	if index >= t.Subtypes.Count {
		return false
	}
	bits := t.Subtypes.Bits
	if bits == 0 {
		return true
	}
	if t.Subtypes.Count > MaxFlatSet {
		bits += SetPageSize * magic.Address(*magic.At[uint16](bits + 2*magic.Address(index/SetPageTypes)))
		index %= SetPageTypes
	}
	return *magic.At[uint8](bits + magic.Address(index>>3))>>(index&7)&1 != 0
}
