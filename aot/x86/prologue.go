package x86

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// An extent says how much of the frame exists. It only grows along a path, on the
// edges into the blocks that need more, so a quick way out of a function pays
// for neither its saved registers nor its slots.
type extent uint8

const (
	noFrame extent = iota
	// linkOnly is the caller's RBP, which is enough to walk the stack.
	linkOnly
	wholeFrame
)

const (
	// maxPrologues limits the copies of the prologue in one function.
	maxPrologues = 4
	// prologueCost is what a store costs, in stores, where it alone calls for a frame.
	prologueCost = 2
)

// findEarlyBlocks marks the blocks on the hot paths from the entry to a return
// that no call or loop can precede. The allocator keeps them off the frame if it can.
func (c *code) findEarlyBlocks() {
	if c.frame.hasTry || c.callsBefore[len(c.instructions)] == 0 {
		return
	}
	for i := range c.blocks {
		b := &c.blocks[i]
		b.early = !b.cold && b.loop == 0 && c.callsBefore[b.start] == c.callsBefore[b.end]
		for _, e := range within(c.incoming, b.predecessors) {
			b.early = b.early && c.blocks[c.edges[e].from].early
		}
	}
	for i := len(c.blocks) - 1; i >= 0; i-- {
		b := &c.blocks[i]
		leadsOut := b.returns()
		for _, e := range within(c.edges, b.successors) {
			leadsOut = leadsOut || c.blocks[e.to].early
		}
		b.early = b.early && leadsOut
	}
}

// placePrologues gives each block its extent.
func (c *code) placePrologues() {
	if c.frame.hasTry || c.frame.grows || c.frame.incoming > 0 || c.frame.unsaved() >= pageSize {
		c.extendEverywhere(wholeFrame)
		return
	}
	work, greatest := c.work[:0], noFrame
	for i := range c.blocks {
		b := &c.blocks[i]
		if b.extent = c.neededExtent(b); b.extent > noFrame {
			work, greatest = append(work, int32(i)), max(greatest, b.extent)
		}
		if i == 0 && b.extent == wholeFrame {
			c.extendEverywhere(wholeFrame)
			return
		}
	}
	for len(work) > 0 {
		b := &c.blocks[work[len(work)-1]]
		work = work[:len(work)-1]
		for _, e := range within(c.edges, b.successors) {
			if next := &c.blocks[e.to]; next.extent < b.extent {
				next.extent, work = b.extent, append(work, e.to)
			}
		}
	}
	c.work = work

	prologues, cheapest := 0, greatest
	for i := range c.blocks {
		b := &c.blocks[i]
		if !b.cold && b.returns() {
			cheapest = min(cheapest, b.extent)
		}
	}
	c.extendEverywhere(cheapest)
	for _, e := range c.edges {
		if c.blocks[e.from].extent != c.blocks[e.to].extent {
			prologues++
		}
	}
	if prologues > maxPrologues {
		c.extendEverywhere(greatest)
	}
}

func (c *code) extendEverywhere(least extent) {
	for i := range c.blocks {
		c.blocks[i].extent = max(c.blocks[i].extent, least)
	}
}

// neededExtent is what b and the edges into it need for themselves.
func (c *code) neededExtent(b *block) extent {
	need := noFrame
	if (b.entry.occupied|b.exit.occupied)&calleeSaved != 0 {
		return wholeFrame
	}
	for _, e := range within(c.incoming, b.predecessors) {
		need = max(need, c.extentForMoves(c.edges[e].moves))
	}
	for _, phi := range c.phis(b) {
		if c.variables[phi.place].storeAtDefinition {
			return wholeFrame
		}
	}
	for at := b.start; at < b.end && need < wholeFrame; at++ {
		need = max(need, c.extentForInstruction(&c.instructions[at]), c.extentForMoves(c.movesBefore(at)))
	}
	if need == wholeFrame && c.frame.size == 0 {
		return linkOnly
	}
	return need
}

func (c *code) extentForInstruction(in *instruction) extent {
	need := noFrame
	switch {
	case in.slot != 0 || in.stackBytes > 0 || c.variables[in.result].storeAtDefinition,
		in.result != none && calleeSaved.has(in.resultRegister):
		return wholeFrame
	case in.kind == call || in.flags&faults != 0:
		need = linkOnly
	}
	for i, v := range in.uses {
		if v != none && (in.registers[i] == asm.NoRegister || !v.isVirtual()) {
			need = max(need, c.extentForPlace(v))
		}
	}
	return need
}

func (c *code) extentForMoves(moves span) extent {
	need := noFrame
	for _, m := range within(c.moves, moves) {
		need = max(need, c.extentForPlace(m.to), c.extentForPlace(m.from))
	}
	return need
}

func (c *code) extentForPlace(place variable) extent {
	switch {
	case place == framePointer:
		return linkOnly
	case place.isRegister() && !calleeSaved.has(asm.Register(place)):
		return noFrame
	case place.isVirtual():
		if constant := c.variables[place].constant; constant != nil && constant.Op != ir.OpSlotAddress {
			return noFrame
		}
	}
	return wholeFrame
}
