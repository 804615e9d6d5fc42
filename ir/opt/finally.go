package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// removeEmptyHandlers removes each finally or fault that does nothing but resume,
// as is left of most foreach loops once Dispose is inlined.
func (o *Optimizer) removeEmptyHandlers() (changed bool) {
	for _, pad := range o.f.Blocks {
		if clause := pad.Handles; clause != nil && clause.Kind >= ir.Finally && onlyResumes(pad) {
			o.removeClause(clause)
			changed = true
		}
	}
	if changed {
		o.tidy()
	}
	return changed
}

// onlyResumes reports whether pad hands its words straight back to the unwinder.
func onlyResumes(pad *ir.Block) bool {
	call := pad.Last()
	if call == nil || call.Op != ir.OpCall || call.Callee() == nil || !call.Callee().Has(ir.NoReturn) || len(call.Args) != 1+ir.PadWords {
		return false
	}
	for i, arg := range call.Args[1:] {
		if arg.Op != ir.OpCaught || arg.Int != int64(i) || arg.Block != pad {
			return false
		}
	}
	return len(pad.Values) == 1+ir.PadWords && pad.Clause == pad.Handles.Outer
}

func (o *Optimizer) removeClause(clause *ir.Clause) {
	pad := clause.Pad
	for _, inner := range o.f.Clauses() {
		if inner.Outer == clause {
			inner.Outer = clause.Outer
		}
	}
	for _, b := range slices.Backward(slices.Clone(pad.Preds)) {
		b.RemoveEdge(len(b.Succs) - 1)
		for i := 1; i < len(pad.Succs); i++ {
			b.AddEdgeLike(pad.Succs[i], pad.PredIndex(i))
		}
		if b.Clause == clause {
			b.Clause = clause.Outer
		}
		if b.Clause == nil {
			b.KeepEdge(0)
		}
	}
}
