// Package machine is all that the portable kernel knows of the hardware, or of
// Linux. It may import abi and magic.
//
// This package is the contract, and a fake of it for tests on the host: the
// compiler puts machine/pc or machine/linux in its place. Start in this file.
// Any function may be called from any CPU, and none needs the heap.
package machine

import (
	"crypto/rand"
	"os"
	"strings"
	"time"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// Start readies the machine, from what the entry code was given. It comes
// before any other call. From then on a fault calls onFault, on a stack of its
// own, and goes on with the registers as onFault leaves them.
func Start(boot magic.Address, onFault func(fault abi.Fault, address magic.Address, registers *abi.Registers)) {
}

// Arguments returns the program's name and then its arguments, each ended by a NUL.
func Arguments() string { return strings.Join(os.Args, "\x00") + "\x00" }

// Environment returns the NAME=value pairs, each ended by a NUL.
func Environment() string { return strings.Join(os.Environ(), "\x00") + "\x00" }

// Write writes all of text, or returns Linux's number for why it could not.
// Text that nobody is left to read is dropped with no error, as by .NET's console.
func Write(stream abi.Stream, text string) (errno int32) {
	Host.Output[stream].WriteString(text)
	return 0
}

// Read reads standard input without waiting. It returns 0 at the end of the
// input, and -1 if there is nothing yet.
func Read(buffer []byte) int {
	count, _ := Host.Input.Read(buffer)
	return count
}

// Now returns the nanoseconds on a clock that never goes back.
func Now() int64 { return int64(time.Since(started)) }

// CoarseNow is Now, cheaper and up to a few milliseconds behind.
func CoarseNow() int64 { return Now() }

// WallClock returns the nanoseconds since the start of 1970, UTC.
func WallClock() int64 { return time.Now().UnixNano() }

// Random fills buffer with unpredictable bytes, and reports whether the machine has any.
func Random(buffer []byte) bool {
	_, err := rand.Read(buffer)
	return err == nil
}

// Exit stops the machine. The fake panics with an Exited.
//
//redline:noreturn
func Exit(code int32) { panic(Exited{code, Host.Output[abi.Stderr].String()}) }
