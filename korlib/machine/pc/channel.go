package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// This file is the kernel's end of the protocol that korlib/abi describes.
// Messages gather in one buffer while the device has the other, and go when it
// is full, at each tick, and before the CPU idles.

const channelBufferSize = 64 << 10

var channel struct {
	open              bool
	receive, transmit *virtqueue
	terminal          abi.Terminal

	filling int     // which of outgoing
	filled  int     // bytes
	last    *uint32 // the header of the last message in it

	unread     []byte // of incoming
	lent       bool   // the device has incoming
	header     [abi.MessageHeaderSize]byte
	headerSize int // how much of the next header has come
	remaining  int // bytes of the current message
	asked      bool
}

var (
	outgoing [2][channelBufferSize]byte
	incoming [channelBufferSize]byte
)

func openChannel() {
	channel.receive, channel.transmit = openPort()
	channel.open = true
	arguments = receiveWhole()
	environment = receiveWhole()
	channel.terminal = *(*abi.Terminal)(unsafe.Pointer(unsafe.StringData(receiveWhole())))
}

// send adds a message, in several parts if it is long.
func send(kind uint32, payload string) {
	const patience = 1000
	for stalls := 0; ; {
		enabled := consoleLock.acquire()
		taken, ok := gather(kind, payload)
		stalled := !ok && !transmit()
		consoleLock.release(enabled)
		if payload = payload[taken:]; ok && payload == "" {
			return
		}
		if !stalled {
			stalls = 0
		} else if stalls++; stalls > patience && enabled {
			magic.AwaitInterrupt()
		}
	}
}

// gather puts what fits of payload in the buffer. Output joins an earlier message of its stream.
func gather(kind uint32, payload string) (taken int, ok bool) {
	const least = 2 * abi.MessageHeaderSize // so that a word is never split
	room := outgoing[channel.filling][channel.filled:]
	if len(room) < least {
		return 0, false
	}
	if channel.filled == 0 || *channel.last&0xFF != kind || kind != abi.MessageStdout && kind != abi.MessageStderr {
		channel.last = magic.At[uint32](magic.AddressOf(&room[0]))
		*channel.last = kind
		channel.filled += abi.MessageHeaderSize
		room = room[abi.MessageHeaderSize:]
	}
	taken = copy(room, payload)
	*channel.last += uint32(taken) << 8
	channel.filled += taken
	return taken, true
}

// transmit starts to send the buffer, unless the device still has the other, and reports whether it is empty.
func transmit() bool {
	if channel.filled != 0 && channel.transmit.returned() {
		channel.transmit.lend(outgoing[channel.filling][:channel.filled], toDevice)
		channel.filling, channel.filled = 1-channel.filling, 0
	}
	return channel.filled == 0
}

// sendWord sends a message to the host, if there is one.
func sendWord(kind, word uint32) {
	if channel.open {
		send(kind, unsafe.String((*byte)(unsafe.Pointer(&word)), unsafe.Sizeof(word)))
	}
}

// receive copies the bytes that have come, and does not wait for any.
func receive(buffer []byte) int {
	if channel.lent && channel.receive.returned() {
		channel.lent, channel.unread = false, incoming[:magic.LoadVolatile(&channel.receive.used.length)]
	}
	count := copy(buffer, channel.unread)
	if channel.unread = channel.unread[count:]; len(channel.unread) == 0 && !channel.lent {
		channel.receive.lend(incoming[:], fromDevice)
		channel.lent = true
	}
	return count
}

// receiveHeader reports whether the next message has begun.
func receiveHeader() bool {
	if channel.headerSize += receive(channel.header[channel.headerSize:]); channel.headerSize < len(channel.header) {
		return false
	}
	channel.headerSize, channel.remaining = 0, int(*magic.At[uint32](magic.AddressOf(&channel.header))>>8)
	return true
}

// receiveWhole waits for a message, and keeps its payload for good.
func receiveWhole() string {
	for !receiveHeader() {
		magic.Pause()
	}
	size := uintptr(pageUp(magic.Address(channel.remaining + 1)))
	start := Reserve(size)
	if !Commit(start, size) {
		fail("The arguments and the environment do not fit in memory.")
	}
	payload := unsafe.Slice(magic.At[byte](start), channel.remaining)
	for channel.remaining > 0 {
		channel.remaining -= receive(payload[len(payload)-channel.remaining:])
	}
	return unsafe.String(magic.At[byte](start), len(payload))
}

func receiveInput(buffer []byte) int {
	count := -1
	if channel.remaining == 0 && !channel.asked {
		_, channel.asked = gather(abi.MessageInput, "")
		transmit()
	}
	if channel.asked && receiveHeader() {
		if channel.asked = false; channel.remaining == 0 {
			count = 0
		}
	}
	if channel.remaining > 0 {
		if received := receive(buffer[:min(len(buffer), channel.remaining)]); received > 0 {
			count = received
			channel.remaining -= received
		}
	}
	return count
}
