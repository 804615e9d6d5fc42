package libm

import "github.com/redline/redline/korlib/magic"

// Beyond these, e^x overflows or rounds to zero, with room to spare.
const (
	expOverflow  = 711
	expUnderflow = -746
)

// exponential returns e^x as a number from about 1 to 2 and a power of two.
// It splits x into a multiple of ln(2)/128, whose power is in a table, and a rest.
//
//redline:inline
func exponential(x pair) (pair, int) {
	const steps = len(powersOfTwo)
	n, index := nearest(x.high, float64(steps)/ln2High)
	r := sum(magic.FMA(n, -ln2High/float64(steps), x.high), magic.FMA(n, -ln2Low/float64(steps), x.low))

	square := r.high * r.high
	series := magic.FMA(square, magic.FMA(square, 1.0/720, magic.FMA(r.high, 1.0/120, 1.0/24)), magic.FMA(r.high, 1.0/6, 0.5))
	rest := magic.FMA(square, series, r.low) // e^r - 1 - r.high

	power := powersOfTwo[index&(steps-1)]
	high := magic.FMA(power.high, r.high, power.high)
	low := magic.FMA(power.high, r.high, power.high-high) + magic.FMA(power.low, r.high, power.low)
	return pair{high, magic.FMA(power.high, rest, low)}, index >> 7
}

// compose rounds x * 2^exponent, for an x from about 1 to 2.
//
//redline:inline
func compose(x pair, exponent int) float64 {
	if exponent < 2-exponentBias || exponent > exponentBias {
		return composeExtreme(x, exponent)
	}
	return x.rounded() * powerOfTwo(exponent)
}

//redline:cold
func composeExtreme(x pair, exponent int) float64 {
	if exponent > 0 {
		return x.rounded() * powerOfTwo(exponent-exponentBias) * powerOfTwo(exponentBias)
	}
	x = x.scaled(powerOfTwo(exponent + exponentBias - 1))
	if x.rounded() >= 1 {
		return x.rounded() * leastNormal
	}
	// Between 1 and 2 the last place is that of a subnormal, so this rounds just once.
	shifted := sum(1, x.high)
	return (shifted.high + (shifted.low + x.low) - 1) * leastNormal
}

// exp returns e^x for any x.
//
//redline:inline
func exp(x pair) float64 {
	switch {
	case x.high > expUnderflow && x.high < expOverflow:
		return compose(exponential(x))
	case x.high < 0:
		return 0
	}
	return x.high + infinity()
}

// Exp returns e^x.
func Exp(x float64) float64 { return exp(pair{x, 0}) }

// Pow returns x^y.
func Pow(x, y float64) float64 {
	if x > 0 && x <= largest && magic.Abs(y) <= largest {
		return exp(logarithm(x).timesFloat(y))
	}
	return powSpecial(x, y)
}

//redline:noinline
func powSpecial(x, y float64) float64 {
	magnitude := magic.Abs(x)
	switch {
	case y == 0 || x == 1 || magnitude == 1 && magic.Abs(y) > largest:
		return 1
	case x != x || y != y:
		return x + y
	}

	sign := 1.0
	if magic.Trunc(y) == y && magic.Trunc(y/2)*2 != y {
		sign = x
	}
	switch {
	case magnitude != 0 && magnitude <= largest && magic.Abs(y) <= largest:
		if magic.Trunc(y) != y {
			return invalid()
		}
		return timesSign(Pow(magnitude, y), sign)
	case magnitude > 1 == (y > 0):
		return timesSign(infinity(), sign)
	}
	return timesSign(0, sign)
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	if x == 0 || !(magic.Abs(x) <= largest) {
		return x
	}
	return timesSign(compose(exponential(logarithm(magic.Abs(x)).times(pair{thirdHigh, thirdLow}))), x)
}
