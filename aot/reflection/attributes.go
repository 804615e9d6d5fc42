package reflection

import (
	"slices"
	"strings"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// keepAttributes decodes the attributes of every type and assembly, and of each member that has a record.
func (c *Catalog) keepAttributes() {
	for t := range c.described {
		if d := t.Definition; d != nil && d.Assembly != c.Runtime {
			c.readAttributes(d.Assembly, d.Token)
			c.readAttributes(d.Assembly, metadata.AssemblyToken)
			c.readAttributes(d.Assembly, metadata.TableModule.Token(1))
		}
	}
	for _, m := range c.methods.list() {
		c.readAttributes(m.Owner.Assembly, m.Token)
		for _, parameter := range m.Parameters {
			c.readAttributes(m.Owner.Assembly, parameter.Token)
		}
	}
	for _, f := range c.fields.list() {
		c.readAttributes(f.Assembly(), f.Token)
	}
	for _, t := range c.types.list() {
		for _, association := range slices.Concat(t.Properties, t.Events) {
			c.readAttributes(t.Definition.Assembly, association.Token)
		}
	}
}

func (c *Catalog) readAttributes(assembly *types.Assembly, token metadata.Token) {
	of := Attributed{assembly, token}
	if _, done := c.attributes[of]; done || token == 0 || assembly == c.Runtime {
		return
	}
	c.attributes[of] = nil
	rows := assembly.File.Attributes(token)
	if len(rows) == 0 {
		return
	}
	attributes := &Attributes{Attributed: of, List: make([]Attribute, len(rows))}
	c.attributes[of] = attributes
	for i, row := range rows {
		types.Try(func() { attributes.List[i] = attributeReader{c, assembly}.read(row) })
	}
}

// An attributeReader reads the attributes of one assembly, and keeps what making them takes.
type attributeReader struct {
	*Catalog
	assembly *types.Assembly
}

func (r attributeReader) read(row metadata.Attribute) (attribute Attribute) {
	constructor := r.assembly.Method(row.Constructor, types.Context{})
	params := constructor.Signature().Params
	arguments, err := r.decode(row, params)
	if err != nil || r.reflect(constructor.Type) == nil {
		return attribute // as under .NET, it fails only a program that asks for it
	}
	for i, argument := range arguments {
		if i < len(params) {
			attribute.Fixed = append(attribute.Fixed, r.value(argument))
			continue
		}
		attribute.Named = append(attribute.Named, NamedValue{argument.Name, argument.IsField, r.value(argument)})
		r.wantInherited(constructor.Type, func(m *Method) bool { return m.Name == "set_"+argument.Name })
	}
	if r.isOwn(r.assembly) { // a library may read one without knowing its type
		r.wantInherited(constructor.Type, func(m *Method) bool { return strings.HasPrefix(m.Name, "get_") })
	}
	r.program.Allocate(constructor.Type.Vector())
	attribute.Constructor = r.method(constructor)
	attribute.Constructor.wanted = true
	return attribute
}

func (r attributeReader) decode(row metadata.Attribute, params []*types.Type) (arguments []metadata.Argument[*types.Type], err error) {
	defer metadata.Recover(&err)
	return metadata.DecodeArguments(r.assembly.File, row, params, loadedTypes{r.assembly}), nil
}

func (c *Catalog) wantInherited(attribute *types.Type, accept func(*Method) bool) {
	for t := range attribute.Ancestors {
		c.want(c.reflect(t), accept)
	}
}

func (r attributeReader) value(argument metadata.Argument[*types.Type]) Value {
	value := Value{Type: argument.Type, IsNull: argument.IsNull, Bits: argument.Bits}
	r.program.Allocate(value.Type)
	for _, element := range argument.Elements {
		value.Elements = append(value.Elements, r.value(element))
	}
	switch {
	case value.IsNull:
	case value.Type == r.Types.String:
		value.Text = r.keep(symbols.TextLiteral(argument.Text))
	case value.Type.Is("System.Type"):
		value.Target = r.target(argument.Text)
	}
	return value
}

// target resolves a typeof in an attribute. One in the program's own is as good as one in its code.
func (r attributeReader) target(name string) *types.Type {
	t := r.assembly.TypeNamed(name)
	t.Base()
	r.program.Describe(t)
	switch {
	case isCompilerHelper(t):
	case r.isOwn(r.assembly):
		r.changed = r.ownNamed.add(t, struct{}{}) || r.changed
	case !r.isFramework(r.assembly):
		r.changed = r.searched.add(t, struct{}{}) || r.changed
	}
	return t
}

// loadedTypes are the types in the attributes of an assembly.
type loadedTypes struct{ *types.Assembly }

func (l loadedTypes) Simple(kind metadata.ElementType) *types.Type {
	switch kind {
	case metadata.ElementClass:
		return l.System.Core("System.Type")
	case metadata.ElementObject:
		return l.System.Object
	case metadata.ElementString:
		return l.System.String
	}
	return l.System.Primitive(kind)
}

func (l loadedTypes) Enum(name string) *types.Type { return l.TypeNamed(name) }

func (loadedTypes) Vector(element *types.Type) *types.Type { return element.Vector() }

func (l loadedTypes) Stored(t *types.Type) (kind metadata.ElementType, element *types.Type) {
	switch {
	case t == l.System.Object:
		return metadata.ElementObject, nil
	case t == l.System.String:
		return metadata.ElementString, nil
	case t.Kind == metadata.ElementClass && !t.Is("System.Type"):
		types.Fail(types.TypeLoad, "A custom attribute cannot hold a %s.", t)
	}
	return t.Underlying().Kind, t.Elem
}
