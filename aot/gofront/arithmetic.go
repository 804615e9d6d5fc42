package gofront

import (
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/ir"
)

func (l *lowering) scalarOf(t types.Type) scalar { return l.shapeOf(t).scalars[0] }

// wrap brings the result of 32-bit arithmetic back into the range of a narrower t.
func (l *lowering) wrap(x *ir.Value, t types.Type) *ir.Value {
	if width := l.scalarOf(t).width; width != ir.Whole {
		return l.Extend(ir.I32, width, x)
	}
	return x
}

// op applies an operation whose result has the type of its first operand.
func (l *lowering) op(op ir.Op, args ...*ir.Value) *ir.Value {
	return l.Emit(op, args[0].Type, args...)
}

func (l *lowering) test(predicate ir.Op, x, y *ir.Value) *ir.Value {
	return l.Emit(predicate, ir.I32, x, y)
}

func (l *lowering) choose(condition, x, y *ir.Value) *ir.Value {
	return l.Emit(ir.OpSelect, x.Type, condition, x, y)
}

// like returns an integer constant of x's type.
func (l *lowering) like(x *ir.Value, n int64) *ir.Value { return l.Func.Const(x.Type, n) }

func (l *lowering) not(x *ir.Value) *ir.Value { return l.test(ir.OpEq, x, l.like(x, 0)) }

func (l *lowering) lowerUnary(v *ssa.UnOp) *ir.Value {
	x := l.scalar(v.X)
	switch v.Op {
	case token.NOT:
		return l.not(x)
	case token.SUB:
		return l.wrap(l.op(ir.OpNeg, x), v.Type())
	}
	return l.wrap(l.op(ir.OpNot, x), v.Type())
}

func (l *lowering) lowerBinary(v *ssa.BinOp) *ir.Value {
	t, left, right := v.X.Type(), l.value(v.X), l.value(v.Y)
	switch v.Op {
	case token.EQL:
		return l.equal(t, left, right)
	case token.NEQ:
		return l.not(l.equal(t, left, right))
	case token.LSS, token.LEQ:
		return l.less(t, left, right, v.Op == token.LEQ)
	case token.GTR, token.GEQ:
		return l.less(t, right, left, v.Op == token.GEQ)
	}

	x, y := left[0], right[0]
	switch v.Op {
	case token.ADD:
		return l.wrap(l.op(ir.OpAdd, x, y), t)
	case token.SUB:
		return l.wrap(l.op(ir.OpSub, x, y), t)
	case token.MUL:
		return l.wrap(l.op(ir.OpMul, x, y), t)
	case token.QUO, token.REM:
		return l.divide(t, x, y, v.Op == token.REM)
	case token.AND:
		return l.op(ir.OpAnd, x, y)
	case token.OR:
		return l.op(ir.OpOr, x, y)
	case token.XOR:
		return l.op(ir.OpXor, x, y)
	case token.AND_NOT:
		return l.op(ir.OpAnd, x, l.op(ir.OpNot, y))
	}
	return l.shift(t, x, y, v.Op == token.SHL)
}

func (l *lowering) divide(t types.Type, x, y *ir.Value, remainder bool) *ir.Value {
	if isFloat(t) {
		return l.op(ir.OpDiv, x, y)
	}
	l.check(l.not(y), divideCheckFailed)
	switch {
	case !isSigned(t) && remainder:
		return l.op(ir.OpRemU, x, y)
	case !isSigned(t):
		return l.op(ir.OpDivU, x, y)
	}
	// Dividing the least integer by -1 wraps in Go, and traps in hardware.
	negates := l.test(ir.OpEq, y, l.like(y, -1))
	y = l.choose(negates, l.like(y, 1), y)
	if remainder {
		return l.op(ir.OpRem, x, y)
	}
	return l.wrap(l.choose(negates, l.op(ir.OpNeg, x), l.op(ir.OpDiv, x, y)), t)
}

// shift gives Go's result for counts past the width, which the hardware takes modulo it.
func (l *lowering) shift(t types.Type, x, count *ir.Value, left bool) *ir.Value {
	bits := int64(8 * x.Type.Size())
	inRange := l.Func.Const(ir.I32, 1)
	if !isMaskedBelow(count, bits) {
		inRange = l.test(ir.OpLtU, count, l.like(count, bits))
	}
	if count.Type == ir.I64 {
		count = l.Emit(ir.OpTruncate, ir.I32, count)
	}
	switch {
	case left:
		return l.wrap(l.choose(inRange, l.op(ir.OpShl, x, count), l.like(x, 0)), t)
	case isSigned(t):
		return l.op(ir.OpShr, x, l.choose(inRange, count, l.like(count, bits-1)))
	}
	return l.choose(inRange, l.op(ir.OpShrU, x, count), l.like(x, 0))
}

func isMaskedBelow(x *ir.Value, limit int64) bool {
	return x.Op == ir.OpAnd && slices.ContainsFunc(x.Args, func(mask *ir.Value) bool {
		return mask.Op == ir.OpConst && 0 <= mask.Int && mask.Int < limit
	})
}

func (l *lowering) less(t types.Type, left, right value, orEqual bool) *ir.Value {
	x, y := left[0], right[0]
	unsigned := basicInfo(t)&types.IsUnsigned != 0
	if isString(t) {
		x, y = l.compareStrings(left, right), l.word(0)
	}
	switch {
	case unsigned && orEqual:
		return l.test(ir.OpLeU, x, y)
	case unsigned:
		return l.test(ir.OpLtU, x, y)
	case orEqual:
		return l.test(ir.OpLe, x, y)
	}
	return l.test(ir.OpLt, x, y)
}

func (l *lowering) compareStrings(left, right value) *ir.Value {
	if results := l.callSupport(compareStrings, slices.Concat(left, right)...); results != nil {
		return results[0]
	}
	return l.word(0)
}

func (l *lowering) equal(t types.Type, left, right value) *ir.Value {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		all, s := l.Func.Const(ir.I32, 1), l.shapeOf(t)
		for i := range t.NumFields() {
			if field := t.Field(i); field.Name() != "_" {
				all = l.op(ir.OpAnd, all, l.equal(field.Type(), l.field(left, s, i), l.field(right, s, i)))
			}
		}
		return all
	case *types.Array:
		return l.equalArrays(t, l.inMemory(left, l.shapeOf(t)), l.inMemory(right, l.shapeOf(t)))
	}
	switch empty := l.word(0); {
	case !isString(t):
		// A slice is compared only with nil, and its pointer decides that.
		return l.test(ir.OpEq, left[0], right[0])
	case left[lengthPart] == empty || right[lengthPart] == empty:
		return l.test(ir.OpEq, left[lengthPart], right[lengthPart])
	}
	return l.not(l.compareStrings(left, right))
}

func (l *lowering) equalArrays(t *types.Array, left, right *ir.Value) *ir.Value {
	element := l.shapeOf(t.Elem())
	end := l.word(t.Len() * element.size)
	offset := l.NewVariable(ir.I64)
	head, body, done := l.Func.NewBlock(), l.Func.NewBlock(), l.Func.NewBlock()
	l.Set(offset, l.word(0))
	l.Jump(head)

	l.Block = head
	at := l.Get(offset)
	l.Branch(l.test(ir.OpEq, at, end), done, body)

	l.Block = body
	same := l.equal(t.Elem(), l.load(element, l.op(ir.OpAdd, left, at), 0, 0), l.load(element, l.op(ir.OpAdd, right, at), 0, 0))
	l.Set(offset, l.Offset(at, element.size))
	l.Branch(same, head, done)

	l.Block = done
	return l.test(ir.OpEq, at, end)
}

// extreme returns the least or the greatest of two values.
func (l *lowering) extreme(t types.Type, a, b value, greatest bool) value {
	if isFloat(t) {
		return value{l.extremeFloat(a[0], b[0], greatest)}
	}
	less := l.less(t, a, b, false)
	if greatest {
		a, b = b, a
	}
	v := make(value, len(a))
	for i := range v {
		v[i] = l.choose(less, a[i], b[i])
	}
	return v
}

// extremeFloat lets a NaN win, and orders the zeros.
func (l *lowering) extremeFloat(a, b *ir.Value, greatest bool) *ir.Value {
	if greatest {
		return l.op(ir.OpNeg, l.extremeFloat(l.op(ir.OpNeg, a), l.op(ir.OpNeg, b), false))
	}
	// The two choices differ only for zeros and NaNs, and the union of their bits is then right.
	bits := ir.I64
	if a.Type == ir.F32 {
		bits = ir.I32
	}
	one := l.Emit(ir.OpBitcast, bits, l.choose(l.test(ir.OpLt, a, b), a, b))
	other := l.Emit(ir.OpBitcast, bits, l.choose(l.test(ir.OpLt, b, a), b, a))
	return l.Emit(ir.OpBitcast, a.Type, l.op(ir.OpOr, one, other))
}

// convert changes a number or a pointer from one type to another.
func (l *lowering) convert(x *ir.Value, from, to types.Type) *ir.Value {
	result := l.scalarOf(to).typ
	switch {
	case x.Type.IsFloat() && result == x.Type:
		return x
	case x.Type.IsFloat() && result.IsFloat():
		return l.Emit(ir.OpFloatConvert, result, x)
	case x.Type.IsFloat() && result == ir.I64 && !isSigned(to):
		return l.floatToUnsigned(x)
	case x.Type.IsFloat():
		return l.convert(l.Emit(ir.OpFloatToInt, ir.I64, x), types.Typ[types.Int64], to)
	case result.IsFloat() && x.Type == ir.I64 && !isSigned(from):
		return l.unsignedToFloat(x, result)
	case result.IsFloat():
		return l.Emit(ir.OpIntToFloat, result, l.convert(x, from, types.Typ[types.Int64]))
	case x.Type == ir.I32 && result == ir.I64 && isSigned(from):
		return l.Extend(ir.I64, ir.Int32, x)
	case x.Type == ir.I32 && result == ir.I64:
		return l.Extend(ir.I64, ir.Uint32, x)
	case x.Type == ir.I64 && result == ir.I32:
		x = l.Emit(ir.OpTruncate, ir.I32, x)
	}
	return l.wrap(x, to)
}

func (l *lowering) floatToUnsigned(x *ir.Value) *ir.Value {
	half := l.Func.Float(x.Type, 1<<63)
	upper := l.op(ir.OpXor, l.Emit(ir.OpFloatToInt, ir.I64, l.op(ir.OpSub, x, half)), l.word(math.MinInt64))
	return l.choose(l.test(ir.OpLt, x, half), l.Emit(ir.OpFloatToInt, ir.I64, x), upper)
}

// unsignedToFloat halves a number past the signed range, and keeps its last bit so that it rounds the same.
func (l *lowering) unsignedToFloat(x *ir.Value, t ir.Type) *ir.Value {
	halved := l.op(ir.OpOr, l.op(ir.OpShrU, x, l.Func.Const(ir.I32, 1)), l.op(ir.OpAnd, x, l.word(1)))
	half := l.Emit(ir.OpIntToFloat, t, halved)
	return l.choose(l.test(ir.OpLt, x, l.word(0)), l.op(ir.OpAdd, half, half), l.Emit(ir.OpIntToFloat, t, x))
}
