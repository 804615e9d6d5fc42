package libm

import "github.com/redline/redline/korlib/magic"

// Remainder is C's fmod: exactly what is left of dividend after a division that rounds toward zero.
func Remainder(dividend, divisor float64) float64 {
	x, y := magic.Abs(dividend), magic.Abs(divisor)
	switch {
	case x < y:
		return dividend
	case x != x || y != y:
		return dividend + divisor
	case x > largest || y == 0:
		return invalid()
	}

	// This is long division, in digits so wide that most quotients have one.
	const base = 0x1p50
	multiple := y
	for multiple*base <= x {
		multiple *= base
	}
	for ; ; multiple *= 1 / base {
		x = magic.FMA(-magic.Trunc(x/multiple), multiple, x)
		if x < 0 {
			x += multiple // the quotient was rounded up to an integer
		}
		if multiple == y {
			return timesSign(x, dividend)
		}
	}
}

// SplitFraction is C's modf: it returns the fraction of x and stores the whole part, both with x's sign.
func SplitFraction(x float64, whole *float64) float64 {
	*whole = magic.Trunc(x)
	if *whole == x {
		return timesSign(0, x)
	}
	return x - *whole
}
