//go:build linux

package qemu

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/redline/redline/korlib/abi"
)

// control calls use with the descriptor of a stream that has one.
func control(stream any, use func(descriptor int)) {
	if file, ok := stream.(*os.File); ok {
		if connection, err := file.SyscallConn(); err == nil {
			connection.Control(func(descriptor uintptr) { use(int(descriptor)) })
		}
	}
}

// describeTerminal counts a window as a terminal, whose size the machine knows.
func describeTerminal(options *Options) abi.Terminal {
	var terminal abi.Terminal
	if options.Display {
		return abi.Terminal{Streams: 0b111}
	}
	for number, stream := range []any{options.Stdin, options.Stdout, options.Stderr} {
		control(stream, func(descriptor int) {
			if size, err := unix.IoctlGetWinsize(descriptor, unix.TIOCGWINSZ); err == nil {
				terminal = abi.Terminal{Streams: terminal.Streams | 1<<number, Columns: uint32(size.Col), Rows: uint32(size.Row)}
			}
		})
	}
	return terminal
}

func terminalSettings(stream any) (settings *unix.Termios) {
	control(stream, func(descriptor int) {
		if got, err := unix.IoctlGetTermios(descriptor, unix.TCGETS); err == nil {
			settings = got
		}
	})
	return settings
}

func setTerminal(stream any, settings *unix.Termios) {
	control(stream, func(descriptor int) { unix.IoctlSetTermios(descriptor, unix.TCSETS, settings) })
}

// keepTerminal returns a function that undoes makeRaw, by this process or the program.
// It leaves alone a terminal that is not raw, as setting one stops a job in the background.
func keepTerminal(stream any) (restore func()) {
	before := terminalSettings(stream)
	return func() {
		if now := terminalSettings(stream); before != nil && now != nil && before.Lflag&^now.Lflag&unix.ICANON != 0 {
			setTerminal(stream, before)
		}
	}
}

// makeRaw has a terminal pass on each key, with no echo. Ctrl-C is still a signal.
func makeRaw(stream any) {
	if settings := terminalSettings(stream); settings != nil {
		settings.Lflag &^= unix.ICANON | unix.ECHO
		settings.Cc[unix.VTIME], settings.Cc[unix.VMIN] = 0, 1
		setTerminal(stream, settings)
	}
}
