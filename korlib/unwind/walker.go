package unwind

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/magic"
)

// This file is all that the unwinder knows about x86.
//
// Every function that calls or can throw starts with `push rbp; mov rbp, rsp`,
// kernel functions too, so the frames of a thread are a linked list:
//
//	bp+8  return address, in the caller
//	bp+0  the caller's bp, or zero in a thread's first frame
//	bp-…  saved registers and locals
//
// A step is two loads, and needs no description of the frame. Nor are registers
// recovered on the way: a method with a landing pad saves all that calls
// preserve, and keeps in its frame whatever the pad needs.

// A frameLink is what a frame pointer points at.
type frameLink struct {
	callerBP      magic.Address
	returnAddress uintptr
}

// callerOf returns the frame that called the one at bp.
//
//redline:inline
func callerOf(bp magic.Address) StackFrame {
	link := magic.At[frameLink](bp)
	return frameAt(link.returnAddress, link.callerBP)
}

// skipped returns the frame pointer that lies count frames out from bp.
//
//redline:inline
func skipped(bp magic.Address, count int) magic.Address {
	for ; count > 0; count-- {
		bp = magic.At[frameLink](bp).callerBP
	}
	return bp
}

// isPlausible reports whether the frame at bp could have been called by one at
// callerBP. Only a fatal report needs to ask.
func isPlausible(bp, callerBP magic.Address) bool {
	const largestFrame = 16 << 20
	return callerBP%8 == 0 && callerBP > bp && callerBP-bp <= largestFrame
}

// land leaves the unwinder for the pad of clause in the frame at bp, and hands it
// four words. All the frames below that one vanish, as the pad sets the stack pointer.
//
//redline:inline
//redline:noreturn
//redline:throws
func land(clause *ehtable.ExceptionHandlingClause, exception, bp, targetBP, marks magic.Address) {
	magic.Land(bp, magic.Address(clause.Handler.Begin), exception, bp, targetBP, marks)
}
