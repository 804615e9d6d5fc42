package machine

import (
	"bytes"
	"os"
	"syscall"
	"time"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// Host is the state of the fake, for tests to set and read.
var Host = struct {
	Memory, Committed uintptr
	Input             bytes.Buffer
	Output            [abi.Stderr + 1]bytes.Buffer
}{Memory: 512 << 20}

// Exited is what the fake's Exit panics with.
type Exited struct {
	Code   int32
	Stderr string
}

func (e Exited) Error() string { return "the machine exited: " + e.Stderr }

var started = time.Now()

// Go puts its heap at a random address. Where that is in the kernel's fixed space, the test starts again.
func init() {
	const unrandomized = 0xC0 // its upper half under the race detector, however often one tries
	if heap := magic.AddressOf(&make([]byte, 1<<20)[0]); heap < abi.FixedSpaceEnd && heap>>32 != unrandomized {
		panic(syscall.Exec("/proc/self/exe", os.Args, os.Environ()))
	}
}

func hostMap(start magic.Address, size, protection, flags uintptr) magic.Address {
	flags |= syscall.MAP_PRIVATE | syscall.MAP_ANON | syscall.MAP_NORESERVE
	address, _, errno := syscall.Syscall6(syscall.SYS_MMAP, uintptr(start), size, protection, flags, ^uintptr(0), 0)
	if errno != 0 {
		return 0
	}
	return magic.Address(address)
}

func hostReserve(size uintptr) magic.Address {
	return (hostMap(0, size+abi.HugePageSize, syscall.PROT_NONE, 0) + abi.HugePageSize - 1) &^ (abi.HugePageSize - 1)
}

// hostReserveAt replaces what was there, so that each test can start a new heap.
func hostReserveAt(start magic.Address, size uintptr) bool {
	return hostMap(start, size, syscall.PROT_NONE, syscall.MAP_FIXED) == start
}

func hostProtect(start magic.Address, size uintptr, usable bool) {
	protection := uintptr(syscall.PROT_NONE)
	if usable {
		protection = syscall.PROT_READ | syscall.PROT_WRITE
	}
	if size != 0 && hostMap(start, size, protection, syscall.MAP_FIXED) != start {
		panic("machine: not a range of pages")
	}
}
