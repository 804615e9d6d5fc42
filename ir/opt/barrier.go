package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

const barrierFlags = ir.FieldBarrier | ir.IndirectBarrier

// expandBarriers follows each flagged store with a call of its barrier, unless
// the store cannot make an old object refer to a young one.
func (o *Optimizer) expandBarriers() (changed bool) {
	flagged := func(v *ir.Value) bool { return v.Flags&barrierFlags != 0 }
	var position []int32 // by value ID: its place in its block
	for _, b := range o.f.Blocks {
		if !slices.ContainsFunc(b.Values, flagged) {
			continue
		}
		if position == nil && o.optimizing {
			position = o.positions()
		}
		values, builder := o.rebuild(b)
		for _, v := range values {
			if b.Append(v); !flagged(v) {
				continue
			}
			barrier, address, value := o.IndirectBarrier, v.Args[0], v.Args[len(v.Args)-1]
			holder := root(address)
			if v.Flags&ir.FieldBarrier != 0 || holder != nil && holder.IsAllocation() {
				barrier = o.FieldBarrier
			}
			v.Flags &^= barrierFlags
			if value.IsLeaf() || holder != nil && (holder.Op == ir.OpSlotAddress || position != nil && o.isOlder(value, holder, position)) {
				continue
			}
			builder.Pos, changed = v.Pos, true
			builder.Call(barrier, builder.Offset(address, v.Int), value)
		}
	}
	return changed
}

// positions finds the dominators, and the order of the values within blocks.
func (o *Optimizer) positions() []int32 {
	o.dominators.Compute(o.f)
	position := make([]int32, o.f.NumValues())
	for _, b := range o.f.Blocks {
		for i, v := range b.Values {
			position[v.ID] = int32(i)
		}
	}
	return position
}

// isOlder reports whether value existed before holder was allocated. Then any
// collection that makes the holder old makes the value old too.
func (o *Optimizer) isOlder(value, holder *ir.Value, position []int32) bool {
	if !holder.IsAllocation() {
		return false
	}
	if value.Block == holder.Block {
		return position[value.ID] <= position[holder.ID]
	}
	return o.dominators.Dominates(value.Block, holder.Block)
}
