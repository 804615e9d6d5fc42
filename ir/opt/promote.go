package opt

import (
	"math/bits"
	"slices"

	"github.com/redline/redline/ir"
)

// Promotion turns a slot whose address is only loaded from, stored to, moved and
// zeroed into variables, one for each piece of it. Pieces follow the loads and
// stores; those that overlap share a piece, so that no reference is ever held in
// halves. An access that is not exactly one piece shifts and masks.

const (
	maxPromotedSize = 128
	// maxMovedPieces limits the loads and stores that one move may become.
	maxMovedPieces = 20
)

// A shape is what promotion knows of a slot.
type shape struct {
	escapes, moved bool
	bytes          []byteUse
	pieces         []piece
}

type byteUse struct {
	touched bool // by a load or store
	joined  bool // with the byte before, by a load or store
	cut     bool // from the byte before, by the edge of a move
	typ     ir.Type
	width   ir.Width // with typ, of an access that starts here
}

// A piece is 1, 2, 4 or 8 aligned bytes, or a vector. Its variable holds them extended by width.
type piece struct {
	offset, size int64
	typ          ir.Type
	width        ir.Width
	variable     ir.Variable
	isLane       bool // a word of a vector, at laneOffset in the variable
	laneOffset   int64
}

type promoter struct {
	*Optimizer
	shapes  []shape
	builder *ir.Builder
}

func (o *Optimizer) promote() bool {
	if len(o.f.Slots) == 0 {
		return false
	}
	p := promoter{Optimizer: o, shapes: make([]shape, len(o.f.Slots))}
	if !p.findEscapes() {
		return false
	}
	p.measure()
	promoted := false
	for i := range p.shapes {
		promoted = p.cut(&p.shapes[i]) || promoted
	}
	if !promoted {
		return false
	}
	for _, b := range o.f.Blocks {
		if slices.ContainsFunc(b.Values, p.touchesPromoted) {
			p.rewrite(b)
		}
	}
	o.variables.Resolve()
	o.removeDeadValues()
	return true
}

// addressCount is how many of v's first operands are addresses that it only accesses.
func addressCount(v *ir.Value) int {
	switch v.Op {
	case ir.OpLoad, ir.OpStore, ir.OpZero:
		return 1
	case ir.OpMove:
		return 2
	}
	return 0
}

func displacement(v *ir.Value) int64 {
	if v.Op == ir.OpLoad || v.Op == ir.OpStore {
		return v.Int
	}
	return 0
}

// shapeAt returns the shape that address points into, unless it escapes.
func (p *promoter) shapeAt(address *ir.Value) *shape {
	if address.Op == ir.OpSlotAddress {
		if s := &p.shapes[address.Slot().Index]; !s.escapes {
			return s
		}
	}
	return nil
}

func (p *promoter) touchesPromoted(v *ir.Value) bool {
	return slices.ContainsFunc(v.Args[:addressCount(v)], func(address *ir.Value) bool { return p.shapeAt(address) != nil })
}

// findEscapes reports whether any slot is left that does not escape.
func (p *promoter) findEscapes() bool {
	for i, slot := range p.f.Slots {
		p.shapes[i].escapes = slot.Retained || slot.Size > maxPromotedSize
	}
	for _, b := range p.f.Blocks {
		for _, v := range b.Values {
			for i, arg := range v.Args {
				if s := p.shapeAt(arg); s != nil {
					start := arg.Int + displacement(v)
					s.escapes = i >= addressCount(v) || v.Flags&ir.Volatile != 0 || start < 0 || start+v.AccessSize() > int64(arg.Slot().Size)
				}
			}
		}
		for _, v := range b.Controls {
			if s := p.shapeAt(v); s != nil {
				s.escapes = true
			}
		}
	}
	found := false
	for i, slot := range p.f.Slots {
		if s := &p.shapes[i]; !s.escapes {
			s.bytes, found = make([]byteUse, slot.Size+1), true
		}
	}
	return found
}

// measure records how each byte is used.
func (p *promoter) measure() {
	var between []*ir.Value
	for _, b := range p.f.Blocks {
		for _, v := range b.Values {
			for _, address := range v.Args[:addressCount(v)] {
				if s := p.shapeAt(address); s != nil {
					s.record(v, address.Int+displacement(v))
				}
			}
			if v.Op == ir.OpMove && p.shapeAt(v.Args[0]) != nil && p.shapeAt(v.Args[1]) != nil {
				between = append(between, v)
			}
		}
	}
	// Slots that are copied to each other should be cut alike.
	for again := true; again; slices.Reverse(between) {
		again = false
		for _, move := range between {
			to := p.shapeAt(move.Args[0]).bytes[move.Args[0].Int:][:move.Int]
			from := p.shapeAt(move.Args[1]).bytes[move.Args[1].Int:][:move.Int]
			for i := range to {
				if to[i].touched && !from[i].touched {
					from[i], again = to[i], true
				} else if from[i].touched && !to[i].touched {
					to[i], again = from[i], true
				}
			}
		}
	}
}

func (s *shape) record(v *ir.Value, start int64) {
	size := v.AccessSize()
	if v.Op == ir.OpMove || v.Op == ir.OpZero {
		s.bytes[start].cut, s.bytes[start+size].cut = true, true
		s.moved = s.moved || v.Op == ir.OpMove
		return
	}
	for i := range size {
		use := &s.bytes[start+i]
		use.touched, use.joined = true, use.joined || i > 0
	}
	accessed := v.Type
	if v.Op == ir.OpStore {
		accessed = v.Args[1].Type
	}
	if first := &s.bytes[start]; accessed.IsVector() || first.typ.IsVector() {
		first.typ, first.width = max(first.typ, accessed), ir.Whole
	} else if v.Op == ir.OpLoad {
		first.typ, first.width = v.Type, v.Width
	} else if first.typ == ir.Void {
		first.typ, first.width = v.Args[1].Type, v.Width
	}
}

// cut divides a slot into pieces, and reports whether it is to be promoted.
func (p *promoter) cut(s *shape) bool {
	if s.escapes {
		return false
	}
	total := int64(len(s.bytes) - 1)
	for start := int64(0); start < total; {
		end := start + 1
		for end < total && (s.bytes[end].joined || !s.bytes[end].touched && !s.bytes[end-1].touched && !s.bytes[end].cut) {
			end++
		}
		for start < end {
			next := piece{offset: start, size: alignedSize(start, end)}
			next.typ, next.width = integerOfSize(next.size)
			if use := s.bytes[start]; use.typ.IsVector() && start+int64(use.typ.Size()) <= end {
				next.typ, next.width, next.size = use.typ, ir.Whole, int64(use.typ.Size())
			} else if use.typ != ir.Void && int64(use.width.Size(use.typ)) == next.size && (use.typ != ir.I64 || next.size == 8) {
				next.typ, next.width = use.typ, use.width
			}
			s.pieces = append(s.pieces, next)
			start += next.size
		}
	}
	if s.escapes = s.moved && len(s.pieces) > maxMovedPieces; s.escapes {
		return false
	}
	for i := range s.pieces {
		s.pieces[i].variable = p.variables.New(s.pieces[i].typ)
	}
	return true
}

// alignedSize is the largest power of two, up to 8, that is aligned at start and ends by end.
func alignedSize(start, end int64) int64 {
	return 1 << min(bits.TrailingZeros64(uint64(start|8)), bits.Len64(uint64(end-start))-1)
}

func integerOfSize(size int64) (ir.Type, ir.Width) {
	switch size {
	case 1:
		return ir.I32, ir.Uint8
	case 2:
		return ir.I32, ir.Uint16
	case 4:
		return ir.I32, ir.Whole
	}
	return ir.I64, ir.Whole
}

func (p *promoter) rewrite(b *ir.Block) {
	var values []*ir.Value
	values, p.builder = p.rebuild(b)
	for _, v := range values {
		if !p.touchesPromoted(v) {
			b.Append(v)
			continue
		}
		p.builder.Pos = v.Pos
		switch address := v.Args[0]; v.Op {
		case ir.OpLoad:
			v.ReplaceWith(p.read(address, v.Int, v.Type, v.Width))
		case ir.OpStore:
			p.write(address, v.Int, v.Width, v.Args[1].Original())
		case ir.OpZero:
			for _, part := range p.parts(address, v.Int) {
				p.write(address, part.offset, part.width, p.f.Const(part.typ, 0))
			}
		case ir.OpMove:
			guide := address
			if p.shapeAt(guide) == nil {
				guide = v.Args[1]
			}
			for _, part := range p.parts(guide, v.Int) {
				p.write(address, part.offset, part.width, p.read(v.Args[1], part.offset, part.typ, part.width))
			}
		}
	}
}

// parts divides size bytes at address along its pieces. Their offsets count from address.
func (p *promoter) parts(address *ir.Value, size int64) (parts []piece) {
	for _, whole := range p.shapeAt(address).pieces {
		start, end := max(whole.offset, address.Int), min(whole.offset+whole.size, address.Int+size)
		for start < end {
			part := whole
			if end-start < whole.size || start != whole.offset {
				part.size = alignedSize(start, end)
				part.typ, part.width = integerOfSize(part.size)
			}
			part.offset = start - address.Int
			parts = append(parts, part)
			start += part.size
		}
	}
	return parts
}

func (p *promoter) read(address *ir.Value, offset int64, t ir.Type, width ir.Width) *ir.Value {
	s, b := p.shapeAt(address), p.builder
	if s == nil {
		return b.Load(t, width, address, offset, 0)
	}
	if value := p.readVector(s, address, offset, t, width); value != nil {
		return value
	}
	start, size := address.Int+offset, int64(width.Size(t))
	gathered := p.f.Const(ir.I64, 0)
	for from := range s.words {
		if from.offset == start && from.size == size {
			if from.typ == t && from.width == width {
				return p.get(from)
			}
			return reinterpret(b, p.get(from), t, width)
		}
		if from.offset < start+size && start < from.offset+from.size {
			word := shiftBytes(b, zeroExtended(b, p.get(from), from.size), from.offset-start)
			gathered = b.Emit(ir.OpOr, ir.I64, gathered, word)
		}
	}
	return reinterpret(b, gathered, t, width)
}

func (p *promoter) write(address *ir.Value, offset int64, width ir.Width, value *ir.Value) {
	s, b := p.shapeAt(address), p.builder
	if s == nil {
		b.Store(width, address, offset, value, 0)
		return
	}
	if p.writeVector(s, address, offset, width, value) {
		return
	}
	start, size := address.Int+offset, int64(width.Size(value.Type))
	for to := range s.words {
		low, high := max(start, to.offset), min(start+size, to.offset+to.size)
		if low >= high {
			continue
		}
		word := value
		if to.offset != start || to.size != size {
			word = shiftBytes(b, zeroExtended(b, value, size), start-to.offset)
		}
		if high-low < to.size {
			mask := (int64(1)<<(8*(high-low)) - 1) << (8 * (low - to.offset))
			kept := b.Emit(ir.OpAnd, ir.I64, zeroExtended(b, p.get(to), to.size), p.f.Const(ir.I64, ^mask))
			word = b.Emit(ir.OpOr, ir.I64, kept, word)
		}
		p.set(to, reinterpret(b, word, to.typ, to.width))
	}
}

func shiftBytes(b *ir.Builder, word *ir.Value, left int64) *ir.Value {
	if left < 0 {
		return b.Emit(ir.OpShrU, ir.I64, word, b.Func.Const(ir.I32, -8*left))
	}
	return b.Emit(ir.OpShl, ir.I64, word, b.Func.Const(ir.I32, 8*left))
}

// zeroExtended gives the low size bytes of v as an I64.
func zeroExtended(b *ir.Builder, v *ir.Value, size int64) *ir.Value {
	return reinterpret(b, v, ir.I64, [...]ir.Width{1: ir.Uint8, 2: ir.Uint16, 4: ir.Uint32, 8: ir.Whole}[size])
}

// reinterpret gives what a load of t and width would find where v, which is no smaller, was stored.
func reinterpret(b *ir.Builder, v *ir.Value, t ir.Type, width ir.Width) *ir.Value {
	if v.Type == t && width == ir.Whole {
		return v
	}
	if v.Type.IsVector() {
		return extractLane(b, v, 0, t, width)
	}
	if v.Type.IsFloat() {
		integer, _ := integerOfSize(int64(v.Type.Size()))
		v = b.Emit(ir.OpBitcast, integer, v)
	}
	if width != ir.Whole {
		return b.Extend(t, width, v)
	}
	if v.Type.Size() > t.Size() {
		v = b.Emit(ir.OpTruncate, ir.I32, v)
	}
	if t.IsFloat() {
		v = b.Emit(ir.OpBitcast, t, v)
	}
	return v
}
