// Package link lays out code and data, resolves the references between them,
// and writes the image. It may import ir, ehtable and korlib/abi. Start with
// Object, then Link.
package link

import (
	"encoding/binary"
	"slices"

	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// A Section is a part of the image with one kind of access.
type Section uint8

// The sections, in the order they are laid out.
const (
	Text     Section = iota // executable
	ReadOnly                // never written, so the compiler may fold loads from it
	Data
	Zeroed

	sectionCount
)

// An Object is the definition of a symbol.
type Object struct {
	Symbol  *ir.Symbol
	Section Section
	Align   int
	Size    int
	Bytes   []byte // nil in Zeroed
	Relocs  []Reloc
	// Constant Data does not change after its first word, so the compiler may fold loads from it.
	Constant bool
	// Keeps are needed whenever the object is, though its bytes do not refer to them.
	Keeps []*ir.Symbol
	// Group, if set, Keeps this object and its neighbours, which are laid out in that order.
	Group *ir.Symbol

	// Method describes code for the exception tables. A stub may have none.
	Method *encode.Method
	// Instructions are filled in only for listings. The last marks where data starts.
	Instructions []Instruction
	// Slots, also only for listings, are those in the frame that have an Origin.
	Slots []FrameSlot
}

// Needs yields the symbols that an image with o must have too, some of them more than once.
func (o *Object) Needs(yield func(*ir.Symbol) bool) {
	for _, r := range o.Relocs {
		if !yield(r.Target) {
			return
		}
	}
	for i := 0; o.Method != nil && i < len(o.Method.Clauses); i++ {
		clause := &o.Method.Clauses[i]
		for _, named := range [...]any{clause.ClassSymbol, clause.FilterSymbol} {
			if symbol, ok := named.(*ir.Symbol); ok && !yield(symbol) {
				return
			}
		}
	}
	if o.Group == nil || yield(o.Group) {
		slices.Values(o.Keeps)(yield)
	}
}

// An Instruction is where one starts in its object, and where it comes from.
type Instruction struct {
	Offset int32
	Pos    ir.Pos
	Link   FrameLink
}

// A FrameLink says where the caller's frame pointer is before an instruction runs.
type FrameLink uint8

// The states of a frame.
const (
	Unlinked FrameLink = iota // still in RBP, and RSP points at the return address
	Pushed                    // at RSP
	Linked                    // at RBP
)

// A FrameSlot is where an ir.Slot lies, from RBP.
type FrameSlot struct {
	Origin any
	Offset int32
}

// RelocKind says how an address is written.
type RelocKind uint8

// The kinds of relocation.
const (
	Absolute64 RelocKind = iota
	Absolute32
	Relative32 // from the end of the field
)

// A Reloc asks for the address of Target, plus Addend, at Offset.
type Reloc struct {
	Offset int32
	Kind   RelocKind
	Target *ir.Symbol
	Addend int64
}

// NewData returns an object of size zero bytes, to be filled in.
func NewData(symbol *ir.Symbol, section Section, size, align int) *Object {
	o := &Object{Symbol: symbol, Section: section, Align: align}
	o.Grow(size, 1)
	return o
}

// Grow adds size zero bytes at a multiple of align, and returns their offset.
func (o *Object) Grow(size, align int) uintptr {
	offset := (o.Size + align - 1) &^ (align - 1)
	o.Size = offset + size
	if o.Section != Zeroed {
		o.Bytes = append(o.Bytes, make([]byte, o.Size-len(o.Bytes))...)
	}
	return uintptr(offset)
}

// Put32 writes value at offset.
func (o *Object) Put32(offset uintptr, value uint32) {
	binary.LittleEndian.PutUint32(o.Bytes[offset:], value)
}

// Put64 writes value at offset.
func (o *Object) Put64(offset uintptr, value uint64) {
	binary.LittleEndian.PutUint64(o.Bytes[offset:], value)
}

// PutAddress writes the address of target, plus addend, at offset. A nil target leaves zero.
func (o *Object) PutAddress(offset uintptr, kind RelocKind, target *ir.Symbol, addend int64) {
	if target != nil {
		o.Relocs = append(o.Relocs, Reloc{int32(offset), kind, target, addend})
	}
}

// PutString adds text to the end of the object, and writes a Go string for it at offset.
func (o *Object) PutString(offset uintptr, text string) {
	if text == "" {
		return
	}
	start := o.Grow(len(text), 1)
	copy(o.Bytes[start:], text)
	o.PutAddress(offset, Absolute64, o.Symbol, int64(start))
	o.Put64(offset+8, uint64(len(text)))
}

// PutSlice adds count zero elements to the end of the object, writes a Go
// slice of them at offset, and returns the offset of the first.
func (o *Object) PutSlice(offset uintptr, count int, elementSize uintptr) uintptr {
	if count == 0 {
		return 0
	}
	start := o.Grow(count*int(elementSize), 8)
	o.PutAddress(offset, Absolute64, o.Symbol, int64(start))
	o.Put64(offset+8, uint64(count))
	o.Put64(offset+16, uint64(count))
	return start
}
