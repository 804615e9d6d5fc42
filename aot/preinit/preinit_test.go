package preinit_test

import (
	"encoding/binary"
	"testing"

	"github.com/redline/redline/aot/reach/reachtest"
)

func TestOnlyWhatGivesTheSameResultAtAnyTimeRunsEarly(t *testing.T) {
	p := reachtest.Scan(t, "testdata/constructors.cs")
	for _, name := range []string{"Table", "Constant", "Derived", "Counter"} {
		if p.Frontend.IsLazy(p.Named(name)) {
			t.Errorf("%s is left to run in the program", name)
		}
	}
	for _, name := range []string{"ReadsAVariable", "ReadsAnArray", "WritesElsewhere", "Throws", "NeverEnds", "TooLarge", "HoldsReferences", "Ping", "Pong"} {
		if !p.Frontend.IsLazy(p.Named(name)) {
			t.Errorf("%s ran while compiling", name)
		}
	}
	if got := p.Frontend.InitialContents(p.Named("Derived").Field("Value")); got == nil || !got.Constant || binary.LittleEndian.Uint64(got.Bytes) != 43 {
		t.Errorf("Derived.Value is %+v", got)
	}
}
