package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// DisablePreemption keeps the running thread on its CPU, and the world from
// stopping, until the matching EnablePreemption. Pairs nest.
//
//redline:inline
func DisablePreemption() {
	thread := abi.CurrentThread()
	magic.StoreVolatile(&thread.NoPreemption, thread.NoPreemption+1)
}

// EnablePreemption undoes DisablePreemption.
//
//redline:inline
func EnablePreemption() {
	thread := abi.CurrentThread()
	magic.StoreVolatile(&thread.NoPreemption, thread.NoPreemption-1)
}

// A Lock is a kernel spin lock, free when zero. Its holder is not preempted, and
// neither blocks nor makes an upcall.
type Lock struct {
	taken uint32
}

// Acquire takes the lock, which is not re-entrant. The world can stop while it
// waits, unless the caller has disabled preemption or holds another lock.
func (l *Lock) Acquire() {
	DisablePreemption()
	for magic.Exchange(&l.taken, 1) != 0 {
		EnablePreemption()
		magic.Pause()
		DisablePreemption()
	}
	abi.CurrentThread().LocksHeld++
}

// Release frees the lock.
func (l *Lock) Release() {
	abi.CurrentThread().LocksHeld--
	magic.StoreVolatile(&l.taken, 0)
	EnablePreemption()
}
