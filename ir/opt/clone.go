package opt

import "github.com/redline/redline/ir"

// A cloner copies one function's body into another. It only reads the source,
// which other goroutines may be copying too.
type cloner struct {
	to      *ir.Func
	values  []*ir.Value // by the source's IDs
	blocks  []*ir.Block
	slots   []*ir.Slot
	clauses [][2]*ir.Clause // original and copy
	outer   *ir.Clause
	frame   int32 // what the source's frame 0 becomes
}

// Clone returns a copy of f with dense IDs.
func (o *Optimizer) Clone(f *ir.Func) *ir.Func {
	to := &ir.Func{Symbol: f.Symbol, Arena: o.Arena}
	o.cloner.begin(to, f, ir.Pos{}, nil)
	o.cloner.copyBlocks(f, nil)
	return to
}

// begin adds the frames and slots of from to to's, for a call at site within the clause outer.
func (c *cloner) begin(to, from *ir.Func, site ir.Pos, outer *ir.Clause) {
	c.to, c.outer, c.frame = to, outer, int32(len(to.Frames))
	c.values, c.blocks = zeroed(c.values, from.NumValues()), zeroed(c.blocks, from.NumBlocks())
	c.slots, c.clauses = c.slots[:0], c.clauses[:0]
	to.Frames = append(to.Frames, ir.InlineFrame{Function: from.Symbol, CallSite: site})
	for _, frame := range from.Frames[1:] {
		to.Frames = append(to.Frames, ir.InlineFrame{Function: frame.Function, CallSite: c.pos(frame.CallSite)})
	}
	for _, s := range from.Slots {
		slot := to.NewSlot(s.Size, s.Align)
		if slot.Retained = s.Retained; c.frame == 0 {
			slot.Origin = s.Origin
		}
		c.slots = append(c.slots, slot)
	}
}

// appendValues appends copies of b's values to list. The parameters become arguments, unless that is nil.
func (c *cloner) appendValues(list []*ir.Value, b, in *ir.Block, arguments []*ir.Value) []*ir.Value {
	for _, v := range b.Values {
		if v.Op == ir.OpParam && arguments != nil {
			c.values[v.ID] = arguments[v.Int]
			continue
		}
		value := c.to.NewValue(v.Op, v.Type, v.Args...)
		value.Width, value.Flags, value.Pos, value.Int, value.Aux, value.Block = v.Width, v.Flags, c.pos(v.Pos), v.Int, v.Aux, in
		c.values[v.ID], list = value, append(list, value)
	}
	return list
}

// copyBlocks adds the blocks of from to the end of the function.
func (c *cloner) copyBlocks(from *ir.Func, arguments []*ir.Value) {
	count := 0
	for _, b := range from.Blocks {
		count += len(b.Values)
	}
	space := make([]*ir.Value, count)
	for _, b := range from.Blocks {
		block := c.to.NewBlock()
		c.blocks[b.ID] = block
		block.Values, space = c.appendValues(space[:0:len(b.Values)], b, block, arguments), space[len(b.Values):]
	}
	for _, b := range from.Blocks {
		block := c.blocks[b.ID]
		block.Kind, block.Cold, block.Pos = b.Kind, b.Cold, c.pos(b.Pos)
		block.Controls = append(block.Controls, b.Controls...)
		c.translate(block.Controls)
		for _, v := range block.Values {
			c.translate(v.Args)
		}
		for _, succ := range b.Succs {
			block.Succs = append(block.Succs, c.blocks[succ.ID])
		}
		for _, pred := range b.Preds {
			block.Preds = append(block.Preds, c.blocks[pred.ID])
		}
		if b.Clause != nil {
			block.Clause = c.clause(b.Clause)
		}
		if b.Handles != nil {
			block.Handles = c.clause(b.Handles)
		}
	}
}

func (c *cloner) pos(pos ir.Pos) ir.Pos {
	return ir.Pos{Frame: pos.Frame + c.frame, Offset: pos.Offset}
}

func (c *cloner) translate(operands []*ir.Value) {
	for i, v := range operands {
		if c.values[v.ID] == nil && v.Op == ir.OpSlotAddress {
			c.values[v.ID] = c.to.SlotAddress(c.slots[v.Slot().Index], v.Int)
		} else if c.values[v.ID] == nil {
			c.values[v.ID] = c.to.Leaf(v, 0)
		}
		operands[i] = c.values[v.ID]
	}
}

func (c *cloner) clause(original *ir.Clause) *ir.Clause {
	if original == nil {
		return c.outer
	}
	for i := len(c.clauses) - 1; i >= 0; i-- {
		if c.clauses[i][0] == original {
			return c.clauses[i][1]
		}
	}
	copied := *original
	copied.Outer, copied.Frame = c.clause(original.Outer), original.Frame+c.frame
	if original.Pad != nil {
		copied.Pad = c.blocks[original.Pad.ID]
	}
	if original.Environment != nil {
		copied.Environment = c.slots[original.Environment.Index]
	}
	c.clauses = append(c.clauses, [2]*ir.Clause{original, &copied})
	return &copied
}
