package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// A loop that runs a few times, a number that is known, is peeled that many times.
// Propagation then makes its counter a constant in each copy.
const (
	// maxUnrolledTrips leaves longer loops to the vectoriser.
	maxUnrolledTrips = 2*lanes - 1
	maxUnrolledSize  = 320
	// maxUnrolledDepth is how many loops of a nest are unrolled, from the inside out.
	maxUnrolledDepth = 3
)

func (o *Optimizer) unroll() bool {
	if o.loopFree = !o.findLoops(); o.loopFree {
		return false
	}
	var chosen []*loopSurvey
	for _, loop := range o.loops.All {
		l := loopSurvey{Optimizer: o, Loop: loop, entry: o.entryEdge(loop.Header)}
		if l.trips = l.countTrips(); l.trips > 0 && l.canCopy(maxUnrolledSize/l.trips) {
			chosen = append(chosen, &l)
		}
	}
	if chosen == nil {
		return false
	}
	d := o.newDuplicator()
	for _, l := range chosen {
		for range l.trips {
			d.duplicateLoop(l.Loop, l.entry)
			l.entry = 1 // the copy's back edge is now the way in, and the last edge
		}
		l.Header.KeepEdge(slices.IndexFunc(l.Header.Succs, func(b *ir.Block) bool { return !o.loops.Contains(l.Loop, b) }))
	}
	d.finish()
	o.tidy()
	return true
}

// countTrips returns the most times that the loop's body can run, if the header alone shows it to be few, or else zero.
func (l *loopSurvey) countTrips() int {
	h := l.Header
	if l.entry < 0 || len(h.Preds) != 2 || h.Kind != ir.Branch || !h.Controls[0].Op.IsComparison() {
		return 0
	}
	test := h.Controls[0]
	side := slices.IndexFunc(test.Args, func(v *ir.Value) bool { return v.Op == ir.OpPhi && v.Block == h })
	if side < 0 || test.Args[1-side].Op != ir.OpConst {
		return 0
	}
	counter := test.Args[side]
	start, next := counter.Args[l.entry], counter.Args[1-l.entry]
	if start.Op != ir.OpConst || !next.Op.IsPure() || len(next.Args) != 2 || next.Args[0] != counter || next.Args[1].Op != ir.OpConst {
		return 0
	}
	var operands [2]int64
	operands[side], operands[1-side] = start.Int, test.Args[1-side].Int
	for trips, known := 0, true; trips <= maxUnrolledTrips && known; trips++ {
		holds, _ := ir.Evaluate(test, operands[0], operands[1], 0)
		if !l.loops.Contains(l.Loop, h.Succs[1-holds]) {
			return trips
		}
		operands[side], known = ir.Evaluate(next, operands[side], next.Args[1].Int, 0)
	}
	return 0
}
