package metadata

import "math"

// An Attribute is a custom attribute whose arguments are not yet decoded.
type Attribute struct {
	Namespace, Name string // of its type, or of that type's generic definition
	Parent          Token
	Constructor     Token // MethodDef or MemberRef
	Value           []byte
}

// CustomAttribute decodes a row of its table.
func (f *File) CustomAttribute(token Token) Attribute {
	return f.row(TableCustomAttribute, token).attribute()
}

func (r row) attribute() Attribute {
	f := r.file
	a := Attribute{Parent: r.token(0), Constructor: r.token(1), Value: r.blob(2)}
	class := f.attributeClass(a.Constructor)
	if class.Table() == TableTypeSpec {
		class = f.TypeSpec(class).Token
	}
	a.Namespace, a.Name = f.TypeName(class)
	return a
}

func (f *File) attributeClass(constructor Token) Token {
	if constructor.Table() == TableMethodDef {
		return f.Owner(constructor)
	}
	return f.row(TableMemberRef, constructor).token(0)
}

// Attributes returns the custom attributes attached to parent.
func (f *File) Attributes(parent Token) []Attribute {
	return collect(f, f.keyed(TableCustomAttribute, 0, parent), row.attribute)
}

// Attribute returns the first attribute of parent whose type has the given name.
func (f *File) Attribute(parent Token, namespace, name string) (Attribute, bool) {
	for token := range f.keyed(TableCustomAttribute, 0, parent).All() {
		if a := f.CustomAttribute(token); a.Name == name && a.Namespace == namespace {
			return a, true
		}
	}
	return Attribute{}, false
}

// HasAttribute reports whether parent has an attribute whose type has the given name.
func (f *File) HasAttribute(parent Token, namespace, name string) bool {
	_, ok := f.Attribute(parent, namespace, name)
	return ok
}

// Arguments are an attribute's decoded arguments (II.23.3). Each is nil, a bool,
// a sized Go integer or float, a Char, a string, a TypeName, or a []any of these.
//
// An enum is taken to be an int32: its real size is known only to the assembly
// that defines it, so attributes with other enums cannot be decoded here.
type Arguments struct {
	Fixed []any
	Named map[string]any
}

// A TypeName is a System.Type argument: a type's name in reflection's syntax.
type TypeName string

// A Char is a char argument.
type Char uint16

// Element types that occur only in attribute values.
const (
	elementSystemType ElementType = 0x50
	elementBoxed      ElementType = 0x51
	elementEnum       ElementType = 0x55
)

// Arguments decodes the arguments of one of f's attributes.
func (f *File) Arguments(a Attribute) Arguments {
	if len(a.Value) == 0 {
		return Arguments{}
	}
	var signature Signature
	if a.Constructor.Table() == TableMethodDef {
		signature = f.MethodDef(a.Constructor).Signature
	} else {
		signature = f.MemberRef(a.Constructor).Signature
	}
	r := f.reader(a.Value)
	if r.uint16() != 1 {
		f.fail("attribute %s has a damaged value", a.Name)
	}
	var arguments Arguments
	for _, param := range f.MethodSig(signature).Params {
		arguments.Fixed = append(arguments.Fixed, r.argument(&param, 0))
	}
	if count := r.uint16(); count > 0 {
		arguments.Named = make(map[string]any)
		for range count {
			r.skip(1) // field or property
			kind := r.argumentType(0)
			name, _ := r.serializedString()
			arguments.Named[name] = r.argument(kind, 0)
		}
	}
	return arguments
}

func (r *reader) serializedString() (text string, ok bool) {
	if r.peek() == 0xFF {
		r.skip(1)
		return "", false
	}
	return r.text(r.compressed()), true
}

func (r *reader) argumentType(depth int) *TypeSig {
	sig := &TypeSig{Kind: ElementType(r.byte())}
	switch {
	case sig.Kind == elementEnum:
		r.serializedString()
	case sig.Kind == ElementSZArray && depth == 0:
		sig.Elem = r.argumentType(depth + 1)
	}
	return sig
}

func (r *reader) argument(sig *TypeSig, depth int) any {
	if depth++; depth > maxNesting || sig == nil {
		r.file.fail("an attribute's value nests too deeply")
	}
	switch sig.Kind {
	case ElementBoolean:
		return r.byte() != 0
	case ElementChar:
		return Char(r.uint16())
	case ElementI1:
		return int8(r.byte())
	case ElementU1:
		return r.byte()
	case ElementI2:
		return int16(r.uint16())
	case ElementU2:
		return r.uint16()
	case ElementI4, ElementValueType, elementEnum:
		return int32(r.uint32())
	case ElementU4:
		return r.uint32()
	case ElementI8:
		return int64(r.uint64())
	case ElementU8:
		return r.uint64()
	case ElementR4:
		return math.Float32frombits(r.uint32())
	case ElementR8:
		return math.Float64frombits(r.uint64())
	case ElementString:
		if text, ok := r.serializedString(); ok {
			return text
		}
	case ElementClass, elementSystemType:
		if text, ok := r.serializedString(); ok {
			return TypeName(text)
		}
	case ElementObject, elementBoxed:
		return r.argument(r.argumentType(0), depth)
	case ElementSZArray:
		if length := r.uint32(); length != math.MaxUint32 {
			elements := make([]any, r.fitting(length))
			for i := range elements {
				elements[i] = r.argument(sig.Elem, depth)
			}
			return elements
		}
	default:
		r.file.fail("an attribute's argument has element type %#x", uint8(sig.Kind))
	}
	return nil
}
