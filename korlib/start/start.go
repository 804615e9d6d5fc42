// Package start is the kernel's main: it starts the other packages in order,
// calls the managed program, and decides what a fault means. It may import any
// kernel package. Start with Main.
package start

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/environment"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/sys"
	"github.com/redline/redline/korlib/unwind"
	"github.com/redline/redline/korlib/upcall"
)

// managedMain sets up the class library, runs the program and exits.
//
//redline:linked
var managedMain abi.Code

// Main is what the boot code calls, with what the loader gave it.
//
//redline:noreturn
func Main(boot magic.Address) {
	sched.PrintFrames = unwind.PrintFrames
	report.Trace = unwind.PrintCurrentFrames
	machine.Start(boot, onFault)

	abi.Settings.TraceThrows = environment.Decimal(abi.TraceThrowsSetting) != 0
	abi.Settings.Stress = environment.Decimal(abi.StressSetting)
	abi.Settings.FailAllocation = environment.Decimal(abi.FailAllocationSetting)
	if size := environment.Decimal(abi.MemorySetting); size != 0 {
		machine.LimitMemory(size)
	}
	cpus := int(environment.Decimal(abi.CPUsSetting))
	if cpus == 0 {
		cpus = machine.CPUCount()
	}
	sched.Run(cpus, runThread)
}

func runThread() {
	if sched.Current().Context != 0 {
		sys.RunThread()
		return
	}
	if !heap.Start() {
		report.Fatal("There is too little memory or address space for the heap.")
	}
	sys.Start()
	upcall.Run(managedMain, 0)
}
