// Package dwarf describes an image to debuggers, in DWARF 4: source lines,
// frames, inlined calls, and the variables that lie in frames. It may import ir,
// ehtable/encode and the packages in aot. Start with Describe.
//
// The program is one compilation unit, declared as C, since debuggers know no
// C#. A reference is then a pointer to a struct.
package dwarf

import (
	"debug/dwarf"
	"encoding/binary"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/types"
)

const (
	version     = 4
	addressSize = 8
	languageC99 = 0x0C
)

type writer struct {
	lines  *lineTable
	frames buffer
	ranges buffer

	unit     *entry
	abstract map[string]*entry // what the inlined calls of a function share, by its name
	types    map[*types.Type]*entry
	objects  map[*types.Type]*entry

	length, character *entry // the parts of strings
}

// Describe returns the debug sections for code that was compiled with listings.
func Describe(layout *link.Layout) []link.FileSection {
	start, end := layout.Bounds(link.Text)
	w := &writer{
		lines: &lineTable{numbers: map[string]int{}}, frames: commonFrameInformation(),
		abstract: map[string]*entry{}, types: map[*types.Type]*entry{}, objects: map[*types.Type]*entry{},
	}
	w.unit = (&entry{tag: dwarf.TagCompileUnit}).
		set(dwarf.AttrProducer, "Redline").set(dwarf.AttrName, "program").set(dwarf.AttrLanguage, languageC99).
		set(dwarf.AttrStmtList, sectionOffset(0)).
		set(dwarf.AttrLowpc, address(start)).set(dwarf.AttrHighpc, int(end-start))
	w.length, w.character = w.baseType("int", 4, encodingSigned), w.baseType("char16_t", 2, encodingUnicode)
	for _, object := range layout.Objects(link.Text) {
		if object.Method != nil && len(object.Instructions) > 0 {
			at := layout.Address(object.Symbol)
			w.describeFunction(object, at, at-start)
			w.frames.describeFrame(object, at)
		}
	}
	info, abbreviations := encodeUnit(w.unit)
	return []link.FileSection{
		{Name: ".debug_info", Bytes: info},
		{Name: ".debug_abbrev", Bytes: abbreviations},
		{Name: ".debug_line", Bytes: w.lines.encode()},
		{Name: ".debug_ranges", Bytes: w.ranges},
		{Name: ".debug_frame", Bytes: w.frames},
	}
}

// A buffer collects DWARF's primitive encodings.
type buffer []byte

func (b *buffer) bytes(values ...byte) { *b = append(*b, values...) }
func (b *buffer) uint16(value uint16)  { *b = binary.LittleEndian.AppendUint16(*b, value) }
func (b *buffer) uint32(value int)     { *b = binary.LittleEndian.AppendUint32(*b, uint32(value)) }
func (b *buffer) uint64(value uint64)  { *b = binary.LittleEndian.AppendUint64(*b, value) }
func (b *buffer) string(value string)  { *b = append(append(*b, value...), 0) }
func (b *buffer) unsigned(value int)   { *b = binary.AppendUvarint(*b, uint64(value)) }

// signed appends LEB128, which for negative numbers is not Go's varint.
func (b *buffer) signed(value int) {
	for ; value < -0x40 || value >= 0x40; value >>= 7 {
		b.bytes(byte(value) | 0x80)
	}
	b.bytes(byte(value) & 0x7F)
}

// sized appends contents after their 32-bit length.
func (b *buffer) sized(contents buffer) {
	b.uint32(len(contents))
	b.bytes(contents...)
}
