package zlib

import "github.com/redline/redline/korlib/magic"

// A checksum sums the plain data as its format's trailer does.
type checksum struct {
	format    format
	sum, size uint32
}

func newChecksum(f format) checksum {
	if f == zlibFormat {
		return checksum{format: f, sum: 1}
	}
	return checksum{format: f}
}

func (c *checksum) add(data []byte) {
	c.size += uint32(len(data))
	switch c.format {
	case zlibFormat:
		c.sum = adler32(c.sum, data)
	case gzipFormat:
		c.sum = CRC32(c.sum, data)
	}
}

// trailer returns the bytes that end the stream, the first in the lowest bits, and their number.
func (c *checksum) trailer() (bytes uint64, count int) {
	switch c.format {
	case zlibFormat:
		return uint64(magic.ByteSwap(c.sum)), 4
	case gzipFormat:
		return uint64(c.size)<<32 | uint64(c.sum), 8
	}
	return 0, 0
}

func adler32(sum uint32, data []byte) uint32 {
	const modulus, safeRun = 65521, 1 << 20
	low, high := uint64(sum&0xffff), uint64(sum>>16)
	for len(data) > 0 {
		run := data[:min(len(data), safeRun)]
		for _, b := range run {
			low += uint64(b)
			high += low
		}
		low, high, data = low%modulus, high%modulus, data[len(run):]
	}
	return uint32(high<<16 | low)
}

// remainders[n][b] is the remainder of the byte b followed by n zeros. Threads
// that race to fill it in write the same values.
var (
	remainders     [8][256]uint32
	haveRemainders bool
)

func computeRemainders() {
	const polynomial = 0xedb88320
	for b := range 256 {
		remainder := uint32(b)
		for n := range remainders {
			for range 8 {
				remainder = remainder>>1 ^ polynomial&-(remainder&1)
			}
			remainders[n][b] = remainder
		}
	}
	magic.StoreVolatile(&haveRemainders, true)
}

// CRC32 continues the checksum of gzip and zip over data.
func CRC32(sum uint32, data []byte) uint32 {
	if !magic.LoadVolatile(&haveRemainders) {
		computeRemainders()
	}
	r := &remainders
	sum = ^sum
	for ; len(data) >= 8; data = data[8:] {
		eight := load64(magic.AddressOf(&data[0]))
		low, high := uint32(eight)^sum, uint32(eight>>32)
		sum = r[3][uint8(high)] ^ r[2][uint8(high>>8)] ^ r[1][uint8(high>>16)] ^ r[0][high>>24] ^
			(r[7][uint8(low)] ^ r[6][uint8(low>>8)]) ^ (r[5][uint8(low>>16)] ^ r[4][low>>24])
	}
	for _, b := range data {
		sum = sum>>8 ^ r[0][uint8(sum)^b]
	}
	return ^sum
}
