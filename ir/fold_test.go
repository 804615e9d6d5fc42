package ir_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/redline/redline/ir"
)

func TestFold(t *testing.T) {
	for operation, want := range map[string]string{
		"add i32 2147483647 1":           "-2147483648",
		"shl i32 1 33":                   "2",
		"shru i32 -1 28":                 "15",
		"divu i32 -1 2":                  "2147483647",
		"mulhigh i64 i64:-2 i64:3":       "i64:-1",
		"mulhighu i32 -1 -1":             "-2",
		"rotateleft i32 -2147483647 1":   "3",
		"leadingzeros i32 0":             "32",
		"trailingzeros i64 i64:0":        "i64:64",
		"byteswap i32 0x01020304":        "67305985",
		"addoverflows i32 2147483647 1":  "1",
		"addoverflowsu i32 -1 1":         "1",
		"suboverflows i32 -2 2147483647": "1",
		"muloverflows i32 65536 -32768":  "0",
		"muloverflows i32 65536 32768":   "1",
		"ltu i32 f64:NaN f64:1":          "1",
		"le i32 f64:NaN f64:1":           "0",
		"floattoint i32 f64:3e9":         "-2147483648",
		"floattoint i32 f32:-2.75":       "-2",
		"inttofloat f32 16777217":        "f32:1.6777216e+07",
		"roundeven f64 f64:2.5":          "f64:2",
		"extend i64 int8 200":            "i64:-56",
		"add i64 @a+8 i64:8":             "@a+16",
		"eq i32 @a @b":                   "0",
		"ne i32 @a i64:0":                "1",
		"div i32 1 0":                    "v0",
		"div i32 -2147483648 -1":         "v0",
		"div f64 f64:0 f64:0":            "v0",
	} {
		f := parse(t, "func @f ()->()\nb0:\n r = "+operation+"\n return r").Funcs[0]
		f.Blocks[0].Controls[0] = f.Fold(f.Blocks[0].Controls[0])
		if _, got, _ := strings.Cut(f.String(), "return "); got != want+"\n" {
			t.Errorf("%s gives %s, want %s", operation, got, want)
		}
	}
}

// TestFoldKeepsValues builds random expressions twice, as written and folded.
func TestFoldKeepsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	types := []ir.Type{ir.I32, ir.I64}
	number := func(t ir.Type) int64 {
		return t.Normalize([]int64{0, 0, 1, 1, -1, 2, 31, 32, 63, 255, t.Least(), 1 << random.IntN(64), random.Int64()}[random.IntN(13)])
	}
	for range 100_000 {
		b := ir.NewBuilder(&ir.Symbol{Name: "f", Signature: &ir.Signature{Params: []ir.Type{ir.I32, ir.I64, ir.I32, ir.I64}}})
		arguments := []int64{number(ir.I32), number(ir.I64), number(ir.I32), number(ir.I64)}
		var build func(t ir.Type, depth int) (plain, folded *ir.Value)
		build = func(t ir.Type, depth int) (*ir.Value, *ir.Value) {
			if depth == 0 {
				leaf := []*ir.Value{b.Params()[int(t-ir.I32)+2*random.IntN(2)], b.Func.Const(t, number(t))}[random.IntN(2)]
				return leaf, leaf
			}
			op, other := ir.OpAdd+ir.Op(random.IntN(int(ir.OpRotateLeft-ir.OpAdd)+1)), types[random.IntN(2)]
			operands, width := []ir.Type{t, t}, ir.Whole
			switch choice := random.IntN(8); {
			case choice < 2:
				op, operands, width = ir.OpExtend, []ir.Type{other}, ir.Int8+ir.Width(random.IntN(6))
				if t == ir.I32 && width >= ir.Int32 {
					op, operands, width = ir.OpTruncate, []ir.Type{ir.I64}, ir.Whole
				}
			case choice < 4 && t == ir.I32:
				op, operands = ir.OpEq+ir.Op(random.IntN(int(ir.OpSelect-ir.OpEq))), []ir.Type{other, other}
			case choice == 4:
				op, operands = ir.OpSelect, []ir.Type{ir.I32, t, t}
			case op == ir.OpNeg || op == ir.OpNot:
				operands = operands[:1]
			case op >= ir.OpShl:
				operands[1] = ir.I32
			}
			plain, folded := b.Func.NewValue(op, t), b.Func.NewValue(op, t)
			plain.Width, folded.Width = width, width
			for _, operand := range operands {
				x, y := build(operand, random.IntN(depth))
				plain.Args, folded.Args = append(plain.Args, x), append(folded.Args, y)
			}
			b.Block.Append(plain)
			return plain, b.Func.Fold(folded)
		}
		plain, folded := build(types[random.IntN(2)], 4)
		if want, defined := evaluate(plain, arguments); defined {
			if got, _ := evaluate(folded, arguments); got != want || folded.Type != plain.Type {
				t.Fatalf("got %d, want %d, for %v in\n%v", got, want, arguments, b.Func)
			}
		}
	}
}

func evaluate(v *ir.Value, arguments []int64) (result int64, defined bool) {
	if v.Op == ir.OpParam {
		return arguments[v.Int], true
	}
	var operands [3]int64
	for i, arg := range v.Args {
		if operands[i], defined = evaluate(arg, arguments); !defined {
			return 0, false
		}
	}
	return ir.Evaluate(v, operands[0], operands[1], operands[2])
}
