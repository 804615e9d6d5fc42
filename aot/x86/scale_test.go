package x86_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/aot/x86"
	"github.com/redline/redline/ir"
)

// generateLarge makes a program of one function with that many blocks to start with.
func generateLarge(blocks int) *program {
	g := newGenerator(newRuntime(), 3)
	g.function(&ir.Symbol{Name: "large", Signature: &ir.Signature{}}, blocks)
	return g.finish()
}

func TestLargeFunction(t *testing.T) {
	p := generateLarge(3000)
	if output, err := execute(t, []*program{p}); err != nil || !bytes.Equal(output, interpret(p)) {
		t.Errorf("the results differ (process: %v)", err)
	}
}

// TestCompilerKeepsNoState guards the determinism of builds, whose workers take functions in any order.
func TestCompilerKeepsNoState(t *testing.T) {
	var functions []*ir.Func
	for seed := range uint64(40) {
		functions = append(functions, generate(newRuntime(), seed).functions...)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(functions), func(i, j int) { functions[i], functions[j] = functions[j], functions[i] })
	reused := x86.NewCompiler()
	for _, f := range functions {
		if !bytes.Equal(reused.Compile(f).Bytes, x86.NewCompiler().Compile(f).Bytes) {
			t.Fatalf("%s depends on what was compiled before it", f.Symbol.Name)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, blocks := range []int{2, 30, 300, 3000} {
		f, values := generateLarge(blocks).functions[0], 0
		for _, block := range f.Blocks {
			values += len(block.Values)
		}
		b.Run(fmt.Sprint(values, "values"), func(b *testing.B) {
			compiler := x86.NewCompiler()
			for b.Loop() {
				compiler.Compile(f)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*values), "ns/value")
		})
	}
}
