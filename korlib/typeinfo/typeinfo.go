// Package typeinfo reads type descriptors for the C# in korlib/managed/Types,
// so that their layout is declared once, in abi. It imports only abi and magic.
// Start with Object, which leads from a descriptor to its System.Type.
package typeinfo

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// Object returns the System.Type of t.
//
//redline:inline
func Object(t *abi.Type) abi.Object { return magic.LoadInvariant(&t.Object) }

// All returns every type in the image, by ID.
//
//redline:inline
func All() []*abi.Type { return abi.Program.Types }

// ID returns t's index in All.
//
//redline:inline
func ID(t *abi.Type) uint32 { return magic.LoadInvariant(&t.ID) }

// Element returns what an array, pointer, byref, enum or Nullable holds, or nil.
//
//redline:inline
func Element(t *abi.Type) *abi.Type { return magic.LoadInvariant(&t.Element) }

// ElementType returns t's kind as a signature would give it.
//
//redline:inline
func ElementType(t *abi.Type) uint8 { return t.Info.ElementType }

// Rank returns the number of an array's dimensions, or the position of a generic parameter.
//
//redline:inline
func Rank(t *abi.Type) uint8 { return t.Info.Rank }

// Attributes returns t's TypeAttributes.
//
//redline:inline
func Attributes(t *abi.Type) uint32 { return t.Info.Attributes }

// Arguments returns an instantiation's type arguments, or a generic definition's parameters.
//
//redline:inline
func Arguments(t *abi.Type) []*abi.Type { return t.Info.Arguments }

// EnumCount returns how many members an enum has.
//
//redline:inline
func EnumCount(t *abi.Type) int32 { return int32(len(t.Info.Enum)) }

// EnumMember returns one member of an enum. They are sorted by unsigned value.
func EnumMember(t *abi.Type, index int32) abi.EnumMember { return t.Info.Enum[index] }

// IsFlags reports whether t is an enum with FlagsAttribute.
//
//redline:inline
func IsFlags(t *abi.Type) bool { return t.Info.IsFlags }

// NativeLayout returns the record of how t is marshalled, or zero.
func NativeLayout(t *abi.Type) magic.Address { return t.Info.NativeLayout }

// Allocated reports whether objects of t may be made.
//
//redline:inline
func Allocated(t *abi.Type) bool { return t.Info.Allocated }

// Interfaces returns all the interfaces that t implements.
func Interfaces(t *abi.Type) []*abi.Type { return t.Info.Interfaces }

// Constructor returns t's constructor that takes nothing, or zero.
func Constructor(t *abi.Type) abi.Code { return t.Info.Constructor }

// Initializer returns the state of t's static constructor, or nil.
func Initializer(t *abi.Type) *abi.ClassInit { return t.Info.Initializer }

// Members returns the record of t's members, or zero.
func Members(t *abi.Type) magic.Address { return t.Info.Members }

// CustomAttributes returns the record of t's custom attributes, or zero.
func CustomAttributes(t *abi.Type) magic.Address { return t.Info.CustomAttributes }

// Token returns the TypeDef of t's definition.
func Token(t *abi.Type) uint32 { return t.Info.Token }

// Literals returns the program's string literals.
func Literals() []abi.Object { return abi.Literals }

// Definition returns the generic definition of an instantiation, and any other type itself.
func Definition(t *abi.Type) *abi.Type {
	if t.Info.Definition != nil {
		return t.Info.Definition
	}
	return t
}

// Name returns the name in metadata of t's definition.
func Name(t *abi.Type) string { return Definition(t).Info.Name }

// Declaring returns the type that t's definition is nested in, or nil.
func Declaring(t *abi.Type) *abi.Type { return Definition(t).Info.Declaring }

// Namespace returns the namespace of the outermost type around t or its innermost element.
func Namespace(t *abi.Type) string {
	t = Definition(innermostElement(t))
	for t.Info.Declaring != nil {
		t = t.Info.Declaring
	}
	return t.Info.Namespace
}

// Assembly returns the assembly that defines t or its innermost element.
func Assembly(t *abi.Type) *abi.Assembly { return Definition(innermostElement(t)).Info.Assembly }

func innermostElement(t *abi.Type) *abi.Type {
	for t.Element != nil && !isValueType(t) {
		t = t.Element
	}
	return t
}

func isValueType(t *abi.Type) bool { return t.Flags&abi.CategoryInterface == abi.CategoryStruct }

// Composite returns the array, pointer or byref type with this element, or nil if the image has none.
// The rank counts only for arrays.
func Composite(element *abi.Type, elementType, rank uint8) *abi.Type {
	for _, t := range abi.Program.Types {
		if t.Element == element && t.Info.ElementType == elementType && (!t.IsArray() || t.Info.Rank == rank) {
			return t
		}
	}
	return nil
}

// Instantiation returns definition's instantiation over arguments, or nil if the image has none.
func Instantiation(definition *abi.Type, arguments []*abi.Type) *abi.Type {
	for _, t := range abi.Program.Types {
		if t.Info.Definition == definition && sameTypes(t.Info.Arguments, arguments) {
			return t
		}
	}
	return nil
}

func sameTypes(a, b []*abi.Type) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}
