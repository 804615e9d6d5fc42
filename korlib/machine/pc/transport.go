package pc

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A virtioRegister is where virtio 1 has a register on each of its transports.
// On the memory-mapped one, all are 32 bits wide.
type virtioRegister struct{ mapped, pci, pciSize uint8 }

var (
	featureSelect = virtioRegister{0x24, 0x08, 4}
	features      = virtioRegister{0x20, 0x0C, 4}
	status        = virtioRegister{0x70, 0x14, 1}
	queueSelect   = virtioRegister{0x30, 0x16, 2}
	queueSize     = virtioRegister{0x38, 0x18, 2}
	queueReady    = virtioRegister{0x44, 0x1C, 2}
	descriptors   = virtioRegister{0x80, 0x20, 4}
	availableRing = virtioRegister{0x90, 0x28, 4}
	usedRing      = virtioRegister{0xA0, 0x30, 4}
)

// onPCI holds the console's registers if it is on PCI, and zeros otherwise.
var onPCI struct {
	common, doorbells, doorbellSpacing magic.Address
}

// findConsole looks in the two places where a host puts it.
func findConsole() bool {
	const pciConsole, memoryAndMaster = 0x1043_1AF4, 6
	const vendorSpecific, commonKind, notifyKind = 9, 1, 2
	const device = pciDevice(abi.ChannelSlot)
	if device.read(pciIdentity) != pciConsole {
		const signature, modern, console = 0x7472_6976, 2, 3
		for i, want := range [...]uint32{signature, modern, console} {
			if magic.LoadVolatile(physical[uint32](abi.ChannelAddress+4*magic.Address(i))) != want {
				return false
			}
		}
		return true
	}
	device.write(pciCommand, device.read(pciCommand)&0xFFFF|memoryAndMaster)
	for at := device.read(pciCapabilities) & 0xFC; at != 0; at = device.read(at) >> 8 & 0xFC {
		header := device.read(at)
		if kind := header >> 24; header&0xFF == vendorSpecific && kind <= notifyKind {
			registers := MapDevice(device.memory(device.read(at+4)&0xFF)+magic.Address(device.read(at+8)), abi.PageSize)
			if kind == commonKind {
				onPCI.common = registers
			} else {
				onPCI.doorbells, onPCI.doorbellSpacing = registers, magic.Address(device.read(at+16))
			}
		}
	}
	return onPCI.common != 0 && onPCI.doorbells != 0
}

func (r virtioRegister) set(value uint32) {
	switch address := onPCI.common + magic.Address(r.pci); {
	case onPCI.common == 0:
		magic.StoreVolatile(physical[uint32](abi.ChannelAddress+magic.Address(r.mapped)), value)
	case r.pciSize == 1:
		magic.StoreVolatile(magic.At[uint8](address), uint8(value))
	case r.pciSize == 2:
		magic.StoreVolatile(magic.At[uint16](address), uint16(value))
	default:
		magic.StoreVolatile(magic.At[uint32](address), value)
	}
}

// notify tells the device of a new buffer. On PCI, QEMU numbers its doorbells as its queues.
func notify(queue uint32) {
	const mappedDoorbell = 0x50
	if onPCI.common == 0 {
		magic.StoreVolatile(physical[uint32](abi.ChannelAddress+mappedDoorbell), queue)
	} else {
		magic.StoreVolatile(magic.At[uint16](onPCI.doorbells+magic.Address(queue)*onPCI.doorbellSpacing), uint16(queue))
	}
}
