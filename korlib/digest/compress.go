package digest

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

// In all of these, a step changes one or two words of the state, and the next
// step takes the words in a rotated order. Each loop holds a whole turn of that.

type word interface{ uint32 | uint64 }

//redline:inline
func choose[T word](x, y, z T) T { return z ^ x&(y^z) }

//redline:inline
func majority[T word](x, y, z T) T { return x&y | z&(x|y) }

//redline:nobounds
func compressMD5(state *[8]uint32, block *[16]uint32) {
	a, b, c, d := state[0], state[1], state[2], state[3]
	for i := 0; i < 16; i += 4 {
		a = b + magic.RotateLeft(a+block[i]+sines[i]+choose(b, c, d), 7)
		d = a + magic.RotateLeft(d+block[i+1]+sines[i+1]+choose(a, b, c), 12)
		c = d + magic.RotateLeft(c+block[i+2]+sines[i+2]+choose(d, a, b), 17)
		b = c + magic.RotateLeft(b+block[i+3]+sines[i+3]+choose(c, d, a), 22)
	}
	for i := 16; i < 32; i += 4 {
		a = b + magic.RotateLeft(a+block[(5*i+1)&15]+sines[i]+c&^d+b&d, 5)
		d = a + magic.RotateLeft(d+block[(5*i+6)&15]+sines[i+1]+b&^c+a&c, 9)
		c = d + magic.RotateLeft(c+block[(5*i+11)&15]+sines[i+2]+a&^b+d&b, 14)
		b = c + magic.RotateLeft(b+block[(5*i)&15]+sines[i+3]+d&^a+c&a, 20)
	}
	for i := 32; i < 48; i += 4 {
		a = b + magic.RotateLeft(a+block[(3*i+5)&15]+sines[i]+(c^d^b), 4)
		d = a + magic.RotateLeft(d+block[(3*i+8)&15]+sines[i+1]+(b^c^a), 11)
		c = d + magic.RotateLeft(c+block[(3*i+11)&15]+sines[i+2]+(a^b^d), 16)
		b = c + magic.RotateLeft(b+block[(3*i+14)&15]+sines[i+3]+(d^a^c), 23)
	}
	for i := 48; i < 64; i += 4 {
		a = b + magic.RotateLeft(a+block[(7*i)&15]+sines[i]+(c^(b|^d)), 6)
		d = a + magic.RotateLeft(d+block[(7*i+7)&15]+sines[i+1]+(b^(a|^c)), 10)
		c = d + magic.RotateLeft(c+block[(7*i+14)&15]+sines[i+2]+(a^(d|^b)), 15)
		b = c + magic.RotateLeft(b+block[(7*i+5)&15]+sines[i+3]+(d^(c|^a)), 21)
	}
	state[0] += a
	state[1] += b
	state[2] += c
	state[3] += d
}

//redline:nobounds
func compressSHA1(state *[8]uint32, block *[16]uint32) {
	var schedule [80]uint32
	for i := range block {
		schedule[i] = magic.ByteSwap(block[i])
	}
	for i := 16; i < 80; i++ {
		schedule[i] = magic.RotateLeft(schedule[i-16]^schedule[i-14]^schedule[i-8]^schedule[i-3], 1)
	}
	a, b, c, d, e := state[0], state[1], state[2], state[3], state[4]
	a, b, c, d, e = roundSHA1(0, &schedule, a, b, c, d, e)
	a, b, c, d, e = roundSHA1(1, &schedule, a, b, c, d, e)
	a, b, c, d, e = roundSHA1(2, &schedule, a, b, c, d, e)
	a, b, c, d, e = roundSHA1(3, &schedule, a, b, c, d, e)
	state[0] += a
	state[1] += b
	state[2] += c
	state[3] += d
	state[4] += e
}

//redline:inline
//redline:nobounds
func roundSHA1(round int, schedule *[80]uint32, a, b, c, d, e uint32) (_, _, _, _, _ uint32) {
	for i := 20 * round; i < 20*round+20; i += 5 {
		b, e = stepSHA1(round, a, b, c, d, e+schedule[i])
		a, d = stepSHA1(round, e, a, b, c, d+schedule[i+1])
		e, c = stepSHA1(round, d, e, a, b, c+schedule[i+2])
		d, b = stepSHA1(round, c, d, e, a, b+schedule[i+3])
		c, a = stepSHA1(round, b, c, d, e, a+schedule[i+4])
	}
	return a, b, c, d, e
}

//redline:inline
func stepSHA1(round int, a, b, c, d, e uint32) (newB, newE uint32) {
	switch round {
	case 0:
		e += 0x5a827999 + choose(b, c, d)
	case 1:
		e += 0x6ed9eba1 + (b ^ c ^ d)
	case 2:
		e += 0x8f1bbcdc + majority(b, c, d)
	default:
		e += 0xca62c1d6 + (b ^ c ^ d)
	}
	return magic.RotateLeft(b, 30), e + magic.RotateLeft(a, 5)
}

// pick returns SHA-256's parameter or SHA-512's, by the size of their words.
//
//redline:inline
func pick[T word](narrow, wide int) int {
	if unsafe.Sizeof(T(0)) == 4 {
		return narrow
	}
	return wide
}

//redline:inline
func rotateRight[T word](x T, narrow, wide int) T {
	return magic.RotateLeft(x, pick[T](32-narrow, 64-wide))
}

//redline:nobounds
func compressSHA2[T word](state *[8]T, block *[16]T) {
	steps := pick[T](64, 80)
	var schedule [80]T
	for i := range block {
		schedule[i] = magic.ByteSwap(block[i])
	}
	a, b, c, d, e, f, g, h := state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
	for i := 0; i < steps; i += 8 {
		extends := i+16 < steps
		d, h = stepSHA2(&schedule, i, extends, a, b, c, d, e, f, g, h)
		c, g = stepSHA2(&schedule, i+1, extends, h, a, b, c, d, e, f, g)
		b, f = stepSHA2(&schedule, i+2, extends, g, h, a, b, c, d, e, f)
		a, e = stepSHA2(&schedule, i+3, extends, f, g, h, a, b, c, d, e)
		h, d = stepSHA2(&schedule, i+4, extends, e, f, g, h, a, b, c, d)
		g, c = stepSHA2(&schedule, i+5, extends, d, e, f, g, h, a, b, c)
		f, b = stepSHA2(&schedule, i+6, extends, c, d, e, f, g, h, a, b)
		e, a = stepSHA2(&schedule, i+7, extends, b, c, d, e, f, g, h, a)
	}
	*state = [8]T{state[0] + a, state[1] + b, state[2] + c, state[3] + d, state[4] + e, state[5] + f, state[6] + g, state[7] + h}
}

//redline:inline
//redline:nobounds
func stepSHA2[T word](schedule *[80]T, i int, extends bool, a, b, c, d, e, f, g, h T) (newD, newH T) {
	if extends { // a step is one long chain, which leaves the processor room for this
		x, y := schedule[i+1], schedule[i+14]
		schedule[i+16] = schedule[i] + schedule[i+9] +
			(rotateRight(x, 7, 1) ^ rotateRight(x, 18, 8) ^ x>>pick[T](3, 7)) +
			(rotateRight(y, 17, 19) ^ rotateRight(y, 19, 61) ^ y>>pick[T](10, 6))
	}
	h += schedule[i] + T(cubeRoots[i]>>pick[T](32, 0)) + choose(e, f, g)
	h += rotateRight(e, 6, 14) ^ rotateRight(e, 11, 18) ^ rotateRight(e, 25, 41)
	return d + h, h + majority(a, b, c) + (rotateRight(a, 2, 28) ^ rotateRight(a, 13, 34) ^ rotateRight(a, 22, 39))
}
