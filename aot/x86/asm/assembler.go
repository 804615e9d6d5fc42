// Package asm assembles x86-64 instructions into a link.Object, and defines
// the calling convention. It may import ir and aot/link. Start with Assembler;
// table.go lists the instructions.
//
// Operands are in Intel's order, the destination first:
//
//	var a asm.Assembler
//	done := a.NewLabel()
//	a.Emit(asm.CMP, asm.Quad, asm.Memory(asm.RDI, 8), asm.Immediate(0))
//	a.JumpIf(asm.Equal, done)
//	a.Call(symbol)
//	a.Bind(done)
//	a.Do(asm.RET)
//	object := a.Finish(self)
//
// An instruction that does not exist is a mistake in the caller, and panics.
package asm

import (
	"encoding/binary"
	"fmt"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

// An Assembler builds one object. Its zero value is ready, and Reset makes it so again.
type Assembler struct {
	// Mode32 encodes for 32-bit protected mode, where Long is the size of
	// addresses and of the stack. It may change between instructions.
	Mode32 bool

	code       []byte // all but the gaps
	gaps       []gap
	labels     []position // of Label i+1
	references []reference
	alignment  int
}

// A Label names a place in the code. The zero Label is none.
type Label int32

// A position is a place in the code whose offset depends on the gaps before it.
type position struct{ code, gaps int32 }

// A gap is a jump or padding, whose size is not known until Finish.
type gap struct {
	code      int32
	target    Label // none for padding
	condition Condition
	alignment int32
	end       Label // of the code that padding is for, if not all
	size      int32
	total     int32 // of this gap and all before it
}

// A reference is a field that holds the address of a symbol or label.
type reference struct {
	at     position
	kind   link.RelocKind
	label  Label
	symbol *ir.Symbol
	addend int64
}

// Reset forgets the code and keeps the memory.
func (a *Assembler) Reset() {
	*a = Assembler{code: a.code[:0], gaps: a.gaps[:0], labels: a.labels[:0], references: a.references[:0]}
}

func (a *Assembler) position() position { return position{int32(len(a.code)), int32(len(a.gaps))} }

// NewLabel returns a label that is not yet bound.
func (a *Assembler) NewLabel() Label {
	a.labels = append(a.labels, position{code: -1})
	return Label(len(a.labels))
}

// Bind puts l at the next instruction.
func (a *Assembler) Bind(l Label) { a.labels[l-1] = a.position() }

// Here returns a new label at the next instruction.
func (a *Assembler) Here() Label {
	a.labels = append(a.labels, a.position())
	return Label(len(a.labels))
}

// Jump jumps to l.
func (a *Assembler) Jump(l Label) { a.JumpIf(always, l) }

// JumpIf jumps to l if c holds.
func (a *Assembler) JumpIf(c Condition, l Label) {
	a.gaps = append(a.gaps, gap{code: int32(len(a.code)), target: l, condition: c, size: shortJump})
}

// Call calls a function.
func (a *Assembler) Call(symbol *ir.Symbol) {
	a.code = append(a.code, 0xE8)
	a.field(link.Relative32, &Operand{symbol: symbol})
}

// CallLabel calls the code at l.
func (a *Assembler) CallLabel(l Label) {
	a.code = append(a.code, 0xE8)
	a.field(link.Relative32, &Operand{label: l})
}

// JumpTo jumps to a function.
func (a *Assembler) JumpTo(symbol *ir.Symbol) {
	a.code = append(a.code, 0xE9)
	a.field(link.Relative32, &Operand{symbol: symbol})
}

// FarJump jumps to target, an address, in the segment of selector. It exists only in Mode32.
func (a *Assembler) FarJump(selector uint16, target Operand) {
	a.code = append(a.code, 0xEA)
	a.field(link.Absolute32, &target)
	a.Data(Word, Immediate(int64(selector)))
}

// Bytes appends raw bytes.
func (a *Assembler) Bytes(bytes ...byte) { a.code = append(a.code, bytes...) }

// Data appends an immediate or an address, of at most a Quad.
func (a *Assembler) Data(size Size, value Operand) { a.immediate(size, &value) }

// Align pads with no-ops to a multiple of alignment, and aligns the object at least as much.
func (a *Assembler) Align(alignment int) { a.AlignUpTo(0, alignment) }

// AlignUpTo is Align, but pads only if the code from here to end then touches
// fewer lines of that size.
func (a *Assembler) AlignUpTo(end Label, alignment int) {
	a.alignment = max(a.alignment, alignment)
	a.gaps = append(a.gaps, gap{code: int32(len(a.code)), alignment: int32(alignment), end: end})
}

func (a *Assembler) immediate(size Size, o *Operand) {
	switch {
	case size == Quad:
		a.field(link.Absolute64, o)
	case size == Long:
		a.field(link.Absolute32, o)
	case o.isSymbolic():
		panic("asm: an address needs at least four bytes")
	case size == Word:
		a.code = append(a.code, byte(o.value), byte(o.value>>8))
	default:
		a.code = append(a.code, byte(o.value))
	}
}

// field appends the value of o, leaving it for later if it is symbolic.
func (a *Assembler) field(kind link.RelocKind, o *Operand) {
	value := o.value
	if o.isSymbolic() {
		a.references = append(a.references, reference{a.position(), kind, o.label, o.symbol, value})
		value = 0
	}
	if kind == link.Absolute64 {
		a.code = binary.LittleEndian.AppendUint64(a.code, uint64(value))
	} else {
		a.code = binary.LittleEndian.AppendUint32(a.code, uint32(value))
	}
}

// Offset returns where l lies in the object. It is valid from Finish until Reset.
func (a *Assembler) Offset(l Label) int32 {
	p := a.labels[l-1]
	if p.code < 0 {
		panic(fmt.Sprintf("asm: label %d is not bound", l))
	}
	return a.offset(p)
}

func (a *Assembler) offset(p position) int32 {
	if p.gaps == 0 {
		return p.code
	}
	return p.code + a.gaps[p.gaps-1].total
}

const (
	shortJump = 2
	// Real code settles in two or three rounds. After this many every jump
	// becomes long, so that the time stays linear.
	relaxationRounds = 12
	// FunctionAlignment is the least alignment of an object.
	FunctionAlignment = 16
)

// relax sizes the gaps. Jumps start short and only grow.
func (a *Assembler) relax() {
	for round, grew := 0, true; grew; round++ {
		total := int32(0)
		for i := range a.gaps {
			g := &a.gaps[i]
			if g.target == 0 {
				g.size = a.padding(i, g.code+total)
			}
			total += g.size
			g.total = total
		}
		grew = false
		for i := range a.gaps {
			g := &a.gaps[i]
			if g.target == 0 || g.size != shortJump {
				continue
			}
			if distance := a.Offset(g.target) - g.code - g.total; distance != int32(int8(distance)) || round >= relaxationRounds {
				g.size, grew = 6, true
				if g.condition == always {
					g.size = 5
				}
			}
		}
	}
}

// padding gives the size of gap i, which starts at offset.
func (a *Assembler) padding(i int, offset int32) int32 {
	g := &a.gaps[i]
	size := -offset & (g.alignment - 1)
	if g.end == 0 {
		return size
	}
	end := a.labels[g.end-1]
	length := end.code - g.code
	for _, inner := range a.gaps[i+1 : end.gaps] {
		length += inner.size
	}
	if (length-1)&(g.alignment-1) < size {
		return 0
	}
	return size
}

// Finish resolves the labels and returns the code as the definition of symbol.
func (a *Assembler) Finish(symbol *ir.Symbol) *link.Object {
	a.relax()
	out := make([]byte, 0, a.offset(a.position()))
	copied := int32(0)
	for i := range a.gaps {
		g := &a.gaps[i]
		out = a.fill(append(out, a.code[copied:g.code]...), g)
		copied = g.code
	}
	out = append(out, a.code[copied:]...)

	relocs := make([]link.Reloc, 0, len(a.references))
	for _, r := range a.references {
		at := a.offset(r.at)
		if r.label != 0 {
			r.symbol, r.addend = symbol, r.addend+int64(a.Offset(r.label))
			if r.kind == link.Relative32 {
				binary.LittleEndian.PutUint32(out[at:], uint32(int32(r.addend)-at-4))
				continue
			}
		}
		relocs = append(relocs, link.Reloc{Offset: at, Kind: r.kind, Target: r.symbol, Addend: r.addend})
	}
	return &link.Object{
		Symbol: symbol, Section: link.Text, Align: max(a.alignment, FunctionAlignment),
		Size: len(out), Bytes: out, Relocs: relocs,
	}
}

// noOps are the no-ops that Intel and AMD recommend, by length.
var noOps = [...]string{
	"", "\x90", "\x66\x90", "\x0F\x1F\x00", "\x0F\x1F\x40\x00", "\x0F\x1F\x44\x00\x00", "\x66\x0F\x1F\x44\x00\x00",
	"\x0F\x1F\x80\x00\x00\x00\x00", "\x0F\x1F\x84\x00\x00\x00\x00\x00", "\x66\x0F\x1F\x84\x00\x00\x00\x00\x00",
}

func (a *Assembler) fill(out []byte, g *gap) []byte {
	if g.target == 0 {
		for left := int(g.size); left > 0; left -= len(noOps) - 1 {
			out = append(out, noOps[min(left, len(noOps)-1)]...)
		}
		return out
	}
	distance := a.Offset(g.target) - g.code - g.total
	switch {
	case g.size == shortJump && g.condition == always:
		return append(out, 0xEB, byte(distance))
	case g.size == shortJump:
		return append(out, 0x70+byte(g.condition), byte(distance))
	case g.condition == always:
		out = append(out, 0xE9)
	default:
		out = append(out, 0x0F, 0x80+byte(g.condition))
	}
	return binary.LittleEndian.AppendUint32(out, uint32(distance))
}
