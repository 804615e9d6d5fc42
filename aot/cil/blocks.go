package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

// A Block is a run of CIL that is entered only at its start, and lies wholly
// inside or outside each try, filter and handler.
type Block struct {
	Instructions []opcode.Instruction
	Flags        BlockFlags
	// Entries counts the branches and fall-throughs that lead here.
	Entries int
	InLoop  bool
	// Try is the first clause that a throw here consults, and Handler the
	// innermost one whose handler or filter holds the block.
	Try, Handler *Clause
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

// Begin is the offset of the block's first instruction.
func (b *Block) Begin() int { return b.Instructions[0].Offset }

// End is the offset just past the block.
func (b *Block) End() int { return b.Instructions[len(b.Instructions)-1].Next }

// Blocks are a method's blocks in order, and by the offset they begin at.
type Blocks struct {
	List []*Block
	at   []*Block
}

// At returns the block that begins at offset.
func (b *Blocks) At(offset int) *Block {
	if offset < 0 || offset >= len(b.at) || b.at[offset] == nil {
		invalid("control reaches offset %#x, where no instruction starts", offset)
	}
	return b.at[offset]
}

func invalid(format string, args ...any) { types.Fail(types.InvalidProgram, format, args...) }

// SplitBlocks cuts a method at every branch, branch target and clause edge.
func SplitBlocks(body *metadata.Body) *Blocks {
	size := len(body.Code)
	instructions := make([]opcode.Instruction, 0, size/2+1)
	entries := make([]int32, size+1)
	starts := make([]bool, size+1)
	loops := make([]int32, size+1) // how many more backward branches span each offset than the one before
	cut := func(offset int) {
		if offset < 0 || offset > size {
			invalid("offset %#x is outside the method", offset)
		}
		starts[offset] = true
	}
	branch := func(from opcode.Instruction, target int) {
		cut(target)
		entries[target]++
		if target <= from.Offset {
			loops[target]++
			loops[from.Next]--
		}
	}
	for offset := 0; offset < size; {
		instruction := opcode.Decode(body.Code, offset)
		instructions = append(instructions, instruction)
		if instruction.Op.Operand() == opcode.OperandTarget {
			branch(instruction, instruction.Target())
		}
		for _, target := range instruction.Targets {
			branch(instruction, target)
		}
		offset = instruction.Next
		starts[offset] = starts[offset] || instruction.Op.Flow().EndsBlock()
		if instruction.Op.Flow().FallsThrough() {
			entries[offset]++
		}
	}
	entries[0]++
	for _, clause := range body.Clauses {
		for _, edge := range [...]int{clause.TryBegin, clause.TryEnd, clause.FilterBegin, clause.HandlerBegin, clause.HandlerEnd} {
			cut(edge)
		}
	}

	blocks := &Blocks{at: make([]*Block, size)}
	first, depth := 0, int32(0)
	for i, instruction := range instructions {
		if starts[instruction.Next] || instruction.Next == size {
			begin := instructions[first].Offset
			depth += loops[begin]
			block := &Block{Instructions: instructions[first : i+1], Entries: int(entries[begin]), InLoop: depth > 0}
			blocks.List, blocks.at[begin] = append(blocks.List, block), block
			first = i + 1
		}
	}
	return blocks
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
func MarkBlocks(blocks *Blocks, rows []metadata.Clause) []*Clause {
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
func (b *Blocks) mark(part Range, flag BlockFlags, visit func(*Block)) {
	block := b.At(part.Begin)
	block.Flags |= flag << 1
	for ; ; block = b.At(block.End()) {
		block.Flags |= flag
		visit(block)
		if block.End() >= part.End {
			break
		}
	}
	if block.End() != part.End {
		invalid("a clause ends at offset %#x, where no instruction does", part.End)
	}
	block.Flags |= flag << 2
}

func (b *Block) enterHandler(c *Clause, part Range) {
	if b.Handler == nil || b.Handler.partAt(b.Begin()).covers(part) {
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

func checkNesting(earlier, later *Clause) {
	for _, a := range [...]Range{earlier.Try, earlier.Filter, earlier.Handler} {
		for _, b := range [...]Range{later.Try, later.Filter, later.Handler} {
			if a.overlaps(b) && !a.covers(b) && !b.covers(a) {
				invalid("clauses %d and %d overlap", earlier.Index, later.Index)
			}
		}
	}
	if earlier.Try.covers(later.Try) && earlier.Try != later.Try {
		invalid("clause %d comes before clause %d, which it encloses", earlier.Index, later.Index)
	}
}
