package ir

import (
	"math"
	"math/big"
	"math/bits"
)

// Evaluate computes the pure operation v on the bits of its operands, in the
// form that constants have. It reports false if v has no such value.
func Evaluate(v *Value, a, b, c int64) (int64, bool) {
	if len(v.Args) == 0 {
		return v.Int, v.Op == OpConst
	}
	result, ok := int64(0), true
	switch from := v.Args[0].Type; {
	case v.Op == OpSelect && a != 0:
		result = b
	case v.Op == OpSelect:
		result = c
	case v.Op == OpCopy, v.Op == OpBitcast, v.Op == OpTruncate:
		result = a
	case v.Op == OpExtend:
		result = v.Width.Extend(a)
	case v.Op == OpIntToFloat && v.Type == F32:
		result = int64(math.Float32bits(float32(a)))
	case v.Op == OpIntToFloat:
		result = floatBits(F64, float64(a))
	case from.IsFloat():
		result, ok = evaluateFloat(v, a, b, c)
	default:
		result, ok = evaluateInteger(v.Op, from, a, b)
	}
	return v.Type.Normalize(result), ok
}

// Normalize gives bits in the form that a constant of type t has.
func (t Type) Normalize(bits int64) int64 {
	if t.Size() == 4 {
		return int64(int32(bits))
	}
	return bits
}

// Unsigned gives the bits of a constant of type t, zero-extended.
func (t Type) Unsigned(bits int64) uint64 {
	if t.Size() == 4 {
		return uint64(uint32(bits))
	}
	return uint64(bits)
}

// Bits is the size of t in bits.
func (t Type) Bits() int64 { return 8 * int64(t.Size()) }

// Least is the most negative integer of t's size.
func (t Type) Least() int64 { return -1 << (t.Bits() - 1) }

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// multiplyHigh gives the high half of the product of two integers of type t.
func multiplyHigh(t Type, a, b int64, signed bool) int64 {
	high, low := bits.Mul64(t.Unsigned(a), t.Unsigned(b))
	if t == I32 {
		high = low >> 32
	}
	if signed {
		high -= uint64(a>>63&b + b>>63&a)
	}
	return t.Normalize(int64(high))
}

func evaluateInteger(op Op, t Type, a, b int64) (int64, bool) {
	x, y, count := t.Unsigned(a), t.Unsigned(b), b&(t.Bits()-1)
	if op >= OpDiv && op <= OpRemU && b == 0 || (op == OpDiv || op == OpRem) && b == -1 && a == t.Least() {
		return 0, false
	}
	switch op {
	case OpAdd:
		return a + b, true
	case OpSub:
		return a - b, true
	case OpMul:
		return a * b, true
	case OpDiv:
		return a / b, true
	case OpDivU:
		return int64(x / y), true
	case OpRem:
		return a % b, true
	case OpRemU:
		return int64(x % y), true
	case OpMulHigh, OpMulHighU:
		return multiplyHigh(t, a, b, op == OpMulHigh), true
	case OpNeg:
		return -a, true
	case OpAnd:
		return a & b, true
	case OpOr:
		return a | b, true
	case OpXor:
		return a ^ b, true
	case OpNot:
		return ^a, true
	case OpShl:
		return a << count, true
	case OpShr:
		return a >> count, true
	case OpShrU:
		return int64(x >> count), true
	case OpRotateLeft:
		return int64(x<<count | x>>(t.Bits()-count)), true
	case OpPopCount:
		return int64(bits.OnesCount64(x)), true
	case OpLeadingZeros:
		return t.Bits() - int64(bits.Len64(x)), true
	case OpTrailingZeros:
		return min(t.Bits(), int64(bits.TrailingZeros64(x))), true
	case OpByteSwap:
		return int64(bits.ReverseBytes64(x) >> (64 - t.Bits())), true
	case OpEq:
		return truth(a == b), true
	case OpNe:
		return truth(a != b), true
	case OpLt:
		return truth(a < b), true
	case OpLe:
		return truth(a <= b), true
	case OpLtU:
		return truth(x < y), true
	case OpLeU:
		return truth(x <= y), true
	case OpAddOverflows:
		return truth(t.Normalize(a+b) < a != (b < 0)), true
	case OpAddOverflowsU:
		return truth(t.Unsigned(a+b) < x), true
	case OpSubOverflows:
		return truth(t.Normalize(a-b) > a != (b < 0)), true
	case OpMulOverflows:
		return truth(multiplyHigh(t, a, b, true) != t.Normalize(a*b)>>63), true
	case OpMulOverflowsU:
		return truth(multiplyHigh(t, a, b, false) != 0), true
	}
	return 0, false
}

func floatBits(t Type, x float64) int64 {
	if t == F32 {
		return int64(math.Float32bits(float32(x)))
	}
	return int64(math.Float64bits(x))
}

func floatFromBits(t Type, bits int64) float64 {
	if t == F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(uint64(bits))
}

// evaluateFloat works in float64 throughout: it has more than twice the digits
// of a float32, so rounding twice gives the same as rounding once.
func evaluateFloat(v *Value, a, b, c int64) (int64, bool) {
	t := v.Args[0].Type
	x, y := floatFromBits(t, a), floatFromBits(t, b)
	var result float64
	switch v.Op {
	case OpNeg:
		return a ^ t.Least(), true
	case OpAbs:
		return a &^ t.Least(), true
	case OpEq:
		return truth(x == y), true
	case OpNe:
		return truth(x != y), true
	case OpLt:
		return truth(x < y), true
	case OpLe:
		return truth(x <= y), true
	case OpLtU:
		return truth(!(x >= y)), true
	case OpLeU:
		return truth(!(x > y)), true
	case OpFloatToInt:
		if least := float64(v.Type.Least()); x >= least && x < -least {
			return int64(x), true
		}
		return v.Type.Least(), true
	case OpAdd:
		result = x + y
	case OpSub:
		result = x - y
	case OpMul:
		result = x * y
	case OpDiv:
		result = x / y
	case OpSqrt:
		result = math.Sqrt(x)
	case OpFloor:
		result = math.Floor(x)
	case OpCeil:
		result = math.Ceil(x)
	case OpTrunc:
		result = math.Trunc(x)
	case OpRoundEven:
		result = math.RoundToEven(x)
	case OpFloatConvert:
		result = x
	case OpMulAdd:
		result = fusedMultiplyAdd(t, x, y, floatFromBits(t, c))
	default:
		return 0, false
	}
	// Which NaN comes out is the target's business, and differs between hosts.
	return floatBits(v.Type, result), !math.IsNaN(result)
}

// fusedMultiplyAdd is the one operation that two roundings would get wrong for a float32.
func fusedMultiplyAdd(t Type, x, y, z float64) float64 {
	result := math.FMA(x, y, z)
	if t == F64 || math.IsNaN(result) || math.IsInf(result, 0) {
		return result
	}
	const exactDigits = 1024
	rounded, _ := new(big.Float).SetPrec(exactDigits).Add(big.NewFloat(x*y), big.NewFloat(z)).Float32()
	return float64(rounded)
}
