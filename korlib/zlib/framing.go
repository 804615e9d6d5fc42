package zlib

// A gzipHeader is how far an inflater has read one.
type gzipHeader struct {
	pending uint8 // the flags of the fields still to come
	value   int   // of the last two bytes
	sum     uint32
}

// The flags of a gzip header. The last stands for the ten bytes that it always has.
const (
	gzipHasSum     = 1 << 1
	gzipHasExtra   = 1 << 2
	gzipHasName    = 1 << 3
	gzipHasComment = 1 << 4
	gzipReserved   = 7 << 5
	gzipHasStart   = 1 << 7

	gzipStartSize = 10
)

func (z *inflater) readHeader() bool {
	switch z.checksum.format {
	case bare:
		return z.enter(atBlock)
	case gzipFormat:
		z.gzip.pending = gzipHasStart
		return z.enter(atGzipField)
	}
	if !z.has(16) {
		return false
	}
	const hasDictionary = 1 << 5
	method := z.take(8)
	flags := z.take(8)
	switch {
	case (method<<8|flags)%31 != 0 || method&15 != deflateMethod || int32(method>>4+8) > z.windowBits:
		return z.stop(BadData)
	case flags&hasDictionary != 0:
		return z.stop(NeedDictionary)
	}
	return z.enter(atBlock)
}

func (z *inflater) readGzipByte() bool {
	h := &z.gzip
	if h.pending == 0 {
		return z.enter(atBlock)
	}
	if !z.has(8) {
		return false
	}
	next := [1]byte{byte(z.take(8))}
	h.value = h.value>>8 | int(next[0])<<8
	z.index++
	if h.pending != gzipHasSum {
		h.sum = CRC32(h.sum, next[:])
	}

	field, ended, bad := uint8(gzipHasSum), z.index == 2, false
	switch {
	case h.pending&gzipHasStart != 0:
		field, ended = gzipHasStart, z.index == gzipStartSize
		bad = z.index == 2 && h.value != gzipMagic
		if z.index == 4 {
			bad = uint8(h.value) != deflateMethod || next[0]&gzipReserved != 0
			h.pending |= next[0] & (gzipHasSum | gzipHasExtra | gzipHasName | gzipHasComment)
		}
	case h.pending&gzipHasExtra != 0:
		if z.index == 2 {
			z.remaining = h.value
		}
		field, ended = gzipHasExtra, z.index >= 2 && z.index == 2+z.remaining
	case h.pending&gzipHasName != 0:
		field, ended = gzipHasName, next[0] == 0
	case h.pending&gzipHasComment != 0:
		field, ended = gzipHasComment, next[0] == 0
	default:
		bad = ended && h.value != int(uint16(h.sum))
	}
	if bad {
		return z.stop(BadData)
	}
	if ended {
		h.pending, z.index = h.pending&^field, 0
	}
	return true
}

func (z *inflater) readTrailer() bool {
	want, size := z.checksum.trailer()
	for ; z.index < size; z.index += 4 {
		if !z.has(32) {
			return false
		}
		if uint32(z.take(32)) != uint32(want>>(8*z.index)) {
			return z.stop(BadData)
		}
	}
	return z.stop(StreamEnd)
}

// writeHeader writes the same bytes as zlib.
func (z *deflater) writeHeader(windowBits int32) {
	isFastest := z.level < 2 || z.strategy >= huffmanOnly
	switch z.checksum.format {
	case gzipFormat:
		const best, fastest, unix = 2, 4, 3
		effort := uint64(0)
		if z.level == 9 {
			effort = best
		} else if isFastest {
			effort = fastest
		}
		z.writer.put(gzipMagic|deflateMethod<<16, 32)
		z.writer.put(0, 32) // no time
		z.writer.put(effort|unix<<8, 16)
	case zlibFormat:
		effort := uint64(1)
		if isFastest {
			effort = 0
		} else if z.level >= defaultLevel {
			effort = min(uint64(z.level)-4, 3)
		}
		method := uint64(windowBits-8)<<4 | deflateMethod
		z.writer.put(method, 8)
		z.writer.put(effort<<6+31-(method<<8|effort<<6)%31, 8)
	}
}

func (z *deflater) writeTrailer() {
	z.writer.align()
	bytes, count := z.checksum.trailer()
	for i := range count {
		z.writer.put(bytes>>(8*i)&0xff, 8)
	}
}
