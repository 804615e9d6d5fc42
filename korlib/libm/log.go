package libm

import "github.com/redline/redline/korlib/magic"

// A logStep serves the numbers around 1/inverse. It has so few bits that its
// product with one of those, less one, is exact.
type logStep struct {
	inverse float64
	log     pair // of 1/inverse; like ln2Short, high is a multiple of 2^-42
}

// logarithm returns ln(x), normalized, for a positive and finite x.
//
//redline:inline
func logarithm(x float64) pair {
	exponent := int64(0)
	if x < leastNormal {
		x, exponent = x*(1<<fractionBits), -fractionBits
	}
	// x is a power of two times a z from about 0.7 to 1.4, so that nothing cancels near 1.
	offset := magic.Float64Bits(x) - firstLogStep
	power := int64(offset) >> fractionBits
	z := magic.Float64FromBits(magic.Float64Bits(x) - uint64(power)<<fractionBits)
	step := &logSteps[offset>>(fractionBits-7)%uint64(len(logSteps))]
	k, r := float64(exponent+power), magic.FMA(z, step.inverse, -1)

	square := r * r
	series := magic.FMA(square, 1.0/9, magic.FMA(r, -1.0/8, 1.0/7))
	series = magic.FMA(square, series, magic.FMA(r, -1.0/6, 1.0/5))
	series = magic.FMA(square, series, magic.FMA(r, -1.0/4, 1.0/3))

	linear := orderedSum(magic.FMA(k, ln2Short, step.log.high), r)
	second := product(-0.5*r, r)
	quadratic := orderedSum(linear.high, second.high)
	low := (magic.FMA(k, ln2Rest, step.log.low) + second.low) + (linear.low + quadratic.low)
	return orderedSum(quadratic.high, magic.FMA(square*r, series, low))
}

// logOfPair takes a normalized x.
//
//redline:noinline
func logOfPair(x pair) pair { return logarithm(x.high).plus(pair{x.low / x.high, 0}) }

//redline:inline
func hasLogarithm(x float64) bool { return x > 0 && x <= largest }

//redline:cold
func logSpecial(x float64) float64 {
	switch {
	case x == 0:
		return -infinity()
	case x > 0:
		return x
	}
	return outOfDomain(x)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !hasLogarithm(x) {
		return logSpecial(x)
	}
	return logarithm(x).high
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 { return scaledLog(x, pair{log2EHigh, log2ELow}) }

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 { return scaledLog(x, pair{log10EHigh, log10ELow}) }

func scaledLog(x float64, scale pair) float64 {
	if !hasLogarithm(x) {
		return logSpecial(x)
	}
	return logarithm(x).times(scale).rounded()
}
