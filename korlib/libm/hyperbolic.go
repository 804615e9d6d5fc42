package libm

import "github.com/redline/redline/korlib/magic"

const (
	// Above oneSided, e^-x is lost beside e^x.
	oneSided = 25
	// Below cancelling, e^x - e^-x loses too many bits.
	cancelling = 0x1p-5
	// Above huge, 1 is lost beside x^2.
	huge = 0x1p36
)

// hyperbolic returns sinh(x) and cosh(x), for an x from 0 to oneSided.
//
//redline:noinline
func hyperbolic(x float64) (sinh, cosh pair) {
	if x < cancelling {
		square := x * x
		odd := magic.FMA(square, magic.FMA(square, magic.FMA(square, 1.0/362880, 1.0/5040), 1.0/120), 1.0/6)
		even := magic.FMA(square, magic.FMA(square, magic.FMA(square, 1.0/40320, 1.0/720), 1.0/24), 0.5)
		return pair{x, x * square * odd}, orderedSum(1, square*even)
	}
	power, exponent := exponential(pair{x, 0})
	rising := power.normalized().scaled(powerOfTwo(exponent - 1))
	falling := pair{0.25, 0}.over(rising)
	return rising.minus(falling), rising.plus(falling)
}

// halfExp returns e^x / 2, for an x above oneSided or a NaN.
//
//redline:noinline
func halfExp(x float64) float64 {
	if !(x < expOverflow) {
		return x + infinity()
	}
	power, exponent := exponential(pair{x, 0})
	return compose(power, exponent-1)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if magic.Abs(x) < oneSided {
		sinh, _ := hyperbolic(magic.Abs(x))
		return timesSign(sinh.rounded(), x)
	}
	return timesSign(halfExp(magic.Abs(x)), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if magic.Abs(x) < oneSided {
		_, cosh := hyperbolic(magic.Abs(x))
		return cosh.high
	}
	return halfExp(magic.Abs(x))
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	switch {
	case !(magic.Abs(x) >= tiny):
		return x
	case magic.Abs(x) >= oneSided:
		return timesSign(1, x)
	}
	sinh, cosh := hyperbolic(magic.Abs(x))
	return timesSign(sinh.over(cosh).rounded(), x)
}

// inverseHyperbolic returns ln(x + sqrt(x^2 + addend)), for a positive x.
func inverseHyperbolic(x, addend float64) float64 {
	switch {
	case x > largest:
		return x
	case x > huge:
		return logOfPair(pair{x, 0}).plus(pair{ln2High, ln2Low}).high
	}
	return logOfPair(product(x, x).plus(pair{addend, 0}).sqrt().plus(pair{x, 0})).high
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	if !(magic.Abs(x) >= tiny) {
		return x
	}
	return timesSign(inverseHyperbolic(magic.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	if !(x >= 1) {
		return outOfDomain(x)
	}
	return inverseHyperbolic(x, -1)
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	switch a := magic.Abs(x); {
	case a < tiny:
		return x
	case a < 1:
		return timesSign(0.5*logOfPair(orderedSum(1, a).over(orderedSum(1, -a)).normalized()).high, x)
	case a == 1:
		return timesSign(infinity(), x)
	}
	return outOfDomain(x)
}
