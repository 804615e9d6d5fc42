package opt

import (
	"math"
	"math/bits"

	"github.com/redline/redline/ir"
)

// Questions about integers are answered on demand, by a search of bounded depth
// through the facts and the operations that define the values.
const (
	searchDepth = 3
	// searchWidth is how many of a value's latest relations are tried.
	searchWidth = 6
)

// An interval is a range of signed integers, both ends included.
type interval struct{ low, high int64 }

func wholeRange(t ir.Type) interval { return interval{t.Least(), ^t.Least()} }

func (a interval) intersect(b interval) interval {
	return interval{max(a.low, b.low), min(a.high, b.high)}
}

func (a interval) union(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }

func (a interval) within(b interval) bool { return a.low >= b.low && a.high <= b.high }

// combine gives the bounds of a sum, difference or product, unless it can overflow t.
func combine(op ir.Op, t ir.Type, a, b interval) (interval, bool) {
	var result interval
	switch op {
	case ir.OpAdd:
		result = interval{a.low + b.low, a.high + b.high}
		if result.low < a.low != (b.low < 0) || result.high < a.high != (b.high < 0) {
			return result, false
		}
	case ir.OpSub:
		if b.low == math.MinInt64 {
			return result, false
		}
		return combine(ir.OpAdd, t, a, interval{-b.high, -b.low})
	case ir.OpMul:
		if small := wholeRange(ir.I32); !a.within(small) || !b.within(small) {
			return result, false
		}
		w, x, y, z := a.low*b.low, a.low*b.high, a.high*b.low, a.high*b.high
		result = interval{min(w, x, y, z), max(w, x, y, z)}
	}
	return result, result.within(wholeRange(t))
}

// bounds returns an interval that holds the integer v, looking through depth operations.
func (fs *facts) bounds(v *ir.Value, depth int) interval {
	v = v.Original()
	var result interval
	result.low, result.high = v.Bounds()
	if k := fs.of(v); k.bounded {
		result = k.bounds
	}
	if depth > 0 && v.Op >= ir.OpAdd && v.Op <= ir.OpTruncate {
		if derived, ok := fs.derive(v, depth-1); ok {
			if both := result.intersect(derived); both.low <= both.high {
				return both
			}
		}
	}
	return result
}

// derive works out the bounds of v from those of its operands.
func (fs *facts) derive(v *ir.Value, depth int) (interval, bool) {
	operand := func(i int) interval { return fs.bounds(v.Args[i], depth) }
	switch v.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul:
		return combine(v.Op, v.Type, operand(0), operand(1))
	case ir.OpShl:
		if count := v.Args[1]; count.Op == ir.OpConst && count.Int >= 0 && count.Int < 31 {
			return combine(ir.OpMul, v.Type, operand(0), interval{1 << count.Int, 1 << count.Int})
		}
	case ir.OpShr, ir.OpShrU:
		if a, count := operand(0), v.Args[1]; count.Op == ir.OpConst && (v.Op == ir.OpShr || a.low >= 0) {
			shift := count.Int & (v.Type.Bits() - 1)
			return interval{a.low >> shift, a.high >> shift}, true
		} else if a.low >= 0 {
			return interval{0, a.high}, true
		}
	case ir.OpDiv, ir.OpDivU:
		a, b := operand(0), operand(1)
		return interval{0, a.high / max(b.low, 1)}, a.low >= 0 && b.low >= 0
	case ir.OpRem, ir.OpRemU:
		if b := operand(1); b.low >= 0 && (v.Op == ir.OpRemU || operand(0).low >= 0) {
			return interval{0, b.high - 1}, true
		} else if b.low >= 0 {
			return interval{1 - b.high, b.high - 1}, true
		}
	case ir.OpAnd:
		a, b := operand(0), operand(1)
		return interval{0, int64(min(unsignedHigh(a), unsignedHigh(b)))}, a.low >= 0 || b.low >= 0
	case ir.OpOr, ir.OpXor:
		a, b := operand(0), operand(1)
		return interval{0, 1<<bits.Len64(uint64(a.high|b.high)) - 1}, a.low >= 0 && b.low >= 0
	case ir.OpSelect:
		return operand(1).union(operand(2)), true
	case ir.OpExtend:
		low, high := v.Bounds()
		a := operand(0)
		return a, a.within(interval{low, high})
	case ir.OpTruncate:
		a := operand(0)
		return a, a.within(wholeRange(ir.I32))
	}
	return interval{}, false
}

func unsignedHigh(a interval) uint64 {
	if a.low < 0 {
		return math.MaxInt64
	}
	return uint64(a.high)
}

// truthOf says whether the integer v is other than zero, if that is known.
func (fs *facts) truthOf(v *ir.Value) (holds, known bool) {
	if fs.of(v).nonZero || v.IsNonNull() {
		return true, true
	}
	if v.Op.IsComparison() && v.Args[0].Type.IsInteger() && !fs.of(v).bounded {
		return fs.decide(v.Op, v.Args[0].Original(), v.Args[1].Original())
	}
	b := fs.bounds(v, 1)
	return ir.DecideComparison(ir.OpNe, b.low, b.high, 0, 0)
}

// decide answers a comparison of integers, if it can.
func (fs *facts) decide(op ir.Op, x, y *ir.Value) (holds, known bool) {
	left, right := fs.bounds(x, searchDepth), fs.bounds(y, searchDepth)
	if holds, known := ir.DecideComparison(op, left.low, left.high, right.low, right.high); known {
		return holds, true
	}
	if op == ir.OpEq || op == ir.OpNe {
		if y.IsConst(0) && (fs.of(x).nonZero || x.IsNonNull()) {
			return op == ir.OpNe, true
		}
		for r := range fs.relationsOf(x) {
			if r.right == y && r.op != ir.OpLe && r.op != ir.OpLeU {
				return (r.op == ir.OpEq) == (op == ir.OpEq), true
			}
		}
		return false, false
	}
	gap := gapOf(op)
	if op == ir.OpLt || op == ir.OpLe {
		holds = fs.below(x, y, gap, searchDepth)
		return holds, holds || fs.below(y, x, 1-gap, searchDepth)
	}
	if fs.belowUnsigned(y, x, 1-gap, searchDepth) || right.low >= 0 && fs.below(y, x, 1-gap, searchDepth) {
		return false, true
	}
	holds = fs.belowUnsigned(x, y, gap, searchDepth) || left.low >= 0 && fs.below(x, y, gap, searchDepth)
	return holds, holds
}

func (fs *facts) relationsOf(v *ir.Value) func(func(relation) bool) {
	return func(yield func(relation) bool) {
		for i, n := fs.of(v).relation, 0; i != 0 && n < searchWidth && yield(fs.relations[i-1]); n++ {
			i = fs.relations[i-1].next
		}
	}
}

// belowUnsigned tries to prove that x + gap <= y, unsigned, for a gap of 0 or 1.
func (fs *facts) belowUnsigned(x, y *ir.Value, gap int64, depth int) bool {
	if x == y || depth == 0 {
		return x == y && gap == 0
	}
	if x.Op == ir.OpRemU && x.Args[1] == y {
		return true
	}
	for r := range fs.relationsOf(x) {
		if (r.op == ir.OpEq || r.op >= ir.OpLtU) && fs.belowUnsigned(r.right, y, max(gap-gapOf(r.op), 0), depth-1) {
			return true
		}
	}
	return false
}

// withoutWrap matches v against base + offset, where the sum cannot wrap around.
func (fs *facts) withoutWrap(v *ir.Value) (base *ir.Value, offset int64, ok bool) {
	if base, offset, ok = v.WithConstant(ir.OpAdd); !ok || offset != int64(int32(offset)) {
		return nil, 0, false
	}
	_, ok = combine(ir.OpAdd, v.Type, fs.bounds(base, 2), interval{offset, offset})
	return base, offset, ok
}

// below tries to prove that x + gap <= y, as signed numbers of unlimited size.
func (fs *facts) below(x, y *ir.Value, gap int64, depth int) bool {
	if x, y = x.Original(), y.Original(); x == y {
		return gap <= 0
	}
	if sum, ok := combine(ir.OpAdd, ir.I64, interval{0, fs.bounds(x, 1).high}, interval{0, gap}); ok && sum.high <= fs.bounds(y, 1).low {
		return true
	}
	if depth == 0 {
		return false
	}
	if base, offset, ok := fs.withoutWrap(y); ok && fs.below(x, base, gap-offset, depth-1) {
		return true
	}
	for r := range fs.relationsOf(x) {
		usable := r.op != ir.OpNe && (r.op < ir.OpLtU || fs.bounds(r.right, 1).low >= 0)
		if usable && r.right.Op != ir.OpConst && fs.below(r.right, y, gap-gapOf(r.op), depth-1) {
			return true
		}
	}
	if base, offset, ok := fs.withoutWrap(x); ok {
		return fs.below(base, y, gap+offset, depth-1)
	}
	nonNegative := func(i int) bool { return fs.bounds(x.Args[i], 2).low >= 0 }
	under := func(i int, gap int64) bool { return nonNegative(i) && fs.below(x.Args[i], y, gap, depth-1) }
	switch x.Op {
	case ir.OpShr, ir.OpShrU, ir.OpDivU:
		return under(0, gap)
	case ir.OpSub:
		return nonNegative(1) && under(0, gap)
	case ir.OpAnd:
		return under(0, gap) || under(1, gap)
	case ir.OpRem, ir.OpRemU:
		return under(1, gap-1)
	}
	return false
}

// foldWithFacts is ir.Func.Fold for what only the facts can tell.
func (w *walk) foldWithFacts(v *ir.Value) *ir.Value {
	fs := &w.facts
	operand := func(i int) interval { return fs.bounds(v.Args[i], searchDepth) }
	switch {
	case len(v.Args) == 0 || !v.Args[0].Type.IsInteger():
	case v.Op.IsComparison():
		if holds, known := fs.decide(v.Op, v.Args[0], v.Args[1]); known {
			return w.truth(holds)
		}
		// Whether a power of two divides a number does not depend on its sign.
		if x, d, ok := v.Args[0].WithConstant(ir.OpRem); ok && v.Op <= ir.OpNe && v.Args[1].IsConst(0) && d > 0 && d&(d-1) == 0 {
			v.Args[0] = w.builder.Emit(ir.OpAnd, x.Type, x.Original(), w.f.Const(x.Type, d-1))
		}
	case v.Op == ir.OpAddOverflows, v.Op == ir.OpSubOverflows, v.Op == ir.OpMulOverflows:
		op := ir.OpAdd
		if v.Op == ir.OpSubOverflows {
			op = ir.OpSub
		} else if v.Op == ir.OpMulOverflows {
			op = ir.OpMul
		}
		if _, fits := combine(op, v.Args[0].Type, operand(0), operand(1)); fits {
			return w.truth(false)
		}
	case v.Op == ir.OpSelect:
		if holds, known := fs.truthOf(v.Args[0]); known && holds {
			return v.Args[1]
		} else if known {
			return v.Args[2]
		}
	case v.Op == ir.OpDiv || v.Op == ir.OpRem:
		if operand(0).low >= 0 && operand(1).low >= 0 {
			v.Op += ir.OpDivU - ir.OpDiv
			return w.f.Fold(v).Original()
		}
	case v.Op == ir.OpExtend:
		low, high := v.Bounds()
		if a := operand(0); v.Args[0].Type == v.Type && a.within(interval{low, high}) {
			return v.Args[0]
		} else if v.Width == ir.Int32 && a.within(interval{0, high}) {
			v.Width = ir.Uint32
		}
	}
	return v
}

func (w *walk) truth(holds bool) *ir.Value {
	if holds {
		return w.f.Const(ir.I32, 1)
	}
	return w.f.Const(ir.I32, 0)
}
