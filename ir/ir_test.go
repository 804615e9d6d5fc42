package ir_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/irtest"
)

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	module, err := ir.Parse(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return module
}

func TestVerifierFindsTheMarkedLine(t *testing.T) {
	text, err := os.ReadFile("testdata/invalid.ir")
	if err != nil {
		t.Fatal(err)
	}
	module, lines := parse(t, string(text)), strings.Split(string(text), "\n")
	for _, f := range module.Funcs {
		var problem *ir.VerifyError
		if !errors.As(ir.Verify(f), &problem) {
			t.Errorf("%s is accepted", f.Symbol.Name)
			continue
		}
		line := module.Lines[problem.Block]
		if problem.Value != nil {
			line = module.Lines[problem.Value]
		}
		if _, want, marked := strings.Cut(lines[line-1], "; error: "); !marked || !strings.Contains(problem.Error(), want) {
			t.Errorf("line %d: %v", line, problem)
		}
	}
}

func TestParseErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"b0:":                              "line 1: \"b0:\" is outside any function",
		"func @f ()->(i33)":                "line 1: \"i33\" is none of",
		"func @f ()->()\nb0:\n frobnicate": "line 3: \"frobnicate\" is not an operation",
		"func @f ()->()\nb0:\n call @g":    "line 3: the call needs a signature",
		"func @f ()->()\nb0:\n jump -> b1": "names 2 blocks and defines 1",
	} {
		if _, err := ir.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func randomFuncs(yield func(*ir.Func) bool) {
	for seed := range uint64(60) {
		for _, f := range irtest.Generate(seed).Funcs {
			if !yield(f) {
				return
			}
		}
	}
}

func TestTextParsesBack(t *testing.T) {
	for f := range randomFuncs {
		again := parse(t, f.String()).Funcs[0]
		if diff := cmp.Diff(f.String(), again.String()); diff != "" {
			t.Fatal(diff)
		}
		if err := ir.Verify(again); err != nil {
			t.Fatal(err)
		}
	}
}

// reachable returns the blocks that from leads to without entering avoid.
func reachable(from, avoid *ir.Block) map[*ir.Block]bool {
	seen := map[*ir.Block]bool{}
	var visit func(*ir.Block)
	visit = func(b *ir.Block) {
		if b != avoid && !seen[b] {
			seen[b] = true
			for _, succ := range b.Succs {
				visit(succ)
			}
		}
	}
	visit(from)
	return seen
}

func TestDominatorsAndLoopsMatchTheirDefinitions(t *testing.T) {
	var d ir.Dominators
	var loops ir.Loops
	for f := range randomFuncs {
		d.Compute(f)
		loops.Compute(f, &d)
		for _, a := range f.Blocks {
			without := reachable(f.Blocks[0], a)
			for _, b := range f.Blocks {
				if d.Dominates(a, b) == without[b] {
					t.Fatalf("wrong about block %d dominating %d:\n%v", a.ID, b.ID, f)
				}
			}
		}
		for _, loop := range loops.All {
			for _, b := range f.Blocks {
				onward := reachable(b, loop.Header)
				want := b == loop.Header || slices.ContainsFunc(loop.Header.Preds, func(p *ir.Block) bool { return onward[p] && d.Dominates(loop.Header, p) })
				if loops.Contains(loop, b) != want || slices.Contains(loop.Blocks, b) != want {
					t.Fatalf("wrong about block %d being in the loop at %d:\n%v", b.ID, loop.Header.ID, f)
				}
			}
		}
	}
}

func TestExceptionEdgesSeeVariablesAsTheyWere(t *testing.T) {
	work := &ir.Symbol{Name: "work", Signature: &ir.Signature{}}
	b := ir.NewBuilder(&ir.Symbol{Name: "f", Signature: &ir.Signature{Results: []ir.Type{ir.I32}}})
	x, clause, entry := b.NewVariable(ir.I32), &ir.Clause{}, b.Block
	b.Block = b.NewPad(clause)
	b.Return(b.Get(x))
	b.Block, b.Clause = entry, clause
	b.Call(work)
	b.Set(x, b.Func.Const(ir.I32, 5))
	b.Call(work)
	b.Set(x, b.Emit(ir.OpAdd, ir.I32, b.Get(x), b.Func.Const(ir.I32, 1)))
	b.Return(b.Get(x))
	const want = `func @f ()->(i32)
  clause c0 catch pad=b1
b0:
  call @work ()->()
  invoke c0 -> b2 b1
b1: <- b0 b2
  v0 = phi i32 0 5
  return v0
b2:
  call @work ()->()
  invoke c0 -> b3 b1
b3:
  return 6
`
	if diff := cmp.Diff(want, b.Finish().String()); diff != "" {
		t.Error(diff)
	}
}
