package cil

import (
	"fmt"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// typeIntrinsics answer questions about types that are known while compiling.
func typeIntrinsics() map[string]intrinsics {
	questions := intrinsics{
		"get_IsValueType": typeTest((*types.Type).IsValueType), "IsValueTypeImpl": typeTest((*types.Type).IsValueType),
		"get_IsEnum": typeTest((*types.Type).IsEnum), "get_IsActualEnum": typeTest((*types.Type).IsEnum),
		"get_IsPrimitive": typeTest((*types.Type).IsPrimitive), "get_IsByRefLike": typeTest((*types.Type).IsByRefLike),
		"get_IsInterface":   typeTest((*types.Type).IsInterface),
		"get_IsGenericType": typeTest(func(t *types.Type) bool { return t.Definition != nil && len(t.Definition.Params) > 0 }),
		"MakeArrayType":     foreseeArrays,
		"IsAssignableFrom":  assignable(1, 0), "IsAssignableTo": assignable(0, 1),
		"GetEnumUnderlyingType":    relatedType((*types.Type).IsEnum, (*types.Type).Underlying),
		"GetGenericTypeDefinition": relatedType(isInstantiation, func(t *types.Type) *types.Type { return t.Definition.Type }),
		"op_Equality":              typeEquality(ir.OpEq), "op_Inequality": typeEquality(ir.OpNe),
		"GetTypeFromHandle": always(func(e *emitter, _ *types.Method, args []operand) operand {
			return e.typed(args[0].parts[0], e.Types.Core("System.RuntimeType"))
		}),
	}
	return map[string]intrinsics{
		"System.Type": questions, "System.RuntimeType": questions,
		"System.Object": {"GetType": always(getType)},
		"System.Array":  {"CreateInstance": foreseeArrays},
		"System.Enum":   {"HasFlag": hasFlag},
		"System.Runtime.CompilerServices.RuntimeHelpers": {
			"IsReferenceOrContainsReferences": argumentTest(func(t *types.Type) bool { return t.Storage().References != nil || t.Storage().HasByRefs }),
			"IsBitwiseEquatable": argumentTest(func(t *types.Type) bool {
				return t.IsValueType() && t.ScalarKind() != 0 && !kindOf(t.ScalarKind()).isFloat() || t.Is("System.Text.Rune")
			}),
			"EnumEquals": returning(func(e *emitter, _ *types.Method, args []operand) *ir.Value {
				return e.compare(opcode.Ceq, args[0], args[1])
			}),
			"EnumCompareTo": returning(compareEnums),
		},
		"Redline.Runtime.Intrinsics": {
			"Descriptor": ofTypes(func(e *emitter, t []*types.Type, _ []operand) operand { return e.descriptor(t[0]) }),
			"Allocatable": ofTypes(func(e *emitter, t []*types.Type, _ []operand) operand {
				e.body.Allocatable = append(e.body.Allocatable, t[0])
				return e.descriptor(t[0])
			}),
			"Singleton": ofTypes(func(e *emitter, t []*types.Type, _ []operand) operand {
				return e.typed(e.addressOf(symbols.Singleton{Type: loadable(t[0])}), t[0])
			}),
			"Instantiate": ofTypes(func(e *emitter, t []*types.Type, _ []operand) operand {
				return e.typeObject(t[0].Definition.Instantiate(t[1:]...))
			}),
			"TypeArgument": ofTypes(func(e *emitter, t []*types.Type, args []operand) operand {
				return e.typeObject(t[0].Args[args[1].value.Int])
			}),
			"CanConstruct": ofTypes(func(e *emitter, t []*types.Type, _ []operand) operand {
				return e.boolean(t[0].IsValueType() || t[0].DefaultConstructor() != nil)
			}),
			"Construct": ofTypes(func(e *emitter, t []*types.Type, _ []operand) operand {
				if constructor := t[0].FindMethod(".ctor", 0); constructor != nil {
					return e.construct(constructor, nil)
				}
				return e.zero(t[0])
			}),
		},
	}
}

// maxForeseenRank is the most dimensions of an array that is made from its element's type alone.
const maxForeseenRank = 4

// foreseeArrays leaves a call as it is, and keeps the arrays with bounds that it may make of a constant type.
func foreseeArrays(e *emitter, m *types.Method, args []operand) (operand, bool) {
	params := m.Signature().Params
	makesVector := len(params) == 0 || m.IsStatic() && len(params) == 2 && params[1].IsPrimitive()
	if t := constantType(args[0]); t != nil && !makesVector && !t.IsOpen && !t.IsVoid() && !t.IsByRefLike() {
		for rank := 1; rank <= maxForeseenRank; rank++ {
			e.body.Allocatable = append(e.body.Allocatable, loadable(t.ArrayOfRank(rank)))
		}
	}
	return operand{}, false
}

func isInstantiation(t *types.Type) bool { return t.Definition != nil && t.Args != nil }

// constantType returns the type whose System.Type v is, or nil if that is not known.
func constantType(v operand) *types.Type {
	origin, _ := originOf[symbols.TypeObject](v.value)
	return origin.Type
}

// ofTypes expands a method of korlib whose type arguments and Type parameters are all constants.
func ofTypes(expand func(e *emitter, constants []*types.Type, args []operand) operand) intrinsic {
	return always(func(e *emitter, m *types.Method, args []operand) operand {
		constants := append([]*types.Type(nil), m.Args...)
		for _, arg := range args {
			if t := constantType(arg); t != nil {
				constants = append(constants, t)
			} else if arg.kind == objectKind {
				panic(fmt.Sprintf("%s passes %v a type that is not a constant", e.Func.Symbol.Name, m))
			}
		}
		return expand(e, constants, args)
	})
}

func typeTest(test func(*types.Type) bool) intrinsic {
	return func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
		t := constantType(args[0])
		return e.boolean(t != nil && test(t)), t != nil
	}
}

func argumentTest(test func(*types.Type) bool) intrinsic {
	return always(func(e *emitter, m *types.Method, _ []operand) operand { return e.boolean(test(m.Args[0])) })
}

func relatedType(applies func(*types.Type) bool, related func(*types.Type) *types.Type) intrinsic {
	return func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
		if t := constantType(args[0]); t != nil && applies(t) {
			return e.typeObject(related(t)), true
		}
		return operand{}, false
	}
}

func assignable(from, to int) intrinsic {
	return func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
		source, target := constantType(args[from]), constantType(args[to])
		if source == nil || target == nil || source.IsOpen || target.IsOpen {
			return operand{}, false
		}
		return e.boolean(source.AssignableTo(target) || source == withoutNullable(target)), true
	}
}

// typeEquality is identity when either side is a RuntimeType.
func typeEquality(op ir.Op) intrinsic {
	return func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
		runtimeType := e.Types.Core("System.RuntimeType")
		if args[0].typ != runtimeType && args[1].typ != runtimeType && !isZero(args[0].value) && !isZero(args[1].value) {
			return operand{}, false
		}
		return truth(e.Emit(op, ir.I32, e.pointer(args[0]), e.pointer(args[1]))), true
	}
}

func getType(e *emitter, _ *types.Method, args []operand) operand {
	if args[0].exact {
		return e.typeObject(args[0].typ)
	}
	value := e.Load(ir.I64, ir.Whole, e.descriptorOf(e.checked(args[0])), int64(abi.TypeObjectOffset), ir.Invariant|ir.NonNull)
	return operand{kind: objectKind, value: value, typ: e.Types.Core("System.RuntimeType"), exact: true}
}

func hasFlag(e *emitter, _ *types.Method, args []operand) (operand, bool) {
	value, flag := args[0], args[1]
	if value.boxed == nil || flag.boxed == nil || value.typ != flag.typ || !value.typ.IsEnum() {
		return operand{}, false
	}
	return truth(e.compare(opcode.Ceq, e.binary(opcode.And, *value.boxed, *flag.boxed), *flag.boxed)), true
}

func compareEnums(e *emitter, m *types.Method, args []operand) *ir.Value {
	less := opcode.Clt
	switch element := m.Args[0].ScalarKind(); {
	case types.SizeOf(element) < 4:
		return e.binary(opcode.Sub, args[0], args[1]).value
	case element == metadata.ElementU4, element == metadata.ElementU8:
		less = opcode.CltUn
	}
	return e.Emit(ir.OpSub, ir.I32, e.compare(less, args[1], args[0]), e.compare(less, args[0], args[1]))
}
