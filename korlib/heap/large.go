package heap

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A largeObject starts the pages of an object that is too big for a block. The
// object follows it, and never moves.
type largeObject struct {
	next     *largeObject // among the young, or the old
	nextGray *largeObject // among those marked and not yet scanned
	size     uintptr      // of the object alone
	old      bool         // marked
	audited  bool
}

const largeHeaderSize = magic.Address(unsafe.Sizeof(largeObject{}))

//redline:inline
func largeOf(o abi.Object) *largeObject { return magic.At[largeObject](o - largeHeaderSize) }

func (l *largeObject) object() abi.Object { return magic.AddressOf(l) + largeHeaderSize }

func (l *largeObject) end() magic.Address { return l.object() + magic.Address(l.size) }

func pagesFor(size uintptr) magic.Address {
	return alignUp(largeHeaderSize+magic.Address(size), pageSize) >> pageShift
}

// distanceOf returns how many pages a used page lies after its object's first.
func distanceOf(page magic.Address) *uint32 {
	return magic.At[uint32](page << (pageShift - descriptorShift))
}

// largeAt returns the object whose pages contain a, or nil.
func largeAt(a magic.Address) *largeObject {
	page := a >> pageShift
	if a < largeBase || a >= large.top || !usedPages.has(page) {
		return nil
	}
	return magic.At[largeObject]((page - magic.Address(*distanceOf(page))) << pageShift)
}

// large is the space of large objects. Addresses are plentiful and memory is
// committed by the page, so its holes waste nothing once they are trimmed.
var large largeSpace

type largeSpace struct {
	top        magic.Address // no page from here on has been used
	young, old *largeObject

	// searchFrom[n] is a page before which no run of n free pages starts.
	searchFrom [65]magic.Address

	usedBytes uintptr // in whole pages
	idleBytes uintptr // free and still committed

	distances, cards, used, committed frontier
}

const firstPage = largeBase >> pageShift

func (s *largeSpace) start() {
	*s = largeSpace{
		top:       largeBase,
		distances: frontier(largeBase >> descriptorShift),
		cards:     frontier(largeBase >> cardShift),
		used:      frontier(usedPages.wordAddress(firstPage)),
		committed: frontier(committedPages.wordAddress(firstPage)),
	}
}

// allocate returns zeroed memory for a young object, or zero if that would leave
// less than withheld bytes spare.
func (s *largeSpace) allocate(size, withheld uintptr) abi.Object {
	count := pagesFor(size)
	bytes := uintptr(count << pageShift)
	if spareMemory() < withheld+bytes {
		return 0
	}
	first := s.findRun(count)
	end := first + count
	if !s.extendTables(end << pageShift) {
		return 0
	}
	if !s.claim(first, end) {
		s.free(first, end)
		return 0
	}
	for page := first; page < end; page++ {
		*distanceOf(page) = uint32(page - first)
	}
	l := magic.At[largeObject](first << pageShift)
	l.size, l.next, s.young = size, s.young, l
	return l.object()
}

// findRun returns the first of the lowest count free pages in a row.
func (s *largeSpace) findRun(count magic.Address) magic.Address {
	top := s.top >> pageShift
	class := min(count, magic.Address(len(s.searchFrom)-1))
	first := max(firstPage, s.searchFrom[class])
	for passed := false; ; {
		first = usedPages.next(first, top, false)
		end := usedPages.next(first, min(top, first+count), true)
		if !passed && (end == top || end-first >= class) {
			s.searchFrom[class], passed = first, true
		}
		if end == top || end-first == count {
			return first
		}
		first = end
	}
}

func (s *largeSpace) extendTables(top magic.Address) bool {
	top = alignUp(top, abi.HugePageSize)
	ok := top <= largeBase+spaceSize &&
		s.distances.reach(top>>descriptorShift) &&
		s.cards.reach(top>>cardShift) &&
		s.used.reach(usedPages.wordAddress(top>>pageShift)) &&
		s.committed.reach(committedPages.wordAddress(top>>pageShift))
	if ok {
		s.top = max(s.top, top)
	}
	return ok
}

// claim makes the free pages in [first, end) used and zero. It reports whether
// there was memory for them all.
func (s *largeSpace) claim(first, end magic.Address) bool {
	// They leave the idle pages first, which commit may give back to make room.
	usedPages.fill(first, end, true)
	s.usedBytes += uintptr(end-first) << pageShift
	s.idleBytes -= committedBytes(first, end)
	for page := first; page < end; {
		present := committedPages.has(page)
		next := committedPages.next(page, end, !present)
		size := uintptr(next-page) << pageShift
		if present {
			magic.Clear(page<<pageShift, size)
		} else if commit(page<<pageShift, size) {
			committedPages.fill(page, next, true)
		} else {
			return false
		}
		page = next
	}
	return true
}

func (s *largeSpace) free(first, end magic.Address) {
	usedPages.fill(first, end, false)
	s.usedBytes -= uintptr(end-first) << pageShift
	s.idleBytes += committedBytes(first, end)
}

func committedBytes(page, end magic.Address) uintptr {
	count := magic.Address(0)
	for page < end {
		first := committedPages.next(page, end, true)
		page = committedPages.next(first, end, false)
		count += page - first
	}
	return uintptr(count << pageShift)
}

// unmarkAll makes every object young again.
func (s *largeSpace) unmarkAll() {
	for s.old != nil {
		l := s.old
		s.old = l.next
		l.old, l.next, s.young = false, s.young, l
	}
}

// sweep promotes the young objects that are marked, and frees the others.
func (s *largeSpace) sweep() {
	if s.young != nil {
		magic.Clear(magic.AddressOf(&s.searchFrom), unsafe.Sizeof(s.searchFrom))
	}
	for s.young != nil {
		l := s.young
		s.young = l.next
		if l.old {
			l.next, s.old = s.old, l
			continue
		}
		first := magic.AddressOf(l) >> pageShift
		s.free(first, first+pagesFor(l.size))
	}
}

// trim gives back idle pages, the highest first, until no more than keep bytes of them remain.
func (s *largeSpace) trim(keep uintptr) {
	const group = abi.HugePageSize >> pageShift
	for end := s.top >> pageShift; s.idleBytes > keep && end > firstPage; end -= group {
		for page := end - group; page < end; {
			first := usedPages.next(page, end, false)
			page = usedPages.next(first, end, true)
			s.releaseRun(first, page)
		}
	}
}

// releaseRun gives back whichever of some free pages are committed.
func (s *largeSpace) releaseRun(page, end magic.Address) {
	for page < end {
		first := committedPages.next(page, end, true)
		if page = committedPages.next(first, end, false); page > first {
			size := uintptr(page-first) << pageShift
			committedPages.fill(first, page, false)
			release(first<<pageShift, size)
			s.idleBytes -= size
		}
	}
}
