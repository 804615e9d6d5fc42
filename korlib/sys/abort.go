package sys

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// An abort is a request that a thread throw ThreadAbortException. The thread
// takes it up itself, above the red line: after a wait, or at a poll that
// aot/cil/polls.go has put in its code. The request stands until it is reset, so
// a catch that swallows the exception is followed by another.

// Abort asks a thread that is inside ControlledExecution.Run to leave it.
func (t *Thread) Abort() {
	running := magic.LoadVolatile(&t.running)
	magic.Exchange(&running.AbortRequested, 1)
	running.Unpark()
}

// ResetAbort withdraws the request to the running thread.
func ResetAbort() { magic.Exchange(&abi.CurrentThread().AbortRequested, 0) }

// AbortDue reports whether the running thread should throw now.
//
//redline:inline
func AbortDue() bool {
	thread := abi.CurrentThread()
	return magic.LoadVolatile(&thread.AbortRequested) != 0 && thread.AbortDeferred == 0
}

// TakeAbort returns the error of an abort that is due. Others are deferred from then until it has been caught.
func TakeAbort() abi.ErrorInfo {
	SetAbortDeferred(1)
	return abi.ErrorInfo{Kind: abi.ErrorThreadAborted}
}

// AbortDeferred returns what SetAbortDeferred last set.
//
//redline:inline
func AbortDeferred() uint32 { return abi.CurrentThread().AbortDeferred }

// SetAbortDeferred holds aborts back if deferred is not zero, and lets them through if it is.
//
//redline:inline
func SetAbortDeferred(deferred uint32) { abi.CurrentThread().AbortDeferred = deferred }
