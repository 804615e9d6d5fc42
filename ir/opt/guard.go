package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

const (
	// A call with more than maxTargets is left to the branch predictor.
	maxTargets = 8
	// fewTargets are worth testing for even outside a loop.
	fewTargets       = 3
	maxLikelyTargets = 5
	// A tinyTarget costs less than the call to it.
	tinyTarget = 9
	// maxGuardDepth is how deeply the calls in guarded targets are guarded in turn.
	maxGuardDepth = 3
)

// A Target is a function that an indirect call may reach.
type Target struct {
	Function *ir.Symbol
	// Class, if the call loads its target from a table, may be the one table that holds Function.
	Class *ir.Symbol
	// Likely targets are thought to get most of the calls.
	Likely bool
}

// guardCalls tests the target of an indirect call against each of the few that it
// can have, and calls directly those that are then worth inlining. The indirect
// call stays as the last resort, so the list need not be complete.
func (o *Optimizer) guardCalls() bool { return o.inlineAndTidy(o.guardDeeply) }

// inlineAndGuard saves settling a function twice. A guard that proves needless folds away.
func (o *Optimizer) inlineAndGuard() bool {
	return o.inlineAndTidy(func() bool {
		inlined := o.inlineDeeply()
		return o.guardDeeply() || inlined
	})
}

func (o *Optimizer) guardDeeply() (changed bool) {
	for depth := 0; depth < maxGuardDepth && o.inlineAll(o.chooseGuards()); depth++ {
		o.inlineDeeply()
		changed = true
	}
	return changed
}

func (o *Optimizer) chooseGuards() (sites []site) {
	size := -1
	for _, b := range o.f.Blocks {
		for _, call := range b.Values {
			if call.Op != ir.OpCall || b.Cold || b.Kind == ir.TailCall || call.Callee() != nil || call.Aux.(*ir.Signature).Family == nil {
				continue
			}
			targets := o.program.Targets(call.Aux.(*ir.Signature).Family)
			likely := likelyAmong(targets)
			if len(targets) == 0 || len(targets) > maxTargets && likely == nil {
				continue
			}
			if o.weighCaller(); size < 0 {
				size = o.caller.size
			}
			chosen := o.chooseTargets(call, targets)
			if likely != nil && len(chosen) < len(targets) {
				chosen = likely
			}
			if len(chosen) > 0 {
				sites = append(sites, site{call, &Template{Packed: o.newGuard(call, chosen, len(chosen) == len(targets))}})
			}
		}
	}
	if size >= 0 {
		o.caller.size = size // the targets are judged again, as direct calls
	}
	return sites
}

// likelyAmong returns the likely targets if they are few, or nil. Those are worth testing for even
// if they stay calls: a processor predicts a few branches better than one call with a few targets.
func likelyAmong(targets []Target) (likely []Target) {
	for _, target := range targets {
		if target.Likely {
			if likely = append(likely, target); len(likely) > maxLikelyTargets {
				return nil
			}
		}
	}
	return likely
}

// chooseTargets returns those that are worth testing for in order to inline them.
func (o *Optimizer) chooseTargets(call *ir.Value, targets []Target) (chosen []Target) {
	if len(targets) > maxTargets {
		return nil
	}
	var tiny []Target
	for _, target := range targets {
		if t, worthwhile := o.judge(call, target.Function); worthwhile && !t.HasClauses() {
			if chosen = append(chosen, target); t.size <= tinyTarget {
				tiny = append(tiny, target)
			}
		}
	}
	// The tests slow down the calls that fail them, so they must catch most calls, or be few and save nearly all the cost.
	if 2*len(chosen) > len(targets) && (len(targets) <= fewTargets || o.isInLoop(call)) {
		return chosen
	}
	if len(tiny) <= 2 && len(targets) <= 4*len(tiny) {
		return tiny
	}
	return nil
}

// guard is the Origin of the functions that newGuard makes.
type guard struct{}

// dropFrame makes the guard just inlined as f.Blocks[first:] part of the call that it stands for.
func dropFrame(f *ir.Func, first int, call ir.Pos) {
	f.Frames = f.Frames[:len(f.Frames)-1]
	for _, b := range f.Blocks[first:] {
		b.Pos = call
		for _, v := range b.Values {
			v.Pos = call
		}
	}
}

// newGuard makes a function to inline in place of call, and gives the call the
// extra first argument that it takes: the value to test.
//
// That is the receiver's class if it can be, which is known one load sooner than
// the target, and tells what follows more.
func (o *Optimizer) newGuard(call *ir.Value, targets []Target, complete bool) *ir.Packed {
	signature, entry := call.Aux.(*ir.Signature), call.Args[0]
	byClass := entry.Op == ir.OpLoad && entry.Flags&ir.Invariant != 0 && entry.Args[0].Op == ir.OpLoad &&
		!slices.ContainsFunc(targets, func(t Target) bool { return t.Class == nil })
	if call.Args = slices.Insert(call.Args, 1, entry); byClass {
		call.Args[1] = entry.Args[0]
	}

	params := append([]ir.Type{ir.I64}, signature.Params...)
	b := &o.guardBuilder
	b.Reset(&ir.Symbol{Name: "guard", Origin: guard{}, Signature: &ir.Signature{Params: params, Results: signature.Results}})
	tested, arguments := b.Params()[0], b.Params()[1:]
	for _, target := range targets {
		expected, match, next := target.Function, b.Func.NewBlock(), b.Func.NewBlock()
		if byClass {
			expected = target.Class
		}
		b.Branch(b.Emit(ir.OpEq, ir.I32, tested, b.Func.Address(expected, 0)), match, next)
		b.Block = match
		b.Return(b.Call(target.Function, arguments...)...)
		b.Block = next
	}
	if b.Block.Cold = complete; byClass {
		tested = b.Load(ir.I64, entry.Width, tested, entry.Int, entry.Flags)
	}
	b.Return(b.CallIndirect(&ir.Signature{Params: signature.Params, Results: signature.Results}, tested, arguments...)...)
	return b.Func.Pack()
}
