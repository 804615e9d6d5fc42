package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// numericIntrinsics are the methods that are one instruction.
func numericIntrinsics() map[string]intrinsics {
	math := intrinsics{
		"Sqrt": floatOp(ir.OpSqrt, 1), "Abs": floatOp(ir.OpAbs, 1), "FusedMultiplyAdd": floatOp(ir.OpMulAdd, 3),
		"Floor": floatOp(ir.OpFloor, 1), "Ceiling": floatOp(ir.OpCeil, 1), "Truncate": floatOp(ir.OpTrunc, 1), "Round": floatOp(ir.OpRoundEven, 1),
		"ReciprocalEstimate": reciprocal(false), "ReciprocalSqrtEstimate": reciprocal(true),
		"BigMul": bigMultiply,
	}
	float := intrinsics{"MultiplyAddEstimate": floatOp(ir.OpMulAdd, 3), "ConvertToIntegerNative": always(convertNatively)}
	scalarOnly := intrinsics{"get_IsHardwareAccelerated": constantly(false)}
	return map[string]intrinsics{
		"System.Math": math, "System.MathF": math,
		"System.Double": float, "System.Single": float,
		"System.Numerics.BitOperations": {
			"PopCount": bitCount(ir.OpPopCount), "LeadingZeroCount": bitCount(ir.OpLeadingZeros), "TrailingZeroCount": bitCount(ir.OpTrailingZeros),
			"Log2": returning(log2), "RotateLeft": rotate(ir.OpAdd), "RotateRight": rotate(ir.OpSub),
		},
		"System.Buffers.Binary.BinaryPrimitives": {"ReverseEndianness": byteSwap},
		"System.Runtime.Intrinsics.Vector64":     scalarOnly,
		"System.Runtime.Intrinsics.Vector512":    scalarOnly,
	}
}

// values returns the arguments of a method that takes only scalars.
func (e *emitter) values(m *types.Method, args []operand) (values []*ir.Value) {
	for i, t := range m.Signature().Params {
		values = e.disassemble(values, args[i], t)
	}
	return values
}

// floatOp expands the overload that takes that many floats.
func floatOp(op ir.Op, count int) intrinsic {
	return func(e *emitter, m *types.Method, args []operand) (operand, bool) {
		k := kindOf(m.Signature().Result.ScalarKind())
		if !k.isFloat() || len(args) != count {
			return operand{}, false
		}
		return scalar(k, e.Emit(op, k.irType(), e.values(m, args)...)), true
	}
}

func reciprocal(ofRoot bool) intrinsic {
	return returning(func(e *emitter, m *types.Method, args []operand) *ir.Value {
		x := e.values(m, args)[0]
		if ofRoot {
			x = e.Emit(ir.OpSqrt, x.Type, x)
		}
		return e.Emit(ir.OpDiv, x.Type, e.Func.Float(x.Type, 1), x)
	})
}

// convertNatively gives whatever the processor does for a value out of range.
func convertNatively(e *emitter, m *types.Method, args []operand) operand {
	switch element := m.Args[0].ScalarKind(); {
	case element == 0 || element == metadata.ElementU8 || m.Args[0].Kind == metadata.ElementU:
		return e.call(m.Type.FindMethod("ConvertToInteger", 1).Instantiate(m.Args...), args)
	case element == metadata.ElementU4:
		return e.convert(scalar(int64Kind, e.Emit(ir.OpFloatToInt, ir.I64, args[0].value)), conversions[opcode.ConvU4])
	default:
		whole := scalar(kindOf(element), e.Emit(ir.OpFloatToInt, symbols.ScalarType(element), args[0].value))
		return e.typed(e.coerce(whole, element), m.Args[0])
	}
}

func bigMultiply(e *emitter, m *types.Method, args []operand) (operand, bool) {
	signature := m.Signature()
	if len(args) != 3 || signature.Params[0] != signature.Params[1] {
		return operand{}, false
	}
	values, high := e.values(m, args), ir.OpMulHigh
	if signature.Result.Kind == metadata.ElementU8 {
		high = ir.OpMulHighU
	}
	e.Store(ir.Whole, e.checked(args[2]), 0, e.Emit(ir.OpMul, ir.I64, values[0], values[1]), 0)
	return scalar(int64Kind, e.Emit(high, ir.I64, values[0], values[1])), true
}

func (e *emitter) count(op ir.Op, x *ir.Value) *ir.Value {
	if x.Type == ir.I64 {
		return e.Emit(ir.OpTruncate, ir.I32, e.Emit(op, ir.I64, x))
	}
	return e.Emit(op, ir.I32, x)
}

func bitCount(op ir.Op) intrinsic {
	return returning(func(e *emitter, m *types.Method, args []operand) *ir.Value { return e.count(op, e.values(m, args)[0]) })
}

func log2(e *emitter, m *types.Method, args []operand) *ir.Value {
	x := e.values(m, args)[0]
	zeros := e.count(ir.OpLeadingZeros, e.Emit(ir.OpOr, x.Type, x, e.Func.Const(x.Type, 1)))
	return e.Emit(ir.OpXor, ir.I32, zeros, e.int32(int(8*x.Type.Size()-1)).value)
}

// rotate turns left by zero plus, or minus, the count.
func rotate(direction ir.Op) intrinsic {
	return returning(func(e *emitter, m *types.Method, args []operand) *ir.Value {
		values := e.values(m, args)
		return e.Emit(ir.OpRotateLeft, values[0].Type, values[0], e.Emit(direction, ir.I32, e.int32(0).value, values[1]))
	})
}

func byteSwap(e *emitter, m *types.Method, args []operand) (operand, bool) {
	t := m.Signature().Result
	if !t.IsPrimitive() || t.Storage().Size < 4 {
		return operand{}, false
	}
	x := e.values(m, args)[0]
	return e.typed(e.Emit(ir.OpByteSwap, x.Type, x), t), true
}
