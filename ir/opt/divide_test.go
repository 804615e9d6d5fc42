package opt

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/irtest"
)

func TestDivisionByConstants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, typ := range []ir.Type{ir.I32, ir.I64} {
		divisors := []int64{typ.Least(), typ.Least() + 1, ^typ.Least(), 641, 1000, 10000, 1000000007}
		for i := range int64(64) {
			divisors = append(divisors, i+1, -i-2, 1<<i-1, 1<<i+1, int64(random.Uint64())>>i)
		}
		for _, d := range divisors {
			if d = typ.Normalize(d); d == 0 || d == -1 {
				continue
			}
			top, unsignedTop := ^typ.Least()/d*d, int64(typ.Unsigned(-1)/typ.Unsigned(d)*typ.Unsigned(d))
			dividends := []int64{0, 1, -1, d, d - 1, -d, 1 - d, typ.Least(), ^typ.Least(), top, top - 1, -top, 1 - top, unsignedTop, unsignedTop - 1, random.Int64()}
			for op := ir.OpDiv; op <= ir.OpRemU; op++ {
				checkDivision(t, op, typ, d, dividends)
			}
		}
	}
}

func checkDivision(t *testing.T, op ir.Op, typ ir.Type, d int64, dividends []int64) {
	symbol := &ir.Symbol{Name: "f", Signature: &ir.Signature{Params: []ir.Type{typ}, Results: []ir.Type{typ}}}
	b := ir.NewBuilder(symbol)
	b.Return(b.Emit(op, typ, b.Params()[0], b.Func.Const(typ, d)))
	program := compile(&irtest.Program{Funcs: []*ir.Func{b.Finish()}}, true)
	if slices.ContainsFunc(program.Funcs[0].Blocks[0].Values, isDivision) {
		t.Fatalf("a division is left:\n%v", program.Funcs[0])
	}
	for _, x := range dividends {
		x = typ.Normalize(x)
		ux, ud := typ.Unsigned(x), typ.Unsigned(d)
		want := typ.Normalize([]int64{x / d, int64(ux / ud), x % d, int64(ux % ud)}[op-ir.OpDiv])
		if got := irtest.Run(program, symbol, x)[0]; got != fmt.Sprintf("results [%d]", want) {
			t.Fatalf("%v %v %d %d: %s, want %d", op, typ, x, d, got, want)
		}
	}
}
