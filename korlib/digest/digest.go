// Package digest computes the hashes that .NET takes from OpenSSL: MD5 (RFC 1321),
// SHA-1 and SHA-2 (FIPS 180-4), HMAC (RFC 2104) and PBKDF2 (RFC 8018). It may
// import magic and native. Start with Context.
package digest

import "github.com/redline/redline/korlib/magic"

// An Algorithm is a hash function. Zero is none.
type Algorithm uintptr

// The algorithms.
const (
	MD5 Algorithm = iota + 1
	SHA1
	SHA256
	SHA384
	SHA512
)

const (
	maxSize      = 64
	maxBlockSize = 128
)

var sizes = [...]int{MD5: 16, SHA1: 20, SHA256: 32, SHA384: 48, SHA512: 64}

// Size returns the bytes in a's hashes.
func (a Algorithm) Size() int { return sizes[a] }

func (a Algorithm) blockSize() int {
	if a >= SHA384 {
		return 128
	}
	return 64
}

// A hash is the state of one message.
type hash struct {
	algorithm Algorithm
	length    uint64
	narrow    [8]uint32
	wide      [8]uint64          // for SHA-384 and SHA-512
	partial   [maxBlockSize]byte // the bytes after the last whole block
}

func (h *hash) start(a Algorithm) {
	h.algorithm, h.length = a, 0
	switch a {
	case MD5, SHA1:
		h.narrow = [8]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}
	case SHA256:
		for i := range h.narrow {
			h.narrow[i] = uint32(squareRoots[i] >> 32)
		}
	case SHA384:
		copy(h.wide[:], squareRoots[8:])
	case SHA512:
		copy(h.wide[:], squareRoots[:8])
	}
}

func (h *hash) held() int { return int(h.length) & (h.algorithm.blockSize() - 1) }

func (h *hash) write(data []byte) {
	size, held := h.algorithm.blockSize(), h.held()
	h.length += uint64(len(data))
	if held > 0 {
		taken := copy(h.partial[held:size], data)
		if held+taken < size {
			return
		}
		h.compress(h.partial[:size])
		data = data[taken:]
	}
	whole := len(data) &^ (size - 1)
	if whole > 0 {
		h.compress(data[:whole])
	}
	copy(h.partial[:], data[whole:])
}

// compress takes one or more whole blocks.
func (h *hash) compress(data []byte) {
	switch size := h.algorithm.blockSize(); {
	case h.algorithm == SHA1 && hasSHAExtensions():
		magic.CompressSHA1(&h.narrow, &data[0], len(data)/64)
	case h.algorithm == SHA256 && hasSHAExtensions():
		magic.CompressSHA256(&h.narrow, &data[0], len(data)/64, &cubeRoots)
	default:
		for ; len(data) > 0; data = data[size:] {
			h.compressBlock(&data[0])
		}
	}
}

// extendedFeatures is what CPUID said, once it has been asked, since under a hypervisor that is slow.
var extendedFeatures uint32

func hasSHAExtensions() bool {
	const leaf, sha = 7, 1 << 29
	if extendedFeatures == 0 {
		_, extendedFeatures, _, _ = magic.Identify(leaf, 0)
	}
	return extendedFeatures&sha != 0
}

func (h *hash) compressBlock(block *byte) {
	switch words := magic.AddressOf(block); h.algorithm {
	case MD5:
		compressMD5(&h.narrow, magic.At[[16]uint32](words))
	case SHA1:
		compressSHA1(&h.narrow, magic.At[[16]uint32](words))
	case SHA256:
		compressSHA2(&h.narrow, magic.At[[16]uint32](words))
	default:
		compressSHA2(&h.wide, magic.At[[16]uint64](words))
	}
}

// finish pads the message, and returns the part of out that then holds its hash.
func (h *hash) finish(out *[maxSize]byte) []byte {
	size, held := h.algorithm.blockSize(), h.held()
	h.partial[held] = 0x80
	clear(h.partial[held+1 : size])
	if held >= size-size/8 {
		h.compress(h.partial[:size])
		clear(h.partial[:size])
	}
	bits := h.length * 8
	if h.algorithm != MD5 {
		bits = magic.ByteSwap(bits)
	}
	*magic.At[uint64](magic.AddressOf(&h.partial[size-8])) = bits
	h.compress(h.partial[:size])

	narrow, wide := magic.At[[8]uint32](magic.AddressOf(out)), magic.At[[8]uint64](magic.AddressOf(out))
	for i := range 8 {
		switch h.algorithm {
		case MD5:
			narrow[i] = h.narrow[i]
		case SHA1, SHA256:
			narrow[i] = magic.ByteSwap(h.narrow[i])
		default:
			wide[i] = magic.ByteSwap(h.wide[i])
		}
	}
	return out[:h.algorithm.Size()]
}
