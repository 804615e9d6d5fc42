package magic

// In8 reads a byte from an I/O port.
//
//redline:stub
func In8(port uint32) uint32 { return lacking[uint32]() }

// In16 reads two bytes from an I/O port.
//
//redline:stub
func In16(port uint32) uint32 { return lacking[uint32]() }

// In32 reads four bytes from an I/O port.
//
//redline:stub
func In32(port uint32) uint32 { return lacking[uint32]() }

// Out8 writes a byte to an I/O port.
//
//redline:stub
func Out8(port, value uint32) { lacking[int]() }

// Out16 writes two bytes to an I/O port.
//
//redline:stub
func Out16(port, value uint32) { lacking[int]() }

// Out32 writes four bytes to an I/O port.
//
//redline:stub
func Out32(port, value uint32) { lacking[int]() }

// Timestamp reads the time-stamp counter, after all earlier instructions.
//
//redline:stub
func Timestamp() uint64 { return lacking[uint64]() }

// FaultAddress reads CR2.
//
//redline:stub
func FaultAddress() Address { return lacking[Address]() }

// SetPageTables writes CR3, which empties the TLB.
//
//redline:stub
func SetPageTables(physical Address) { lacking[int]() }

// LoadDescriptors loads the GDT and IDT registers from memory, and then the task register.
//
//redline:stub
func LoadDescriptors(gdt, idt Address, task uint32) { lacking[int]() }

// DisableInterrupts reports whether they were enabled.
//
//redline:stub
func DisableInterrupts() bool { return lacking[bool]() }

// EnableInterrupts runs STI.
//
//redline:stub
func EnableInterrupts() { lacking[int]() }

// AwaitInterrupt enables interrupts and halts, with no gap between the two.
//
//redline:stub
func AwaitInterrupt() { lacking[int]() }

// Halt stops the processor for good.
//
//redline:stub
//redline:noreturn
func Halt() { panic(notOnHost) }

// TrapEntries is where the gates of the IDT lead. Each entry saves the registers
// and calls machine.onTrap with an abi.TrapFrame.
//
//redline:stub
func TrapEntries() { lacking[int]() }
