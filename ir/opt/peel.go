package opt

import (
	"math"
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
		if l := o.survey(loop); l.canPeel() && (l.hasInvariantWork() || l.hasCountedChecks()) {
			chosen = append(chosen, l)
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

func (l *loopSurvey) canPeel() bool {
	size := 0
	for _, b := range l.Blocks {
		if b.Handles != nil || l.loops.Of(b) != l.Loop {
			return false
		}
		for _, v := range b.Values {
			size += sizeOfValue(v)
		}
	}
	return l.entry >= 0 && !l.Header.Cold && size <= maxPeeledSize && !l.hasHotCall()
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

// runsEachTime reports whether b is on every way round the loop.
func (l *loopSurvey) runsEachTime(b *ir.Block) bool {
	for i, latch := range l.Header.Preds {
		if i != l.entry && (l.loops.Of(latch) != l.Loop || !l.dominators.Dominates(b, latch)) {
			return false
		}
	}
	return true
}

// hasInvariantWork reports whether peeling would spare each iteration enough.
func (l *loopSurvey) hasInvariantWork() bool {
	const worthwhile = 3
	saved := 0
	for _, b := range l.Blocks {
		if !l.runsEachTime(b) {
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

// counter matches a loop whose header only tests counter < limit, and whose every
// iteration adds a positive step to the counter.
func (l *loopSurvey) counter() (counter, limit *ir.Value, step int64) {
	h := l.Header
	if h.Kind != ir.Branch || h.Controls[0].Op != ir.OpLt || !l.loops.Contains(l.Loop, h.Succs[0]) || l.loops.Contains(l.Loop, h.Succs[1]) {
		return nil, nil, 0
	}
	counter, limit = h.Controls[0].Args[0], h.Controls[0].Args[1]
	if counter.Op != ir.OpPhi || counter.Block != h || counter.Type != ir.I32 || slices.ContainsFunc(h.Values, hasLastingEffect) {
		return nil, nil, 0
	}
	for i, next := range counter.Args {
		if i == l.entry {
			continue
		}
		base, c, ok := next.WithConstant(ir.OpAdd)
		if !ok || base != counter || c <= 0 {
			return nil, nil, 0
		}
		step = max(step, c)
	}
	return counter, limit, step
}

// hasLastingEffect reports whether running v twice differs from running it once.
func hasLastingEffect(v *ir.Value) bool {
	return v.HasEffect() && v.Op != ir.OpCheck && v.Op != ir.OpNullCheck
}

// countedCheck matches a check that counter + offset is below length, for a steady offset and length.
func (l *loopSurvey) countedCheck(v, counter *ir.Value, depth int) (offset, length *ir.Value) {
	if v.Op != ir.OpCheck || v.Args[0].Op != ir.OpLeU || v.Block == l.Header {
		return nil, nil
	}
	length, index := v.Args[0].Args[0], v.Args[0].Args[1]
	switch {
	case index == counter:
		offset = l.f.Const(ir.I32, 0)
	case index.Op == ir.OpAdd && index.Args[0] == counter:
		offset = index.Args[1]
	case index.Op == ir.OpAdd && index.Args[1] == counter:
		offset = index.Args[0]
	}
	if offset == nil || !l.isSteady(offset, depth) || !l.isSteady(length, depth) {
		return nil, nil
	}
	return offset, length
}

func (l *loopSurvey) hasCountedChecks() bool {
	counter, limit, _ := l.counter()
	if counter == nil || !l.isSteady(limit, steadyDepth) {
		return false
	}
	return slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool {
		return !b.Cold && l.runsEachTime(b) && slices.ContainsFunc(b.Values, func(v *ir.Value) bool {
			offset, _ := l.countedCheck(v, counter, steadyDepth)
			return offset != nil
		})
	})
}

// shortenLoops lowers the limit of each loop that peel made resumable to where its
// checks cannot fail, and removes them.
func (o *Optimizer) shortenLoops() (changed bool) {
	if len(o.resumable) == 0 || !o.findLoops() {
		return false
	}
	for _, loop := range o.loops.All {
		h := loop.Header
		if h.Kind == ir.Branch && slices.Contains(o.resumable, [2]*ir.Block{h, h.Succs[1]}) {
			changed = o.survey(loop).shorten() || changed
		}
	}
	o.resumable = o.resumable[:0]
	o.tidy()
	return changed
}

func (l *loopSurvey) shorten() (changed bool) {
	counter, limit, step := l.counter()
	if l.entry < 0 || counter == nil || l.isInside(limit) {
		return false
	}
	a := arithmetic{&ir.Builder{Func: l.f, Block: l.Header.Preds[l.entry], Pos: l.Header.Pos}}
	// The sums are made in 64 bits, where they cannot wrap.
	wide := func(v *ir.Value) *ir.Value { return a.Extend(ir.I64, ir.Int32, v) }
	choose := func(x, y, ifLess, otherwise *ir.Value) *ir.Value {
		return a.Emit(ir.OpSelect, ir.I64, a.Emit(ir.OpLt, ir.I32, x, y), ifLess, otherwise)
	}
	least := l.f.Const(ir.I64, math.MinInt32)
	bound, start := wide(limit), wide(counter.Args[l.entry])
	natural := counter.Flags&ir.NonNegative != 0
	if last := l.f.Const(ir.I64, math.MaxInt32-step+1); step > 1 {
		bound = choose(last, bound, last, bound)
	}
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			offset, length := l.countedCheck(v, counter, 0)
			if offset == nil {
				continue
			}
			room := a.apply(ir.OpSub, wide(length), wide(offset))
			bound = choose(room, bound, room, bound)
			if low, _ := offset.Bounds(); !natural || low < 0 {
				bound = choose(a.apply(ir.OpAdd, start, wide(offset)), a.word(0), least, bound)
			}
			if _, high := offset.Bounds(); high > 0 {
				bound = choose(bound, least, least, bound)
			}
			if changed = true; b.Kind == ir.Invoke && v == b.Last() {
				b.KeepEdge(0)
			}
			v.Reset(ir.OpInvalid)
		}
	}
	a.Block, bound = l.Header, a.Emit(ir.OpTruncate, ir.I32, bound)
	l.Header.Controls[0] = a.Emit(ir.OpLt, ir.I32, counter, bound)
	return changed
}
