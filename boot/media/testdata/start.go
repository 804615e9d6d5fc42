// Package start stands in for the kernel's own, and reports what a loader handed over.
package start

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
)

// ballast is the number of words that follow it, each a multiple of its index.
//
//redline:linked
var ballast uint64

var zeros [1 << 16]uint64

func Main(boot magic.Address) {
	screen := *magic.At[struct {
		address                       uint64
		width, height, stride, format uint32
	}](boot + 56)
	machine.Start(boot, func(abi.Fault, magic.Address, *abi.Registers) { report.Fatal("fault") })
	for i := range ballast {
		if *magic.At[uint64](magic.AddressOf(&ballast) + 8 + 8*magic.Address(i)) != i*0x9E3779B97F4A7C15 {
			report.Fatal("data was not loaded")
		}
	}
	for i := range zeros {
		if magic.LoadVolatile(&zeros[i]) != 0 {
			report.Fatal("memory was not cleared")
		}
	}
	report.Text("arguments ")
	report.Text(machine.Arguments())
	report.Text(" processors ")
	report.Decimal(uint64(machine.CPUCount()))
	report.Text(" megabytes ")
	report.Decimal(uint64(machine.TotalMemory() >> 20))
	report.Text(" end")
	if screen.address >= 1<<31 && screen.height >= 480 && screen.width > screen.height && screen.stride >= screen.width && screen.format == 1 {
		report.Text(" with a screen")
	}
	machine.Exit(0)
}
