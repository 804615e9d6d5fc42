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
			c.readAttributes(d.Assembly, metadata.TableAssembly.Token(1))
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
		types.Try(func() { attributes.List[i] = c.readAttribute(assembly, row) })
	}
}

// An attributeReader decodes the blob of II.23.3. Only loaded types can say how big an enum in it is.
type attributeReader struct {
	*Catalog
	assembly *types.Assembly
	rest     []byte
}

// Codes that occur only in these blobs.
const (
	codeSystemType = 0x50
	codeBoxed      = 0x51
	codeField      = 0x53
	codeEnum       = 0x55
	nullString     = 0xFF
	nullArray      = 0xFFFF_FFFF
	maxNesting     = 8
)

func (c *Catalog) readAttribute(assembly *types.Assembly, row metadata.Attribute) (attribute Attribute) {
	constructor := assembly.Method(row.Constructor, types.Context{})
	if r := (&attributeReader{c, assembly, row.Value}); len(r.rest) > 0 {
		r.bytes(2) // the prolog
		for _, param := range constructor.Signature().Params {
			attribute.Fixed = append(attribute.Fixed, r.value(param, 0))
		}
		for range r.number(2) {
			isField, t := r.number(1) == codeField, r.valueType(0)
			name, _ := r.text()
			attribute.Named = append(attribute.Named, NamedValue{name, isField, r.value(t, 0)})
			c.wantInherited(constructor.Type, func(m *Method) bool { return m.Name == "set_"+name })
		}
	}
	if c.isOwn(assembly) { // a library may read one without knowing its type
		c.wantInherited(constructor.Type, func(m *Method) bool { return strings.HasPrefix(m.Name, "get_") })
	}
	if c.reflect(constructor.Type) != nil {
		c.program.Allocate(constructor.Type.Vector())
		attribute.Constructor = c.method(constructor)
		attribute.Constructor.wanted = true
	}
	return attribute
}

func (c *Catalog) wantInherited(attribute *types.Type, accept func(*Method) bool) {
	for t := range attribute.Ancestors {
		c.want(c.reflect(t), accept)
	}
}

func (r *attributeReader) damaged() {
	types.Fail(types.TypeLoad, "A custom attribute in %s is damaged.", r.assembly.Name)
}

func (r *attributeReader) bytes(count uint64) (taken []byte) {
	if count > uint64(len(r.rest)) {
		r.damaged()
	}
	taken, r.rest = r.rest[:count], r.rest[count:]
	return taken
}

func (r *attributeReader) number(size int) uint64 {
	return metadata.Constant{Value: r.bytes(uint64(size))}.Bits()
}

// text reads a string, whose length is compressed as in II.23.2.
func (r *attributeReader) text() (text string, ok bool) {
	length, more := r.number(1), 0
	switch {
	case length == nullString:
		return "", false
	case length >= 0xC0:
		length, more = length&0x1F, 3
	case length >= 0x80:
		length, more = length&0x3F, 1
	}
	for range more {
		length = length<<8 | r.number(1)
	}
	return string(r.bytes(length)), true
}

func (r *attributeReader) valueType(depth int) *types.Type {
	switch code := metadata.ElementType(r.number(1)); {
	case code == codeSystemType:
		return r.Types.Core("System.Type")
	case code == codeBoxed:
		return r.Types.Object
	case code == codeEnum:
		name, _ := r.text()
		return r.assembly.TypeNamed(name)
	case code == metadata.ElementSZArray && depth == 0:
		return r.valueType(depth + 1).Vector()
	case code == metadata.ElementString:
		return r.Types.String
	case code >= metadata.ElementBoolean && code <= metadata.ElementR8:
		return r.Types.Primitive(code)
	}
	r.damaged()
	return nil
}

func (r *attributeReader) value(t *types.Type, depth int) Value {
	if depth > maxNesting {
		r.damaged()
	}
	if t == r.Types.Object {
		return r.value(r.valueType(0), depth+1)
	}
	value := Value{Type: t}
	r.program.Allocate(t)
	switch {
	case t.IsVector():
		length := r.number(4)
		if value.IsNull = length == nullArray; !value.IsNull {
			for range length {
				value.Elements = append(value.Elements, r.value(t.Elem, depth+1))
			}
		}
	case t.Underlying().IsPrimitive():
		value.Bits = r.number(t.Storage().Size)
	case t == r.Types.String:
		text, ok := r.text()
		if value.IsNull = !ok; ok {
			value.Text = r.keep(symbols.TextLiteral(text))
		}
	case t.Is("System.Type"):
		name, ok := r.text()
		if value.IsNull = !ok; ok {
			value.Target = r.target(name)
		}
	default:
		r.damaged()
	}
	return value
}

// target resolves a typeof in an attribute. One in the program's own is as good as one in its code.
func (r *attributeReader) target(name string) *types.Type {
	t := r.assembly.TypeNamed(name)
	t.Base()
	r.program.Describe(t)
	switch {
	case r.isCompilerHelper(t):
	case r.isOwn(r.assembly):
		r.changed = r.ownNamed.add(t, struct{}{}) || r.changed
	case !r.isFramework(r.assembly):
		r.changed = r.searched.add(t, struct{}{}) || r.changed
	}
	return t
}
