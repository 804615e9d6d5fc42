package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// memory is a short list of places whose contents are known at the current point.
// A join keeps what all its predecessors agree on, and a loop's header keeps what
// nothing in the loop can write.
type memory struct {
	cells   []cell
	saved   []cell // the lists at the ends of blocks, one after another
	written []place
}

type cell struct {
	place
	value *ir.Value // its low bytes are the contents; nil for zeros
}

// maxCells keeps the work for each access constant. The oldest cell goes first.
const maxCells = 24

func (m *memory) reset() { m.cells, m.saved = m.cells[:0], m.saved[:0] }

func (m *memory) save() []cell {
	start := len(m.saved)
	if slices.Equal(m.cells, m.saved[max(start-len(m.cells), 0):]) {
		return m.saved[start-len(m.cells):]
	}
	m.saved = append(m.saved, m.cells...)
	return m.saved[start:]
}

func (m *memory) remember(at place, value *ir.Value) {
	if len(m.cells) == maxCells {
		m.cells = slices.Delete(m.cells, 0, 1)
	}
	m.cells = append(m.cells, cell{at, value})
}

// overwrite forgets what a write to at may change. Of a run of zeros it keeps what
// lies beyond, since objects and structs are mostly filled from first to last.
func (m *memory) overwrite(at place) {
	kept := m.cells[:0]
	for _, c := range m.cells {
		if mayOverlap(c.place, at) {
			distance, related := c.distanceTo(at)
			if skip := distance + at.size; c.value == nil && related && skip < c.size {
				c.offset, c.size = c.offset+skip, c.size-skip
			} else {
				continue
			}
		}
		kept = append(kept, c)
	}
	m.cells = kept
}

// distanceTo gives how far past p the place other starts, if they have one base.
func (p place) distanceTo(other place) (int64, bool) {
	if p.base.IsLeaf() && other.base.IsLeaf() && p.base.Aux == other.base.Aux {
		return other.base.Int + other.offset - p.base.Int - p.offset, true
	}
	return other.offset - p.offset, p.base == other.base
}

// find returns the cell that starts with at, or the zeros that cover it.
func (m *memory) find(at place) *cell {
	for i := len(m.cells) - 1; i >= 0; i-- {
		c := &m.cells[i]
		if distance, related := c.distanceTo(at); related && distance+at.size <= c.size && (distance == 0 || distance > 0 && c.value == nil) {
			return c
		}
	}
	return nil
}

func (w *walk) mergeMemory(b *ir.Block) {
	m := &w.memory
	m.cells = m.cells[:0]
	if b.Handles != nil {
		return
	}
	first, hasBackEdge := true, false
	for _, pred := range b.Preds {
		switch state := &w.states[pred.ID]; {
		case !state.visited && !w.dominators.Dominates(b, pred):
			m.cells = m.cells[:0]
			return
		case !state.visited:
			hasBackEdge = true
		case first:
			m.cells, first = append(m.cells, state.memory...), false
		default:
			m.cells = slices.DeleteFunc(m.cells, func(c cell) bool { return !slices.Contains(state.memory, c) })
		}
	}
	if !hasBackEdge || len(m.cells) == 0 {
		return
	}
	if !w.hasLoops {
		w.loops.Compute(w.f, &w.dominators)
		w.hasLoops = true
	}
	var anywhere bool
	if m.written, anywhere = loopWrites(w.loops.Of(b), m.written[:0]); anywhere {
		m.cells = m.cells[:0]
	}
	for _, at := range m.written {
		m.overwrite(at)
	}
}

// access is improve for the operations that may touch memory.
func (w *walk) access(v *ir.Value) *ir.Value {
	m := &w.memory
	if clobbersAll(v) {
		m.cells = m.cells[:0]
		return v
	}
	if v.Op == ir.OpLoad {
		return w.load(v)
	}
	if !isWrite(v) {
		return v
	}
	at := placeOf(v, v.Args[0])
	if v.Op == ir.OpMove && v.Args[0] == v.Args[1] || at.size == 0 {
		return nil
	}
	// Only a new object's zeros are sure to be there still: another thread may write anywhere else.
	if c := m.find(at); c != nil && c.value == nil && at.base.IsAllocation() && (v.Op == ir.OpZero || v.Op == ir.OpStore && v.Args[1].IsConst(0)) {
		return nil
	}
	m.overwrite(at)
	if v.Op == ir.OpStore {
		m.remember(at, v.Args[1])
	} else if v.Op == ir.OpZero {
		m.remember(at, nil)
	}
	return v
}

func (w *walk) load(v *ir.Value) *ir.Value {
	at, invariant := placeOf(v, v.Args[0]), v.Flags&ir.Invariant != 0
	if c := w.memory.find(at); c != nil && c.value != nil {
		if old := c.value; old.Op == ir.OpLoad && old.Type == v.Type && old.Width == v.Width {
			return old
		}
		return reinterpret(&w.builder, c.value, v.Type, v.Width)
	} else if c != nil && !invariant {
		return w.f.Const(v.Type, 0)
	}
	if invariant {
		return w.numbering.number(v)
	}
	w.memory.remember(at, v)
	return v
}

// fixedContents returns what constant data, or the header of a new object, holds at a place.
func (w *walk) fixedContents(at place, invariant bool) *ir.Value {
	switch {
	case at.base.Op == ir.OpAddress && at.size <= 8:
		if number, target, ok := w.program.Read(at.base.Symbol(), at.base.Int+at.offset, at.size, invariant); target != nil {
			return w.f.Address(target, number)
		} else if ok {
			return w.f.Const(ir.I64, number)
		}
	case at.size == 4 && at.offset == 0:
		return classOf(at.base, 2)
	case at.size == 4 && at.offset == ir.LengthOffset && invariant && at.base.IsAllocation():
		if call := at.base.Args[0]; call.Callee().Has(ir.HasLength) {
			return call.Args[2].Original()
		}
	}
	return nil
}

// classOf returns the first word of a new object, or of any of those that a phi chooses from.
func classOf(object *ir.Value, depth int) (class *ir.Value) {
	if object.IsAllocation() && len(object.Args[0].Args) > 1 {
		return object.Args[0].Args[1].Original()
	}
	if object.Op != ir.OpPhi || depth == 0 {
		return nil
	}
	for _, arg := range object.Args {
		if arg = arg.Original(); arg == object {
			continue
		}
		own := classOf(arg, depth-1)
		if own == nil || !own.IsLeaf() || class != nil && own != class {
			return nil
		}
		class = own
	}
	return class
}

func (w *walk) learnAllocation(object *ir.Value) {
	const headerSize, anySize = 8, 1 << 24
	if call := object.Args[0]; call.Callee().Has(ir.HasLength) {
		w.facts.narrow(call.Args[2], interval{0, wholeRange(ir.I32).high})
		if length := call.Args[2]; length.Op == ir.OpExtend && length.Width == ir.Int32 && length.Args[0].Type == ir.I32 {
			w.facts.narrow(length.Args[0], interval{0, wholeRange(ir.I32).high})
		}
	} else if len(call.Args) == 2 {
		w.memory.remember(place{base: object, offset: headerSize, size: anySize, flags: ir.InObject}, nil)
	}
}
