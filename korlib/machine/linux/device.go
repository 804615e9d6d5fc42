package linux

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A process has no devices.

func HasDevices() bool { return false }

func MapDevice(physical magic.Address, size uintptr) magic.Address { return 0 }

func AllocateContiguous(size uintptr, limit magic.Address) (virtual, physical magic.Address) {
	return 0, 0
}

func FreeContiguous(physical magic.Address, size uintptr) {}

func InterruptMessage(signal uint32) (address, data uint32) { return 0, 0 }

func EnableLine(line, signal uint32) bool { return false }

func TakeScreen() abi.Framebuffer { return abi.Framebuffer{} }

func AccessConfiguration(place uint32, write bool, value uint32) uint32 { return 0 }
