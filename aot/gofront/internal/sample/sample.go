// Package sample exercises the kernel's subset of Go. A test compiles it with
// Redline and with Go's own compiler, and compares what the two print. It may
// import what kernel code may. Start with Run.
package sample

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

// Run writes a line for each group of checks: its name, and a hash of its results.
func Run(write func(string)) {
	for _, group := range groups {
		h := hash(0)
		group.run(&h)
		var line [64]byte
		rest := line[copy(line[:], group.name):]
		rest[0], rest[17] = ' ', '\n'
		for i := range 16 {
			rest[1+i] = "0123456789abcdef"[h>>(60-4*i)&15]
		}
		write(unsafe.String(&line[0], len(group.name)+18))
	}
}

var groups = []struct {
	name string
	run  func(*hash)
}{
	{"integers", integers},
	{"floats", floats},
	{"intrinsics", intrinsics},
	{"libm", mathematics},
	{"aggregates", aggregates},
	{"sequences", sequences},
	{"control", control},
	{"globals", globals},
}

type hash uint64

//redline:noinline
func (h *hash) add(values ...uint64) {
	for _, value := range values {
		*h = (*h ^ *h>>29 ^ hash(value) + 1) * 0x9E3779B97F4A7C15
	}
}

func (h *hash) integers(values ...int) {
	for _, value := range values {
		h.add(uint64(value))
	}
}

func (h *hash) truths(values ...bool) {
	for _, value := range values {
		if value {
			h.add(1)
		} else {
			h.add(2)
		}
	}
}

func (h *hash) floats(values ...float64) {
	for _, value := range values {
		if value != value {
			h.add(7) // Go leaves the bits of a NaN open
		} else {
			h.add(magic.Float64Bits(value))
		}
	}
}

func (h *hash) text(values ...string) {
	for _, value := range values {
		h.integers(len(value))
		for i := range len(value) {
			h.add(uint64(value[i]))
		}
	}
}
