package ir

// Unpack returns a new Func with the contents of p.
func (p *Packed) Unpack() *Func {
	f := new(Func)
	f.Load(p)
	return f
}

// Load makes f a copy of p, in the memory that it has.
func (f *Func) Load(p *Packed) {
	f.forget(p.Symbol)
	f.Include(p, Pos{}, nil, nil)
}

// Include adds p's blocks to the end of f, for a call at site within the clause outer. The
// parameters become arguments, unless that is nil. The caller gives the blocks a way in and out.
func (f *Func) Include(p *Packed, site Pos, outer *Clause, arguments []*Value) {
	u := f.beginUnpacking(p, site, arguments)
	first := len(f.Blocks)
	for range p.blocks {
		f.NewBlock()
	}
	blocks := f.Blocks[first:]
	clauses := u.unpackClauses(blocks, outer)
	for i, b := range blocks {
		packed := &p.blocks[i]
		b.Kind, b.Cold, b.Pos = packed.kind, packed.cold, u.pos(packed.pos)
		b.Values = u.appendValues(b.Values, b, packed.values)
		b.Controls = u.appendOperands(b.Controls, int32(packed.controls))
		for _, index := range u.nextIndexes(packed.succs) {
			b.Succs = append(b.Succs, blocks[index])
		}
		for _, index := range u.nextIndexes(packed.preds) {
			b.Preds = append(b.Preds, blocks[index])
		}
		if packed.clause != 0 {
			b.Clause = &clauses[packed.clause-1]
		}
		if packed.handles != 0 {
			b.Handles = &clauses[packed.handles-1]
		}
	}
}

// IncludeStraight is Include for a p that IsStraight, and needs no block of its own. It
// returns p's values, for the caller to put in b, and its results.
func (f *Func) IncludeStraight(p *Packed, site Pos, arguments []*Value, b *Block) (values, results []*Value) {
	u, packed := f.beginUnpacking(p, site, arguments), &p.blocks[0]
	values = u.appendValues(f.NewList(int(packed.values)), b, packed.values)
	return values, u.appendOperands(f.NewList(int(packed.controls)), int32(packed.controls))
}

// An unpacker reads a Packed from start to end.
type unpacker struct {
	f           *Func
	from        *Packed
	made        []*Value // by index
	next        int32    // the first value not yet filled in
	indexes     []int32  // the rest of the streams
	aux         []any
	slots       []*Slot
	frame       int32 // what frame 0 becomes
	dropsParams bool
}

// beginUnpacking adds p's frames, slots and leaves, and sets its other values aside, since an operand may come before its definition.
func (f *Func) beginUnpacking(p *Packed, site Pos, arguments []*Value) *unpacker {
	u := &f.unpacker
	*u = unpacker{f: f, from: p, made: u.made[:0], next: p.leaves, indexes: p.indexes, aux: p.aux, frame: int32(len(f.Frames)), dropsParams: arguments != nil}
	f.Frames = append(f.Frames, InlineFrame{p.Symbol, site})
	for _, frame := range p.frames {
		f.Frames = append(f.Frames, InlineFrame{frame.Function, u.pos(frame.CallSite)})
	}
	for _, s := range p.slots {
		slot := f.NewSlot(s.Size, s.Align)
		if slot.Retained = s.Retained; u.frame == 0 {
			slot.Origin = s.Origin
		}
	}
	u.slots = f.Slots[len(f.Slots)-len(p.slots):]
	for i := range p.values {
		var v *Value
		switch packed := &p.values[i]; {
		case packed.op == OpConst:
			if v = f.Const(packed.typ, packed.int); packed.typ.IsVector() {
				if bytes, uneven := u.nextAux().(VectorBytes); uneven {
					v = f.unevenVector(packed.typ, bytes)
				}
			}
		case packed.op == OpAddress:
			v = f.Address(u.nextAux().(*Symbol), packed.int)
		case packed.op == OpSlotAddress:
			v = f.SlotAddress(u.slots[packed.args], packed.int)
		case packed.op == OpParam && u.dropsParams:
			v = arguments[packed.int]
		default:
			v = &f.values.take(1)[0]
		}
		u.made = append(u.made, v)
	}
	return u
}

func (u *unpacker) pos(pos Pos) Pos { return Pos{pos.Frame + u.frame, pos.Offset} }

func (u *unpacker) nextAux() (aux any) {
	aux, u.aux = u.aux[0], u.aux[1:]
	return aux
}

func (u *unpacker) nextIndexes(count int32) (indexes []int32) {
	indexes, u.indexes = u.indexes[:count], u.indexes[count:]
	return indexes
}

func (u *unpacker) appendOperands(operands []*Value, count int32) []*Value {
	for _, index := range u.nextIndexes(count) {
		operands = append(operands, u.made[index])
	}
	return operands
}

// appendValues fills in the next count values as b's.
func (u *unpacker) appendValues(values []*Value, b *Block, count int32) []*Value {
	f := u.f
	for end := u.next + count; u.next < end; u.next++ {
		packed, v := &u.from.values[u.next], u.made[u.next]
		if packed.op == OpParam && u.dropsParams {
			continue
		}
		v.Op, v.Type, v.Width, v.Flags, v.ID = packed.op, packed.typ, packed.width, packed.flags, f.valueCount
		v.Pos, v.Int, v.Aux, v.Block = u.pos(packed.pos), packed.int, nil, b
		f.valueCount++
		if hasAux(packed.op, packed.typ) {
			v.Aux = u.nextAux()
		}
		v.Args = u.appendOperands(f.argumentSpace(v, int(packed.args)), packed.args)
		values = append(values, v)
	}
	return values
}

func (u *unpacker) unpackClauses(blocks []*Block, outer *Clause) []Clause {
	if !u.from.HasClauses() {
		return nil
	}
	clauses := make([]Clause, len(u.from.clauses))
	for i := range clauses {
		packed, c := &u.from.clauses[i], &clauses[i]
		*c = packed.Clause
		c.Frame, c.Outer = packed.Frame+u.frame, outer
		if packed.outer != 0 {
			c.Outer = &clauses[packed.outer-1]
		}
		if packed.pad != 0 {
			c.Pad = blocks[packed.pad-1]
		}
		if packed.environment != 0 {
			c.Environment = u.slots[packed.environment-1]
		}
	}
	return clauses
}
