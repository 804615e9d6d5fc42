package heap

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// A line's state is zero if it is free. It is both old and young where a buffer
// that outlasted a collection starts.
const (
	lineOld   = 0x80 // part of a marked object is here
	lineYoung = 0x40 // part of a buffer is here
	lineFirst = 0x20 // the buffer starts here, at the word that the low five bits give

	linesPerBlock = blockSize / lineSize
	everyByte     = 0x0101_0101_0101_0101
)

//redline:inline
func lineOf(a magic.Address) *uint8 { return magic.At[uint8](a >> lineShift) }

// setLines gives a state to each line that overlaps [start, end).
//
//redline:inline
func setLines(start, end magic.Address, state uint8) {
	for line := start >> lineShift; line<<lineShift < end; line++ {
		*magic.At[uint8](line) = state
	}
}

// A block describes blockSize bytes of the small space.
type block struct {
	next        *block // among the free, the recyclable or the active
	nextIndexed *block // among those with bits in starts
	liveBytes   uint32 // of marked objects, which may have died since
	holeBytes   uint32 // in free lines, when it was last swept
	state       blockState
	evacuating  bool // this collection copies its survivors out
	anchored    bool // it has held an object that may never move since it was last empty
	buffered    bool // a thread keeps a buffer in it through this collection
	indexed     bool
	cpu         uint8 // the last to take it, whose cache may still hold it
}

const _ = -(unsafe.Sizeof(block{}) - blockSize>>descriptorShift) // fails to compile unless they are equal

type blockState uint8

const (
	blockAbsent blockState = iota // not committed
	blockFree
	blockUsed
)

//redline:inline
func blockOf(a magic.Address) *block {
	return magic.At[block](a &^ (blockSize - 1) >> descriptorShift)
}

//redline:inline
func (b *block) start() magic.Address { return magic.AddressOf(b) << descriptorShift }

// Recyclable blocks are binned by the base-two logarithm of the lines in their largest hole.
const (
	binCount = blockShift - lineShift
	roomyBin = binCount - 1 // a hole of half the block
)

type bin struct {
	first     *block
	holeBytes uintptr
}

// small is the space of small objects.
var small smallSpace

type smallSpace struct {
	top         magic.Address       // of the blocks that have descriptors
	firstAbsent magic.Address       // no block before it is absent
	free        [abi.MaxCPUs]*block // by the CPU that had them, and the most recently used first, for the caches' sake
	recyclable  [binCount]bin
	active      *block // allocated into since the last collection

	freeBytes, usedBytes uintptr // in whole blocks

	descriptors, cards, lines, marks, starts frontier
}

func (s *smallSpace) start() {
	*s = smallSpace{
		top:         smallBase,
		firstAbsent: smallBase,
		descriptors: frontier(smallBase >> descriptorShift),
		cards:       frontier(smallBase >> cardShift),
		lines:       frontier(smallBase >> lineShift),
		marks:       frontier(marks.wordAddress(smallBase >> wordShift)),
		starts:      frontier(starts.wordAddress(smallBase >> wordShift)),
	}
}

// takeRecyclable activates a block from the lowest bin that has one, from first on.
func (s *smallSpace) takeRecyclable(first int) *block {
	for i := first; i < binCount; i++ {
		bin := &s.recyclable[i]
		if b := bin.first; b != nil {
			bin.first = b.next
			bin.holeBytes -= uintptr(b.holeBytes)
			s.activate(b)
			return b
		}
	}
	return nil
}

// takeFree activates up to most empty blocks, for as long as that leaves withheld bytes spare, and returns how many.
func (s *smallSpace) takeFree(most, withheld uintptr) (count uintptr) {
	most = min(most, less(spareMemory(), withheld)/blockSize)
	cpu := sched.CPU()
	for list := int(cpu); count < most && (s.freeBytes != 0 || s.grow()); count++ {
		for s.free[list] == nil {
			list = (list + 1) % sched.CPUCount()
		}
		b := s.free[list]
		s.free[list], b.state, b.cpu = b.next, blockUsed, cpu
		s.freeBytes -= blockSize
		s.usedBytes += blockSize
		s.activate(b)
		// These are zero already, but in the cache of the CPU that collected. Here the misses overlap.
		*lineOf(b.start()), *lineOf(b.start() + blockSize/2), *cardOf(b.start()) = 0, 0, 0
	}
	return count
}

func (s *smallSpace) activate(b *block) { b.next, s.active = s.active, b }

// grow commits the first absent blocks, a whole huge page of them if it can.
func (s *smallSpace) grow() bool {
	for s.firstAbsent < s.top && blockOf(s.firstAbsent).state != blockAbsent {
		s.firstAbsent += blockSize
	}
	start := s.firstAbsent
	if start == s.top && !s.extendTables(s.top+abi.HugePageSize) {
		return false
	}
	end := start + blockSize
	for end%abi.HugePageSize != 0 && blockOf(end).state == blockAbsent {
		end += blockSize
	}
	if !commit(start, uintptr(end-start)) {
		if end = start + blockSize; !commit(start, blockSize) {
			return false
		}
	}
	for ; end > start; end -= blockSize {
		s.addFree(blockOf(end - blockSize))
	}
	return true
}

func (s *smallSpace) extendTables(top magic.Address) bool {
	ok := top <= smallBase+spaceSize &&
		s.descriptors.reach(top>>descriptorShift) &&
		s.cards.reach(top>>cardShift) &&
		s.lines.reach(top>>lineShift) &&
		s.marks.reach(marks.wordAddress(top>>wordShift)) &&
		s.starts.reach(starts.wordAddress(top>>wordShift))
	if ok {
		s.top = top
	}
	return ok
}

func (s *smallSpace) addFree(b *block) {
	*b = block{next: s.free[b.cpu], holeBytes: blockSize, state: blockFree, cpu: b.cpu}
	s.free[b.cpu] = b
	s.freeBytes += blockSize
}

// trim gives back the free blocks beyond keep bytes of them.
func (s *smallSpace) trim(keep uintptr) {
	for cpu := range sched.CPUCount() {
		link := &s.free[cpu]
		for ; *link != nil && keep >= blockSize; keep -= blockSize {
			link = &(*link).next
		}
		s.releaseList(*link)
		*link = nil
	}
}

func (s *smallSpace) releaseList(b *block) {
	for b != nil {
		start := b.start()
		end := start
		for ; b != nil && b.start() == end; b = b.next {
			b.state = blockAbsent
			end += blockSize
		}
		release(start, uintptr(end-start))
		s.freeBytes -= uintptr(end - start)
		s.firstAbsent = min(s.firstAbsent, start)
	}
}

// holeBytes returns the room in the recyclable blocks.
func (s *smallSpace) holeBytes() uintptr {
	total := uintptr(0)
	for i := range s.recyclable {
		total += s.recyclable[i].holeBytes
	}
	return total
}
