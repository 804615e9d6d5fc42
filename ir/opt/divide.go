package opt

import (
	"math"
	"math/bits"
	"slices"

	"github.com/redline/redline/ir"
)

// expandDivisions turns division by a constant into multiplication by its
// reciprocal, after Granlund and Montgomery, "Division by Invariant Integers
// using Multiplication".
func (o *Optimizer) expandDivisions() (changed bool) {
	var quotients map[division]*ir.Value
	for _, b := range o.f.Blocks {
		if !slices.ContainsFunc(b.Values, dividesByConstant) {
			continue
		}
		if quotients == nil {
			quotients = map[division]*ir.Value{}
			o.dominators.Compute(o.f)
		}
		values, builder := o.rebuild(b)
		for _, v := range values {
			if !dividesByConstant(v) {
				b.Append(v)
				continue
			}
			builder.Pos, changed = v.Pos, true
			x, divisor, a := v.Args[0].Original(), v.Args[1], arithmetic{builder}
			key := division{x, divisor, v.Op == ir.OpDiv || v.Op == ir.OpRem}
			result := quotients[key]
			switch {
			case result != nil && result.Block != nil && o.dominators.Dominates(result.Block, b):
			case key.signed:
				result = a.signedQuotient(x, divisor.Int)
			default:
				result = a.unsignedQuotient(x, v.Type.Unsigned(divisor.Int))
			}
			quotients[key] = result
			if v.Op == ir.OpRem || v.Op == ir.OpRemU {
				result = a.apply(ir.OpSub, x, a.apply(ir.OpMul, result, divisor))
			}
			v.ReplaceWith(result)
		}
	}
	if changed {
		o.removeDeadValues()
	}
	return changed
}

// A division is what a quotient and its remainder share.
type division struct {
	dividend, divisor *ir.Value
	signed            bool
}

func dividesByConstant(v *ir.Value) bool {
	return isDivision(v) && v.Args[1].Op == ir.OpConst && v.Args[1].Int != 0
}

// arithmetic emits operations whose type is that of their first operand.
type arithmetic struct{ *ir.Builder }

func (a arithmetic) apply(op ir.Op, x, y *ir.Value) *ir.Value { return a.Emit(op, x.Type, x, y) }

func (a arithmetic) shift(op ir.Op, x *ir.Value, count int64) *ir.Value {
	return a.apply(op, x, a.Func.Const(ir.I32, count))
}

func (a arithmetic) word(bits uint64) *ir.Value { return a.Func.Const(ir.I64, int64(bits)) }

func (a arithmetic) unsignedQuotient(x *ir.Value, d uint64) *ir.Value {
	log := int64(bits.Len64(d) - 1)
	if d == 1<<log {
		return a.shift(ir.OpShrU, x, log)
	}
	if x.Type == ir.I32 {
		wide := a.Extend(ir.I64, ir.Uint32, x)
		if m := 1<<(32+log)/d + 1; m*d-1<<(32+log) <= 1<<log {
			return a.Emit(ir.OpTruncate, ir.I32, a.shift(ir.OpShrU, a.apply(ir.OpMul, wide, a.word(m)), 32+log))
		}
		return a.Emit(ir.OpTruncate, ir.I32, a.apply(ir.OpMulHighU, wide, a.word(math.MaxUint64/d+1)))
	}
	if m, remainder := bits.Div64(1<<log, 0, d); d-remainder <= 1<<log {
		return a.shift(ir.OpShrU, a.apply(ir.OpMulHighU, x, a.word(m+1)), log)
	}
	// The multiplier needs 65 bits, so its top one is added by hand.
	m, _ := bits.Div64(uint64(2)<<log-d, 0, d)
	high := a.apply(ir.OpMulHighU, x, a.word(m+1))
	half := a.shift(ir.OpShrU, a.apply(ir.OpSub, x, high), 1)
	return a.shift(ir.OpShrU, a.apply(ir.OpAdd, half, high), log)
}

func (a arithmetic) signedQuotient(x *ir.Value, divisor int64) *ir.Value {
	t, d := x.Type, uint64(max(divisor, -divisor))
	log := int64(bits.Len64(d) - 1)
	sign := a.shift(ir.OpShr, x, t.Bits()-1)
	var quotient *ir.Value
	switch {
	case d == 1:
		quotient = x
	case d == 2:
		quotient = a.shift(ir.OpShr, a.apply(ir.OpAdd, x, a.shift(ir.OpShrU, x, t.Bits()-1)), 1)
	case d == 1<<log:
		quotient = a.shift(ir.OpShr, a.apply(ir.OpAdd, x, a.shift(ir.OpShrU, sign, t.Bits()-log)), log)
	case t == ir.I32:
		product := a.apply(ir.OpMul, a.Extend(ir.I64, ir.Int32, x), a.word(1<<(32+log)/d+1))
		quotient = a.apply(ir.OpSub, a.Emit(ir.OpTruncate, t, a.shift(ir.OpShr, product, 32+log)), sign)
	default:
		if m, remainder := bits.Div64(1<<(log-1), 0, d); d-remainder < 1<<log {
			quotient = a.shift(ir.OpShr, a.apply(ir.OpMulHigh, x, a.word(m+1)), log-1)
		} else {
			m, _ = bits.Div64(1<<log, 0, d)
			quotient = a.shift(ir.OpShr, a.apply(ir.OpAdd, a.apply(ir.OpMulHigh, x, a.word(m+1)), x), log)
		}
		quotient = a.apply(ir.OpSub, quotient, sign)
	}
	if divisor < 0 {
		return a.Emit(ir.OpNeg, t, quotient)
	}
	return quotient
}
