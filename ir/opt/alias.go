package opt

import "github.com/redline/redline/ir"

// A place is the memory that an access touches.
type place struct {
	base         *ir.Value
	offset, size int64
	flags        ir.ValueFlags
	element      ir.Type // of a load or store InArray
}

// placeOf returns the place that v touches through its operand address.
func placeOf(v, address *ir.Value) place {
	at := place{base: address.Original(), offset: displacement(v), size: v.AccessSize(), flags: v.Flags & (ir.InObject | ir.InArray)}
	if at.flags == ir.InArray && v.Op == ir.OpLoad && v.Width == ir.Whole {
		at.element = v.Type
	} else if at.flags == ir.InArray && v.Op == ir.OpStore && v.Width == ir.Whole {
		at.element = v.Args[1].Type
	} else if at.flags == ir.InArray && at.size < 4 {
		at.element = ir.I32
	} else if at.flags == 0 && at.base.Op == ir.OpAdd {
		at.flags = at.base.Flags & ir.InArray // of any type, since a byref can be cast
	}
	return at
}

// root returns the slot, symbol or new object that an address is made from, or nil.
func root(address *ir.Value) *ir.Value {
	for range 3 {
		if address.Op == ir.OpAddress || address.Op == ir.OpSlotAddress || address.IsAllocation() {
			return address
		}
		if address.Op != ir.OpAdd {
			break
		}
		if other := address.Args[1]; other.Op == ir.OpAddress || other.Op == ir.OpSlotAddress {
			return other
		}
		address = address.Args[0]
	}
	return nil
}

// mayOverlap reports whether two places can share a byte.
func mayOverlap(a, b place) bool {
	switch {
	case a.base == b.base, a.flags&b.flags&ir.InObject != 0 && (a.offset >= b.offset+b.size || b.offset >= a.offset+a.size):
		return a.offset < b.offset+b.size && b.offset < a.offset+a.size
	case a.flags|b.flags == ir.InObject|ir.InArray:
		return false
	case a.element != b.element && a.element != ir.Void && b.element != ir.Void:
		// An array is always accessed as the type of its elements.
		return false
	case a.flags != 0 && isOutsideObjects(b.base), b.flags != 0 && isOutsideObjects(a.base):
		return false
	case a.base.IsLeaf() && b.base.IsLeaf() && a.base.Aux == b.base.Aux:
		x, y := a.base.Int+a.offset, b.base.Int+b.offset
		return x < y+b.size && y < x+a.size
	}
	if a.base.Op == ir.OpThreadPointer && b.flags != 0 || b.base.Op == ir.OpThreadPointer && a.flags != 0 {
		return false
	}
	x, y := root(a.base), root(b.base)
	if x == nil || y == nil {
		// What a function was given cannot point at what it made itself.
		isOwn := func(v *ir.Value) bool { return v != nil && v.Op != ir.OpAddress }
		return !(isOwn(x) && b.base.Op == ir.OpParam || isOwn(y) && a.base.Op == ir.OpParam)
	}
	return x == y || x.IsLeaf() && x.Aux == y.Aux
}

func isOutsideObjects(address *ir.Value) bool {
	return address.Op == ir.OpAddress && address.Symbol().Has(ir.NoObject)
}

// clobbersAll reports whether any memory may be different after v.
func clobbersAll(v *ir.Value) bool {
	switch v.Op {
	case ir.OpCall:
		callee := v.Callee()
		return callee == nil || !callee.Has(ir.Allocates)
	case ir.OpCompareExchange, ir.OpExchange, ir.OpExchangeAdd, ir.OpFence:
		return true
	}
	return v.Flags&ir.Volatile != 0
}

func isWrite(v *ir.Value) bool { return v.Op == ir.OpStore || v.Op == ir.OpMove || v.Op == ir.OpZero }

// maxLoopWrites bounds the work of asking whether a loop changes a place.
const maxLoopWrites = 48

// loopWrites lists the places that a loop writes, or reports that it may write anywhere.
func loopWrites(loop *ir.Loop, places []place) (written []place, anywhere bool) {
	for _, b := range loop.Blocks {
		// A filter may have run on the way to a pad.
		if b.Handles != nil {
			return places, true
		}
		for _, v := range b.Values {
			if clobbersAll(v) || len(places) > maxLoopWrites {
				return places, true
			}
			if isWrite(v) {
				places = append(places, placeOf(v, v.Args[0]))
			}
		}
	}
	return places, false
}
