package gofront

import (
	"go/token"
	"go/types"
	"math/big"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// The kernel has no heap, so every local lives in its frame, and a pointer to
// it must not outlive it. This file proves that with a points-to analysis that
// ignores fields and the order of instructions. A pointer that is turned into a
// number is no longer followed: that is how the kernel takes the responsibility.
//
// Within a function, memory is divided into places:
//
//	0         outside: globals and raw memory
//	1+2p      what parameter p points to
//	2+2p      everything that can be reached from there
//	the rest  one for each local
//
// What a function stores in and returns of the places that are not local is
// its summary, which a call maps onto the caller's places.

const outside = 0

func pointee(param int) int { return 1 + 2*param }
func beyond(param int) int  { return 2 + 2*param }

// A placeSet is never changed, so sets can share their bits.
type placeSet struct{ bits *big.Int }

func only(place int) placeSet { return placeSet{new(big.Int).SetBit(new(big.Int), place, 1)} }

func (s placeSet) has(place int) bool { return s.bits != nil && s.bits.Bit(place) != 0 }

func (s placeSet) all(yield func(int) bool) {
	for place := 0; s.bits != nil && place < s.bits.BitLen(); place++ {
		if s.has(place) && !yield(place) {
			return
		}
	}
}

// add makes s include other, and reports whether it grew.
func (s *placeSet) add(other placeSet) bool {
	switch {
	case other.bits == nil || other.bits == s.bits:
		return false
	case s.bits == nil:
		*s = other
		return true
	}
	union := new(big.Int).Or(s.bits, other.bits)
	if union.Cmp(s.bits) == 0 {
		return false
	}
	s.bits = union
	return true
}

type escapeAnalysis struct {
	*Kernel
	flows map[*ssa.Function]*flow
	order []*flow
}

// A flow is where the pointers of one function may go.
type flow struct {
	*escapeAnalysis
	function   *ssa.Function
	firstLocal int
	locals     []*ssa.Alloc
	pointsTo   map[ssa.Value]placeSet
	contents   []placeSet // for each place, where the pointers in it point
	result     placeSet
	callers    []*flow
	stale      bool
}

func (k *Kernel) checkEscapes(report *report) {
	a := &escapeAnalysis{Kernel: k, flows: map[*ssa.Function]*flow{}}
	for _, f := range k.functions {
		if takesAddressOfLocal(f.ssa) {
			a.flowOf(f.ssa)
		}
	}
	for changed := true; changed; {
		changed = false
		for i := 0; i < len(a.order); i++ {
			changed = a.order[i].solve() || changed
		}
	}
	for _, f := range a.order {
		f.report(report)
	}
}

func takesAddressOfLocal(f *ssa.Function) bool {
	for instruction := range instructions(f) {
		if local, ok := instruction.(*ssa.Alloc); ok && local.Heap {
			return true
		}
	}
	return false
}

func (a *escapeAnalysis) flowOf(function *ssa.Function) *flow {
	if f := a.flows[function]; f != nil {
		return f
	}
	f := &flow{escapeAnalysis: a, function: function, firstLocal: pointee(len(function.Params)), pointsTo: map[ssa.Value]placeSet{}, stale: true}
	a.flows[function] = f
	a.order = append(a.order, f)

	f.contents = append(f.contents, only(outside))
	for p, param := range function.Params {
		f.contents = append(f.contents, only(beyond(p)), only(beyond(p)))
		if a.shapeOf(param.Type()).hasPointers {
			f.pointsTo[param] = only(pointee(p))
		}
	}
	for instruction := range instructions(function) {
		if local, ok := instruction.(*ssa.Alloc); ok && firstCopy(local) == local {
			f.pointsTo[local] = only(len(f.contents))
			f.locals = append(f.locals, local)
			f.contents = append(f.contents, placeSet{})
		}
	}
	f.solve()
	return f
}

// solve brings f to a fixed point, and reports whether it was not at one.
func (f *flow) solve() bool {
	if !f.stale {
		return false
	}
	for f.stale {
		f.stale = false
		for instruction := range instructions(f.function) {
			f.step(instruction)
		}
	}
	return true
}

// grew notes news that may be part of f's summary.
func (f *flow) grew() {
	f.stale = true
	for _, caller := range f.callers {
		caller.stale = true
	}
}

func (f *flow) of(v ssa.Value) placeSet {
	switch v := v.(type) {
	case *ssa.Global:
		return only(outside)
	case *ssa.Alloc:
		return f.pointsTo[firstCopy(v)]
	}
	return f.pointsTo[v]
}

func (f *flow) assign(v ssa.Value, places placeSet) {
	if set := f.pointsTo[v]; places.bits != nil && f.shapeOf(v.Type()).hasPointers && set.add(places) {
		f.pointsTo[v], f.stale = set, true
	}
}

func (f *flow) load(from placeSet) (loaded placeSet) {
	for place := range from.all {
		loaded.add(f.contents[place])
	}
	return loaded
}

func (f *flow) store(to, value placeSet) {
	for place := range to.all {
		if f.contents[place].add(value) {
			f.grew()
		}
	}
}

func (f *flow) step(instruction ssa.Instruction) {
	switch i := instruction.(type) {
	case *ssa.Store:
		f.store(f.of(i.Addr), f.of(i.Val))
	case *ssa.Return:
		for _, result := range i.Results {
			if f.result.add(f.of(result)) {
				f.grew()
			}
		}
	case *ssa.UnOp:
		if i.Op == token.MUL {
			f.assign(i, f.load(f.of(i.X)))
		}
	case *ssa.Convert:
		if f.shapeOf(i.X.Type()).hasPointers {
			f.assign(i, f.of(i.X))
		} else {
			f.assign(i, only(outside))
		}
	case *ssa.Call:
		f.call(i)
	case ssa.Value:
		f.assignOperands(i, instruction)
	}
}

// assignOperands lets v point wherever the operands of its instruction do.
func (f *flow) assignOperands(v ssa.Value, instruction ssa.Instruction) {
	for _, operand := range instruction.Operands(nil) {
		f.assign(v, f.of(*operand))
	}
}

func (f *flow) call(call *ssa.Call) {
	arguments := call.Call.Args
	switch callee := call.Call.Value.(type) {
	case *ssa.Builtin:
		if callee.Name() == "copy" && f.shapeOf(elementOf(arguments[0].Type())).hasPointers {
			f.store(f.of(arguments[0]), f.load(f.of(arguments[1])))
		}
		f.assignOperands(call, call)
	case *ssa.Function:
		f.callFunction(call, callee)
	default:
		for _, candidate := range f.functions {
			if candidate.isValue && types.Identical(candidate.ssa.Signature, callee.Type().Underlying()) {
				f.callFunction(call, candidate.ssa)
			}
		}
	}
}

func (f *flow) callFunction(call *ssa.Call, function *ssa.Function) {
	arguments := call.Call.Args
	pointers := false
	for _, argument := range arguments {
		pointers = pointers || f.of(argument).bits != nil
	}
	switch pragmas := f.functionOf[function].pragmas; {
	case !pointers || pragmas.has(stub):
		f.assign(call, only(outside))
	case pragmas.has(intrinsic):
		// Those that take a pointer load through it, and may store their other arguments.
		f.assign(call, f.load(f.of(arguments[0])))
		if len(arguments) > 1 {
			f.store(f.of(arguments[0]), f.of(arguments[len(arguments)-1]))
		}
	default:
		f.applySummary(call, f.flowOf(function))
	}
}

func (f *flow) applySummary(call *ssa.Call, callee *flow) {
	if !slices.Contains(callee.callers, f) {
		callee.callers = append(callee.callers, f)
	}
	mine := []placeSet{only(outside)}
	for _, argument := range call.Call.Args {
		reached := f.load(f.of(argument))
		for reached.add(f.load(reached)) {
		}
		mine = append(mine, f.of(argument), reached)
	}
	translate := func(theirs placeSet, except int) (places placeSet) {
		for place := range theirs.all {
			if place < callee.firstLocal && place != except {
				places.add(mine[place])
			}
		}
		return places
	}
	for place := range callee.firstLocal {
		// A parameter's memory holds what lies beyond it from the start.
		f.store(mine[place], translate(callee.contents[place], beyond((place+1)/2-1)))
	}
	f.assign(call, translate(callee.result, -1))
}

func (f *flow) report(report *report) {
	escaped := f.result
	for _, contents := range f.contents[:f.firstLocal] {
		escaped.add(contents)
	}
	for i, local := range f.locals {
		switch place := f.firstLocal + i; {
		case escaped.has(place):
			report.add(positionOf(local), "%s outlives its function, and the kernel has no heap", describeLocal(local))
		case local.Heap && f.outlivesIteration(local, place):
			report.add(positionOf(local), "%s outlives its turn of the loop, and the kernel has no heap", describeLocal(local))
		}
	}
}

func describeLocal(local *ssa.Alloc) string {
	switch local.Comment {
	case "complit", "slicelit", "makeslice", "varargs", "new":
		return "this " + typeName(elementOf(local.Type()))
	}
	return local.Comment
}

// outlivesIteration reports whether a pointer to local can still be held when
// the loop declares it again, in the same memory.
func (f *flow) outlivesIteration(local *ssa.Alloc, place int) bool {
	block := local.Block()
	for _, user := range *local.Referrers() {
		if phi, ok := user.(*ssa.Phi); ok && loopVariable(phi) == local {
			block = phi.Block()
		}
	}
	for i, holder := range f.locals {
		if holder.Block() != block && holder.Block().Dominates(block) && f.contents[f.firstLocal+i].has(place) && loopsAvoiding(block, holder.Block()) {
			return true
		}
	}
	for v, places := range f.pointsTo {
		phi, ok := v.(*ssa.Phi)
		if ok && places.has(place) && loopVariable(phi) != local && phi.Block().Dominates(block) {
			return true
		}
	}
	return false
}

// loopsAvoiding reports whether a path leads from block back to it without passing avoided.
func loopsAvoiding(block, avoided *ssa.BasicBlock) bool {
	seen := map[*ssa.BasicBlock]bool{avoided: true}
	for pending := []*ssa.BasicBlock{block}; len(pending) > 0; pending = pending[1:] {
		for _, next := range pending[0].Succs {
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	return seen[block]
}

// loopVariable returns the first copy of the variable of a three-clause loop
// that phi stands for, or nil. Go makes a copy for each turn. Without closures
// one is enough, and they all share its memory.
func loopVariable(phi *ssa.Phi) *ssa.Alloc {
	for _, edge := range phi.Edges {
		if local, ok := edge.(*ssa.Alloc); !ok || local.Pos() != phi.Pos() {
			return nil
		}
	}
	return phi.Edges[0].(*ssa.Alloc)
}

// firstCopy returns the local whose memory this one uses.
func firstCopy(local *ssa.Alloc) *ssa.Alloc {
	for _, user := range *local.Referrers() {
		if phi, ok := user.(*ssa.Phi); ok && loopVariable(phi) != nil {
			return loopVariable(phi)
		}
	}
	return local
}
