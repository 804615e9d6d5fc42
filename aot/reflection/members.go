package reflection

import (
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
			case accessor.Semantics&metadata.SemanticsFire != 0:
				association.Third = m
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
		for i, param := range m.GenericParams() {
			c.reflect(record.Arguments[i]).Parameter = &GenericParameter{GenericParam: param, Method: record}
		}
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
		m.Parameters = append(m.Parameters, Parameter{Param: metadata.Param{Sequence: i}, Type: t, Modifiers: c.modifiers(assembly, &sig)})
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
		file := f.Assembly().File
		c.changed = c.fields.add(f, &Field{
			Field: f, FieldType: c.describe(f.Type), Constant: c.constant(file, f.Token),
			Modifiers: c.modifiers(f.Assembly(), file.FieldSig(file.Field(f.Token).Signature)),
		})
		c.program.Describe(f.Owner)
	}
	return c.fields.values[f]
}

func (c *Catalog) modifiers(assembly *types.Assembly, sig *metadata.TypeSig) (list []Modifier) {
	for _, modifier := range sig.Modifiers {
		list = append(list, Modifier{c.describe(func() *types.Type { return assembly.Type(modifier.Type, types.Context{}) }), modifier.Required})
	}
	return list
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

// keepConstraints reads the constraints of the program's own generic parameters, and of others if it can ask for them.
func (c *Catalog) keepConstraints() {
	for t := range c.described {
		if t.Declaring == nil || !c.program.Requested(cil.KeepConstraints) && !c.isOwn(t.Declaring.Assembly) {
			continue
		}
		record, context := c.reflect(t), types.Context{TypeArgs: t.Declaring.NamedParams()}
		if record.Parameter == nil {
			record.Parameter = &GenericParameter{GenericParam: t.Declaring.Params[t.Position()]}
		}
		p, assembly := record.Parameter, t.Declaring.Assembly
		if p.HasConstraints || p.Method != nil && c.isFramework(assembly) && p.Method.Instances == nil && !p.Method.wanted && !c.isNamedInCode(p.Method) {
			continue // those of the numbers' methods alone would add thousands of types
		}
		if p.HasConstraints = true; p.Method != nil {
			context = types.Context{TypeArgs: p.Method.Type.Context().TypeArgs, MethodArgs: p.Method.Arguments}
		}
		for _, token := range assembly.File.Constraints(p.Token) {
			p.Constraints = append(p.Constraints, c.describe(func() *types.Type { return assembly.Type(token, context) }))
		}
	}
}

// keepInterfaceMaps serves the types outside the framework, where a number alone has hundreds of entries.
func (c *Catalog) keepInterfaceMaps() {
	for _, t := range c.types.list() {
		if t.hasInterfaceMap || t.Definition == nil || t.IsInterface() || c.isFramework(t.Definition.Assembly) {
			continue
		}
		t.hasInterfaceMap = true
		types.Try(func() {
			for _, implemented := range t.Interfaces() {
				for _, def := range implemented.Definition.Methods() {
					if def.IsVirtual() && !def.IsFinal() {
						entry := Implementation{Declared: c.method(implemented.Method(def))}
						types.Try(func() { entry.Target = c.method(t.Implementation(entry.Declared.Method)) })
						t.InterfaceMap = append(t.InterfaceMap, entry)
					}
				}
			}
		})
	}
}
