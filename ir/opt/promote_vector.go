package opt

import "github.com/redline/redline/ir"

// A piece of a slot is a vector where vectors are loaded or stored whole. An access
// that is an aligned part of one takes a lane; any other goes through its words.

// lane returns the vector piece of which size bytes at start are the whole or an aligned part.
func (s *shape) lane(start, size int64) (piece, bool) {
	for _, whole := range s.pieces {
		if offset := start - whole.offset; whole.typ.IsVector() && offset >= 0 && offset+size <= whole.size && offset%size == 0 {
			return whole, true
		}
	}
	return piece{}, false
}

// words yields the pieces of s, with each vector divided into I64s.
func (s *shape) words(yield func(piece) bool) {
	for _, whole := range s.pieces {
		if !whole.typ.IsVector() {
			if !yield(whole) {
				return
			}
			continue
		}
		for at := int64(0); at < whole.size; at += 8 {
			if !yield(piece{offset: whole.offset + at, size: 8, typ: ir.I64, variable: whole.variable, isLane: true, laneOffset: at}) {
				return
			}
		}
	}
}

func (p *promoter) get(from piece) *ir.Value {
	value := p.variables.Get(p.builder.Block, from.variable)
	if from.isLane {
		return p.builder.ExtractLane(ir.I64, ir.Whole, value, from.laneOffset)
	}
	return value
}

func (p *promoter) set(to piece, value *ir.Value) {
	if to.isLane {
		value = p.builder.InsertLane(ir.Whole, p.variables.Get(p.builder.Block, to.variable), to.laneOffset, value)
	}
	p.variables.Set(p.builder.Block, to.variable, value)
}

// readVector is read for a vector or a part of one. Otherwise it gives nil.
func (p *promoter) readVector(s *shape, address *ir.Value, offset int64, t ir.Type, width ir.Width) *ir.Value {
	start := address.Int + offset
	if whole, ok := s.lane(start, int64(width.Size(t))); ok {
		return extractLane(p.builder, p.get(whole), start-whole.offset, t, width)
	} else if !t.IsVector() {
		return nil
	}
	vector := p.f.Const(t, 0)
	for at := int64(0); at < int64(t.Size()); at += 8 {
		vector = p.builder.InsertLane(ir.Whole, vector, at, p.read(address, offset+at, ir.I64, ir.Whole))
	}
	return vector
}

// writeVector is write for a vector or a part of one, and reports whether it was that.
func (p *promoter) writeVector(s *shape, address *ir.Value, offset int64, width ir.Width, value *ir.Value) bool {
	start, size := address.Int+offset, int64(width.Size(value.Type))
	if whole, ok := s.lane(start, size); ok {
		if value.Type == ir.I64 && width != ir.Whole {
			value = p.builder.Emit(ir.OpTruncate, ir.I32, value)
			_, width = integerOfSize(size)
		}
		if value.Type != whole.typ {
			value = p.builder.InsertLane(width, p.get(whole), start-whole.offset, value)
		}
		p.set(whole, value)
		return true
	}
	for at := int64(0); value.Type.IsVector() && at < size; at += 8 {
		p.write(address, offset+at, ir.Whole, p.builder.ExtractLane(ir.I64, ir.Whole, value, at))
	}
	return value.Type.IsVector()
}

// extractLane gives what a load of t and width would find offset bytes into vector.
func extractLane(b *ir.Builder, vector *ir.Value, offset int64, t ir.Type, width ir.Width) *ir.Value {
	switch {
	case t == vector.Type:
		return vector
	case t == ir.I64 && width != ir.Whole:
		narrow, narrowWidth := integerOfSize(int64(width.Size(t)))
		return b.Extend(t, width, b.ExtractLane(narrow, narrowWidth, vector, offset))
	}
	return b.ExtractLane(t, width, vector, offset)
}
