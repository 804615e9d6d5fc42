package sys

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
	"github.com/redline/redline/korlib/sched"
)

// A Waitable is what a WaitHandle stands for. Whoever signals one satisfies its
// waiters on their behalf, so a signal cannot be undone before they run.
type Waitable struct {
	kind         uint32
	count, limit int32 // signals; for a mutex, how often its owner took it
	abandoned    bool
	owner        *Thread
	nextOwned    *Waitable
	waiters      sched.WaitList
}

// The kinds of Waitable. The zero Waitable is an event that is not set.
const (
	manualEvent = iota
	autoEvent
	semaphore
	mutex
)

// The results of a wait, besides the index of what ended it.
const (
	wasAbandoned = 0x80 // added to the index
	timedOut     = 0x102
	tooManyPosts = 298
	notOwner     = 288

	maxHandles = 64
)

// waitLock guards every Waitable, as a wait may take several at once.
var waitLock sched.Lock

// NewWaitable returns nil if there is no memory. A mutex with a count is the caller's.
func NewWaitable(kind uint32, count, limit int32) *Waitable {
	w := native.New[Waitable]()
	switch {
	case w == nil:
	case kind == mutex && count > 0:
		w.kind = kind
		w.Wait(0, false)
	default:
		w.kind, w.count, w.limit = kind, count, limit
	}
	return w
}

// Close frees w, for which nobody waits.
func (w *Waitable) Close() {
	waitLock.Acquire()
	if w.owner != nil {
		w.disown()
	}
	waitLock.Release()
	native.Delete(w)
}

func (w *Waitable) availableTo(t *Thread) bool {
	if w.kind == mutex {
		return w.owner == nil || w.owner == t
	}
	return w.count > 0
}

// take returns wasAbandoned or zero.
func (w *Waitable) take(t *Thread) int32 {
	switch w.kind {
	case autoEvent, semaphore:
		w.count--
	case mutex:
		if w.count++; w.owner == nil {
			owned := magic.At[Waitable](magic.AddressOf(w))
			w.owner, w.nextOwned, t.mutexes = t, t.mutexes, owned
		}
		if w.abandoned {
			w.abandoned = false
			return wasAbandoned
		}
	}
	return 0
}

func (w *Waitable) disown() {
	place := &w.owner.mutexes
	for *place != w {
		place = &(*place).nextOwned
	}
	*place, w.owner, w.count = w.nextOwned, nil, 0
}

func (w *Waitable) abandon() {
	w.disown()
	w.abandoned = true
	w.satisfyWaiters()
}

// Signal sets an event, adds count to a semaphore or releases a mutex. It returns
// the count from before, and tooManyPosts, notOwner or zero.
func (w *Waitable) Signal(count int32) (before, problem int32) {
	waitLock.Acquire()
	before = w.count
	problem = w.signal(count)
	waitLock.Release()
	return before, problem
}

func (w *Waitable) signal(count int32) (problem int32) {
	switch {
	case w.kind == semaphore && count > w.limit-w.count:
		return tooManyPosts
	case w.kind == semaphore:
		w.count += count
	case w.kind != mutex:
		w.count = 1
	case w.owner != CurrentThread():
		return notOwner
	case w.count > 1:
		w.count--
	default:
		w.disown()
	}
	w.satisfyWaiters()
	return 0
}

// Reset clears an event.
func (w *Waitable) Reset() {
	waitLock.Acquire()
	w.count = 0
	waitLock.Release()
}

func (w *Waitable) satisfyWaiters() {
	for waiter := w.waiters.First(); waiter != nil; {
		r := magic.At[request](waiter.Key)
		switch thread := waiter.Thread; {
		case !w.availableTo(r.thread):
			return
		case r.try():
			r.withdraw()
			thread.Unpark()
			waiter = w.waiters.First()
		default:
			waiter = waiter.Next()
		}
	}
}

// A request is a wait in progress. It and its two arrays are on the waiting thread's stack.
type request struct {
	thread           *Thread
	targets, waiters magic.Address
	count            int
	all              bool
	result           int32
}

func (r *request) target(i int) *Waitable {
	return unsafe.Slice(magic.At[*Waitable](r.targets), r.count)[i]
}

func (r *request) waiter(i int) *sched.Waiter {
	return &unsafe.Slice(magic.At[sched.Waiter](r.waiters), r.count)[i]
}

// try takes what r waits for, if it can.
func (r *request) try() bool {
	for i := range r.count {
		switch available := r.target(i).availableTo(r.thread); {
		case available && !r.all:
			r.result = int32(i) + r.target(i).take(r.thread)
			return true
		case !available && r.all:
			return false
		}
	}
	if r.all {
		r.result = 0
		for i := range r.count {
			r.result |= r.target(i).take(r.thread)
		}
	}
	return r.all
}

// withdraw removes the first waiter last, as the thread watches that one.
func (r *request) withdraw() {
	for i := r.count - 1; i >= 0; i-- {
		r.target(i).waiters.Remove(r.waiter(i))
	}
}

func (r *request) run(milliseconds int32, interruptible bool) (int32, abi.ErrorInfo) {
	r.thread, r.result = CurrentThread(), timedOut
	if err := r.interruption(interruptible); err.Failed() {
		return timedOut, err
	}
	waitLock.Acquire()
	if !r.try() && milliseconds != 0 {
		for i := range r.count {
			r.waiter(i).Key = magic.AddressOf(r)
			r.target(i).waiters.Add(r.waiter(i))
		}
		waitLock.Release()
		r.thread.await(r.waiter(0), deadlineAfter(milliseconds), interruptible)
		waitLock.Acquire()
		r.withdraw()
	}
	waitLock.Release()
	return r.result, r.interruption(interruptible && r.result == timedOut)
}

func (r *request) interruption(allowed bool) abi.ErrorInfo {
	if allowed {
		return r.thread.takeInterrupt()
	}
	return abi.ErrorInfo{}
}

// Wait returns zero, wasAbandoned or timedOut.
func (w *Waitable) Wait(milliseconds int32, interruptible bool) (int32, abi.ErrorInfo) {
	var waiter sched.Waiter
	target := magic.AddressOf(w)
	r := request{targets: magic.AddressOf(&target), waiters: magic.AddressOf(&waiter), count: 1}
	return r.run(milliseconds, interruptible)
}

// WaitSeveral waits for any or all of up to maxHandles targets. For all, they must differ.
func WaitSeveral(targets []*Waitable, all bool, milliseconds int32) (int32, abi.ErrorInfo) {
	var waiters [maxHandles]sched.Waiter
	r := request{targets: magic.AddressOf(&targets[0]), waiters: magic.AddressOf(&waiters), count: len(waiters[:len(targets)]), all: all}
	return r.run(milliseconds, true)
}
