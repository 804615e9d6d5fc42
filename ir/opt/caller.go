package opt

import "github.com/redline/redline/ir"

// A caller is what one pass of inlining knows of the function. It is worked out when a choice first depends on it.
type caller struct {
	size int
	heat []heat // by block ID; empty until then
}

type heat uint8

const (
	outsideLoops heat = iota
	someIterations
	everyIteration
)

func (o *Optimizer) weighCaller() {
	c := &o.caller
	if len(c.heat) > 0 {
		return
	}
	c.size, c.heat = sizeOf(o.f), ir.Zeroed(c.heat, o.f.NumBlocks())
	if len(o.f.Blocks) > 1 {
		o.dominators.Compute(o.f)
		o.loops.Compute(o.f, &o.dominators)
		for _, b := range o.f.Blocks {
			if loop := o.loops.Of(b); loop != nil && o.runsEachTime(loop, b) {
				c.heat[b.ID] = everyIteration
			} else if loop != nil {
				c.heat[b.ID] = someIterations
			}
		}
	}
}

// noteInlining gives a heat to the blocks that have come of a call in b: the rest of b, and the callee's.
func (c *caller) noteInlining(b, rest *ir.Block, callee []*ir.Block, allFrequent bool) {
	if len(c.heat) == 0 {
		return
	}
	own, conditional := c.heat[b.ID], min(c.heat[b.ID], someIterations)
	if allFrequent {
		conditional = everyIteration
	}
	for len(c.heat) <= int(callee[len(callee)-1].ID) {
		c.heat = append(c.heat, conditional)
	}
	c.heat[rest.ID], c.heat[callee[0].ID] = own, own
}

func (o *Optimizer) isInLoop(call *ir.Value) bool {
	return o.caller.heat[call.Block.ID] != outsideLoops
}

// isFrequent reports whether call is in a loop, and is not what an inlined callee does only at times.
// That is most often a slow path, and to inline those would bring in their slow paths in turn.
func (o *Optimizer) isFrequent(call *ir.Value) bool {
	if h := o.caller.heat[call.Block.ID]; h != someIterations {
		return h == everyIteration
	}
	frame := call.Pos.Frame
	for frame != 0 && isDispatcher(o.f.Frames[frame].Function) {
		frame = o.f.Frames[frame].CallSite.Frame
	}
	return frame == 0
}
