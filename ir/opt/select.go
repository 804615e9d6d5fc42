package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Both arms of a converted branch always run, so they must be small.
const (
	maxSpeculated = 2
	maxSelects    = 2
)

// convertBranches replaces a branch that only chooses between cheap integers with selects.
func (o *Optimizer) convertBranches() (changed bool) {
	for range 2 {
		converted := false
		o.marks = o.marks[:0]
		for _, b := range o.f.Blocks {
			converted = b.Kind == ir.Branch && o.convertBranch(b) || converted
		}
		if !converted {
			break
		}
		o.tidy()
		changed = true
	}
	return changed
}

// isCheap reports whether v is quick, and safe to run where the source would not have.
func isCheap(v *ir.Value) bool {
	return v.Op.IsPure() && v.Type.IsInteger() && (v.Op < ir.OpDiv || v.Op > ir.OpMulHighU) && v.Flags&^ir.InArray == 0
}

// wouldStall reports whether phi is best left to the branch predictor: it says where a loop loads
// from next, as an interpreter's program counter does. A select would make that wait for b's test.
// An ordering, as in a search or a merge, is too hard to predict for that to matter.
func (o *Optimizer) wouldStall(b *ir.Block, phi *ir.Value) bool {
	if test := b.Controls[0]; o.loopFree || test.Op >= ir.OpLt && test.Op <= ir.OpLeU {
		return false
	}
	if len(o.marks) == 0 {
		o.markAddressParts()
	}
	return int(phi.ID) < len(o.marks) && o.marks[phi.ID]
}

// markAddressParts marks the values that the addresses of loads are computed from.
func (o *Optimizer) markAddressParts() {
	o.marks = ir.Zeroed(o.marks, o.f.NumValues())
	work := o.values[:0]
	for _, b := range o.f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpLoad {
				work = append(work, v.Args[0])
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		if work = work[:len(work)-1]; !o.marks[v.ID] && (v.Op == ir.OpPhi || v.Op.IsPure()) {
			o.marks[v.ID], work = true, append(work, v.Args...)
		}
	}
	o.values = work
}

func (o *Optimizer) convertBranch(b *ir.Block) bool {
	var arms []*ir.Block
	var joins [2]*ir.Block
	var edges [2]int
	for i, succ := range b.Succs {
		if len(succ.Preds) == 1 && succ.Kind == ir.Jump && succ.Cold == b.Cold && len(succ.Values) <= maxSpeculated &&
			!slices.ContainsFunc(succ.Values, func(v *ir.Value) bool { return !isCheap(v) }) {
			arms, joins[i], edges[i] = append(arms, succ), succ.Succs[0], succ.PredIndex(0)
		} else {
			joins[i], edges[i] = succ, b.PredIndex(i)
		}
	}
	if joins[0] != joins[1] {
		return false
	}
	selects := 0
	for _, phi := range joins[0].Phis() {
		if phi.Args[edges[0]] != phi.Args[edges[1]] {
			if selects++; selects > maxSelects || !phi.Type.IsInteger() || o.wouldStall(b, phi) {
				return false
			}
		}
	}
	for _, arm := range arms {
		for _, v := range arm.Values {
			b.Append(v)
		}
		arm.Values = arm.Values[:0]
	}
	builder := ir.Builder{Func: o.f, Block: b, Pos: b.Pos}
	for _, phi := range joins[0].Phis() {
		phi.Args[edges[0]] = builder.Emit(ir.OpSelect, phi.Type, b.Controls[0], phi.Args[edges[0]], phi.Args[edges[1]])
	}
	b.KeepEdge(0)
	return true
}
