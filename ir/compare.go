package ir

import "math"

// IsPredicate reports whether op gives 0 or 1 about two values.
func (op Op) IsPredicate() bool { return op >= OpEq && op <= OpMulOverflowsU }

// IsComparison reports whether op is one of OpEq to OpLeU.
func (op Op) IsComparison() bool { return op >= OpEq && op <= OpLeU }

// Opposite returns the comparison that holds exactly when the comparison v does not.
func (v *Value) Opposite() (op Op, x, y *Value) {
	x, y = v.Args[0], v.Args[1]
	switch {
	case v.Op == OpEq:
		return OpNe, x, y
	case v.Op == OpNe:
		return OpEq, x, y
	case x.Type.IsFloat():
		return [...]Op{OpLeU, OpLtU, OpLe, OpLt}[v.Op-OpLt], y, x
	}
	return [...]Op{OpLe, OpLt, OpLeU, OpLtU}[v.Op-OpLt], y, x
}

// Bounds returns the least and greatest that the integer v can be, as signed
// numbers, judging only by its own operation.
func (v *Value) Bounds() (low, high int64) {
	switch {
	case v.Op == OpConst:
		return v.Int, v.Int
	case v.Op == OpAddress && v.Int >= 0:
		return 0, math.MaxInt32
	case v.Op.IsPredicate():
		return 0, 1
	case v.Op >= OpPopCount && v.Op <= OpTrailingZeros:
		return 0, v.Type.Bits()
	case (v.Op == OpExtend || v.Op == OpLoad) && v.Width.Size(v.Type) < v.Type.Size():
		count := int64(1) << (8 * v.Width.Size(v.Type))
		if v.Flags&NonNegative != 0 && count > math.MaxInt32 {
			return 0, math.MaxInt32
		}
		if v.Width.IsSigned() {
			return -count / 2, count/2 - 1
		}
		return 0, count - 1
	case v.Flags&NonNegative != 0:
		return 0, math.MaxInt32
	case len(v.Args) == 2 && v.Args[1].Op == OpConst:
		switch c := v.Args[1].Int; {
		case v.Op == OpAnd && c >= 0:
			return 0, c
		case v.Op == OpRemU && c > 0:
			return 0, c - 1
		case v.Op == OpShrU && c > 0 && c < v.Type.Bits():
			return 0, int64(v.Type.Unsigned(-1) >> c)
		}
	}
	return v.Type.Least(), ^v.Type.Least()
}

// DecideComparison answers an integer comparison from the bounds of its operands, if they suffice.
func DecideComparison(op Op, xLow, xHigh, yLow, yHigh int64) (holds, known bool) {
	if op == OpLtU || op == OpLeU {
		// Flipping the top bit turns unsigned order into signed.
		flip := func(low, high int64) (int64, int64) {
			if low < 0 && high >= 0 {
				return math.MinInt64, math.MaxInt64
			}
			return low ^ math.MinInt64, high ^ math.MinInt64
		}
		xLow, xHigh = flip(xLow, xHigh)
		yLow, yHigh = flip(yLow, yHigh)
	}
	switch op {
	case OpLt, OpLtU:
		return xHigh < yLow, xHigh < yLow || xLow >= yHigh
	case OpLe, OpLeU:
		return xHigh <= yLow, xHigh <= yLow || xLow > yHigh
	}
	same := xLow == yHigh && xHigh == yLow
	return same == (op == OpEq), same || xHigh < yLow || yHigh < xLow
}

// foldPredicate simplifies a predicate of integers.
func (f *Func) foldPredicate(v, x, y *Value) *Value {
	answer := func(holds bool) *Value { return f.Const(I32, truth(holds)) }
	if !v.Op.IsComparison() {
		if y.IsConst(0) || y.IsConst(1) && (v.Op == OpMulOverflows || v.Op == OpMulOverflowsU) {
			return answer(false)
		}
		return nil
	}
	if x == y {
		return answer(v.Op == OpEq || v.Op == OpLe || v.Op == OpLeU)
	}
	if x.Op == OpTruncate && y.Op == OpTruncate && x.Args[0].Op == OpAddress && y.Args[0].Op == OpAddress {
		return v.rewrite(v.Op, x.Args[0], y.Args[0])
	}
	xLow, xHigh := x.Bounds()
	yLow, yHigh := y.Bounds()
	if holds, known := DecideComparison(v.Op, xLow, xHigh, yLow, yHigh); known {
		return answer(holds)
	}
	switch {
	case v.Op == OpLtU && x.IsConst(0):
		return v.rewrite(OpNe, y, x)
	case v.Op == OpLeU && y.IsConst(0):
		return v.rewrite(OpEq, x, y)
	case v.Op == OpEq || v.Op == OpNe:
		if x.IsLeaf() && y.IsLeaf() && x.Op == y.Op && (x.Op == OpAddress || x.Aux == y.Aux) || y.IsConst(0) && x.IsNonNull() {
			return answer(v.Op == OpNe)
		}
		if y.Op == OpConst {
			if simpler := f.foldEquality(v, x, y); simpler != nil {
				return simpler
			}
		}
	}
	return f.narrowComparison(v, x, y)
}

// foldEquality simplifies x == y or x != y, for a constant y.
func (f *Func) foldEquality(v, x, y *Value) *Value {
	if x.Op.IsPredicate() {
		if (v.Op == OpNe) == (y.Int == 0) {
			return x
		}
		if x.Op.IsComparison() {
			op, a, b := x.Opposite()
			return v.rewrite(op, a, b)
		}
	}
	if _, bit, ok := x.WithConstant(OpAnd); ok && bit == y.Int && bit > 0 && bit&(bit-1) == 0 {
		return v.rewrite(OpEq+OpNe-v.Op, x, f.Const(x.Type, 0))
	}
	if y.Int == 0 && x.Op == OpXor {
		return v.rewrite(v.Op, x.Args[0], x.Args[1])
	}
	return nil
}

// narrowComparison compares I32s in place of their extensions.
func (f *Func) narrowComparison(v, x, y *Value) *Value {
	width := x.Width
	if x.Op == OpConst {
		width = y.Width
	}
	if x.Type != I64 || width != Int32 && width != Uint32 {
		return nil
	}
	narrow := func(operand *Value) *Value {
		switch {
		case operand.Op == OpExtend && operand.Width == width && operand.Args[0].Type == I32:
			return operand.Args[0]
		case operand.Op == OpConst && width.Extend(operand.Int) == operand.Int:
			return f.Const(I32, operand.Int)
		}
		return nil
	}
	if x, y = narrow(x), narrow(y); x == nil || y == nil {
		return nil
	}
	if width == Uint32 && (v.Op == OpLt || v.Op == OpLe) {
		return v.rewrite(v.Op+OpLtU-OpLt, x, y)
	}
	return v.rewrite(v.Op, x, y)
}
