// Package upcall is the kernel's only way to run managed code. An upcall
// catches everything, so no exception ever unwinds a kernel frame.
//
// It may import abi, magic and report.
package upcall

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
)

// Call runs the managed function `nint f(nint a, nint b)` at code. If that
// throws, its finally blocks run and the exception comes back as ErrorThrown.
//
// Managed code may do anything, including what the caller is in the middle of,
// so the caller must be re-entrant and hold no lock.
//
//redline:inline
func Call(code abi.Code, a, b uintptr) (uintptr, abi.ErrorInfo) {
	if thread := abi.CurrentThread(); thread.LocksHeld|thread.NoPreemption != 0 {
		report.Fatal("upcall with a kernel lock held")
	}
	result, thrown := magic.Upcall(uintptr(code), a, b)
	if thrown != 0 {
		return 0, abi.ErrorInfo{Kind: abi.ErrorThrown, Thrown: thrown}
	}
	return result, abi.ErrorInfo{}
}

// run calls the function at its first argument with its second, inside a try
// whose filter reports an exception as unhandled.
//
//redline:linked
var run abi.Code

// Run is Call for Main, a thread or a finalizer, where an exception has nobody
// to go back to. One that gets this far is reported, and ends the program.
func Run(code abi.Code, argument uintptr) uintptr {
	result, err := Call(run, uintptr(code), argument)
	if err.Failed() {
		report.Fatal("exception while reporting an unhandled exception")
	}
	return result
}
