package gofront

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/ir"
)

// An expansion emits the operations of an intrinsic, and returns its result.
type expansion func(l *lowering, signature *types.Signature, arguments []value) value

// intrinsicFor returns the expansion for a function, or nil. Only the name
// counts, in either case, so a package that cannot import magic may declare its own.
func intrinsicFor(f *ssa.Function) expansion {
	name := localName(f)
	switch strings.ToUpper(name[:1]) + name[1:] {
	case "At", "CodeAddress":
		return func(_ *lowering, _ *types.Signature, arguments []value) value { return arguments[0][:1] }
	case "LoadVolatile":
		return loadWith(ir.Volatile)
	case "LoadInvariant":
		return loadWith(ir.Invariant)
	case "StoreVolatile":
		return storeVolatile
	case "CompareExchange":
		return atomic(ir.OpCompareExchange)
	case "Exchange":
		return atomic(ir.OpExchange)
	case "ExchangeAdd":
		return atomic(ir.OpExchangeAdd)
	case "Fence":
		return operation(ir.OpFence)
	case "Prefetch":
		return operation(ir.OpPrefetch)
	case "KeepAlive":
		return operation(ir.OpKeepAlive)
	case "ThreadPointer":
		return operation(ir.OpThreadPointer)
	case "FramePointer":
		return operation(ir.OpFramePointer)
	case "PopCount":
		return countBits(ir.OpPopCount)
	case "LeadingZeros":
		return countBits(ir.OpLeadingZeros)
	case "TrailingZeros":
		return countBits(ir.OpTrailingZeros)
	case "RotateLeft":
		return rotateLeft
	case "ByteSwap":
		return operation(ir.OpByteSwap)
	case "MultiplyHigh":
		return operation(ir.OpMulHighU)
	case "Float64Bits", "Float64FromBits", "Float32Bits", "Float32FromBits":
		return operation(ir.OpBitcast)
	case "Abs":
		return operation(ir.OpAbs)
	case "Sqrt":
		return operation(ir.OpSqrt)
	case "Floor":
		return operation(ir.OpFloor)
	case "Ceil":
		return operation(ir.OpCeil)
	case "Trunc":
		return operation(ir.OpTrunc)
	case "RoundEven":
		return operation(ir.OpRoundEven)
	case "FMA":
		return operation(ir.OpMulAdd)
	}
	return nil
}

// lowerIntrinsicBody serves managed callers, and calls through a function value.
func (l *lowering) lowerIntrinsicBody() {
	f := l.function.ssa
	arguments := make([]value, len(f.Params))
	for i, param := range f.Params {
		arguments[i] = l.value(param)
	}
	l.lowerReturn([]value{intrinsicFor(f)(l, f.Signature, arguments)})
}

// operation expands to one operation on the arguments.
func operation(op ir.Op) expansion {
	return func(l *lowering, signature *types.Signature, arguments []value) value {
		operands := slices.Concat(arguments...)
		if signature.Results().Len() == 0 {
			l.Emit(op, ir.Void, operands...)
			return nil
		}
		return value{l.Emit(op, l.scalarOf(signature.Results()).typ, operands...)}
	}
}

// accessed returns the shape of what the first parameter points to, which must be small.
func (l *lowering) accessed(signature *types.Signature) *shape {
	t := elementOf(signature.Params().At(0).Type())
	if l.shapeOf(t).large {
		l.fail("%s is too large for a volatile or invariant access", typeName(t))
	}
	return l.shapeOf(t)
}

func loadWith(flags ir.ValueFlags) expansion {
	return func(l *lowering, signature *types.Signature, arguments []value) value {
		return l.load(l.accessed(signature), arguments[0][0], 0, flags)
	}
}

func storeVolatile(l *lowering, signature *types.Signature, arguments []value) value {
	l.store(l.accessed(signature), arguments[0][0], 0, arguments[1], ir.Volatile)
	return nil
}

func atomic(op ir.Op) expansion {
	return func(l *lowering, signature *types.Signature, arguments []value) value {
		s := l.shapeOf(signature.Results())
		if len(s.scalars) != 1 || s.scalars[0].typ.IsFloat() {
			l.fail("an atomic operation needs an integer or a pointer")
			return l.zero(s)
		}
		return value{l.Atomic(op, s.scalars[0].typ, s.scalars[0].width, slices.Concat(arguments...)...)}
	}
}

func countBits(op ir.Op) expansion {
	return func(l *lowering, signature *types.Signature, arguments []value) value {
		return value{l.convert(l.op(op, arguments[0][0]), types.Typ[types.Uint], signature.Results().At(0).Type())}
	}
}

func rotateLeft(l *lowering, _ *types.Signature, arguments []value) value {
	return value{l.op(ir.OpRotateLeft, arguments[0][0], l.Emit(ir.OpTruncate, ir.I32, arguments[1][0]))}
}
