package opt

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/irtest"
)

// TestMergedTestsKeepTheirMembers tries random trees on every value at which they could go wrong.
func TestMergedTestsKeepTheirMembers(t *testing.T) {
	merged := 0
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 3))
		centre := []int64{0, 60, math.MaxInt32, math.MinInt32}[random.IntN(4)]
		original := randomClassifier(random, centre)
		f := original.Pack().Unpack()
		if (&Optimizer{Options: Options{Optimize: true, Verify: true}}).start(f, library{}).run(mergeTests) {
			merged++
		}
		for _, from := range []int64{centre, 0, math.MaxInt32} {
			for x := from - 80; x < from+80; x++ {
				run := func(f *ir.Func) []string {
					return irtest.Run(&irtest.Program{Funcs: []*ir.Func{f}}, f.Symbol, ir.I32.Normalize(x))
				}
				if want, got := run(original), run(f); !slices.Equal(want, got) {
					t.Fatalf("%d gives %v, want %v\nbefore:\n%v\nafter:\n%v", x, got, want, original, f)
				}
			}
		}
	}
	if merged < 100 {
		t.Errorf("only %d trees were merged", merged)
	}
}

func randomClassifier(random *rand.Rand, centre int64) *ir.Func {
	b := ir.NewBuilder(&ir.Symbol{Name: "f", Signature: &ir.Signature{Params: []ir.Type{ir.I32}, Results: []ir.Type{ir.I32}}})
	number := func(n int64) *ir.Value { return b.Func.Const(ir.I32, n) }
	x, exits := b.Params()[0], []*ir.Block{b.Func.NewBlock(), b.Func.NewBlock()}
	open, left := []*ir.Block{b.Block}, 1+random.IntN(4)
	next := func() *ir.Block {
		if left == 0 || random.IntN(2) == 0 {
			return exits[random.IntN(2)]
		}
		open, left = append(open, b.Func.NewBlock()), left-1
		return open[len(open)-1]
	}
	for ; len(open) > 0; open = open[1:] {
		b.Block = open[0]
		near, op := number(centre+random.Int64N(70)-35), ir.OpEq+ir.Op(random.IntN(6))
		switch random.IntN(4) {
		case 0:
			b.Switch(b.Emit(ir.OpSub, ir.I32, x, near), next(), []*ir.Block{next(), next(), next(), next()})
		case 1:
			b.Branch(b.Emit(op, ir.I32, b.Emit(ir.OpSub, ir.I32, x, near), number(random.Int64N(9))), next(), next())
		case 2:
			b.Branch(b.Emit(op, ir.I32, near, x), next(), next())
		default:
			b.Branch(b.Emit(op, ir.I32, x, near), next(), next())
		}
	}
	for i, exit := range exits {
		b.Block = exit
		b.Return(number(int64(i)))
	}
	return b.Finish()
}
