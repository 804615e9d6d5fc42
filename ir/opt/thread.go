package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Jump threading gives an edge its own copy of the small block it enters, when
// the edge decides that block's branch. The walk plans these with its facts, and
// they are made when it is over.
type thread struct {
	from, through *ir.Block
	taken         int // or undecided
}

// An undecided thread copies the branch too, so that it can test a comparison
// directly rather than a truth value that went through a phi.
const undecided = -1

// maxCopiedValues is the most operations that are duplicated to save a branch.
const maxCopiedValues = 6

func isThreadable(b *ir.Block) bool {
	if b.Kind != ir.Branch {
		return false
	}
	body := b.Values[len(b.Phis()):]
	return len(body) <= maxCopiedValues && !slices.ContainsFunc(body, func(v *ir.Value) bool { return v.Op == ir.OpCall })
}

func (w *walk) planThread(from *ir.Block, succ int) {
	through := from.Succs[succ]
	// Going around a loop's header would give the loop a second way in.
	if slices.ContainsFunc(through.Preds, func(pred *ir.Block) bool { return w.dominators.Index(pred) >= w.dominators.Index(through) }) {
		return
	}
	edge, tested := from.PredIndex(succ), through.Controls[0].Original()
	if condition := w.onEdge(tested, through, edge); condition != nil {
		if holds, known := w.facts.truthOf(condition); known && holds {
			w.threads = append(w.threads, thread{from, through, 0})
			return
		} else if known {
			w.threads = append(w.threads, thread{from, through, 1})
			return
		}
	}
	copied := len(through.Values) - len(through.Phis())
	if x, c, ok := tested.WithConstant(ir.OpEq); ok && c == 0 {
		tested, copied = x, copied-1
	}
	if tested.Op == ir.OpPhi && tested.Block == through && copied == 0 && !from.Cold {
		if arg := tested.Args[edge].Original(); arg.Op.IsComparison() && arg.Block == from {
			w.threads = append(w.threads, thread{from, through, undecided})
		}
	}
}

// onEdge returns an existing value that v will equal when b is entered by edge, or nil.
func (w *walk) onEdge(v *ir.Value, b *ir.Block, edge int) *ir.Value {
	switch v = v.Original(); {
	case v.Block != b:
		return v
	case v.Op == ir.OpPhi:
		return v.Args[edge].Original()
	case !v.Op.IsPure() || len(v.Args) == 0 || len(v.Args) > 2:
		return nil
	}
	x, y := w.onEdge(v.Args[0], b, edge), w.onEdge(v.Args[len(v.Args)-1], b, edge)
	switch {
	case x == nil || y == nil:
	case x.Op == ir.OpConst && y.Op == ir.OpConst:
		if result, ok := ir.Evaluate(v, x.Int, y.Int, 0); ok {
			return w.f.Const(v.Type, result)
		}
	case v.Op.IsComparison() && x.Type.IsInteger():
		if holds, known := w.facts.decide(v.Op, x, y); known {
			return w.truth(holds)
		}
	}
	return nil
}

func (w *walk) applyThreads() bool {
	if len(w.threads) == 0 {
		return false
	}
	// In this order no copy gains a second predecessor.
	slices.SortStableFunc(w.threads, func(a, b thread) int { return w.dominators.Index(a.through) - w.dominators.Index(b.through) })
	w.f.RemoveUnreachable()
	w.f.RemoveCopies()
	d := w.newDuplicator()
	for _, t := range w.threads {
		succ := slices.Index(t.from.Succs, t.through)
		if t.through.Kind != ir.Branch || len(t.through.Preds) < 2 || succ < 0 || slices.Contains(t.from.Succs[succ+1:], t.through) {
			continue
		}
		twin := d.duplicate(t.from, succ)
		if twin.Kind = ir.Jump; t.taken == undecided {
			twin.Kind, twin.Controls = ir.Branch, append(twin.Controls, t.through.Controls...)
		}
		for i, next := range t.through.Succs {
			if t.taken == i || t.taken == undecided {
				twin.AddEdgeLike(next, t.through.PredIndex(i))
			}
		}
	}
	return d.finish()
}
