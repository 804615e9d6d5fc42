// Package start stands in for the kernel's own, to run statements without managed code.
package start

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/sample"
)

//redline:noreturn
func Main(boot magic.Address) {
	machine.Start(boot, onFault)
	// statements
	machine.Exit(0)
}

func onFault(_ abi.Fault, _ magic.Address, registers *abi.Registers) {
	report.Hex(uint64(registers.IP))
	report.Fatal("The instruction at that address faulted.")
}

func write(text string) { machine.Write(abi.Stdout, text) }

var four [4]int

// number hides a constant from the compiler.
//
//redline:noinline
func number(x int) int { return x }
