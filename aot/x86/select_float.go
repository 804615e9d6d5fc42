package x86

import (
	"math"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
)

// Scalar instructions of one operand copy the rest of their result from a second
// register. They name vectorScratch there, since nothing recent is likely to be writing it.

func (s *selector) selectFloat(v *ir.Value) {
	result, size, x := s.result(v), sizeOf(v.Type), v.Args[0]
	sign := int64(math.MinInt64) >> (64 - 8*size)
	switch v.Op {
	case ir.OpAdd:
		s.floatArithmetic(asm.VADDS, v, result)
	case ir.OpSub:
		s.floatArithmetic(asm.VSUBS, v, result)
	case ir.OpMul:
		s.floatArithmetic(asm.VMULS, v, result)
	case ir.OpDiv:
		s.floatArithmetic(asm.VDIVS, v, result)
	case ir.OpNeg:
		s.threeOperand(asm.VXORPS, asm.XMM, result, s.variable(x), direct(s.number(ir.V128, sign)))
	case ir.OpAbs:
		s.threeOperand(asm.VANDPS, asm.XMM, result, s.variable(x), direct(s.number(ir.V128, ^sign)))
	case ir.OpSqrt:
		s.threeOperand(asm.VSQRTS, size, result, vectorScratch, s.source(x, size))
	case ir.OpFloor, ir.OpCeil, ir.OpTrunc, ir.OpRoundEven:
		op := simd.Named(byPrecision(v.Type, "vroundss", "vroundsd"))
		s.machine(op, size, simd.RoundingMode(v.Op), result, vectorScratch, s.source(x, size))
	case ir.OpMulAdd:
		in := s.binary(asm.VFMADD231S, size, result, s.variable(v.Args[2]), s.source(v.Args[1], size))
		in.shape, in.uses[second] = shape{asResult, asSecond, asSource}, s.variable(x)
	default:
		panic("x86: no instruction for float " + v.Op.String())
	}
}

func (s *selector) floatArithmetic(op asm.Op, v *ir.Value, result variable) {
	x, y, size := v.Args[0], v.Args[1], sizeOf(v.Type)
	if v.Op.IsCommutative() && s.prefersRight(x, y) {
		x, y = y, x
	}
	s.threeOperand(op, size, result, s.variable(x), s.source(y, size))
}

func byPrecision[T any](t ir.Type, single, double T) T {
	if t == ir.F32 {
		return single
	}
	return double
}

func (s *selector) selectConversion(v *ir.Value) {
	result, x := s.result(v), v.Args[0]
	from := sizeOf(x.Type)
	switch {
	case v.Op == ir.OpIntToFloat:
		s.threeOperand(byPrecision(v.Type, asm.VCVTSI2SS, asm.VCVTSI2SD), from, result, vectorScratch, s.source(x, from))
	case v.Op == ir.OpFloatToInt:
		s.unary(byPrecision(x.Type, asm.VCVTTSS2SI, asm.VCVTTSD2SI), sizeOf(v.Type), result, s.source(x, from))
	case v.Op == ir.OpFloatConvert:
		s.threeOperand(asm.VCVTS2S, from, result, vectorScratch, s.source(x, from))
	case v.Type.IsFloat():
		s.unary(asm.VMOVD, from, result, s.source(x, from))
	default:
		s.unary(asm.VMOVD, from, result, direct(s.variable(x))).flags |= needsRegister
	}
}

// compareFloats sets the flags for the predicate v. Unordered operands set
// zero, parity and carry, so "above" is false for them and "below" true.
func (s *selector) compareFloats(v *ir.Value) asm.Condition {
	x, y := v.Args[0], v.Args[1]
	var condition asm.Condition
	switch v.Op {
	case ir.OpEq:
		condition = floatEqual
	case ir.OpNe:
		condition = floatNotEqual
	case ir.OpLt:
		x, y, condition = y, x, asm.Above
	case ir.OpLe:
		x, y, condition = y, x, asm.AboveOrEqual
	case ir.OpLtU:
		condition = asm.Below
	case ir.OpLeU:
		condition = asm.BelowOrEqual
	}
	size := sizeOf(x.Type)
	s.plain(asm.VUCOMIS, size, shape{asFirst, asSource}, none, s.variable(x), s.source(y, size))
	if x == y && condition == floatEqual {
		return asm.NoParity
	} else if x == y && condition == floatNotEqual {
		return asm.Parity
	}
	return condition
}
