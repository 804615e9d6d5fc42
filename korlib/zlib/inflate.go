package zlib

import (
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
)

// A stage is what an inflater reads next.
type stage uint8

const (
	atHeader stage = iota
	atGzipField
	atBlock
	atStoredLength
	inStored
	atCodeSizes
	atLengthCode
	atCodeLengths
	inSymbols
	atTrailer
	stopped // for the reason in status
)

// An inflater goes by steps, each of which either has all its bits or reads none.
type inflater struct {
	progress
	literals, distances decoder
	lengths             codeLengths
	// window has the history, and after it what is decoded and not yet handed
	// out. A match may run past windowEnd, and is copied by whole words.
	window [windowEnd + maxMatch + 8]byte
}

const windowEnd = 3 * windowSize

// progress is the part of an inflater that starts afresh with each stream.
type progress struct {
	stage      stage
	status     Status
	checksum   checksum
	windowBits int32

	bits     uint64 // above the first count of them are zeros, or the input's next bits
	count    uint
	in, end  magic.Address
	sent     int // of the window
	written  int
	isLast   bool // block
	hasFixed bool // the decoders hold the fixed codes

	index, remaining                          int // within a stage
	literalCount, distanceCount, lengthsCount int
	gzip                                      gzipHeader
}

// StartInflate readies s, which may have been inflating, for a new stream.
func StartInflate(s *Stream, windowBits int32) Status {
	f, bits, ok := parseWindowBits(windowBits)
	if !ok {
		return BadArgument
	}
	if s.state == 0 {
		if s.state = magic.AddressOf(native.New[inflater]()); s.state == 0 {
			return OutOfMemory
		}
	}
	magic.At[inflater](s.state).progress = progress{checksum: newChecksum(f), windowBits: bits}
	return OK
}

// Inflate decodes until the input runs out, the output is full or the stream
// stops. It consumes nothing beyond the stream's end.
func Inflate(s *Stream) Status {
	if s.state == 0 {
		return BadArgument
	}
	z, inSize, outSize := magic.At[inflater](s.state), s.InSize, s.OutSize
	for starved := false; ; {
		z.sent += s.emit(z.window[z.sent:z.written])
		if z.sent == z.written && z.stage == stopped {
			return z.status
		}
		if starved || s.OutSize == 0 {
			break
		}
		if z.written >= windowEnd {
			z.written = copy(z.window[:], z.window[z.written-windowSize:z.written])
			z.sent = z.written
		}
		starved = z.fillWindow(s)
	}
	if s.InSize == inSize && s.OutSize == outSize {
		return NoProgress
	}
	return OK
}

// fillWindow takes steps until the window is full or the stream stops, or else
// reports that the input ran out.
func (z *inflater) fillWindow(s *Stream) (starved bool) {
	z.in, z.end = s.In, s.In+magic.Address(s.InSize)
	for !starved && z.stage != stopped && z.written < windowEnd {
		from := z.written
		starved = !z.step()
		z.checksum.add(z.window[from:z.written])
	}
	if !starved {
		// Whole bytes that were read ahead go back. They are all from this input,
		// since a step that starves needs every bit that it leaves behind.
		ahead := min(z.count/8, uint(z.in-s.In))
		z.in, z.count = z.in-magic.Address(ahead), z.count-8*ahead
	}
	z.bits = lowBits(z.bits, z.count)
	s.consume(int(z.in - s.In))
	return starved
}

// step reports whether it had enough input.
func (z *inflater) step() bool {
	switch z.stage {
	case atHeader:
		return z.readHeader()
	case atGzipField:
		return z.readGzipByte()
	case atBlock:
		return z.readBlockHeader()
	case atStoredLength:
		return z.readStoredLength()
	case inStored:
		return z.copyStored()
	case atCodeSizes:
		return z.readCodeSizes()
	case atLengthCode:
		return z.readLengthCode()
	case atCodeLengths:
		return z.readCodeLength()
	case inSymbols:
		return z.readSymbols()
	}
	return z.readTrailer()
}

// refill reads ahead to at least 56 bits, or to the end of the input.
//
//redline:inline
func refill(bits uint64, count uint, in, end magic.Address) (uint64, uint, magic.Address) {
	if in+8 <= end {
		return bits | load64(in)<<(count&63), count | 56, in + magic.Address(7-count/8)
	}
	for ; count < 56 && in < end; in++ {
		bits |= uint64(*magic.At[uint8](in)) << (count & 63)
		count += 8
	}
	return bits, count, in
}

// has reports whether the input has count more bits.
func (z *inflater) has(count uint) bool {
	z.bits, z.count, z.in = refill(z.bits, z.count, z.in, z.end)
	return z.count >= count
}

func (z *inflater) take(count uint) int {
	value := lowBits(z.bits, count)
	z.bits, z.count = z.bits>>count, z.count-count
	return int(value)
}

func (z *inflater) enter(next stage) bool {
	z.stage, z.index = next, 0
	return true
}

func (z *inflater) stop(status Status) bool {
	z.status = status
	return z.enter(stopped)
}

func (z *inflater) endBlock() bool {
	if !z.isLast {
		return z.enter(atBlock)
	}
	z.take(z.count % 8)
	return z.enter(atTrailer)
}

func (z *inflater) readBlockHeader() bool {
	if !z.has(3) {
		return false
	}
	z.isLast = z.take(1) != 0
	switch z.take(2) {
	case storedBlock:
		z.take(z.count % 8)
		return z.enter(atStoredLength)
	case dynamicBlock:
		z.hasFixed = false
		return z.enter(atCodeSizes)
	case fixedBlock:
		if !z.hasFixed {
			z.lengths.setFixed()
			z.hasFixed = z.literals.build(z.lengths[:fixedLiterals]) && z.distances.build(z.lengths[fixedLiterals:])
		}
		return z.enter(inSymbols)
	}
	return z.stop(BadData)
}

func (z *inflater) readStoredLength() bool {
	if !z.has(32) {
		return false
	}
	if z.remaining = z.take(16); z.remaining^z.take(16) != 0xffff {
		return z.stop(BadData)
	}
	return z.enter(inStored)
}

func (z *inflater) copyStored() bool {
	switch {
	case z.remaining == 0:
		return z.endBlock()
	case z.count > 0:
		z.window[z.written] = byte(z.take(8))
		z.written++
		z.remaining--
		return true
	}
	size := min(z.remaining, int(z.end-z.in), windowEnd-z.written)
	magic.Copy(magic.AddressOf(&z.window[z.written]), z.in, uintptr(size))
	z.bits, z.in, z.written, z.remaining = 0, z.in+magic.Address(size), z.written+size, z.remaining-size
	return size > 0
}

func (z *inflater) readCodeSizes() bool {
	if !z.has(14) {
		return false
	}
	z.literalCount = firstLength + z.take(5)
	z.distanceCount = 1 + z.take(5)
	z.lengthsCount = 4 + z.take(4)
	if z.literalCount > literalSymbols || z.distanceCount > distanceSymbols {
		return z.stop(BadData)
	}
	clear(z.lengths[:lengthSymbols])
	return z.enter(atLengthCode)
}

// readLengthCode builds the code of lengths in the decoder for distances, which is free until then.
func (z *inflater) readLengthCode() bool {
	for ; z.index < z.lengthsCount; z.index++ {
		if !z.has(3) {
			return false
		}
		z.lengths[lengthOrder[z.index]] = uint8(z.take(3))
	}
	if !z.distances.build(z.lengths[:lengthSymbols]) {
		return z.stop(BadData)
	}
	return z.enter(atCodeLengths)
}

func (z *inflater) readCodeLength() bool {
	z.has(0)
	symbol, size := z.distances.decode(z.bits)
	length, run := uint8(symbol), band{base: 1}
	if symbol >= repeatLast && symbol <= manyZeros {
		length, run = 0, runBands[symbol-repeatLast]
	}
	if z.count < size+uint(run.extra) {
		return false
	}
	z.take(size)
	end, total := z.index+int(run.base)+z.take(uint(run.extra)), z.literalCount+z.distanceCount
	if symbol == noSymbol || end > total || symbol == repeatLast && z.index == 0 {
		return z.stop(BadData)
	}
	if symbol == repeatLast {
		length = z.lengths[z.index-1]
	}
	for ; z.index < end; z.index++ {
		z.lengths[z.index] = length
	}
	if end < total {
		return true
	}
	if z.lengths[endOfBlock] == 0 || !z.literals.build(z.lengths[:z.literalCount]) || !z.distances.build(z.lengths[z.literalCount:total]) {
		return z.stop(BadData)
	}
	return z.enter(inSymbols)
}

// readSymbols is the inner loop. A match takes at most 48 bits, so one refill covers it.
//
//redline:nobounds
func (z *inflater) readSymbols() (fed bool) {
	window := magic.AddressOf(&z.window)
	bits, count, in, out := z.bits, z.count, z.in, window+magic.Address(z.written)
	symbol := uint(0)
	for fed = true; out < window+windowEnd; {
		bits, count, in = refill(bits, count, in, z.end)
		var used uint
		if symbol, used = z.literals.decode(bits); used > count {
			fed = false
			break
		}
		if symbol < endOfBlock {
			*magic.At[byte](out) = byte(symbol)
			bits, count, out = bits>>(used&63), count-used, out+1
			continue
		}
		if symbol-firstLength >= literalSymbols-firstLength {
			bits, count = bits>>(used&63), count-used
			break
		}
		length, used := lengthBands[symbol-firstLength].read(bits, used)
		distanceSymbol, size := z.distances.decode(bits >> (used & 63))
		distance := ^magic.Address(0)
		if used += size; distanceSymbol < distanceSymbols {
			distance, used = distanceBands[distanceSymbol].read(bits, used)
		}
		if used > count {
			fed = false
			break
		}
		if distance > out-window {
			symbol = noSymbol
			break
		}
		copyMatch(out, distance, length)
		bits, count, out = bits>>(used&63), count-used, out+length
	}
	z.bits, z.count, z.in, z.written = bits, count, in, int(out-window)
	switch {
	case fed && symbol == endOfBlock:
		return z.endBlock()
	case fed && symbol >= literalSymbols:
		return z.stop(BadData)
	}
	return fed
}

// read returns the value whose extra bits follow the first used of bits, and how many that uses in all.
//
//redline:inline
func (b band) read(bits uint64, used uint) (magic.Address, uint) {
	return magic.Address(b.base) + magic.Address(lowBits(bits>>(used&63), uint(b.extra))), used + uint(b.extra)
}

//redline:inline
func copyMatch(out, distance, length magic.Address) {
	end := out + length
	if distance >= 8 {
		for ; out < end; out += 8 {
			*magic.At[uint64](out) = load64(out - distance)
		}
		return
	}
	for ; out < end; out++ {
		*magic.At[byte](out) = *magic.At[byte](out - distance)
	}
}
