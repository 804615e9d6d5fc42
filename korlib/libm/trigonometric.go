package libm

import "github.com/redline/redline/korlib/magic"

const (
	turn        = len(sines) // in steps
	quarterTurn = turn / 4
	halfTurn    = float64(turn / 2)

	// Below moderate, three float64s hold enough of pi to reduce an angle.
	moderate = 0x1p26
)

// An angle is a whole number of steps of the table of sines, and a rest of at most half a step.
type angle struct {
	steps int
	rest  pair
}

// reduce takes a finite x.
//
//redline:inline
func reduce(x float64) angle {
	if magic.Abs(x) >= moderate {
		return reduceLarge(x)
	}
	n, steps := nearest(x, halfTurn/piHigh)
	second := product(n, -piLow/halfTurn)
	rest := sum(magic.FMA(n, -piHigh/halfTurn, x), second.high)
	return angle{steps, pair{rest.high, rest.low + magic.FMA(n, -piLowest/halfTurn, second.low)}}
}

// reduceLarge is Payne and Hanek's method. It multiplies x by only those bits of
// 1/(2 pi) that reach the fraction of a turn, in 192-bit integers.
//
//redline:cold
func reduceLarge(x float64) angle {
	bits := magic.Float64Bits(magic.Abs(x))
	mantissa := bits&(1<<fractionBits-1) | 1<<fractionBits
	position := bits>>fractionBits - (exponentBias + fractionBits) + 64
	words, shift := turnsPerRadian[position/64:], position%64
	window := func(words []uint64, shift uint64) uint64 { return words[0]<<shift | words[1]>>(64-shift) }

	first, second, third := window(words, shift), window(words[1:], shift), window(words[2:], shift)
	low, middle := mantissa*third, mantissa*second+magic.MultiplyHigh(mantissa, third)
	high := mantissa*first + magic.MultiplyHigh(mantissa, second)
	if middle < mantissa*second {
		high++
	}

	// The top 7 bits count steps. The others, taken as signed, are the rest: here in three parts of 53.
	steps := int((high + 1<<56) >> 57)
	rest := sum(float64(int64(high<<7)>>11)*0x1p-53, float64(high&15<<49|middle>>15)*0x1p-106)
	rest = rest.plus(pair{float64(middle&(1<<15-1)<<38|low>>26) * 0x1p-159, 0})
	rest = rest.times(pair{piHigh / halfTurn, piLow / halfTurn})
	if x < 0 {
		return angle{-steps, rest.scaled(-1)}
	}
	return angle{steps, rest}
}

// sine returns the sine of a, turned on by some steps.
//
//redline:inline
func (a angle) sine(ahead int) pair {
	sin, cos := sines[(a.steps+ahead)&(turn-1)], sines[(a.steps+ahead+quarterTurn)&(turn-1)]
	r := a.rest.high
	square := r * r
	odd := magic.FMA(square, magic.FMA(square, magic.FMA(square, 1.0/362880, -1.0/5040), 1.0/120), -1.0/6)
	even := magic.FMA(square, magic.FMA(square, magic.FMA(square, 1.0/40320, -1.0/720), 1.0/24), -0.5)
	sinRest := magic.FMA(r*square, odd, a.rest.low)   // sin(rest) - r
	cosRest := magic.FMA(square, even, -r*a.rest.low) // cos(rest) - 1

	linear := product(cos.high, r)
	s := orderedSum(sin.high, linear.high)
	low := magic.FMA(cos.low, r, sin.low) + (s.low + linear.low)
	return pair{s.high, magic.FMA(sin.high, cosRest, magic.FMA(cos.high, sinRest, low))}
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	switch {
	case magic.Abs(x) < tiny:
		return x
	case magic.Abs(x) <= largest:
		return reduce(x).sine(0).rounded()
	}
	return outOfDomain(x)
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if magic.Abs(x) <= largest {
		return reduce(x).sine(quarterTurn).rounded()
	}
	return outOfDomain(x)
}

// SinCos gives Sin(x) and Cos(x), in less time than the two take.
func SinCos(x float64, sin, cos *float64) {
	switch {
	case magic.Abs(x) < tiny:
		*sin, *cos = x, 1
	case magic.Abs(x) <= largest:
		a := reduce(x)
		*sin, *cos = a.sine(0).rounded(), a.sine(quarterTurn).rounded()
	default:
		*sin, *cos = outOfDomain(x), outOfDomain(x)
	}
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	switch {
	case magic.Abs(x) < tiny:
		return x
	case magic.Abs(x) <= largest:
		a := reduce(x)
		return a.sine(0).normalized().over(a.sine(quarterTurn).normalized()).rounded()
	}
	return outOfDomain(x)
}
