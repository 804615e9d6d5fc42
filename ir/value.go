package ir

import "math"

// Type is the type of a value. Integers narrower than I32 exist only in
// memory; in a value they are already extended.
type Type uint8

// The types. Pointers and references are I64, and truth values I32.
const (
	Void Type = iota
	I32
	I64
	F32
	F64
)

// IsFloat reports whether t is F32 or F64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// Size is the size of t in bytes.
func (t Type) Size() int32 { return [...]int32{0, 4, 8, 4, 8}[t] }

// Width is the part of an integer that a memory access or OpExtend takes, and
// how that part is extended.
type Width uint8

// The widths. Int32 and Uint32 apply to I64 only.
const (
	Whole Width = iota
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
)

// Size is the number of bytes that w takes of a t.
func (w Width) Size(t Type) int32 { return [...]int32{t.Size(), 1, 1, 2, 2, 4, 4}[w] }

// ValueFlags refine an operation.
type ValueFlags uint8

const (
	// Volatile accesses are never removed, merged or moved, and no other access
	// moves across one.
	Volatile ValueFlags = 1 << iota
	// Invariant loads read memory that does not change while its object lives.
	// They still depend on the checks before them.
	Invariant
	// NonNull values are never zero, and need no OpNullCheck.
	NonNull
	// FieldBarrier marks the store of a reference into an object. A late pass
	// adds the collector's write barrier.
	FieldBarrier
	// IndirectBarrier is FieldBarrier for an address that may be anywhere.
	IndirectBarrier
)

// A Value is an operation and its result. The table in op.go says which
// fields each operation uses.
type Value struct {
	Op    Op
	Type  Type
	Width Width
	Flags ValueFlags
	ID    int32
	Pos   Pos
	Int   int64
	Aux   any // a *Symbol, *Slot or *Signature
	Args  []*Value
	Block *Block // nil for constants and addresses, which float and are made where used

	argStorage [2]*Value
}

// NewValue returns a value that is in no block yet.
func (f *Func) NewValue(op Op, t Type, args ...*Value) *Value {
	if len(f.valueSlab) == 0 {
		f.valueSlab = make([]Value, min(8+f.valueCount/2, 256))
	}
	v := &f.valueSlab[0]
	f.valueSlab = f.valueSlab[1:]
	v.Op, v.Type, v.ID = op, t, f.valueCount
	v.Args = append(v.argStorage[:0], args...)
	f.valueCount++
	return v
}

// A leaf is the identity of a floating value, so that equal ones are one.
type leaf struct {
	typ  Type
	bits int64
	aux  any
}

func (f *Func) leaf(op Op, key leaf) *Value {
	v := f.leaves[key]
	if v == nil {
		v = f.NewValue(op, key.typ)
		v.Int, v.Aux = key.bits, key.aux
		if f.leaves == nil {
			f.leaves = map[leaf]*Value{}
		}
		f.leaves[key] = v
	}
	return v
}

// Const returns the constant of type t with the given bits. Those of a 32-bit
// type are kept sign-extended.
func (f *Func) Const(t Type, bits int64) *Value {
	if t.Size() == 4 {
		bits = int64(int32(bits))
	}
	return f.leaf(OpConst, leaf{typ: t, bits: bits})
}

// Float returns x as a constant of type t.
func (f *Func) Float(t Type, x float64) *Value {
	if t == F32 {
		return f.Const(t, int64(math.Float32bits(float32(x))))
	}
	return f.Const(t, int64(math.Float64bits(x)))
}

// Address returns the address offset bytes into symbol.
func (f *Func) Address(symbol *Symbol, offset int64) *Value {
	return f.leaf(OpAddress, leaf{I64, offset, symbol})
}

// SlotAddress returns the address offset bytes into slot.
func (f *Func) SlotAddress(slot *Slot, offset int64) *Value {
	return f.leaf(OpSlotAddress, leaf{I64, offset, slot})
}

// Symbol returns the symbol in Aux, or nil.
func (v *Value) Symbol() *Symbol {
	s, _ := v.Aux.(*Symbol)
	return s
}

// Callee returns the function that an OpCall calls directly, or nil.
func (v *Value) Callee() *Symbol {
	if target := v.Args[0]; target.Op == OpAddress && target.Int == 0 {
		return target.Symbol()
	}
	return nil
}

// MayThrow reports whether v can raise an exception.
func (v *Value) MayThrow() bool {
	switch v.Op {
	case OpNullCheck:
		return true
	case OpCheck:
		return !v.Symbol().Has(NoThrow)
	case OpCall:
		callee := v.Callee()
		return callee == nil || !callee.Has(NoThrow)
	}
	return false
}
