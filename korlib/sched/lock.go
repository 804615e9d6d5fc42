package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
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
	if magic.LoadVolatile(&thread.PreemptPending) != 0 {
		preemptLate()
	}
}

// preemptLate gives way for an interrupt that came at a bad time.
//
//redline:cold
//redline:noinline
func preemptLate() {
	if self := Current(); self.NoPreemption == 0 {
		self.PreemptPending = 0
		Yield()
	}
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
	if magic.Exchange(&l.taken, 1) != 0 {
		l.contend()
	}
	abi.CurrentThread().LocksHeld++
}

//redline:cold
//redline:noinline
func (l *Lock) contend() {
	// Giving way takes the scheduler's lock, so a wait for that one must not.
	givesWay := l != &schedulerLock
	for spins := 0; magic.LoadVolatile(&l.taken) != 0 || magic.Exchange(&l.taken, 1) != 0; spins++ {
		if givesWay {
			EnablePreemption()
			DisablePreemption()
		}
		backOff(spins)
	}
}

// patience is how many times a CPU spins before it supposes that the one it waits for is not running.
const patience = 256

func backOff(spins int) {
	if spins < patience {
		magic.Pause()
	} else {
		machine.Relax()
	}
}

// Release frees the lock.
func (l *Lock) Release() {
	abi.CurrentThread().LocksHeld--
	magic.StoreVolatile(&l.taken, 0)
	EnablePreemption()
}
