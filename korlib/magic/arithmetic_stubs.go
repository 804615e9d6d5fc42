package magic

import "math/bits"

// DivideWide divides a 128-bit number. The divisor must be greater than high.
//
//redline:stub
func DivideWide(low, high, divisor uint64) (quotient, remainder uint64) {
	return bits.Div64(high, low, divisor)
}

// CompressSHA1 takes one or more blocks into a state, on a processor that has the SHA extensions.
//
//redline:stub
func CompressSHA1(state *[8]uint32, data *byte, blocks int) { lacking[int]() }

// CompressSHA256 is the same for SHA-256, whose constants are the high halves of SHA-512's.
//
//redline:stub
func CompressSHA256(state *[8]uint32, data *byte, blocks int, constants *[80]uint64) { lacking[int]() }

// Identify runs CPUID. The fake processor has no features.
//
//redline:stub
func Identify(leaf, subleaf uint32) (a, b, c, d uint32) { return 0, 0, 0, 0 }
