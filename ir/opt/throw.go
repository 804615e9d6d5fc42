package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Throws says what the passes may know about throwing.
type Throws struct {
	// Throw(exception) is the function that throws.
	Throw *ir.Symbol
	// Record(exception) does all that a throw does but for finding and entering
	// the handler, which must be that of the innermost clause around the call.
	Record *ir.Symbol
	// Catches reports whether a Catch clause takes an object of exactly the class
	// thrown, and whether that is known.
	Catches func(clause *ir.Clause, thrown *ir.Symbol) (catches, known bool)
}

// branchToHandlers turns the throw of a new object into a jump, where a catch in
// the same function is sure to take it and no filter or finally comes first.
// Inlining is what brings most such pairs together.
func (o *Optimizer) branchToHandlers() (changed bool) {
	if o.Throws.Throw == nil {
		return false
	}
	for _, b := range o.f.Blocks {
		if b.Kind != ir.Invoke || b.Last().Op != ir.OpCall || b.Last().Callee() != o.Throws.Throw || b.Succs[0].Kind != ir.Unreachable {
			continue
		}
		if clause := o.knownHandler(b.Clause, b.Last().Args[1]); clause != nil && clause.Pad != nil {
			o.branchTo(clause, b)
			changed = true
		}
	}
	if changed {
		o.tidy()
	}
	return changed
}

// knownHandler does the first pass of a dispatch, from clause outward.
func (o *Optimizer) knownHandler(clause *ir.Clause, exception *ir.Value) *ir.Clause {
	if !exception.IsAllocation() {
		return nil
	}
	class := exception.Args[0].Args[1]
	for ; class.Op == ir.OpAddress && clause != nil && clause.Kind == ir.Catch; clause = clause.Outer {
		switch catches, known := o.Throws.Catches(clause, class.Symbol()); {
		case !known:
			return nil
		case catches:
			return clause
		}
	}
	return nil
}

// branchTo makes the throw that ends b record its trace, and go on in the handler of clause.
func (o *Optimizer) branchTo(clause *ir.Clause, b *ir.Block) {
	call, pad := b.Last(), clause.Pad
	call.Args[0] = o.f.Address(o.Throws.Record, 0)
	for b.Clause = clause; b.Succs[1] != pad; {
		b.RemoveEdge(1)
	}
	edge := b.PredIndex(1)

	// Only exceptions may enter a pad. So the handler moves to a block of its own,
	// where each value that the pad received becomes a choice between the two ways in.
	handler, after := o.f.SplitBlock(pad, 0), b.Succs[0]
	after.Values = nil
	for _, from := range []*ir.Block{pad, after} {
		from.Kind = ir.Jump
		from.AddEdge(handler)
	}
	for _, v := range handler.Values {
		if v.Op != ir.OpPhi && v.Op != ir.OpCaught {
			break
		}
		received, direct := o.f.NewValue(v.Op, v.Type, slices.Clone(v.Args)...), call.Args[1]
		received.Int, received.Pos = v.Int, v.Pos
		pad.Append(received)
		if v.Op == ir.OpPhi {
			direct = v.Args[edge]
		}
		v.Op, v.Int, v.Args = ir.OpPhi, 0, []*ir.Value{received, direct}
	}
}
