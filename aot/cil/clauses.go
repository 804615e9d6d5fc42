package cil

import "github.com/redline/redline/aot/metadata"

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
