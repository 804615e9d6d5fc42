package x86_test

import (
	"math"

	"github.com/redline/redline/ir"
)

func sameSize(t ir.Type) ir.Type {
	return map[ir.Type]ir.Type{ir.I32: ir.F32, ir.I64: ir.F64, ir.F32: ir.I32, ir.F64: ir.I64}[t]
}

func (g *generator) constant(t ir.Type) *ir.Value {
	if t.IsFloat() {
		return g.Func.Float(t, pick(g, 0, 1, -2.5, math.Inf(1), math.NaN(), math.Copysign(0, -1), g.NormFloat64()*1000))
	}
	return g.Func.Const(t, pick(g, 0, 0, 1, -1, 2, 3, 8, 31, 63, 127, 128, 0xFF, 0xFFFF, 0xFFFFFFFF, t.Least(), ^t.Least(),
		g.Int64N(100), -g.Int64N(200), int64(g.Int32()), g.Int64()))
}

func (g *generator) width(t ir.Type) ir.Width {
	if t.IsFloat() || g.oneIn(2) {
		return ir.Whole
	}
	return ir.Int8 + ir.Width(g.IntN(int(t.Size())/2+2))
}

// address points at least 2*reach bytes before the end of some memory.
func (g *generator) address() *ir.Value {
	pointer := g.Get(pick(g, g.pointers...))
	if g.oneIn(2) {
		index := g.Extend(ir.I64, pick(g, ir.Uint32, ir.Int32), g.Emit(ir.OpAnd, ir.I32, g.expression(ir.I32, 0), g.Func.Const(ir.I32, 7)))
		scaled := g.Emit(ir.OpShl, ir.I64, g.Offset(index, g.Int64N(2)), g.Func.Const(ir.I32, g.Int64N(5)))
		pointer = g.Emit(ir.OpAdd, ir.I64, pointer, scaled)
	}
	return g.Offset(pointer, pick[int64](g, 0, 0, 16, 100))
}

// withoutNaN hides the bits of a NaN, which only the hardware decides.
func (g *generator) withoutNaN(x *ir.Value) *ir.Value {
	if !x.Type.IsFloat() {
		return x
	}
	return g.Emit(ir.OpSelect, x.Type, g.Emit(ir.OpEq, ir.I32, x, x), x, g.Func.Float(x.Type, 7))
}

func (g *generator) rarely() *ir.Value {
	low := g.Emit(ir.OpAnd, ir.I32, g.expression(ir.I32, 1), g.Func.Const(ir.I32, pick[int64](g, 3, 15)))
	return g.Emit(ir.OpEq, ir.I32, low, g.Func.Const(ir.I32, 1))
}

func (g *generator) condition(depth int) *ir.Value {
	t := pick(g, valueTypes...)
	ops := []ir.Op{ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpLtU, ir.OpLeU}
	switch choice := g.IntN(10); {
	case choice == 0:
		return g.expression(ir.I32, depth)
	case choice == 1 && !t.IsFloat():
		ops = []ir.Op{ir.OpAddOverflows, ir.OpAddOverflowsU, ir.OpSubOverflows, ir.OpMulOverflows, ir.OpMulOverflowsU}
	case choice == 2 && !t.IsFloat():
		mask := pick(g, g.expression(t, 0), g.Emit(ir.OpShl, t, g.Func.Const(t, 1), g.expression(ir.I32, 0)))
		return g.Emit(pick(g, ops[:2]...), ir.I32, g.Emit(ir.OpAnd, t, g.expression(t, depth), mask), g.Func.Const(t, 0))
	}
	return g.Emit(pick(g, ops...), ir.I32, g.expression(t, depth), g.expression(t, g.IntN(depth+1)))
}

func (g *generator) expressions(types []ir.Type) (values []*ir.Value) {
	for _, t := range types {
		values = append(values, g.expression(t, g.IntN(2)))
	}
	return values
}

func (g *generator) expression(t ir.Type, depth int) *ir.Value {
	if depth > 0 {
		operation := g.integerOperation
		if t.IsFloat() {
			operation = g.floatOperation
		}
		if g.oneIn(8) {
			operation = g.choice
		}
		value := operation(t, depth-1)
		g.recent = append(g.recent, value)
		return value
	}
	switch g.IntN(8) {
	case 0, 1:
		return g.constant(t)
	case 2:
		return g.Load(t, g.width(t), g.address(), g.Int64N(reach), 0)
	case 3:
		if len(g.recent) > 0 {
			if value := pick(g, g.recent...); value.Type == t {
				return value
			}
		}
	}
	return g.Get(pick(g, g.variables[t]...))
}

func (g *generator) choice(t ir.Type, depth int) *ir.Value {
	x, y := g.expression(t, depth), g.expression(t, 0)
	return g.Emit(ir.OpSelect, t, pick(g, g.condition(depth), g.condition(0), g.Emit(ir.OpLt, ir.I32, x, y), g.Emit(ir.OpLt, ir.I32, y, x)), x, y)
}

func (g *generator) integerOperation(t ir.Type, depth int) *ir.Value {
	x, other := g.expression(t, depth), ir.I32+ir.I64-t
	switch g.IntN(16) {
	case 0:
		return g.Emit(pick(g, ir.OpNeg, ir.OpNot, ir.OpPopCount, ir.OpLeadingZeros, ir.OpTrailingZeros, ir.OpByteSwap), t, x)
	case 1, 2:
		return g.Emit(pick(g, ir.OpShl, ir.OpShl, ir.OpShr, ir.OpShrU, ir.OpRotateLeft), t, x, g.expression(ir.I32, g.IntN(2)))
	case 3:
		divisor := g.Emit(ir.OpAdd, t, g.Emit(ir.OpShrU, t, g.expression(t, 0), g.Func.Const(ir.I32, 9)), g.Func.Const(t, 1))
		return g.Emit(pick(g, ir.OpDiv, ir.OpDivU, ir.OpRem, ir.OpRemU), t, x, divisor)
	case 4:
		return g.Emit(pick(g, ir.OpMulHigh, ir.OpMulHighU), t, x, g.expression(t, 0))
	case 5:
		return g.Extend(t, ir.Int8+ir.Width(g.IntN(4)), pick(g, x, g.expression(other, 0)))
	case 6, 7:
		if t == ir.I32 {
			return pick(g, g.Emit(ir.OpTruncate, t, g.expression(other, depth)), g.condition(depth))
		}
		return g.Extend(t, pick(g, ir.Int32, ir.Uint32), pick(g, x, g.expression(other, g.IntN(2))))
	case 8:
		float := g.expression(pick(g, ir.F32, ir.F64), depth)
		if sameSize(float.Type) == t && g.oneIn(2) {
			return g.Emit(ir.OpBitcast, t, g.withoutNaN(float))
		}
		return g.Emit(ir.OpFloatToInt, t, float)
	case 9:
		return g.Emit(ir.OpAnd, t, x, pick(g, g.Emit(ir.OpNeg, t, x), g.Emit(ir.OpAdd, t, x, g.Func.Const(t, -1)), g.Emit(ir.OpNot, t, g.expression(t, 0))))
	}
	op := pick(g, ir.OpAdd, ir.OpAdd, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor)
	return g.Emit(op, t, x, g.expression(t, g.IntN(depth+1)))
}

func (g *generator) floatOperation(t ir.Type, depth int) *ir.Value {
	x := g.expression(t, depth)
	switch g.IntN(10) {
	case 0, 1:
		return g.Emit(pick(g, ir.OpNeg, ir.OpAbs, ir.OpSqrt, ir.OpFloor, ir.OpCeil, ir.OpTrunc, ir.OpRoundEven), t, x)
	case 2:
		return g.Emit(ir.OpIntToFloat, t, g.expression(pick(g, ir.I32, ir.I64), depth))
	case 3:
		return pick(g, g.Emit(ir.OpFloatConvert, t, g.expression(ir.F32+ir.F64-t, depth)), g.Emit(ir.OpBitcast, t, g.expression(sameSize(t), depth)))
	case 4:
		return g.Emit(ir.OpMulAdd, t, x, g.expression(t, 0), g.expression(t, 0))
	}
	return g.Emit(pick(g, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv), t, x, g.expression(t, g.IntN(depth+1)))
}
