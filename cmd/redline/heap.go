package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// delayCollection lets Go's heap grow to a gigabyte before its first collection.
// Most of what a build allocates stays live until its end, so the early
// collections free little and take over a third of the time.
func delayCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usual := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(1 << 30)
	runtime.AddCleanup(new(*int), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usual)
}
