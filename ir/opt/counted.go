package opt

import (
	"math"
	"slices"

	"github.com/redline/redline/ir"
)

// A countedLoop's header does nothing but test counter against limit, and each
// iteration adds step to the counter.
type countedLoop struct {
	*loopSurvey
	counter, limit, step *ir.Value
	test                 ir.Op // OpLt, OpLe or OpLtU
	depth                int   // how far into the loop a steady value may be computed
}

// orient makes the first successor of the header's branch the one that stays in the loop.
func (l *loopSurvey) orient() {
	h := l.Header
	if h.Kind == ir.Branch && h.Controls[0].Op.IsComparison() && !l.loops.Contains(l.Loop, h.Succs[0]) {
		op, x, y := h.Controls[0].Opposite()
		h.Controls[0] = (&ir.Builder{Func: l.f, Block: h, Pos: h.Pos}).Emit(op, ir.I32, x, y)
		h.Succs[0], h.Succs[1] = h.Succs[1], h.Succs[0]
	}
}

// counted returns the loop as a countedLoop, or nil.
func (l *loopSurvey) counted(depth int) *countedLoop {
	h := l.Header
	if l.entry < 0 || h.Kind != ir.Branch || !l.loops.Contains(l.Loop, h.Succs[0]) || l.loops.Contains(l.Loop, h.Succs[1]) {
		return nil
	}
	test := h.Controls[0]
	if test.Op < ir.OpLt || test.Op > ir.OpLtU || slices.ContainsFunc(h.Values, hasLastingEffect) {
		return nil
	}
	c := &countedLoop{loopSurvey: l, counter: test.Args[0], limit: test.Args[1], test: test.Op, depth: depth}
	if c.counter.Op != ir.OpPhi || c.counter.Block != h || c.counter.Type != ir.I32 {
		return nil
	}
	for i, next := range c.counter.Args {
		if i == l.entry {
			continue
		}
		side := slices.Index(next.Args, c.counter)
		if next.Op != ir.OpAdd || side < 0 || c.step != nil && c.step != next.Args[1-side] {
			return nil
		}
		c.step = next.Args[1-side]
	}
	if _, high := c.step.Bounds(); high <= 0 || !l.isSteady(c.step, depth) || !l.isSteady(c.limit, depth) {
		return nil
	}
	return c
}

// hasLastingEffect reports whether running v twice differs from running it once.
func hasLastingEffect(v *ir.Value) bool {
	return v.HasEffect() && v.Op != ir.OpCheck && v.Op != ir.OpNullCheck
}

// movingOperand returns which operand of the sum or difference v follows the counter while the other is steady, or -1.
func (c *countedLoop) movingOperand(v *ir.Value, depth int) int {
	if depth == 0 || v.Op != ir.OpAdd && v.Op != ir.OpSub {
		return -1
	}
	follows := func(i int) bool {
		return (v.Args[i] == c.counter || c.movingOperand(v.Args[i], depth-1) >= 0) && c.isSteady(v.Args[1-i], c.depth)
	}
	if follows(0) {
		return 0
	} else if v.Op == ir.OpAdd && follows(1) {
		return 1
	}
	return -1
}

const indexDepth = 3

// isBoundsCheck reports whether v checks the counter, plus something steady, against a steady length.
func (c *countedLoop) isBoundsCheck(v *ir.Value) bool {
	if v.Op != ir.OpCheck || v.Args[0].Op != ir.OpLeU || v.Block == c.Header {
		return false
	}
	length, index := v.Args[0].Args[0], v.Args[0].Args[1]
	return (index == c.counter || c.movingOperand(index, indexDepth) >= 0) && c.isSteady(length, c.depth)
}

// offsetOf computes what an index of a bounds check adds to the counter.
func (c *countedLoop) offsetOf(a arithmetic, index *ir.Value) *ir.Value {
	if index == c.counter {
		return c.f.Const(ir.I32, 0)
	}
	moving := c.movingOperand(index, indexDepth)
	return a.apply(index.Op, c.offsetOf(a, index.Args[moving]), index.Args[1-moving])
}

func (l *loopSurvey) hasCountedChecks() bool {
	c := l.counted(steadyDepth)
	return c != nil && slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool {
		return !b.Cold && l.runsEachTime(l.Loop, b) && slices.ContainsFunc(b.Values, c.isBoundsCheck)
	})
}

// shortenLoops lowers the limit of each loop that peel made resumable to where its
// bounds checks cannot fail, and removes them.
func (o *Optimizer) shortenLoops() (changed bool) {
	if len(o.resumable) == 0 || !o.findLoops() {
		return false
	}
	for _, loop := range o.loops.All {
		if h := loop.Header; h.Kind == ir.Branch && slices.Contains(o.resumable, [2]*ir.Block{h, h.Succs[1]}) {
			if c := o.survey(loop).counted(0); c != nil {
				c.shorten()
				changed = true
			}
		}
	}
	o.resumable = o.resumable[:0]
	o.tidy()
	return changed
}

func (c *countedLoop) shorten() {
	a := arithmetic{&ir.Builder{Func: c.f, Block: c.Header.Preds[c.entry], Pos: c.Header.Pos}}
	// The sums are made in 64 bits, where they cannot wrap.
	wide := func(v *ir.Value) *ir.Value { return a.Extend(ir.I64, ir.Int32, v) }
	choose := func(x, y, ifLess, otherwise *ir.Value) *ir.Value {
		return a.Emit(ir.OpSelect, ir.I64, a.Emit(ir.OpLt, ir.I32, x, y), ifLess, otherwise)
	}
	never, start, bound := c.f.Const(ir.I64, math.MinInt32), wide(c.counter.Args[c.entry]), wide(c.limit)
	stopAt := func(end *ir.Value) { bound = choose(end, bound, end, bound) }
	require := func(v *ir.Value, least uint64) { bound = choose(v, a.word(least), never, bound) }
	natural := c.counter.Flags&ir.NonNegative != 0

	if c.test == ir.OpLe {
		bound = a.apply(ir.OpAdd, bound, a.word(1))
	} else if c.test == ir.OpLtU && !natural {
		require(start, 0)
	}
	// The counter must rise, and not wrap around.
	if !c.step.IsConst(1) || c.test == ir.OpLe {
		stopAt(a.apply(ir.OpSub, a.word(math.MaxInt32+1), wide(c.step)))
		require(wide(c.step), 1)
	}
	mayUnderflow := false
	for _, b := range c.Blocks {
		for _, v := range b.Values {
			if !c.isBoundsCheck(v) {
				continue
			}
			offset := c.offsetOf(a, v.Args[0].Args[1])
			low, high := offset.Bounds()
			stopAt(a.apply(ir.OpSub, wide(v.Args[0].Args[0]), wide(offset)))
			shortest, _ := v.Args[0].Args[0].Bounds()
			if mayUnderflow = mayUnderflow || shortest-high < math.MinInt32; !natural || low < 0 {
				require(a.apply(ir.OpAdd, start, wide(offset)), 0)
			}
			if b.Kind == ir.Invoke && v == b.Last() {
				b.KeepEdge(0)
			}
			v.Reset(ir.OpInvalid)
		}
	}
	if mayUnderflow {
		bound = choose(bound, never, never, bound)
	}
	a.Block, bound = c.Header, a.Emit(ir.OpTruncate, ir.I32, bound)
	c.Header.Controls[0] = a.Emit(ir.OpLt, ir.I32, c.counter, bound)
}
