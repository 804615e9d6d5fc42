package sample

import (
	"unsafe"

	"github.com/redline/redline/korlib/libm"
	"github.com/redline/redline/korlib/magic"
)

type integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | magic.Word
}

var patterns = [...]uint64{
	0, 1, 2, 7, 31, 32, 63, 64, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF,
	1 << 32, 1<<63 - 1, 1 << 63, 1<<63 + 1025, 1<<64 - 1, 1<<64 - 3, 0x0123_4567_89AB_CDEF,
}

func integers(h *hash) {
	for _, a := range patterns {
		for _, b := range patterns {
			arithmetic(h, int8(a), int8(b))
			arithmetic(h, uint8(a), uint8(b))
			arithmetic(h, int16(a), int16(b))
			arithmetic(h, uint16(a), uint16(b))
			arithmetic(h, int32(a), int32(b))
			arithmetic(h, uint32(a), uint32(b))
			arithmetic(h, int(a), int(b))
			arithmetic(h, a, b)
		}
	}
}

func arithmetic[T integer](h *hash, a, b T) {
	h.add(uint64(a+b), uint64(a-b), uint64(a*b), uint64(a&b), uint64(a|b), uint64(a^b), uint64(a&^b), uint64(-a), uint64(^a))
	h.add(uint64(a/7), uint64(a%10), uint64(a/8), uint64(a<<3), uint64(a>>5), uint64(a<<(b&31)), uint64(min(a, b)), uint64(max(a, b, 3)))
	h.add(uint64(int8(a)), uint64(uint16(a)), uint64(int32(a)), uint64(uint32(a)), uint64(unsafe.Sizeof(a)), uint64(unsafe.Alignof(a)))
	h.truths(a == b, a != b, a < b, a <= b, a > b, a >= b)
	h.floats(float64(a), float64(float32(a)))
	if b != 0 {
		h.add(uint64(a/b), uint64(a%b))
	}
	if b >= 0 {
		h.add(uint64(a<<b), uint64(a>>b))
	}
}

func reals() [16]float64 {
	infinity := magic.Float64FromBits(0x7FF << 52)
	return [...]float64{
		0, magic.Float64FromBits(1 << 63), 1, -1, 0.1, 2.5, -3.5, 100.75, 3e9, -1e15, 1.2e19, 1e300, 5e-324,
		infinity, -infinity, infinity * 0,
	}
}

func floats(h *hash) {
	for _, a := range reals() {
		for _, b := range reals() {
			floatArithmetic(h, a, b)
			floatArithmetic(h, float32(a), float32(b))
		}
	}
}

func floatArithmetic[T float32 | float64](h *hash, a, b T) {
	h.floats(float64(a+b), float64(a-b), float64(a*b), float64(a/b), float64(-a), float64(min(a, b)), float64(max(a, b)))
	h.truths(a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b))
	if a > -128 && a < 127 {
		h.add(uint64(int8(a)), uint64(int32(a)))
	}
	if a >= 0 && a < 1<<32 {
		h.add(uint64(uint32(a)))
	}
	if a >= 0 && a < 1<<64 {
		h.add(uint64(a))
	}
	if a > -(1<<63) && a < 1<<63 {
		h.integers(int(a))
	}
}

func intrinsics(h *hash) {
	for _, a := range patterns {
		for _, b := range patterns {
			bitOperations(h, a, b)
			bitOperations(h, uint32(a), uint32(b))
			bitOperations(h, int32(a), int32(b))
			h.add(magic.MultiplyHigh(a, b))
		}
	}
	for _, x := range reals() {
		h.floats(magic.Abs(x), magic.Sqrt(x), magic.Floor(x), magic.Ceil(x), magic.Trunc(x), magic.RoundEven(x), magic.FMA(x, x, -0.01))
		h.floats(float64(magic.Float32FromBits(magic.Float32Bits(float32(x)) ^ 1<<31)))
	}
}

func bitOperations[T magic.Word](h *hash, a, b T) {
	h.integers(magic.PopCount(a), magic.LeadingZeros(a), magic.TrailingZeros(a))
	h.add(uint64(magic.RotateLeft(a, int(b))), uint64(magic.ByteSwap(a)))
	cell := a
	h.add(uint64(magic.CompareExchange(&cell, b, 5)), uint64(magic.ExchangeAdd(&cell, b)), uint64(magic.Exchange(&cell, a)))
	magic.Fence()
	magic.StoreVolatile(&cell, magic.LoadVolatile(&cell)+1)
	h.add(uint64(cell))
}

func mathematics(h *hash) {
	for _, x := range reals() {
		for _, f := range []func(float64) float64{
			libm.Exp, libm.Log, libm.Log2, libm.Log10, libm.Cbrt, libm.Sin, libm.Cos, libm.Tan, libm.Asin, libm.Acos, libm.Atan,
			libm.Sinh, libm.Cosh, libm.Tanh, libm.Asinh, libm.Acosh, libm.Atanh,
		} {
			h.floats(f(x))
		}
		for _, y := range reals() {
			h.floats(libm.Pow(x, y), libm.Atan2(x, y), libm.Remainder(x, y))
		}
	}
}
