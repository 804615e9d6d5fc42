package cil

import (
	"slices"
	"sort"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
)

// A Block is a run of CIL that is entered only at its start, and lies wholly
// inside or outside each try, filter and handler.
type Block struct {
	Range
	Index int
	Flags BlockFlags
	// Entries counts the branches and fall-throughs that lead here, up to two.
	Entries int
	InLoop  bool
	LeftFor bool // a leave leads here
	// Try is the first clause that a throw here consults, and Handler the
	// innermost one whose handler or filter holds the block.
	Try, Handler *Clause

	code []byte
}

// BlockFlags say which parts of a method a block lies in, begins and ends.
type BlockFlags uint16

// The flags that MarkBlocks sets. Each part has the same three, in this order.
const (
	InTry BlockFlags = 1 << iota
	TryBegin
	TryLast
	InFilter
	FilterBegin
	FilterLast
	InHandler
	HandlerBegin
	HandlerLast
)

// Instructions yields the block's instructions.
func (b *Block) Instructions(yield func(opcode.Instruction) bool) {
	for offset := b.Begin; offset < b.End; {
		instruction := opcode.Decode(b.code, offset)
		if !yield(instruction) {
			return
		}
		offset = instruction.Next
	}
}

// Blocks are a method's blocks, in order.
type Blocks []Block

// At returns the block that begins at offset.
func (b Blocks) At(offset int) *Block {
	i, found := sort.Find(len(b), func(i int) int { return offset - b[i].Begin })
	if !found {
		invalid("control reaches offset %#x, where no instruction starts", offset)
	}
	return &b[i]
}

// A mark is what SplitBlocks has learnt about one offset.
type mark struct {
	startsInstruction, startsBlock, leftFor bool
	entries                                 uint8
}

// SplitBlocks cuts a method at every branch, branch target and clause edge. The result is in the memory of spare, if it fits.
func SplitBlocks(body *metadata.Body, spare Blocks) Blocks {
	size := len(body.Code)
	var usual [256]mark
	marks := append(usual[:0], make([]mark, size+1)...)
	cut := func(offset int) {
		if offset < 0 || offset > size {
			invalid("offset %#x is outside the method", offset)
		}
		marks[offset].startsBlock = true
	}
	enter := func(offset int) { marks[offset].entries = min(marks[offset].entries+1, 2) }
	var loops []Range
	branch := func(from opcode.Instruction, target int) {
		cut(target)
		enter(target)
		marks[target].leftFor = marks[target].leftFor || from.Op == opcode.Leave
		if target <= from.Offset {
			loops = append(loops, Range{target, from.Next})
		}
	}
	cut(0)
	enter(0)
	for instruction := range (&Block{Range: Range{0, size}, code: body.Code}).Instructions {
		marks[instruction.Offset].startsInstruction = true
		if instruction.Op.Operand() == opcode.OperandTarget {
			branch(instruction, instruction.Target())
		}
		for _, target := range instruction.Targets {
			branch(instruction, target)
		}
		if instruction.Op.Flow().EndsBlock() {
			cut(instruction.Next)
		}
		if instruction.Op.Flow().FallsThrough() {
			enter(instruction.Next)
		}
	}
	for _, clause := range body.Clauses {
		for _, edge := range [...]int{clause.TryBegin, clause.TryEnd, clause.FilterBegin, clause.HandlerBegin, clause.HandlerEnd} {
			cut(edge)
		}
	}

	blocks := spare[:0]
	for offset, m := range marks {
		if m.startsBlock && m.startsInstruction {
			if len(blocks) > 0 {
				blocks[len(blocks)-1].End = offset
			}
			blocks = append(blocks, Block{Range: Range{offset, size}, Index: len(blocks), Entries: int(m.entries), LeftFor: m.leftFor, code: body.Code})
		}
	}
	blocks.markLoops(loops)
	return blocks
}

func (b Blocks) markLoops(loops []Range) {
	slices.SortFunc(loops, func(x, y Range) int { return x.Begin - y.Begin })
	end := 0
	for i := range b {
		for ; len(loops) > 0 && loops[0].Begin <= b[i].Begin; loops = loops[1:] {
			end = max(end, loops[0].End)
		}
		b[i].InLoop = b[i].Begin < end
	}
}

// A Range is the CIL from Begin up to End.
type Range struct{ Begin, End int }

// Contains reports whether offset is in r.
func (r Range) Contains(offset int) bool { return r.Begin <= offset && offset < r.End }

func (r Range) covers(inner Range) bool { return r.Begin <= inner.Begin && inner.End <= r.End }

func (r Range) overlaps(other Range) bool { return r.Begin < other.End && other.Begin < r.End }
