package describe

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/redline/redline/aot/reach/reachtest"
	"github.com/redline/redline/korlib/abi"
)

func TestNumbering(t *testing.T) {
	p := reachtest.Scan(t, "testdata/shapes.cs")
	w := New(p.Frontend, p.Graph, p.Entry, nil)

	for name, want := range map[string][]string{
		"Shape": {"Circle", "Cube", "Shape", "Square"}, "Square": {"Cube", "Square"}, "IRound": {"Circle", "IRound", "Wheel"},
	} {
		n := w.numbered(p.Named(name))
		var got []string
		for _, id := range n.subtypes {
			got = append(got, w.ordered[id].Name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s accepts %v, want %v", name, got, want)
		}
		if last := n.subtypes[len(n.subtypes)-1]; !n.IsInterface() && last-n.id+1 != len(want) {
			t.Errorf("the classes below %s, number %d, are not a range: %v", name, n.id, n.subtypes)
		}
	}

	// No slot may have overwritten another in any table.
	for _, slot := range p.Slots {
		offset, isPlaced := w.slotOffsets[slot.Method]
		if len(slot.Targets) > 1 && !isPlaced {
			t.Errorf("%v has several targets and no column", slot.Method)
		}
		for _, entry := range slot.Entries {
			if column := (offset - int(unsafe.Sizeof(abi.Type{}))) / entrySize; isPlaced && w.numbered(entry.Receiver.Type).table[column] != entry.Target {
				t.Errorf("the table of %s lacks its entry for %v", entry.Receiver, slot.Method)
			}
		}
	}
	if _, isPlaced := w.slotOffsets[p.Named("Shape").FindMethod("Sides", 0)]; !isPlaced {
		t.Error("Shape.Sides has no column")
	}
}
