package describe

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/redline/redline/aot/reach"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// A numbered type has its place among the others.
type numbered struct {
	*reach.Type
	id       int
	subtypes []int        // the IDs of the types assignable to it, rising
	table    []*ir.Symbol // by column; nil where no slot of its own falls
	taken    []uint64     // a bit for each column that is not nil
}

// numberTypes numbers each class just before those that derive from it, so that
// a test for a class is a test for a range.
func (w *World) numberTypes() {
	children := map[*types.Type][]*reach.Type{}
	for _, t := range w.graph.Types {
		parent := t.Parts().Parent
		children[parent] = append(children[parent], t)
	}
	w.numbers = map[*types.Type]*numbered{}
	var visit func(parent *types.Type)
	visit = func(parent *types.Type) {
		for _, t := range children[parent] {
			n := &numbered{Type: t, id: len(w.ordered)}
			w.numbers[t.Type], w.ordered = n, append(w.ordered, n)
			visit(t.Type)
		}
	}
	visit(nil)
}

func (w *World) collectSubtypes() {
	var hierarchy types.Hierarchy
	for _, n := range w.ordered {
		types.Try(func() { hierarchy.AddSupertype(n.Type.Type) })
	}
	for _, n := range w.ordered {
		supertypes := []*types.Type{n.Type.Type} // all that is known of a type that cannot be loaded
		types.Try(func() { supertypes = hierarchy.AddSubtype(n.Type.Type) })
		for _, supertype := range supertypes {
			w.numbers[supertype].subtypes = append(w.numbers[supertype].subtypes, n.id)
		}
	}
}

const entrySize = 4

// placeSlots gives each slot the first column that is free in the tables of all
// its receivers. Slots that share no receiver share a column, and an interface
// call costs what a virtual call does. A slot with one target needs none.
func (w *World) placeSlots() {
	slots := slices.DeleteFunc(slices.Clone(w.graph.Slots), func(s *reach.Slot) bool { return len(s.Targets) < 2 && !s.ReadByCode })
	slices.SortStableFunc(slots, func(a, b *reach.Slot) int { return cmp.Compare(len(b.Entries), len(a.Entries)) })
	w.slotOffsets = map[*types.Method]int{}
	for _, slot := range slots {
		column := w.freeColumn(slot)
		w.slotOffsets[slot.Method] = int(unsafe.Sizeof(abi.Type{})) + column*entrySize
		for _, entry := range slot.Entries {
			n := w.numbers[entry.Receiver.Type]
			n.table, n.taken = extend(n.table, column+1), extend(n.taken, column/64+1)
			n.table[column] = entry.Target
			n.taken[column/64] |= 1 << (column % 64)
		}
	}
}

func (w *World) freeColumn(slot *reach.Slot) int {
	for word := 0; ; word++ {
		var taken uint64
		for _, entry := range slot.Entries {
			if n := w.numbers[entry.Receiver.Type]; word < len(n.taken) {
				taken |= n.taken[word]
			}
		}
		if free := bits.TrailingZeros64(^taken); free < 64 {
			return word*64 + free
		}
	}
}

func extend[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}
