package libm

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/korlib/libm/internal/precise"
)

var samples = flag.Int("samples", 200, "how many arguments to try in each range")

type number = precise.Number

// A span gives random arguments.
type span func(*rand.Rand) float64

func between(low, high float64) span {
	return func(r *rand.Rand) float64 { return low + r.Float64()*(high-low) }
}

// magnitudes spreads arguments evenly over the exponents from low to high.
func magnitudes(low, high int) span {
	return func(r *rand.Rand) float64 { return math.Ldexp(1+r.Float64(), low+r.IntN(high-low+1)) }
}

func signed(s span) span {
	return func(r *rand.Rand) float64 { return s(r) * float64(1-2*r.IntN(2)) }
}

func offset(from float64, s span) span { return func(r *rand.Rand) float64 { return from + s(r) } }

func below(from float64, s span) span { return func(r *rand.Rand) float64 { return from - s(r) } }

// quarterTurns gives the arguments that lose the most bits when they are reduced.
func quarterTurns(r *rand.Rand) float64 {
	if r.IntN(50) == 0 {
		return math.Ldexp(6381956970095103, 797) // the nearest of all to a multiple of pi/2
	}
	return math.Round(magnitudes(0, 30)(r)) * (math.Pi / 2)
}

func one() number                { return precise.Of(1) }
func half(x number) number       { return precise.Scale(x, -1) }
func square(x number) number     { return precise.Mul(x, x) }
func reciprocal(x number) number { return precise.Quo(one(), x) }
func sinh(x number) number       { return half(precise.Sub(precise.Exp(x), reciprocal(precise.Exp(x)))) }
func cosh(x number) number       { return half(precise.Add(precise.Exp(x), reciprocal(precise.Exp(x)))) }
func asin(x number) number {
	return precise.Scale(precise.Atan(precise.Quo(x, precise.Add(one(), precise.Sqrt(precise.Sub(one(), square(x)))))), 1)
}

func logTo(base float64) func(number) number {
	scale := precise.Log(precise.Of(base))
	return func(x number) number { return precise.Quo(precise.Log(x), scale) }
}

func areaFunction(addend float64) func(number) number {
	return func(x number) number {
		return precise.Log(precise.Add(x, precise.Sqrt(precise.Add(square(x), precise.Of(addend)))))
	}
}

type unary struct {
	name  string
	ours  func(float64) float64
	gos   func(float64) float64 // decides the special cases, which it shares with C
	exact func(number) number
	spans []span
}

func unaries() []unary {
	small, positive := signed(magnitudes(-40, -1)), magnitudes(-1074, 1023)
	angles := []span{small, between(-7, 7), signed(magnitudes(0, 30)), signed(magnitudes(26, 1023)), quarterTurns}
	logs := []span{positive, between(0.5, 2), offset(1, signed(magnitudes(-52, -4)))}
	areas := []span{small, between(-1, 1), between(-30, 30), between(700, 710.4)}
	unit := []span{small, between(-1, 1), signed(below(1, magnitudes(-53, -2)))}
	return []unary{
		{"Exp", Exp, math.Exp, precise.Exp, []span{small, between(-2, 2), between(-745, 709.7), between(-746, -707)}},
		{"Log", Log, math.Log, precise.Log, logs},
		{"Log2", Log2, math.Log2, logTo(2), logs},
		{"Log10", Log10, math.Log10, logTo(10), logs},
		{"Cbrt", Cbrt, math.Cbrt, func(x number) number { return precise.Exp(precise.Quo(precise.Log(x), precise.Of(3))) }, logs},
		{"Sin", Sin, math.Sin, precise.Sin, angles},
		{"Cos", Cos, math.Cos, precise.Cos, angles},
		{"Tan", Tan, math.Tan, func(x number) number { return precise.Quo(precise.Sin(x), precise.Cos(x)) }, angles},
		{"Atan", Atan, math.Atan, precise.Atan, []span{small, between(-3, 3), signed(magnitudes(0, 80))}},
		{"Asin", Asin, math.Asin, asin, unit},
		{"Acos", Acos, math.Acos, func(x number) number { return precise.Sub(half(precise.Pi()), asin(x)) }, unit},
		{"Sinh", Sinh, math.Sinh, sinh, areas},
		{"Cosh", Cosh, math.Cosh, cosh, areas},
		{"Tanh", Tanh, math.Tanh, func(x number) number { return precise.Quo(sinh(x), cosh(x)) }, areas},
		{"Asinh", Asinh, math.Asinh, areaFunction(1), []span{small, between(-3, 3), magnitudes(0, 50), magnitudes(0, 1023)}},
		{"Acosh", Acosh, math.Acosh, areaFunction(-1), []span{offset(1, magnitudes(-52, 50)), magnitudes(0, 1023)}},
		{"Atanh", Atanh, math.Atanh, func(x number) number {
			return half(precise.Log(precise.Quo(precise.Add(one(), x), precise.Sub(one(), x))))
		}, unit},
	}
}

// ulps returns the error of got, in units of the last place of the exact result.
func ulps(got float64, exact number) float64 {
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	lastPlace := max(exact.MantExp(nil)-53, -1074)
	return math.Abs(precise.Float(precise.Scale(precise.Sub(precise.Of(got), exact), -lastPlace)))
}

// checkAccuracy tries random arguments, and logs the worst error.
func checkAccuracy(t *testing.T, limit float64, count int, try func(*rand.Rand) (arguments any, got float64, exact number)) {
	t.Helper()
	random, worst := rand.New(rand.NewPCG(1, 2)), 0.0
	for range count {
		arguments, got, exact := try(random)
		err := ulps(got, exact)
		if err > limit {
			t.Fatalf("for %x: got %x, want %x, an error of %.3f ulp", arguments, got, precise.Float(exact), err)
		}
		worst = max(worst, err)
	}
	t.Logf("worst error: %.4f ulp", worst)
}

func TestAccuracy(t *testing.T) {
	for _, f := range unaries() {
		t.Run(f.name, func(t *testing.T) {
			checkAccuracy(t, 0.505, *samples*len(f.spans), func(r *rand.Rand) (any, float64, number) {
				x := f.spans[r.IntN(len(f.spans))](r)
				return x, f.ours(x), f.exact(precise.Of(x))
			})
		})
	}
}

func TestPowAccuracy(t *testing.T) {
	bases := []span{magnitudes(-1074, 1023), between(0.5, 2), offset(1, signed(magnitudes(-52, -4)))}
	checkAccuracy(t, 0.53, 5**samples, func(r *rand.Rand) (any, float64, number) {
		x := bases[r.IntN(len(bases))](r)
		logarithm := precise.Log(precise.Of(x))
		y := between(-745, 709)(r) / precise.Float(logarithm)
		return []float64{x, y}, Pow(x, y), precise.Exp(precise.Mul(logarithm, precise.Of(y)))
	})
}

func TestAtan2Accuracy(t *testing.T) {
	checkAccuracy(t, 0.505, 5**samples, func(r *rand.Rand) (any, float64, number) {
		x, spread := signed(magnitudes(-1000, 950))(r), []int{3, 70}[r.IntN(2)]
		y := math.Abs(x) * magnitudes(-spread, spread)(r)
		exact := precise.Atan(precise.Quo(precise.Of(y), precise.Of(x)))
		if x < 0 {
			exact = precise.Add(exact, precise.Pi())
		}
		return []float64{y, x}, Atan2(y, x), exact
	})
}

func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func edges() []float64 {
	var all []float64
	for _, x := range []float64{0, 5e-324, 0.5, 1, 2, 3, 2000, 0x1p53, math.MaxFloat64, math.Inf(1), math.NaN()} {
		all = append(all, x, -x)
	}
	return all
}

// checkEdge requires zeros, ones, infinities and NaNs exactly, and otherwise the right sign.
func checkEdge(t *testing.T, name string, arguments any, got, want float64) {
	t.Helper()
	special := func(x float64) bool { return x == 0 || math.Abs(x) == 1 || math.IsInf(x, 0) || math.IsNaN(x) }
	if (special(got) || special(want)) && !same(got, want) || math.Signbit(got) != math.Signbit(want) && !math.IsNaN(want) {
		t.Errorf("%s(%v) = %v, want %v", name, arguments, got, want)
	}
}

func TestSpecialCases(t *testing.T) {
	for _, x := range edges() {
		for _, f := range unaries() {
			checkEdge(t, f.name, x, f.ours(x), f.gos(x))
		}
		for _, y := range edges() {
			checkEdge(t, "Pow", []float64{x, y}, Pow(x, y), math.Pow(x, y))
			checkEdge(t, "Remainder", []float64{x, y}, Remainder(x, y), math.Mod(x, y))
			checkEdge(t, "Atan2", []float64{y, x}, Atan2(y, x), math.Copysign(math.Atan2(y, x), y))
		}
	}
}

func TestExactResults(t *testing.T) {
	for n := -1074; n <= 1023; n++ {
		if power := math.Ldexp(1, n); Pow(2, float64(n)) != power || Log2(power) != float64(n) {
			t.Errorf("Pow(2, %d) = %x, Log2 of it = %v", n, Pow(2, float64(n)), Log2(power))
		}
	}
	for n := range 23 {
		if power := math.Pow10(n); Pow(10, float64(n)) != power || Log10(power) != float64(n) {
			t.Errorf("Pow(10, %d) = %v, Log10 of it = %v", n, Pow(10, float64(n)), Log10(power))
		}
	}
	for x := -1000.0; x <= 1000; x++ {
		if Cbrt(x*x*x) != x || Pow(x, 3) != x*x*x || Pow(x*x, 0.5) != math.Abs(x) {
			t.Errorf("the powers and roots of %v are not exact", x)
		}
	}
}

func TestRemainder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, s := range []span{signed(magnitudes(-1074, 1023)), signed(magnitudes(-30, 30)), magnitudes(-1074, -1000)} {
		for range 5 * *samples {
			x, y := s(r), s(r)
			if r.IntN(4) == 0 {
				x = y * float64(r.Int64N(1<<53)) // the quotient is close to an integer
			}
			if got, want := Remainder(x, y), math.Mod(x, y); !same(got, want) {
				t.Fatalf("Remainder(%x, %x) = %x, want %x", x, y, got, want)
			}
		}
	}
}

func TestTwoResults(t *testing.T) {
	for _, x := range append(edges(), 2.75, -2.75, 1e-9, 1e22) {
		var sin, cos, whole float64
		if SinCos(x, &sin, &cos); !same(sin, Sin(x)) || !same(cos, Cos(x)) {
			t.Errorf("SinCos(%v) = %v, %v", x, sin, cos)
		}
		wantWhole, wantFraction := math.Modf(x)
		if math.IsInf(x, 0) {
			wantFraction = math.Copysign(0, x) // here Go differs from C
		}
		if fraction := SplitFraction(x, &whole); !same(whole, wantWhole) || !same(fraction, wantFraction) {
			t.Errorf("SplitFraction(%v) = %v, %v", x, fraction, whole)
		}
	}
}
