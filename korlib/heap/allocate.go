package heap

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/shortage"
)

// bufferSize is what a thread takes at a time: little enough to be still in the
// first-level cache, from being zeroed, when objects fill it. CPUs that allocate
// side by side take whole blocks instead, to meet less often at the lock. The
// thread's Limit still moves by this much, so that no large object ever fits.
const bufferSize = maxSmallSize

var lock sched.Lock

// nursery is the state of allocation since the last collection.
var nursery nurseryState

type nurseryState struct {
	holes  holeFinder
	taken  uintptr // bytes in buffers and large objects
	budget uintptr // a collection is due when that many are taken

	lastCPU   uint8
	handovers uintptr // how often a buffer went to another CPU than the one before

	largeBytes uintptr // of those taken
	promised   bool    // Postpone has set the budget
}

// A mutator is the heap's part of a thread.
type mutator struct {
	end       magic.Address // of the buffer; the thread's Limit may be less
	allocated uintptr       // with what is left of the buffer
	unborn    uintptr       // during a collection, the word at the thread's Cursor
}

const _ = unsafe.Sizeof(abi.Thread{}.Heap) - unsafe.Sizeof(mutator{}) // fails to compile unless it fits

func mutatorOf(thread *abi.Thread) *mutator { return magic.At[mutator](magic.AddressOf(&thread.Heap)) }

// Start readies the heap, and reports whether there was memory for it.
func Start() bool {
	lock = sched.Lock{}
	memory = memoryAccount{withheld: fullReserve()}
	statistics = records{started: machine.Now()}
	tracer = tracerState{}
	small.start()
	large.start()
	handles.start()
	finalizers.start()
	finalization = finalizationState{}
	policy.start()
	stress.start()
	openNursery()
	return reserveAddresses() && commit(workBase, workSize)
}

// DetachThread gives up the running thread's buffer, as the thread ends.
func DetachThread() {
	lock.Acquire()
	retireBuffer(abi.CurrentThread())
	lock.Release()
}

// New returns a zeroed object of type t, with length components if t has any,
// or zero if memory is out. It may collect, so the caller holds no lock.
//
//redline:inline
func New(t *abi.Type, length uintptr) abi.Object {
	if Fits(t, length) {
		return Bump(t, length)
	}
	return NewSlow(t, length)
}

// Fits reports whether the running thread's buffer has room for an object.
//
//redline:inline
func Fits(t *abi.Type, length uintptr) bool {
	thread := abi.CurrentThread()
	return thread.Cursor+magic.Address(sizeFor(t, length)) <= thread.Limit
}

// Bump is New for an object that Fits.
//
// The object exists once the cursor has passed it. Another thread's collection
// may come before that: it leaves the buffer, and all from the cursor on, alone.
//
//redline:inline
func Bump(t *abi.Type, length uintptr) abi.Object {
	thread := abi.CurrentThread()
	o := thread.Cursor
	end := o + magic.Address(sizeFor(t, length))
	initialize(o, t, length)
	magic.StoreVolatile(&thread.Cursor, end)
	return o
}

//redline:inline
func initialize(o abi.Object, t *abi.Type, length uintptr) {
	magic.StoreVolatile(headerOf(o), uintptr(magic.AddressOf(t)))
	if t.Flags&abi.HasComponentSize != 0 {
		magic.StoreVolatile(magic.At[uint32](o+abi.LengthOffset), uint32(length))
	}
}

// NewSlow is New without the attempt at Bump.
//
//redline:noinline
//redline:cold
func NewSlow(t *abi.Type, length uintptr) abi.Object {
	if shortage.Strikes() {
		return 0
	}
	if o := bumpPastLimit(t, length); o != 0 {
		return o
	}
	o, collected := allocate(t, length)
	if o == 0 {
		scrubStack() // the handler is about to let go of what those frames point into
	}
	if !collected || !startFinalizers() || o != 0 {
		return o
	}
	// What waits to be finalized may be all that fills the heap.
	waitForFinalizers(machine.Now() + finalizerPatience)
	o, _ = allocate(t, length)
	return o
}

// bumpPastLimit allocates in the rest of a large buffer, with no lock, or returns zero.
func bumpPastLimit(t *abi.Type, length uintptr) (o abi.Object) {
	thread := abi.CurrentThread()
	sched.DisablePreemption()
	if sizeFor(t, length) <= min(unusedBytes(thread), maxSmallSize) && !stress.isOn() {
		o = Bump(t, length)
		moveLimit(thread)
	}
	sched.EnablePreemption()
	return o
}

func moveLimit(thread *abi.Thread) {
	thread.Limit = min(mutatorOf(thread).end, thread.Cursor+bufferSize)
}

func allocate(t *abi.Type, length uintptr) (o abi.Object, collected bool) {
	size := sizeFor(t, length)
	lock.Acquire()
	collections := statistics.Collections
	if nursery.taken >= nursery.budget || size > nursery.budget && nursery.taken > 0 {
		collect(policy.next)
	} else if stress.isDue() {
		stress.collect()
	}
	o, fresh := reserve(size)
	if o == 0 {
		o, fresh = reserveAfterCollecting(size)
	}
	collected = collections != statistics.Collections

	// Other threads may allocate while this one zeroes, but not collect.
	sched.DisablePreemption()
	lock.Release()
	if o != 0 {
		magic.Clear(fresh.start, fresh.size())
		initialize(o, t, length)
	}
	sched.EnablePreemption()
	return o, collected
}

// reserve finds a place for an object, or returns zero. It also returns the
// memory that is yet to be zeroed.
func reserve(size uintptr) (o abi.Object, fresh span) {
	thread := abi.CurrentThread()
	self := mutatorOf(thread)
	if size > maxSmallSize {
		if o = large.allocate(size, memory.withheld); o != 0 {
			self.take(size)
			nursery.largeBytes += size
		}
		return o, fresh
	}
	if size > unusedBytes(thread) {
		if fresh = nursery.holes.find(magic.Address(size), nextBufferSize(), memory.withheld); fresh.start == 0 {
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
		self.take(fresh.size())
	}
	o = thread.Cursor
	thread.Cursor += magic.Address(size)
	if moveLimit(thread); stress.isOn() {
		thread.Limit = thread.Cursor // so that every allocation is counted
	}
	return o, fresh
}

func nextBufferSize() magic.Address {
	if cpu := sched.CPU(); cpu != nursery.lastCPU {
		nursery.lastCPU = cpu
		nursery.handovers++
	}
	if policy.shared {
		return blockSize
	}
	return bufferSize
}

// reserveAfterCollecting tries ever harder to make room.
func reserveAfterCollecting(size uintptr) (o abi.Object, fresh span) {
	if size < machine.TotalMemory() {
		if policy.next == Minor {
			collect(Minor)
			if o, fresh = reserve(size); o != 0 {
				return o, fresh
			}
		}
		collect(Full)
		compact(size + blockSize)
		if o, fresh = reserve(size); o != 0 {
			return o, fresh
		}
	}
	openReserve()
	return 0, span{}
}

func (m *mutator) take(bytes uintptr) {
	m.allocated += bytes
	nursery.taken += bytes
	statistics.Allocated += bytes
}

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
	statistics.Allocated -= unused
	thread.Cursor, thread.Limit, self.end = 0, 0, 0
}

// Anchor keeps o where it is for the rest of its life.
func Anchor(o abi.Object) {
	if o >= smallBase {
		lock.Acquire()
		blockOf(o).anchored = true
		lock.Release()
	}
	magic.KeepAlive(o)
}
