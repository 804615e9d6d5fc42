package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

func HasDevices() bool { return true }

func MapDevice(physical magic.Address, size uintptr) magic.Address {
	start := Reserve(size)
	for offset := magic.Address(0); start != 0 && offset < magic.Address(size); offset += abi.PageSize {
		enabled := lockFrames()
		entry := makeEntry(start+offset, pageShift, 0)
		if entry != nil {
			*entry = (physical+offset)&frameBits | dataPage | uncached
		}
		if frames.lock.release(enabled); entry == nil {
			return 0
		}
	}
	return start
}

func AllocateContiguous(size uintptr, limit magic.Address) (virtual, physical magic.Address) {
	enabled := lockFrames()
	if size <= AvailableMemory() {
		physical = takeRange(magic.Address(size), limit)
	}
	if frames.lock.release(enabled); physical == 0 {
		return 0, 0
	}
	magic.Clear(abi.DirectMap+physical, size)
	return abi.DirectMap + physical, physical
}

func FreeContiguous(physical magic.Address, size uintptr) {
	enabled := lockFrames()
	if end := physical + magic.Address(size); !addRegion(physical, end) {
		for ; physical < end; physical += abi.PageSize {
			releaseFrame(physical)
		}
	}
	frames.lock.release(enabled)
}

func deviceVector(signal uint32) uint32 { return firstDeviceVector + signal - abi.FirstDeviceSignal }

func InterruptMessage(signal uint32) (address, data uint32) {
	return 0xFEE0_0000 | processors[0].apicID<<12, deviceVector(signal)
}

// An isaLine is how ACPI says that an ISA interrupt is wired, where that is not to the pin of its number.
type isaLine struct {
	overridden bool
	pin, flags uint32
}

var (
	ioAPIC   magic.Address // the one with the first pins
	ioLock   lock
	isaLines [16]isaLine
	// levelLines holds one more than the level-triggered line of each signal that has one.
	levelLines [abi.SignalCount]uint8
)

func EnableLine(line, signal uint32) bool {
	const firstPin, window, activeLow, level, masked = 0x10, 0x10, 1 << 13, 1 << 15, 1 << 16
	if ioAPIC == 0 || line >= uint32(len(isaLines)) {
		return false
	}
	pin, entry := line, deviceVector(signal)
	if wiring := isaLines[line]; wiring.overridden {
		pin = wiring.pin
		if wiring.flags&3 == 3 {
			entry |= activeLow
		}
		if wiring.flags>>2&3 == 3 {
			entry |= level
		}
	}
	enabled := ioLock.acquire()
	for other := range levelLines {
		if uint32(levelLines[other]) == line+1 {
			levelLines[other] = 0
		}
	}
	if signal == 0 {
		entry |= masked
	} else if entry&level != 0 {
		levelLines[signal] = uint8(line + 1)
	}
	for half, value := range [...]uint32{processors[0].apicID << 24, entry} {
		magic.StoreVolatile(physical[uint32](ioAPIC), firstPin+2*pin+1-uint32(half))
		magic.StoreVolatile(physical[uint32](ioAPIC+window), value)
	}
	ioLock.release(enabled)
	return true
}

// onDeviceInterrupt masks a level-triggered line, which stays active until its handler has run.
func onDeviceInterrupt(signal uint32) {
	if line := uint32(levelLines[signal]); line != 0 {
		EnableLine(line-1, 0)
	}
	abi.Raise(signal)
}

// A pciDevice is a slot of the first bus.
type pciDevice uint32

const pciSlots = 32

// Offsets in a device's configuration.
const (
	pciIdentity     = 0x00
	pciCommand      = 0x04
	pciClass        = 0x08
	pciAddresses    = 0x10
	pciCapabilities = 0x34
)

func AccessConfiguration(place uint32, write bool, value uint32) uint32 {
	const addressPort, dataPort, enable = 0xCF8, 0xCFC, 1 << 31
	enabled := ioLock.acquire()
	if magic.Out32(addressPort, enable|place); write {
		magic.Out32(dataPort, value)
	} else {
		value = magic.In32(dataPort)
	}
	ioLock.release(enabled)
	return value
}

func (d pciDevice) read(offset uint32) uint32 {
	return AccessConfiguration(uint32(d)<<11|offset, false, 0)
}

func (d pciDevice) write(offset, value uint32) {
	AccessConfiguration(uint32(d)<<11|offset, true, value)
}

// memory returns the physical address in a base address register.
func (d pciDevice) memory(register uint32) magic.Address {
	const wide = 4
	address := magic.Address(d.read(pciAddresses + 4*register))
	if address&wide != 0 {
		address |= magic.Address(d.read(pciAddresses+4*register+4)) << 32
	}
	return address &^ 0xF
}
