// Package heap allocates managed objects.
package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

var (
	lock sched.Lock
	top  magic.Address
)

// Start readies the heap, and reports whether there was memory for it.
func Start() bool {
	top = smallBase
	return machine.ReserveAt(smallBase, spaceSize) && machine.ReserveAt(smallBase>>cardShift, spaceSize>>cardShift)
}

// DetachThread gives up the running thread's buffer, as the thread ends.
func DetachThread() { abi.CurrentThread().Limit = abi.CurrentThread().Cursor }

// New returns a zeroed object of type t, with length components if t has any,
// or zero if memory is out. It may collect, so the caller holds no lock.
//
//redline:inline
func New(t *abi.Type, length uintptr) abi.Object {
	thread := abi.CurrentThread()
	o := thread.Cursor
	end := o + magic.Address(t.InstanceSize(length))
	if end > thread.Limit {
		return NewSlow(t, length)
	}
	initialize(o, t, length)
	magic.StoreVolatile(&thread.Cursor, end)
	return o
}

//redline:inline
func initialize(o abi.Object, t *abi.Type, length uintptr) {
	magic.StoreVolatile(&magic.At[abi.Header](o).Type, uint32(magic.AddressOf(t)))
	if t.Flags&abi.HasComponentSize != 0 {
		magic.StoreVolatile(magic.At[uint32](o+abi.LengthOffset), uint32(length))
	}
}

// NewSlow is New for an object that does not fit the thread's buffer.
//
//redline:noinline
//redline:cold
func NewSlow(t *abi.Type, length uintptr) abi.Object {
	size := alignUp(t.InstanceSize(length), abi.HugePageSize)
	lock.Acquire()
	o := top
	if size > machine.AvailableMemory()/2 || !machine.Commit(o, size) || !machine.Commit(o>>cardShift, size>>cardShift) {
		lock.Release()
		return 0
	}
	top += magic.Address(size)
	thread := abi.CurrentThread()
	thread.Cursor, thread.Limit = o+magic.Address(t.InstanceSize(length)), top
	initialize(o, t, length)
	lock.Release()
	return o
}
