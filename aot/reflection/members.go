package reflection

import (
	"strings"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// reflect describes all that t and its supertypes declare. It returns nil if t cannot be loaded.
func (c *Catalog) reflect(t *types.Type) *Type {
	if c.types.has(t) {
		return c.types.values[t]
	}
	if c.describe(func() *types.Type { return t }) == nil {
		return nil
	}
	record := &Type{Type: t}
	c.changed = c.types.add(t, record)
	if base := t.Base(); base != nil {
		c.reflect(base)
	}
	if t.Definition == nil || t.Definition.Assembly == c.Runtime {
		return record
	}
	c.readMembers(record)
	// Serializers look for a member's attributes on the interfaces too. A number has dozens, and no members to look for.
	if t.Args != nil || !c.isFramework(t.Definition.Assembly) {
		types.Try(func() {
			for _, implemented := range t.Interfaces() {
				if implemented.Depth <= maxDataDepth {
					c.reflect(implemented)
				}
			}
		})
	}
	return record
}

func (c *Catalog) readMembers(record *Type) {
	t, definition := record.Type, record.Definition
	assembly := definition.Assembly
	file := assembly.File
	for _, def := range definition.Methods() {
		record.Methods = append(record.Methods, c.method(t.Method(def)))
	}
	for _, field := range t.Fields() {
		record.Fields = append(record.Fields, c.field(field))
	}
	for token := range file.Properties(definition.Token).All() {
		row := file.Property(token)
		record.Properties = append(record.Properties, record.associate(token, row.Name, row.Flags, c.describe(func() *types.Type {
			return t.Context().Substitute(assembly.SignatureOf(file.MethodSig(row.Signature)).Result)
		})))
	}
	for token := range file.Events(definition.Token).All() {
		row := file.Event(token)
		handler := c.describe(func() *types.Type { return assembly.Type(row.Type, t.Context()) })
		record.Events = append(record.Events, record.associate(token, row.Name, row.Flags, handler))
	}
	for token := range file.Rows(metadata.TableNestedClass).All() {
		if nested, enclosing := file.NestedClass(token); enclosing == definition.Token {
			record.Nested = append(record.Nested, c.describe(func() *types.Type { return assembly.Definition(nested).Type }))
		}
	}
}

func (t *Type) associate(token metadata.Token, name string, flags uint16, valueType *types.Type) Association {
	association := Association{Token: token, Name: name, Flags: flags, Type: valueType}
	for _, accessor := range t.Definition.Assembly.File.Accessors(token) {
		for _, m := range t.Methods {
			switch {
			case m.Token != accessor.Method:
			case accessor.Semantics&(metadata.SemanticsGetter|metadata.SemanticsAdd) != 0:
				association.First = m
			case accessor.Semantics&(metadata.SemanticsSetter|metadata.SemanticsRemove) != 0:
				association.Second = m
			}
		}
	}
	return association
}

// method returns the record of m, which may be a generic method without its arguments.
func (c *Catalog) method(m *types.Method) *Method {
	if c.methods.has(m) {
		return c.methods.values[m]
	}
	record := &Method{Method: m, Arguments: m.Args}
	c.changed = c.methods.add(m, record)
	c.program.Describe(m.Type)
	if m.Token == 0 {
		record.Parameters = []Parameter{{}} // an array's accessor
		return record
	}
	if len(m.Args) > 0 {
		record.Generic = c.method(m.Type.Method(m.MethodDef))
		record.Generic.Instances = append(record.Generic.Instances, record)
	} else {
		record.Arguments = m.NewNamedParams()
	}
	for _, argument := range record.Arguments {
		c.program.Describe(argument)
	}
	c.readParameters(record)
	return record
}

func (c *Catalog) readParameters(m *Method) {
	assembly := m.Owner.Assembly
	file := assembly.File
	context := types.Context{TypeArgs: m.Type.Context().TypeArgs, MethodArgs: m.Arguments}
	signature := file.MethodSig(m.MethodDef.MethodDef.Signature)
	for i, sig := range append([]metadata.TypeSig{signature.Return}, signature.Params...) {
		t := c.describe(func() *types.Type { return context.Substitute(assembly.TypeOf(&sig)) })
		m.Parameters = append(m.Parameters, Parameter{Param: metadata.Param{Sequence: i}, Type: t})
	}
	for token := range m.Params.All() {
		if row := file.Param(token); row.Sequence < len(m.Parameters) {
			parameter := &m.Parameters[row.Sequence]
			parameter.Param, parameter.Token, parameter.Default = row, token, c.constant(file, token)
		}
	}
}

func (c *Catalog) field(f *types.Field) *Field {
	if !c.fields.has(f) {
		c.changed = c.fields.add(f, &Field{Field: f, FieldType: c.describe(f.Type), Constant: c.constant(f.Assembly().File, f.Token)})
		c.program.Describe(f.Owner)
	}
	return c.fields.values[f]
}

func (c *Catalog) constant(file *metadata.File, token metadata.Token) *Value {
	constant, ok := file.Constant(token)
	switch {
	case !ok:
		return nil
	case constant.Kind == metadata.ElementClass:
		return &Value{Type: c.Types.Object, IsNull: true}
	case constant.Kind == metadata.ElementString:
		return &Value{Type: c.Types.String, Text: c.keep(symbols.Literal{Text: string(constant.Value)})}
	}
	t := c.Types.Primitive(constant.Kind)
	c.program.Allocate(t)
	return &Value{Type: t, Bits: constant.Bits()}
}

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
	return c.ownLiterals.has(name) || c.namesOfTypes.has(memberName{t.Definition, name}) ||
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
