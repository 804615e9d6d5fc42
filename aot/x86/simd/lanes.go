package simd

import (
	"encoding/binary"
	"math"

	"github.com/redline/redline/ir"
)

// Letter is what names a lane at the end of an instruction: b, w, d or q, and for floats s or d.
func Letter(lane ir.Lane) string { return "bbwwddqqsd"[lane : lane+1] }

// suffixed picks between an integer and a float instruction, and completes its name.
func suffixed(lane ir.Lane, integer, float string) string {
	if lane.IsFloat() {
		return float + "p" + Letter(lane)
	}
	return integer + Letter(lane)
}

func signedness(lane ir.Lane, signed, unsigned string) string {
	if lane.IsUnsigned() {
		return unsigned
	}
	return signed
}

// bitsOf is the unsigned lane of the same size.
func bitsOf(lane ir.Lane) ir.Lane {
	if lane.IsFloat() {
		return ir.Uint32Lane + 2*(lane-ir.Float32Lane)
	}
	return lane | 1
}

// Repeat is the constant with the low bits of n in each lane.
func (b Builder) Repeat(t ir.Type, lane ir.Lane, n int64) *ir.Value {
	mask := uint64(math.MaxUint64) >> (64 - 8*lane.Size())
	return b.Func.Const(t, int64(uint64(n)&mask*(math.MaxUint64/mask)))
}

// Constant is the vector whose lane i has the low bits of element(i).
func (b Builder) Constant(t ir.Type, lane ir.Lane, element func(i int64) int64) *ir.Value {
	var bytes ir.VectorBytes
	for i, size := int64(0), lane.Size(); i*size < int64(t.Size()); i++ {
		copy(bytes[i*size:], binary.LittleEndian.AppendUint64(nil, uint64(element(i)))[:size])
	}
	return b.Func.Vector(t, bytes)
}

func (b Builder) signBits(t ir.Type, lane ir.Lane) *ir.Value {
	return b.Repeat(t, lane, 1<<(8*lane.Size()-1))
}

// Low is a vector that starts with x, a scalar or a vector of either size.
func (b Builder) Low(t ir.Type, x *ir.Value) *ir.Value {
	switch {
	case x.Type == t:
		return x
	case x.Type > t:
		return b.ExtractLane(t, ir.Whole, x, 0)
	}
	return b.Emit(ir.OpLowLane, t, x)
}

// Upper is the second half of a V256.
func (b Builder) Upper(x *ir.Value) *ir.Value { return b.ExtractLane(ir.V128, ir.Whole, x, 16) }

// Join is the V256 of two halves.
func (b Builder) Join(lower, upper *ir.Value) *ir.Value {
	return b.InsertLane(ir.Whole, b.Low(ir.V256, lower), 16, upper)
}

// Element is lane i of x.
func (b Builder) Element(lane ir.Lane, x *ir.Value, i int64) *ir.Value {
	t, width := lane.Scalar()
	return b.ExtractLane(t, width, x, i*lane.Size())
}

// WithElement is x with element as lane i.
func (b Builder) WithElement(lane ir.Lane, x *ir.Value, i int64, element *ir.Value) *ir.Value {
	_, width := lane.Scalar()
	return b.InsertLane(width, x, i*lane.Size(), element)
}

// Gather is the vector of the given elements, one for each lane.
func (b Builder) Gather(t ir.Type, lane ir.Lane, elements []*ir.Value) *ir.Value {
	if half := len(elements) / 2; t == ir.V256 {
		return b.Join(b.Gather(ir.V128, lane, elements[:half]), b.Gather(ir.V128, lane, elements[half:]))
	}
	x := b.Low(t, elements[0])
	for i := 1; i < len(elements); i++ {
		x = b.WithElement(lane, x, int64(i), elements[i])
	}
	return x
}

// Broadcast has the scalar x, or the first lane of the vector x, in every lane.
func (b Builder) Broadcast(t ir.Type, lane ir.Lane, x *ir.Value) *ir.Value {
	if x.Op == ir.OpConst && !x.Type.IsVector() {
		return b.Repeat(t, lane, x.Int)
	}
	if !x.Type.IsFloat() {
		x = b.Low(ir.V128, x)
	}
	return b.With(t, "vpbroadcast"+Letter(bitsOf(lane)), 0, x)
}

// Supports reports whether Lanewise can do op on such lanes.
func Supports(op ir.Op, lane ir.Lane) bool {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpNeg, ir.OpAbs, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpNot:
		return true
	case ir.OpDiv, ir.OpSqrt, ir.OpFloor, ir.OpCeil, ir.OpTrunc, ir.OpRoundEven, ir.OpMulAdd:
		return lane.IsFloat()
	case ir.OpShl, ir.OpShr, ir.OpShrU:
		return !lane.IsFloat()
	}
	return false
}

// Lanewise does op to each lane. The count of a shift is one I32 for all.
func (b Builder) Lanewise(op ir.Op, lane ir.Lane, args ...*ir.Value) *ir.Value {
	x := args[0]
	switch op {
	case ir.OpAdd:
		return b.Do(suffixed(lane, "vpadd", "vadd"), args...)
	case ir.OpSub:
		return b.Do(suffixed(lane, "vpsub", "vsub"), args...)
	case ir.OpMul:
		return b.multiply(lane, x, args[1])
	case ir.OpDiv:
		return b.Do("vdivp"+Letter(lane), args...)
	case ir.OpAnd:
		return b.Do("vpand", args...)
	case ir.OpOr:
		return b.Do("vpor", args...)
	case ir.OpXor:
		return b.Do("vpxor", args...)
	case ir.OpNot:
		return b.Not(x)
	case ir.OpNeg:
		if lane.IsFloat() {
			return b.Do("vpxor", x, b.signBits(x.Type, lane))
		}
		return b.Lanewise(ir.OpSub, lane, b.Func.Const(x.Type, 0), x)
	case ir.OpAbs:
		return b.abs(lane, x)
	case ir.OpSqrt:
		return b.Do("vsqrtp"+Letter(lane), x)
	case ir.OpMulAdd:
		return b.Do("vfmadd213p"+Letter(lane), args...)
	case ir.OpShl, ir.OpShr, ir.OpShrU:
		return b.shift(op, lane, x, b.Emit(ir.OpAnd, ir.I32, args[1], b.Func.Const(ir.I32, 8*lane.Size()-1)))
	}
	return b.With(x.Type, "vroundp"+Letter(lane), RoundingMode(op), x)
}

// RoundingMode is the constant byte with which the rounding instructions do op, and raise no exception.
func RoundingMode(op ir.Op) int64 {
	switch op {
	case ir.OpFloor:
		return 9
	case ir.OpCeil:
		return 10
	case ir.OpTrunc:
		return 11
	}
	return 8
}

// is reports whether x is the result of the instruction with a name.
func is(x *ir.Value, name string) bool {
	if x.Op != ir.OpMachine {
		return false
	}
	in, _ := Of(x)
	return in.Name == name
}

// complement returns what x is the complement of, or nil.
func complement(x *ir.Value) *ir.Value {
	if is(x, "vpxor") && x.Args[1].IsConst(-1) {
		return x.Args[0]
	}
	return nil
}

// Not flips every bit.
func (b Builder) Not(x *ir.Value) *ir.Value {
	if original := complement(x); original != nil {
		return original
	}
	return b.Do("vpxor", x, b.Func.Const(x.Type, -1))
}

func (b Builder) multiply(lane ir.Lane, x, y *ir.Value) *ir.Value {
	switch t := x.Type; {
	case lane.Size() == 1:
		low := b.Repeat(t, ir.Uint16Lane, 0x00FF)
		even, odd := b.Do("vpmullw", x, y), b.Do("vpmullw", b.With(t, "vpsrlw.constant", 8, x), b.Do("vpandn", low, y))
		return b.Do("vpor", b.Do("vpand", even, low), odd)
	case lane.Size() == 8 && !lane.IsFloat():
		high := func(v *ir.Value) *ir.Value { return b.With(t, "vpsrlq.constant", 32, v) }
		cross := b.Do("vpaddq", b.Do("vpmuludq", high(x), y), b.Do("vpmuludq", x, high(y)))
		return b.Do("vpaddq", b.Do("vpmuludq", x, y), b.With(t, "vpsllq.constant", 32, cross))
	}
	return b.Do(suffixed(lane, "vpmull", "vmul"), x, y)
}

func (b Builder) abs(lane ir.Lane, x *ir.Value) *ir.Value {
	switch {
	case lane.IsUnsigned():
		return x
	case lane.IsFloat():
		return b.Do("vpand", x, b.Repeat(x.Type, lane, 1<<(8*lane.Size()-1)-1))
	case lane == ir.Int64Lane:
		return b.Do("vblendvpd", x, b.Lanewise(ir.OpNeg, lane, x), x)
	}
	return b.Do("vpabs"+Letter(lane), x)
}

// shift takes a count that is less than the lane's width.
func (b Builder) shift(op ir.Op, lane ir.Lane, x, count *ir.Value) *ir.Value {
	name, t := "vpsrl", x.Type
	switch {
	case op == ir.OpShr && (lane.Size() == 1 || lane.Size() == 8):
		// There is no such instruction: shift in zeros, then spread the sign from where it went.
		sign := b.shift(ir.OpShrU, lane, b.signBits(t, lane), count)
		return b.Lanewise(ir.OpSub, lane, b.Do("vpxor", b.shift(ir.OpShrU, lane, x, count), sign), sign)
	case lane.Size() == 1:
		kept := b.Broadcast(t, lane, b.Emit(op, ir.I32, b.Func.Const(ir.I32, math.MaxUint8), count))
		return b.Do("vpand", b.shift(op, ir.Uint16Lane, x, count), kept)
	case op == ir.OpShl:
		name = "vpsll"
	case op == ir.OpShr:
		name = "vpsra"
	}
	return b.ShiftBy(name+Letter(lane), x, count)
}

// ShiftBy does a shift instruction with a count that is an I32 or a vector.
func (b Builder) ShiftBy(name string, x, count *ir.Value) *ir.Value {
	switch {
	case count.Type.IsVector():
	case count.Op == ir.OpConst:
		return b.With(x.Type, name+".constant", count.Int, x)
	default:
		count = b.Low(ir.V128, b.Extend(ir.I64, ir.Uint32, count))
	}
	return b.Do(name, x, count)
}
