package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// removeEmptyHandlers removes each finally or fault that does nothing but resume,
// as is left of most foreach loops once Dispose is inlined.
func (o *Optimizer) removeEmptyHandlers() bool {
	var removed map[*ir.Clause]bool
	for _, pad := range o.f.Blocks {
		if clause := pad.Handles; clause != nil && clause.Kind >= ir.Finally && onlyResumes(pad) {
			if removed == nil {
				removed = map[*ir.Clause]bool{}
			}
			removed[clause] = true
			bypassPad(pad)
		}
	}
	if removed == nil {
		return false
	}
	firstKept := func(c *ir.Clause) *ir.Clause {
		for removed[c] {
			c = c.Outer
		}
		return c
	}
	for _, c := range o.f.Clauses() {
		c.Outer = firstKept(c.Outer)
	}
	for _, b := range o.f.Blocks {
		if b.Clause = firstKept(b.Clause); b.Kind == ir.Invoke && b.Clause == nil {
			b.KeepEdge(0)
		}
	}
	o.tidy()
	return true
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

// bypassPad gives what leads to a finally's pad the exception edges that leave it.
func bypassPad(pad *ir.Block) {
	for _, b := range slices.Backward(slices.Clone(pad.Preds)) {
		b.RemoveEdge(len(b.Succs) - 1)
		for i := 1; i < len(pad.Succs); i++ {
			b.AddEdgeLike(pad.Succs[i], pad.PredIndex(i))
		}
	}
}
