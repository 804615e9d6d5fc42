package cil

import (
	"slices"
	"sort"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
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

func invalid(format string, args ...any) { types.Fail(types.InvalidProgram, format, args...) }

// A mark is what SplitBlocks has learnt about one offset.
type mark struct {
	startsInstruction, startsBlock, leftFor bool
	entries                                 uint8
}

// SplitBlocks cuts a method at every branch, branch target and clause edge.
func SplitBlocks(body *metadata.Body) Blocks {
	size := len(body.Code)
	marks, cuts := make([]mark, size+1), 0
	cut := func(offset int) {
		if offset < 0 || offset > size {
			invalid("offset %#x is outside the method", offset)
		}
		if !marks[offset].startsBlock {
			marks[offset].startsBlock = true
			cuts++
		}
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

	blocks := make(Blocks, 0, cuts)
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

// A Clause is a row of a method's exception table, placed among its blocks.
// The importer makes an ir.Clause of it for each copy of its try, and emission
// an ehtable.ExceptionHandlingClause of that.
type Clause struct {
	Index                int
	Kind                 metadata.ClauseKind
	Class                metadata.Token
	Try, Filter, Handler Range
	// Outer is the next clause that a throw in Try consults.
	Outer *Clause
	// Nesting is how many levels of finally lie within Handler.
	Nesting int
}

// MarkBlocks flags each block with the parts of clauses that it lies in, begins
// and ends, and returns the clauses, linked in the order a throw consults them.
// It rejects clauses that do not nest (ECMA-335 I.12.4.2.7).
func MarkBlocks(blocks Blocks, rows []metadata.Clause) []*Clause {
	clauses := make([]*Clause, len(rows))
	for i, row := range rows {
		c := &Clause{Index: i, Kind: row.Kind, Class: row.Class, Try: Range{row.TryBegin, row.TryEnd}, Handler: Range{row.HandlerBegin, row.HandlerEnd}}
		if row.Kind == metadata.ClauseFilter {
			c.Filter = Range{row.FilterBegin, row.HandlerBegin}
			blocks.mark(c.Filter, InFilter, func(b *Block) { b.enterHandler(c, c.Filter) })
		}
		blocks.mark(c.Handler, InHandler, func(b *Block) { b.enterHandler(c, c.Handler) })
		blocks.mark(c.Try, InTry, func(b *Block) {
			if b.Try == nil {
				b.Try = c
			}
		})
		if c.Try.overlaps(c.Handler) || c.Try.overlaps(c.Filter) {
			invalid("clause %d handles its own try", i)
		}
		for _, inner := range clauses[:i] {
			checkNesting(inner, c)
			if inner.Kind == metadata.ClauseFinally && c.Handler.covers(inner.Handler) {
				c.Nesting = max(c.Nesting, inner.Nesting+1)
			}
			if inner.Outer == nil && c.Try.covers(inner.Try) {
				inner.Outer = c
			}
		}
		clauses[i] = c
	}
	return clauses
}

// mark sets flag on the blocks of part, and the two flags after it on the first and last.
func (b Blocks) mark(part Range, flag BlockFlags, visit func(*Block)) {
	block := b.At(part.Begin)
	block.Flags |= flag << 1
	for ; ; block = b.At(block.End) {
		block.Flags |= flag
		visit(block)
		if block.End >= part.End {
			break
		}
	}
	if block.End != part.End {
		invalid("a clause ends at offset %#x, where no instruction does", part.End)
	}
	block.Flags |= flag << 2
}

func (b *Block) enterHandler(c *Clause, part Range) {
	if b.Handler == nil || b.Handler.partAt(b.Begin).covers(part) {
		b.Handler = c
	}
}

// partAt returns the filter if it holds offset, or else the handler.
func (c *Clause) partAt(offset int) Range {
	if c.Filter.Contains(offset) {
		return c.Filter
	}
	return c.Handler
}

// catches reports whether the handler takes the exception, which a finally or fault lets go on.
func (c *Clause) catches() bool {
	return c.Kind == metadata.ClauseCatch || c.Kind == metadata.ClauseFilter
}

func (c *Clause) parts() [3]Range { return [...]Range{c.Try, c.Filter, c.Handler} }

func checkNesting(earlier, later *Clause) {
	switch {
	case earlier.Try.covers(later.Try) && earlier.Try != later.Try:
		invalid("clause %d comes before clause %d, which it encloses", earlier.Index, later.Index)
	case !earlier.nestsWith(later) && !later.nestsWith(earlier):
		invalid("clauses %d and %d overlap", earlier.Index, later.Index)
	}
}

// nestsWith reports whether c lies wholly within one part of other, or apart from all but a try that they share.
func (c *Clause) nestsWith(other *Clause) bool {
	for _, part := range other.parts() {
		if part.covers(c.Try) && part.covers(c.Handler) && (c.Filter == Range{} || part.covers(c.Filter)) {
			return true
		}
		for _, own := range c.parts() {
			if own.overlaps(part) && (own != c.Try || part != other.Try || own != part) {
				return false
			}
		}
	}
	return true
}
