package pc

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/screen"
)

// The console is the host's channel, or else the serial port. A screen shows its
// output too, and a keyboard adds to its input. All of them are polled, at each
// tick and before a CPU idles.

// pollPeriod is the longest that a CPU idles while something needs polling.
const pollPeriod = 10_000_000

var (
	// consoleLock guards all of the console.
	consoleLock lock

	input       screen.Input
	keyboard    screen.Keyboard
	hasKeyboard bool
	caught      uint32 // signals, as bits
)

// The ports of the keyboard's controller.
const (
	keyboardData   = 0x60
	keyboardStatus = 0x64
	absent         = 0xFF // what a port with no device reads as
)

// startKeyboard has the controller give codes of set 1, whatever the firmware left.
func startKeyboard() {
	const setConfiguration, translateWithNoMouse, busy, patience = 0x60, 0x64, 2, 10_000
	if hasKeyboard = magic.In8(keyboardStatus) != absent; !hasKeyboard {
		return
	}
	magic.Out8(keyboardStatus, setConfiguration)
	for i := 0; i < patience && magic.In8(keyboardStatus)&busy != 0; i++ {
	}
	magic.Out8(keyboardData, translateWithNoMouse)
}

func Write(stream abi.Stream, text string) (errno int32) {
	if display.present && text == askCursor {
		answerCursor()
		return 0
	}
	if display.present {
		enabled := consoleLock.acquire()
		display.show(stream, text)
		consoleLock.release(enabled)
	}
	if channel.open {
		send(uint32(stream), text)
	} else {
		writeSerial(text)
	}
	return 0
}

// askCursor makes a terminal type where its cursor is. Only one of them may answer.
const askCursor = "\x1B[6n"

func answerCursor() {
	enabled := consoleLock.acquire()
	t := &display.terminal
	row, column := byte(t.Row+1), byte(min(t.Column+1, t.Columns))
	answer := [...]byte{0x1B, '[', '0' + row/10, '0' + row%10, ';', '0' + column/100, '0' + column/10%10, '0' + column%10, 'R'}
	input.Type(unsafe.String(&answer[0], len(answer)))
	consoleLock.release(enabled)
}

func Read(buffer []byte) int {
	enabled := consoleLock.acquire()
	pollInput()
	count := input.Read(buffer, func(text string) { Write(abi.Stdout, text) })
	if count < 0 && channel.open {
		if count = receiveInput(buffer); count == 0 && hasKeyboard && display.present && channel.terminal.Streams&1 != 0 {
			count = -1 // the keyboard goes on
		}
	}
	consoleLock.release(enabled)
	return count
}

func Terminal() abi.Terminal {
	const allStreams = 7
	terminal := abi.Terminal{Streams: allStreams}
	if channel.open {
		terminal = channel.terminal
	}
	if display.present && terminal.Columns == 0 {
		terminal.Columns, terminal.Rows = uint32(display.terminal.Columns), uint32(display.terminal.Rows)
	}
	return terminal
}

func SetRawInput(raw bool) {
	if input.Raw == raw {
		return
	}
	var word uint32
	if input.Raw = raw; raw {
		word = 1
	}
	sendWord(abi.MessageRaw, word)
}

func CatchSignal(signal uint32, catch bool) {
	enabled := consoleLock.acquire()
	if caught &^= 1 << signal; catch {
		caught |= 1 << signal
	}
	sendWord(abi.MessageCaught, caught)
	consoleLock.release(enabled)
}

// pollConsole returns how long the CPU may idle.
func pollConsole() int64 {
	const longest = 1_000_000_000
	listens := !channel.open || hasKeyboard || caught != 0
	if !listens && !display.present && magic.LoadVolatile(&channel.filled) == 0 {
		return longest
	}
	enabled := consoleLock.acquire()
	if listens {
		pollInput()
	}
	display.refresh(false)
	sent := !channel.open || transmit()
	consoleLock.release(enabled)
	if !sent {
		return abi.Tick
	}
	return pollPeriod
}

func pollInput() {
	const full, fromMouse, longestKey = 0x01, 0x20, 8
	for hasKeyboard && input.Room() >= longestKey && magic.In8(keyboardStatus)&(full|fromMouse) == full {
		key, alt := keyboard.Scan(byte(magic.In8(keyboardData)))
		if alt {
			input.Type("\x1B")
		}
		typed(key)
	}
	for input.Room() > 0 && serialHasData() {
		if b := byte(magic.In8(serialData)); channel.open {
			raise(uint32(b) % abi.FirstDeviceSignal)
		} else {
			typed(unsafe.String(&b, 1))
		}
	}
	if powerButtonPressed() {
		raise(abi.SignalTerminate)
	}
}

func typed(key string) {
	switch key {
	case "\x03":
		raise(abi.SignalInterrupt)
	case "\x1C":
		raise(abi.SignalQuit)
	default:
		input.Type(key)
	}
}

func raise(signal uint32) {
	if caught>>signal&1 == 0 {
		Exit(128 + int32(signal))
	}
	abi.Raise(signal)
}
