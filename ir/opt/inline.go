package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// maxInlineDepth is how deeply calls may be inlined before the function is settled.
const maxInlineDepth = 4

// inline replaces the calls that policy.go chooses with copies of their callees.
func (o *Optimizer) inline() bool { return o.inlineAndTidy(o.inlineDeeply) }

// inlineLate is inline for the calls that were kept for their flags, and for barriers.
func (o *Optimizer) inlineLate() bool {
	return o.inlineAndTidy(func() bool { return o.inlineAll(o.chooseCalls(true)) })
}

func (o *Optimizer) inlineAndTidy(inline func() bool) bool {
	o.caller = caller{heat: o.caller.heat[:0]}
	if !inline() {
		return false
	}
	o.tidy()
	return true
}

// inlineDeeply also judges the calls that came in with the callees, now that it
// is known where they stand. That is far cheaper than settling in between.
func (o *Optimizer) inlineDeeply() (changed bool) {
	for depth := 0; depth < maxInlineDepth && o.inlineAll(o.chooseCalls(false)); depth++ {
		changed = true
	}
	return changed
}

// A site is a call to inline.
type site struct {
	call     *ir.Value
	template *Template
}

func (o *Optimizer) inlineAll(sites []site) bool {
	// Going from last to first, splitting a block moves each value only once.
	for _, s := range slices.Backward(sites) {
		known := s.call.Args[1:]
		if s.template.Symbol.Has(ir.Specialized) {
			known = known[1:]
		}
		o.unfolded = o.unfolded || slices.ContainsFunc(known, (*ir.Value).IsLeaf)
		o.inlineCall(s.call, s.template.Packed)
	}
	return len(sites) > 0
}

func (o *Optimizer) inlineCall(call *ir.Value, callee *ir.Packed) {
	f, b := o.f, call.Block
	at := len(b.Values) - 1
	for b.Values[at] != call {
		at--
	}
	invoked := b.Kind == ir.Invoke && at == len(b.Values)-1
	if callee.IsStraight() && !invoked && len(b.Values)-at < maxShifted {
		o.splice(b, at, callee)
		return
	}
	var after *ir.Block
	if invoked {
		after = b.Succs[0]
	} else {
		after = f.SplitBlock(b, at+1)
	}
	b.Values = b.Values[:at]

	first := len(f.Blocks)
	f.Include(callee, call.Pos, b.Clause, call.Args[1:])
	if callee.Symbol.Origin == (guard{}) {
		dropFrame(f, first, call.Pos)
	}
	if b.Clause != nil {
		o.addExceptionEdges(first, b)
	}
	b.MakeUnreachable()
	b.Kind, b.Pos = ir.Jump, call.Pos
	b.AddEdge(f.Blocks[first])

	o.caller.noteInlining(b, after, f.Blocks[first:], callee.Symbol.Origin == guard{} && o.isFrequent(call))
	for _, block := range f.Blocks[first:] {
		block.Cold = block.Cold || b.Cold
		if block.Kind == ir.Return {
			block.AddEdge(after)
		}
	}
	for _, v := range after.Values {
		if v.Op != ir.OpResult || v.Args[0] != call {
			break
		}
		number, flags := v.Int, v.Flags
		if v.IsAllocation() {
			flags |= ir.NonNull
		}
		v.Reset(ir.OpPhi)
		v.Flags = flags
		for _, pred := range after.Preds {
			v.Args = append(v.Args, pred.Controls[number])
		}
		if len(v.Args) == 1 {
			v.ReplaceWith(v.Args[0])
		}
	}
	for _, pred := range after.Preds {
		pred.Kind, pred.Controls = ir.Jump, pred.Controls[:0]
	}
}

// maxShifted keeps splicing from taking quadratic time in a long block.
const maxShifted = 200

// splice is the short way for the commonest callee, a single block: it replaces the call at b.Values[at].
func (o *Optimizer) splice(b *ir.Block, at int, callee *ir.Packed) {
	call := b.Values[at]
	values, results := o.f.IncludeStraight(callee, call.Pos, call.Args[1:], b)
	end := at + 1
	for ; end < len(b.Values) && b.Values[end].Op == ir.OpResult; end++ {
		b.Values[end].ReplaceWith(results[b.Values[end].Int])
	}
	b.Values = slices.Replace(b.Values, at, end, values...)
}

// addExceptionEdges lets whatever may throw in f.Blocks[first:] reach the pads of
// invoke, whose call those blocks replace.
func (o *Optimizer) addExceptionEdges(first int, invoke *ir.Block) {
	pads := invoke.Succs[1:]
	edges := make([]int, len(pads))
	for i := range pads {
		edges[i] = invoke.PredIndex(i + 1)
	}
	connect := func(b *ir.Block) {
		for i, pad := range pads {
			b.AddEdgeLike(pad, edges[i])
		}
	}
	for _, b := range o.f.Blocks[first:] {
		end := len(b.Values)
		if b.Kind == ir.Invoke {
			if end--; len(slices.Collect(b.Clause.Pads)) > len(b.Succs)-1 {
				connect(b)
			}
		}
		for i := end - 1; i >= 0; i-- {
			if b.Values[i].MayThrow() {
				rest := o.f.SplitBlock(b, i+1)
				b.Kind, b.Clause, b.Pos = ir.Invoke, invoke.Clause, b.Last().Pos
				b.AddEdge(rest)
				connect(b)
			}
		}
	}
}
