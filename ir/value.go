package ir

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
	V128 // see vector.go
	V256
)

// IsFloat reports whether t is F32 or F64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// Size is the size of t in bytes.
func (t Type) Size() int32 { return [...]int32{0, 4, 8, 4, 8, 16, 32}[t] }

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

// IsSigned reports whether w extends with copies of its sign bit.
func (w Width) IsSigned() bool { return w == Int8 || w == Int16 || w == Int32 }

// Extend gives the low w of bits, extended.
func (w Width) Extend(bits int64) int64 {
	shift := 64 - 8*w.Size(I64)
	if w.IsSigned() {
		return bits << shift >> shift
	}
	return int64(uint64(bits) << shift >> shift)
}

// Size is the number of bytes that w takes of a t.
func (w Width) Size(t Type) int32 { return [...]int32{t.Size(), 1, 1, 2, 2, 4, 4}[w] }

// ValueFlags refine an operation.
type ValueFlags uint8

const (
	// Volatile accesses are never removed, merged or moved, and no other access
	// moves across one.
	Volatile ValueFlags = 1 << iota
	// Invariant loads read memory that does not change while its object lives.
	// They still depend on the checks before them, as does an OpMachine with this flag.
	Invariant
	// NonNull values are never zero, and need no OpNullCheck.
	NonNull
	// FieldBarrier marks the store of a reference into an object. A late pass
	// adds the collector's write barrier.
	FieldBarrier
	// IndirectBarrier is FieldBarrier for an address that may be anywhere.
	IndirectBarrier
	// InObject accesses have for their address the start of an object that is
	// no array. Two of them overlap only if their displacements do.
	InObject
	// InArray accesses touch an array's elements, and so nothing InObject. On an
	// OpAdd it marks an element's address, and tells that of each access through it.
	InArray
	// NonNegative values, such as lengths, are from 0 to the greatest I32.
	NonNegative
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
	Aux   any // a *Symbol, *Slot or *Signature; see also vector.go
	Args  []*Value
	Block *Block // nil for constants and addresses, which float and are made where used

	argStorage [3]*Value
}

// NewValue returns a value that is in no block yet.
func (f *Func) NewValue(op Op, t Type, args ...*Value) *Value {
	v := &f.values.take(1)[0]
	v.Op, v.Type, v.Width, v.Flags, v.ID = op, t, Whole, 0, f.valueCount
	v.Pos, v.Int, v.Aux, v.Block = Pos{}, 0, nil, nil
	v.Args = appendEach(f.argumentSpace(v, len(args)), args)
	f.valueCount++
	return v
}

func (f *Func) argumentSpace(v *Value, count int) []*Value {
	if count <= len(v.argStorage) {
		return v.argStorage[:0]
	}
	return f.NewList(count)
}

// appendEach is append for lists so short that a call to copy them would be most of the cost.
func appendEach[T any](list, more []T) []T {
	//lint:ignore S1011 as above
	for _, element := range more {
		list = append(list, element)
	}
	return list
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

// Slot returns the slot in Aux, or nil.
func (v *Value) Slot() *Slot {
	s, _ := v.Aux.(*Slot)
	return s
}

// IsLeaf reports whether v is a constant or an address, and so in no block.
func (v *Value) IsLeaf() bool { return v.Op >= OpConst && v.Op <= OpSlotAddress }

// IsConst reports whether v is the constant with the given bits.
func (v *Value) IsConst(bits int64) bool { return v.Op == OpConst && v.Int == bits }

// IsAllocation reports whether v is the new object from an Allocates function.
func (v *Value) IsAllocation() bool {
	if v.Op != OpResult {
		return false
	}
	callee := v.Args[0].Callee()
	return callee != nil && callee.Has(Allocates)
}

// IsNonNull reports whether v is a valid address by its very form.
func (v *Value) IsNonNull() bool {
	switch v.Op {
	case OpAddress, OpSlotAddress, OpStackAllocate, OpFramePointer:
		return true
	case OpAdd:
		if offset := v.Args[1]; offset.Op == OpConst && offset.Int >= 0 && offset.Int < 1<<31 && v.Args[0].IsNonNull() {
			return true
		}
	}
	return v.Flags&NonNull != 0 || v.IsAllocation()
}

// AccessSize is the number of bytes that a load, store, move or zero touches.
func (v *Value) AccessSize() int64 {
	switch v.Op {
	case OpMove, OpZero:
		return v.Int
	case OpStore:
		return int64(v.Width.Size(v.Args[1].Type))
	}
	return int64(v.Width.Size(v.Type))
}

// Reset makes v another operation, of the same type.
func (v *Value) Reset(op Op, args ...*Value) {
	v.Op, v.Width, v.Flags, v.Int, v.Aux = op, Whole, 0, 0, nil
	v.Args = appendEach(v.argStorage[:0], args)
}

// ReplaceWith makes v a copy of other, for Func.RemoveCopies to take out.
func (v *Value) ReplaceWith(other *Value) { v.Reset(OpCopy, other) }

// Original returns the value that v is a copy of, or v.
func (v *Value) Original() *Value {
	if v.Op != OpCopy {
		return v
	}
	original := v.Args[0]
	for original.Op == OpCopy {
		original = original.Args[0]
	}
	for v != original {
		v, v.Args[0] = v.Args[0], original
	}
	return original
}

// SkipCopies replaces each of values with its original.
func SkipCopies(values []*Value) {
	for i, v := range values {
		if v.Op == OpCopy {
			values[i] = v.Original()
		}
	}
}
