// Package zlib does what .NET asks of the C library of that name: Deflate (RFC 1951),
// bare or in the zlib (RFC 1950) or gzip (RFC 1952) format. It may import magic
// and native. Start with Stream, then Inflate or Deflate.
//
// Both directions work a large piece at a time in buffers of their own, and then
// hand that out as the caller makes room. So only reading input has to be resumable.
package zlib

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
)

// A Stream is the class library's ZLibNative.ZStream.
type Stream struct {
	In, Out         magic.Address
	_               magic.Address // a message, which .NET shows only for misuse
	state           magic.Address // an inflater or a deflater, in native memory
	InSize, OutSize uint32
}

// A Status is one of zlib's return codes.
type Status int32

// The statuses.
const (
	OK             Status = 0
	StreamEnd      Status = 1
	NeedDictionary Status = 2
	BadArgument    Status = -2
	BadData        Status = -3
	OutOfMemory    Status = -4
	NoProgress     Status = -5
)

func (s *Stream) input() []byte { return unsafe.Slice(magic.At[byte](s.In), s.InSize) }

func (s *Stream) consume(count int) {
	s.In += magic.Address(count)
	s.InSize -= uint32(count)
}

// emit outputs as much of data as there is room for, and returns how much that is.
func (s *Stream) emit(data []byte) int {
	count := copy(unsafe.Slice(magic.At[byte](s.Out), s.OutSize), data)
	s.Out += magic.Address(count)
	s.OutSize -= uint32(count)
	return count
}

// End frees s's state.
func End(s *Stream) {
	native.Free(s.state)
	s.state = 0
}

// A format is what surrounds the Deflate data.
type format uint8

const (
	bare format = iota
	zlibFormat
	gzipFormat
)

// parseWindowBits reads zlib's argument: the logarithm of the window's size,
// negated for bare data, and plus 16 for gzip.
func parseWindowBits(argument int32) (f format, bits int32, ok bool) {
	switch {
	case argument < 0:
		f, bits = bare, -argument
	case argument > 15:
		f, bits = gzipFormat, argument-16
	default:
		f, bits = zlibFormat, argument
	}
	return f, bits, bits >= 8 && bits <= 15
}

// Deflate's limits and alphabets.
const (
	windowSize  = 32 << 10
	maxMatch    = 258
	maxCodeBits = 15

	endOfBlock      = 256
	firstLength     = 257
	literalSymbols  = 286 // with the lengths
	distanceSymbols = 30
	lengthSymbols   = 19 // of the code that describes the other two

	storedBlock  = 0
	fixedBlock   = 1
	dynamicBlock = 2

	deflateMethod = 8
	gzipMagic     = 0x8b1f
)

// A band is the lengths or distances that one symbol and its extra bits stand for.
type band struct {
	base  uint16
	extra uint8
}

var lengthBands = [literalSymbols - firstLength]band{
	{3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {8, 0}, {9, 0}, {10, 0}, {11, 1}, {13, 1}, {15, 1}, {17, 1}, {19, 2}, {23, 2}, {27, 2},
	{31, 2}, {35, 3}, {43, 3}, {51, 3}, {59, 3}, {67, 4}, {83, 4}, {99, 4}, {115, 4}, {131, 5}, {163, 5}, {195, 5}, {227, 5}, {258, 0},
}

var distanceBands = [distanceSymbols]band{
	{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 1}, {7, 1}, {9, 2}, {13, 2}, {17, 3}, {25, 3}, {33, 4}, {49, 4}, {65, 5}, {97, 5}, {129, 6},
	{193, 6}, {257, 7}, {385, 7}, {513, 8}, {769, 8}, {1025, 9}, {1537, 9}, {2049, 10}, {3073, 10}, {4097, 11}, {6145, 11},
	{8193, 12}, {12289, 12}, {16385, 13}, {24577, 13},
}

// The code of lengths has three symbols for runs: of the last length, and of zeros.
const repeatLast, fewZeros, manyZeros = 16, 17, 18

var runBands = [3]band{{3, 2}, {3, 3}, {11, 7}}

// lengthOrder is the order in which a block lists the lengths of that code.
var lengthOrder = [lengthSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// The fixed codes are complete, so each has two symbols that mean nothing.
const (
	fixedLiterals  = literalSymbols + 2
	fixedDistances = distanceSymbols + 2
)

// codeLengths holds the lengths of a block's literal code, and straight after them its distance code's.
type codeLengths [fixedLiterals + fixedDistances]uint8

func (l *codeLengths) setFixed() {
	for symbol := range l {
		switch {
		case symbol >= fixedLiterals:
			l[symbol] = 5
		case symbol < 144 || symbol >= 280:
			l[symbol] = 8
		case symbol < endOfBlock:
			l[symbol] = 9
		default:
			l[symbol] = 7
		}
	}
}

//redline:inline
func load64(a magic.Address) uint64 { return *magic.At[uint64](a) }

//redline:inline
func lowBits(bits uint64, count uint) uint64 { return bits & (1<<(count&63) - 1) }
