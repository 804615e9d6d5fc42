package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// always makes an intrinsic of an expansion that never declines.
func always(expand func(e *emitter, m *types.Method, args []operand) operand) intrinsic {
	return func(e *emitter, m *types.Method, args []operand) (operand, bool) { return expand(e, m, args), true }
}

// returning makes an intrinsic of an expansion that gives the scalar result.
func returning(expand func(e *emitter, m *types.Method, args []operand) *ir.Value) intrinsic {
	return always(func(e *emitter, m *types.Method, args []operand) operand {
		return e.typed(expand(e, m, args), m.Signature().Result)
	})
}

// effect makes an intrinsic of an expansion that gives nothing.
func effect(expand func(e *emitter, m *types.Method, args []operand)) intrinsic {
	return always(func(e *emitter, m *types.Method, args []operand) operand {
		expand(e, m, args)
		return operand{}
	})
}

// memoryIntrinsics are the class library's ways around the type system.
func memoryIntrinsics() map[string]intrinsics {
	same := always(func(e *emitter, m *types.Method, args []operand) operand {
		return scalar(kindOf(m.Signature().Result.ScalarKind()), e.pointer(args[0]))
	})
	step := func(op ir.Op, scaled bool) intrinsic {
		return returning(func(e *emitter, m *types.Method, args []operand) *ir.Value {
			distance := e.pointer(args[1])
			if scaled {
				distance = e.Emit(ir.OpMul, ir.I64, distance, e.word(m.Args[0].Storage().Size))
			}
			return e.Emit(op, ir.I64, e.pointer(args[0]), distance)
		})
	}
	compare := func(op opcode.Opcode) intrinsic {
		return returning(func(e *emitter, _ *types.Method, args []operand) *ir.Value { return e.compare(op, args[0], args[1]) })
	}
	read := always(func(e *emitter, m *types.Method, args []operand) operand {
		return e.load(m.Args[0], e.checked(args[0]), 0, 0)
	})
	write := effect(func(e *emitter, m *types.Method, args []operand) { e.storeIndirect(m.Args[0], args[0], args[1], 0) })
	copyBlock := effect(func(e *emitter, _ *types.Method, args []operand) { e.copyBlock(args) })
	fillBlock := effect(func(e *emitter, _ *types.Method, args []operand) { e.fillBlock(args) })
	// x86 keeps loads in order, and stores, so only the compiler must be held back.
	order := effect(func(e *emitter, _ *types.Method, _ []operand) {
		e.Load(ir.I64, ir.Whole, e.Emit(ir.OpThreadPointer, ir.I64), 0, ir.Volatile)
	})
	span := intrinsics{"get_Item": always(spanElement)}

	return map[string]intrinsics{
		"System.Runtime.CompilerServices.Unsafe": {
			"As": same, "AsRef": same, "AsPointer": same,
			"Add": step(ir.OpAdd, true), "AddByteOffset": step(ir.OpAdd, false),
			"Subtract": step(ir.OpSub, true), "SubtractByteOffset": step(ir.OpSub, false),
			"AreSame": compare(opcode.Ceq), "IsAddressLessThan": compare(opcode.CltUn), "IsAddressGreaterThan": compare(opcode.CgtUn),
			"Read": read, "ReadUnaligned": read, "Write": write, "WriteUnaligned": write,
			"CopyBlock": copyBlock, "CopyBlockUnaligned": copyBlock, "InitBlock": fillBlock, "InitBlockUnaligned": fillBlock,
			"SkipInit": effect(func(*emitter, *types.Method, []operand) {}),
			"BitCast":  bitCast,
			"ByteOffset": returning(func(e *emitter, _ *types.Method, args []operand) *ir.Value {
				return e.Emit(ir.OpSub, ir.I64, e.pointer(args[1]), e.pointer(args[0]))
			}),
			"Copy": effect(func(e *emitter, m *types.Method, args []operand) {
				e.storeIndirect(m.Args[0], args[0], e.load(m.Args[0], e.checked(args[1]), 0, 0), 0)
			}),
			"Unbox": always(func(e *emitter, m *types.Method, args []operand) operand { return e.unbox(args[0], m.Args[0]) }),
		},
		"System.Runtime.InteropServices.MemoryMarshal": {"GetArrayDataReference": func(e *emitter, m *types.Method, args []operand) (operand, bool) {
			if m.Args == nil {
				return operand{}, false
			}
			return e.interior(e.checked(args[0]), abi.ArrayDataOffset), true
		}},
		"System.Runtime.CompilerServices.RuntimeHelpers": {
			"GetMethodTable":  returning(func(e *emitter, _ *types.Method, args []operand) *ir.Value { return e.descriptorOf(e.checked(args[0])) }),
			"InitializeArray": initializeArray,
			"CreateSpan":      createSpan,
		},
		"System.Span`1": span, "System.ReadOnlySpan`1": span,
		"System.Threading.Interlocked": {
			"Exchange": atomic(ir.OpExchange), "CompareExchange": atomic(ir.OpCompareExchange), "ExchangeAdd": atomic(ir.OpExchangeAdd),
			"MemoryBarrier": effect(func(e *emitter, _ *types.Method, _ []operand) { e.Emit(ir.OpFence, ir.Void) }),
		},
		"System.Threading.Volatile": {"ReadBarrier": order, "WriteBarrier": order},
		"System.Threading.Thread":   {"FastPollGC": effect(func(*emitter, *types.Method, []operand) {})},
	}
}

func spanElement(e *emitter, m *types.Method, args []operand) operand {
	span := e.load(m.Type, e.checked(args[0]), 0, 0)
	index := e.checkBounds(args[1], e.fieldOf(span, m.Type.Field("_length")))
	return scalar(byRefKind, e.index(e.fieldOf(span, m.Type.Field("_reference")).value, index, m.Type.Args[0]))
}

func bitCast(e *emitter, m *types.Method, args []operand) (operand, bool) {
	from, to := m.Args[0], m.Args[1]
	if !from.IsValueType() || !to.IsValueType() || from.Storage().Size != to.Storage().Size {
		return operand{}, false
	}
	return e.load(to, e.spill(args[0], from), 0, 0), true
}

func atomic(op ir.Op) intrinsic {
	return func(e *emitter, m *types.Method, args []operand) (operand, bool) {
		t := m.Signature().Result
		element := t.ScalarKind()
		if m.Args != nil || !t.IsPrimitive() || kindOf(element).isFloat() {
			return operand{}, false
		}
		values := []*ir.Value{e.checked(args[0])}
		for i := len(args) - 1; i > 0; i-- { // .NET has the new value before the expected one
			values = append(values, e.coerce(args[i], element))
		}
		return e.typed(e.Atomic(op, symbols.ScalarType(element), widthOf(element), values...), t), true
	}
}

// fieldData returns the field that a constant RuntimeFieldHandle names, if it has data in its assembly.
func fieldData(handle operand) *types.Field {
	origin, _ := originOf[symbols.Handle](handle.parts[0])
	if field, ok := origin.Member.(*types.Field); ok && field.Flags&metadata.FieldHasRVA != 0 {
		return field
	}
	return nil
}

func initializeArray(e *emitter, _ *types.Method, args []operand) (operand, bool) {
	array, field := args[0], fieldData(args[1])
	if field == nil || array.typ == nil || !array.typ.IsArray() || array.typ.Elem.Storage().References != nil {
		return operand{}, false
	}
	size := e.index(e.word(0), e.unsigned(e.length(e.checked(array))), array.typ.Elem)
	e.throwIf(e.Emit(ir.OpLtU, ir.I32, e.word(len(field.Data())), size), symbols.ThrowFieldTooShort)
	e.copyBlock([]operand{e.interior(array.value, array.typ.DataOffset()), scalar(byRefKind, e.storageOf(field)), scalar(nativeKind, size)})
	return operand{}, true
}

func createSpan(e *emitter, m *types.Method, args []operand) (operand, bool) {
	field := fieldData(args[0])
	if field == nil {
		return operand{}, false
	}
	data := scalar(byRefKind, e.storageOf(field))
	return e.makeStruct(m.Signature().Result, data, e.int32(len(field.Data())/m.Args[0].Storage().Size)), true
}
