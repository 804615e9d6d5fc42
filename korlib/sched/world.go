package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
)

// StopTheWorld calls work while no other thread runs. Each thread, this one
// too, then has its registers and frames between StackPointer and StackBase.
// The others stop between any two instructions at which preemption is enabled.
//
// The caller holds one Lock, which keeps others from stopping the world too. No
// thread may wait for that lock with preemption disabled.
func StopTheWorld(work func()) {
	self := Current()
	if parallel == 0 {
		magic.SaveRegisters(&self.StackPointer, work)
		return
	}
	stopOthers(self.processor)
	magic.SaveRegisters(&self.StackPointer, work)
	lock()
	stopping = false
	if ready.first != nil {
		toWake, idling = toWake|idling, 0
	}
	unlock()
}

// stopOthers returns once p is the only busy CPU. A thread that allocates enables
// preemption every few microseconds, and a note that it finds then costs far less
// than an interrupt. So the others are asked first, and interrupted if they take long.
func stopOthers(p *processor) {
	lock()
	stopping = true
	others := busy &^ (1 << p.index)
	for cpus := others; cpus != 0; cpus &= cpus - 1 {
		magic.StoreVolatile(&processors[magic.TrailingZeros(cpus)].running.PreemptPending, 1)
	}
	unlock()
	for spins := patience; others != 0; spins = 4 * patience {
		for i := 0; i < spins && magic.LoadVolatile(&busy)&others != 0; i++ {
			backOff(i)
		}
		lock() // a CPU is marked as not busy before its thread's registers are saved
		others &= busy
		unlock()
		for cpus := others; cpus != 0; cpus &= cpus - 1 {
			machine.Interrupt(magic.TrailingZeros(cpus))
		}
	}
}

// onInterrupt makes the interrupted thread call preempted, if it should and may.
func onInterrupt(registers *abi.Registers) {
	const room = 2048 // for the saved registers and the scheduler's frames
	self := Current()
	switch {
	case !othersWait():
	case self.NoPreemption != 0:
		self.PreemptPending = 1
	case registers.SP < self.StackLimit+room:
		StackOverflowed(registers)
	default:
		registers.SP -= 16
		*magic.At[[2]magic.Address](registers.SP) = [2]magic.Address{magic.CodeAddress(preempted), registers.IP}
		registers.IP = magic.CodeAddress(magic.CallPreserving)
		self.NoPreemption++
	}
}

func preempted() {
	self := Current()
	self.Interrupted = true
	Yield()
	self.Interrupted = false
	magic.StoreVolatile(&self.NoPreemption, 0)
}

// PrintFrames writes the frames from ip and bp outward. It is set before any thread runs.
var PrintFrames func(ip, bp magic.Address)

// StackOverflowed reports that the running thread's stack is full, and stops the machine.
//
//redline:noreturn
func StackOverflowed(registers *abi.Registers) {
	report.Text("Stack overflow.\n")
	PrintFrames(registers.IP, registers.BP)
	machine.Exit(abi.ExitAbort)
}

// deadlocked reports that nothing can ever wake a thread, and stops the machine.
//
//redline:noreturn
func deadlocked() {
	report.Text("Deadlock: every thread is blocked, and nothing can wake one.\n")
	for t := firstThread; t != nil; t = t.next() {
		report.Text("Thread ")
		report.Decimal(uint64(t.ManagedID))
		report.Text(":\n")
		frame := magic.At[abi.SwitchFrame](t.StackPointer)
		PrintFrames(frame.IP-1, frame.BP)
	}
	machine.Exit(abi.ExitAbort)
}
