package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Propagation is one walk down the dominator tree that folds each operation, and
// cuts each edge that turns out not to be taken before it reaches what the edge
// leads to. So constants flow only along edges that can run.
//
// When optimising, the same walk carries what is known at each point, so that one
// discovery feeds the next at once: the pure values computed so far (numbering.go),
// the outcomes of branches and checks (facts.go), and the contents of memory
// (memory.go). At the end of a block it asks what that says of the blocks ahead
// (thread.go, induction.go).
type walk struct {
	*Optimizer
	learning bool // knowledge is carried along
	again    bool // another round is likely to find more

	states    []blockState // by block ID
	scopes    []scope
	numbering numbering
	facts     facts
	memory    memory
	threads   []thread
	trends    []trend // by phi ID; these last from round to round
	hasChecks bool    // some check is left that a trend might remove
	newTrends bool
	hasLoops  bool // Optimizer.loops is for this round
}

type blockState struct {
	visited bool
	memory  []cell // at its end
}

// A scope is a block on the way down from the entry, and how much was known before it.
type scope struct {
	block           *ir.Block
	numbered, facts int
}

// The rounds of one propagation. Past the usual ones, only a loop's checks are worth looking for.
const usualWalks, maxWalks = 2, 3

func (o *Optimizer) propagate() bool { return o.walkUntilSettled(o.optimizing) }

// fold is propagate with nothing carried along the walk, at a third of the cost.
func (o *Optimizer) fold() bool { return o.walkUntilSettled(false) }

func (o *Optimizer) walkUntilSettled(learning bool) bool {
	w := &o.walk
	w.Optimizer, w.trends, w.learning = o, w.trends[:0], learning
	for round := 1; ; round++ {
		w.again, w.hasChecks, w.newTrends = false, false, false
		w.visitAll()
		if w.applyThreads() {
			w.again, w.trends = true, w.trends[:0]
		}
		again := o.tidy() || w.again
		if forChecks := w.hasChecks && w.newTrends; round == maxWalks || !forChecks && (!again || round == usualWalks) {
			return true
		}
	}
}

func (w *walk) visitAll() {
	w.dominators.Compute(w.f)
	w.states, w.scopes, w.threads = ir.Zeroed(w.states, w.f.NumBlocks()), w.scopes[:0], w.threads[:0]
	if w.learning {
		w.hasLoops = false
		w.numbering.reset(w.f.NumValues())
		w.facts.reset(w.f)
		w.memory.reset()
	}
	for i, b := range w.dominators.Preorder {
		if i > 0 && !slices.ContainsFunc(b.Preds, w.visited) {
			// Only a cycle with two ways in can still be entered from a block that is yet to come.
			if slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return !w.dominators.Dominates(b, pred) }) {
				w.again = true
			} else {
				b.MakeUnreachable()
			}
			continue
		}
		if w.learning {
			w.enter(b)
		}
		w.visit(b)
		w.states[b.ID].visited = true
		if w.learning {
			w.leave(b)
		}
	}
}

func (w *walk) visited(b *ir.Block) bool { return w.states[b.ID].visited }

// enter forgets what does not dominate b, and learns from the way into it.
func (w *walk) enter(b *ir.Block) {
	for parent := w.dominators.Parent(b); len(w.scopes) > 0 && w.scopes[len(w.scopes)-1].block != parent; {
		left := w.scopes[len(w.scopes)-1]
		w.scopes = w.scopes[:len(w.scopes)-1]
		w.numbering.forget(left.numbered)
		w.facts.forget(left.facts)
	}
	w.scopes = append(w.scopes, scope{b, w.numbering.mark(), w.facts.mark()})
	// Most dead ends are one call of a throw helper, which no fact improves.
	if len(b.Preds) == 1 && (b.Kind != ir.Unreachable || len(b.Values) > 1) {
		w.learnEdge(b.Preds[0], b.SuccIndex(0))
	}
	w.mergeMemory(b)
}

func (w *walk) leave(b *ir.Block) {
	if len(b.Succs) > 0 {
		w.states[b.ID].memory = w.memory.save()
	}
	for i, succ := range b.Succs {
		if len(succ.Preds) < 2 || succ.Handles != nil {
			continue
		}
		back := w.dominators.Index(succ) <= w.dominators.Index(b)
		if !back && !isThreadable(succ) || len(b.Succs) > 2 && !back {
			continue
		}
		mark, numbered := w.facts.mark(), w.numbering.mark()
		if w.learnEdge(b, i); back {
			w.studyBackEdge(b, i)
		} else {
			w.planThread(b, i)
		}
		w.facts.forget(mark)
		w.numbering.forget(numbered)
	}
}

// learnEdge records what must be so for control to go from b to Succs[succ].
func (w *walk) learnEdge(b *ir.Block, succ int) {
	switch {
	case b.Kind == ir.Branch:
		w.facts.assume(b.Controls[0], succ == 0)
	case b.Kind == ir.Switch && succ > 0:
		w.facts.relate(ir.OpEq, b.Controls[0], w.f.Const(ir.I32, int64(succ-1)))
	case b.Kind == ir.Invoke && succ == 0:
		w.learnReturn(b.Last())
	}
}

// learnReturn records what follows from an operation's not throwing.
func (w *walk) learnReturn(v *ir.Value) {
	switch v.Op {
	case ir.OpCheck:
		w.facts.assume(v.Args[0], false)
	case ir.OpNullCheck:
		w.facts.setChecked(v.Args[0])
	case ir.OpCall:
		if callee := v.Callee(); callee != nil && callee.Has(ir.Idempotent) {
			w.numbering.add(v)
		}
	}
}

func (w *walk) visit(b *ir.Block) {
	values, _ := w.rebuild(b)
	for i, v := range values {
		indirect := v.Op == ir.OpCall && v.Args[0].Op != ir.OpAddress
		if w.resolve(v.Args, v.Op != ir.OpPhi); indirect && v.Args[0].Op == ir.OpAddress {
			w.devirtualized = true
		}
		invoked := b.Kind == ir.Invoke && i == len(values)-1
		w.builder.Pos = v.Pos
		if better := w.improve(v); better == nil {
			if invoked {
				b.KeepEdge(0)
			}
			continue
		} else if better != v {
			v.ReplaceWith(better)
			continue
		}
		b.Values = append(b.Values, v)
		if v.Op < ir.OpCall {
			continue
		}
		if invoked && !v.MayThrow() {
			b.KeepEdge(0)
			invoked = false
		}
		if w.alwaysFails(v) && b.Kind != ir.TailCall {
			w.cutShort(b, values[i+1:], invoked)
			return
		}
		if w.learning && !invoked {
			w.learnReturn(v)
		}
	}
	w.resolve(b.Controls, true)
	w.foldEnd(b)
}

// resolve skips copies among operands and, if they are used here, puts in the constants they are known to equal.
func (w *walk) resolve(operands []*ir.Value, here bool) {
	for i, v := range operands {
		if v.Op == ir.OpCopy {
			v = v.Original()
			operands[i] = v
		}
		if w.learning && here {
			if leaf := w.facts.of(v).equals; leaf != nil {
				operands[i] = leaf
			}
		}
	}
}

// improve returns a value to use in place of v, or v itself, or nil if v is an effect that can go.
func (w *walk) improve(v *ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpCheck:
		if holds, known := w.truthOf(v.Args[0]); !known {
			w.hasChecks = true
		} else if !holds {
			return nil
		} else {
			failure := v.Symbol()
			v.Args[0] = w.f.Const(ir.I32, 1)
			if failure.Signature != nil && (failure.Has(ir.NoReturn) || w.optimizing && w.program.NeverReturns(failure)) {
				v.Reset(ir.OpCall, w.f.Address(failure, 0))
				v.Aux = failure.Signature
			}
		}
		return v
	case ir.OpNullCheck:
		if v.Args[0].IsNonNull() || w.learning && w.facts.passes(v) {
			return nil
		}
		return v
	case ir.OpKeepAlive:
		if v.Args[0].Op == ir.OpConst || v.Args[0].Op == ir.OpAddress {
			return nil
		}
		return v
	}
	if folded := w.f.Fold(v); folded != v {
		return folded.Original()
	}
	if v.Op == ir.OpLoad && w.optimizing && v.Flags&ir.Volatile == 0 {
		if contents := w.fixedContents(placeOf(v, v.Args[0]), v.Flags&ir.Invariant != 0); contents != nil {
			return reinterpret(&w.builder, contents, v.Type, v.Width)
		}
	}
	switch {
	case !w.learning:
		return v
	case v.Op == ir.OpPhi:
		w.learnPhi(v)
		return v
	case v.Op.IsPure():
		if simpler := w.foldWithFacts(v); simpler != v {
			return simpler
		}
		return w.numbering.number(v)
	case v.Op == ir.OpCall && v.Callee() != nil && v.Callee().Has(ir.Idempotent) && w.numbering.find(v) != nil:
		return nil
	case v.Op == ir.OpResult && v.IsAllocation():
		w.learnAllocation(v)
		return v
	}
	return w.access(v)
}

func (w *walk) truthOf(condition *ir.Value) (holds, known bool) {
	if condition.Op == ir.OpConst || !w.learning {
		return condition.Int != 0, condition.Op == ir.OpConst
	}
	return w.facts.truthOf(condition)
}

func (w *walk) alwaysFails(v *ir.Value) bool {
	if v.Op == ir.OpCall {
		return w.neverReturns(v)
	}
	return v.Op == ir.OpNullCheck && v.Args[0].IsConst(0)
}

// cutShort ends b after an operation that never completes. The rest of its values are dropped.
func (w *walk) cutShort(b *ir.Block, rest []*ir.Value, invoked bool) {
	if invoked {
		// An invoke must have a normal successor, so that is the block to empty.
		b = b.Succs[0]
		rest, b.Values = b.Values, b.Values[:0]
	}
	for _, v := range rest {
		if v.Type != ir.Void {
			v.ReplaceWith(w.f.Const(v.Type, 0))
		}
	}
	b.MakeUnreachable()
}

func (w *walk) foldEnd(b *ir.Block) {
	taken := -1
	switch b.Kind {
	case ir.Branch:
		if x, c, ok := b.Controls[0].WithConstant(ir.OpNe); ok && c == 0 && x.Type == ir.I32 {
			b.Controls[0] = x.Original()
		}
		if holds, known := w.truthOf(b.Controls[0]); known && holds {
			taken = 0
		} else if known {
			taken = 1
		} else if w.learning {
			w.branchToCheck(b)
		}
	case ir.Switch:
		if index := b.Controls[0]; index.Op == ir.OpConst {
			if taken = 0; uint64(index.Int) < uint64(len(b.Succs)-1) {
				taken = int(index.Int) + 1
			}
		}
	}
	if taken >= 0 {
		b.KeepEdge(taken)
		b.Succs[0].Cold = b.Succs[0].Cold && b.Cold
	}
}

// branchToCheck turns a branch to a lone call of a throw helper into a check, the
// form that the loop passes know, and which needs no blocks.
func (w *walk) branchToCheck(b *ir.Block) {
	if len(b.Preds) > 1 && slices.ContainsFunc(w.threads, func(t thread) bool { return t.through == b }) {
		return
	}
	for i, failure := range b.Succs {
		if failure.Kind != ir.Unreachable || len(failure.Values) != 1 {
			continue
		}
		call := failure.Values[0]
		if call.Op != ir.OpCall || len(call.Args) != 1 || !w.neverReturns(call) || failure == b.Succs[1-i] {
			continue
		}
		failed := b.Controls[0]
		if i == 1 {
			w.builder.Pos = b.Pos
			failed = w.builder.Emit(ir.OpEq, ir.I32, failed, w.truth(false))
		}
		check := w.f.NewValue(ir.OpCheck, ir.Void, failed)
		check.Aux, check.Pos = call.Callee(), call.Pos
		b.Append(check)
		w.facts.assume(b.Controls[0], i == 1)
		b.KeepEdge(1 - i)
		return
	}
}
