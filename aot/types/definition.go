package types

import (
	"fmt"
	"sync"

	"github.com/redline/redline/aot/metadata"
)

// A Definition is a row of the TypeDef table: a class, struct, enum or
// interface, before any instantiation.
type Definition struct {
	Assembly        *Assembly
	Token           metadata.Token
	Name, Namespace string
	FullName        string // "Namespace.Outer+Inner`1"
	Flags           metadata.TypeFlags
	Enclosing       *Definition
	Params          []metadata.GenericParam
	// Type is the type itself, or what typeof(List<>) names if it is generic.
	Type *Type

	row         metadata.TypeDef
	isEnum      bool
	missing     *LoadError // set in the stand-in for a type that was not found
	methods     lazy[[]*MethodDef]
	byName      lazy[map[string][]*MethodDef]
	overrides   lazy[map[string][]metadata.MethodImpl]
	namedParams lazy[[]*Type]
	formal      lazy[*Type]
	isByRefLike lazy[bool]
	checked     lazy[bool]

	mutex     sync.Mutex
	instances map[string]*Type
}

func newDefinition(a *Assembly, token metadata.Token) *Definition {
	row := a.File.TypeDef(token)
	d := &Definition{
		Assembly: a, Token: token, Name: row.Name, Namespace: row.Namespace, FullName: qualify(row.Namespace, row.Name),
		Flags: row.Flags, Params: a.File.GenericParams(token), row: row,
	}
	if enclosing := a.File.EnclosingType(token); enclosing != 0 {
		a.checkNesting(token, a.File.EnclosingType)
		d.Enclosing = a.Definition(enclosing)
		d.FullName = d.Enclosing.FullName + "+" + d.FullName
	}

	kind := metadata.ElementClass
	if namespace, base := a.File.TypeName(row.Extends); namespace == "System" && d.FullName != "System.Enum" {
		if d.isEnum = base == "Enum"; d.isEnum || base == "ValueType" {
			kind = metadata.ElementValueType
		}
	}
	if element := builtIn[d.FullName]; a.Name == CoreLibName && kind == metadata.ElementValueType && element != 0 && element != metadata.ElementTypedByRef {
		kind = element
	}
	d.Type = a.System.newType(&Type{Kind: kind, Definition: d, Name: d.FullName, IsOpen: len(d.Params) > 0})
	return d
}

// missingType returns a stand-in that signatures can mention, and that fails any real use.
func (s *System) missingType(name string, failure Failure, format string, args ...any) *Definition {
	message := fmt.Sprintf(format, args...)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	d := s.missing[name+message]
	if d == nil {
		d = &Definition{Assembly: s.CoreLib, Name: name, FullName: name, missing: &LoadError{failure, message}}
		d.Type = s.newType(&Type{Kind: metadata.ElementClass, Definition: d, Name: name})
		s.missing[name+message] = d
	}
	return d
}

func (d *Definition) mustExist() {
	if d.missing != nil {
		panic(d.missing)
	}
}

// Instantiate returns the generic type with args for its parameters.
func (d *Definition) Instantiate(args ...*Type) *Type {
	if d.missing != nil {
		return d.Type
	}
	if len(args) != len(d.Params) {
		Fail(TypeLoad, "'%s' takes %d type arguments, not %d.", d.FullName, len(d.Params), len(args))
	}
	if len(args) == 0 {
		return d.Type
	}
	var buffer [32]byte
	key := appendIDs(buffer[:0], args)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	t := d.instances[string(key)]
	if t == nil {
		t = d.Assembly.System.newType(&Type{Kind: d.Type.Kind, Definition: d, Args: args, Name: d.FullName + listNames("[", args, "]")})
		if d.instances == nil {
			d.instances = map[string]*Type{}
		}
		d.instances[string(key)] = t
	}
	return t
}

// Formal returns the type instantiated over its own parameters, as its own metadata sees it.
func (d *Definition) Formal() *Type {
	if len(d.Params) == 0 {
		return d.Type
	}
	return d.formal.get(func() *Type {
		return d.Instantiate(d.Assembly.System.parameters(metadata.ElementVar, len(d.Params))...)
	})
}

// NamedParams returns d's generic parameters as reflection shows them: each
// with its name, and distinct from those of every other type.
func (d *Definition) NamedParams() []*Type {
	return d.namedParams.get(func() (params []*Type) {
		for _, param := range d.Params {
			params = append(params, d.Assembly.System.newType(&Type{Kind: metadata.ElementVar, Name: param.Name, Declaring: d, index: param.Index, IsOpen: true}))
		}
		return params
	})
}

// Methods returns the methods that d declares.
func (d *Definition) Methods() []*MethodDef {
	return d.methods.get(func() []*MethodDef {
		d.mustExist()
		slab := make([]MethodDef, d.row.Methods.Len())
		methods := make([]*MethodDef, len(slab))
		for i := range slab {
			m, token := &slab[i], d.row.Methods.At(i)
			m.Owner, m.Token, m.MethodDef = d, token, d.Assembly.File.MethodDef(token)
			methods[i] = m
		}
		return methods
	})
}

// maxSearched is the most methods that are quicker to search than to index.
const maxSearched = 32

// MethodsNamed returns the overloads that d declares under name.
func (d *Definition) MethodsNamed(name string) []*MethodDef {
	if methods := d.Methods(); len(methods) <= maxSearched {
		var overloads []*MethodDef
		for _, m := range methods {
			if m.Name == name {
				overloads = append(overloads, m)
			}
		}
		return overloads
	}
	return d.byName.get(func() map[string][]*MethodDef {
		methods := d.Methods()
		byName := make(map[string][]*MethodDef, len(methods))
		for i, m := range methods {
			if overloads := byName[m.Name]; overloads != nil {
				byName[m.Name] = append(overloads, m)
			} else {
				byName[m.Name] = methods[i : i+1 : i+1]
			}
		}
		return byName
	})[name]
}

// Attribute returns the arguments of one of d's custom attributes.
func (d *Definition) Attribute(namespace, name string) (metadata.Arguments, bool) {
	return d.Assembly.Attribute(d.Token, namespace, name)
}

// Attribute returns the arguments of a custom attribute on token.
func (a *Assembly) Attribute(token metadata.Token, namespace, name string) (metadata.Arguments, bool) {
	if token.IsNil() {
		return metadata.Arguments{}, false
	}
	attribute, ok := a.File.Attribute(token, namespace, name)
	if !ok {
		return metadata.Arguments{}, false
	}
	return a.File.Arguments(attribute), true
}

// IsPublic reports whether other assemblies can name the type.
func (d *Definition) IsPublic() bool {
	visibility := d.Flags & metadata.TypeVisibilityMask
	return visibility == metadata.TypePublic || visibility == metadata.TypeNestedPublic && d.Enclosing != nil && d.Enclosing.IsPublic()
}

// Namespaces of the attributes that the compiler reads.
const (
	CompilerServices = "System.Runtime.CompilerServices"
	RuntimeNamespace = "Redline.Runtime"
)
