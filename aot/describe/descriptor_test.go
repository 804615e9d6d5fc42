package describe

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// TestTypeSets has the kernel's own test read sets on both sides of the width at which they are paged.
func TestTypeSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{9, abi.MaxFlatSet, abi.MaxFlatSet + 1, 200_000} {
		const first = 77
		ids := []int{first, first + 1, first + width - 1}
		for range 4 {
			ids = append(ids, first+random.IntN(width))
		}
		slices.Sort(ids)
		ids = slices.Compact(ids)

		o := link.NewData(&ir.Symbol{}, link.ReadOnly, 16, 8)
		putSet(o, 0, ids)
		if o.Size > 2000 {
			t.Errorf("%d types among %d take %d bytes", len(ids), width, o.Size)
		}
		set := abi.Type{Subtypes: abi.TypeSet{First: first, Count: uint32(width), Bits: magic.AddressOf(&o.Bytes[o.Relocs[0].Addend])}}
		for id := range width + 2*first {
			if got := set.Accepts(&abi.Type{ID: uint32(id)}); got != slices.Contains(ids, id) {
				t.Fatalf("is %d in %v? Got %v", id, ids, got)
			}
		}
		runtime.KeepAlive(o)
	}
}
