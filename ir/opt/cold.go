package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// markCold marks the blocks that can only end in a throw, and those that only
// exceptions and other cold blocks lead to. A loop is never cold for what follows it.
func (o *Optimizer) markCold() bool {
	f := o.f
	work := o.blocks[:0]
	// The unwinder itself ends in no other way, and is what makes a throw fast.
	unwinds := f.Symbol.Flags&(ir.Kernel|ir.NoReturn|ir.NoThrow) == ir.Kernel|ir.NoReturn
	for _, b := range f.Blocks {
		if !unwinds && (b.Kind == ir.Unreachable || o.callsDeadEnd(b)) {
			b.Cold = true
			work = append(work, b)
		}
	}
	// marks holds the blocks that can only throw, then the blocks that are hot.
	o.marks = ir.Zeroed(o.marks, f.NumBlocks())
	for _, b := range work {
		o.marks[b.ID] = true
	}
	escapes := func(b *ir.Block) bool { return !o.marks[b.ID] }
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for _, pred := range b.Preds {
			if escapes(pred) && !slices.ContainsFunc(normalSuccs(pred), escapes) {
				pred.Cold, o.marks[pred.ID] = true, true
				work = append(work, pred)
			}
		}
	}
	clear(o.marks)
	if entry := f.Blocks[0]; !entry.Cold {
		o.marks[entry.ID] = true
		work = append(work, entry)
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for _, succ := range normalSuccs(b) {
			if !succ.Cold && !o.marks[succ.ID] {
				o.marks[succ.ID] = true
				work = append(work, succ)
			}
		}
	}
	for _, b := range f.Blocks {
		b.Cold = !o.marks[b.ID]
	}
	o.blocks = work
	return false
}

// markSlowPaths reads the idiom of a function that asks to be inlined and has a way
// through with no call: its calls of functions that ask not to be are seldom made.
func (o *Optimizer) markSlowPaths() bool {
	late := o.f.Symbol.Has(ir.InlineLate)
	if len(o.f.Blocks) == 1 || !late && !o.f.Symbol.Has(ir.PreferInline) {
		return false
	}
	isCall := func(v *ir.Value) bool { return v.Op == ir.OpCall }
	isSlow := func(v *ir.Value) bool { return isCall(v) && (late || v.Callee() != nil && v.Callee().Has(ir.NoInline)) }
	o.marks = ir.Zeroed(o.marks, o.f.NumBlocks())
	var hasFastPath func(b *ir.Block) bool
	hasFastPath = func(b *ir.Block) bool {
		if o.marks[b.ID] || b.Cold || slices.ContainsFunc(b.Values, isCall) {
			return false
		}
		o.marks[b.ID] = true
		return b.Kind == ir.Return || slices.ContainsFunc(normalSuccs(b), hasFastPath)
	}
	if hasFastPath(o.f.Blocks[0]) {
		for _, b := range o.f.Blocks {
			b.Cold = b.Cold || slices.ContainsFunc(b.Values, isSlow)
		}
	}
	return false
}

func normalSuccs(b *ir.Block) []*ir.Block {
	if b.Kind == ir.Invoke {
		return b.Succs[:1]
	}
	return b.Succs
}

// callsDeadEnd spares the inliner the throw helpers that propagate has yet to cut short.
func (o *Optimizer) callsDeadEnd(b *ir.Block) bool {
	return o.optimizing && !b.Cold && slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpCall && o.neverReturns(v) })
}

func (o *Optimizer) neverReturns(call *ir.Value) bool {
	callee := call.Callee()
	return callee != nil && (callee.Has(ir.NoReturn) || o.optimizing && o.program.NeverReturns(callee))
}
