package sys

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/upcall"
)

// A Thread is the kernel's half of a System.Threading.Thread, and lives as long as that does.
type Thread struct {
	id          uint32
	state       uint32 // guarded by waitLock
	waiting     bool
	interrupted uint32
	entry       abi.Code
	running     *sched.Thread // from when it starts
	ended       Waitable
	mutexes     *Waitable // that it owns
	nextFree    *Thread
}

// The flags of System.Threading.ThreadState.
const (
	background    = 4
	unstarted     = 8
	stopped       = 16
	waitSleepJoin = 32
)

var (
	mainThread             = Thread{id: 1}
	finalizerThread        = Thread{id: 2, state: background}
	lastID          uint32 = 2
	// foreground counts the started threads that keep the program alive.
	foreground uint32 = 1
	// freeThreads keep their IDs for new ones, so that IDs stay small, as in .NET.
	freeThreads *Thread
)

// Start makes the running thread the program's main thread.
func Start() {
	sched.Current().Context = magic.AddressOf(&mainThread)
	mainThread.attach()
	heap.SweepWeak, native.MakeRoom = sweepSyncBlocks, heap.GiveBack
	heap.StartFinalizerThread = func() bool { return sched.Spawn(0, 0, magic.AddressOf(&finalizerThread)) != nil }
}

func (t *Thread) attach() {
	self := sched.Current()
	self.ManagedID = t.id
	magic.Exchange(&t.running, self)
}

// CurrentThread returns the running thread.
func CurrentThread() *Thread { return magic.At[Thread](sched.Current().Context) }

// CurrentID returns the running thread's ManagedThreadId.
func CurrentID() uint32 { return abi.CurrentThread().ManagedID }

// NewThread returns an unstarted thread, or nil.
func NewThread() *Thread {
	waitLock.Acquire()
	t := freeThreads
	if t != nil {
		freeThreads = t.nextFree
	}
	waitLock.Release()
	if t == nil {
		if t = native.New[Thread](); t == nil {
			return nil
		}
		t.id = magic.ExchangeAdd(&lastID, 1) + 1
	}
	*t = Thread{id: t.id, state: unstarted}
	return t
}

// Free undoes NewThread, for a thread that has ended or never started.
func (t *Thread) Free() {
	waitLock.Acquire()
	t.nextFree, freeThreads = freeThreads, t
	waitLock.Release()
}

// ID returns the thread's ManagedThreadId.
func (t *Thread) ID() uint32 { return t.id }

// Start has the thread call entry with object, which it keeps alive.
func (t *Thread) Start(entry abi.Code, object abi.Object, stackSize uintptr) abi.ErrorInfo {
	if t.change(unstarted, false)&unstarted == 0 {
		return abi.ErrorInfo{Kind: abi.ErrorThreadState, Message: "Thread is running or terminated; it cannot restart."}
	}
	t.entry = entry
	started := sched.Spawn(stackSize, object, magic.AddressOf(t))
	if started == nil && heap.GiveBack() {
		started = sched.Spawn(stackSize, object, magic.AddressOf(t))
	}
	if started == nil {
		t.change(unstarted, true)
		return abi.ErrorInfo{Kind: abi.ErrorOutOfMemory}
	}
	return abi.ErrorInfo{}
}

// RunThread is the life of every thread but the first.
func RunThread() {
	t := CurrentThread()
	t.attach()
	if t == &finalizerThread {
		heap.ServeFinalizers()
	}
	upcall.Run(t.entry, uintptr(abi.CurrentThread().Object))
	heap.DetachThread()
	t.end()
}

func (t *Thread) end() {
	t.change(stopped, true)
	waitLock.Acquire()
	for t.mutexes != nil {
		t.mutexes.abandon()
	}
	t.ended.signal(1)
	waitLock.Release()
}

// change sets or clears flags of the state, and returns what it was.
func (t *Thread) change(flags uint32, set bool) (before uint32) {
	waitLock.Acquire()
	before = t.state
	if t.state &^= flags; set {
		t.state |= flags
	}
	switch was, is := keepsAlive(before), keepsAlive(t.state); {
	case is && !was:
		foreground++
	case was && !is:
		if foreground--; foreground == 0 {
			mainThread.running.Unpark()
		}
	}
	waitLock.Release()
	return before
}

func keepsAlive(state uint32) bool { return state&(background|unstarted|stopped) == 0 }

// FinishMain ends the main thread as others see it, and waits for the last foreground thread.
func FinishMain() {
	mainThread.end()
	for magic.LoadVolatile(&foreground) != 0 {
		sched.Park(abi.Forever)
	}
}

// State returns a System.Threading.ThreadState.
func (t *Thread) State() uint32 {
	state := magic.LoadVolatile(&t.state)
	if state&stopped != 0 {
		return stopped
	}
	if magic.LoadVolatile(&t.waiting) {
		state |= waitSleepJoin
	}
	return state
}

// SetBackground says whether the program may end while the thread runs.
func (t *Thread) SetBackground(is bool) { t.change(background, is) }

// Interrupt ends the thread's wait with an error, or its next one.
func (t *Thread) Interrupt() {
	magic.Exchange(&t.interrupted, 1)
	if running := magic.LoadVolatile(&t.running); running != nil {
		running.Unpark()
	}
}

// takeInterrupt returns the error of an abort that is due, or once that of a pending interrupt.
func (t *Thread) takeInterrupt() abi.ErrorInfo {
	if AbortDue() {
		return TakeAbort()
	}
	if magic.LoadVolatile(&t.interrupted) != 0 && magic.Exchange(&t.interrupted, 0) != 0 {
		return abi.ErrorInfo{Kind: abi.ErrorThreadInterrupted, Message: "Thread was interrupted from a waiting state."}
	}
	return abi.ErrorInfo{}
}

// await parks until w has left its list, the deadline has come, or an interrupt that may end it is pending.
func (t *Thread) await(w *sched.Waiter, deadline int64, interruptible bool) {
	magic.StoreVolatile(&t.waiting, true)
	for w.Listed() && !sched.Expired(deadline) && (!interruptible || magic.LoadVolatile(&t.interrupted) == 0 && !AbortDue()) {
		sched.Park(deadline)
	}
	magic.StoreVolatile(&t.waiting, false)
}

// Join waits for the thread to end, and reports whether it has.
func (t *Thread) Join(milliseconds int32) (bool, abi.ErrorInfo) {
	if t.State()&unstarted != 0 {
		return false, abi.ErrorInfo{Kind: abi.ErrorThreadState, Message: "Thread has not been started."}
	}
	result, err := t.ended.Wait(milliseconds, true)
	return result != timedOut, err
}

// Sleep is a wait that nothing signals.
func Sleep(milliseconds int32) abi.ErrorInfo {
	if milliseconds == 0 {
		Yield()
	}
	var never Waitable
	_, err := never.Wait(milliseconds, true)
	return err
}

// Yield gives way to other threads, and reports whether there were any.
func Yield() bool {
	if sched.Yield() {
		return true
	}
	if sched.BusyCPUs() > 1 {
		machine.Relax()
	}
	return false
}

// SpinWait passes a little time without giving way.
func SpinWait(iterations int32) {
	for range iterations {
		magic.Pause()
	}
}
