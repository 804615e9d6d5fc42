package metadata

import "math"

// An Argument is a value in a custom attribute (II.23.3), whose type is a T.
type Argument[T any] struct {
	// Name is that of the field or property that it sets, or empty if it goes to the constructor.
	Name    string
	IsField bool

	Type     T // of the value itself, if it is boxed
	IsNull   bool
	Bits     uint64 // of a number or enum, zero-extended
	Text     string // a string, or the name of a System.Type
	Elements []Argument[T]
}

// ArgumentTypes is what the decoder must be told about types, since only the assembly that defines an enum knows its size.
type ArgumentTypes[T any] interface {
	// Simple returns a primitive type, string, object, or for ElementClass System.Type.
	Simple(ElementType) T
	Enum(name string) T
	Vector(element T) T
	// Stored returns the ElementType that Simple takes for t or its underlying type, or ElementSZArray and the element.
	Stored(t T) (kind ElementType, element T)
}

// Codes that occur only in attribute values.
const (
	codeSystemType = 0x50
	codeBoxed      = 0x51
	codeField      = 0x53
	codeEnum       = 0x55
	nullString     = 0xFF
)

// DecodeArguments returns the arguments of one of f's attributes, whose constructor takes params. The named ones come last.
func DecodeArguments[T any](f *File, a Attribute, params []T, types ArgumentTypes[T]) (arguments []Argument[T]) {
	if len(a.Value) == 0 {
		return nil
	}
	blob := f.reader(a.Value)
	r := argumentReader[T]{&blob, types}
	if r.uint16() != 1 {
		f.fail("attribute %s has a damaged value", a.Name)
	}
	for _, param := range params {
		arguments = append(arguments, r.argument(param, 0))
	}
	for range r.uint16() {
		isField, t := r.byte() == codeField, r.argumentType(true)
		name, _ := r.serializedString()
		argument := r.argument(t, 0)
		argument.Name, argument.IsField = name, isField
		arguments = append(arguments, argument)
	}
	return arguments
}

type argumentReader[T any] struct {
	*reader
	types ArgumentTypes[T]
}

func (r *reader) serializedString() (text string, isNull bool) {
	if r.peek() == nullString {
		r.skip(1)
		return "", true
	}
	return r.text(r.compressed()), false
}

func (r argumentReader[T]) argumentType(mayBeVector bool) T {
	code := ElementType(r.byte())
	switch {
	case code == codeSystemType:
		code = ElementClass
	case code == codeBoxed:
		code = ElementObject
	case code == codeEnum:
		name, _ := r.serializedString()
		return r.types.Enum(name)
	case code == ElementSZArray && mayBeVector:
		return r.types.Vector(r.argumentType(false))
	case code < ElementBoolean || code > ElementString:
		r.file.fail("an attribute's argument has element type %#x", uint8(code))
	}
	return r.types.Simple(code)
}

func (r argumentReader[T]) argument(t T, depth int) Argument[T] {
	if depth > maxNesting {
		r.file.fail("an attribute's value nests too deeply")
	}
	argument := Argument[T]{Type: t}
	switch kind, element := r.types.Stored(t); kind {
	case ElementBoolean, ElementI1, ElementU1:
		argument.Bits = uint64(r.byte())
	case ElementChar, ElementI2, ElementU2:
		argument.Bits = uint64(r.uint16())
	case ElementI4, ElementU4, ElementR4:
		argument.Bits = uint64(r.uint32())
	case ElementI8, ElementU8, ElementR8:
		argument.Bits = r.uint64()
	case ElementString, ElementClass:
		argument.Text, argument.IsNull = r.serializedString()
	case ElementObject:
		return r.argument(r.argumentType(true), depth+1)
	case ElementSZArray:
		length := r.uint32()
		if argument.IsNull = length == math.MaxUint32; !argument.IsNull {
			for range r.fitting(length) {
				argument.Elements = append(argument.Elements, r.argument(element, depth+1))
			}
		}
	default:
		r.file.fail("an attribute's argument has element type %#x", uint8(kind))
	}
	return argument
}

// Arguments are those of an attribute that directs the compiler. Each is a bool,
// an int32, a string or a TypeName, or nil if it is null or anything else.
type Arguments struct {
	Fixed []any
	Named map[string]any
}

// A TypeName is a System.Type argument: a type's name in reflection's syntax.
type TypeName string

// Arguments decodes one of f's attributes without loading a type, so it takes each enum to be an int32.
func (f *File) Arguments(a Attribute) Arguments {
	var signature Signature
	if a.Constructor.Table() == TableMethodDef {
		signature = f.MethodDef(a.Constructor).Signature
	} else {
		signature = f.MemberRef(a.Constructor).Signature
	}
	params := f.MethodSig(signature).Params
	arguments := Arguments{Named: map[string]any{}}
	for i, argument := range DecodeArguments(f, a, params, spelledTypes{}) {
		if i < len(params) {
			arguments.Fixed = append(arguments.Fixed, plain(argument))
		} else {
			arguments.Named[argument.Name] = plain(argument)
		}
	}
	return arguments
}

func plain(argument Argument[TypeSig]) any {
	switch kind, _ := (spelledTypes{}).Stored(argument.Type); {
	case argument.IsNull:
	case kind == ElementBoolean:
		return argument.Bits != 0
	case kind == ElementI4:
		return int32(argument.Bits)
	case kind == ElementString:
		return argument.Text
	case kind == ElementClass:
		return TypeName(argument.Text)
	}
	return nil
}

// spelledTypes knows of types only what a signature says.
type spelledTypes struct{}

func (spelledTypes) Simple(kind ElementType) TypeSig { return TypeSig{Kind: kind} }

func (spelledTypes) Enum(string) TypeSig { return TypeSig{Kind: ElementValueType} }

func (spelledTypes) Vector(element TypeSig) TypeSig {
	return TypeSig{Kind: ElementSZArray, Elem: &element}
}

func (spelledTypes) Stored(t TypeSig) (kind ElementType, element TypeSig) {
	switch t.Kind {
	case ElementValueType:
		return ElementI4, element
	case ElementSZArray:
		element = *t.Elem
	}
	return t.Kind, element
}
