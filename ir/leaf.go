package ir

import "unsafe"

// Const returns the constant of type t with the given bits. Those of a 32-bit
// type are kept sign-extended.
func (f *Func) Const(t Type, bits int64) *Value {
	return f.leaf(OpConst, t, t.Normalize(bits), nil)
}

// Float returns x as a constant of type t.
func (f *Func) Float(t Type, x float64) *Value { return f.Const(t, floatBits(t, x)) }

// Address returns the address offset bytes into symbol.
func (f *Func) Address(symbol *Symbol, offset int64) *Value {
	return f.leaf(OpAddress, I64, offset, symbol)
}

// SlotAddress returns the address offset bytes into slot.
func (f *Func) SlotAddress(slot *Slot, offset int64) *Value {
	return f.leaf(OpSlotAddress, I64, offset, slot)
}

// Leaf returns f's own version of a constant or address, which may be another
// function's, moved on by offset.
func (f *Func) Leaf(like *Value, offset int64) *Value {
	return f.leaf(like.Op, like.Type, like.Int+offset, like.Aux)
}

// FloatValue returns the number that a float constant stands for.
func (v *Value) FloatValue() float64 { return floatFromBits(v.Type, v.Int) }

// A leafTable makes equal floating values one. It is open-addressed, because
// most functions have a handful and a map would cost more than they do.
type leafTable struct {
	cells []*Value
	count int
}

func (f *Func) leaf(op Op, t Type, bits int64, aux any) *Value {
	table := &f.leaves
	if 2*table.count >= len(table.cells) {
		old := table.cells
		table.cells = make([]*Value, max(16, 4*len(old)))
		for _, v := range old {
			if v != nil {
				*table.cell(v.Type, v.Int, v.Aux) = v
			}
		}
	}
	cell := table.cell(t, bits, aux)
	if *cell == nil {
		v := f.NewValue(op, t)
		v.Int, v.Aux = bits, aux
		*cell = v
		table.count++
	}
	return *cell
}

func (table *leafTable) cell(t Type, bits int64, aux any) **Value {
	hash := uint64(bits)*8 + uint64(t) + uint64(bits)>>32
	switch aux := aux.(type) {
	case *Symbol:
		hash += uint64(uintptr(unsafe.Pointer(aux))) << 8
	case *Slot:
		hash += uint64(uintptr(unsafe.Pointer(aux))) << 8
	}
	for i := hash * 0x9E3779B97F4A7C15 >> 40; ; i++ {
		cell := &table.cells[i&uint64(len(table.cells)-1)]
		if v := *cell; v == nil || v.Int == bits && v.Type == t && v.Aux == aux {
			return cell
		}
	}
}
