package abi

// A PC image talks to its host over port ChannelPort of a virtio console. The
// host says that there is one with ChannelOption on the kernel's command line.
//
// Each message is a little-endian word, with the kind in its low byte and the
// length of the payload above that, and then the payload. The host starts with
// MessageArguments, MessageEnvironment and MessageTerminal, and after them only answers
// MessageInput. It passes on a signal by writing its number to the serial port.
const (
	ChannelOption  = "redline.host"
	ChannelAddress = 0xFEB0_0000 // the first virtio-mmio transport of QEMU's microvm
	ChannelSlot    = 16          // or, in a machine with PCI, this slot
	ChannelPort    = 1

	MessageHeaderSize = 4
	MaxMessageSize    = 1<<24 - 1
)

// The kinds of message.
const (
	// MessageInput asks for standard input. The answer is empty at its end.
	MessageInput  = 0
	MessageStdout = uint32(Stdout)
	MessageStderr = uint32(Stderr)
	// MessageExit holds the exit code, as a word. Nothing follows it.
	MessageExit = 3
	// MessageArguments and MessageEnvironment hold strings, each ended by a NUL.
	MessageArguments   = 4
	MessageEnvironment = 5
	// MessageTerminal holds a Terminal.
	MessageTerminal = 6
	// MessageRaw holds a word: one to have the terminal pass on each key, and zero for lines.
	MessageRaw = 7
	// MessageCaught holds a word with a bit for each signal that the program catches.
	MessageCaught = 8
)
