package main

import (
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// askForHugePages has Linux back the next size bytes of Go's heap with huge pages. Faults on small
// ones take a tenth of a build. Go has no way to ask, but a range that it has freed keeps the advice.
func askForHugePages(size int) {
	// Go would die of a refusal, such as ulimit's.
	trial, err := unix.Mmap(-1, 0, 2*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil || unix.Munmap(trial) != nil {
		return
	}
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // a kernel may have none to give
	debug.FreeOSMemory()
}
