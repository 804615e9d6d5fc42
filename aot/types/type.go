package types

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redline/redline/aot/metadata"
)

// A Type is a named type with all its arguments, or an array, pointer, byref
// or generic parameter.
type Type struct {
	// Kind is Class or ValueType for every named type but the primitives.
	Kind       metadata.ElementType
	Definition *Definition // of a named type
	Args       []*Type     // of an instantiation; a function pointer's result and parameters
	Elem       *Type       // of an array, pointer or byref
	Declaring  *Definition // of one of NamedParams
	Rank       int         // of an array
	Name       string      // as Type.ToString gives it
	Depth      int         // how deeply its arguments and elements nest
	IsOpen     bool        // it is or mentions a generic parameter or definition

	system      *System
	id          uint32 // in order of creation, which varies: never for output
	index       int    // of a generic parameter
	derived     sync.Map
	base        lazy[*Type]
	declared    lazy[[]*Type]
	interfaces  lazy[[]*Type]
	fields      lazy[[]*Field]
	layout      lazy[*Layout]
	initializer lazy[*Method]
}

// MaxDepth is how deeply type arguments may nest. Monomorphising code that
// instantiates itself over ever larger types would never end without a limit.
const MaxDepth = 16

// maxName cuts the names of instantiations, which can double at each level. A hash stands for the rest.
const maxName = 400

func (s *System) newType(t *Type) *Type {
	t.system, t.id = s, s.nextID.Add(1)
	if len(t.Name) > maxName {
		t.Name = fmt.Sprintf("%s#%x", t.Name[:maxName], crc32.ChecksumIEEE([]byte(t.Name)))
	}
	for _, part := range t.Args {
		t.Depth, t.IsOpen = max(t.Depth, part.Depth+1), t.IsOpen || part.IsOpen
	}
	if t.Elem != nil {
		t.Depth, t.IsOpen = t.Elem.Depth+1, t.Elem.IsOpen
	}
	return t
}

func appendIDs(key []byte, types []*Type) []byte {
	for _, t := range types {
		key = binary.LittleEndian.AppendUint32(key, t.id)
	}
	return key
}

func listNames(open string, types []*Type, close string) string {
	var text strings.Builder
	text.WriteString(open)
	for i, t := range types {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(t.Name)
	}
	text.WriteString(close)
	return text.String()
}

func (t *Type) String() string { return t.Name }

func (s *System) unownedType(key string, t *Type) *Type {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.unowned[key] == nil {
		s.unowned[key] = s.newType(t)
	}
	return s.unowned[key]
}

func (s *System) parameter(kind metadata.ElementType, index int) *Type {
	name, cache := "!", &s.typeParameters
	if kind == metadata.ElementMVar {
		name, cache = "!!", &s.methodParameters
	}
	find := func() *Type {
		name := name + strconv.Itoa(index)
		return s.unownedType(name, &Type{Kind: kind, Name: name, index: index, IsOpen: true})
	}
	if index < len(cache) {
		return cache[index].get(find)
	}
	return find()
}

func (s *System) parameters(kind metadata.ElementType, count int) []*Type {
	params := make([]*Type, count)
	for i := range params {
		params[i] = s.parameter(kind, i)
	}
	return params
}

func (s *System) functionPointer(parts []*Type) *Type {
	t := &Type{Kind: metadata.ElementFnPtr, Args: parts, Name: parts[0].Name + listNames("(", parts[1:], ")")}
	return s.unownedType(string(appendIDs([]byte("*"), parts)), t)
}

func (t *Type) derive(kind metadata.ElementType, rank int) *Type {
	key := int(kind) + rank<<8
	derived, ok := t.derived.Load(key)
	if !ok {
		suffix := "[" + strings.Repeat(",", max(rank-1, 0)) + "]"
		switch {
		case kind == metadata.ElementPtr:
			suffix = "*"
		case kind == metadata.ElementByRef:
			suffix = "&"
		case kind == metadata.ElementArray && rank == 1:
			suffix = "[*]"
		}
		derived, _ = t.derived.LoadOrStore(key, t.system.newType(&Type{Kind: kind, Elem: t, Rank: rank, Name: t.Name + suffix}))
	}
	return derived.(*Type)
}

// Vector returns t[], the array with one dimension that starts at zero.
func (t *Type) Vector() *Type { return t.derive(metadata.ElementSZArray, 1) }

// ArrayOfRank returns the array of t that has lower bounds.
func (t *Type) ArrayOfRank(rank int) *Type {
	if rank > maxRank {
		Fail(TypeLoad, "An array of '%s' has more than %d dimensions.", t, maxRank)
	}
	return t.derive(metadata.ElementArray, max(rank, 1))
}

// Pointer returns t*.
func (t *Type) Pointer() *Type { return t.derive(metadata.ElementPtr, 0) }

// ByRef returns t&.
func (t *Type) ByRef() *Type { return t.derive(metadata.ElementByRef, 0) }

// A Context gives generic parameters their arguments. Those it lacks stay open.
type Context struct{ TypeArgs, MethodArgs []*Type }

// Context returns the context of t's members.
func (t *Type) Context() Context {
	if t.IsGenericDefinition() {
		return Context{TypeArgs: t.Definition.NamedParams()}
	}
	return Context{TypeArgs: t.Args}
}

// Substitute replaces the generic parameters in t.
func (c Context) Substitute(t *Type) *Type {
	switch {
	case !t.IsOpen:
		return t
	case t.Kind == metadata.ElementVar && t.index < len(c.TypeArgs):
		return c.TypeArgs[t.index]
	case t.Kind == metadata.ElementMVar && t.index < len(c.MethodArgs):
		return c.MethodArgs[t.index]
	case t.Elem != nil:
		return c.Substitute(t.Elem).derive(t.Kind, t.Rank)
	case t.Kind == metadata.ElementFnPtr:
		return t.system.functionPointer(c.substituteAll(t.Args))
	case t.Args != nil:
		return t.Definition.Instantiate(c.substituteAll(t.Args)...)
	}
	return t
}

func (c Context) substituteAll(types []*Type) []*Type {
	if !slices.ContainsFunc(types, func(t *Type) bool { return t.IsOpen }) {
		return types
	}
	result := make([]*Type, len(types))
	for i, t := range types {
		result[i] = c.Substitute(t)
	}
	return result
}

// IsVoid reports whether t is System.Void.
func (t *Type) IsVoid() bool { return t.Kind == metadata.ElementVoid }

// IsArray reports whether t is an array of any rank.
func (t *Type) IsArray() bool { return t.Rank > 0 }

// IsVector reports whether t is an array with one dimension that starts at zero.
func (t *Type) IsVector() bool { return t.Kind == metadata.ElementSZArray }

// IsReference reports whether a t is a reference to an object.
func (t *Type) IsReference() bool { return t.Kind == metadata.ElementClass || t.IsArray() }

// IsValueType reports whether t is a struct, enum or primitive.
func (t *Type) IsValueType() bool { return t.Definition != nil && t.Kind != metadata.ElementClass }

// IsPrimitive is Type.IsPrimitive.
func (t *Type) IsPrimitive() bool {
	return t.IsValueType() && t.Kind != metadata.ElementValueType && !t.IsVoid()
}

// IsEnum reports whether t derives from System.Enum.
func (t *Type) IsEnum() bool { return t.Definition != nil && t.Definition.isEnum }

// IsStruct reports whether t is a value type other than a primitive or enum.
func (t *Type) IsStruct() bool { return t.Kind == metadata.ElementValueType && !t.IsEnum() }

// IsNullable reports whether t is an instantiation of Nullable.
func (t *Type) IsNullable() bool { return t.Definition == t.system.Nullable && t.Args != nil }

// IsGenericDefinition reports whether t is a generic type without arguments.
func (t *Type) IsGenericDefinition() bool {
	return t.Definition != nil && len(t.Definition.Params) > len(t.Args)
}

func (t *Type) hasFlag(flag metadata.TypeFlags) bool {
	return t.Definition != nil && t.Definition.Flags&flag != 0
}

// IsInterface reports whether t is an interface.
func (t *Type) IsInterface() bool { return t.hasFlag(metadata.TypeInterface) }

// IsAbstract reports whether t is an interface or an abstract class.
func (t *Type) IsAbstract() bool { return t.hasFlag(metadata.TypeAbstract) }

// IsDelegate reports whether t is a delegate type.
func (t *Type) IsDelegate() bool {
	return t.Kind == metadata.ElementClass && t.Base() == t.system.MulticastDelegate
}

// IsFinal reports whether every object that is a t has exactly that type.
func (t *Type) IsFinal() bool {
	if t.IsArray() {
		// Arrays of integers convert to those of the other sign, and of enums.
		return t.Elem.IsStruct() || t.Elem.IsReference() && t.Elem.IsFinal()
	}
	return t.IsValueType() || t.hasFlag(metadata.TypeSealed) && !t.Definition.isVariant()
}

// IsByRefLike reports whether t is a ref struct.
func (t *Type) IsByRefLike() bool {
	d := t.Definition
	return t.IsStruct() && d.isByRefLike.get(func() bool {
		return d.Assembly.File.HasAttribute(d.Token, CompilerServices, "IsByRefLikeAttribute")
	})
}

// Is reports whether t is, or instantiates, CoreLib's type of that name.
func (t *Type) Is(fullName string) bool {
	return t.Definition != nil && t.Definition.FullName == fullName && t.Definition.Assembly == t.system.CoreLib
}

// Underlying returns an enum's integer type, and any other type itself.
func (t *Type) Underlying() *Type {
	if t.IsEnum() {
		for _, field := range t.Fields() {
			if !field.IsStatic() && field.Type().IsPrimitive() {
				return field.Type()
			}
		}
		t.Definition.refuse("it is an enum with no field of a primitive type")
	}
	return t
}

// Base returns the class that t derives from, or nil.
func (t *Type) Base() *Type {
	if t.IsArray() {
		return t.system.Array
	}
	d := t.Definition
	if d == nil {
		return nil
	}
	return t.base.get(func() *Type {
		d.check()
		if d.row.Extends.IsNil() {
			return nil
		}
		return d.Assembly.Type(d.row.Extends, t.Context())
	})
}

// Ancestors yields t and then each class that it derives from.
func (t *Type) Ancestors(yield func(*Type) bool) {
	for t != nil && yield(t) {
		t = t.Base()
	}
}

// ancestor returns the instantiation of d among t's Ancestors, or nil.
func (t *Type) ancestor(d *Definition) *Type {
	for a := range t.Ancestors {
		if a.Definition == d {
			return a
		}
	}
	return nil
}

// declaredInterfaces returns the interfaces that t names, and those they name.
func (t *Type) declaredInterfaces() []*Type {
	return t.declared.get(func() (declared []*Type) {
		d := t.Definition
		if t.IsVector() && t.Elem.Kind != metadata.ElementPtr && t.Elem.Kind != metadata.ElementFnPtr {
			for _, name := range [...]string{"IList`1", "ICollection`1", "IEnumerable`1", "IReadOnlyList`1", "IReadOnlyCollection`1"} {
				declared = append(declared, t.system.Core("System.Collections.Generic."+name).Definition.Instantiate(t.Elem))
			}
		}
		if d == nil {
			return declared
		}
		d.check()
		for _, token := range d.Assembly.File.Interfaces(d.Token) {
			named := d.Assembly.Type(token, t.Context())
			declared = appendNew(appendNew(declared, named), named.declaredInterfaces()...)
		}
		return declared
	})
}

// Interfaces returns every interface that t implements.
func (t *Type) Interfaces() []*Type {
	return t.interfaces.get(func() []*Type {
		var inherited []*Type
		if base := t.Base(); base != nil {
			inherited = slices.Clip(base.Interfaces())
		}
		return appendNew(inherited, t.declaredInterfaces()...)
	})
}

func appendNew(list []*Type, more ...*Type) []*Type {
	for _, t := range more {
		if !slices.Contains(list, t) {
			list = append(list, t)
		}
	}
	return list
}
