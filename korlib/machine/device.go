package machine

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// Terminal describes the terminal, if there is one.
func Terminal() abi.Terminal { return abi.Terminal{} }

// SetRawInput makes a terminal pass on each key as it comes, with no echo, or go back to edited lines.
func SetRawInput(raw bool) {}

// CatchSignal makes one of Linux's signals call abi.Raise and end an Idle, or go back to stopping the machine.
func CatchSignal(signal uint32, catch bool) {}

// HasDevices reports whether ports, and the functions below, can be used.
func HasDevices() bool { return false }

// MapDevice returns where some physical pages appear, uncached, or zero.
func MapDevice(physical magic.Address, size uintptr) magic.Address { return 0 }

// AllocateContiguous returns zeroed pages that lie together in physical memory below limit, or zeros.
func AllocateContiguous(size uintptr, limit magic.Address) (virtual, physical magic.Address) {
	return 0, 0
}

// FreeContiguous undoes AllocateContiguous.
func FreeContiguous(physical magic.Address, size uintptr) {}

// InterruptMessage returns what a PCI device must write, and where, to raise a device signal.
func InterruptMessage(signal uint32) (address, data uint32) { return 0, 0 }

// EnableLine lets an ISA interrupt line raise a device signal, or with zero stops
// it. A level-triggered line raises it once for each call. It reports whether there is such a line.
func EnableLine(line, signal uint32) bool { return false }

// TakeScreen stops the console from drawing until something is written to standard error, and returns the screen.
func TakeScreen() abi.Framebuffer { return abi.Framebuffer{} }

// AccessConfiguration reads or writes 32 bits of a PCI function's configuration.
// From the highest bits, place holds the bus, the slot, the function and the offset.
func AccessConfiguration(place uint32, write bool, value uint32) uint32 { return 0 }
