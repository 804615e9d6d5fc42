package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// Vectorisation puts a loop that does eight iterations at once in front of a
// counted loop with a straight body, which then does the few that are left:
//
//	if at least 8 are left and no store is near another access {
//		do { 8 iterations } while at least 8 are left
//	}
//	for i < n { one iteration }
//
// Every access must step through memory by its own size. A phi must step by a
// constant, or gather integers by an operation whose order does not matter. Floats
// are never reassociated. This file decides; widen.go builds the wide body.

const (
	lanes = 8
	// These limit the code that one loop grows by.
	maxVectorizedSize = 48
	maxOverlapTests   = 6
	// validAddress is above any null guard.
	validAddress = 1 << 20
)

// Vectors builds operations on lanes for the target.
type Vectors interface {
	// Lanewise does an arithmetic op to each lane. The count of a shift is one I32.
	Lanewise(op ir.Op, lane ir.Lane, args ...*ir.Value) *ir.Value
	// Compare gives all ones where OpEq, OpNe, OpLt or OpLe holds, and Choose takes x there.
	Compare(op ir.Op, lane ir.Lane, x, y *ir.Value) *ir.Value
	Choose(mask, x, y *ir.Value) *ir.Value
	Min(lane ir.Lane, x, y *ir.Value) *ir.Value
	Max(lane ir.Lane, x, y *ir.Value) *ir.Value

	Constant(t ir.Type, lane ir.Lane, element func(i int64) int64) *ir.Value
	Broadcast(t ir.Type, lane ir.Lane, x *ir.Value) *ir.Value
	Reduce(lane ir.Lane, x *ir.Value, combine func(x, y *ir.Value) *ir.Value) *ir.Value
	// Widen converts as many of the first lanes of x as fill a t, and Narrow halves those of x and y.
	Widen(t ir.Type, from, to ir.Lane, x *ir.Value) *ir.Value
	Narrow(from ir.Lane, x, y *ir.Value) *ir.Value
	Low(t ir.Type, x *ir.Value) *ir.Value
	Upper(x *ir.Value) *ir.Value
}

// A vectorLoop is a loop that is being vectorised.
type vectorLoop struct {
	*loopSurvey
	body           *ir.Block
	counter, limit *ir.Value
	beyond         int64 // how far past limit the counter stops
	accesses       []*ir.Value
	nullChecks     []*ir.Value
	overlaps       [][2]*ir.Value // accesses that only their addresses can tell apart

	strides    map[*ir.Value]int64     // of the values that change by a constant each iteration
	gathers    map[*ir.Value]*ir.Value // the phi whose running result a value is
	reductions map[*ir.Value]reduction
}

// A reduction is how a phi gathers: by OpAdd, OpAnd, OpOr or OpXor, or else as an extreme.
type reduction struct {
	op ir.Op
	extreme
}

// An extreme is the lesser or the greater of two integers.
type extreme struct {
	lane    ir.Lane
	greater bool
}

func (o *Optimizer) vectorize() (changed bool) {
	if o.Vectors == nil || o.loopFree || !slices.ContainsFunc(o.f.Blocks, isShortLoop) || !o.findLoops() {
		return false
	}
	var chosen []*vectorLoop
	for _, loop := range o.loops.All {
		if len(loop.Blocks) == 2 && isShortLoop(loop.Header) {
			if l := (&vectorLoop{loopSurvey: o.survey(loop), body: loop.Header.Succs[0]}); l.qualifies() {
				chosen = append(chosen, l)
			}
		}
	}
	for _, l := range chosen {
		l.build()
	}
	if len(chosen) > 0 {
		o.tidy()
	}
	return len(chosen) > 0
}

func isShortLoop(header *ir.Block) bool {
	if header.Kind != ir.Branch || header.Cold || len(header.Preds) != 2 {
		return false
	}
	body := header.Succs[0]
	return body.Kind == ir.Jump && body.Succs[0] == header && len(body.Values) <= maxVectorizedSize
}

func (l *vectorLoop) varies(v *ir.Value) bool { return v.Block == l.Header || v.Block == l.body }

func (l *vectorLoop) next(phi *ir.Value) *ir.Value { return phi.Args[1-l.entry] }

func (l *vectorLoop) qualifies() bool {
	counted := l.counted(0)
	if counted == nil || !counted.step.IsConst(1) || counted.test == ir.OpLtU && counted.counter.Flags&ir.NonNegative == 0 {
		return false
	}
	l.counter, l.limit = counted.counter, counted.limit
	if counted.test == ir.OpLe {
		l.beyond = 1
	}
	if start := l.counter.Args[l.entry]; start.Op == ir.OpConst && l.limit.Op == ir.OpConst && l.limit.Int-start.Int < 2*lanes {
		return false
	}
	l.strides, l.gathers, l.reductions = map[*ir.Value]int64{}, map[*ir.Value]*ir.Value{}, map[*ir.Value]reduction{}
	for _, v := range l.Header.Values {
		switch {
		case v.Op != ir.OpPhi:
			if v != l.Header.Controls[0] {
				return false
			}
		case !v.Type.IsInteger():
			return false
		default:
			if from, by, ok := l.next(v).WithConstant(ir.OpAdd); ok && from == v {
				l.strides[v] = by
			} else {
				l.gathers[v] = v
			}
		}
	}
	for _, v := range l.body.Values {
		if !l.admit(v) {
			return false
		}
	}
	for _, phi := range l.Header.Phis() {
		if _, reduces := l.reductions[phi]; l.gathers[phi] != nil && (!reduces || l.gathers[l.next(phi)] != phi) {
			return false
		}
	}
	return len(l.accesses) > 0 && l.findOverlaps()
}

func (l *vectorLoop) strideOf(v *ir.Value) (int64, bool) {
	stride, ok := l.strides[v]
	return stride, ok || !l.varies(v)
}

// noteStride takes an index not to wrap within eight iterations: it would point gigabytes away.
func (l *vectorLoop) noteStride(v *ir.Value) {
	x, ok := l.strideOf(v.Args[0])
	y, alsoOK := l.strideOf(v.Args[len(v.Args)-1])
	switch last := v.Args[len(v.Args)-1]; {
	case !ok || !alsoOK || !v.Type.IsInteger():
	case v.Op == ir.OpAdd:
		l.strides[v] = x + y
	case v.Op == ir.OpSub:
		l.strides[v] = x - y
	case v.Op == ir.OpMul && last.Op == ir.OpConst:
		l.strides[v] = x * last.Int
	case v.Op == ir.OpShl && last.Op == ir.OpConst:
		l.strides[v] = x << (last.Int & (v.Type.Bits() - 1))
	case v.Op == ir.OpExtend && v.Width >= ir.Int32:
		l.strides[v] = x
	}
}

// admit reports whether v can be done on lanes.
func (l *vectorLoop) admit(v *ir.Value) bool {
	if v.Type.IsVector() || slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return arg.Type.IsVector() }) || !l.follow(v) {
		return false
	}
	switch v.Op {
	case ir.OpLoad, ir.OpStore:
		stride, ok := l.strideOf(v.Args[0])
		l.accesses = append(l.accesses, v)
		// References stay out of vectors, as their stores are no plain ones.
		return ok && stride == v.AccessSize() && v.Flags&(ir.Volatile|ir.FieldBarrier|ir.IndirectBarrier) == 0
	case ir.OpNullCheck:
		stride, ok := l.strideOf(v.Args[0])
		l.nullChecks = append(l.nullChecks, v)
		return ok && stride >= 0
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpExtend:
		l.noteStride(v)
		return true
	case ir.OpShl, ir.OpShr, ir.OpShrU, ir.OpRotateLeft:
		l.noteStride(v)
		return !l.varies(v.Args[1])
	case ir.OpDiv:
		return v.Type.IsFloat()
	case ir.OpIntToFloat:
		return v.Args[0].Type == ir.I32
	case ir.OpNeg, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpNot, ir.OpSelect, ir.OpTruncate, ir.OpFloatConvert, ir.OpBitcast:
		return true
	}
	return v.Op.IsComparison() || v.Op >= ir.OpAbs && v.Op <= ir.OpMulAdd
}

// follow reports whether whatever v does with a running result leaves the order of the iterations free.
func (l *vectorLoop) follow(v *ir.Value) bool {
	var phi *ir.Value
	running := 0 // a bit for each operand that is a running result
	for i, arg := range v.Args {
		if from := l.gathers[arg]; from != nil {
			if phi != nil && from != phi {
				return false
			}
			phi, running = from, running|1<<i
		}
	}
	if phi == nil {
		return true
	}
	l.gathers[v] = phi
	how, known := l.reductions[phi]
	switch which, isExtreme := extremeOf(v); {
	case v.Op.IsComparison():
		return running != 0b11 // only an extreme will accept it
	case slices.ContainsFunc(v.Args[len(v.Args)/3:], func(arg *ir.Value) bool { return l.gathers[arg] != nil && arg.Op.IsComparison() }):
		return false
	case isExtreme && running&1 != 0:
		l.reductions[phi] = reduction{ir.OpSelect, which}
	case v.Op == ir.OpSelect:
		return running == 0b110
	case running == 0b11:
		return false
	case v.Op == ir.OpSub && running == 1:
		l.reductions[phi] = reduction{op: ir.OpAdd}
	case v.Op == ir.OpAdd, v.Op == ir.OpAnd, v.Op == ir.OpOr, v.Op == ir.OpXor:
		l.reductions[phi] = reduction{op: v.Op}
	default:
		return false
	}
	return !known || l.reductions[phi] == how
}

// extremeOf matches a choice between the two integers that it compares.
func extremeOf(v *ir.Value) (extreme, bool) {
	if v.Op != ir.OpSelect || !v.Type.IsInteger() || v.Args[0].Op < ir.OpLt || v.Args[0].Op > ir.OpLeU {
		return extreme{}, false
	}
	test := v.Args[0]
	greater := test.Args[0] == v.Args[2] && test.Args[1] == v.Args[1]
	return extreme{comparedLane(test), greater}, greater || slices.Equal(test.Args, v.Args[1:])
}

func laneOf(t ir.Type) ir.Lane {
	return [...]ir.Lane{ir.I32: ir.Int32Lane, ir.I64: ir.Int64Lane, ir.F32: ir.Float32Lane, ir.F64: ir.Float64Lane}[t]
}

func comparedLane(test *ir.Value) ir.Lane {
	t := test.Args[0].Type
	if t.IsInteger() && test.Op >= ir.OpLtU {
		return laneOf(t) + 1
	}
	return laneOf(t)
}

func (l *vectorLoop) findOverlaps() bool {
	for i, x := range l.accesses {
		for _, y := range l.accesses[:i] {
			if (x.Op == ir.OpStore || y.Op == ir.OpStore) && (x.Args[0] != y.Args[0] || x.Int != y.Int) {
				l.overlaps = append(l.overlaps, [2]*ir.Value{x, y})
			}
		}
	}
	return len(l.overlaps) <= maxOverlapTests
}

// build adds the guard, the wide loop, and the block that gathers its results.
func (l *vectorLoop) build() {
	f, phis := l.f, l.Header.Phis()
	guard, wide, after := l.Header.Preds[l.entry], f.NewBlock(), f.NewBlock()
	w := newWidener(l, guard)
	last := w.Emit(ir.OpAdd, ir.I32, l.limit, f.Const(ir.I32, l.beyond-lanes))
	safe := w.entryTest()
	join := f.SplitEdge(guard, 0)
	setup := f.NewBlock()
	guard.Kind, guard.Controls = ir.Branch, []*ir.Value{safe}
	guard.AddEdge(setup)
	slices.Reverse(guard.Succs)

	w.startLoop(setup, wide)
	for _, v := range l.body.Values {
		if v.Op == ir.OpLoad || v.Op == ir.OpStore {
			w.Pos = v.Pos
			w.access(v)
		}
	}
	ends := make([]wideValue, len(phis))
	for i, phi := range phis {
		ends[i] = w.advance(phi)
	}
	w.Branch(w.Emit(ir.OpLe, ir.I32, ends[slices.Index(phis, l.counter)][0], last), wide, after)

	w.Block = after
	for i, phi := range phis {
		resumed := f.NewValue(ir.OpPhi, phi.Type, phi.Args[l.entry], w.result(phi, ends[i]))
		join.Append(resumed)
		phi.Args[l.entry] = resumed
	}
	w.Jump(join)
}

// entryTest gives whether the wide loop has enough to do, and may.
func (w *widener) entryTest() *ir.Value {
	word := func(n int64) *ir.Value { return w.f.Const(ir.I64, n) }
	start := func(access *ir.Value) *ir.Value { return w.Offset(w.scalar(access.Args[0]), access.Int) }
	left := w.Emit(ir.OpSub, ir.I64, w.Offset(w.Extend(ir.I64, ir.Int32, w.limit), w.beyond), w.Extend(ir.I64, ir.Int32, w.scalar(w.counter)))
	safe := w.Emit(ir.OpLe, ir.I32, word(lanes), left)
	require := func(op ir.Op, x, y *ir.Value) { safe = w.Emit(ir.OpAnd, ir.I32, safe, w.Emit(op, ir.I32, x, y)) }
	for _, check := range w.nullChecks {
		require(ir.OpLe, word(validAddress), w.scalar(check.Args[0]))
	}
	for _, pair := range w.overlaps {
		// The later access in the body must not, within eight iterations, get ahead of the earlier.
		later, earlier := pair[0], pair[1]
		distance := w.Emit(ir.OpSub, ir.I64, start(later), start(earlier))
		if size := later.AccessSize(); size == earlier.AccessSize() {
			require(ir.OpLeU, word(lanes*size-1), w.Offset(distance, -1))
			continue
		}
		before, after := w.Emit(ir.OpMul, ir.I64, left, word(later.AccessSize())), w.Emit(ir.OpMul, ir.I64, left, word(earlier.AccessSize()))
		require(ir.OpLeU, w.Emit(ir.OpAdd, ir.I64, before, after), w.Emit(ir.OpAdd, ir.I64, distance, before))
	}
	return safe
}
