package simd

import (
	"strings"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// Compare gives all ones in the lanes where op holds, and zeros in the rest. op
// is OpEq, OpNe, OpLt or OpLe; the lane says whether they are unsigned.
func (b Builder) Compare(op ir.Op, lane ir.Lane, x, y *ir.Value) *ir.Value {
	const equal, less, lessOrEqual, notEqual = 0, 1, 2, 4
	switch {
	case lane.IsFloat():
		predicate := [...]int64{equal, notEqual, less, lessOrEqual}[op-ir.OpEq]
		return b.With(x.Type, "vcmpp"+Letter(lane), predicate, x, y)
	case op == ir.OpEq:
		return b.Do("vpcmpeq"+Letter(lane), x, y)
	case op == ir.OpNe:
		return b.Not(b.Compare(ir.OpEq, lane, x, y))
	case op == ir.OpLe && lane.IsUnsigned() && lane.Size() < 8:
		return b.Compare(ir.OpEq, lane, b.Min(lane, x, y), x)
	case op == ir.OpLe:
		return b.Not(b.Compare(ir.OpLt, lane, y, x))
	case lane.IsUnsigned():
		x, y = b.flipSigns(lane, x), b.flipSigns(lane, y)
	}
	return b.Do("vpcmpgt"+Letter(lane), y, x)
}

func (b Builder) flipSigns(lane ir.Lane, x *ir.Value) *ir.Value {
	signs := b.signBits(x.Type, lane)
	if x.Op == ir.OpConst && x.Aux == nil {
		return b.Func.Const(x.Type, x.Int^signs.Int)
	}
	return b.Do("vpxor", x, signs)
}

// Min gives y in the lanes where x is not less.
func (b Builder) Min(lane ir.Lane, x, y *ir.Value) *ir.Value {
	if lane.Size() == 8 && !lane.IsFloat() {
		return b.Choose(b.Compare(ir.OpLt, lane, x, y), x, y)
	}
	return b.Do(suffixed(lane, signedness(lane, "vpmins", "vpminu"), "vmin"), x, y)
}

// Max gives y in the lanes where x is not greater.
func (b Builder) Max(lane ir.Lane, x, y *ir.Value) *ir.Value {
	if lane.Size() == 8 && !lane.IsFloat() {
		return b.Choose(b.Compare(ir.OpLt, lane, y, x), x, y)
	}
	return b.Do(suffixed(lane, signedness(lane, "vpmaxs", "vpmaxu"), "vmax"), x, y)
}

// Choose takes the bits of x where mask has ones, and those of y elsewhere.
func (b Builder) Choose(mask, x, y *ir.Value) *ir.Value {
	if original := complement(mask); original != nil {
		mask, x, y = original, y, x
	}
	switch {
	case y.IsConst(0):
		return b.Do("vpand", mask, x)
	case x.IsConst(0):
		return b.Do("vpandn", mask, y)
	case isComparison(mask):
		return b.Do("vpblendvb", y, x, mask)
	}
	return b.Do("vpor", b.Do("vpand", mask, x), b.Do("vpandn", mask, y))
}

// isComparison reports whether each byte of x is sure to be all ones or all zeros.
func isComparison(x *ir.Value) bool {
	if x.Op != ir.OpMachine {
		return false
	}
	in, _ := Of(x)
	if in.Name == "vpand" || in.Name == "vpor" {
		return isPlainComparison(x.Args[1]) && isComparison(x.Args[0])
	}
	return isPlainComparison(x)
}

func isPlainComparison(x *ir.Value) bool {
	if x.Op != ir.OpMachine {
		return false
	}
	in, _ := Of(x)
	return strings.HasPrefix(in.Name, "vpcmp") || strings.HasPrefix(in.Name, "vcmpp")
}

// IsZero gives 1 if every bit of x is zero, and 0 if not.
func (b Builder) IsZero(x *ir.Value) *ir.Value {
	if original := complement(x); original != nil {
		return b.IsAllOnes(original)
	} else if isComparison(x) {
		// The caller mostly goes on to ask which lanes matched.
		return b.Emit(ir.OpEq, ir.I32, b.SignBits(ir.Uint8Lane, x), b.Func.Const(ir.I32, 0))
	} else if is(x, "vpand") {
		return b.With(ir.I32, "vptest", int64(asm.Equal), x.Args...)
	}
	return b.With(ir.I32, "vptest", int64(asm.Equal), x, x)
}

// IsAllOnes gives 1 if every bit of x is set, and 0 if not.
func (b Builder) IsAllOnes(x *ir.Value) *ir.Value {
	if original := complement(x); original != nil {
		return b.IsZero(original)
	} else if isComparison(x) {
		return b.Emit(ir.OpEq, ir.I32, b.SignBits(ir.Uint8Lane, x), b.Func.Const(ir.I32, 1<<x.Type.Size()-1))
	}
	return b.With(ir.I32, "vptest", int64(asm.Below), x, b.Func.Const(x.Type, -1))
}

// SignBits collects the top bit of each lane in an I32.
func (b Builder) SignBits(lane ir.Lane, x *ir.Value) *ir.Value {
	switch lane.Size() {
	case 1:
		return b.With(ir.I32, "vpmovmskb", 0, x)
	case 2:
		upper := b.Func.Const(ir.V128, 0)
		if x.Type == ir.V256 {
			upper = b.Upper(x)
		}
		return b.SignBits(ir.Uint8Lane, b.Do("vpacksswb", b.Low(ir.V128, x), upper))
	case 4:
		return b.With(ir.I32, "vmovmskps", 0, x)
	}
	return b.With(ir.I32, "vmovmskpd", 0, x)
}
