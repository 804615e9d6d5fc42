package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// The vectors.
const (
	divideError       = 0
	nonMaskable       = 2
	breakpoint        = 3
	invalidOpcode     = 6
	doubleFault       = 8
	stackFault        = 12
	generalProtection = 13
	pageFault         = 14
	machineCheck      = 18

	firstInterrupt    = 32
	legacyVectors     = 32 // where the masked 8259s send their spurious interrupts
	tickVector        = 48
	wakeVector        = 49
	flushVector       = 50
	firstDeviceVector = 64
	spuriousVector    = abi.TrapVectors - 1
)

// Each CPU has three stacks for traps, so that none ever uses a thread's.
const (
	faultStack = iota
	interruptStack
	lastResortStack

	trapStackSize = 16 << 10
	// A fault's handler may fault, growing a stack, and a report of that may too.
	faultDepth = 4
)

// taskState is the 64-bit TSS, preceded by four bytes that align its fields.
type taskState struct {
	_, start uint32
	_        [4]uint64
	stacks   [7]magic.Address
	_        [12]byte
}

var (
	gates            [abi.TrapVectors][2]uint64
	faultHandler     func(fault abi.Fault, address magic.Address, registers *abi.Registers)
	interruptHandler func(registers *abi.Registers)
)

func fillGates() {
	const interruptGate = 0x8E
	for vector := range uint64(len(gates)) {
		stack := uint64(faultStack)
		if vector >= firstInterrupt {
			stack = interruptStack
		} else if vector == nonMaskable || vector == doubleFault || vector == machineCheck {
			stack = lastResortStack
		}
		entry := uint64(magic.CodeAddress(magic.TrapEntries)) + vector*abi.TrapEntrySize
		gates[vector][0] = entry&0xFFFF | abi.CodeSelector<<16 | (stack+1)<<32 | interruptGate<<40 | entry>>16<<48
	}
}

func (p *processor) makeTrapStacks() bool {
	for stack, size := range [...]uintptr{faultStack: faultDepth * trapStackSize, interruptStack: trapStackSize, lastResortStack: trapStackSize} {
		limit := ReserveStack(size)
		if limit == 0 || !Commit(limit, size) {
			return false
		}
		p.task.stacks[stack] = limit + magic.Address(size)
	}
	return true
}

// loadDescriptors makes the calling CPU take traps on p's stacks.
func (p *processor) loadDescriptors() {
	const taskSelector, taskLimit, availableTask = 0x18, 103, 0x89
	task := uint64(magic.AddressOf(&p.task.start))
	p.segments = [...]uint64{0, abi.CodeDescriptor, abi.DataDescriptor, taskLimit | task&0xFF_FFFF<<16 | availableTask<<40 | task>>24<<56, 0}
	// Each register is a 16-bit limit and then an address.
	gdt := [2]uint64{uint64(unsafe.Sizeof(p.segments)-1) << 48, uint64(magic.AddressOf(&p.segments))}
	idt := [2]uint64{uint64(unsafe.Sizeof(gates)-1) << 48, uint64(magic.AddressOf(&gates))}
	magic.LoadDescriptors(magic.AddressOf(&gdt)+6, magic.AddressOf(&idt)+6, taskSelector)
}

// onTrap is called by magic.TrapEntries, with interrupts disabled.
//
//lint:ignore U1000 assembly calls it
func onTrap(frame *abi.TrapFrame) {
	registers := &frame.Registers
	registers.IP, registers.SP, registers.Flags = frame.IP, frame.SP, frame.Flags
	if frame.Vector < firstInterrupt {
		onException(frame)
	} else if frame.Vector >= tickVector && frame.Vector != spuriousVector {
		onInterrupt(frame)
	}
	frame.IP, frame.SP = registers.IP, registers.SP
}

func onException(frame *abi.TrapFrame) {
	fault, address := abi.BadHardware, magic.Address(0)
	switch frame.Vector {
	case pageFault:
		const pageWasPresent = 1 // in the error code: the access was forbidden, and a new page would not help
		if fault, address = abi.BadAddress, magic.FaultAddress(); frame.Code&pageWasPresent == 0 && growStack(address) {
			return
		}
	case generalProtection, stackFault:
		fault = abi.BadOperand
	case invalidOpcode, breakpoint:
		fault = abi.BadInstruction
	case divideError:
		fault = abi.BadArithmetic
	}
	stack := &currentProcessor().task.stacks[faultStack]
	*stack -= trapStackSize
	faultHandler(fault, address, &frame.Registers)
	*stack += trapStackSize
}

func onInterrupt(frame *abi.TrapFrame) {
	switch {
	case frame.Vector == flushVector:
		currentProcessor().flush()
	case frame.Vector == tickVector:
		pollConsole()
	case frame.Vector >= firstDeviceVector:
		onDeviceInterrupt((uint32(frame.Vector) - firstDeviceVector + abi.FirstDeviceSignal) % abi.SignalCount)
	}
	writeAPIC(apicEndOfInterrupt, 0)
	if interruptHandler != nil {
		interruptHandler(&frame.Registers)
	}
}

// maskLegacyInterrupts silences the 8259s, and moves their vectors off the exceptions'.
func maskLegacyInterrupts() {
	const initialize, mode8086 = 0x11, 1
	for i, chip := range [...]struct{ port, cascade uint32 }{{0x20, 1 << 2}, {0xA0, 2}} {
		magic.Out8(chip.port, initialize)
		for _, word := range [...]uint32{legacyVectors + 8*uint32(i), chip.cascade, mode8086, 0xFF} {
			magic.Out8(chip.port+1, word)
		}
	}
}
