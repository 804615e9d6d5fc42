package zlib

import (
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
)

// A Flush says how much a call of Deflate must finish.
type Flush int32

// The kinds of flush, with zlib's values.
const (
	NoFlush Flush = 0
	Sync    Flush = 2 // all the input so far can be decoded from the output
	Finish  Flush = 4
)

// zlib's strategies.
const (
	huffmanOnly = 2
	runLength   = 3
	fixedCodes  = 4
)

const (
	defaultLevel = 6
	// blockSize bytes of input make a block, so that it always can be a stored one.
	blockSize = 1<<16 - 1
)

// A deflater gathers a block of input, and compresses it in one go.
type deflater struct {
	level, strategy int32
	checksum        checksum
	synced          bool // nothing has come in since the last Sync
	finished        bool

	// input has the history up to start, then the block up to end, and room to read past that.
	start, end int
	input      [windowSize + blockSize + 8]byte
	matcher    matcher
	block      block

	writer bitWriter
	sent   int
	output [blockSize + 64]byte
}

// StartDeflate readies s. The arguments are those of zlib's deflateInit2.
func StartDeflate(s *Stream, level, windowBits, strategy int32) Status {
	f, bits, ok := parseWindowBits(windowBits)
	if level == -1 {
		level = defaultLevel
	}
	if !ok || level < 0 || level > 9 || strategy < 0 || strategy > fixedCodes {
		return BadArgument
	}
	z := native.New[deflater]()
	if s.state = magic.AddressOf(z); z == nil {
		return OutOfMemory
	}
	z.level, z.strategy, z.checksum = level, strategy, newChecksum(f)
	z.matcher.effort, z.matcher.reach = efforts[level], 1<<bits
	switch strategy {
	case huffmanOnly:
		z.matcher.reach = 0
	case runLength:
		z.matcher.reach = 1
	}
	z.writer.next = magic.AddressOf(&z.output)
	z.writeHeader(bits)
	return OK
}

// Deflate compresses until the input runs out and the flush is done, or the output is full.
func Deflate(s *Stream, flush Flush) Status {
	if s.state == 0 || flush != NoFlush && flush != Sync && flush != Finish {
		return BadArgument
	}
	z, inSize, outSize := magic.At[deflater](s.state), s.InSize, s.OutSize
	for z.drain(s) {
		if z.finished {
			return StreamEnd
		}
		if !z.advance(s, flush) {
			break
		}
	}
	if s.InSize == inSize && s.OutSize == outSize {
		return NoProgress
	}
	return OK
}

// drain hands out the output, and reports whether that was all of it.
func (z *deflater) drain(s *Stream) bool {
	written := int(z.writer.next - magic.AddressOf(&z.output))
	if z.sent += s.emit(z.output[z.sent:written]); z.sent < written {
		return false
	}
	z.sent, z.writer.next = 0, magic.AddressOf(&z.output)
	return true
}

// advance takes input or writes a block, and reports whether there was anything to do.
func (z *deflater) advance(s *Stream, flush Flush) bool {
	limit := min(z.start+blockSize, windowSize+blockSize)
	switch {
	case s.InSize > 0 && z.end < limit:
		count := copy(z.input[z.end:limit], s.input())
		z.checksum.add(z.input[z.end : z.end+count])
		s.consume(count)
		z.end, z.synced = z.end+count, false
	case s.InSize > 0:
		z.writeBlock(false)
		z.slide()
	case flush == Finish:
		z.writeBlock(true)
		z.writeTrailer()
		z.finished = true
	case flush == Sync && !z.synced:
		z.writeBlock(false)
		z.writer.putStored(nil, false)
		z.synced = true
	default:
		return false
	}
	return true
}

// slide keeps only the history that a match can reach.
func (z *deflater) slide() {
	dropped := max(z.end-windowSize, 0)
	z.end = copy(z.input[:], z.input[dropped:z.end])
	z.start = z.end
	z.matcher.origin += uint16(dropped)
}

func (z *deflater) writeBlock(isLast bool) {
	data := z.input[z.start:z.end]
	switch {
	case len(data) == 0 && !isLast:
	case z.level == 0:
		z.writer.putStored(data, isLast)
	default:
		z.block.reset()
		z.matcher.parse(&z.block, magic.AddressOf(&z.input), z.start, z.end)
		z.block.write(&z.writer, data, isLast, z.strategy == fixedCodes)
	}
	z.start = z.end
}
