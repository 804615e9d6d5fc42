// Package report writes the kernel's own messages on standard error. It takes
// no lock and no memory, so it works in any state. It may import abi and machine.
package report

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
)

// Text writes text.
func Text(text string) { machine.Write(abi.Stderr, text) }

// Decimal writes value in base ten.
func Decimal(value uint64) { number(value, 10) }

// Hex writes value as 0x1f.
func Hex(value uint64) {
	Text("0x")
	number(value, 16)
}

func number(value, base uint64) {
	var digits [20]byte
	first := len(digits)
	for {
		first--
		digits[first] = "0123456789abcdef"[value%base]
		if value /= base; value == 0 {
			break
		}
	}
	Text(unsafe.String(&digits[first], len(digits)-first))
}

// Fatal writes message, and where the kernel was, and stops the machine.
//
//redline:noreturn
func Fatal(message string) {
	Text("Fatal error. ")
	Text(message)
	Text("\n")
	if trace := Trace; trace != nil {
		Trace = nil // in case it fails too
		trace()
	}
	machine.Exit(abi.ExitAbort)
}

// Trace, once set, writes the running thread's frames.
var Trace func()
