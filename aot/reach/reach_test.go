package reach_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/redline/redline/aot/reach/reachtest"
)

func reached(t *testing.T) (names []string) {
	for _, node := range reachtest.Scan(t, "testdata/reached.cs").Nodes {
		names = append(names, node.Symbol.Name)
	}
	return names
}

func TestOnlyWhatCanRunIsReached(t *testing.T) {
	names := reached(t)
	for name, want := range map[string]bool{
		"Made.Sides()": true, "Made.Uncalled()": false, "type OnlyNamed": true, "OnlyNamed.Sides()": false,
		"Choices.RuledIn()": true, "Choices.Undecided()": true,
		"Choices.RuledOut()": false, "Choices.Endless()": true,
	} {
		if slices.Contains(names, name) != want {
			t.Errorf("%s: reached is %v", name, !want)
		}
	}
}

func TestOrderIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := reached(t)
	if runtime.GOMAXPROCS(7); !slices.Equal(one, reached(t)) {
		t.Error("seven cores find the program in another order")
	}
}
