package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// maxUnallocatedLength keeps the arrays that a program may expect to be refused.
const maxUnallocatedLength = 16

// A newObject is an allocation that may prove to be needless.
type newObject struct {
	call, result *ir.Value
	size         int64 // as far as it is accessed
	escapes      bool
}

// unallocate gives a slot to each new object that is only read and written, at
// constant offsets, for promotion to take apart. An object that reaches no phi is
// dead by the time its allocation runs again, so one slot is enough. What such an
// object held is then free for the next round.
func (o *Optimizer) unallocate() (changed bool) {
	var objects []newObject
	var owner []int32 // by value ID: its object, from 1
	for _, b := range o.f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpCall && isRemovableAllocation(v) {
				if owner == nil {
					owner = make([]int32, o.f.NumValues())
				}
				objects = append(objects, newObject{call: v, size: ir.LengthOffset + 8})
				owner[v.ID] = int32(len(objects))
			}
		}
	}
	if objects == nil {
		return false
	}
	// objectAt follows an address back to the object that it is a constant way into.
	objectAt := func(address *ir.Value) (*newObject, int64) {
		var offset int64
		if base, c, ok := address.WithConstant(ir.OpAdd); ok {
			address, offset = base, c
		}
		if address.Op == ir.OpResult && owner[address.Args[0].ID] != 0 {
			return &objects[owner[address.Args[0].ID]-1], offset
		}
		return nil, 0
	}
	for _, b := range o.f.Blocks {
		for _, v := range b.Values {
			if object, _ := objectAt(v); object != nil {
				if v.Op == ir.OpResult {
					object.escapes, object.result = object.escapes || object.result != nil, v
				}
				continue
			}
			for i, arg := range v.Args {
				if object, offset := objectAt(arg); object != nil {
					start := offset + displacement(v)
					object.size = max(object.size, start+v.AccessSize())
					object.escapes = object.escapes || i >= addressCount(v) || v.Flags&ir.Volatile != 0 || start < 0 || start > maxPromotedSize
				}
			}
		}
		for _, v := range b.Controls {
			if object, _ := objectAt(v); object != nil {
				object.escapes = true
			}
		}
	}
	for _, object := range objects {
		if !object.escapes && object.size <= maxPromotedSize {
			o.moveToSlot(object)
			changed = true
		}
	}
	if changed {
		o.f.RemoveCopies()
		o.foldSlotAddresses()
		o.tidy()
	}
	return changed
}

func isRemovableAllocation(call *ir.Value) bool {
	callee := call.Callee()
	if callee == nil || !callee.Has(ir.Allocates) || callee.Has(ir.Registers) {
		return false
	}
	if callee.Has(ir.HasLength) {
		return call.Args[2].Op == ir.OpConst && uint64(call.Args[2].Int) <= maxUnallocatedLength
	}
	return len(call.Args) == 2
}

func (o *Optimizer) moveToSlot(object newObject) {
	call, b := object.call, object.call.Block
	if b.Kind == ir.Invoke && b.Last() == call {
		b.KeepEdge(0)
	}
	values, builder := o.rebuild(b)
	at := slices.Index(values, call)
	b.Values = append(b.Values, values[:at]...)
	if object.result != nil {
		size := (object.size + 7) &^ 7
		address := o.f.SlotAddress(o.f.NewSlot(int32(size), 8), 0)
		builder.Pos = call.Pos
		builder.Zero(address, size)
		builder.Store(ir.Whole, address, 0, reinterpret(builder, call.Args[1], ir.I32, ir.Whole), 0)
		if call.Callee().Has(ir.HasLength) {
			builder.Store(ir.Whole, address, ir.LengthOffset, o.f.Const(ir.I32, call.Args[2].Int), 0)
		}
		object.result.ReplaceWith(address)
	}
	b.Values = append(b.Values, values[at+1:]...)
}

// foldSlotAddresses saves a whole walk before promotion can see the new slots' parts.
func (o *Optimizer) foldSlotAddresses() {
	for _, b := range o.f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpAdd && v.Args[0].Op == ir.OpSlotAddress && v.Args[1].Op == ir.OpConst {
				v.ReplaceWith(o.f.Leaf(v.Args[0], v.Args[1].Int))
			}
		}
	}
}
