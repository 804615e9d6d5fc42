// Package libm computes the functions that System.Math takes from the C
// runtime, with C's results for zeros, infinities and NaNs. It imports only
// magic. Start with pair, then exp.go.
//
// Each function reduces its argument with a table, sums a short Taylor series,
// and carries about 12 bits more than a float64 until one final rounding. So
// nearly every result is the correctly rounded one.
package libm

//go:generate go run ./internal/generate

import "github.com/redline/redline/korlib/magic"

const (
	signBit      = 1 << 63
	fractionBits = 52
	exponentBias = 1023
	largest      = 0x1p1023 * (2 - 0x1p-52)
	leastNormal  = 0x1p-1022

	// Below tiny, an odd function whose slope is one rounds to its argument.
	tiny = 0x1p-27
	// Adding shifter rounds a number to an integer, which the low bits of the sum then hold.
	shifter = 0x1.8p52
)

func infinity() float64 { return magic.Float64FromBits(0x7FF << fractionBits) }

// invalid returns the NaN that the processor makes, which is Double.NaN.
func invalid() float64 { return magic.Float64FromBits(0xFFF8 << 48) }

// outOfDomain returns x if it is a NaN already.
func outOfDomain(x float64) float64 {
	if x != x {
		return x
	}
	return invalid()
}

//redline:inline
func isNegative(x float64) bool { return magic.Float64Bits(x)&signBit != 0 }

// timesSign negates x if sign is negative.
//
//redline:inline
func timesSign(x, sign float64) float64 {
	return magic.Float64FromBits(magic.Float64Bits(x) ^ magic.Float64Bits(sign)&signBit)
}

// powerOfTwo takes the exponent of a normal number.
//
//redline:inline
func powerOfTwo(exponent int) float64 {
	return magic.Float64FromBits(uint64(exponent+exponentBias) << fractionBits)
}

// nearest rounds x*scale, which is below 2^31, to an integer.
//
//redline:inline
func nearest(x, scale float64) (float64, int) {
	shifted := magic.FMA(x, scale, shifter)
	return shifted - shifter, int(int32(magic.Float64Bits(shifted)))
}

// A pair is the number high + low, where low is much the smaller.
type pair struct{ high, low float64 }

// sum returns a + b exactly.
//
//redline:inline
func sum(a, b float64) pair {
	high := a + b
	fromB := high - a
	return pair{high, (a - (high - fromB)) + (b - fromB)}
}

// orderedSum returns a + b exactly, if a is a multiple of b's last place, as a larger number is.
//
//redline:inline
func orderedSum(a, b float64) pair {
	high := a + b
	return pair{high, b - (high - a)}
}

// product returns a * b exactly.
//
//redline:inline
func product(a, b float64) pair {
	high := float64(a * b) // the conversion keeps Go's own compiler from fusing it
	return pair{high, magic.FMA(a, b, -high)}
}

//redline:inline
func (a pair) rounded() float64 { return a.high + a.low }

// normalized makes low at most half of high's last place.
//
//redline:inline
func (a pair) normalized() pair { return orderedSum(a.high, a.low) }

// scaled multiplies a by a power of two, or by the negative of one.
//
//redline:inline
func (a pair) scaled(factor float64) pair { return pair{a.high * factor, a.low * factor} }

//redline:inline
func (a pair) plus(b pair) pair {
	s := sum(a.high, b.high)
	return orderedSum(s.high, s.low+(a.low+b.low))
}

//redline:inline
func (a pair) minus(b pair) pair { return a.plus(pair{-b.high, -b.low}) }

//redline:inline
func (a pair) times(b pair) pair {
	p := product(a.high, b.high)
	return pair{p.high, magic.FMA(a.high, b.low, magic.FMA(a.low, b.high, p.low))}
}

//redline:inline
func (a pair) timesFloat(b float64) pair {
	p := product(a.high, b)
	return pair{p.high, magic.FMA(a.low, b, p.low)}
}

// over divides a by b, which is normalized.
//
//redline:inline
func (a pair) over(b pair) pair {
	inverse := 1 / b.high
	high := float64(a.high * inverse)
	return pair{high, magic.FMA(-high, b.low, magic.FMA(-high, b.high, a.high)+a.low) * inverse}
}

//redline:inline
func (a pair) sqrt() pair {
	if a.high == 0 {
		return a
	}
	high := magic.Sqrt(a.high)
	return pair{high, (magic.FMA(-high, high, a.high) + a.low) / (2 * high)}
}
