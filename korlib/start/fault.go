package start

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/unwind"
)

// reporter is the thread that is reporting a fatal fault.
var reporter magic.Address

// onFault turns a managed instruction's bad address into a call from that
// instruction. Every other fault is fatal.
func onFault(fault abi.Fault, address magic.Address, registers *abi.Registers) {
	thread := abi.CurrentThread()
	inGuard := fault == abi.BadAddress && thread.StackLimit != 0 && thread.StackLimit-address-1 < abi.StackGuardSize
	switch {
	case reporter == magic.AddressOf(thread):
		report.Text("Fatal error. The report of a fault caused another.\n")
		machine.Exit(abi.ExitAbort)
	case inGuard:
		overflow(registers)
	case fault > abi.BadOperand || thread.NoPreemption != 0 || !unwind.IsManagedSite(registers.IP):
		reportFault(fault, address, registers)
	case registers.SP-8 < thread.StackLimit:
		overflow(registers)
	case fault == abi.BadAddress && address < abi.NullGuardSize:
		divert(registers, unwind.ThrowNullReference)
	default:
		divert(registers, unwind.ReportAccessViolation)
	}
}

// divert goes on in code, with a return address within the faulting instruction.
func divert(registers *abi.Registers, code abi.Code) {
	registers.SP -= 8
	*magic.At[magic.Address](registers.SP) = registers.IP + 1
	registers.IP = magic.Address(code)
}

// becomeReporter lets one thread report. Any other waits here for the machine to stop.
func becomeReporter() {
	for magic.CompareExchange(&reporter, 0, magic.ThreadPointer()) != 0 {
		machine.Relax()
	}
}

func overflow(registers *abi.Registers) {
	becomeReporter()
	sched.StackOverflowed(registers)
}

var faultNames = [...]string{
	abi.BadAddress:     "Page fault",
	abi.BadOperand:     "Protection fault",
	abi.BadInstruction: "Invalid instruction",
	abi.BadArithmetic:  "Arithmetic fault",
	abi.BadHardware:    "Processor exception",
}

var registerNames = [...]string{
	"r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "rdi", "rsi", "rbp", "rbx", "rdx", "rax", "rcx", "rsp", "rip", "flags",
}

func reportFault(fault abi.Fault, address magic.Address, registers *abi.Registers) {
	becomeReporter()
	report.Text("Fatal error. ")
	report.Text(faultNames[fault])
	if fault == abi.BadAddress {
		report.Text(" at ")
		report.Hex(uint64(address))
	}
	report.Text(".")
	for i, value := range magic.At[[len(registerNames)]uint64](magic.AddressOf(registers)) {
		if i%6 == 0 {
			report.Text("\n  ")
		}
		report.Text(" ")
		report.Text(registerNames[i])
		report.Text("=")
		report.Hex(value)
	}
	report.Text("\n")
	unwind.PrintFrames(registers.IP, registers.BP)
	machine.Exit(abi.ExitAbort)
}
