package simd

import "github.com/redline/redline/ir"

// Reduce combines all the lanes of x into one scalar: neighbours first, and the halves of a V256 last.
func (b Builder) Reduce(lane ir.Lane, x *ir.Value, combine func(x, y *ir.Value) *ir.Value) *ir.Value {
	for distance := lane.Size(); distance < 16; distance *= 2 {
		x = combine(x, b.With(x.Type, "vpsrldq", distance, x))
	}
	if x.Type == ir.V256 {
		x = combine(b.Low(ir.V128, x), b.Upper(x))
	}
	return b.Element(lane, x, 0)
}

// Widen converts the first lanes of x, as many as fill a t, to a lane that is no
// smaller. Of integers, only Int32Lane becomes a float.
func (b Builder) Widen(t ir.Type, from, to ir.Lane, x *ir.Value) *ir.Value {
	if x.Type == ir.V256 && from.Size() < to.Size() || x.Type.IsInteger() {
		x = b.Low(ir.V128, x)
	}
	switch {
	case from.IsFloat():
		return b.With(t, "vcvtps2pd", 0, x)
	case to.IsFloat():
		return b.With(t, "vcvtdq2p"+Letter(to), 0, x)
	}
	return b.With(t, signedness(from, "vpmovsx", "vpmovzx")+Letter(from)+Letter(to), 0, x)
}

// Narrow gives the lanes of x and then of y, each cut to half its size.
func (b Builder) Narrow(from ir.Lane, x, y *ir.Value) *ir.Value {
	const evenOfEach, secondAndThirdSwapped = 0b10_00_10_00, 0b11_01_10_00
	var packed *ir.Value
	switch t := x.Type; {
	case from.IsFloat():
		x, y = b.With(ir.V128, "vcvtpd2ps", 0, x), b.With(ir.V128, "vcvtpd2ps", 0, y)
		if t == ir.V256 {
			return b.Join(x, y)
		}
		return b.Do("vmovlhps", x, y)
	case from.Size() == 8:
		packed = b.With(t, "vshufps", evenOfEach, x, y)
	default:
		low := b.Repeat(t, from, 1<<(4*from.Size())-1)
		packed = b.Do("vpackus"+Letter(from)+Letter(from-2), b.Do("vpand", x, low), b.Do("vpand", y, low))
	}
	if packed.Type == ir.V256 {
		return b.With(ir.V256, "vpermq", secondAndThirdSwapped, packed)
	}
	return packed
}

// Shuffle gives for each lane of indices that lane of x, or zero if there is none.
func (b Builder) Shuffle(lane ir.Lane, x, indices *ir.Value) *ir.Value {
	const zeroing, halvesSwapped = 0x80, 0b01_00_11_10
	t, size := x.Type, lane.Size()
	count, lane := int64(t.Size())/size, bitsOf(lane)
	var within, across *ir.Value // controls for the bytes that stay in their half, and those that do not
	if indices.Op == ir.OpConst {
		control := func(crossing bool) *ir.Value {
			return b.Constant(t, ir.Uint8Lane, func(i int64) int64 {
				_, width := lane.Scalar()
				index := uint64(width.Extend(b.Element(lane, indices, i/size).Int))
				if from := int64(index)*size + i%size; index < uint64(count) && from/16 != i/16 == crossing {
					return from % 16
				}
				return zeroing
			})
		}
		within, across = control(false), control(true)
	} else {
		if size > 1 {
			outside := b.Compare(ir.OpLt, lane, b.Repeat(t, lane, count-1), indices)
			firsts := b.Do("vpshufb", b.shift(ir.OpShl, lane, indices, b.Func.Const(ir.I32, int64(lane/2))), b.Constant(t, ir.Uint8Lane, func(i int64) int64 { return i % 16 &^ (size - 1) }))
			indices = b.Do("vpor", b.Do("vpor", firsts, outside), b.Constant(t, ir.Uint8Lane, func(i int64) int64 { return i % size }))
		}
		// Saturation sets the top bit of just the indices from 16 on.
		control := func(flipped int64) *ir.Value {
			local := indices
			if t == ir.V256 {
				local = b.Do("vpxor", indices, b.Constant(t, ir.Uint8Lane, func(i int64) int64 { return (i ^ flipped) & 16 }))
			}
			return b.Do("vpaddusb", local, b.Repeat(t, ir.Uint8Lane, zeroing-16))
		}
		within, across = control(0), control(16)
	}
	if t == ir.V128 || across == b.Repeat(t, ir.Uint8Lane, zeroing) {
		return b.Do("vpshufb", x, within)
	}
	return b.Do("vpor", b.Do("vpshufb", x, within), b.Do("vpshufb", b.With(t, "vpermq", halvesSwapped, x), across))
}
