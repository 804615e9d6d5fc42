package ir

import "unsafe"

// Const returns the constant of type t with the given bits. Those of a 32-bit
// type are kept sign-extended.
func (f *Func) Const(t Type, bits int64) *Value {
	return f.leaf(leafKey{t.Normalize(bits), uintptr(t)}, OpConst, t, nil)
}

// Float returns x as a constant of type t.
func (f *Func) Float(t Type, x float64) *Value { return f.Const(t, floatBits(t, x)) }

// Address returns the address offset bytes into symbol.
func (f *Func) Address(symbol *Symbol, offset int64) *Value {
	return f.leaf(leafKey{offset, uintptr(unsafe.Pointer(symbol))}, OpAddress, I64, symbol)
}

// SlotAddress returns the address offset bytes into slot.
func (f *Func) SlotAddress(slot *Slot, offset int64) *Value {
	return f.leaf(leafKey{offset, uintptr(unsafe.Pointer(slot))}, OpSlotAddress, I64, slot)
}

// Leaf returns the constant or address that is offset more than like.
func (f *Func) Leaf(like *Value, offset int64) *Value {
	switch like.Op {
	case OpAddress:
		return f.Address(like.Symbol(), like.Int+offset)
	case OpSlotAddress:
		return f.SlotAddress(like.Slot(), like.Int+offset)
	}
	if bytes, uneven := like.Aux.(VectorBytes); uneven {
		return f.unevenVector(like.Type, bytes)
	}
	return f.Const(like.Type, like.Int+offset)
}

// FloatValue returns the number that a float constant stands for.
func (v *Value) FloatValue() float64 { return floatFromBits(v.Type, v.Int) }

// A leafTable makes equal floating values one. It is open-addressed, because
// most functions have a handful and a map would cost more than they do.
type leafTable struct {
	cells, spare []leafCell
	count        int
	vectors      map[vectorKey]*Value // those that have Aux
}

type leafCell struct {
	leafKey
	value *Value
}

type leafKey struct {
	bits int64
	base uintptr // a constant's type, or where the symbol or slot is
}

func (table *leafTable) reset() {
	const usual = 32
	table.cells, table.count, table.vectors = Zeroed(table.cells, usual), 0, nil
}

func (f *Func) leaf(key leafKey, op Op, t Type, aux any) *Value {
	table := &f.leaves
	cell := table.cell(key)
	if cell.value != nil {
		return cell.value
	}
	v := f.NewValue(op, t)
	v.Int, v.Aux, *cell = key.bits, aux, leafCell{key, v}
	if table.count++; 2*table.count > len(table.cells) {
		table.grow()
	}
	return v
}

func (table *leafTable) grow() {
	table.cells, table.spare = Zeroed(table.spare, 4*len(table.cells)), table.cells
	for _, cell := range table.spare {
		if cell.value != nil {
			*table.cell(cell.leafKey) = cell
		}
	}
}

func (table *leafTable) cell(key leafKey) *leafCell {
	for i := (uint64(key.bits)*8 + uint64(key.bits)>>32 + uint64(key.base)*0x101) * 0x9E3779B97F4A7C15 >> 40; ; i++ {
		if cell := &table.cells[i&uint64(len(table.cells)-1)]; cell.leafKey == key || cell.value == nil {
			return cell
		}
	}
}
