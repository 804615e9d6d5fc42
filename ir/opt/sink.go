package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// sink moves arithmetic down to the block that needs it, so that the iterations
// and paths that do not are spared. What only phis need goes to the very end of its
// block, where a counter's next value can share the register of its last.
func (o *Optimizer) sink() bool {
	if o.loopFree {
		return false
	}
	d := &o.dominators
	d.Compute(o.f)
	o.loops.Compute(o.f, d)
	// For each value: the nearest block above all its uses so far, and whether an operation there is one.
	o.blocks, o.marks = ir.Zeroed(o.blocks, o.f.NumValues()), ir.Zeroed(o.marks, o.f.NumValues())
	needed, early := o.blocks, o.marks
	use := func(v *ir.Value, in *ir.Block, byOperation bool) {
		if v.Block == nil {
			return
		}
		if old := needed[v.ID]; old == nil {
			needed[v.ID] = in
		} else if old != in {
			needed[v.ID] = d.Common(old, in)
		}
		early[v.ID] = early[v.ID] || byOperation && in == v.Block
	}
	for _, b := range d.Blocks {
		for _, phi := range b.Phis() {
			for i, arg := range phi.Args {
				use(arg, b.Preds[i], false)
			}
		}
	}
	for _, b := range slices.Backward(d.Blocks) {
		for _, v := range b.Controls {
			use(v, b, true)
		}
		var last []*ir.Value
		for i, v := range slices.Backward(b.Values[len(b.Phis()):]) {
			switch to := needed[v.ID]; {
			case to == nil || !v.Op.IsPure() || len(v.Args) == 0:
			case to != b && o.isWorthSinking(v, to):
				at := slices.IndexFunc(to.Values, func(v *ir.Value) bool { return v.Op != ir.OpPhi && v.Op != ir.OpResult && v.Op != ir.OpCaught })
				if at < 0 {
					at = len(to.Values)
				}
				b.Values = slices.Delete(b.Values, len(b.Phis())+i, len(b.Phis())+i+1)
				to.Values, v.Block = slices.Insert(to.Values, at, v), to
			case !early[v.ID] && b.Kind != ir.Invoke && b.Kind != ir.TailCall && hasOneVariable(v):
				b.Values = slices.Delete(b.Values, len(b.Phis())+i, len(b.Phis())+i+1)
				last = append(last, v)
			}
			for _, arg := range v.Args {
				use(arg, v.Block, true)
			}
		}
		slices.Reverse(last)
		b.Values = append(b.Values, last...)
	}
	return false
}

// hasOneVariable reports whether moving v down keeps no more values alive than before.
func hasOneVariable(v *ir.Value) bool {
	return len(v.Args) == 1 || len(v.Args) == 2 && v.Args[1].IsLeaf()
}

func (o *Optimizer) isWorthSinking(v *ir.Value, to *ir.Block) bool {
	from, into := o.loops.Of(v.Block), o.loops.Of(to)
	if into != nil && !o.loops.Contains(into, v.Block) {
		return false
	}
	return hasOneVariable(v) || into != from && v.Op == ir.OpAdd && !v.Type.IsFloat()
}

// localizeComparisons repeats a comparison in each other block that tests it, since
// comparing again is cheaper than keeping a truth value.
func (o *Optimizer) localizeComparisons() (changed bool) {
	for _, b := range o.f.Blocks {
		isRemote := func(v *ir.Value) bool { return v.Op.IsComparison() && v.Block != b }
		testsRemote := func(v *ir.Value) bool { return (v.Op == ir.OpCheck || v.Op == ir.OpSelect) && isRemote(v.Args[0]) }
		repeat := func(condition **ir.Value) {
			*condition, changed = o.f.NewValue((*condition).Op, ir.I32, (*condition).Args...), true
			(*condition).Pos = b.Pos
			b.Append(*condition)
		}
		if slices.ContainsFunc(b.Values, testsRemote) {
			values, _ := o.rebuild(b)
			for _, v := range values {
				if testsRemote(v) {
					repeat(&v.Args[0])
				}
				b.Append(v)
			}
		}
		if b.Kind == ir.Branch && isRemote(b.Controls[0]) {
			repeat(&b.Controls[0])
		}
	}
	if changed {
		o.removeDeadValues()
	}
	return changed
}
