package stubs

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/redline/redline/ir"
)

// Package boot's tests run the stubs. This one covers those that no test program reaches.
func TestEveryDeclaredStubAssembles(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^//redline:stub\n(?://.*\n)*func (\w+)`)
	paths, _ := filepath.Glob("../../../korlib/magic/*stubs.go")
	declared := 0
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllSubmatch(source, -1) {
			declared++
			name := "magic." + string(match[1])
			if object := Define(name, func(name string) *ir.Symbol { return &ir.Symbol{Name: name} }); object == nil || len(object.Bytes) == 0 {
				t.Errorf("%s has no code", name)
			}
		}
	}
	if declared != len(stubs) {
		t.Errorf("%d stubs are declared, and %d defined", declared, len(stubs))
	}
}
