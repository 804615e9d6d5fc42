package aot_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/ir"
)

func TestFirstPhase(t *testing.T) {
	dotnet, program := sdktest.Find(t), sdktest.Load(t, "testdata/reach.cs")
	runtime, err := dotnet.Runtime(t.Context(), os.DirFS("../korlib/managed"))
	if err != nil {
		t.Fatal(err)
	}
	var reached []string
	result, err := aot.Compile(t.Context(), aot.Options{
		Entry: program.Main, Runtime: runtime, SDK: dotnet, Framework: dotnet.Framework, Assemblies: program.Assemblies, Properties: program.Properties,
		Kernel: os.DirFS(".."), Target: aot.Linux, Platform: boot.Linux(), Optimize: true, Verify: true,
		Inspect: aot.Inspect{Why: func(symbol *ir.Symbol) bool {
			reached = append(reached, symbol.Name)
			return symbol.Name == "Square.Describe()"
		}},
	})
	if err != nil {
		t.Fatal(err)
	}

	endless := func(depth int) string {
		return "Endless`1[System.Int32" + strings.Repeat("[]", depth-1) + "].Depth(System.Int32)"
	}
	for name, want := range map[string]bool{
		"Circle.Describe()": true, "Square.Describe()": true, "NeverMade.Describe()": false, "Square.NeverCalled()": false,
		"Arms.Live()": true, "Arms.Dead()": false,
		"Early..cctor()": false, "Late..cctor()": true,
		endless(types.MaxDepth + 1): true, endless(types.MaxDepth + 2): false,
	} {
		if got := slices.Contains(reached, name); got != want {
			t.Errorf("%s: reached is %v, want %v", name, got, want)
		}
	}

	for _, want := range []string{"in the table of Square, which Program.<Main>$", "from dispatch Shape.Describe()"} {
		if !strings.Contains(result.Why, want) {
			t.Errorf("the reason for Square.Describe lacks %q:\n%s", want, result.Why)
		}
	}

	if len(result.Warnings) != 2 ||
		!strings.Contains(result.Warnings[0], "reach.cs:7: ") || !strings.Contains(result.Warnings[0], "'absent'") ||
		!strings.Contains(result.Warnings[1], "reach.cs:38: ") || !strings.Contains(result.Warnings[1], "ever larger types") {
		t.Errorf("want warnings about the import and the endless expansion, got %q", result.Warnings)
	}
}
