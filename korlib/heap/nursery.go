package heap

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// Memory reaches a small object in three steps. A CPU takes blocks under the
// lock, as its share of the nursery. A thread cuts a buffer from the share of
// the CPU that it is on, with preemption disabled. Bump cuts objects from that.

const (
	// bufferSize is little enough to be still in the first-level cache, from
	// being zeroed, when objects fill it. No large object ever fits in a buffer.
	bufferSize = maxSmallSize
	// maxBatch is enough for the cache misses under the lock not to matter.
	maxBatch = 512 << 10
)

// nursery is the state of allocation since the last collection.
var nursery nurseryState

type nurseryState struct {
	taken      uintptr // bytes in buffers and large objects, as far as the shares have reported
	largeBytes uintptr // of those
	budget     uintptr // a collection is due when that many are taken
	promised   bool    // Postpone has set the budget
	cpus       uint64  // those that have taken blocks, as bits
}

// openNursery starts a new cycle of allocation.
func openNursery() {
	nursery = nurseryState{budget: policy.nurseryBudget()}
	for i := range sched.CPUCount() {
		shares[i].holes, shares[i].unreported = holeFinder{}, 0
		if policy.copiesYoung {
			shares[i].holes.firstBin = roomyBin // survivors fill the narrow holes
		}
	}
}

// A share is one CPU's part of the nursery.
type share struct {
	holes      holeFinder
	unreported uintptr // bytes taken that the nursery has yet to count
	allocated  uintptr // ever, with what is left of buffers; only the sum over all shares means anything

	_ [2 * cacheLineSize]byte // from the next CPU's
}

var shares [abi.MaxCPUs]share

// currentShare is for a caller that has disabled preemption.
func currentShare() *share { return &shares[sched.CPU()] }

// allocatedBytes returns the bytes of all objects ever allocated, and of what is left of buffers.
func allocatedBytes() uintptr {
	total := uintptr(0)
	for i := range sched.CPUCount() {
		total += magic.LoadVolatile(&shares[i].allocated)
	}
	return total
}

// reserve is the package's reserve for a small object, from what s has already. It needs no lock.
func (s *share) reserve(size uintptr) (o abi.Object, fresh span) {
	thread := abi.CurrentThread()
	self := mutatorOf(thread)
	if size > unusedBytes(thread) {
		if fresh = s.holes.next(magic.Address(size), bufferSize); fresh.start == 0 {
			return 0, fresh
		}
		if size > lineSize && fresh.start == self.end && fresh.start%blockSize != 0 {
			setLines(fresh.start, fresh.end, lineYoung) // what is left is too much to waste, so the buffer grows
		} else {
			retireBuffer(thread)
			markBuffer(fresh)
			thread.Cursor = fresh.start
		}
		self.end = fresh.end
		s.charge(fresh.size())
	}
	o = thread.Cursor
	thread.Cursor += magic.Address(size)
	if thread.Limit = self.end; stress.isOn() {
		thread.Limit = thread.Cursor // so that every allocation is counted
	}
	return o, fresh
}

// restock gives s more blocks, where an object of size bytes may fit, and reports whether there were any.
func (s *share) restock(size uintptr) bool {
	nursery.cpus |= 1 << sched.CPU()
	batch := min(maxBatch, nursery.budget/uintptr(4*sched.CPUCount()), less(nursery.budget, nursery.taken))
	return s.holes.restock(magic.Address(size), max(1, batch/blockSize), memory.withheld)
}

// charge counts bytes that the running thread has taken.
func (s *share) charge(bytes uintptr) {
	mutatorOf(abi.CurrentThread()).allocated += bytes
	s.allocated += bytes
	s.unreported += bytes
}

func (s *share) report() {
	nursery.taken += s.unreported
	s.unreported = 0
}

// AddPressure counts bytes outside the heap, which a young object's death would free, toward the next collection.
func AddPressure(bytes uintptr) {
	sched.DisablePreemption()
	currentShare().unreported += bytes
	sched.EnablePreemption()
}

// A mutator is the heap's part of a thread.
type mutator struct {
	end       magic.Address // of the buffer; under stress the thread's Limit is less
	allocated uintptr       // with what is left of the buffer
	unborn    uintptr       // during a collection, the word at the thread's Cursor
}

const _ = unsafe.Sizeof(abi.Thread{}.Heap) - unsafe.Sizeof(mutator{}) // fails to compile unless it fits

func mutatorOf(thread *abi.Thread) *mutator { return magic.At[mutator](magic.AddressOf(&thread.Heap)) }

// markBuffer records in the line table that objects lie one after another from
// the buffer's start, up to a zero header or its end.
func markBuffer(buffer span) {
	old := *lineOf(buffer.start) & lineOld
	setLines(buffer.start, buffer.end, lineYoung)
	*lineOf(buffer.start) = old | lineYoung | lineFirst | uint8(buffer.start%lineSize>>wordShift)
}

func unusedBytes(thread *abi.Thread) uintptr { return uintptr(mutatorOf(thread).end - thread.Cursor) }

func retireBuffer(thread *abi.Thread) {
	self, unused := mutatorOf(thread), unusedBytes(thread)
	self.allocated -= unused
	currentShare().allocated -= unused
	thread.Cursor, thread.Limit, self.end = 0, 0, 0
}
