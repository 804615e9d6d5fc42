package ir

import (
	"encoding/binary"
	"hash/crc32"
)

// A vector is 16 or 32 bytes with no type of their own: each operation says how
// it divides them. Besides phis, calls, loads and stores, only OpLowLane,
// OpExtractLane, OpInsertLane and OpMachine work on them.

// IsVector reports whether t is V128 or V256.
func (t Type) IsVector() bool { return t >= V128 }

// IsInteger reports whether t is I32 or I64.
func (t Type) IsInteger() bool { return t == I32 || t == I64 }

// A Lane is the type of a vector's elements.
type Lane uint8

// The lanes.
const (
	Int8Lane Lane = iota
	Uint8Lane
	Int16Lane
	Uint16Lane
	Int32Lane
	Uint32Lane
	Int64Lane
	Uint64Lane
	Float32Lane
	Float64Lane
)

// Size is the size of l in bytes.
func (l Lane) Size() int64 { return [...]int64{1, 1, 2, 2, 4, 4, 8, 8, 4, 8}[l] }

// IsFloat reports whether l is one of the two float lanes.
func (l Lane) IsFloat() bool { return l >= Float32Lane }

// IsUnsigned reports whether l is an unsigned integer.
func (l Lane) IsUnsigned() bool { return !l.IsFloat() && l&1 != 0 }

// Scalar gives the type and width with which one element is a value.
func (l Lane) Scalar() (Type, Width) {
	if l < Int32Lane {
		return I32, Int8 + Width(l)
	}
	return [...]Type{I32, I32, I64, I64, F32, F64}[l-Int32Lane], Whole
}

// VectorBytes are the contents of a vector. A V128 has the first half.
type VectorBytes [32]byte

// Vector returns a constant. One that repeats every 8 bytes is Const of those.
// Any other has its bytes in Aux, and a checksum that is never 0 or -1 in Int.
func (f *Func) Vector(t Type, bytes VectorBytes) *Value {
	clear(bytes[t.Size():])
	for at := int32(8); at < t.Size(); at += 8 {
		if [8]byte(bytes[at:]) != [8]byte(bytes[:]) {
			return f.unevenVector(t, bytes)
		}
	}
	return f.Const(t, int64(binary.LittleEndian.Uint64(bytes[:])))
}

type vectorKey struct {
	typ   Type
	bytes VectorBytes
}

func (f *Func) unevenVector(t Type, bytes VectorBytes) *Value {
	v := f.leaves.vectors[vectorKey{t, bytes}]
	if v == nil {
		if f.leaves.vectors == nil {
			f.leaves.vectors = map[vectorKey]*Value{}
		}
		v = f.NewValue(OpConst, t)
		v.Int, v.Aux = int64(crc32.ChecksumIEEE(bytes[:]))+1, bytes
		f.leaves.vectors[vectorKey{t, bytes}] = v
	}
	return v
}

// Bytes returns the contents of a constant. Those of a scalar come first.
func (v *Value) Bytes() VectorBytes {
	bytes, ok := v.Aux.(VectorBytes)
	for at := int32(0); !ok && at < v.Type.Size(); at += 8 {
		binary.LittleEndian.PutUint64(bytes[at:], uint64(v.Int))
	}
	return bytes
}

// ExtractLane gives the t of that width which is offset bytes into vector.
func (b *Builder) ExtractLane(t Type, width Width, vector *Value, offset int64) *Value {
	v := b.Func.NewValue(OpExtractLane, t, vector)
	v.Width, v.Int = width, offset
	return b.appendFolded(v)
}

// InsertLane gives vector with that width of value, offset bytes into it.
func (b *Builder) InsertLane(width Width, vector *Value, offset int64, value *Value) *Value {
	v := b.Func.NewValue(OpInsertLane, vector.Type, vector, value)
	v.Width, v.Int = width, offset
	return b.appendFolded(v)
}

// Machine appends an OpMachine. Only the back end knows what code means; name is for people.
func (b *Builder) Machine(t Type, code int64, name *string, args ...*Value) *Value {
	v := b.append(b.Func.NewValue(OpMachine, t, args...))
	v.Int, v.Aux = code, name
	return v
}

func (f *Func) foldVector(v *Value) *Value {
	switch x := v.Args[0]; v.Op {
	case OpLowLane:
		if x.Op == OpConst {
			return f.Vector(v.Type, x.Bytes())
		}
		if x.Op == OpExtractLane && x.Int == 0 && x.Width == Whole && x.Args[0].Type == v.Type {
			return x.Args[0]
		}
	case OpExtractLane:
		return f.foldExtraction(v, x)
	case OpInsertLane:
		lane := v.Args[1]
		if x.Op == OpConst && lane.Op == OpConst {
			bytes, laneBytes := x.Bytes(), lane.Bytes()
			copy(bytes[v.Int:], laneBytes[:v.Width.Size(lane.Type)])
			return f.Vector(v.Type, bytes)
		}
		if lane.Op == OpExtractLane && lane.Args[0] == x && lane.Int == v.Int && lane.Width == v.Width {
			return x
		}
	}
	return nil
}

func (f *Func) foldExtraction(v, x *Value) *Value {
	size := int64(v.Width.Size(v.Type))
	switch x.Op {
	case OpConst:
		var lane VectorBytes
		bytes := x.Bytes()
		if copy(lane[:], bytes[v.Int:]); v.Type.IsVector() {
			return f.Vector(v.Type, lane)
		}
		return f.Const(v.Type, v.Width.Extend(int64(binary.LittleEndian.Uint64(lane[:]))))
	case OpLowLane:
		if v.Int == 0 && v.Width == Whole && x.Args[0].Type == v.Type {
			return x.Args[0]
		}
	case OpInsertLane:
		switch lane := x.Args[1]; {
		case v.Int == x.Int && v.Width == Whole && x.Width == Whole && lane.Type == v.Type:
			return lane
		case v.Int+size <= x.Int || x.Int+int64(x.Width.Size(lane.Type)) <= v.Int:
			v.Args[0] = x.Args[0].Original()
			return v
		}
	}
	return nil
}

// vectorTypesFit is the verifier's check of the operations on vectors.
func vectorTypesFit(v *Value) bool {
	isLane := func(lane, vector Type) bool {
		size := int64(v.Width.Size(lane))
		return vector.IsVector() && lane != Void && lane != vector && (v.Width == Whole || lane == I32 && size < 4) &&
			v.Int >= 0 && v.Int%size == 0 && v.Int+size <= int64(vector.Size())
	}
	switch v.Op {
	case OpLowLane:
		return isLane(v.Args[0].Type, v.Type)
	case OpExtractLane:
		return isLane(v.Type, v.Args[0].Type)
	case OpInsertLane:
		return v.Args[0].Type == v.Type && isLane(v.Args[1].Type, v.Type)
	}
	return v.Type != Void && len(v.Args) > 0
}
