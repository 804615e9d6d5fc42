package ir_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/irtest"
)

// TestPackingKeepsEverything loads every function into the same memory, as a worker does.
func TestPackingKeepsEverything(t *testing.T) {
	var reused ir.Func
	for seed := range uint64(200) {
		for _, f := range irtest.Generate(seed).Funcs {
			reused.Load(f.Pack())
			if err := ir.Verify(&reused); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if diff := cmp.Diff(f.String(), reused.String()); diff != "" {
				t.Fatalf("seed %d: -before +after:\n%s", seed, diff)
			}
		}
	}
}

func TestPackingDropsTheFramesThatNothingIsLeftOf(t *testing.T) {
	f := parse(t, `func @f (i64)->()
  frame @gone at=0:1
  frame @caller at=0:2
  frame @callee at=2:3
b0:
  p = param i64 [0]
  store p @data at=3:4
  return`).Funcs[0]
	const want = `func @f (i64)->()
  frame @caller at=0:2
  frame @callee at=1:3
b0:
  v0 = param i64 [0]
  store v0 @data at=2:4
  return
`
	packed := f.Pack()
	if diff := cmp.Diff(want, packed.Unpack().String()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if symbols := slices.Collect(packed.Symbols); len(symbols) != 1 || symbols[0].Name != "data" {
		t.Errorf("it refers to %v", symbols)
	}
}
