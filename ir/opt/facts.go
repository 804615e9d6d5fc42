package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// facts holds what the branches and checks above the current point say about
// integers: bounds on each, and comparisons between two. prove.go draws conclusions.
type facts struct {
	f         *ir.Func
	values    []knowledge // by value ID
	relations []relation
	undo      []change
}

type knowledge struct {
	bounds   interval
	equals   *ir.Value // a constant or address
	relation int32     // the latest with this value on the left, from 1
	bounded  bool
	nonZero  bool
	checked  bool // memory there can be touched
	indexed  bool // so can memory at some index from there
}

// A relation compares some value, on the left, with right.
type relation struct {
	op    ir.Op
	right *ir.Value
	next  int32
}

type change struct {
	id  int32
	old knowledge
}

func (fs *facts) reset(f *ir.Func) {
	fs.f, fs.values, fs.relations, fs.undo = f, ir.Zeroed(fs.values, f.NumValues()+1), fs.relations[:0], fs.undo[:0]
}

func (fs *facts) mark() int { return len(fs.undo) }

func (fs *facts) forget(mark int) {
	for _, c := range slices.Backward(fs.undo[mark:]) {
		fs.values[c.id] = c.old
	}
	fs.undo = fs.undo[:mark]
}

// of returns what is known of v, for reading. The last element stays blank for values made during the walk.
func (fs *facts) of(v *ir.Value) *knowledge { return &fs.values[min(int(v.ID), len(fs.values)-1)] }

func (fs *facts) edit(v *ir.Value) *knowledge {
	for int(v.ID) >= len(fs.values)-1 {
		fs.values = append(fs.values, knowledge{})
	}
	fs.undo = append(fs.undo, change{v.ID, fs.values[v.ID]})
	return &fs.values[v.ID]
}

func (fs *facts) setChecked(address *ir.Value) {
	if !address.IsLeaf() {
		k := fs.edit(address)
		k.checked, k.nonZero = true, true
	}
	if isIndexed(address) && !address.Args[0].IsLeaf() {
		fs.edit(address.Args[0]).indexed = true
	}
}

func isIndexed(address *ir.Value) bool { return address.Op == ir.OpAdd && !address.Args[1].IsLeaf() }

// narrow records that v is within bounds.
func (fs *facts) narrow(v *ir.Value, bounds interval) {
	if v.IsLeaf() {
		return
	}
	old := fs.bounds(v, 0)
	// Bounds that contradict the old ones mean that this point is never reached.
	if bounds = bounds.intersect(old); bounds == old || bounds.low > bounds.high {
		return
	}
	k := fs.edit(v)
	k.bounds, k.bounded = bounds, true
	if bounds.low == bounds.high {
		k.equals = fs.f.Const(v.Type, bounds.low)
	}
}

// assume records that condition is not zero, or that it is.
func (fs *facts) assume(condition *ir.Value, holds bool) {
	if condition.Op.IsPredicate() {
		bit := int64(0)
		if holds {
			bit = 1
		}
		k := fs.edit(condition)
		k.bounds, k.bounded, k.equals = interval{bit, bit}, true, fs.f.Const(ir.I32, bit)
		fs.takeApart(condition, holds)
		return
	}
	op := ir.OpEq
	if holds {
		op = ir.OpNe
	}
	fs.relate(op, condition, fs.f.Const(ir.I32, 0))
}

// relate records that the comparison op holds of x and y.
func (fs *facts) relate(op ir.Op, x, y *ir.Value) {
	if x, y = x.Original(), y.Original(); !x.Type.IsInteger() || x == y {
		return
	}
	left, right := fs.bounds(x, 2), fs.bounds(y, 2)
	all := wholeRange(x.Type)
	switch op {
	case ir.OpEq:
		fs.narrow(x, right)
		fs.narrow(y, left)
		if y.Op == ir.OpAddress && !x.IsLeaf() {
			fs.edit(x).equals = y
		}
	case ir.OpNe:
		if y.IsConst(0) && !x.IsLeaf() {
			fs.edit(x).nonZero = true
		}
		if y.Op == ir.OpConst && left.low == y.Int && left.low < left.high {
			fs.narrow(x, interval{left.low + 1, left.high})
		} else if y.Op == ir.OpConst && left.high == y.Int && left.low < left.high {
			fs.narrow(x, interval{left.low, left.high - 1})
		}
	default:
		gap := gapOf(op)
		if unsigned := op >= ir.OpLtU; unsigned && right.low >= 0 {
			all.low, left.low = 0, max(left.low, 0)
		} else if unsigned {
			if gap == 1 && !y.IsLeaf() {
				fs.edit(y).nonZero = true
			}
			break
		}
		if right.high > all.low && left.low < all.high {
			fs.narrow(x, interval{all.low, right.high - gap})
			fs.narrow(y, interval{left.low + gap, all.high})
		}
	}
	if y.IsConst(0) && (op == ir.OpEq || op == ir.OpNe) {
		fs.takeApart(x, op == ir.OpNe)
		return
	}
	if fs.link(op, x, y); op == ir.OpEq || op == ir.OpNe {
		fs.link(op, y, x)
	}
}

// gapOf is how much less than its right side the left side of an ordering must be.
func gapOf(op ir.Op) int64 {
	if op == ir.OpLt || op == ir.OpLtU {
		return 1
	}
	return 0
}

func (fs *facts) link(op ir.Op, x, y *ir.Value) {
	k := fs.edit(x)
	fs.relations = append(fs.relations, relation{op, y, k.relation})
	k.relation = int32(len(fs.relations))
}

// takeApart learns about the operands of a value that is known not to be zero, or to be.
func (fs *facts) takeApart(v *ir.Value, nonZero bool) {
	switch {
	case v.Op.IsComparison() && nonZero:
		fs.relate(v.Op, v.Args[0], v.Args[1])
	case v.Op.IsComparison():
		fs.relate(v.Opposite())
	case v.Type == ir.I32 && (v.Op == ir.OpAnd && nonZero || v.Op == ir.OpOr && !nonZero):
		for _, arg := range v.Args {
			if arg.Op.IsPredicate() {
				fs.assume(arg, nonZero)
			}
		}
	}
}

// passes reports whether a null check is sure to. Not being zero is enough only for a reference.
func (fs *facts) passes(check *ir.Value) bool {
	return check.Int == 0 && fs.of(check.Args[0]).nonZero || fs.pointsIntoChecked(check.Args[0], 3)
}

func (fs *facts) pointsIntoChecked(v *ir.Value, depth int) bool {
	if fs.of(v).checked || v.IsNonNull() {
		return true
	}
	if isIndexed(v) && fs.of(v.Args[0]).indexed || v.Op == ir.OpAdd && v.Args[1].IsLeaf() && v.Args[1].IsNonNull() {
		return true
	}
	// An index or a field's offset leads to the same object. Only a constant could be meant to leave it.
	return v.Op == ir.OpAdd && depth > 0 && v.Args[1].Int >= 0 && fs.pointsIntoChecked(v.Args[0], depth-1)
}
