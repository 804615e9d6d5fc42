package opt

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/ir"
)

// classes is a library in which each method belongs to one class.
type classes struct {
	library
	targets []Target
}

func (c classes) Targets(any) []Target { return c.targets }

func TestGuardsTestTheClassAndLoadTheTargetOnlyAsALastResort(t *testing.T) {
	module, err := ir.Parse(`
func @one (i64)->(i32)
b0:
  return 1
func @two (i64)->(i32)
b0:
  return 2
func @caller (i64)->(i32)
b0:
  self = param i64 [0]
  class = load i64 uint32 self invariant
  target = load i64 uint32 class [64] invariant
  c = call target self (i64)->(i32)
  r = result i32 c [0]
  return r`)
	if err != nil {
		t.Fatal(err)
	}
	o := &Optimizer{Options: Options{Optimize: true, Verify: true}}
	program := classes{library: library{templates: map[*ir.Symbol]*Template{}}}
	for _, f := range module.Funcs[:2] {
		program.add(f, true)
		program.targets = append(program.targets, Target{Function: f.Symbol, Class: &ir.Symbol{Name: f.Symbol.Name + "Class"}})
	}
	caller := module.Funcs[2]
	caller.Blocks[0].Values[3].Aux.(*ir.Signature).Family = "slot"
	o.start(caller, program).inlineAndTidy(func() bool { return o.inlineAll(o.chooseGuards()) })
	const want = `func @caller (i64)->(i32)
b0:
  v0 = param i64 [0]
  v1 = load i64 uint32 v0 invariant
  v2 = eq i32 v1 @oneClass
  branch v2 -> b2 b3
b1: <- b2 b4 b5
  v3 = phi i32 v5 v8 v11
  return v3
b2:
  v4 = call @one v0 (i64)->(i32)
  v5 = result i32 v4 [0]
  jump -> b1
b3:
  v6 = eq i32 v1 @twoClass
  branch v6 -> b4 b5
b4:
  v7 = call @two v0 (i64)->(i32)
  v8 = result i32 v7 [0]
  jump -> b1
b5: cold
  v9 = load i64 uint32 v1 [64] invariant
  v10 = call v9 v0 (i64)->(i32)
  v11 = result i32 v10 [0]
  jump -> b1
`
	if diff := cmp.Diff(want, caller.String()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestLikelyTargetsAreCalledDirectlyAmongMany(t *testing.T) {
	module, err := ir.Parse(`
func @caller (i64)->()
b0:
  target = param i64 [0]
  call target ()->()
  return`)
	if err != nil {
		t.Fatal(err)
	}
	var program classes
	for i := range 2 * maxTargets {
		function := &ir.Symbol{Name: fmt.Sprint("f", i), Signature: &ir.Signature{}}
		program.targets = append(program.targets, Target{Function: function, Likely: i == 3 || i == 7})
	}
	caller := module.Funcs[0]
	caller.Blocks[0].Last().Aux.(*ir.Signature).Family = "slot"
	(&Optimizer{Options: Options{Optimize: true, Verify: true}}).start(caller, program).run(guardCalls)
	if text := caller.String(); strings.Count(text, "call ") != 3 || !strings.Contains(text, "call @f3") || !strings.Contains(text, "call @f7") || strings.Contains(text, "cold") {
		t.Errorf("got:\n%s", text)
	}
}
