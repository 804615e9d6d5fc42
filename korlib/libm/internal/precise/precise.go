// Package precise computes elementary functions to hundreds of bits, slowly, for
// libm's tables and tests. It runs only on the host, and imports nothing from this module.
package precise

import (
	"math"
	"math/big"
	"sync"
)

// Precision is that of every Number, in bits.
const Precision = 256

// piPrecision is enough to reduce any float64.
const piPrecision = 1024 + 2*Precision

// A Number is never changed once it is made.
type Number = *big.Float

func result() Number { return new(big.Float).SetPrec(Precision) }

// Of returns x exactly.
func Of(x float64) Number { return result().SetFloat64(x) }

// Float rounds x.
func Float(x Number) float64 {
	rounded, _ := x.Float64()
	return rounded
}

// Add returns a + b.
func Add(a, b Number) Number { return result().Add(a, b) }

// Sub returns a - b.
func Sub(a, b Number) Number { return result().Sub(a, b) }

// Mul returns a * b.
func Mul(a, b Number) Number { return result().Mul(a, b) }

// Quo returns a / b.
func Quo(a, b Number) Number { return result().Quo(a, b) }

// Sqrt returns the square root of x.
func Sqrt(x Number) Number { return result().Sqrt(x) }

// Scale returns x * 2^exponent, at x's precision.
func Scale(x Number, exponent int) Number { return new(big.Float).SetMantExp(x, exponent) }

// series sums terms until they no longer count. Each is the last times ratio(n), from n = 1.
func series(first Number, ratio func(n float64) Number) Number {
	total := first
	for term, n := first, 1.0; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-Precision; n++ {
		term = Mul(term, ratio(n))
		total = Add(total, term)
	}
	return total
}

// oddSeries is x + x*y/3 + x*y^2/5 + ..., which is atanh(x) for y = x^2 and atan(x) for y = -x^2.
func oddSeries(x, y Number) Number {
	return series(x, func(n float64) Number { return Quo(Mul(y, Of(2*n-1)), Of(2*n+1)) })
}

// Pi returns pi, to more than Precision, by the iteration of Gauss and Legendre.
var Pi = sync.OnceValue(func() Number {
	wide := func(x float64) Number { return big.NewFloat(x).SetPrec(piPrecision) }
	a, b, t := wide(1), wide(0).Sqrt(wide(0.5)), wide(0.25)
	for round := range 12 {
		mean := Scale(wide(0).Add(a, b), -1)
		step := wide(0).Sub(a, mean)
		t.Sub(t, Scale(step.Mul(step, step), round))
		a, b = mean, b.Sqrt(wide(0).Mul(a, b))
	}
	return wide(0).Quo(a.Mul(a, a), t)
})

var ln2 = sync.OnceValue(func() Number { return logNearOne(Of(2)) })

func logNearOne(x Number) Number {
	u := Quo(Sub(x, Of(1)), Add(x, Of(1)))
	return Scale(oddSeries(u, Mul(u, u)), 1)
}

// Log returns the natural logarithm of x.
func Log(x Number) Number {
	exponent := Mul(x, Of(math.Sqrt2)).MantExp(nil) - 1
	return Add(logNearOne(Scale(x, -exponent)), Mul(Of(float64(exponent)), ln2()))
}

// Exp returns e^x.
func Exp(x Number) Number {
	exponent := math.Round(Float(x) / math.Ln2)
	r := Sub(x, Mul(Of(exponent), ln2()))
	return Scale(series(Of(1), func(n float64) Number { return Quo(r, Of(n)) }), int(exponent))
}

// withinTurn takes whole turns off x.
func withinTurn(x Number) Number {
	turn := Scale(Pi(), 1)
	turns, _ := new(big.Float).Quo(x, turn).Int(nil)
	return Sub(x, new(big.Float).Mul(new(big.Float).SetInt(turns), turn))
}

// Sin returns the sine of x.
func Sin(x Number) Number {
	x = withinTurn(x)
	square := Mul(x, x)
	return series(x, func(n float64) Number { return Quo(square, Of(-2*n*(2*n+1))) })
}

// Cos returns the cosine of x.
func Cos(x Number) Number { return Sin(Add(withinTurn(x), Scale(Pi(), -1))) }

// Atan returns the arctangent of x.
func Atan(x Number) Number {
	const halvings = 4
	for range halvings {
		x = Quo(x, Add(Of(1), Sqrt(Add(Of(1), Mul(x, x)))))
	}
	return Scale(oddSeries(x, Mul(x, Sub(Of(0), x))), halvings)
}
