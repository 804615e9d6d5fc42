package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// tidy ends most passes. It removes unreachable blocks, copies, phis that choose
// nothing, unused values and slots, and blocks that only pass control on. It
// reports whether it removed a choice, which may let values fold further.
func (o *Optimizer) tidy() bool {
	changed := false
	for {
		o.f.RemoveUnreachable()
		changed = o.removeTrivialPhis() || changed
		o.removeDeadValues()
		if len(o.f.Blocks) == 1 || !o.straighten() {
			return changed
		}
	}
}

func (o *Optimizer) removeTrivialPhis() (changed bool) {
	for again := len(o.f.Blocks) > 1; again; {
		again = false
		for _, b := range o.f.Blocks {
			for _, v := range b.Values {
				if v.Op == ir.OpCopy {
					continue
				} else if v.Op != ir.OpPhi {
					break
				}
				if only := o.f.Fold(v); only != v {
					v.ReplaceWith(only)
					again, changed = true, true
				}
			}
		}
	}
	return changed
}

// removeDeadValues keeps what has an effect and what that uses, skipping copies
// on the way, and counts the uses of each value.
func (o *Optimizer) removeDeadValues() {
	f := o.f
	o.uses, o.marks = ir.Zeroed(o.uses, f.NumValues()), ir.Zeroed(o.marks, len(f.Slots))
	uses, usedSlots, work := o.uses, o.marks, o.values[:0]
	use := func(operands []*ir.Value) {
		for i, v := range operands {
			if v.Op == ir.OpCopy {
				v = v.Original()
				operands[i] = v
			}
			if uses[v.ID]++; uses[v.ID] > 1 {
				continue
			}
			if v.Op == ir.OpSlotAddress {
				usedSlots[v.Slot().Index] = true
			} else if len(v.Args) > 0 && !v.HasEffect() {
				work = append(work, v)
			}
		}
	}
	for _, b := range f.Blocks {
		use(b.Controls)
		for _, v := range b.Values {
			if v.HasEffect() {
				use(v.Args)
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		use(v.Args)
	}
	o.values = work
	for _, b := range f.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool { return uses[v.ID] == 0 && !v.HasEffect() })
	}
	f.Slots = slices.DeleteFunc(f.Slots, func(s *ir.Slot) bool { return !usedSlots[s.Index] && !s.Retained })
	for i, s := range f.Slots {
		s.Index = int32(i)
	}
}

// straighten merges and bypasses blocks. It reports whether that may have left dead values.
func (o *Optimizer) straighten() (again bool) {
	f := o.f
	gone := func(b *ir.Block) bool { return len(b.Preds) == 0 && b != f.Blocks[0] }
	for _, b := range f.Blocks {
		if gone(b) {
			continue
		}
		for {
			if b.Kind == ir.Invoke && !b.Last().MayThrow() || isPointlessChoice(b) {
				b.KeepEdge(0)
				again = true
			}
			if b.Kind != ir.Jump || len(b.Succs[0].Preds) != 1 || b.Succs[0] == b {
				break
			}
			if len(b.Succs[0].Phis()) > 0 {
				again = true
				break
			}
			next := b.Succs[0]
			for _, v := range next.Values {
				b.Append(v)
			}
			b.TakeEnd(next)
			next.Values, next.Preds = next.Values[:0], next.Preds[:0]
		}
		if o.onlyForwards(b) {
			again = o.bypass(b) || again
		}
	}
	if !again {
		f.Blocks = slices.DeleteFunc(f.Blocks, gone)
	}
	return again
}

// isPointlessChoice reports whether all the ways out of a branch or switch do the same.
func isPointlessChoice(b *ir.Block) bool {
	if b.Kind != ir.Branch && b.Kind != ir.Switch {
		return false
	}
	to := b.Succs[0]
	for _, succ := range b.Succs[1:] {
		if succ != to {
			return false
		}
	}
	first := slices.Index(to.Preds, b)
	for _, phi := range to.Phis() {
		for i, pred := range to.Preds {
			if pred == b && phi.Args[i] != phi.Args[first] {
				return false
			}
		}
	}
	return true
}

// onlyForwards reports whether b just jumps, with at most phis that feed the next block's.
func (o *Optimizer) onlyForwards(b *ir.Block) bool {
	if b.Kind != ir.Jump || b.Handles != nil || b.Succs[0] == b || len(b.Preds) == 0 || len(b.Phis()) != len(b.Values) {
		return false
	}
	if len(b.Values) == 0 {
		return true
	}
	edge, forwarded, uses := b.PredIndex(0), int32(0), int32(0)
	for _, phi := range b.Succs[0].Phis() {
		if phi.Args[edge].Block == b {
			forwarded++
		}
	}
	for _, phi := range b.Values {
		uses += o.uses[phi.ID]
	}
	return forwarded == uses
}

// bypass sends the predecessors of a block that only forwards straight on, where
// they can go. It reports whether there is more to tidy.
func (o *Optimizer) bypass(b *ir.Block) (again bool) {
	to := b.Succs[0]
	phis := to.Phis()
	for i := len(b.Preds) - 1; i >= 0; i-- {
		pred := b.Preds[i]
		if pred.Kind == ir.Invoke {
			continue
		}
		edge := slices.Index(to.Preds, b)
		through := func(phi *ir.Value) *ir.Value {
			if arg := phi.Args[edge]; arg.Block == b {
				return arg.Args[i]
			}
			return phi.Args[edge]
		}
		// Two edges between the same blocks are interchangeable only if the phis agree.
		if other := slices.Index(to.Preds, pred); other >= 0 {
			if slices.ContainsFunc(phis, func(phi *ir.Value) bool { return phi.Args[other] != through(phi) }) {
				continue
			}
			again = true
		}
		for _, phi := range phis {
			phi.Args = append(phi.Args, through(phi))
			o.uses[through(phi).ID]++
		}
		pred.RedirectEdge(b.SuccIndex(i), to)
		again = again || len(b.Values) > 0
	}
	if len(b.Preds) == 0 {
		b.MakeUnreachable()
		again = again || len(to.Preds) == 1
	}
	return again
}
