package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// This file drives the host's virtio console, by polling.

// A virtqueue lends the device one buffer at a time. Like the buffers, it is a
// variable of the image, whose addresses are physical ones.
type virtqueue struct {
	descriptor struct {
		address     magic.Address
		length      uint32
		flags, next uint16
	}
	available struct{ flags, index, ring, _ uint16 }
	used      struct {
		flags, index uint16
		_, length    uint32
		_            uint16
	}
	number uint32
}

const _ = -(unsafe.Sizeof(virtqueue{}) % 16)

// queues has room for three, wherever the multiples of 16 fall in it.
var queues [4]virtqueue

func newQueue(slot int, number uint32) *virtqueue {
	const noInterrupts = 1
	q := magic.At[virtqueue]((magic.AddressOf(&queues[slot]) + 15) &^ 15)
	q.number, q.available.flags = number, noInterrupts
	queueSelect.set(number)
	queueSize.set(1)
	descriptors.set(uint32(magic.AddressOf(&q.descriptor)))
	availableRing.set(uint32(magic.AddressOf(&q.available)))
	usedRing.set(uint32(magic.AddressOf(&q.used)))
	queueReady.set(1)
	return q
}

// The directions of a buffer.
const (
	toDevice   = 0
	fromDevice = 2
)

// lend gives a buffer to the device, which has returned the last one.
func (q *virtqueue) lend(buffer []byte, direction uint16) {
	q.descriptor.address, q.descriptor.length, q.descriptor.flags = magic.AddressOf(&buffer[0]), uint32(len(buffer)), direction
	magic.StoreVolatile(&q.available.index, q.available.index+1)
	notify(q.number)
}

func (q *virtqueue) returned() bool { return magic.LoadVolatile(&q.used.index) == q.available.index }

var controlMessage [8]byte

// openPort opens abi.ChannelPort. Unlike port 0 it is no terminal, so QEMU never drops its bytes.
func openPort() (receive, transmit *virtqueue) {
	const (
		found, driven, ready, featuresAgreed     = 1, 2, 4, 8
		multiplePorts, versionOne                = 1 << 1, 1 << 0
		deviceReady, portReady, portOpen, toHost = 0, 3, 6, 3
	)
	if !findConsole() {
		fail("The command line promises a host, but there is no virtio console.")
	}
	status.set(0)
	status.set(found | driven)
	for word, wanted := range [...]uint32{multiplePorts, versionOne} {
		featureSelect.set(uint32(word))
		features.set(wanted)
	}
	status.set(found | driven | featuresAgreed)
	control := newQueue(0, toHost)
	receive, transmit = newQueue(1, 2*abi.ChannelPort+2), newQueue(2, 2*abi.ChannelPort+3)
	status.set(found | driven | featuresAgreed | ready)

	for _, event := range [...]byte{deviceReady, portReady, portOpen} {
		controlMessage = [...]byte{0: abi.ChannelPort, 4: event, 6: 1, 7: 0}
		control.lend(controlMessage[:], toDevice)
		for !control.returned() {
			magic.Pause()
		}
	}
	return receive, transmit
}
