package digest

import (
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
)

// A Context hashes a message that comes in pieces, with or without a key.
type Context struct {
	running hash
	// With a key, these have taken the two padded forms of it.
	inner, outer hash
	keyed        bool
}

// New returns a Context in native memory, or nil. If keyed is set it computes an HMAC.
func New(a Algorithm, keyed bool, key []byte) *Context {
	c := native.New[Context]()
	if c != nil {
		c.start(a, keyed, key)
	}
	return c
}

func (c *Context) start(a Algorithm, keyed bool, key []byte) {
	c.keyed = keyed
	c.inner.start(a)
	if keyed {
		var padded [maxBlockSize]byte
		block := padded[:a.blockSize()]
		if len(key) > len(block) {
			Sum(a, false, nil, key, block)
		} else {
			copy(block, key)
		}
		xorEach(block, 0x36)
		c.inner.write(block)
		xorEach(block, 0x36^0x5c)
		c.outer.start(a)
		c.outer.write(block)
	}
	c.Reset()
}

func xorEach(block []byte, mask byte) {
	for i := range block {
		block[i] ^= mask
	}
}

// Clone returns a copy of c in native memory, or nil.
func (c *Context) Clone() *Context {
	clone := native.New[Context]()
	if clone != nil {
		*clone = *c
	}
	return clone
}

// Free erases c, since it stands for its key, and frees it.
func (c *Context) Free() {
	*c = Context{}
	native.Delete(c)
}

// Reset starts a new message.
func (c *Context) Reset() { c.running = c.inner }

// Write adds to the message.
func (c *Context) Write(data []byte) { c.running.write(data) }

// Sum writes as much of the hash of the message so far as fits in out, and returns how much that is.
func (c *Context) Sum(out []byte) int {
	var first, second [maxSize]byte
	h := c.running
	sum := h.finish(&first)
	if c.keyed {
		h = c.outer
		h.write(sum)
		sum = h.finish(&second)
	}
	return copy(out, sum)
}

// Sum is New, Write and Sum in one.
func Sum(a Algorithm, keyed bool, key, message, out []byte) int {
	var c Context
	c.start(a, keyed, key)
	c.Write(message)
	return c.Sum(out)
}

// DeriveKey fills key by PBKDF2.
func DeriveKey(a Algorithm, password, salt []byte, iterations int, key []byte) {
	var c Context
	c.start(a, true, password)
	for index := uint32(1); len(key) > 0; index++ {
		var link, total [maxSize]byte
		*magic.At[uint32](magic.AddressOf(&link)) = magic.ByteSwap(index)
		c.Write(salt)
		for size, left := 4, iterations; left > 0; left-- {
			c.Write(link[:size])
			size = c.Sum(link[:])
			c.Reset()
			for i := range size {
				total[i] ^= link[i]
			}
		}
		key = key[copy(key, total[:a.Size()]):]
	}
}
