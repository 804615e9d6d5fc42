package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/upcall"
)

// finalizerPatience is how many nanoseconds a failing allocation waits for
// finalizers, which may in turn be waiting for its thread.
const finalizerPatience = 1e9

// finalize is the managed function that calls an object's Finalize.
//
//redline:linked
var finalize abi.Code

// StartFinalizerThread, if set, starts a background thread that calls
// ServeFinalizers, and reports whether it could. Without one, the thread that
// collected runs the finalizers.
var StartFinalizerThread func() bool

// finalization is the state of whoever runs finalizers.
var finalization finalizationState

type finalizationState struct {
	hasThread uint32
	runner    *abi.Thread // in runFinalizers
	// Threads wait for these to change.
	requests, drains uint32
}

// startFinalizers sees to it that any waiting finalizers run, and reports whether there are any.
func startFinalizers() bool {
	if magic.LoadVolatile(&finalizers.readyTop) == readyBase {
		return magic.LoadVolatile(&finalization.runner) != nil
	}
	if magic.Exchange(&finalization.hasThread, 1) == 0 && (StartFinalizerThread == nil || !StartFinalizerThread()) {
		magic.StoreVolatile(&finalization.hasThread, 0)
		runFinalizers()
		return true
	}
	magic.ExchangeAdd(&finalization.requests, 1)
	sched.WakeAll(&finalization.requests)
	sched.Yield() // or, on one CPU, garbage could pile up for a whole time slice
	return true
}

// ServeFinalizers is the body of the finalizer thread.
//
//redline:noreturn
func ServeFinalizers() {
	for {
		requests := magic.LoadVolatile(&finalization.requests)
		runFinalizers()
		scrubStack()
		sched.Wait(&finalization.requests, requests, abi.Forever)
	}
}

// runFinalizers runs the finalizers that are waiting, and those that fall due
// meanwhile. It leaves them to a call that is under way already.
//
//redline:noinline
func runFinalizers() {
	lock.Acquire()
	if finalization.runner != nil {
		lock.Release()
		return
	}
	finalization.runner = abi.CurrentThread()
	for finalizers.readyTop != readyBase {
		finalizers.readyTop -= wordSize
		o := *slotAt(finalizers.readyTop)
		lock.Release()
		if !setSuppressed(o, false) {
			upcall.Run(finalize, uintptr(o))
		}
		lock.Acquire()
	}
	finalization.runner = nil
	finalization.drains++
	lock.Release()
	sched.WakeAll(&finalization.drains)
}

// scrubStack zeroes dead frames, whose references would otherwise show through
// the gaps in the frames that come next, and keep their objects alive.
//
//redline:noinline
func scrubStack() {
	var frames [128]uintptr
	magic.KeepAlive(magic.AddressOf(&frames))
}

// WaitForFinalizers returns once the finalizers that are waiting have run, or at
// once if a finalizer calls it.
func WaitForFinalizers() { waitForFinalizers(abi.Forever) }

func waitForFinalizers(deadline int64) {
	lock.Acquire()
	drains, runner := finalization.drains, finalization.runner
	idle := runner == nil && finalizers.readyTop == readyBase
	lock.Release()
	if idle || runner == abi.CurrentThread() {
		return
	}
	startFinalizers()
	for magic.LoadVolatile(&finalization.drains) == drains && !sched.Expired(deadline) {
		sched.Wait(&finalization.drains, drains, deadline)
	}
}
