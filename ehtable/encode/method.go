// Package encode builds the exception tables, on the host. It imports only
// ehtable from this module, so it holds symbols as opaque values.
//
// The back end describes each Method in terms of labels and then resolves them.
// The linker places the methods, and Build derives the index from them all.
package encode

import "github.com/redline/redline/ehtable"

// A Method is what the back end knows about one compiled function. Its
// addresses are labels until Resolve, and offsets from its first byte after.
type Method struct {
	Name   string        // for reports, when Frames[0] has no Source
	Code   ehtable.Range // all of it
	Layout ehtable.FrameLayout
	Frames []Frame // Frames[0] is the function itself; a stub may have none

	Clauses []Clause // Clauses[id-1]; see AddClause
	Sites   []Site   // see AddSite
}

// A Frame is one activation of a source function within a Method.
type Frame struct {
	Source   Source   // nil for a function that no trace shows
	CallSite Position // where it was inlined, in an earlier frame; unused in frame 0
}

// A Position is a place in the source of one of a Method's Frames.
type Position struct {
	Frame  int32
	Offset int32 // what Source.Line takes
}

// A Source describes a function for stack traces. It must be comparable.
type Source interface {
	Describe() Description
	// Line turns an offset into a file and line, or "" and 0.
	Line(offset int32) (file string, line int)
}

// A Description is a function as a trace prints it.
type Description struct {
	Assembly   string
	Type       string
	Name       string
	Parameters string
	Hidden     bool
	Async      bool
}

// A Clause is an ExceptionHandlingClause that has not been linked yet. The back
// end gives Kind, Unwraps, Outer, Environment and Handler, and the first three fields here.
type Clause struct {
	ehtable.ExceptionHandlingClause
	Frame        int32 // the one whose source holds the clause
	ClassSymbol  any   // becomes Class; nil catches everything
	FilterSymbol any   // becomes Filter

	Ranges []ehtable.Range // becomes Try; AddSite collects them

	lastSite int // how many sites the method had when Ranges last grew
}

// A Site is an instruction that a stack may be walked through: a call, or an
// access that serves as a null check.
type Site struct {
	Code     ehtable.Range
	Clause   ehtable.ClauseID // the innermost, or NoClause
	Position Position
}

// AddClause adds a clause, whose Outer was added before it, and returns its ID within m.
func (m *Method) AddClause(clause Clause) ehtable.ClauseID {
	m.Clauses = append(m.Clauses, clause)
	return ehtable.ClauseID(len(m.Clauses))
}

// Clause returns the clause that AddClause numbered id.
func (m *Method) Clause(id ehtable.ClauseID) *Clause { return &m.Clauses[id-1] }

// AddSite adds the next site, in order of address, and stretches the try of
// each clause around it. Nothing between two sites can throw, so a try is split
// only by a site that lies outside it.
func (m *Method) AddSite(site Site) {
	for id := site.Clause; id != ehtable.NoClause; id = m.Clause(id).Outer {
		clause := m.Clause(id)
		if len(clause.Ranges) > 0 && clause.lastSite == len(m.Sites) {
			clause.Ranges[len(clause.Ranges)-1].End = site.Code.End
		} else {
			clause.Ranges = append(clause.Ranges, site.Code)
		}
		clause.lastSite = len(m.Sites) + 1
	}
	m.Sites = append(m.Sites, site)
}

// Resolve replaces every label with its offset, once emission has fixed the
// length of each instruction. An absent handler, which is the zero Range, stays so.
func (m *Method) Resolve(offsetOf func(label ehtable.Address) ehtable.Address) {
	resolve := func(r *ehtable.Range) { *r = ehtable.Range{Begin: offsetOf(r.Begin), End: offsetOf(r.End)} }
	resolve(&m.Code)
	for i := range m.Sites {
		resolve(&m.Sites[i].Code)
	}
	for i := range m.Clauses {
		clause := &m.Clauses[i]
		for j := range clause.Ranges {
			resolve(&clause.Ranges[j])
		}
		if clause.Handler != (ehtable.Range{}) {
			resolve(&clause.Handler)
		}
	}
}
