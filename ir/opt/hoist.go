package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// hoist moves in front of each loop what is the same in every iteration: arithmetic
// from anywhere in it, and the loads and checks that its header starts with. Other
// loads and checks cannot move ahead of what precedes them; peel.go deals with those.
func (o *Optimizer) hoist() (changed bool) {
	if o.loopFree || !o.findLoops() {
		return false
	}
	for _, loop := range o.loops.All {
		if l := o.survey(loop); l.entry >= 0 && loop.Header.Preds[l.entry].Kind == ir.Jump && !loop.Header.Cold {
			changed = l.hoist() || changed
		}
	}
	return changed
}

// findLoops gives each loop with one way in a block that leads only there, and
// reports whether there are any loops.
func (o *Optimizer) findLoops() bool {
	for split := len(o.f.Blocks) > 1; split; {
		o.dominators.Compute(o.f)
		o.loops.Compute(o.f, &o.dominators)
		var edges [][2]*ir.Block
		for _, loop := range o.loops.All {
			if entry := o.entryEdge(loop.Header); entry >= 0 && loop.Header.Handles == nil && loop.Header.Preds[entry].Kind != ir.Jump {
				edges = append(edges, [2]*ir.Block{loop.Header.Preds[entry], loop.Header})
			}
		}
		for _, edge := range edges {
			o.f.SplitEdge(edge[0], slices.Index(edge[0].Succs, edge[1]))
		}
		if split = len(edges) > 0; !split {
			return len(o.loops.All) > 0
		}
	}
	return false
}

// A loopSurvey is what the loop passes want to know of one loop.
type loopSurvey struct {
	*Optimizer
	*ir.Loop
	entry    int // the header's only edge from outside, or -1
	trips    int // if it is to be unrolled
	written  []place
	anywhere bool // may be written
}

func (o *Optimizer) survey(loop *ir.Loop) *loopSurvey {
	l := &loopSurvey{Optimizer: o, Loop: loop, entry: o.entryEdge(loop.Header)}
	l.written, l.anywhere = loopWrites(loop, nil)
	return l
}

func (l *loopSurvey) isInside(v *ir.Value) bool {
	return v.Block != nil && l.loops.Contains(l.Loop, v.Block)
}

// keeps reports whether the loop leaves alone the memory that load reads.
func (l *loopSurvey) keeps(load *ir.Value) bool {
	if load.Flags&(ir.Volatile|ir.Invariant) != 0 {
		return load.Flags&ir.Volatile == 0
	}
	at := placeOf(load, load.Args[0])
	return !l.anywhere && !slices.ContainsFunc(l.written, func(write place) bool { return mayOverlap(at, write) })
}

func isDivision(v *ir.Value) bool { return v.Op >= ir.OpDiv && v.Op <= ir.OpRemU && !v.Type.IsFloat() }

// isFreeInPlace reports whether a back end folds v into its user, so that moving it only takes a register.
func isFreeInPlace(v *ir.Value) bool {
	_, _, offset := v.WithConstant(ir.OpAdd)
	return offset && v.Type == ir.I64 || v.Op.IsPredicate() || len(v.Args) == 0
}

func (l *loopSurvey) hoist() (changed bool) {
	preheader := l.Header.Preds[l.entry]
	// Around calls, a value that is kept costs a spill, so only dear ones are worth it.
	crowded := l.anywhere && l.hasHotCall()
	// An operand that was left in the loop for being free there is made again outside.
	movable := func(v *ir.Value) bool {
		return !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool {
			return l.isInside(arg) && !(isFreeInPlace(arg) && arg.Op.IsPure() && (len(arg.Args) == 0 || !l.isInside(arg.Args[0]) && !l.isInside(arg.Args[1])))
		})
	}
	move := func(v *ir.Value) {
		for i, arg := range v.Args {
			if l.isInside(arg) {
				v.Args[i] = l.f.NewValue(arg.Op, arg.Type, arg.Args...)
				v.Args[i].Pos = arg.Pos
				preheader.Append(v.Args[i])
			}
		}
		preheader.Append(v)
		changed = true
	}
	for _, b := range l.Blocks {
		if b.Cold {
			continue
		}
		// leading holds while nothing in the iteration can have had an effect or guarded what follows.
		leading, kept := b == l.Header, b.Values[:0]
		for i, v := range b.Values {
			wanted := false
			switch {
			case isDivision(v) && (v.Args[1].Op != ir.OpConst || v.Args[1].Int <= 0), v.Op == ir.OpMachine && v.Flags&ir.Invariant != 0:
				wanted = leading
			case v.Op.IsPure():
				wanted = !isFreeInPlace(v) && (!crowded || v.Op == ir.OpDiv || v.Op == ir.OpSqrt || isDivision(v))
			case v.Op == ir.OpLoad:
				wanted = (leading || v.Args[0].Op == ir.OpAddress && !l.anywhere) && l.keeps(v)
			case v.Op == ir.OpNullCheck || v.Op == ir.OpCheck:
				wanted = leading && (b.Kind != ir.Invoke || i < len(b.Values)-1)
			}
			if wanted && movable(v) {
				// What a flag promised may have rested on a branch that v is now ahead of.
				if !leading {
					v.Flags &^= ir.NonNull | ir.NonNegative
				}
				move(v)
				continue
			}
			kept, leading = append(kept, v), leading && !v.HasEffect()
		}
		b.Values = kept
	}
	return changed
}

// hasHotCall reports whether iterations usually make a call that will remain one.
func (l *loopSurvey) hasHotCall() bool {
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpCall && !b.Cold && (v.Callee() == nil || !v.Callee().Has(ir.InlineLate)) {
				return true
			}
		}
	}
	return false
}
