package libm

import "github.com/redline/redline/korlib/magic"

// Past this ratio of its coordinates, a point's angle is that of an axis or the ratio itself.
const steep = 0x1p64

// direction returns the angle of the point (x, y), or of (-x, y) if mirrored.
// Neither coordinate is negative, and the larger is far from overflow and underflow.
//
//redline:noinline
func direction(y, x pair, mirrored bool) float64 {
	axis, sign := pair{}, 1.0
	if y.high > x.high {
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
	n, index := nearest(y.high/x.high, steps)
	slope := n * (1 / steps)
	u := y.minus(x.timesFloat(slope)).over(x.plus(y.timesFloat(slope)))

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
	return timesSign(direction(pair{a, 0}, pair{1, 0}, false), x)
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
	return timesSign(direction(pair{rise, 0}, pair{run, 0}, isNegative(x)), y)
}

// otherLeg returns sqrt(1 - x^2).
func otherLeg(x float64) pair { return pair{1, 0}.minus(product(x, x)).sqrt() }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	switch a := magic.Abs(x); {
	case a < tiny:
		return x
	case a <= 1:
		return timesSign(direction(pair{a, 0}, otherLeg(a), false), x)
	}
	return outOfDomain(x)
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if a := magic.Abs(x); a <= 1 {
		return direction(otherLeg(a), pair{a, 0}, x < 0)
	}
	return outOfDomain(x)
}
