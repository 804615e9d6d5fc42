package cil

import (
	"strings"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
)

// Vector128, Vector256 and Vector<T> share one table. What it leaves out or
// declines has a body in the class library, mostly in terms of what it has.

// A vectorCall is a call of a method on vectors, with its arguments as values.
type vectorCall struct {
	simd.Builder
	emitter *emitter
	method  *types.Method
	args    []*ir.Value

	// These describe the first vector among the parameters, or else the result.
	vector ir.Type
	lane   ir.Lane
	// And these the result.
	result     ir.Type
	resultLane ir.Lane
}

// A vectorRule gives the call's result, or nil to decline. One without a result gives anything else.
type vectorRule func(c *vectorCall) *ir.Value

func laneOf(t *types.Type) (ir.Lane, bool) {
	switch t.Kind {
	case metadata.ElementI1, metadata.ElementU1, metadata.ElementI2, metadata.ElementU2, metadata.ElementI4,
		metadata.ElementU4, metadata.ElementI8, metadata.ElementU8, metadata.ElementR4, metadata.ElementR8:
		return ir.Lane(t.Kind - metadata.ElementI1), true
	case metadata.ElementI:
		return ir.Int64Lane, true
	case metadata.ElementU:
		return ir.Uint64Lane, true
	}
	return 0, false
}

// newVectorCall returns nil if m has a vector of something other than numbers, which throws, or another struct.
func newVectorCall(e *emitter, m *types.Method, args []operand) *vectorCall {
	c, signature := &vectorCall{Builder: simd.Builder{Builder: e.Builder}, emitter: e, method: m}, m.Signature()
	if signature.HasThis {
		return nil
	}
	for i, t := range append(signature.Params[:len(signature.Params):len(signature.Params)], signature.Result, m.Type) {
		kind := t.VectorKind()
		if kind == 0 {
			if t.IsStruct() {
				return nil
			}
			continue
		}
		lane, ok := ir.Float32Lane, true
		if t.Args != nil {
			lane, ok = laneOf(t.Args[0])
		}
		if !ok {
			return nil
		}
		if c.vector == ir.Void {
			c.vector, c.lane = symbols.ScalarType(kind), lane
		}
		if i == len(signature.Params) {
			c.result, c.resultLane = symbols.ScalarType(kind), lane
		}
	}
	c.args = e.values(m, args)
	return c
}

func (rule vectorRule) expand(e *emitter, m *types.Method, args []operand) (operand, bool) {
	if c := newVectorCall(e, m, args); c != nil {
		if value := rule(c); value != nil {
			return e.assemble(m.Signature().Result, []*ir.Value{value}), true
		}
	}
	return operand{}, false
}

func (c *vectorCall) count() int64 { return int64(c.vector.Size()) / c.lane.Size() }

func (c *vectorCall) int32(n int64) *ir.Value { return c.Func.Const(ir.I32, n) }

func (c *vectorCall) not(truth *ir.Value) *ir.Value {
	return c.Emit(ir.OpEq, ir.I32, truth, c.int32(0))
}

// spread gives argument i as a vector, though it may be one number for all lanes.
func (c *vectorCall) spread(i int) *ir.Value {
	if c.args[i].Type.IsVector() {
		return c.args[i]
	}
	return c.Broadcast(c.vector, c.lane, c.args[i])
}

func (c *vectorCall) isPointer(i int) bool {
	kind := c.method.Signature().Params[i].Kind
	return kind == metadata.ElementPtr || kind == metadata.ElementByRef
}

// address gives the pointer in argument i, moved on by the count of elements that may follow it.
func (c *vectorCall) address(i int) *ir.Value {
	pointer := c.args[i]
	if i+1 < len(c.args) && !c.args[i+1].Type.IsVector() {
		return c.Emit(ir.OpAdd, ir.I64, pointer, c.Emit(ir.OpMul, ir.I64, c.args[i+1], c.Func.Const(ir.I64, c.lane.Size())))
	}
	c.NullCheck(pointer)
	return pointer
}

func vectorIntrinsics() map[string]intrinsics {
	shared := intrinsics{"get_IsHardwareAccelerated": constantly(true)}
	for _, group := range []map[string]vectorRule{vectorArithmetic(), vectorComparisons(), vectorElements(), vectorConversions()} {
		for names, rule := range group {
			for name := range strings.FieldsSeq(names) {
				shared[name] = rule.expand
			}
		}
	}
	table := map[string]intrinsics{}
	for _, name := range []string{"System.Runtime.Intrinsics.Vector128", "System.Runtime.Intrinsics.Vector256", "System.Numerics.Vector"} {
		table[name], table[name+"`1"] = shared, shared
	}
	return table
}

func lanewise(op ir.Op, operands int) vectorRule {
	return func(c *vectorCall) *ir.Value {
		if len(c.args) != operands || !simd.Supports(op, c.lane) {
			return nil
		}
		for i := range c.args {
			c.args[i] = c.spread(i)
		}
		return c.Lanewise(op, c.lane, c.args...)
	}
}

func vectorShift(signed, unsigned ir.Op) vectorRule {
	return func(c *vectorCall) *ir.Value {
		op, lane := signed, c.lane
		switch {
		case c.args[1].Type.IsVector() && op == ir.OpShl && lane.Size() >= 4 && !lane.IsFloat():
			return c.Do("vpsllv"+simd.Letter(lane), c.args[0], c.Do("vpand", c.args[1], c.Repeat(c.vector, lane, 8*lane.Size()-1)))
		case c.args[1].Type.IsVector():
			return nil
		case lane.IsFloat():
			lane = ir.Int32Lane + 2*(lane-ir.Float32Lane)
		case lane.IsUnsigned():
			op = unsigned
		}
		return c.Lanewise(op, lane, c.args...)
	}
}

func saturating(signed, unsigned string) vectorRule {
	return func(c *vectorCall) *ir.Value {
		if c.lane.Size() > 2 {
			return nil
		} else if c.lane.IsUnsigned() {
			return c.Do(unsigned+simd.Letter(c.lane), c.args...)
		}
		return c.Do(signed+simd.Letter(c.lane), c.args...)
	}
}

// integersOnly leaves floats to the library, which has rules for NaN and for zeros.
func integersOnly(rule vectorRule) vectorRule {
	return func(c *vectorCall) *ir.Value {
		if c.lane.IsFloat() {
			return nil
		}
		return rule(c)
	}
}

func vectorArithmetic() map[string]vectorRule {
	least := func(c *vectorCall) *ir.Value { return c.Min(c.lane, c.args[0], c.args[1]) }
	greatest := func(c *vectorCall) *ir.Value { return c.Max(c.lane, c.args[0], c.args[1]) }
	return map[string]vectorRule{
		"Add op_Addition": lanewise(ir.OpAdd, 2), "Subtract op_Subtraction": lanewise(ir.OpSub, 2),
		"Multiply op_Multiply": lanewise(ir.OpMul, 2), "Divide op_Division": lanewise(ir.OpDiv, 2),
		"BitwiseAnd op_BitwiseAnd": lanewise(ir.OpAnd, 2), "BitwiseOr op_BitwiseOr": lanewise(ir.OpOr, 2),
		"Xor op_ExclusiveOr": lanewise(ir.OpXor, 2), "OnesComplement op_OnesComplement": lanewise(ir.OpNot, 1),
		"Negate op_UnaryNegation": lanewise(ir.OpNeg, 1), "Abs": lanewise(ir.OpAbs, 1), "Sqrt SquareRoot": lanewise(ir.OpSqrt, 1),
		"Floor": lanewise(ir.OpFloor, 1), "Ceiling": lanewise(ir.OpCeil, 1),
		"Truncate": lanewise(ir.OpTrunc, 1), "Round": lanewise(ir.OpRoundEven, 1),
		"FusedMultiplyAdd MultiplyAddEstimate": lanewise(ir.OpMulAdd, 3),

		"ShiftLeft op_LeftShift": vectorShift(ir.OpShl, ir.OpShl), "op_RightShift ShiftRightArithmetic": vectorShift(ir.OpShr, ir.OpShrU),
		"ShiftRightLogical op_UnsignedRightShift": vectorShift(ir.OpShrU, ir.OpShrU),

		"AddSaturate": saturating("vpadds", "vpaddus"), "SubtractSaturate": saturating("vpsubs", "vpsubus"),
		"Min": integersOnly(least), "MinNative": least, "Max": integersOnly(greatest), "MaxNative": greatest,
		"AndNot":            func(c *vectorCall) *ir.Value { return c.Do("vpandn", c.args[1], c.args[0]) },
		"ConditionalSelect": func(c *vectorCall) *ir.Value { return c.Choose(c.args[0], c.args[1], c.args[2]) },
		"Sum": func(c *vectorCall) *ir.Value {
			return c.Reduce(c.lane, c.args[0], func(x, y *ir.Value) *ir.Value { return c.Lanewise(ir.OpAdd, c.lane, x, y) })
		},
	}
}

func vectorComparisons() map[string]vectorRule {
	allEqual := func(c *vectorCall) *ir.Value {
		switch x, y := c.args[0], c.args[1]; {
		case c.lane.IsFloat():
			return c.IsAllOnes(c.Compare(ir.OpEq, c.lane, x, y))
		case y.IsConst(0):
			return c.IsZero(x)
		case y.IsConst(-1):
			return c.IsAllOnes(x)
		default:
			return c.IsZero(c.Do("vpxor", x, y))
		}
	}
	rules := map[string]vectorRule{}
	for name, comparison := range map[string]struct {
		op   ir.Op
		left int
	}{
		"Equals": {ir.OpEq, 0}, "LessThan": {ir.OpLt, 0}, "LessThanOrEqual": {ir.OpLe, 0},
		"GreaterThan": {ir.OpLt, 1}, "GreaterThanOrEqual": {ir.OpLe, 1},
	} {
		mask := func(c *vectorCall) *ir.Value {
			return c.Compare(comparison.op, c.lane, c.args[comparison.left], c.args[1-comparison.left])
		}
		rules[name] = mask
		rules[name+"All"] = func(c *vectorCall) *ir.Value { return c.IsAllOnes(mask(c)) }
		rules[name+"Any"] = func(c *vectorCall) *ir.Value { return c.not(c.IsZero(mask(c))) }
	}
	rules["EqualsAll"], rules["op_Equality"] = allEqual, allEqual
	rules["op_Inequality"] = func(c *vectorCall) *ir.Value { return c.not(allEqual(c)) }
	rules["ExtractMostSignificantBits"] = func(c *vectorCall) *ir.Value { return c.SignBits(c.lane, c.args[0]) }
	return rules
}

func createVector(c *vectorCall) *ir.Value {
	switch first := c.method.Signature().Params[0]; {
	case c.result == ir.Void:
		return nil
	case first.VectorKind() != 0 && len(c.args) <= 2 && c.vector == ir.V128 && c.result == ir.V256:
		return c.Join(c.args[0], c.args[len(c.args)-1])
	case !first.IsPrimitive():
		return nil
	case len(c.args) == 1:
		return c.spread(0)
	}
	return c.Gather(c.vector, c.lane, c.args)
}

// hasIndex reports whether the second argument is a constant that names a lane.
func (c *vectorCall) hasIndex() bool {
	return c.args[1].Op == ir.OpConst && uint64(c.args[1].Int) < uint64(c.count())
}

func loadVector(c *vectorCall) *ir.Value { return c.Load(c.result, ir.Whole, c.address(0), 0, 0) }

func vectorElements() map[string]vectorRule {
	number := func(c *vectorCall, n int64) int64 {
		if t, _ := c.lane.Scalar(); t.IsFloat() {
			return c.Func.Float(t, float64(n)).Int
		}
		return n
	}
	onHalves := func(rule vectorRule) vectorRule {
		return func(c *vectorCall) *ir.Value {
			if c.vector != ir.V256 {
				return nil
			}
			return rule(c)
		}
	}
	return map[string]vectorRule{
		"get_Count":       func(c *vectorCall) *ir.Value { return c.int32(c.count()) },
		"get_IsSupported": func(c *vectorCall) *ir.Value { return c.int32(1) },
		"get_Zero":        func(c *vectorCall) *ir.Value { return c.Func.Const(c.vector, 0) },
		"get_AllBitsSet":  func(c *vectorCall) *ir.Value { return c.Func.Const(c.vector, -1) },
		"get_One":         func(c *vectorCall) *ir.Value { return c.Repeat(c.vector, c.lane, number(c, 1)) },
		"get_Indices": func(c *vectorCall) *ir.Value {
			return c.Constant(c.vector, c.lane, func(i int64) int64 { return number(c, i) })
		},
		"Create":             createVector,
		"CreateScalarUnsafe": func(c *vectorCall) *ir.Value { return c.Low(c.vector, c.args[0]) },
		"CreateScalar":       func(c *vectorCall) *ir.Value { return c.WithElement(c.lane, c.Func.Const(c.vector, 0), 0, c.args[0]) },
		"ToScalar":           func(c *vectorCall) *ir.Value { return c.Element(c.lane, c.args[0], 0) },
		"GetElement": func(c *vectorCall) *ir.Value {
			if !c.hasIndex() {
				return nil
			}
			return c.Element(c.lane, c.args[0], c.args[1].Int)
		},
		"WithElement": func(c *vectorCall) *ir.Value {
			if !c.hasIndex() {
				return nil
			}
			return c.WithElement(c.lane, c.args[0], c.args[1].Int, c.args[2])
		},
		"GetLower":    onHalves(func(c *vectorCall) *ir.Value { return c.Low(ir.V128, c.args[0]) }),
		"GetUpper":    onHalves(func(c *vectorCall) *ir.Value { return c.Upper(c.args[0]) }),
		"WithLower":   onHalves(func(c *vectorCall) *ir.Value { return c.InsertLane(ir.Whole, c.args[0], 0, c.args[1]) }),
		"WithUpper":   onHalves(func(c *vectorCall) *ir.Value { return c.Join(c.args[0], c.args[1]) }),
		"ToVector256": func(c *vectorCall) *ir.Value { return c.Join(c.args[0], c.Func.Const(ir.V128, 0)) },

		"Load LoadUnsafe": loadVector,
		"Store StoreUnsafe": func(c *vectorCall) *ir.Value {
			c.Store(ir.Whole, c.address(1), 0, c.args[0], 0)
			return c.args[0]
		},
		"Shuffle ShuffleNative": func(c *vectorCall) *ir.Value {
			if c.method.Name == "ShuffleNative" && c.vector == ir.V128 && c.lane.Size() == 1 {
				return c.Do("vpshufb", c.args...)
			}
			return c.Shuffle(c.lane, c.args[0], c.args[1])
		},
	}
}

func vectorConversions() map[string]vectorRule {
	reinterpret := func(c *vectorCall) *ir.Value {
		switch {
		case c.result == ir.Void || len(c.args) != 1 || !c.args[0].Type.IsVector():
			return nil
		case c.result > c.vector && c.method.Name != "ToVector256Unsafe":
			return c.Join(c.args[0], c.Func.Const(ir.V128, 0))
		}
		return c.Low(c.result, c.args[0])
	}
	widen := func(upper bool) vectorRule {
		return func(c *vectorCall) *ir.Value {
			x := c.args[0]
			if upper && c.vector == ir.V256 {
				x = c.Upper(x)
			} else if upper {
				x = c.With(ir.V128, "vpsrldq", 8, x)
			}
			return c.Widen(c.vector, c.lane, c.resultLane, x)
		}
	}
	views := "As op_Explicit op_UnaryPlus AsVector AsVector4 AsVector128 AsVector256 ToVector256Unsafe"
	for name := range strings.FieldsSeq("Byte SByte Int16 UInt16 Int32 UInt32 Int64 UInt64 NInt NUInt Single Double") {
		views += " As" + name + " AsVector" + name
	}
	return map[string]vectorRule{
		views: reinterpret, "WidenLower": widen(false), "WidenUpper": widen(true),
		"Narrow":               func(c *vectorCall) *ir.Value { return c.Narrow(c.lane, c.args[0], c.args[1]) },
		"ConvertToInt32Native": func(c *vectorCall) *ir.Value { return c.Do("vcvttps2dq", c.args[0]) },
		"ConvertToInt32": func(c *vectorCall) *ir.Value {
			// The instruction gives the least integer for NaN and for too much: make those zero and the greatest.
			x := c.args[0]
			tooLarge := c.Compare(ir.OpLe, c.lane, c.Broadcast(c.vector, c.lane, c.Func.Float(ir.F32, 1<<31)), x)
			return c.Do("vpxor", c.Do("vcvttps2dq", c.Do("vpand", x, c.Compare(ir.OpEq, c.lane, x, x))), tooLarge)
		},
		"ConvertToSingle": func(c *vectorCall) *ir.Value {
			if c.lane != ir.Int32Lane {
				return nil
			}
			return c.Do("vcvtdq2ps", c.args[0])
		},
	}
}
