package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/shortage"
)

var lock sched.Lock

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
	clear(shares[:])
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
	if o := allocateFromShare(t, length); o != 0 {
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

// allocateFromShare allocates with no lock, or returns zero if this CPU's share of the nursery will not do.
func allocateFromShare(t *abi.Type, length uintptr) abi.Object {
	size := sizeFor(t, length)
	if size > maxSmallSize || stress.isOn() {
		return 0
	}
	sched.DisablePreemption()
	o, fresh := currentShare().reserve(size)
	create(o, fresh, t, length)
	sched.EnablePreemption()
	return o
}

// allocate takes more of the heap, after a collection if one is due.
func allocate(t *abi.Type, length uintptr) (o abi.Object, collected bool) {
	size := sizeFor(t, length)
	lock.Acquire()
	collections := statistics.Collections
	currentShare().report()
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
	create(o, fresh, t, length)
	sched.EnablePreemption()
	return o, collected
}

// create makes an object in the place that was reserved for it, if one was.
//
//redline:inline
func create(o abi.Object, fresh span, t *abi.Type, length uintptr) {
	if o != 0 {
		magic.Clear(fresh.start, fresh.size())
		initialize(o, t, length)
	}
}

// reserve finds a place for an object, or returns zero. It also returns the
// memory that is yet to be zeroed.
func reserve(size uintptr) (o abi.Object, fresh span) {
	share := currentShare()
	if size > maxSmallSize {
		if o = large.allocate(size, memory.withheld); o != 0 {
			share.charge(size)
			share.report()
			nursery.largeBytes += size
		}
		return o, fresh
	}
	for {
		if o, fresh = share.reserve(size); o != 0 || !share.restock(size) {
			return o, fresh
		}
	}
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

// Anchor keeps o where it is for the rest of its life.
func Anchor(o abi.Object) {
	if o >= smallBase {
		lock.Acquire()
		blockOf(o).anchored = true
		lock.Release()
	}
	magic.KeepAlive(o)
}
