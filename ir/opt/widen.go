package opt

import "github.com/redline/redline/ir"

// A wideValue is a value in eight iterations: one V256 of 32-bit lanes, or two of 64-bit ones.
type wideValue []*ir.Value

// A widener builds the body of a vectorised loop. It makes each value when it is first needed.
type widener struct {
	*vectorLoop
	*ir.Builder
	vectors Vectors
	setup   *ir.Block // runs once before the wide loop

	scalars map[*ir.Value]*ir.Value // in the first of the eight iterations
	wides   map[*ir.Value]wideValue
	masks   map[*ir.Value]wideValue // of comparisons, with the lanes of their operands
}

func newWidener(l *vectorLoop, guard *ir.Block) *widener {
	b := &ir.Builder{Func: l.f, Block: guard, Pos: l.Header.Pos}
	w := &widener{
		vectorLoop: l, Builder: b, vectors: l.Vectors(b),
		scalars: map[*ir.Value]*ir.Value{}, wides: map[*ir.Value]wideValue{}, masks: map[*ir.Value]wideValue{},
	}
	for _, phi := range l.Header.Phis() {
		w.scalars[phi] = phi.Args[l.entry]
	}
	return w
}

func parts(t ir.Type, part func(i int) *ir.Value) wideValue {
	wide := make(wideValue, t.Size()/4)
	for i := range wide {
		wide[i] = part(i)
	}
	return wide
}

func (w *widener) startLoop(setup, wide *ir.Block) {
	w.setup, w.Block = setup, setup
	w.Jump(wide)
	clear(w.scalars)
	newPhi := func(first *ir.Value) *ir.Value {
		phi := w.f.NewValue(ir.OpPhi, first.Type, first)
		wide.Append(phi)
		return phi
	}
	for _, phi := range w.Header.Phis() {
		first := phi.Args[w.entry]
		how, reduces := w.reductions[phi]
		if !reduces {
			w.scalars[phi] = newPhi(first)
			continue
		}
		if how.countsRepeats() {
			first = w.f.Const(phi.Type, 0)
		}
		w.wides[phi] = parts(phi.Type, func(int) *ir.Value { return newPhi(w.widen(first)[0]) })
	}
	w.Block = wide
}

// countsRepeats reports whether the starting value may go into only one lane, and so is left for the end.
func (r reduction) countsRepeats() bool { return r.op == ir.OpAdd || r.op == ir.OpXor }

// advance closes the phis that stand for phi, and gives their next values.
func (w *widener) advance(phi *ir.Value) wideValue {
	if stride, steps := w.strides[phi]; steps {
		own := w.scalars[phi]
		own.Args = append(own.Args, w.Emit(ir.OpAdd, phi.Type, own, w.f.Const(phi.Type, lanes*stride)))
		return own.Args[1:]
	}
	next := w.widen(w.next(phi))
	for i, own := range w.wides[phi] {
		own.Args = append(own.Args, next[i])
	}
	return next
}

// result is the value of phi after the wide loop.
func (w *widener) result(phi *ir.Value, end wideValue) *ir.Value {
	how, reduces := w.reductions[phi]
	if !reduces {
		return end[0]
	}
	lane := laneOf(phi.Type)
	combine := func(x, y *ir.Value) *ir.Value {
		if how.op == ir.OpSelect {
			return w.extreme(how.extreme, x, y)
		}
		return w.vectors.Lanewise(how.op, lane, x, y)
	}
	all := end[0]
	if len(end) > 1 {
		all = combine(all, end[1])
	}
	total := w.vectors.Reduce(lane, all, combine)
	if how.countsRepeats() {
		return w.Emit(how.op, phi.Type, total, phi.Args[w.entry])
	}
	return total
}

func (w *widener) extreme(which extreme, x, y *ir.Value) *ir.Value {
	if which.greater {
		return w.vectors.Max(which.lane, x, y)
	}
	return w.vectors.Min(which.lane, x, y)
}

// scalar computes a value that has a stride.
func (w *widener) scalar(v *ir.Value) *ir.Value {
	if !w.varies(v) {
		return v
	}
	if w.scalars[v] == nil && v.Op == ir.OpExtend {
		w.scalars[v] = w.Extend(v.Type, v.Width, w.scalar(v.Args[0]))
	} else if w.scalars[v] == nil {
		w.scalars[v] = w.Emit(v.Op, v.Type, w.scalar(v.Args[0]), w.scalar(v.Args[1]))
	}
	return w.scalars[v]
}

func (w *widener) widen(v *ir.Value) wideValue {
	if w.wides[v] != nil {
		return w.wides[v]
	}
	switch lane := laneOf(v.Type); {
	case !w.varies(v):
		current := w.Block
		w.Block = w.setup
		all := w.vectors.Broadcast(ir.V256, lane, v)
		w.Block, w.wides[v] = current, parts(v.Type, func(int) *ir.Value { return all })
	case v.Op == ir.OpPhi:
		first := w.vectors.Broadcast(ir.V256, lane, w.scalars[v])
		w.wides[v] = parts(v.Type, func(part int) *ir.Value {
			steps := w.vectors.Constant(ir.V256, lane, func(i int64) int64 { return (int64(part)*lanes/2 + i) * w.strides[v] })
			return w.vectors.Lanewise(ir.OpAdd, lane, first, steps)
		})
	default:
		w.wides[v] = w.operate(v)
	}
	return w.wides[v]
}

func (w *widener) operate(v *ir.Value) wideValue {
	lane, x := laneOf(v.Type), v.Args[0]
	each := func(do func(i int) *ir.Value) wideValue { return parts(v.Type, do) }
	switch v.Op {
	case ir.OpSelect:
		return w.choose(v)
	case ir.OpBitcast:
		return w.widen(x)
	case ir.OpExtend:
		if v.Width >= ir.Int32 || v.Type != x.Type {
			return w.extend(w.convert(w.widen(x), laneOf(x.Type), ir.Int32Lane), v.Type, v.Width)
		}
		return w.extendInPlace(w.widen(x), lane, v.Width)
	case ir.OpTruncate, ir.OpFloatConvert, ir.OpIntToFloat:
		return w.convert(w.widen(x), laneOf(x.Type), lane)
	case ir.OpShl, ir.OpShr, ir.OpShrU:
		return each(func(i int) *ir.Value { return w.vectors.Lanewise(v.Op, lane, w.widen(x)[i], v.Args[1]) })
	case ir.OpRotateLeft:
		return each(func(i int) *ir.Value {
			high := w.vectors.Lanewise(ir.OpShl, lane, w.widen(x)[i], v.Args[1])
			return w.vectors.Lanewise(ir.OpOr, lane, high, w.vectors.Lanewise(ir.OpShrU, lane, w.widen(x)[i], w.Emit(ir.OpNeg, ir.I32, v.Args[1])))
		})
	}
	if v.Op.IsComparison() {
		return wideValue{w.vectors.Lanewise(ir.OpNeg, lane, w.mask(v, ir.I32)[0])}
	}
	return each(func(i int) *ir.Value {
		var args []*ir.Value
		for _, arg := range v.Args {
			args = append(args, w.widen(arg)[i])
		}
		return w.vectors.Lanewise(v.Op, lane, args...)
	})
}

func (w *widener) convert(x wideValue, from, to ir.Lane) wideValue {
	switch {
	case from == to:
		return x
	case from.Size() > to.Size():
		return wideValue{w.vectors.Narrow(from, x[0], x[1])}
	case from.Size() == to.Size():
		return wideValue{w.vectors.Widen(ir.V256, from, to, x[0])}
	}
	return wideValue{w.vectors.Widen(ir.V256, from, to, x[0]), w.vectors.Widen(ir.V256, from, to, w.vectors.Upper(x[0]))}
}

func laneOfWidth(width ir.Width) ir.Lane { return ir.Lane(width - ir.Int8) }

// extend gives the low width of 32-bit lanes as lanes of t.
func (w *widener) extend(x wideValue, t ir.Type, width ir.Width) wideValue {
	from := ir.Uint32Lane
	if width.IsSigned() {
		from = ir.Int32Lane
	}
	if x = w.extendInPlace(x, ir.Int32Lane, width); t == ir.I32 {
		return x
	}
	return w.convert(x, from, ir.Int64Lane)
}

func (w *widener) extendInPlace(x wideValue, lane ir.Lane, width ir.Width) wideValue {
	t, _ := lane.Scalar()
	spare := w.f.Const(ir.I32, t.Bits()-8*int64(width.Size(t)))
	return parts(t, func(i int) *ir.Value {
		switch {
		case spare.Int == 0:
			return x[i]
		case width.IsSigned():
			return w.vectors.Lanewise(ir.OpShr, lane, w.vectors.Lanewise(ir.OpShl, lane, x[i], spare), spare)
		}
		return w.vectors.Lanewise(ir.OpAnd, lane, x[i], w.widen(w.f.Const(t, width.Extend(-1)))[0])
	})
}

// mask has all ones, in lanes the size of t, where condition is not zero.
func (w *widener) mask(condition *ir.Value, t ir.Type) wideValue {
	if w.masks[condition] == nil {
		w.masks[condition] = w.compare(condition)
	}
	own := w.masks[condition]
	return w.convert(own, [...]ir.Lane{1: ir.Int32Lane, 2: ir.Int64Lane}[len(own)], [...]ir.Lane{4: ir.Int32Lane, 8: ir.Int64Lane}[t.Size()])
}

func (w *widener) compare(v *ir.Value) wideValue {
	if !v.Op.IsComparison() || !w.varies(v) {
		return wideValue{w.vectors.Compare(ir.OpNe, ir.Int32Lane, w.widen(v)[0], w.f.Const(ir.V256, 0))}
	}
	lane, x, y := comparedLane(v), w.widen(v.Args[0]), w.widen(v.Args[1])
	return parts(v.Args[0].Type, func(i int) *ir.Value {
		switch {
		case v.Op < ir.OpLtU:
			return w.vectors.Compare(v.Op, lane, x[i], y[i])
		case lane.IsFloat():
			return w.vectors.Lanewise(ir.OpNot, lane, w.vectors.Compare(ir.OpLe-(v.Op-ir.OpLtU), lane, y[i], x[i]))
		}
		return w.vectors.Compare(v.Op-ir.OpLtU+ir.OpLt, lane, x[i], y[i])
	})
}

func (w *widener) choose(v *ir.Value) wideValue {
	lane, yes, no := laneOf(v.Type), v.Args[1], v.Args[2]
	if which, ok := extremeOf(v); ok {
		return parts(v.Type, func(i int) *ir.Value { return w.extreme(which, w.widen(yes)[i], w.widen(no)[i]) })
	}
	mask := w.mask(v.Args[0], v.Type)
	// Adding zero where the sum is not chosen keeps the choice out of a running result's way.
	adds := func(sum, base *ir.Value) bool {
		return sum.Op == ir.OpAdd && sum.Args[0] == base && v.Type.IsInteger() && w.varies(sum)
	}
	zero := w.f.Const(ir.V256, 0)
	return parts(v.Type, func(i int) *ir.Value {
		switch {
		case adds(yes, no):
			return w.vectors.Lanewise(ir.OpAdd, lane, w.widen(no)[i], w.vectors.Choose(mask[i], w.widen(yes.Args[1])[i], zero))
		case adds(no, yes):
			return w.vectors.Lanewise(ir.OpAdd, lane, w.widen(yes)[i], w.vectors.Choose(mask[i], zero, w.widen(no.Args[1])[i]))
		}
		return w.vectors.Choose(mask[i], w.widen(yes)[i], w.widen(no)[i])
	})
}

func (w *widener) access(v *ir.Value) {
	const partSize = 32
	address, size, flags := w.scalar(v.Args[0]), v.AccessSize(), v.Flags&ir.InArray
	if v.Op == ir.OpLoad {
		w.wides[v] = parts(v.Type, func(i int) *ir.Value {
			if v.Width == ir.Whole {
				return w.Load(ir.V256, ir.Whole, address, v.Int+int64(i)*partSize, flags)
			}
			bytes := size * lanes / int64(v.Type.Size()/4)
			t := [...]ir.Type{4: ir.F32, 8: ir.F64, 16: ir.V128}[bytes]
			return w.vectors.Widen(ir.V256, laneOfWidth(v.Width), laneOf(v.Type), w.Load(t, ir.Whole, address, v.Int+int64(i)*bytes, flags))
		})
		return
	}
	value, lane := w.widen(v.Args[1]), laneOf(v.Args[1].Type)
	if size < lane.Size() {
		x := w.convert(value, lane, ir.Int32Lane)[0]
		if size < 4 {
			x = w.vectors.Narrow(ir.Uint32Lane, w.vectors.Low(ir.V128, x), w.vectors.Upper(x))
		}
		if size < 2 {
			x = w.ExtractLane(ir.F64, ir.Whole, w.vectors.Narrow(ir.Uint16Lane, x, x), 0)
		}
		value = wideValue{x}
	}
	for i, part := range value {
		w.Store(ir.Whole, address, v.Int+int64(i)*partSize, part, flags)
	}
}
