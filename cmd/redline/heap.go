package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// prepareHeap lets Go's heap grow to a gigabyte before its first collection.
// Most of what a build allocates stays live until its end, so the early
// collections free little and take over a third of the time.
func prepareHeap() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	askForHugePages(512 << 20)
	usual := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(1 << 30)
	runtime.AddCleanup(new(*int), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usual)
}
