// Package reflection decides what a program can see of itself: which types have
// their members described, which members can be run, and which generic
// instantiations are compiled in case they are asked for. It does nothing until
// the program reaches one of korlib's requests, so a program without reflection
// carries none of this. Whatever is left out throws at run time.
//
// It may import aot/cil, aot/symbols, aot/types, aot/metadata and ir. Start with
// Catalog.Grow, then keep.go for the rules and foresee.go for generics. aot/describe writes the result.
package reflection

import (
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A Type is the complete list of what a type declares. In these records a type
// that could not be loaded is nil, and so is the symbol of anything not kept.
type Type struct {
	*types.Type
	Methods            []*Method
	Fields             []*Field
	Properties, Events []Association
	Nested             []*types.Type

	// A delegate type's thunks: for an open delegate, and for one that takes its arguments as objects.
	Shuffle, Spreader *ir.Symbol

	// InterfaceMap is kept only for a program that can ask.
	InterfaceMap []Implementation
	// Parameter is set for a generic parameter.
	Parameter *GenericParameter

	hasInterfaceMap bool
}

// An Implementation is the method that serves for an interface's. Target is nil if there is none.
type Implementation struct{ Declared, Target *Method }

// A GenericParameter belongs to a generic type, or to Method.
type GenericParameter struct {
	metadata.GenericParam
	Method         *Method
	HasConstraints bool // or else they were not kept
	Constraints    []*types.Type
}

// A Modifier is a modreq or modopt.
type Modifier struct {
	Type       *types.Type
	IsRequired bool
}

// A Method is a method or constructor, or an instantiation of a generic one.
type Method struct {
	*types.Method
	Parameters []Parameter // the result, and then each parameter
	// Arguments are an instantiation's type arguments, or a generic method's parameters.
	Arguments []*types.Type
	Generic   *Method   // of an instantiation
	Instances []*Method // of a generic method

	// Invoker calls Code, which dispatches if the method is virtual. Entry is the method as a closed delegate holds it.
	Invoker, Code, Entry *ir.Symbol

	wanted bool
}

// A Parameter is a method's parameter or result.
type Parameter struct {
	metadata.Param
	Token     metadata.Token // zero if it has no row
	Type      *types.Type
	Default   *Value
	Modifiers []Modifier
}

// A Field is a field, with its storage if it is static.
type Field struct {
	*types.Field
	FieldType            *types.Type
	Constant             *Value
	Modifiers            []Modifier
	Storage, Initializer *ir.Symbol

	wanted bool
}

// An Association is a property or an event.
type Association struct {
	Token metadata.Token
	Name  string
	Flags uint16
	Type  *types.Type
	// First and Second are the getter and setter, or the adder and remover. Third raises an event.
	First, Second, Third *Method
}

// An Assembly is what reflection knows about an assembly's types.
type Assembly struct {
	*types.Assembly
	// TypeNames are those of all that it defines, whether or not they are in the image.
	TypeNames []string
	// Types is complete, or else nil.
	Types []*types.Type
}

// An Attribute is a custom attribute, decoded.
type Attribute struct {
	Constructor *Method // nil if it could not be loaded
	Fixed       []Value
	Named       []NamedValue
}

// A NamedValue sets a field or property of an attribute.
type NamedValue struct {
	Name    string
	IsField bool
	Value
}

// A Value is a constant or an attribute's argument.
type Value struct {
	Type   *types.Type
	IsNull bool

	Bits     uint64      // a number or enum
	Text     *ir.Symbol  // a string
	Target   *types.Type // a System.Type
	Elements []Value     // an array
}

// An Attributed is anything that can have custom attributes.
type Attributed struct {
	Assembly *types.Assembly
	Token    metadata.Token
}

// An Attributes is the list of what is attached to one token.
type Attributes struct {
	Attributed
	List []Attribute
}

func (a *Attributes) String() string {
	return "attributes of " + a.Assembly.Name + " " + a.Token.String()
}

func (a *Assembly) String() string { return a.Name }
