package linux

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

const (
	signalIllegal      = 4
	signalTrap         = 5
	signalBus          = 7
	signalArithmetic   = 8
	signalSegmentation = 11
	signalPipe         = 13
	// signalUrgent carries interrupts, since debuggers pass it on in silence.
	signalUrgent = 23
)

const signalStackSize = 128 << 10

type signalInformation struct {
	_, _, code int32
	address    magic.Address
}

type signalContext struct {
	_         [5]uintptr
	registers abi.Registers
}

var (
	faultHandler     func(fault abi.Fault, address magic.Address, registers *abi.Registers)
	interruptHandler func(registers *abi.Registers)
)

func catchFaults(handler func(fault abi.Fault, address magic.Address, registers *abi.Registers)) {
	const ignore = 1
	faultHandler = handler
	useSignalStack(ReserveStack(signalStackSize))
	for _, signal := range [...]uintptr{signalIllegal, signalTrap, signalBus, signalArithmetic, signalSegmentation} {
		setAction(signal, magic.CodeAddress(onFaultSignal))
	}
	setAction(signalPipe, ignore)
}

func useSignalStack(limit magic.Address) {
	stack := [3]uintptr{uintptr(limit), 0, signalStackSize}
	call(sysSignalStack, pointer(&stack), 0, 0)
}

// setAction installs a handler that interrupts wait for, but faults do not.
func setAction(signal uintptr, handler magic.Address) {
	const (
		withInformation = 0x4
		hasRestorer     = 0x0400_0000
		onSignalStack   = 0x0800_0000
		restartCalls    = 0x1000_0000
		mayNest         = 0x4000_0000
		unblock         = 1
	)
	action := struct {
		handler  magic.Address
		flags    uintptr
		restorer magic.Address
		mask     uint64
	}{handler, withInformation | hasRestorer | onSignalStack | restartCalls | mayNest, magic.CodeAddress(magic.SignalReturn), 1 << (signalUrgent - 1)}
	magic.SystemCall(sysSignalAction, signal, pointer(&action), 0, 8, 0, 0)
	mask := uint64(1) << (signal - 1)
	magic.SystemCall(sysSignalMask, unblock, pointer(&mask), 0, 8, 0, 0)
}

func onFaultSignal(signal int32, information *signalInformation, context *signalContext) {
	const sentByKernel = 0x80 // not a page fault
	fault := abi.BadInstruction
	switch signal {
	case signalSegmentation, signalBus:
		fault = abi.BadAddress
		if information.code == sentByKernel {
			fault = abi.BadOperand
		}
	case signalArithmetic:
		fault = abi.BadArithmetic
	}
	if information.code <= 0 { // another process sent it
		Exit(128 + signal)
	}
	faultHandler(fault, information.address, &context.registers)
}

// onInterruptSignal leaves the vDSO alone, which has a red zone and its own use
// for the thread pointer's register. The interrupt will come again.
func onInterruptSignal(signal int32, information *signalInformation, context *signalContext) {
	const imageLimit = 2 << 30
	noteTick()
	if context.registers.IP < imageLimit {
		interruptHandler(&context.registers)
	}
}

func CatchSignal(signal uint32, catch bool) {
	var handler magic.Address
	if catch {
		handler = magic.CodeAddress(onCaughtSignal)
	}
	setAction(uintptr(signal), handler)
}

// lastCaught holds when each signal last came.
var lastCaught [abi.FirstDeviceSignal]int64

// onCaughtSignal takes two in quick succession as one: a terminal sends Ctrl-C
// to redline too, which passes it on.
func onCaughtSignal(signal uint32) {
	const echo = 100_000_000
	if now := Now(); now-magic.Exchange(&lastCaught[signal], now) > echo {
		abi.Raise(signal)
		if wake := magic.LoadVolatile(&firstWake); wake != 0 {
			magic.StoreVolatile(magic.At[uint32](wake), 1)
			Wake(0, magic.At[uint32](wake))
		}
	}
}
