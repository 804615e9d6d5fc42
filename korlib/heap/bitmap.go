package heap

import "github.com/redline/redline/korlib/magic"

// A bitmap is the address that its bit zero would have. Bits are numbered as
// the words or pages of the address space are, so only a part of it exists.
type bitmap magic.Address

//redline:inline
func (m bitmap) wordAddress(bit magic.Address) magic.Address { return magic.Address(m) + bit>>6<<3 }

//redline:inline
func (m bitmap) word(bit magic.Address) *uint64 { return magic.At[uint64](m.wordAddress(bit)) }

//redline:inline
func (m bitmap) has(bit magic.Address) bool { return *m.word(bit)>>(bit&63)&1 != 0 }

//redline:inline
func (m bitmap) set(bit magic.Address) { *m.word(bit) |= 1 << (bit & 63) }

// next returns the first bit in [from, to) that has the value, or to.
func (m bitmap) next(from, to magic.Address, value bool) magic.Address {
	for from < to {
		word := *m.word(from)
		if !value {
			word = ^word
		}
		if word >>= from & 63; word != 0 {
			return min(from+magic.Address(magic.TrailingZeros(word)), to)
		}
		from = from | 63 + 1
	}
	return to
}

// last returns the last set bit in [from, to), or zero.
func (m bitmap) last(from, to magic.Address) magic.Address {
	for to > from {
		to--
		if word := *m.word(to) << (^to & 63); word != 0 {
			if to -= magic.Address(magic.LeadingZeros(word)); to < from {
				return 0
			}
			return to
		}
		to &^= 63
	}
	return 0
}

// fill gives the bits in [from, to) the value.
func (m bitmap) fill(from, to magic.Address, value bool) {
	for from < to {
		count := min(to, from|63+1) - from
		mask := ^uint64(0) >> ((64 - count) & 63) << (from & 63)
		if value {
			*m.word(from) |= mask
		} else {
			*m.word(from) &^= mask
		}
		from += count
	}
}

// clearBlock clears the bits for the words of the block at start.
func (m bitmap) clearBlock(start magic.Address) {
	magic.Clear(m.wordAddress(start>>wordShift), blockSize>>bitmapShift)
}
