// Package sched runs threads on CPUs, and gives the kernel its locks. It may
// import abi, machine, magic and report. Start with Lock and StopTheWorld.
package sched

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

var firstThread *abi.Thread

// FirstThread starts the list of all threads, which holds still while the world is stopped.
func FirstThread() *abi.Thread { return firstThread }

// StopTheWorld calls work while no other thread runs. Each thread, this one
// too, then has its registers and frames between StackPointer and StackBase.
// The others stop between any two instructions at which preemption is enabled.
//
// The caller holds one Lock, which keeps others from stopping the world too. No
// thread may wait for that lock with preemption disabled.
func StopTheWorld(work func()) {
	magic.SaveRegisters(&abi.CurrentThread().StackPointer, work)
}
