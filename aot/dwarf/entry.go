package dwarf

import (
	"debug/dwarf"
	"encoding/binary"
)

// An entry is a node of .debug_info.
type entry struct {
	tag        dwarf.Tag
	attributes []attribute
	children   []*entry
	offset     int
}

// An attribute's value is a string, an int, an *entry, or of one of the types below.
type attribute struct {
	name  dwarf.Attr
	value any
}

type (
	address       uint64
	sectionOffset int
	expression    []byte
)

func (e *entry) set(name dwarf.Attr, value any) *entry {
	e.attributes = append(e.attributes, attribute{name, value})
	return e
}

func (e *entry) add(tag dwarf.Tag) *entry {
	child := &entry{tag: tag}
	e.children = append(e.children, child)
	return child
}

// The forms that values take.
const (
	formAddress       = 0x01
	formString        = 0x08
	formSigned        = 0x0D
	formReference     = 0x13
	formSectionOffset = 0x17
	formExpression    = 0x18
)

// A tree encodes entries, and makes an abbreviation for each shape of one that it meets.
type tree struct {
	info, abbreviations buffer
	codes               map[string]int
	references          []reference
}

type reference struct {
	at     int
	target *entry
}

func encodeUnit(unit *entry) (info, abbreviations []byte) {
	t := &tree{codes: map[string]int{}}
	t.info.uint32(0) // the length
	t.info.uint16(version)
	t.info.uint32(0) // where the abbreviations start
	t.info.bytes(addressSize)
	t.write(unit)
	binary.LittleEndian.PutUint32(t.info, uint32(len(t.info)-4))
	for _, r := range t.references {
		binary.LittleEndian.PutUint32(t.info[r.at:], uint32(r.target.offset))
	}
	return t.info, append(t.abbreviations, 0)
}

func (t *tree) write(e *entry) {
	var shape, values buffer
	var references []reference
	shape.unsigned(int(e.tag))
	shape.bytes(byte(min(len(e.children), 1)))
	for _, a := range e.attributes {
		if target, ok := a.value.(*entry); ok {
			references = append(references, reference{len(values), target})
		}
		shape.unsigned(int(a.name))
		shape.bytes(values.value(a.value))
	}

	e.offset = len(t.info)
	t.info.unsigned(t.codeFor(shape))
	for _, r := range references {
		t.references = append(t.references, reference{len(t.info) + r.at, r.target})
	}
	t.info.bytes(values...)
	for _, child := range e.children {
		t.write(child)
	}
	if len(e.children) > 0 {
		t.info.bytes(0)
	}
}

// value appends an attribute's value, and returns its form.
func (b *buffer) value(value any) byte {
	switch v := value.(type) {
	case string:
		b.string(v)
		return formString
	case int:
		b.signed(v)
		return formSigned
	case address:
		b.uint64(uint64(v))
		return formAddress
	case sectionOffset:
		b.uint32(int(v))
		return formSectionOffset
	case expression:
		b.unsigned(len(v))
		b.bytes(v...)
		return formExpression
	}
	b.uint32(0) // an entry, which may come later
	return formReference
}

func (t *tree) codeFor(shape buffer) int {
	code, ok := t.codes[string(shape)]
	if !ok {
		code = len(t.codes) + 1
		t.codes[string(shape)] = code
		t.abbreviations.unsigned(code)
		t.abbreviations.bytes(append(shape, 0, 0)...)
	}
	return code
}
