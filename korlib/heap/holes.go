package heap

import "github.com/redline/redline/korlib/magic"

// A holeFinder hands out the free lines of one block after another. Objects
// above a line in size have a block of their own to search, so that they do
// not make the others skip the narrow holes.
type holeFinder struct {
	narrow, wide span // what is left to search

	// It has yet to touch spareCount empty blocks, which follow one another in the active list.
	spare      *block
	spareCount uintptr

	firstBin int // lower bins are the last resort, after free blocks
}

type span struct {
	start, end magic.Address
}

func (s span) size() uintptr { return uintptr(s.end - s.start) }

func (b *block) span() span { return span{b.start(), b.start() + blockSize} }

func (f *holeFinder) restFor(size magic.Address) *span {
	if size > lineSize {
		return &f.wide
	}
	return &f.narrow
}

// next returns free lines for an object of size bytes, no more than most bytes
// of them, or an empty span if f needs restocking. It leaves the lines' state to the caller.
func (f *holeFinder) next(size, most magic.Address) span {
	rest := f.restFor(size)
	hole := rest.nextHole(size, most)
	if hole.start == 0 && f.spareCount != 0 {
		// The last in the list was taken first. In that order, addresses tend to rise.
		b := f.spare
		f.spareCount--
		for range f.spareCount {
			b = b.next
		}
		*rest = b.span()
		hole = rest.nextHole(size, most)
	}
	return hole
}

// restock takes a block with a hole of size bytes, or up to batch empty ones,
// and reports whether it could. It leaves withheld bytes spare.
func (f *holeFinder) restock(size magic.Address, batch, withheld uintptr) bool {
	fitting := 64 - magic.LeadingZeros((size-1)>>lineShift)
	b := small.takeRecyclable(max(fitting, f.firstBin))
	if b == nil {
		if f.spareCount = small.takeFree(batch, withheld); f.spareCount != 0 {
			f.spare = small.active
			return true
		}
		b = small.takeRecyclable(fitting)
	}
	if b != nil {
		*f.restFor(size) = b.span()
	}
	return b != nil
}

// nextHole cuts s after its first run of free lines that holds size bytes, and returns the run.
func (s *span) nextHole(size, most magic.Address) span {
	for start := s.start; start+size <= s.end; start += lineSize {
		end, limit := start, min(s.end, start+most)
		if blockOf(start).holeBytes == blockSize {
			end = limit
		}
		for end < limit && *lineOf(end) == 0 {
			end += lineSize
		}
		if end-start >= size {
			s.start = end
			return span{start, end}
		}
		start = end
	}
	return span{}
}
