package encode

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/redline/redline/ehtable"
)

// A Placed is a resolved Method and the address that the linker gave it.
type Placed struct {
	*Method
	Address ehtable.Address
}

// Tables are an image's exception tables. All that they lack is each clause's
// Class and Filter, which only the linker can supply.
type Tables struct {
	ehtable.Table
	// ClassSymbols and FilterSymbols are by ClauseID, and nil where a clause has none.
	ClassSymbols, FilterSymbols []any
}

// Build derives the tables from methods, which it sorts. They must not overlap.
// Code that no method describes has no name and no clauses.
func Build(methods []Placed) *Tables {
	slices.SortFunc(methods, func(a, b Placed) int { return cmp.Compare(a.Address, b.Address) })
	b := builder{Tables: &Tables{
		Table: ehtable.Table{
			Innermost: make([]ehtable.ClauseID, 1),
			Clauses:   make([]ehtable.ExceptionHandlingClause, 1),
			Sites:     make([]ehtable.Site, 1),
			Methods:   make([]ehtable.MethodBoundary, 1),
		},
		ClassSymbols:  make([]any, 1),
		FilterSymbols: make([]any, 1),
	}, places: newPlaces()}
	if len(methods) > 0 {
		last := methods[len(methods)-1]
		b.Code = methods[0].Address
		b.Starts = make([]uint64, (last.Address+last.Code.End-b.Code)/64+1)
	}
	for _, method := range methods {
		b.addMethod(method)
	}
	b.rank()
	b.places.store(&b.Table)
	return b.Tables
}

type builder struct {
	*Tables
	places    *places
	lastStart ehtable.Address // of the newest site
}

func (b *builder) addMethod(m Placed) {
	b.places.enter(m.Method)
	base := ehtable.ClauseID(len(b.Clauses) - 1)
	linked := func(id ehtable.ClauseID) ehtable.ClauseID {
		if id == ehtable.NoClause {
			return id
		}
		return base + id
	}

	index := uint32(len(b.Methods))
	b.Methods = append(b.Methods, ehtable.MethodBoundary{
		Range:   m.absolute(m.Code),
		Name:    b.places.name(),
		Frame:   m.Layout,
		Clauses: ehtable.Span{First: uint32(len(b.Clauses)), Count: uint32(len(m.Clauses))},
	})
	for i := range m.Clauses {
		b.addClause(m, &m.Clauses[i], linked(m.Clauses[i].Outer))
	}

	b.startSite(m.Address, ehtable.NoClause, ehtable.Site{Method: index, Place: b.places.entry()})
	for _, site := range m.Sites {
		b.startSite(m.Address+site.Code.Begin, linked(site.Clause), ehtable.Site{Method: index, Place: b.places.at(site.Position)})
	}
	// A throw does not check where a method ends, so no try may run on past that.
	if b.Innermost[len(b.Innermost)-1] != ehtable.NoClause {
		b.startSite(m.Address+m.Code.End, ehtable.NoClause, ehtable.Site{})
	}
}

func (b *builder) addClause(m Placed, clause *Clause, outer ehtable.ClauseID) {
	row := clause.ExceptionHandlingClause
	row.Outer = outer
	row.Callers = b.places.callers(clause.Frame)
	if !row.Handler.IsEmpty() {
		row.Handler = m.absolute(row.Handler)
	}
	row.Try = ehtable.Span{First: uint32(len(b.Ranges)), Count: uint32(len(clause.Ranges))}
	for _, r := range clause.Ranges {
		b.Ranges = append(b.Ranges, m.absolute(r))
	}
	b.Clauses = append(b.Clauses, row)
	b.ClassSymbols = append(b.ClassSymbols, clause.ClassSymbol)
	b.FilterSymbols = append(b.FilterSymbols, clause.FilterSymbol)
}

// startSite says what holds from address on. Most calls change nothing and cost nothing.
func (b *builder) startSite(address ehtable.Address, clause ehtable.ClauseID, site ehtable.Site) {
	last := len(b.Sites) - 1
	switch {
	case b.Innermost[last] == clause && b.Sites[last] == site:
	case last > 0 && address == b.lastStart:
		b.Innermost[last], b.Sites[last] = clause, site
	default:
		b.Innermost, b.Sites = append(b.Innermost, clause), append(b.Sites, site)
		offset := address - b.Code
		b.Starts[offset/64] |= 1 << (offset % 64)
		b.lastStart = address
	}
}

func (b *builder) rank() {
	b.Ranks = make([]uint32, len(b.Starts))
	total := 0
	for i, word := range b.Starts {
		b.Ranks[i] = uint32(total)
		total += bits.OnesCount64(word)
	}
}

func (m Placed) absolute(r ehtable.Range) ehtable.Range {
	return ehtable.Range{Begin: m.Address + r.Begin, End: m.Address + r.End}
}
