package cil

import (
	"strconv"
	"strings"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
)

// isAssembled reports whether a class of System.Runtime.Intrinsics has instructions that Redline knows. Every
// image may use them, but for Aes and Pclmulqdq, whose IsSupported korlib/managed replaces with a test.
func isAssembled(fullName string) bool {
	name, ok := strings.CutPrefix(strings.TrimSuffix(fullName, "+X64"), "System.Runtime.Intrinsics.X86.")
	return ok && strings.Contains(" X86Base Aes Pclmulqdq Sse Sse2 Sse3 Ssse3 Sse41 Sse42 Avx Avx2 Fma Bmi1 Bmi2 Lzcnt Popcnt ", " "+name+" ")
}

// x86Instructions gives the instruction for the methods of a name, less any
// "Scalar", as "signed lanes|unsigned lanes|float lanes"; the first serves for
// any that is absent. The arguments are its operands and then its constant byte.
//
//	?   the letter of the first vector's lane
//	!   the letter of the result's lane
//	*   the letters that unpacking gives such lanes
//	#   s for a method with "Scalar" in its name, and p for others
//	<   first: the two operands change places
//	:n  last: the constant byte
const x86Instructions = `
	Add vpadd?||vadd#?  Subtract vpsub?||vsub#?  Multiply vpmuldq|vpmuludq|vmul#?  Divide vdiv#?
	AddSaturate vpadds?|vpaddus?  SubtractSaturate vpsubs?|vpsubus?  AddSubtract vaddsubp?
	Min vpmins?|vpminu?|vmin#?  Max vpmaxs?|vpmaxu?|vmax#?  MinHorizontal vphminposuw
	Abs vpabs?  Sign vpsign?  Average vpavg?  Sqrt vsqrt#?  Reciprocal vrcp#s  ReciprocalSqrt vrsqrt#s
	And vpand||vandp?  Or vpor||vorp?  Xor vpxor||vxorp?
	MultiplyLow vpmull?  MultiplyHigh vpmulhw|vpmulhuw  MultiplyHighRoundScale vpmulhrsw
	MultiplyAddAdjacent vpmaddwd|vpmaddubsw  DotProduct vdpp?
	SumAbsoluteDifferences vpsadbw  MultipleSumAbsoluteDifferences vmpsadbw
	HorizontalAdd vphadd?||vhaddp?  HorizontalSubtract vphsub?||vhsubp?
	HorizontalAddSaturate vphaddsw  HorizontalSubtractSaturate vphsubsw
	MultiplyAdd vfmadd213#?  MultiplySubtract vfmsub213#?  MultiplyAddSubtract vfmaddsub213p?
	MultiplyAddNegated vfnmadd213#?  MultiplySubtractNegated vfnmsub213#?  MultiplySubtractAdd vfmsubadd213p?

	RoundToNearestInteger vround#?:8  RoundToZero vround#?:11  RoundCurrentDirection vround#?:4
	Floor vround#?:9  RoundToNegativeInfinity vround#?:9  Ceiling vround#?:10  RoundToPositiveInfinity vround#?:10

	Compare vcmp#?  CompareEqual vpcmpeq?||vcmp#?:0  CompareNotEqual vcmp#?:4
	CompareLessThan <vpcmpgt?||vcmp#?:1  CompareLessThanOrEqual vcmp#?:2
	CompareGreaterThan vpcmpgt?||vcmp#?:14  CompareGreaterThanOrEqual vcmp#?:13
	CompareNotLessThan vcmp#?:5  CompareNotLessThanOrEqual vcmp#?:6
	CompareNotGreaterThan vcmp#?:10  CompareNotGreaterThanOrEqual vcmp#?:9
	CompareOrdered vcmp#?:7  CompareUnordered vcmp#?:3
	TestZ vptest:4||vtestp?:4  TestC vptest:2||vtestp?:2  TestNotZAndNotC vptest:7||vtestp?:7
	MoveMask vpmovmskb||vmovmskp?

	ShiftLeftLogicalVariable vpsllv?  ShiftRightLogicalVariable vpsrlv?  ShiftRightArithmeticVariable vpsrav?
	ShiftLeftLogical128BitLane vpslldq  ShiftRightLogical128BitLane vpsrldq  AlignRight vpalignr
	Blend vpblend?||vblendp?  BlendVariable vpblendvb||vblendvp?
	Shuffle vpshuf?||vshufp?  ShuffleHigh vpshufhw  ShuffleLow vpshuflw
	Permute vpermilp?  PermuteVar vpermilp?.variable  Permute2x128 vperm2i128  Permute4x64 vpermq  PermuteVar8x32 <vpermd
	UnpackLow vpunpckl*||vunpcklp?  UnpackHigh vpunpckh*||vunpckhp?
	PackSignedSaturate vpackss?!  PackUnsignedSaturate vpackus?!
	MoveHighToLow vmovhlps  MoveLowToHigh vmovlhps  Move vmovq||vmovs?
	MoveAndDuplicate vmovddup  MoveLowAndDuplicate vmovsldup  MoveHighAndDuplicate vmovshdup  DuplicateOddIndexed vmovshdup

	Encrypt vaesenc  EncryptLast vaesenclast  Decrypt vaesdec  DecryptLast vaesdeclast
	InverseMixColumns vaesimc  KeygenAssist vaeskeygenassist  CarrylessMultiply vpclmulqdq
	ParallelBitDeposit pdep  ParallelBitExtract pext  ZeroHighBits bzhi`

// x86Rules gives the rule for each name of a method in those classes.
func x86Rules() map[string]vectorRule {
	rules := map[string]vectorRule{}
	words := strings.Fields(x86Instructions)
	for i := 0; i < len(words); i += 2 {
		rule := func(c *vectorCall) *ir.Value { return c.byPattern(words[i+1]) }
		rules[words[i]] = rule
		if rest, ok := strings.CutPrefix(words[i], "Compare"); ok {
			rules["CompareScalar"+rest] = rule
		} else {
			rules[words[i]+"Scalar"] = rule
		}
	}
	for _, group := range []map[string]vectorRule{x86Elements(), x86Conversions(), x86Memory(), x86Bits()} {
		for names, rule := range group {
			for name := range strings.FieldsSeq(names) {
				rules[name] = rule
			}
		}
	}
	return rules
}

func (f *Frontend) hardwareIntrinsic(def *types.MethodDef) intrinsic {
	supported := isAssembled(def.Owner.FullName)
	switch rule := f.x86Rules[def.Name]; {
	case def.Name == "get_IsSupported":
		return constantly(supported)
	case supported && rule != nil:
		return rule.expand
	}
	return func(_ *emitter, m *types.Method, _ []operand) (operand, bool) {
		types.Fail(types.Unsupported, "Redline does not support %v.", m)
		return operand{}, false
	}
}

func (c *vectorCall) resultType() ir.Type {
	if c.result != ir.Void {
		return c.result
	}
	return kindOf(c.method.Signature().Result.ScalarKind()).irType()
}

func (c *vectorCall) byPattern(patterns string) *ir.Value {
	choices, choice := strings.Split(patterns, "|"), 0
	if c.lane.IsFloat() {
		choice = 2
	} else if c.lane.IsUnsigned() {
		choice = 1
	}
	if choice >= len(choices) || choices[choice] == "" {
		choice = 0
	}
	pattern, swapped := strings.CutPrefix(choices[choice], "<")
	pattern, digits, isFixed := strings.Cut(pattern, ":")
	packing := "p"
	if strings.Contains(c.method.Name, "Scalar") {
		packing = "s"
	}
	unpacked := [...]string{1: "bw", 2: "wd", 4: "dq", 8: "qdq"}[c.lane.Size()]
	name := strings.NewReplacer("?", simd.Letter(c.lane), "!", simd.Letter(c.resultLane), "*", unpacked, "#", packing).Replace(pattern)

	in := simd.Named(name)
	emit := func(constant int64, args []*ir.Value) *ir.Value {
		if swapped {
			args = []*ir.Value{args[1], args[0]}
		} else if in.Layout == simd.Binary && len(args) == 1 {
			args = []*ir.Value{args[0], args[0]}
		}
		return c.With(c.resultType(), name, constant, args...)
	}
	if isFixed || in.Traits&simd.TakesByte == 0 || in.Layout == simd.Blend {
		constant, _ := strconv.ParseInt(digits, 10, 64)
		return emit(constant, c.args)
	}
	return c.withByte(func(constant int64) *ir.Value { return emit(constant, c.args[:len(c.args)-1]) })
}

// withByte builds the result from the last argument, a byte that should be
// constant. If it is not, the method is called, and its body has a case for each.
func (c *vectorCall) withByte(build func(constant int64) *ir.Value) *ir.Value {
	const byteValues = 256
	last := c.args[len(c.args)-1]
	if last.Op == ir.OpConst {
		return build(last.Int % byteValues)
	} else if c.emitter.method != c.method {
		return nil
	}
	cases, result, done := make([]*ir.Block, byteValues), c.NewVariable(c.resultType()), c.Func.NewBlock()
	for i := range cases {
		cases[i] = c.Func.NewBlock()
	}
	c.Switch(last, cases[0], cases)
	for i, block := range cases {
		c.Block = block
		c.Set(result, build(int64(i)))
		c.Jump(done)
	}
	c.Block = done
	return c.Get(result)
}

func x86Elements() map[string]vectorRule {
	shift := func(name string) vectorRule {
		return func(c *vectorCall) *ir.Value { return c.ShiftBy(name+simd.Letter(c.lane), c.args[0], c.args[1]) }
	}
	rules := map[string]vectorRule{
		"ShiftLeftLogical": shift("vpsll"), "ShiftRightLogical": shift("vpsrl"), "ShiftRightArithmetic": shift("vpsra"),
		"DuplicateEvenIndexed": func(c *vectorCall) *ir.Value {
			if c.lane == ir.Float64Lane {
				return c.Do("vmovddup", c.args[0])
			}
			return c.Do("vmovsldup", c.args[0])
		},
		"Extract": func(c *vectorCall) *ir.Value {
			return c.withByte(func(i int64) *ir.Value { return c.Element(c.lane, c.args[0], i%c.count()) })
		},
		"Insert": func(c *vectorCall) *ir.Value {
			if c.lane.IsFloat() {
				return c.byPattern("vinsertps")
			}
			return c.withByte(func(i int64) *ir.Value { return c.WithElement(c.lane, c.args[0], i%c.count(), c.args[1]) })
		},
		"ExtractVector128": func(c *vectorCall) *ir.Value {
			return c.withByte(func(i int64) *ir.Value { return c.ExtractLane(ir.V128, ir.Whole, c.args[0], i%2*16) })
		},
		"InsertVector128": func(c *vectorCall) *ir.Value {
			return c.withByte(func(i int64) *ir.Value { return c.InsertLane(ir.Whole, c.args[0], i%2*16, c.args[1]) })
		},
		"BroadcastScalarToVector128 BroadcastScalarToVector256 LoadAndDuplicateToVector128": func(c *vectorCall) *ir.Value {
			if c.isPointer(0) {
				return c.Broadcast(c.result, c.lane, c.loadElement(c.address(0)))
			}
			return c.Broadcast(c.result, c.lane, c.args[0])
		},
	}
	for name, comparison := range map[string]struct {
		op   ir.Op
		left int
	}{
		"Equal": {ir.OpEq, 0}, "NotEqual": {ir.OpNe, 0}, "LessThan": {ir.OpLt, 0}, "LessThanOrEqual": {ir.OpLe, 0},
		"GreaterThan": {ir.OpLt, 1}, "GreaterThanOrEqual": {ir.OpLe, 1},
	} {
		rules["CompareScalarOrdered"+name+" CompareScalarUnordered"+name] = func(c *vectorCall) *ir.Value {
			return c.Emit(comparison.op, ir.I32, c.Element(c.lane, c.args[comparison.left], 0), c.Element(c.lane, c.args[1-comparison.left], 0))
		}
	}
	return rules
}

// floatConversion names an instruction such as vcvttps2dq. packing is p or s, and integer is dq or si.
func (c *vectorCall) floatConversion(from, to ir.Lane, packing, integer string) string {
	side := func(lane ir.Lane) string {
		if lane.IsFloat() {
			return packing + simd.Letter(lane)
		}
		return integer
	}
	if strings.HasSuffix(c.method.Name, "WithTruncation") {
		return "vcvtt" + side(from) + "2" + side(to)
	}
	return "vcvt" + side(from) + "2" + side(to)
}

func convertLanes(c *vectorCall) *ir.Value {
	from, x := c.lane, c.args[0]
	if c.isPointer(0) {
		from, _ = laneOf(c.method.Signature().Params[0].Elem)
		switch address := c.address(0); int64(c.result.Size()) / c.resultLane.Size() * from.Size() {
		case 2:
			x = c.Load(ir.I32, ir.Uint16, address, 0, 0)
		case 4:
			x = c.Load(ir.F32, ir.Whole, address, 0, 0)
		case 8:
			x = c.Load(ir.F64, ir.Whole, address, 0, 0)
		default:
			x = c.Load(ir.V128, ir.Whole, address, 0, 0)
		}
	}
	if from.IsFloat() || c.resultLane.IsFloat() {
		return c.With(c.result, c.floatConversion(from, c.resultLane, "p", "dq"), 0, x)
	}
	return c.Widen(c.result, from, c.resultLane, x)
}

func x86Conversions() map[string]vectorRule {
	return map[string]vectorRule{
		`ConvertToVector128Int16 ConvertToVector128Int32 ConvertToVector128Int64 ConvertToVector128Single ConvertToVector128Double
		ConvertToVector256Int16 ConvertToVector256Int32 ConvertToVector256Int64 ConvertToVector256Single ConvertToVector256Double
		ConvertToVector128Int32WithTruncation ConvertToVector256Int32WithTruncation`: convertLanes,
		"ConvertToInt32 ConvertToUInt32 ConvertToInt64 ConvertToUInt64": func(c *vectorCall) *ir.Value {
			if c.lane.IsFloat() {
				return c.With(c.resultType(), c.floatConversion(c.lane, ir.Int32Lane, "s", "si"), 0, c.args[0])
			}
			return c.Element(c.lane, c.args[0], 0)
		},
		"ConvertToInt32WithTruncation ConvertToInt64WithTruncation": func(c *vectorCall) *ir.Value {
			return c.Emit(ir.OpFloatToInt, c.resultType(), c.Element(c.lane, c.args[0], 0))
		},
		"ConvertScalarToVector128Int32 ConvertScalarToVector128UInt32 ConvertScalarToVector128Int64 ConvertScalarToVector128UInt64": func(c *vectorCall) *ir.Value {
			return c.WithElement(c.lane, c.Func.Const(ir.V128, 0), 0, c.args[0])
		},
		"ConvertScalarToVector128Single ConvertScalarToVector128Double": func(c *vectorCall) *ir.Value {
			from := ir.Int32Lane
			if c.args[1].Type.IsVector() {
				from = ir.Float32Lane + ir.Float64Lane - c.lane
			}
			return c.Do(c.floatConversion(from, c.lane, "s", "si"), c.args...)
		},
	}
}

func x86Bits() map[string]vectorRule {
	unary := func(op ir.Op) vectorRule {
		return func(c *vectorCall) *ir.Value { return c.Emit(op, c.args[0].Type, c.args[0]) }
	}
	withPredecessor := func(op ir.Op) vectorRule {
		return func(c *vectorCall) *ir.Value {
			x := c.args[0]
			return c.Emit(op, x.Type, x, c.Emit(ir.OpAdd, x.Type, x, c.Func.Const(x.Type, -1)))
		}
	}
	return map[string]vectorRule{
		"PopCount": unary(ir.OpPopCount), "LeadingZeroCount": unary(ir.OpLeadingZeros), "TrailingZeroCount": unary(ir.OpTrailingZeros),
		"ResetLowestSetBit": withPredecessor(ir.OpAnd), "GetMaskUpToLowestSetBit": withPredecessor(ir.OpXor),
		"ExtractLowestSetBit": func(c *vectorCall) *ir.Value { return c.Emit(ir.OpAnd, c.args[0].Type, c.args[0], unary(ir.OpNeg)(c)) },
		"AndNot": func(c *vectorCall) *ir.Value {
			if c.vector != ir.Void {
				return c.byPattern("vpandn||vandnp?")
			}
			return c.Emit(ir.OpAnd, c.args[0].Type, c.args[1], unary(ir.OpNot)(c))
		},
		"BitFieldExtract": func(c *vectorCall) *ir.Value {
			control := c.args[1]
			if len(c.args) == 3 {
				control = c.Emit(ir.OpOr, ir.I32, control, c.Emit(ir.OpShl, ir.I32, c.args[2], c.int32(8)))
			}
			return c.Do("bextr", c.args[0], control)
		},
		"MultiplyNoFlags": func(c *vectorCall) *ir.Value {
			t := c.args[0].Type
			if len(c.args) == 3 {
				c.Store(ir.Whole, c.address(2), 0, c.Emit(ir.OpMul, t, c.args[:2]...), 0)
			}
			return c.Emit(ir.OpMulHighU, t, c.args[:2]...)
		},
		"Crc32": func(c *vectorCall) *ir.Value {
			data := c.method.Signature().Params[1]
			if data.Kind == metadata.ElementU1 {
				return c.Do("crc32.byte", c.args...)
			}
			return c.With(c.args[0].Type, "crc32", int64(data.Storage().Size), c.args...)
		},
	}
}
