package libm

import "github.com/redline/redline/korlib/magic"

// Past this ratio of its coordinates, a point's angle is that of an axis or the ratio itself.
const steep = 0x1p64

// direction returns the angle of the point (x, y), or of (-x, y) if mirrored.
// Neither coordinate is negative, and the larger is far from overflow and underflow.
//
//redline:noinline
func direction(y, x float64, mirrored bool) float64 {
	axis, sign := pair{}, 1.0
	if y > x {
		x, y = y, x
		axis, sign = pair{piHigh / 2, piLow / 2}, -1
	} else if mirrored {
		axis = pair{piHigh, piLow}
	}
	if mirrored {
		sign = -sign
	}

	// Turn the point back by the nearest angle in the table. The tangent u of what is left is at most 1/128.
	const steps = float64(len(arctangents) - 1)
	n, index := nearest(y/x, steps)
	slope := n * (1 / steps)
	u := pair{y, 0}.minus(product(x, slope)).over(pair{x, 0}.plus(product(y, slope)))

	square := u.high * u.high
	series := magic.FMA(square, magic.FMA(square, magic.FMA(square, 1.0/9, -1.0/7), 1.0/5), -1.0/3)
	known := arctangents[index]
	s := orderedSum(known.high, u.high)
	s.low += magic.FMA(u.high*square, series, known.low+u.low)
	return axis.plus(s.scaled(sign)).high
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 {
	if !(magic.Abs(x) >= tiny) {
		return x
	}
	a := magic.Abs(x)
	if a > steep {
		a = steep
	}
	return timesSign(direction(a, 1, false), x)
}

// Atan2 returns the angle of the point (x, y), from -pi to pi.
func Atan2(y, x float64) float64 {
	rise, run := magic.Abs(y), magic.Abs(x)
	switch {
	case x != x || y != y:
		return x + y
	case rise == 0:
		run = 1
	case rise == run:
		rise, run = 1, 1
	}

	switch ratio := rise / run; {
	case ratio > steep:
		return timesSign(piHigh/2, y)
	case ratio < 1/steep && isNegative(x):
		return timesSign(piHigh, y)
	case ratio < 1/steep:
		return timesSign(ratio, y)
	case run > 0x1p512:
		rise, run = rise*0x1p-600, run*0x1p-600
	case run < 0x1p-512:
		rise, run = rise*0x1p600, run*0x1p600
	}
	return timesSign(direction(rise, run, isNegative(x)), y)
}

// arcsine returns asin(x), for an x from 0 to 1, as whole steps of the table of sines and a rest.
//
//redline:inline
func arcsine(x float64) (steps float64, rest pair) {
	// Turn the point (leg, x) of the unit circle back by about the nearest step, and its height is the sine of the rest.
	leg := pair{1, 0}.minus(product(x, x)).sqrt()
	lesser := min(x, leg.high)
	steps, index := nearest(magic.FMA(lesser*lesser, 0.21*lesser, lesser), halfTurn/piHigh)
	if x > leg.high {
		steps, index = float64(quarterTurn)-steps, quarterTurn-index
	}
	u := sines[(index+quarterTurn)&(turn-1)].timesFloat(x).minus(sines[index&(turn-1)].times(leg))
	square := u.high * u.high
	series := magic.FMA(square, magic.FMA(square, magic.FMA(square, magic.FMA(square, 63.0/2816, 35.0/1152), 5.0/112), 3.0/40), 1.0/6)
	return steps, pair{u.high, magic.FMA(u.high*square, series, u.low)}
}

// turned rounds the sum of whole steps and a rest.
//
//redline:inline
func turned(steps float64, rest pair) float64 {
	whole := pair{piHigh / halfTurn, piLow / halfTurn}.timesFloat(steps)
	s := orderedSum(whole.high, rest.high)
	return s.high + (s.low + (whole.low + rest.low))
}

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	switch a := magic.Abs(x); {
	case a < tiny:
		return x
	case a <= 1:
		return timesSign(turned(arcsine(a)), x)
	}
	return outOfDomain(x)
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if !(magic.Abs(x) <= 1) {
		return outOfDomain(x)
	}
	steps, rest := arcsine(magic.Abs(x))
	sign := timesSign(-1, x)
	return turned(magic.FMA(sign, steps, float64(quarterTurn)), rest.scaled(sign))
}
