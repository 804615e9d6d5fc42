package dwarf

import (
	"debug/dwarf"
	"slices"
	"strings"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/korlib/abi"
)

// The encodings of base types.
const (
	encodingBoolean, encodingFloat, encodingSigned, encodingUnsigned, encodingUnicode = 2, 4, 5, 7, 0x10
)

// maxDepth stops at types that lead to ever deeper instantiations of themselves.
const maxDepth = 5

// typeOf describes what a variable or a field of type t holds.
func (w *writer) typeOf(t *types.Type) *entry {
	if e := w.types[t]; e != nil {
		return e
	}
	if t.Kind == metadata.ElementChar {
		return w.character
	}
	e := w.unit.add(dwarf.TagPointerType)
	w.types[t] = e
	// A type that cannot be loaded keeps what has been described of it.
	types.Try(func() {
		e.set(dwarf.AttrByteSize, t.Storage().Size)
		switch {
		case t.IsStruct():
			w.describeFields(e, t)
		case t.IsEnum():
			w.describeEnum(e, t)
		case t.IsValueType():
			e.tag = dwarf.TagBaseType
			e.set(dwarf.AttrName, t.Name).set(dwarf.AttrEncoding, encodingOf(t.Kind))
		case t.IsReference():
			e.set(dwarf.AttrType, w.objectOf(t))
		case t.Elem != nil && !t.Elem.IsVoid():
			e.set(dwarf.AttrType, w.typeOf(t.Elem))
		}
	})
	return e
}

func (w *writer) baseType(name string, size, encoding int) *entry {
	return w.unit.add(dwarf.TagBaseType).set(dwarf.AttrName, name).set(dwarf.AttrByteSize, size).set(dwarf.AttrEncoding, encoding)
}

func isString(t *types.Type) bool { return t.Is("System.String") }

func encodingOf(kind metadata.ElementType) int {
	switch kind {
	case metadata.ElementBoolean:
		return encodingBoolean
	case metadata.ElementR4, metadata.ElementR8:
		return encodingFloat
	case metadata.ElementI1, metadata.ElementI2, metadata.ElementI4, metadata.ElementI8, metadata.ElementI:
		return encodingSigned
	}
	return encodingUnsigned
}

func (w *writer) describeEnum(e *entry, t *types.Type) {
	e.tag = dwarf.TagEnumerationType
	e.set(dwarf.AttrName, t.Name).set(dwarf.AttrType, w.typeOf(t.Underlying()))
	for _, field := range t.Fields() {
		if constant, ok := field.Assembly().File.Constant(field.Token); ok {
			e.add(dwarf.TagEnumerator).set(dwarf.AttrName, field.Name).set(dwarf.AttrConstValue, int(constant.Bits()))
		}
	}
}

// objectOf describes what a reference of type t points to.
func (w *writer) objectOf(t *types.Type) *entry {
	if e := w.objects[t]; e != nil {
		return e
	}
	e := w.unit.add(dwarf.TagStructType)
	w.objects[t] = e
	types.Try(func() {
		switch {
		case isString(t):
			w.describeSequence(e, t, "Text", w.character, abi.StringDataOffset)
		case t.IsVector():
			w.describeSequence(e, t, "Items", w.typeOf(t.Elem), abi.ArrayDataOffset)
		case t.IsArray(), t.IsInterface():
			e.set(dwarf.AttrName, t.Name).set(dwarf.AttrByteSize, abi.FieldsOffset)
		default:
			e.set(dwarf.AttrByteSize, t.Layout().Size)
			w.describeFields(e, t)
		}
	})
	return e
}

func (w *writer) describeFields(e *entry, t *types.Type) {
	e.tag = dwarf.TagStructType
	e.set(dwarf.AttrName, t.Name)
	if t.Depth > maxDepth {
		return
	}
	for _, owner := range slices.Backward(slices.Collect(t.Ancestors)) {
		for _, field := range owner.InstanceFields() {
			// The field of a property or of a hoisted local is called <Name>something.
			name := field.Name
			if written, _, ok := strings.Cut(name, ">"); ok && len(written) > 1 && written[0] == '<' {
				name = written[1:]
			}
			addMember(e, name, w.typeOf(field.Type()), field.Offset())
		}
	}
}

func addMember(e *entry, name string, t *entry, offset int) {
	e.add(dwarf.TagMember).set(dwarf.AttrName, name).set(dwarf.AttrType, t).set(dwarf.AttrDataMemberLoc, offset)
}

// describeSequence gives a string or a vector an array whose length the debugger reads from the object.
func (w *writer) describeSequence(e *entry, t *types.Type, name string, element *entry, offset int) {
	const lengthSize = 4
	e.set(dwarf.AttrName, t.Name).set(dwarf.AttrByteSize, offset)
	array := w.unit.add(dwarf.TagArrayType).set(dwarf.AttrType, element)
	array.add(dwarf.TagSubrangeType).
		set(dwarf.AttrCount, expression{opObjectAddress, opLiteral + byte(offset-abi.LengthOffset), opMinus, opLoadSized, lengthSize})
	addMember(e, "Length", w.length, abi.LengthOffset)
	addMember(e, name, array, offset)
}
