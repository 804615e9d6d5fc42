package sched

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/shortage"
)

const (
	// MaxThreads is the most threads that can exist at once.
	MaxThreads = 1<<17 - 1
	// StackSize is the least that a thread's stack reserves.
	StackSize = 8 << 20

	readyStack = 16 << 10 // the top of a stack is committed before it runs
	maxWarm    = 32       // ended threads that keep that
)

// A Thread lies just above its stack. Its memory is reused, but never freed.
type Thread struct {
	abi.Thread
	// Number is unique among the threads that exist, from 1 to MaxThreads.
	Number uint32
	// Context is what Spawn was given.
	Context magic.Address

	processor *processor
	link      *Thread // in a queue
	previous  *Thread // in the list of all threads

	parked, permit bool
	deadline       int64
	timer          int // its index among the timers, or zero
}

const _ = abi.ThreadStaticsOffset - unsafe.Sizeof(Thread{})

var (
	threadBody  func()
	firstThread *Thread
	lastNumber  uint32
	warm, cold  queue // ended threads, with and without a committed stack
	warmCount   int
	parallel    uint32 // interrupts and the other CPUs have been started
)

// Current returns the running thread.
//
//redline:inline
func Current() *Thread { return magic.At[Thread](magic.ThreadPointer()) }

// FirstThread starts the list of all threads, which holds still while the world is stopped.
func FirstThread() *abi.Thread { return (*abi.Thread)(unsafe.Pointer(firstThread)) }

func (t *Thread) next() *Thread { return (*Thread)(unsafe.Pointer(t.Next)) }

// Run starts the first thread, with a Context of zero, to share at most cpus CPUs with
// those that follow. Each thread calls body. The boot stack becomes an idle thread's.
//
//redline:noreturn
func Run(cpus int, body func()) {
	threadBody = body
	cpuCount = min(cpus, abi.MaxCPUs)
	processors[0].adopt(Current())
	t := newThread(StackSize)
	if t == nil {
		report.Fatal("There is too little memory to start.")
	}
	t.start(0, 0)
	idle()
}

func (p *processor) adopt(idle *Thread) {
	idle.NoPreemption = 1
	p.idle, idle.processor = idle, p
}

// Spawn starts a thread, or returns nil if there is no memory
// for it. A stack reserves at least stackSize bytes.
func Spawn(stackSize uintptr, object abi.Object, context magic.Address) *Thread {
	if shortage.Strikes() {
		return nil
	}
	if magic.Exchange(&parallel, 1) == 0 {
		startProcessors()
	}
	t := newThread(max(stackSize+StackSize-1, StackSize) &^ (StackSize - 1))
	if t != nil {
		t.start(object, context)
	}
	return t
}

// startProcessors goes on with fewer CPUs if some cannot start.
func startProcessors() {
	DisablePreemption()
	machine.StartInterrupts(0, onInterrupt)
	for index := 1; index < cpuCount; index++ {
		if t := newThread(StackSize); t != nil {
			processors[index].index = index
			processors[index].adopt(t)
			machine.StartCPU(index, &t.Thread, processorMain)
		}
	}
	EnablePreemption()
}

func processorMain() {
	machine.StartInterrupts(Current().processor.index, onInterrupt)
	idle()
}

func threadSize() uintptr {
	return (abi.ThreadStaticsOffset + abi.Program.ThreadStaticsSize + abi.PageSize - 1) &^ (abi.PageSize - 1)
}

// newThread returns a blank thread with a committed stack top, or nil.
func newThread(stackSize uintptr) *Thread {
	lock()
	t := warm.take(stackSize)
	isWarm := t != nil
	if isWarm {
		warmCount--
	} else {
		t = cold.take(stackSize)
	}
	unlock()
	if t == nil {
		if t = reserveThread(stackSize); t == nil {
			return nil
		}
	}
	if !isWarm && !machine.Commit(t.StackBase-readyStack, readyStack) {
		lock()
		cold.push(t)
		unlock()
		return nil
	}
	t.Thread = abi.Thread{StackBase: t.StackBase, StackLimit: t.StackLimit}
	magic.Clear(magic.AddressOf(t)+abi.ThreadStaticsOffset, abi.Program.ThreadStaticsSize)
	return t
}

// take removes the first thread whose stack has the given size.
func (q *queue) take(stackSize uintptr) *Thread {
	var before *Thread
	for place := &q.first; *place != nil; before, place = *place, &(*place).link {
		if t := *place; uintptr(t.StackBase-t.StackLimit) == stackSize {
			if *place = t.link; t == q.last {
				q.last = before
			}
			return t
		}
	}
	return nil
}

func reserveThread(stackSize uintptr) *Thread {
	if magic.LoadVolatile(&lastNumber) >= MaxThreads || machine.AvailableMemory() < readyStack+threadSize() {
		return nil
	}
	limit := machine.ReserveStack(stackSize + threadSize())
	base := limit + magic.Address(stackSize)
	if limit == 0 || !machine.Commit(base, threadSize()) {
		return nil
	}
	number := magic.ExchangeAdd(&lastNumber, 1) + 1
	if number > MaxThreads {
		machine.Release(base, threadSize())
		return nil
	}
	t := magic.At[Thread](base)
	t.Number, t.StackLimit, t.StackBase = number, limit, base
	return t
}

// start makes t look as if it had switched out just before calling threadMain.
func (t *Thread) start(object abi.Object, context magic.Address) {
	t.Context = context
	t.NoPreemption, t.LocksHeld = 1, 1
	returnAddress := t.StackBase - 8
	*magic.At[magic.Address](returnAddress) = 0
	t.StackPointer = returnAddress - magic.Address(unsafe.Sizeof(abi.SwitchFrame{}))
	*magic.At[abi.SwitchFrame](t.StackPointer) = abi.SwitchFrame{IP: magic.CodeAddress(threadMain)}
	lock()
	t.Object = object
	t.enlist()
	makeReady(t)
	unlock()
}

func (t *Thread) enlist() {
	t.Next, t.previous = FirstThread(), nil
	if firstThread != nil {
		firstThread.previous = t
	}
	firstThread = t
}

func (t *Thread) delist() {
	if t.Next != nil {
		t.next().previous = t.previous
	}
	if t.previous != nil {
		t.previous.Next = t.Next
	} else {
		firstThread = t.next()
	}
}

// threadMain is a thread's outermost frame.
func threadMain() {
	self := Current()
	unlock()
	threadBody()
	machine.TrimStack(self.StackLimit, uintptr(self.StackBase-self.StackLimit)-readyStack)

	lock()
	for warmCount >= maxWarm {
		oldest := warm.pop()
		warmCount--
		unlock()
		machine.Release(oldest.StackBase-readyStack, readyStack)
		lock()
		cold.push(oldest)
	}
	self.delist()
	warm.push(self)
	warmCount++
	reschedule()
}
