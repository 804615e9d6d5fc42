package cil

import (
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/ir"
)

// A sharedFinally is the one copy of a finally that has others nested in its
// handler. Copying at every level would take exponential space. Each way in
// sets a variable, which a chain of tests at the end turns into the way out.
type sharedFinally struct {
	way  ir.Variable
	ways int
	end  *ir.Block // where endfinally goes
	last *ir.Block // of the chain, still empty
}

// maxCopiedNesting is how many levels of finally, from the innermost, are copied.
const maxCopiedNesting = 2

func sharesFinally(c *Clause) bool {
	return c.Kind == metadata.ClauseFinally && c.Nesting >= maxCopiedNesting
}

// enterShared ends the current block by running t's finally, and moves to where that goes on.
func (im *importer) enterShared(t *try) {
	if t.shared == nil {
		end := im.Func.NewBlock()
		t.shared = &handler{clause: t.clause, outer: t.within, shared: &sharedFinally{way: im.NewVariable(ir.I32), end: end, last: end}}
	}
	shared := t.shared.shared
	way := im.int32(shared.ways).value
	shared.ways++
	im.Set(shared.way, way)
	im.Jump(im.edge(im.blocks.At(t.clause.Handler.Begin), t.shared))

	onward, others := im.Func.NewBlock(), im.Func.NewBlock()
	im.Block = shared.last
	im.Branch(im.Emit(ir.OpEq, ir.I32, im.Get(shared.way), way), onward, others)
	im.Block, im.Clause, shared.last = onward, t.lowered.Outer, others
}

func (im *importer) enterSharedByLeave(t *try, target *Block) {
	im.enterShared(t)
	im.leave(t.clause.Outer, t.within, target)
}

func (im *importer) enterSharedByThrow(t *try, caught []*ir.Value) {
	// The pad no longer dominates the end of the handler.
	kept := make([]ir.Variable, len(caught))
	for i, word := range caught {
		kept[i] = im.NewVariable(ir.I64)
		im.Set(kept[i], word)
	}
	im.enterShared(t)
	for i := range caught {
		caught[i] = im.Get(kept[i])
	}
	im.Call(im.kernel(symbols.Resume), caught...)
}
