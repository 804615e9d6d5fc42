package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

const (
	// A call with more than maxTargets is left to the branch predictor.
	maxTargets = 8
	// fewTargets are worth testing for even outside a loop.
	fewTargets = 3
	// A tinyTarget costs less than the call to it.
	tinyTarget = 9
)

// guardCalls tests the target of an indirect call against each of the few that it
// can have, and calls directly those that are then worth inlining. The indirect
// call stays as the last resort, so the list need not be complete.
func (o *Optimizer) guardCalls() bool {
	var sites []site
	size := -1
	for _, b := range o.f.Blocks {
		for _, call := range b.Values {
			if call.Op != ir.OpCall || b.Cold || b.Kind == ir.TailCall || call.Callee() != nil {
				continue
			}
			signature := call.Aux.(*ir.Signature)
			if signature.Family == nil {
				continue
			}
			targets := o.program.Targets(signature.Family)
			if len(targets) == 0 || len(targets) > maxTargets {
				continue
			}
			if size < 0 {
				size = o.weighCaller()
			}
			if chosen := o.chooseTargets(call, targets, &size); len(chosen) > 0 {
				sites = append(sites, site{call, &Template{body: newGuard(signature, chosen, len(chosen) == len(targets))}})
			}
		}
	}
	for _, s := range sites {
		s.call.Args = slices.Insert(s.call.Args, 0, s.call.Args[0])
	}
	return o.inlineAll(sites)
}

func (o *Optimizer) chooseTargets(call *ir.Value, targets []*ir.Symbol, size *int) (chosen []*ir.Symbol) {
	var tiny []*ir.Symbol
	for _, target := range targets {
		if t, worthwhile := o.judge(call, target, size); worthwhile {
			if chosen = append(chosen, target); t.size <= tinyTarget {
				tiny = append(tiny, target)
			}
		}
	}
	// The tests slow down the calls that fail them, so they must catch most calls, or be few and save nearly all the cost.
	if 2*len(chosen) > len(targets) && (len(targets) <= fewTargets || o.loops.Depth(call.Block) > 0) {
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

// newGuard makes a function of a call's target and arguments, to inline in its place.
func newGuard(signature *ir.Signature, targets []*ir.Symbol, complete bool) *ir.Func {
	params := append([]ir.Type{ir.I64}, signature.Params...)
	b := ir.NewBuilder(&ir.Symbol{Name: "guard", Origin: guard{}, Signature: &ir.Signature{Params: params, Results: signature.Results}})
	actual, arguments := b.Params()[0], b.Params()[1:]
	for _, target := range targets {
		match, next := b.Func.NewBlock(), b.Func.NewBlock()
		b.Branch(b.Emit(ir.OpEq, ir.I32, actual, b.Func.Address(target, 0)), match, next)
		b.Block = match
		b.Return(b.Call(target, arguments...)...)
		b.Block = next
	}
	b.Block.Cold = complete
	b.Return(b.CallIndirect(&ir.Signature{Params: signature.Params, Results: signature.Results}, actual, arguments...)...)
	return b.Func
}
