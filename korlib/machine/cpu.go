package machine

import (
	"runtime"
	"time"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// CPUCount returns how many CPUs there are. They are numbered from zero, the one that boots.
func CPUCount() int { return 1 }

// StartCPU has a CPU call entry, which never returns, with the thread pointer and
// the stack of thread. It reports whether the CPU started.
func StartCPU(cpu int, thread *abi.Thread, entry func()) bool { return false }

// StartInterrupts makes the calling CPU call onInterrupt, on a stack of its own, at
// each abi.Tick and each Interrupt. It goes on with the registers as they are left.
func StartInterrupts(cpu int, onInterrupt func(registers *abi.Registers)) {}

// Interrupt interrupts another CPU soon. It may be lost, so callers repeat it.
func Interrupt(cpu int) {}

// Idle halts the calling CPU while *wake and abi.PendingSignals are zero, until Now reaches deadline.
// It may return early.
func Idle(cpu int, wake *uint32, deadline int64) {
	if magic.LoadVolatile(wake) == 0 {
		time.Sleep(time.Duration(deadline - Now()))
	}
}

// Wake ends a CPU's Idle, once *wake has been set.
func Wake(cpu int, wake *uint32) {}

// Relax lets the other CPUs get on, in a spin loop that has gone on for long.
func Relax() { runtime.Gosched() }
