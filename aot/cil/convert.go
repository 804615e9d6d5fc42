package cil

import (
	"math"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/ir"
)

// A conversion is what a conv instruction gives, and how.
type conversion struct {
	kind         kind
	bits         int // of an integer
	unsigned     bool
	checked      bool
	fromUnsigned bool
}

var conversions = func() (table [opcode.Count]conversion) {
	for _, row := range []struct {
		conversion
		plain, checked, checkedUnsigned opcode.Opcode
	}{
		{conversion{kind: int32Kind, bits: 8}, opcode.ConvI1, opcode.ConvOvfI1, opcode.ConvOvfI1Un},
		{conversion{kind: int32Kind, bits: 16}, opcode.ConvI2, opcode.ConvOvfI2, opcode.ConvOvfI2Un},
		{conversion{kind: int32Kind, bits: 32}, opcode.ConvI4, opcode.ConvOvfI4, opcode.ConvOvfI4Un},
		{conversion{kind: int64Kind, bits: 64}, opcode.ConvI8, opcode.ConvOvfI8, opcode.ConvOvfI8Un},
		{conversion{kind: nativeKind, bits: 64}, opcode.ConvI, opcode.ConvOvfI, opcode.ConvOvfIUn},
		{conversion{kind: int32Kind, bits: 8, unsigned: true}, opcode.ConvU1, opcode.ConvOvfU1, opcode.ConvOvfU1Un},
		{conversion{kind: int32Kind, bits: 16, unsigned: true}, opcode.ConvU2, opcode.ConvOvfU2, opcode.ConvOvfU2Un},
		{conversion{kind: int32Kind, bits: 32, unsigned: true}, opcode.ConvU4, opcode.ConvOvfU4, opcode.ConvOvfU4Un},
		{conversion{kind: int64Kind, bits: 64, unsigned: true}, opcode.ConvU8, opcode.ConvOvfU8, opcode.ConvOvfU8Un},
		{conversion{kind: nativeKind, bits: 64, unsigned: true}, opcode.ConvU, opcode.ConvOvfU, opcode.ConvOvfUUn},
	} {
		c := row.conversion
		table[row.plain] = c
		c.checked = true
		table[row.checked] = c
		c.fromUnsigned = true
		table[row.checkedUnsigned] = c
	}
	table[opcode.ConvR4], table[opcode.ConvR8] = conversion{kind: float32Kind}, conversion{kind: float64Kind}
	return table
}()

func (c conversion) width() ir.Width {
	switch {
	case c.bits > 16:
		return ir.Whole
	case c.unsigned:
		return [...]ir.Width{ir.Uint8, ir.Uint16}[c.bits/16]
	}
	return [...]ir.Width{ir.Int8, ir.Int16}[c.bits/16]
}

// magnitudeBits is how many bits the greatest value has.
func (c conversion) magnitudeBits() int {
	if c.unsigned {
		return c.bits
	}
	return c.bits - 1
}

func (e *emitter) convert(v operand, c conversion) operand {
	switch {
	case c.kind.isFloat() && v.kind.isFloat():
		return scalar(c.kind, e.convertKind(v, c.kind))
	case c.kind.isFloat():
		return scalar(c.kind, e.Emit(ir.OpIntToFloat, c.kind.irType(), e.integer(v)))
	case v.kind.isFloat():
		v = e.floatToInteger(v, c)
	case c.checked:
		e.checkIntegerRange(v, c)
	}
	result := operand{kind: c.kind, width: c.width()}
	if c.bits == 64 && (c.unsigned || c.fromUnsigned) {
		result.value = e.unsigned(v)
	} else {
		result.value = e.convertKind(v, c.kind)
	}
	if result.width != ir.Whole && result.width != v.width {
		result.value = e.Extend(ir.I32, result.width, result.value)
	}
	return result
}

func (e *emitter) checkIntegerRange(v operand, c conversion) {
	x := e.integer(v)
	t, size := x.Type, int(8*x.Type.Size())
	greatest := func(bits int) *ir.Value { return e.Func.Const(t, 1<<bits-1) }
	var fails *ir.Value
	switch {
	case c.fromUnsigned && c.magnitudeBits() < size:
		fails = e.Emit(ir.OpLtU, ir.I32, greatest(c.magnitudeBits()), x)
	case c.fromUnsigned:
		return
	case c.unsigned: // a negative number looks huge
		fails = e.Emit(ir.OpLtU, ir.I32, greatest(min(c.bits, size-1)), x)
	case c.bits < size:
		shifted := e.Emit(ir.OpAdd, t, x, e.Func.Const(t, 1<<(c.bits-1)))
		fails = e.Emit(ir.OpLtU, ir.I32, greatest(c.bits), shifted)
	default:
		return
	}
	e.throwIf(fails, symbols.ThrowOverflow)
}

// floatToInteger saturates, as .NET does. A narrower integer is then cut from the int32.
func (e *emitter) floatToInteger(v operand, c conversion) operand {
	if c.checked {
		whole := e.Emit(ir.OpTrunc, ir.F64, e.convertKind(v, float64Kind))
		limit, least := math.Ldexp(1, c.magnitudeBits()), 0.0
		if !c.unsigned {
			least = -limit
		}
		e.throwIf(e.Emit(ir.OpLtU, ir.I32, whole, e.Func.Float(ir.F64, least)), symbols.ThrowOverflow)
		e.throwIf(e.Emit(ir.OpLe, ir.I32, e.Func.Float(ir.F64, limit), whole), symbols.ThrowOverflow)
	}
	switch {
	case c.bits == 64 && c.unsigned:
		return e.helper(symbols.DoubleToUInt64, v)
	case c.bits == 64:
		return e.helper(symbols.DoubleToInt64, v)
	case c.bits == 32 && c.unsigned:
		return e.helper(symbols.DoubleToUInt32, v)
	}
	return e.helper(symbols.DoubleToInt32, v)
}

// unsignedToFloat is conv.r.un. When conv.r4 follows, the two round only once.
func (e *emitter) unsignedToFloat(v operand, single bool) operand {
	switch {
	case v.kind.isFloat():
		return v
	case v.kind == int32Kind:
		return scalar(float64Kind, e.Emit(ir.OpIntToFloat, ir.F64, e.unsigned(v)))
	case single:
		return e.helper(symbols.UInt64ToSingle, v)
	}
	return e.helper(symbols.UInt64ToDouble, v)
}
