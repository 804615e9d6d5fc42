package opt

import (
	"math"
	"slices"

	"github.com/redline/redline/ir"
)

// Code that classifies a character or an enum is a tree of branches and switches
// that compare one integer with constants. Where the tree has only two ways out, it
// is a test for membership of a set: one comparison if that is a range, or else one
// bit of a word. A single branch is mispredicted less often, and may become a select.

const (
	maxFollowed = 100
	wordBits    = 64
)

// A classifier follows each range of its subject through a tree of tests.
type classifier struct {
	subject *ir.Value
	root    *ir.Block
	inner   []*ir.Block // the others, once for each range that reaches them
	ways    []way
}

// A way is an edge out of the tree, with the values that take it or one just like it.
type way struct {
	from    *ir.Block
	succ    int
	members []interval
}

func (o *Optimizer) mergeTests() (changed bool) {
	if len(o.f.Blocks) < 3 {
		return false
	}
	// A tree's root comes before its other blocks, which are then left with no way in.
	o.dominators.Order.Compute(o.f)
	for _, b := range o.dominators.Blocks {
		c := classifier{subject: subjectOf(b), root: b}
		if c.subject == nil || b.Kind != ir.Switch && !c.includes(b.Succs[0], b) && !c.includes(b.Succs[1], b) {
			continue
		}
		changed = c.follow(b, wholeRange(ir.I32)) && len(c.ways) == 2 && c.replace(o.f) || changed
	}
	if changed {
		o.tidy()
	}
	return changed
}

// subjectOf returns the I32 whose value alone decides where b goes, or nil.
func subjectOf(b *ir.Block) *ir.Value {
	x, _ := testedSum(b)
	return x
}

// testedSum returns what b switches on or compares with a constant, as x plus offset.
func testedSum(b *ir.Block) (x *ir.Value, offset int64) {
	switch {
	case b.Kind == ir.Switch:
		x = b.Controls[0]
	case b.Kind != ir.Branch:
		return nil, 0
	case !b.Controls[0].Op.IsComparison():
		x = b.Controls[0]
	case b.Controls[0].Args[0].Op == ir.OpConst:
		x = b.Controls[0].Args[1]
	case b.Controls[0].Args[1].Op == ir.OpConst:
		x = b.Controls[0].Args[0]
	}
	if x == nil || x.Type != ir.I32 {
		return nil, 0
	}
	if base, offset, ok := x.WithConstant(ir.OpAdd); ok {
		return base, offset
	}
	return x, 0
}

// includes reports whether b, which from leads to, is part of the tree: it tests the subject, and does nothing else.
func (c *classifier) includes(b, from *ir.Block) bool {
	if b == c.root || b.Cold != from.Cold || len(b.Values) > 2 || subjectOf(b) != c.subject ||
		slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred != from }) {
		return false
	}
	return !slices.ContainsFunc(b.Values, func(v *ir.Value) bool {
		return !isCheap(v) || v != b.Controls[0] && !slices.Contains(b.Controls[0].Args, v)
	})
}

// follow sends the values in r on from b. It gives up on a tree that is large or has a third way out.
func (c *classifier) follow(b *ir.Block, r interval) bool {
	if len(c.inner) > maxFollowed {
		return false
	}
	for low := r.low; low <= r.high; {
		succ, high := outcome(b, low)
		part := interval{low, min(high, r.high)}
		if next := b.Succs[succ]; c.includes(next, b) {
			c.inner = append(c.inner, next)
			if !c.follow(next, part) {
				return false
			}
		} else if !c.leave(b, succ, part) {
			return false
		}
		low = part.high + 1
	}
	return true
}

// outcome returns where b goes when its subject is x, and the last value up to which it surely goes there too.
func outcome(b *ir.Block, x int64) (succ int, last int64) {
	_, offset := testedSum(b)
	sum, control := int64(int32(x+offset)), b.Controls[0]
	var pivot int64
	switch {
	case b.Kind == ir.Switch && 0 <= sum && sum < int64(len(b.Succs)-1):
		return int(sum) + 1, x
	case b.Kind == ir.Switch:
	case !control.Op.IsComparison():
		succ = int(1 - min(uint64(sum), 1))
	default:
		operands := [2]int64{sum, sum}
		side := slices.IndexFunc(control.Args, func(v *ir.Value) bool { return v.Op == ir.OpConst })
		pivot = control.Args[side].Int
		operands[side] = pivot
		holds, _ := ir.Evaluate(control, operands[0], operands[1], 0)
		succ = int(1 - holds)
	}
	// Signed or not, a comparison can change only at the pivot, just after it, and where the sign changes.
	end := int64(math.MaxInt32) + 1
	for _, change := range [...]int64{0, pivot, pivot + 1} {
		if change > sum {
			end = min(end, change)
		}
	}
	return succ, x + end - sum - 1
}

func (c *classifier) leave(from *ir.Block, succ int, part interval) bool {
	i := slices.IndexFunc(c.ways, func(w way) bool { return areAlike(w.from, w.succ, from, succ) })
	if i < 0 {
		i, c.ways = len(c.ways), append(c.ways, way{from: from, succ: succ})
	}
	if members := c.ways[i].members; len(members) > 0 && members[len(members)-1].high+1 == part.low {
		members[len(members)-1].high = part.high
	} else {
		c.ways[i].members = append(members, part)
	}
	return len(c.ways) <= 2
}

// areAlike reports whether two edges lead to one block, and give its phis the same values.
func areAlike(a *ir.Block, aSucc int, b *ir.Block, bSucc int) bool {
	return a.Succs[aSucc] == b.Succs[bSucc] &&
		!slices.ContainsFunc(a.Succs[aSucc].Phis(), func(phi *ir.Value) bool { return phi.Args[a.PredIndex(aSucc)] != phi.Args[b.PredIndex(bSucc)] })
}

// replace ends the root with one test, if there is one that does the tree's work.
func (c *classifier) replace(f *ir.Func) bool {
	// The first way has the least integer, so the other's members lie together if any do.
	out, in := c.ways[0], c.ways[1]
	span := interval{in.members[0].low, in.members[len(in.members)-1].high}
	if len(in.members) > 1 && span.high-span.low >= wordBits || c.root.Kind == ir.Branch && len(in.members) == 2 && !slices.ContainsFunc(c.inner, func(b *ir.Block) bool { return b != c.inner[0] }) {
		return false
	}
	a := arithmetic{&ir.Builder{Func: f, Block: c.root, Pos: c.root.Pos}}
	index := a.apply(ir.OpSub, c.subject, f.Const(ir.I32, span.low))
	isMember := a.Emit(ir.OpLeU, ir.I32, index, f.Const(ir.I32, span.high-span.low))
	if len(in.members) > 1 {
		var set uint64
		for _, part := range in.members {
			set |= (2<<(part.high-part.low) - 1) << (part.low - span.low)
		}
		bit := a.apply(ir.OpAnd, a.Emit(ir.OpTruncate, ir.I32, a.apply(ir.OpShrU, a.word(set), index)), isMember)
		isMember = a.Emit(ir.OpNe, ir.I32, bit, f.Const(ir.I32, 0))
	}
	// Code beyond the tree may use what its blocks compute.
	for _, b := range c.inner {
		for _, v := range b.Values {
			c.root.Append(v)
		}
		b.Values = b.Values[:0]
	}
	old := len(c.root.Succs)
	for _, w := range [...]way{in, out} {
		c.root.AddEdgeLike(w.from.Succs[w.succ], w.from.PredIndex(w.succ))
	}
	for succ := old - 1; succ >= 0; succ-- {
		c.root.RemoveEdge(succ)
	}
	for _, b := range c.inner {
		b.MakeUnreachable()
	}
	c.root.Kind, c.root.Controls[0] = ir.Branch, isMember
	return true
}
