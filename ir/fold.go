package ir

import (
	"math"
	"math/bits"
)

// Fold simplifies v, whose operands are no copies. It returns a constant or an
// older value that equals v; or else v, which it may have rewritten into a
// cheaper or more regular form. It adds nothing to any block.
//
// The regular form has a constant second in a commutative operation, adds a
// constant rather than subtracting one, and shifts rather than multiplying.
func (f *Func) Fold(v *Value) *Value {
	for {
		switch result := f.foldOnce(v); result {
		case nil:
			return v
		case v:
		default:
			return result
		}
	}
}

// foldOnce and the rules under it return nil for no change, and v for a rewrite.
func (f *Func) foldOnce(v *Value) *Value {
	switch {
	case v.Op == OpLoad || v.Op == OpStore:
		return f.foldAccess(v)
	case v.Op == OpPhi:
		if only := f.foldPhi(v); only != v {
			return only
		}
		return nil
	case !v.Op.IsPure() || len(v.Args) == 0:
		return nil
	case v.Op >= OpLowLane && v.Op <= OpMachine:
		return f.foldVector(v)
	}
	var operands [3]int64
	constant := true
	for i, arg := range v.Args {
		operands[i], constant = arg.Int, constant && arg.Op == OpConst
	}
	if constant {
		if result, ok := Evaluate(v, operands[0], operands[1], operands[2]); ok {
			return f.Const(v.Type, result)
		}
		return nil
	}
	if v.Op.IsCommutative() && operandRank(v.Args[0]) > operandRank(v.Args[1]) {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	switch {
	case v.Op == OpSelect:
		return f.foldSelect(v)
	case len(v.Args) == 1:
		return f.foldUnary(v, v.Args[0])
	case v.Args[0].Type.IsFloat():
		return f.foldFloat(v, v.Args[0], v.Args[1])
	case v.Op.IsPredicate():
		return f.foldPredicate(v, v.Args[0], v.Args[1])
	case v.Args[1].Op == OpConst:
		return f.foldWithConstant(v, v.Args[0], v.Args[1].Int)
	}
	return f.foldBinary(v, v.Args[0], v.Args[1])
}

func operandRank(v *Value) int {
	switch {
	case v.Op == OpConst:
		return 2
	case v.IsLeaf():
		return 1
	}
	return 0
}

// rewrite makes v another way of computing the same number.
func (v *Value) rewrite(op Op, args ...*Value) *Value {
	flags := v.Flags
	v.Reset(op, args...)
	v.Flags = flags
	return v
}

func (v *Value) rewriteExtend(width Width, arg *Value) *Value {
	v.rewrite(OpExtend, arg).Width = width
	return v
}

// WithConstant matches v against op(x, constant).
func (v *Value) WithConstant(op Op) (x *Value, constant int64, ok bool) {
	if v.Op == op && v.Args[1].Op == OpConst {
		return v.Args[0], v.Args[1].Int, true
	}
	return nil, 0, false
}

// foldPhi returns the one value that phi can have, or phi.
func (f *Func) foldPhi(phi *Value) *Value {
	var only *Value
	for _, arg := range phi.Args {
		if arg = arg.Original(); arg != phi && arg != only {
			if only != nil {
				return phi
			}
			only = arg
		}
	}
	if only == nil {
		return f.Const(phi.Type, 0)
	}
	return only
}

// foldAccess moves a constant between an address and the displacement. An
// address that floats takes all of it, so that equal places look alike.
func (f *Func) foldAccess(v *Value) *Value {
	address := v.Args[0]
	if (address.Op == OpAddress || address.Op == OpSlotAddress) && v.Int != 0 && isDisplacement(address.Int+v.Int) {
		v.Args[0], v.Int = f.Leaf(address, v.Int), 0
		v.Flags &^= InObject
		return v
	}
	if base, offset, ok := address.WithConstant(OpAdd); ok && isDisplacement(offset) && isDisplacement(offset+v.Int) {
		v.Args[0], v.Int = base, v.Int+offset
		v.Flags &^= InObject
		return v
	}
	if v.Op == OpStore && v.Width != Whole {
		if value := v.Args[1]; value.Op == OpExtend && value.Args[0].Type == value.Type && value.Width.Size(I64) >= v.Width.Size(I64) {
			v.Args[1] = value.Args[0]
			return v
		}
	}
	return nil
}

// isDisplacement keeps offsets small enough to add to any address in the image.
func isDisplacement(offset int64) bool { return offset > -1<<28 && offset < 1<<28 }

func (f *Func) foldSelect(v *Value) *Value {
	condition, yes, no := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case condition.IsConst(0):
		return no
	case condition.Op == OpConst, yes == no:
		return yes
	case v.Type == I32 && yes.IsConst(1) && no.IsConst(0):
		return v.rewrite(OpNe, condition, no)
	case v.Type == I32 && yes.IsConst(0) && no.IsConst(1):
		return v.rewrite(OpEq, condition, yes)
	}
	if x, c, ok := condition.WithConstant(OpEq); ok && c == 0 && x.Type == I32 && x.Op.IsPredicate() {
		return v.rewrite(OpSelect, x, no, yes)
	}
	return nil
}

func (f *Func) foldUnary(v, x *Value) *Value {
	switch v.Op {
	case OpCopy:
		return x
	case OpNeg, OpNot, OpByteSwap, OpBitcast:
		if x.Op == v.Op {
			return x.Args[0]
		}
	case OpFloatConvert:
		if x.Type == v.Type {
			return x
		}
		if x.Op == OpFloatConvert && x.Type == F64 && x.Args[0].Type == v.Type {
			return x.Args[0]
		}
	case OpTruncate:
		switch {
		case x.Op != OpExtend:
		case x.Width.Size(I64) < 4:
			return v.rewriteExtend(x.Width, x.Args[0])
		case x.Args[0].Type == I32:
			return x.Args[0]
		default:
			return v.rewrite(OpTruncate, x.Args[0])
		}
	case OpExtend:
		return foldExtend(v, x)
	}
	return nil
}

func foldExtend(v, x *Value) *Value {
	size := v.Width.Size(I64)
	if size >= v.Type.Size() && x.Type == I64 && v.Type == I32 {
		return v.rewrite(OpTruncate, x)
	}
	if x.Type == v.Type {
		low, high := x.Bounds()
		if size >= v.Type.Size() || high-low >= 0 && high-low < 1<<(8*size) && v.Width.Extend(low) == low && v.Width.Extend(high) == high {
			return x
		}
	}
	switch {
	case x.Op == OpExtend && x.Width.Size(I64) >= size:
		return v.rewriteExtend(v.Width, x.Args[0])
	case x.Op == OpTruncate && v.Type == I64:
		if low, high := x.Args[0].Bounds(); low >= 0 && high <= math.MaxInt32 {
			return v.rewriteExtend(v.Width, x.Args[0])
		}
	case v.Width == Int32:
		// Zero extension is free on common machines, and one form lets the two merge.
		if low, high := x.Bounds(); low >= 0 && high <= math.MaxInt32 {
			return v.rewriteExtend(Uint32, x)
		}
	}
	return nil
}

func (f *Func) foldFloat(v, x, y *Value) *Value {
	if v.Op == OpDiv && y.Op == OpConst {
		const safeExponent = 100 // the reciprocal is a normal number in both types
		if fraction, exponent := math.Frexp(y.FloatValue()); fraction == 0.5 && max(exponent, -exponent) < safeExponent {
			return v.rewrite(OpMul, x, f.Float(v.Type, 1/y.FloatValue()))
		}
	}
	return nil
}

func (f *Func) foldBinary(v, x, y *Value) *Value {
	t := v.Type
	switch v.Op {
	case OpAdd:
		if y.Op == OpNeg {
			return v.rewrite(OpSub, x, y.Args[0])
		}
	case OpSub:
		switch {
		case x == y:
			return f.Const(t, 0)
		case x.IsConst(0):
			return v.rewrite(OpNeg, y)
		case x.IsLeaf() && x.Op == y.Op && x.Aux == y.Aux:
			return f.Const(t, x.Int-y.Int)
		case x.Op == OpAdd && x.Args[0] == y:
			return x.Args[1]
		case x.Op == OpAdd && x.Args[1] == y:
			return x.Args[0]
		}
	case OpAnd, OpOr, OpXor:
		switch {
		case x == y && v.Op == OpXor:
			return f.Const(t, 0)
		case x == y:
			return x
		case v.Op == OpOr && isRotation(x, y):
			return v.rewrite(OpRotateLeft, x.Args[0], x.Args[1])
		case v.Op == OpOr && isRotation(y, x):
			return v.rewrite(OpRotateLeft, y.Args[0], y.Args[1])
		}
	case OpShl, OpShr, OpShrU, OpRotateLeft:
		if x.IsConst(0) {
			return x
		}
		if count, mask, ok := y.WithConstant(OpAnd); ok && ^mask&(t.Bits()-1) == 0 {
			return v.rewrite(v.Op, x, count)
		}
	}
	return nil
}

// isRotation reports whether left|right is a value rotated by left's count.
func isRotation(left, right *Value) bool {
	if left.Op != OpShl || right.Op != OpShrU || left.Args[0] != right.Args[0] {
		return false
	}
	up, down, size := left.Args[1], right.Args[1], left.Type.Bits()
	complements := func(a, b *Value) bool { return a.Op == OpSub && a.Args[0].IsConst(size) && a.Args[1] == b }
	return up.Op == OpConst && down.Op == OpConst && up.Int+down.Int == size || complements(up, down) || complements(down, up)
}

// foldWithConstant simplifies the integer operation v, of x and c.
func (f *Func) foldWithConstant(v, x *Value, c int64) *Value {
	t := v.Type
	with := func(op Op, x *Value, c int64) *Value {
		if op >= OpShl && op <= OpRotateLeft {
			return v.rewrite(op, x, f.Const(I32, c))
		}
		return v.rewrite(op, x, f.Const(t, c))
	}
	power, log := bits.OnesCount64(t.Unsigned(c)) == 1, int64(bits.TrailingZeros64(uint64(c)))
	switch v.Op {
	case OpAdd, OpMul, OpAnd, OpOr, OpXor:
		if inner, d, ok := x.WithConstant(v.Op); ok {
			both, _ := evaluateInteger(v.Op, t, c, d)
			return with(v.Op, inner, both)
		}
	}
	switch v.Op {
	case OpSub:
		return with(OpAdd, x, -c)
	case OpAdd:
		if c == 0 {
			return x
		}
		if x.IsLeaf() && isDisplacement(c) && isDisplacement(x.Int+c) {
			return f.Leaf(x, c)
		}
	case OpMul:
		switch {
		case c == 0:
			return v.Args[1]
		case c == -1:
			return v.rewrite(OpNeg, x)
		case power:
			return with(OpShl, x, log)
		}
	case OpDiv, OpRem:
		if low, _ := x.Bounds(); c == 1 || c > 0 && low >= 0 {
			return with(v.Op+OpDivU-OpDiv, x, c)
		}
	case OpDivU:
		if power {
			return with(OpShrU, x, log)
		}
	case OpRemU:
		if power {
			return with(OpAnd, x, c-1)
		}
	case OpAnd:
		if c == 0 {
			return v.Args[1]
		}
		if low, high := x.Bounds(); c == -1 || low >= 0 && ^c&(1<<bits.Len64(uint64(high))-1) == 0 {
			return x
		}
	case OpOr, OpXor:
		switch {
		case c == 0:
			return x
		case c == -1 && v.Op == OpOr:
			return v.Args[1]
		case c == -1:
			return v.rewrite(OpNot, x)
		case c == 1 && v.Op == OpXor && x.Op.IsComparison():
			return with(OpEq, x, 0)
		}
	case OpShl, OpShr, OpShrU, OpRotateLeft:
		if count := c & (t.Bits() - 1); count == 0 {
			return x
		} else if count != c {
			return with(v.Op, x, count)
		}
		if inner, d, ok := x.WithConstant(v.Op); ok && d > 0 && c+d < t.Bits() {
			return with(v.Op, inner, c+d)
		}
		if v.Op == OpShl && (x.Op == OpShr || x.Op == OpShrU) && x.Args[1].IsConst(c) {
			return with(OpAnd, x.Args[0], -1<<c)
		}
	}
	return nil
}
