package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Sizes are rough counts of machine instructions.
const (
	// A callee is inlined if it is no larger than the call plus an allowance.
	plainAllowance     = 14
	loopAllowance      = 70
	preferredAllowance = 600
	// Each argument that tells the callee something adds to the allowance.
	constantBonus = 8
	slotBonus     = 30
	objectBonus   = 60 // inlining every use of a new object may save allocating it

	// maxCandidateSize is the largest callee worth optimising to see if it can be inlined.
	maxCandidateSize = 200
	// Past maxCallerSize, a function takes in only what makes it no larger. Outside
	// loops, a quarter of that is the limit for a callee that has not asked to be inlined;
	// otherwise a small callee may go to three times that.
	maxCallerSize = 2000
	// maxInlinedFrame keeps callees' large locals out of frames that may recurse.
	maxInlinedFrame = 512
)

// sizeOf counts cold code at half, since it costs space but no time.
func sizeOf(f *ir.Func) int {
	halves := 0
	for _, b := range f.Blocks {
		size := 0
		for _, v := range b.Values {
			size += sizeOfValue(v)
		}
		if b.Kind == ir.Branch || b.Kind == ir.Switch {
			size += len(b.Succs) - 1
		}
		if b.Handles != nil {
			size += 8
		}
		if halves += size; !b.Cold {
			halves += size
		}
	}
	return halves / 2
}

func sizeOfValue(v *ir.Value) int {
	switch v.Op {
	case ir.OpParam, ir.OpCopy, ir.OpResult, ir.OpNullCheck, ir.OpTruncate, ir.OpKeepAlive, ir.OpThreadPointer:
		return 0
	case ir.OpCall:
		return 1 + len(v.Args)
	case ir.OpMove, ir.OpZero:
		return 3
	case ir.OpStore:
		if v.Flags&(ir.FieldBarrier|ir.IndirectBarrier) != 0 {
			return 3
		}
	}
	return 1
}

// chooseCalls lists the calls to inline, in the order they stand in each block.
func (o *Optimizer) chooseCalls(late bool) []site {
	sites := o.sites[:0]
	for _, b := range o.f.Blocks {
		for _, call := range b.Values {
			if call.Op != ir.OpCall || b.Kind == ir.TailCall && call == b.Last() {
				continue
			}
			ir.SkipCopies(call.Args)
			callee := call.Callee()
			if callee == nil || !o.considers(callee, b, late) {
				continue
			}
			if t, worthwhile := o.judge(call, callee); worthwhile {
				sites = append(sites, site{call, t})
			}
		}
	}
	o.sites = sites
	return sites
}

// judge decides whether to inline callee at call, and adds to the caller's size if so.
func (o *Optimizer) judge(call *ir.Value, callee *ir.Symbol) (t *Template, worthwhile bool) {
	if callee.Has(ir.NoInline) || o.isRecursive(call, callee) || !matches(call, callee.Signature) {
		return nil, false
	}
	if t = o.program.Template(callee); t == nil {
		return nil, false
	}
	if callee.Has(ir.Specialized) && call.Args[1].Op == ir.OpAddress && call.Args[1].Int == 0 {
		t = o.program.Specialize(t, call.Args[1].Symbol())
	}
	growth := t.size - sizeOfValue(call)
	if growth <= 0 || callee.Has(ir.AlwaysInline) {
		o.caller.size += growth
		return t, true
	}
	o.weighCaller()
	limit := maxCallerSize
	if !callee.Has(ir.PreferInline|ir.InlineLate) && !o.isInLoop(call) {
		limit /= 4
	} else if growth <= plainAllowance {
		limit *= 3
	}
	if o.caller.size+growth > limit || growth > o.allowance(call, callee) {
		return nil, false
	}
	o.caller.size += growth
	return t, true
}

// considers is the part of the choice that needs no look at the callee's body.
func (o *Optimizer) considers(callee *ir.Symbol, b *ir.Block, late bool) bool {
	switch {
	case late:
		return callee.Has(ir.AlwaysInline) || !b.Cold && (callee.Has(ir.InlineLate) || callee == o.FieldBarrier || callee == o.IndirectBarrier)
	case callee.Has(ir.InlineLate):
		return false
	}
	return callee.Has(ir.AlwaysInline) || o.optimizing
}

// isRecursive reports whether call is within a copy of callee already. A function may take in one level of itself.
func (o *Optimizer) isRecursive(call *ir.Value, callee *ir.Symbol) bool {
	if call.Pos.Frame == 0 && !callee.Has(ir.AlwaysInline|ir.PreferInline|ir.InlineLate|ir.Kernel) {
		return false
	}
	for frame := call.Pos.Frame; ; frame = o.f.Frames[frame].CallSite.Frame {
		if o.f.Frames[frame].Function == callee {
			return true
		}
		if frame == 0 {
			return false
		}
	}
}

// matches guards against a call through a pointer of another type, or in dead code to data, which has become direct.
func matches(call *ir.Value, signature *ir.Signature) bool {
	own := call.Aux.(*ir.Signature)
	return own == signature || signature != nil && slices.Equal(own.Params, signature.Params) && slices.Equal(own.Results, signature.Results)
}

// allowance is how much a call is worth growing its function by.
func (o *Optimizer) allowance(call *ir.Value, callee *ir.Symbol) int {
	switch caller := o.f.Symbol; {
	case call.Block.Cold:
		// A finally's Dispose must not be all that keeps an enumerator in the heap.
		if len(call.Args) == 2 && call.Args[1].IsAllocation() && !call.Args[1].Block.Cold {
			return objectBonus
		}
		return 0
	case caller.Has(ir.RunsOnce) && !o.isInLoop(call) && !callee.Has(ir.Kernel):
		return 0
	case callee.Has(ir.PreferInline|ir.InlineLate) && !isDispatcher(caller), callee == o.FieldBarrier, callee == o.IndirectBarrier:
		return preferredAllowance
	case isDispatcher(caller):
		return 0
	}
	allowance := plainAllowance
	if o.isFrequent(call) || callee == o.f.Symbol {
		allowance = loopAllowance
	}
	for _, arg := range call.Args[1:] {
		if arg.IsAllocation() {
			allowance += objectBonus
		} else if arg.Op == ir.OpSlotAddress {
			allowance += slotBonus
		} else if arg.IsLeaf() {
			allowance += constantBonus
		}
	}
	return allowance
}

// isDispatcher reports whether function goes into every caller, hot or cold, and
// so should leave its own calls for each of them to judge.
func isDispatcher(function *ir.Symbol) bool {
	return function.Has(ir.AlwaysInline) && !function.Has(ir.Kernel)
}
