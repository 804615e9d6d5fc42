package reflection

import (
	"slices"
	"strings"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// keepCode keeps what running the wanted members takes, if the program can run any.
func (c *Catalog) keepCode() {
	if c.program.Requested(cil.KeepInvocation) {
		for _, m := range c.methods.list() {
			if m.Invoker == nil && (m.wanted || c.isNamedInCode(m)) {
				types.Try(func() { c.keepMethod(m) })
			}
		}
	}
	if c.program.Requested(cil.KeepFieldAccess) {
		for _, f := range c.fields.list() {
			if f.FieldType != nil && !f.Owner.IsOpen && (f.wanted || c.isNamed(f.Owner, f.Name)) {
				types.Try(func() { c.keepField(f) })
			}
		}
	}
}

func (c *Catalog) isNamedInCode(m *Method) bool {
	if _, associated, ok := strings.Cut(m.Name, "_"); ok && m.Flags&metadata.MethodSpecialName != 0 && c.isNamed(m.Type, associated) {
		return true
	}
	return c.isNamed(m.Type, m.Name)
}

// isNamed reports whether some code may look for a member of t by name. A library
// that does not name the type is taken to mean data, an attribute or a library's own.
func (c *Catalog) isNamed(t *types.Type, name string) bool {
	if t.Definition == nil {
		return false
	}
	_, isData := c.data[t]
	isPrefix := func(prefix string) bool { return len(prefix) > 1 && strings.HasPrefix(name, prefix) }
	return c.ownLiterals.has(name) || slices.ContainsFunc(c.prefixes[t.Definition], isPrefix) || c.namesOfTypes.has(memberName{t.Definition, name}) ||
		c.names.has(name) && (isData || t.Args != nil || c.isAttribute(t) || !c.isFramework(t.Definition.Assembly))
}

func (c *Catalog) keepMethod(m *Method) {
	signature := m.OpenSignature()
	if m.Type.IsOpen || len(m.Args) != signature.GenericCount || signature.IsVarArg || m.Name == ".cctor" ||
		m.IsStatic() && m.IsAbstract() || isConstructor(m) && (m.Type.IsAbstract() || m.Type == c.Types.String || m.Type.IsDelegate()) {
		return
	}
	invoker := symbols.Invoker{Signature: c.erase(m.Method)}
	if isConstructor(m) {
		c.program.Allocate(m.Type)
	}
	c.keepBox(m.Signature().Result)
	for _, param := range m.Signature().Params {
		if param.Kind == metadata.ElementByRef {
			c.keepBox(param)
		}
	}
	if m.Entry == nil && !m.IsAbstract() {
		m.Entry = c.keep(c.entryOf(m.Method))
	}
	if m.IsVirtual() && !m.IsFinal() && !m.IsStatic() && !m.Type.IsValueType() && !m.Type.IsDelegate() {
		m.Code = c.keep(symbols.Dispatch{Method: m.Method})
	} else {
		m.Code = c.keep(symbols.Method{Method: m.Method})
	}
	m.Invoker = c.keep(invoker)
}

func (c *Catalog) entryOf(m *types.Method) any {
	if !m.IsStatic() && m.Type.IsValueType() {
		return symbols.Unboxing{Method: m}
	}
	return symbols.Method{Method: m}
}

// keepBox lets a value of type t, or what it refers to, be handed out as an object.
func (c *Catalog) keepBox(t *types.Type) {
	if t.Kind == metadata.ElementByRef {
		t = t.Elem
	}
	if t.IsValueType() {
		c.program.Allocate(t)
	}
}

// erase returns m's signature as the machine sees it, so that methods share their thunks.
func (c *Catalog) erase(m *types.Method) *types.Type {
	erased := func(t *types.Type) *types.Type {
		switch {
		case t.IsVoid():
			return t
		case t.IsReference():
			return c.Types.Object
		case !t.IsValueType():
			return c.Types.Primitive(metadata.ElementI)
		}
		t.Storage()
		return t.Underlying()
	}
	var params []*types.Type
	for _, param := range m.ParamTypes() {
		params = append(params, erased(param))
	}
	return c.Types.FunctionPointer(erased(m.Signature().Result), params)
}

func (c *Catalog) keepField(f *Field) {
	c.keepBox(f.FieldType)
	if !f.IsStatic() || f.Constant != nil || f.Storage != nil {
		return
	}
	f.FieldType.Storage()
	if f.Owner.Initializer() != nil {
		f.Initializer = c.keep(symbols.ClassInit{Type: f.Owner})
	}
	if f.IsThreadStatic() {
		f.Storage = c.keep(symbols.ThreadStatic{Field: f.Field})
	} else {
		f.Storage = c.keep(symbols.Static{Field: f.Field})
	}
}
