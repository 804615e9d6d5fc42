package abi

import "github.com/redline/redline/korlib/magic"

// DirectMap is where a PC's physical memory appears.
const DirectMap = 0xFFFF_8000_0000_0000

// Segment selectors, and the descriptors that they select.
const (
	CodeSelector = 0x08
	DataSelector = 0x10

	CodeDescriptor = 0x00AF_9B00_0000_FFFF
	DataDescriptor = 0x00CF_9300_0000_FFFF
)

// magic.TrapEntries has an entry of TrapEntrySize bytes for each of TrapVectors vectors.
const (
	TrapVectors   = 128
	TrapEntrySize = 16
)

// A TrapFrame is what an exception or interrupt leaves on the stack. The entry
// saves the general registers; SP, IP and Flags it only makes room for.
type TrapFrame struct {
	Registers    Registers
	Vector, Code uint64
	IP, _        magic.Address
	Flags        uint64
	SP, _        magic.Address
}

// A PCImage is what the boot code tells the kernel about the loaded image.
type PCImage struct {
	// Code lies from Start, constants from ReadOnly, and variables from Data to End.
	Start, ReadOnly, Data, End magic.Address
	// Trampoline is real-mode code that takes a starting processor to a Launch.
	Trampoline string
}

// A Launch is how a further processor goes on, once it is in long mode.
type Launch struct {
	PageTables, Stack, Thread, Entry magic.Address
}

// ExitPort is the I/O port of QEMU's isa-debug-exit device, where there is one.
const ExitPort = 0xF4

// SerialPort is the first I/O port of the console's 16550.
const SerialPort = 0x3F8
