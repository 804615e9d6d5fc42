package linux

import "github.com/redline/redline/korlib/abi"

// Requests to a terminal.
const (
	getSettings   = 0x5401
	setSettings   = 0x5402
	getWindowSize = 0x5413
)

type terminalSettings struct {
	_          [3]uint32
	local      uint32
	_          byte
	characters [19]byte
}

var (
	isRaw bool
	// cooked is how the terminal was before that.
	cooked terminalSettings
)

func Terminal() abi.Terminal {
	var terminal abi.Terminal
	for file := range uintptr(3) {
		var size [4]uint16
		if call(sysControl, file, getWindowSize, pointer(&size)) == 0 {
			terminal = abi.Terminal{Streams: terminal.Streams | 1<<file, Columns: uint32(size[1]), Rows: uint32(size[0])}
		}
	}
	return terminal
}

func SetRawInput(raw bool) {
	const lines, echo, timeout, least = 0x2, 0x8, 5, 6
	if raw == isRaw || raw && call(sysControl, 0, getSettings, pointer(&cooked)) != 0 {
		return
	}
	settings := cooked
	if isRaw = raw; raw {
		settings.local &^= lines | echo
		settings.characters[timeout], settings.characters[least] = 0, 1
	}
	call(sysControl, 0, setSettings, pointer(&settings))
}
