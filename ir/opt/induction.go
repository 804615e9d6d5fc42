package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// A loop's phi that no back edge makes smaller is never less than it was on entry,
// and the reverse. The proof needs the facts at the back edges, so one round of
// propagation finds the trend and the next one uses it.
type trend struct {
	rises, falls int32 // how many back edges have been shown to keep to it, in this round
	rising       bool
	falling      bool
	start        *ir.Value // what it rises or falls from
}

func (w *walk) trendOf(phi *ir.Value) *trend {
	if missing := int(phi.ID) + 1 - len(w.trends); missing > 0 {
		w.trends = append(w.trends, make([]trend, missing)...)
	}
	return &w.trends[phi.ID]
}

// entryEdge returns the only edge into header that is not a back edge, or -1.
func (o *Optimizer) entryEdge(header *ir.Block) int {
	entry := -1
	for i, pred := range header.Preds {
		if !o.dominators.Dominates(header, pred) {
			if entry >= 0 {
				return -1
			}
			entry = i
		}
	}
	return entry
}

func (w *walk) studyBackEdge(latch *ir.Block, succ int) {
	header, edge := latch.Succs[succ], latch.PredIndex(succ)
	// A resumable loop's exit is about to change, so nothing may rest on its test.
	if !w.dominators.Dominates(header, latch) || slices.Contains(w.resumable, [2]*ir.Block{latch, header}) {
		return
	}
	for _, phi := range header.Phis() {
		if !phi.Type.IsInteger() {
			continue
		}
		t, backEdges := w.trendOf(phi), int32(len(header.Preds)-1)
		if t.rising || t.falling {
			continue
		}
		if w.facts.below(phi, phi.Args[edge], 0, 2) {
			t.rises++
		} else if w.facts.below(phi.Args[edge], phi, 0, 2) {
			t.falls++
		}
		// An edge may yet be cut, so only the last of them can settle the count.
		if t.rises != backEdges && t.falls != backEdges || !w.allVisited(header.Preds) {
			continue
		}
		if entry := w.entryEdge(header); entry >= 0 {
			t.rising, t.falling, t.start, w.newTrends = t.rises == backEdges, t.falls == backEdges, phi.Args[entry], true
		}
	}
}

func (w *walk) allVisited(blocks []*ir.Block) bool {
	for _, b := range blocks {
		if !w.visited(b) {
			return false
		}
	}
	return true
}

// learnPhi records what holds of all a phi's arguments, and its trend.
func (w *walk) learnPhi(phi *ir.Value) {
	if !phi.Type.IsInteger() {
		return
	}
	fs := &w.facts
	var bounds interval
	nonNull := true
	for i, arg := range phi.Args {
		// What is known of an argument here may be about its value in another iteration.
		var own interval
		if own.low, own.high = arg.Bounds(); i == 0 {
			bounds = own
		}
		bounds, nonNull = bounds.union(own), nonNull && (arg == phi || arg.IsNonNull())
	}
	if fs.narrow(phi, bounds); nonNull {
		phi.Flags |= ir.NonNull
	}
	t := w.trendOf(phi)
	if t.rises, t.falls = 0, 0; !t.rising && !t.falling {
		return
	}
	// Tidying may have made an outer loop's back edges this one's, with other starts.
	switch entry := w.entryEdge(phi.Block); {
	case entry < 0 || phi.Args[entry] != t.start.Original():
	case t.rising:
		fs.relate(ir.OpLe, t.start, phi)
	default:
		fs.relate(ir.OpLe, phi, t.start)
	}
	if fs.bounds(phi, 0).within(interval{0, wholeRange(ir.I32).high}) {
		phi.Flags |= ir.NonNegative
	}
}
