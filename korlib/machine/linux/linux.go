// Package linux is the machine layer of a static Linux executable: mmap is its
// memory, signals are its interrupts and host threads are its CPUs. Package
// machine documents the exported functions. It may import abi and magic.
package linux

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

var arguments, environment string

// Start takes the stack pointer that the process started with.
func Start(boot magic.Address, onFault func(fault abi.Fault, address magic.Address, registers *abi.Registers)) {
	var rest magic.Address
	arguments, rest = joinStrings(boot + 8)
	environment, rest = joinStrings(rest)
	findClock(rest)
	measureMemory()
	catchFaults(onFault)
}

// joinStrings reads a null-terminated vector of strings, which Linux lays end to end.
func joinStrings(vector magic.Address) (joined string, rest magic.Address) {
	first := *magic.At[magic.Address](vector)
	if first == 0 {
		return "", vector + 8
	}
	for *magic.At[magic.Address](vector + 8) != 0 {
		vector += 8
	}
	last := *magic.At[magic.Address](vector)
	return unsafe.String(magic.At[byte](first), int(last-first)+len(cString(last))+1), vector + 16
}

func cString(start magic.Address) string {
	end := start
	for *magic.At[byte](end) != 0 {
		end++
	}
	return unsafe.String(magic.At[byte](start), end-start)
}

func Arguments() string { return arguments }

func Environment() string { return environment }

func Write(stream abi.Stream, text string) (errno int32) {
	for text != "" {
		switch count := call(sysWrite, uintptr(stream), pointer(unsafe.StringData(text)), uintptr(len(text))); {
		case count >= 0:
			text = text[count:]
		case count == -errorAgain:
			poll(int32(stream), pollOut, -1)
		case count == -errorBrokenPipe || count == -errorClosed:
			return 0
		case count != -errorInterrupted:
			return int32(-count)
		}
	}
	return 0
}

func Read(buffer []byte) int {
	if !poll(0, pollIn, 0) {
		return -1
	}
	count := call(sysRead, 0, pointer(unsafe.SliceData(buffer)), uintptr(len(buffer)))
	if count == -errorAgain || count == -errorInterrupted {
		return -1
	}
	return max(count, 0)
}

func poll(file int32, events int16, milliseconds int) bool {
	request := pollRequest{file: file, events: events}
	return call(sysPoll, pointer(&request), 1, uintptr(milliseconds)) > 0
}

func Random(buffer []byte) bool {
	for len(buffer) > 0 {
		count := call(sysGetRandom, pointer(&buffer[0]), uintptr(len(buffer)), 0)
		if count < 0 && count != -errorInterrupted {
			return false
		}
		buffer = buffer[max(count, 0):]
	}
	return true
}

//redline:noreturn
func Exit(code int32) {
	SetRawInput(false)
	for {
		call(sysExitGroup, uintptr(code), 0, 0)
	}
}
