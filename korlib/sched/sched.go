// Package sched runs any number of preemptive threads on the machine's CPUs, and
// gives the kernel its locks and waits. It may import abi, machine, magic, report and shortage.
//
// One lock guards one ready queue. A thread takes it to switch, and the thread
// switched to releases it, so whoever holds it sees each stack either running or
// saved. The other CPUs and the timer start with the second thread: a program
// with one thread is never interrupted. Start with Park and StopTheWorld.
package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

// A processor is the scheduler's view of a CPU.
type processor struct {
	index   int
	running *Thread
	idle    *Thread  // runs when no other does
	wake    uint32   // set to end its idling
	halted  uint32   // it has stopped watching wake
	_       [32]byte // fills a cache line
}

var (
	processors [abi.MaxCPUs]processor
	cpuCount   = 1

	schedulerLock Lock // guards what follows, the timers, and each thread's state
	ready         queue
	busy          uint64 // the CPUs that run a thread, as bits
	idling        uint64 // those that wait to be woken
	toWake        uint64 // those to wake when the lock is released
	stopping      bool   // the world
)

// CPUCount returns how many CPUs run threads.
func CPUCount() int { return cpuCount }

// BusyCPUs returns how many CPUs are running a thread just now.
func BusyCPUs() int { return magic.PopCount(magic.LoadVolatile(&busy)) }

func lock() { schedulerLock.Acquire() }

// unlock wakes CPUs only after the release, since that can be slow.
func unlock() {
	cpus := toWake
	if cpus == 0 {
		schedulerLock.Release()
		return
	}
	toWake = 0
	DisablePreemption()
	schedulerLock.Release()
	for ; cpus != 0; cpus &= cpus - 1 {
		p := &processors[magic.TrailingZeros(cpus)]
		if magic.Exchange(&p.wake, 1); magic.LoadVolatile(&p.halted) != 0 {
			machine.Wake(p.index, &p.wake)
		}
	}
	EnablePreemption()
}

// A queue holds threads, first in, first out.
type queue struct{ first, last *Thread }

func (q *queue) push(t *Thread) {
	t.link = nil
	if q.first == nil {
		q.first = t
	} else {
		q.last.link = t
	}
	q.last = t
}

func (q *queue) pop() *Thread {
	t := q.first
	if t != nil {
		q.first = t.link
	}
	return t
}

// makeReady queues t, and finds it a CPU if one is idle.
func makeReady(t *Thread) {
	ready.push(t)
	if idling != 0 && !stopping {
		cpu := idling & -idling
		idling &^= cpu
		toWake |= cpu
	}
}

// reschedule runs the next ready thread, and returns when this one's turn comes
// again. The scheduler's lock is held before and after.
func reschedule() {
	self := Current()
	p := self.processor
	next := p.idle
	busy &^= 1 << p.index
	if ready.first != nil && !stopping {
		next = ready.pop()
		busy |= 1 << p.index
	}
	self.PreemptPending = 0
	if next != self {
		next.processor, p.running = p, next
		magic.Switch(&self.StackPointer, next.StackPointer, magic.AddressOf(next))
	}
}

// Yield lets the threads that are ready run first, and reports whether there were any.
func Yield() bool {
	if !othersWait() {
		return false
	}
	lock()
	expireTimers()
	deliverSignals()
	ready.push(Current())
	reschedule()
	unlock()
	return true
}

// othersWait reports, without the lock, whether the running thread should give way.
func othersWait() bool {
	deadline := magic.LoadVolatile(&nextDeadline)
	return magic.LoadVolatile(&ready.first) != nil || magic.LoadVolatile(&stopping) ||
		magic.LoadVolatile(&abi.PendingSignals) != 0 || deadline != abi.Forever && deadline <= machine.Now()
}

// Park blocks until Unpark is called or machine.Now reaches deadline. An Unpark
// that came first counts, so callers test what they wait for in a loop.
func Park(deadline int64) {
	self := Current()
	lock()
	if !self.permit {
		self.parked = true
		if deadline != abi.Forever {
			addTimer(self, deadline)
		}
		reschedule()
	}
	self.permit = false
	unlock()
}

// Unpark ends t's Park, or its next one. It is harmless after t has ended.
func (t *Thread) Unpark() {
	lock()
	if t.parked {
		t.resume()
	} else {
		t.permit = true
	}
	unlock()
}

func (t *Thread) resume() {
	t.parked = false
	removeTimer(t)
	makeReady(t)
}

// Sleep blocks until machine.Now reaches deadline.
func Sleep(deadline int64) {
	for machine.Now() < deadline {
		Park(deadline)
	}
}

// idle is the life of each CPU's idle thread.
//
//redline:noreturn
func idle() {
	p := Current().processor
	for {
		lock()
		idling &^= 1 << p.index
		expireTimers()
		deliverSignals()
		for ready.first != nil && !stopping {
			reschedule()
		}
		if busy == 0 && nextDeadline == abi.Forever && awaited == 0 {
			deadlocked()
		}
		idling |= 1 << p.index
		p.wake = 0
		deadline := nextDeadline
		unlock()
		p.halt(deadline)
	}
}

// halt waits to be woken. It watches for a moment first, as a thread that blocks
// is often answered sooner than a CPU can halt and start again.
func (p *processor) halt(deadline int64) {
	if magic.LoadVolatile(&busy) != 0 && p.watch(deadline) {
		return
	}
	magic.Exchange(&p.halted, 1)
	machine.Idle(p.index, &p.wake, deadline)
	magic.StoreVolatile(&p.halted, 0)
}

// watch spins for a moment, and reports whether p was woken.
func (p *processor) watch(deadline int64) bool {
	const moment, minorCollection = 30_000, 200_000
	start := machine.Now()
	for now := start; now < deadline; now = machine.Now() {
		switch {
		case magic.LoadVolatile(&p.wake) != 0:
			return true
		case now-start < moment:
			magic.Pause()
		case now-start < minorCollection && magic.LoadVolatile(&stopping):
			machine.Relax()
		default:
			return false
		}
	}
	return false
}

// CPU returns the number of the CPU that runs this thread. It can change unless preemption is disabled.
func CPU() uint8 {
	if p := Current().processor; p != nil {
		return uint8(p.index)
	}
	return 0
}
