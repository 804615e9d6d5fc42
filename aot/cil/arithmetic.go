package cil

import (
	"math"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/ir"
)

// binaryOps gives each instruction's operation, and the predicate that makes it throw.
var binaryOps = [opcode.Count]struct{ op, overflows ir.Op }{
	opcode.Add: {op: ir.OpAdd}, opcode.Sub: {op: ir.OpSub}, opcode.Mul: {op: ir.OpMul},
	opcode.And: {op: ir.OpAnd}, opcode.Or: {op: ir.OpOr}, opcode.Xor: {op: ir.OpXor},
	opcode.Div: {op: ir.OpDiv}, opcode.DivUn: {op: ir.OpDivU}, opcode.Rem: {op: ir.OpRem}, opcode.RemUn: {op: ir.OpRemU},
	opcode.Shl: {op: ir.OpShl}, opcode.Shr: {op: ir.OpShr}, opcode.ShrUn: {op: ir.OpShrU},
	opcode.AddOvf: {ir.OpAdd, ir.OpAddOverflows}, opcode.AddOvfUn: {ir.OpAdd, ir.OpAddOverflowsU},
	opcode.SubOvf: {ir.OpSub, ir.OpSubOverflows}, opcode.SubOvfUn: {ir.OpSub, ir.OpLtU},
	opcode.MulOvf: {ir.OpMul, ir.OpMulOverflows}, opcode.MulOvfUn: {ir.OpMul, ir.OpMulOverflowsU},
}

// comparisons gives each instruction's predicate, and whether it takes the operands in reverse.
var comparisons = [opcode.Count]struct {
	op      ir.Op
	swapped bool
}{
	opcode.Beq: {ir.OpEq, false}, opcode.Ceq: {ir.OpEq, false}, opcode.BneUn: {ir.OpNe, false},
	opcode.Blt: {ir.OpLt, false}, opcode.Clt: {ir.OpLt, false}, opcode.BltUn: {ir.OpLtU, false}, opcode.CltUn: {ir.OpLtU, false},
	opcode.Bgt: {ir.OpLt, true}, opcode.Cgt: {ir.OpLt, true}, opcode.BgtUn: {ir.OpLtU, true}, opcode.CgtUn: {ir.OpLtU, true},
	opcode.Ble: {ir.OpLe, false}, opcode.BleUn: {ir.OpLeU, false}, opcode.Bge: {ir.OpLe, true}, opcode.BgeUn: {ir.OpLeU, true},
}

// importArithmetic reports whether in is an instruction on numbers.
func (im *importer) importArithmetic(in opcode.Instruction) bool {
	switch op := in.Op; {
	case binaryOps[op].op != ir.OpInvalid:
		a, b := im.popTwo()
		im.push(im.binary(op, a, b))
	case comparisons[op].op != ir.OpInvalid:
		a, b := im.popTwo()
		im.push(truth(im.compare(op, a, b)))
	case conversions[op].kind != nothing:
		im.push(im.convert(im.pop(), conversions[op]))
	case op == opcode.ConvRUn:
		single := opcode.Decode(im.cil.Code, im.next).Op == opcode.ConvR4
		im.push(im.unsignedToFloat(im.pop(), single))
	case op == opcode.Neg:
		v := im.pop()
		im.push(scalar(v.kind, im.Emit(ir.OpNeg, v.kind.irType(), im.convertKind(v, v.kind))))
	case op == opcode.Not:
		v := im.pop()
		im.push(scalar(v.kind, im.Emit(ir.OpNot, v.kind.irType(), im.integer(v))))
	case op == opcode.Ckfinite:
		v := im.pop()
		magnitude := im.Emit(ir.OpAbs, ir.F64, im.convertKind(v, float64Kind))
		im.throwIf(im.Emit(ir.OpLeU, ir.I32, im.Func.Float(ir.F64, math.Inf(1)), magnitude), symbols.ThrowOverflow)
		im.push(v)
	default:
		return false
	}
	return true
}

func (e *emitter) throwIf(condition *ir.Value, thrower symbols.Helper) {
	if !isZero(condition) {
		e.Check(condition, e.Of(symbols.Method{Method: e.Helper(thrower)}))
	}
}

func (e *emitter) integer(v operand) *ir.Value {
	if v.kind.isFloat() {
		invalid("an integer is expected on the stack")
	}
	return e.convertKind(v, v.kind)
}

// unify brings two operands to one type (ECMA-335 III.1.5). An int32 that meets
// a word loses its sign if the instruction is an unsigned one.
func (e *emitter) unify(a, b operand, unsigned bool) (k kind, x, y *ir.Value) {
	k = max(a.kind, b.kind)
	if unsigned && k.irType() == ir.I64 {
		return k, e.unsigned(a), e.unsigned(b)
	}
	return k, e.convertKind(a, k), e.convertKind(b, k)
}

func (e *emitter) binary(instruction opcode.Opcode, a, b operand) operand {
	op, overflows := binaryOps[instruction].op, binaryOps[instruction].overflows
	if op == ir.OpShl || op == ir.OpShr || op == ir.OpShrU {
		return scalar(a.kind, e.Emit(op, a.kind.irType(), e.integer(a), e.convertKind(b, int32Kind)))
	}
	unsigned := op == ir.OpDivU || op == ir.OpRemU || overflows == ir.OpAddOverflowsU || overflows == ir.OpLtU || overflows == ir.OpMulOverflowsU
	k, x, y := e.unify(a, b, unsigned)
	t := k.irType()
	switch {
	case k.isFloat() && op == ir.OpRem:
		return scalar(k, e.convertKind(e.helper(symbols.Remainder, a, b), k))
	case k.isFloat():
		if overflows != ir.OpInvalid || op != ir.OpAdd && op != ir.OpSub && op != ir.OpMul && op != ir.OpDiv {
			invalid("%v needs integers", instruction)
		}
	case overflows != ir.OpInvalid:
		e.throwIf(e.Emit(overflows, ir.I32, x, y), symbols.ThrowOverflow)
	case op == ir.OpDiv, op == ir.OpRem, op == ir.OpDivU, op == ir.OpRemU:
		e.throwIf(e.Emit(ir.OpEq, ir.I32, y, e.Func.Const(t, 0)), symbols.ThrowDivideByZero)
		if minusOne := e.Emit(ir.OpEq, ir.I32, y, e.Func.Const(t, -1)); !unsigned && !isZero(minusOne) {
			e.when(minusOne, func() {
				e.Block.Cold = true
				e.throwIf(e.Emit(ir.OpEq, ir.I32, x, e.Func.Const(t, -1<<(8*t.Size()-1))), symbols.ThrowOverflow)
			})
		}
	}
	if k == objectKind || a.kind == byRefKind && b.kind == byRefKind {
		k = nativeKind
	}
	return scalar(k, e.Emit(op, t, x, y))
}

// test returns whether v is not zero, or the opposite.
func (e *emitter) test(v operand, nonZero bool) *ir.Value {
	if v.boxed != nil {
		v = e.boxHasValue(v)
	}
	op, value := ir.OpEq, e.integer(v)
	if nonZero {
		op = ir.OpNe
	}
	return e.Emit(op, ir.I32, value, e.Func.Const(value.Type, 0))
}

func (e *emitter) compare(instruction opcode.Opcode, a, b operand) *ir.Value {
	op := comparisons[instruction].op
	if comparisons[instruction].swapped {
		a, b = b, a
	}
	// "null < x", unsigned, is how compilers write "x != null".
	switch {
	case a.kind == objectKind && isZero(a.value) && (op == ir.OpEq || op == ir.OpNe || op == ir.OpLtU):
		return e.test(b, op != ir.OpEq)
	case b.kind == objectKind && isZero(b.value) && (op == ir.OpEq || op == ir.OpNe):
		return e.test(a, op != ir.OpEq)
	}
	_, x, y := e.unify(a, b, instruction.Flow() == opcode.FlowConditional && (op == ir.OpLtU || op == ir.OpLeU || op == ir.OpNe) && !isConstant(a) && !isConstant(b))
	return e.Emit(op, ir.I32, x, y)
}

func isConstant(v operand) bool { return v.value != nil && v.value.Op == ir.OpConst }
