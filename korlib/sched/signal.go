package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// These are guarded by the scheduler's lock.
var (
	arrived   uint64 // signals that no thread has taken yet
	awaited   uint64
	listeners [abi.SignalCount]*Thread
)

// AwaitSignals blocks until any of a set of signals has come, and returns those
// that have. Only one thread at a time waits for each.
func AwaitSignals(signals uint64) uint64 {
	lock()
	for bits := signals; bits != 0; bits &= bits - 1 {
		listeners[magic.TrailingZeros(bits)] = Current()
	}
	awaited |= signals
	for deliverSignals(); arrived&signals == 0; deliverSignals() {
		Current().parked = true
		reschedule()
	}
	came := arrived & signals
	arrived, awaited = arrived&^signals, awaited&^signals
	unlock()
	return came
}

// ForgetSignal drops a signal that has come and was never taken.
func ForgetSignal(signal uint32) {
	lock()
	deliverSignals()
	arrived &^= 1 << signal
	unlock()
}

func deliverSignals() {
	if magic.LoadVolatile(&abi.PendingSignals) == 0 {
		return
	}
	arrived |= magic.Exchange(&abi.PendingSignals, 0)
	for bits := arrived & awaited; bits != 0; bits &= bits - 1 {
		if t := listeners[magic.TrailingZeros(bits)]; t.parked {
			t.resume()
		}
	}
}
