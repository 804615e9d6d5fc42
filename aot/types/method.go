package types

import (
	"slices"
	"sync"

	"github.com/redline/redline/aot/metadata"
)

// A Signature gives a method's types. Params leaves out this.
type Signature struct {
	HasThis      bool
	IsVarArg     bool
	GenericCount int
	Result       *Type
	Params       []*Type
}

// Equal reports whether two signatures are the same.
func (s *Signature) Equal(other *Signature) bool {
	return s.HasThis == other.HasThis && s.GenericCount == other.GenericCount &&
		s.Result == other.Result && slices.Equal(s.Params, other.Params)
}

// Signature replaces the generic parameters in s.
func (c Context) Signature(s *Signature) *Signature {
	if c.TypeArgs == nil && c.MethodArgs == nil {
		return s
	}
	result := *s
	result.Result, result.Params = c.Substitute(s.Result), c.substituteAll(s.Params)
	return &result
}

// A MethodDef is a method as its type's Definition declares it. One with no
// Token is made by the runtime, as an array's accessors are, or is absent.
type MethodDef struct {
	metadata.MethodDef
	Owner *Definition
	Token metadata.Token
	// Traits are the importer's.
	Traits Note

	signature lazy[*Signature]
	body      lazy[*metadata.Body]
	slot      lazy[*MethodDef]
	plain     lazy[*Method] // without type arguments

	mutex     sync.Mutex
	instances map[string]*Method
}

// OpenSignature returns the signature in terms of generic parameters.
func (d *MethodDef) OpenSignature() *Signature {
	return d.signature.get(func() *Signature {
		a := d.Owner.Assembly
		return a.SignatureOf(a.File.MethodSig(d.MethodDef.Signature))
	})
}

// Body returns the method's CIL, or nil.
func (d *MethodDef) Body() *metadata.Body {
	if d.RVA == 0 {
		return nil
	}
	return d.body.get(func() *metadata.Body {
		defer metadata.Blame(d.Owner.FullName, d.Name)
		return d.Owner.Assembly.File.Body(d.Token)
	})
}

// IsStatic reports whether the method takes no this.
func (d *MethodDef) IsStatic() bool { return d.Flags&metadata.MethodStatic != 0 }

// IsVirtual reports whether the method has a slot that others can fill.
func (d *MethodDef) IsVirtual() bool { return d.Flags&metadata.MethodVirtual != 0 }

// IsFinal reports whether the method cannot be overridden.
func (d *MethodDef) IsFinal() bool { return d.Flags&metadata.MethodFinal != 0 }

// IsAbstract reports whether the method is only a slot.
func (d *MethodDef) IsAbstract() bool { return d.Flags&metadata.MethodAbstract != 0 }

// Attribute returns the arguments of one of the method's custom attributes.
func (d *MethodDef) Attribute(namespace, name string) (metadata.Arguments, bool) {
	return d.Owner.Assembly.Attribute(d.Token, namespace, name)
}

// HasAttribute reports whether the method has a custom attribute.
func (d *MethodDef) HasAttribute(namespace, name string) bool {
	return d.Token != 0 && d.Owner.Assembly.File.HasAttribute(d.Token, namespace, name)
}

// A Method is a MethodDef in an exact type, with its own type arguments.
type Method struct {
	*MethodDef
	Type *Type
	Args []*Type
	// Symbol is that of its entry point.
	Symbol Note

	signature lazy[*Signature]
	params    lazy[[]*Type]
}

// Method returns def as a member of t, which must instantiate def's owner.
func (t *Type) Method(def *MethodDef, args ...*Type) *Method {
	if t == def.Owner.Type && len(args) == 0 {
		return def.plain.get(func() *Method { return &Method{MethodDef: def, Type: t} })
	}
	var buffer [32]byte
	key := appendIDs(appendIDs(buffer[:0], []*Type{t}), args)
	def.mutex.Lock()
	defer def.mutex.Unlock()
	m := def.instances[string(key)]
	if m == nil {
		m = &Method{MethodDef: def, Type: t, Args: args}
		if def.instances == nil {
			def.instances = map[string]*Method{}
		}
		def.instances[string(key)] = m
	}
	return m
}

// Instantiate returns the generic method with args for its parameters.
func (m *Method) Instantiate(args ...*Type) *Method { return m.Type.Method(m.MethodDef, args...) }

// Context returns the context of the method's signature and body.
func (m *Method) Context() Context { return Context{m.Type.Args, m.Args} }

func (c Context) method(m *Method) *Method {
	if !m.Type.IsOpen && m.Args == nil {
		return m
	}
	return c.Substitute(m.Type).Method(m.MethodDef, c.substituteAll(m.Args)...)
}

// Signature returns the method's exact types.
func (m *Method) Signature() *Signature {
	return m.signature.get(func() *Signature {
		if m.Type.IsArray() {
			return Context{TypeArgs: []*Type{m.Type.Elem}}.Signature(m.OpenSignature())
		}
		return m.Context().Signature(m.OpenSignature())
	})
}

// ParamTypes returns the types of the method's parameters, starting with this.
func (m *Method) ParamTypes() []*Type {
	signature := m.Signature()
	if !signature.HasThis {
		return signature.Params
	}
	return m.params.get(func() []*Type {
		this := m.Type
		if this.IsValueType() {
			this = this.ByRef()
		}
		return slices.Concat([]*Type{this}, signature.Params)
	})
}

// Depth is how deeply the method's type arguments nest.
func (m *Method) Depth() int {
	depth := m.Type.Depth
	for _, arg := range m.Args {
		depth = max(depth, arg.Depth+1)
	}
	return depth
}

func (m *Method) String() string {
	args := ""
	if m.Args != nil {
		args = listNames("[", m.Args, "]")
	}
	return m.Type.Name + "." + m.Name + args + listNames("(", m.Signature().Params, ")")
}

// FindMethod returns the method that t declares with a name and that many parameters, or nil.
func (t *Type) FindMethod(name string, params int) *Method {
	if t.Definition == nil {
		return nil
	}
	for _, def := range t.Definition.MethodsNamed(name) {
		if len(def.OpenSignature().Params) == params {
			return t.Method(def)
		}
	}
	return nil
}

// DefaultConstructor returns the public constructor without parameters of a type that can be made, or nil.
func (t *Type) DefaultConstructor() *Method {
	m := t.FindMethod(".ctor", 0)
	if m == nil || t.IsAbstract() || m.Flags&metadata.MethodAccessMask != metadata.MethodPublic {
		return nil
	}
	return m
}

// Initializer returns t's static constructor, or nil.
func (t *Type) Initializer() *Method {
	return t.initializer.get(func() *Method { return t.FindMethod(".cctor", 0) })
}

// findDeclared returns the first accepted method that t declares with a name and signature.
func (t *Type) findDeclared(name string, signature *Signature, accept func(*MethodDef) bool) *MethodDef {
	for _, def := range t.Definition.MethodsNamed(name) {
		open := def.OpenSignature()
		if len(open.Params) == len(signature.Params) && accept(def) && t.Context().Signature(open).Equal(signature) {
			return def
		}
	}
	return nil
}

// resolveMethod finds what a MemberRef names.
func (t *Type) resolveMethod(name string, signature *Signature) *Method {
	if t.IsArray() {
		if m := t.arrayMethod(name, len(signature.Params)); m != nil {
			return m
		}
		t = t.Base()
	}
	if t.Definition == nil {
		Fail(MissingMethod, "Method not found: '%s.%s'.", t, name)
	}
	for formal := range t.Definition.Formal().Ancestors {
		if def := formal.findDeclared(name, signature, func(*MethodDef) bool { return true }); def != nil {
			return t.ancestor(formal.Definition).Method(def)
		}
		if name == ".ctor" {
			break
		}
	}
	member := t.Name + "." + name + listNames("(", signature.Params, ")")
	if t.Definition.Assembly.Name == RuntimeNamespace {
		Fail(Unsupported, "Redline does not support %s.", member)
	}
	Fail(MissingMethod, "Method not found: '%s %s'.", signature.Result, member)
	return nil
}

// arrayMethod returns a constructor or accessor that the runtime gives an array, or nil.
func (t *Type) arrayMethod(name string, params int) *Method {
	s := t.system
	element := s.parameter(metadata.ElementVar, 0)
	signature := &Signature{HasThis: true, Result: s.Primitive(metadata.ElementVoid)}
	signature.Params = slices.Repeat([]*Type{s.Primitive(metadata.ElementI4)}, params)
	switch {
	case name == "Get" && params == t.Rank:
		signature.Result = element
	case name == "Address" && params == t.Rank:
		signature.Result = element.ByRef()
	case name == "Set" && params == t.Rank+1:
		signature.Params[t.Rank] = element
	case name != ".ctor":
		return nil
	}
	def := &MethodDef{Owner: s.Array.Definition}
	def.Name = name
	def.signature.value.Store(&signature)
	return t.Method(def)
}
