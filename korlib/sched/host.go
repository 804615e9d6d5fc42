package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

// HostThread makes a new thread the running one, with an empty stack that a test
// may fill. It joins the earlier threads if keep is set, and replaces them otherwise.
func HostThread(keep bool) *abi.Thread {
	const half = 64 << 10
	memory := machine.Reserve(2 * half)
	machine.Commit(memory, 2*half)
	machine.Host.Committed -= 2 * half // it is the test's memory, not the kernel's
	thread := magic.At[Thread](memory + half)
	thread.StackLimit, thread.StackPointer, thread.StackBase = memory, memory+half, memory+half
	if !keep {
		firstThread = nil
	}
	lastNumber++
	thread.Number = lastNumber
	thread.enlist()
	magic.Host.Thread = memory + half
	return &thread.Thread
}
