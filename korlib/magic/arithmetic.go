package magic

import (
	"math"
	"math/bits"
	"unsafe"
)

// PopCount returns how many bits of x are one.
//
//redline:intrinsic
func PopCount[T Word](x T) int { return bits.OnesCount64(uint64(x) << (64 - 8*unsafe.Sizeof(x))) }

// LeadingZeros returns how many zeros stand above the highest one of x. For zero it is T's width.
//
//redline:intrinsic
func LeadingZeros[T Word](x T) int {
	if unsafe.Sizeof(x) == 4 {
		return bits.LeadingZeros32(uint32(x))
	}
	return bits.LeadingZeros64(uint64(x))
}

// TrailingZeros returns how many zeros stand below the lowest one of x. For zero it is T's width.
//
//redline:intrinsic
func TrailingZeros[T Word](x T) int {
	return min(bits.TrailingZeros64(uint64(x)), 8*int(unsafe.Sizeof(x)))
}

// RotateLeft rotates x by count, modulo T's width.
//
//redline:intrinsic
func RotateLeft[T Word](x T, count int) T {
	if unsafe.Sizeof(x) == 4 {
		return T(bits.RotateLeft32(uint32(x), count))
	}
	return T(bits.RotateLeft64(uint64(x), count))
}

// ByteSwap reverses the bytes of x.
//
//redline:intrinsic
func ByteSwap[T Word](x T) T { return T(bits.ReverseBytes64(uint64(x)) >> (64 - 8*unsafe.Sizeof(x))) }

// MultiplyHigh returns the upper half of the 128-bit product.
//
//redline:intrinsic
func MultiplyHigh(a, b uint64) uint64 {
	high, _ := bits.Mul64(a, b)
	return high
}

// Float64Bits returns the IEEE 754 encoding of x.
//
//redline:intrinsic
func Float64Bits(x float64) uint64 { return math.Float64bits(x) }

// Float64FromBits returns the number with that IEEE 754 encoding.
//
//redline:intrinsic
func Float64FromBits(encoding uint64) float64 { return math.Float64frombits(encoding) }

// Float32Bits returns the IEEE 754 encoding of x.
//
//redline:intrinsic
func Float32Bits(x float32) uint32 { return math.Float32bits(x) }

// Float32FromBits returns the number with that IEEE 754 encoding.
//
//redline:intrinsic
func Float32FromBits(encoding uint32) float32 { return math.Float32frombits(encoding) }

// Abs clears the sign of x.
//
//redline:intrinsic
func Abs(x float64) float64 { return math.Abs(x) }

// Sqrt returns the correctly rounded square root.
//
//redline:intrinsic
func Sqrt(x float64) float64 { return math.Sqrt(x) }

// Floor rounds down to an integer.
//
//redline:intrinsic
func Floor(x float64) float64 { return math.Floor(x) }

// Ceil rounds up to an integer.
//
//redline:intrinsic
func Ceil(x float64) float64 { return math.Ceil(x) }

// Trunc rounds toward zero to an integer.
//
//redline:intrinsic
func Trunc(x float64) float64 { return math.Trunc(x) }

// RoundEven rounds to the nearest integer, and a tie to the even one.
//
//redline:intrinsic
func RoundEven(x float64) float64 { return math.RoundToEven(x) }

// FMA returns a*b + c, rounded once. The compiler fuses nothing else.
//
//redline:intrinsic
func FMA(a, b, c float64) float64 { return math.FMA(a, b, c) }
