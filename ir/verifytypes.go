package ir

import (
	"fmt"
	"slices"
)

func wantTypes(values []*Value, want ...Type) string {
	if slices.EqualFunc(values, want, func(v *Value, t Type) bool { return v.Type == t }) {
		return ""
	}
	var got []Type
	for _, v := range values {
		got = append(got, v.Type)
	}
	return fmt.Sprintf("the operands are %s, not %s", typeList(got), typeList(want))
}

// types checks the types of v and its operands, whose number is right.
func (c *verifier) types(v *Value) string {
	t, first := v.Type, Void
	if len(v.Args) > 0 {
		first = v.Args[0].Type
	}
	integer := Type.IsInteger
	fits := func(t Type) bool { return v.Width == Whole && t != Void || integer(t) && v.Width.Size(t) < t.Size() }
	numbered := func(types []Type) bool { return v.Int >= 0 && v.Int < int64(len(types)) && types[v.Int] == t }
	want, ok := slices.Repeat([]Type{t}, len(v.Args)), t != Void
	switch op := v.Op; {
	case op == OpParam:
		ok = numbered(c.f.Symbol.Signature.Params)
	case op == OpResult:
		signature, _ := v.Args[0].Aux.(*Signature)
		want, ok = []Type{Void}, signature != nil && numbered(signature.Results)
	case op == OpCaught:
		ok = t == I64 && v.Int >= 0 && v.Int < PadWords
	case op == OpPhi:
	case op >= OpLowLane && op <= OpMachine:
		for i, arg := range v.Args {
			want[i] = arg.Type
		}
		ok = vectorTypesFit(v)
	case t.IsVector() && op != OpLoad:
		ok = false
	case op >= OpAdd && op <= OpDiv, op == OpNeg:
	case op >= OpShl && op <= OpRotateLeft:
		want[1], ok = I32, integer(t)
	case op >= OpDivU && op <= OpByteSwap:
		ok = integer(t)
	case op >= OpAbs && op <= OpMulAdd:
		ok = t.IsFloat()
	case op.IsPredicate():
		want, ok = []Type{first, first}, t == I32 && (integer(first) || first.IsFloat() && op.IsComparison())
	case op == OpSelect:
		want[0] = I32
	case op == OpExtend:
		want[0], ok = first, integer(first) && v.Width != Whole && fits(t)
	case op == OpTruncate:
		want[0], ok = I64, t == I32
	case op == OpIntToFloat:
		want[0], ok = first, integer(first) && t.IsFloat()
	case op == OpFloatToInt:
		want[0], ok = first, first.IsFloat() && integer(t)
	case op == OpFloatConvert:
		want[0], ok = first, first.IsFloat() && t.IsFloat() && first != t
	case op == OpBitcast:
		want[0], ok = first, first != t && first.Size() == t.Size()
	case op == OpLoad, op >= OpCompareExchange && op <= OpExchangeAdd:
		want[0], ok = I64, fits(t)
	case op == OpStore:
		want, ok = []Type{I64, v.Args[1].Type}, t == Void && fits(v.Args[1].Type)
	case op == OpMove, op == OpZero, op == OpFence, op == OpPrefetch, op == OpNullCheck:
		want, ok = slices.Repeat([]Type{I64}, len(v.Args)), t == Void && v.Int >= 0
	case op == OpStackAllocate, op == OpThreadPointer, op == OpFramePointer:
		ok = t == I64
	case op == OpKeepAlive:
		want[0], ok = first, t == Void && first != Void
	case op == OpCheck:
		want[0], ok = I32, t == Void && v.Symbol() != nil
	case op == OpCall:
		signature, _ := v.Aux.(*Signature)
		if signature == nil {
			return "the call has no signature"
		}
		want, ok = append([]Type{I64}, signature.Params...), t == Void && len(signature.Results) <= MaxResults
	}
	if !ok {
		return "the operation does not take this type or width"
	}
	return wantTypes(v.Args, want...)
}
