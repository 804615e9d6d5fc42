package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Peeling runs a copy of an innermost loop's body before the loop. Propagation then
// finds the loop's invariant checks and loads redundant, with no need to prove
// that they could have run earlier.
//
// The same copy serves to free a counted loop of its bounds checks. The loop's
// exit is pointed back at the copy, which repeats the test, and so the loop may
// stop early without harm:
//
//	for i < n { checked body; for i < min(n, length) { unchecked body } }

// maxPeeledSize is the largest loop that is worth having twice.
const maxPeeledSize = 90

func (o *Optimizer) peel() bool {
	if o.loopFree || !o.findLoops() {
		return false
	}
	var d *duplicator
	var chosen []*loopSurvey
	for _, loop := range o.loops.All {
		if l := o.survey(loop); l.canCopy(maxPeeledSize) {
			if l.orient(); l.hasInvariantWork() || l.hasCountedChecks() {
				chosen = append(chosen, l)
			}
		}
	}
	for _, l := range chosen {
		if d == nil {
			d = o.newDuplicator()
		}
		counted := l.hasCountedChecks()
		twin := d.duplicateLoop(l.Loop, l.entry)
		if counted {
			l.Header.RedirectEdge(1, twin)
			for i, phi := range l.Header.Phis() {
				twin.Values[i].Args = append(twin.Values[i].Args, phi)
			}
			o.resumable = append(o.resumable, [2]*ir.Block{l.Header, twin})
		}
	}
	changed := d != nil && d.finish()
	o.tidy()
	return changed
}

func (l *loopSurvey) canCopy(maxSize int) bool {
	size := 0
	for _, b := range l.Blocks {
		if b.Handles != nil || l.loops.Of(b) != l.Loop {
			return false
		}
		for _, v := range b.Values {
			size += sizeOfValue(v)
		}
	}
	return l.entry >= 0 && !l.Header.Cold && size <= maxSize && !l.hasHotCall()
}

// isSteady reports whether v, if it has been computed in one iteration, is the same in the next.
func (l *loopSurvey) isSteady(v *ir.Value, depth int) bool {
	if !l.isInside(v) {
		return true
	}
	if depth == 0 || !v.Op.IsPure() && (v.Op != ir.OpLoad || !l.keeps(v)) {
		return false
	}
	return !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !l.isSteady(arg, depth-1) })
}

const steadyDepth = 6

// runsEachTime reports whether b is on every way round loop.
func (o *Optimizer) runsEachTime(loop *ir.Loop, b *ir.Block) bool {
	return !slices.ContainsFunc(loop.Header.Preds, func(latch *ir.Block) bool {
		return o.loops.Contains(loop, latch) && !o.dominators.Dominates(b, latch)
	})
}

// hasInvariantWork reports whether peeling would spare each iteration enough.
func (l *loopSurvey) hasInvariantWork() bool {
	const worthwhile = 3
	saved := 0
	for _, b := range l.Blocks {
		if !l.runsEachTime(l.Loop, b) {
			continue
		}
		for _, v := range b.Values {
			weight := 0
			switch {
			case v.Op == ir.OpLoad && l.keeps(v):
				weight = 1
			case v.Op == ir.OpCheck:
				weight = 2
			case isDivision(v), v.Op == ir.OpCall && v.Callee() != nil && v.Callee().Has(ir.Idempotent):
				weight = worthwhile
			}
			if weight > 0 && !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !l.isSteady(arg, steadyDepth) }) {
				saved += weight
			}
		}
	}
	return saved >= worthwhile
}
