package abi

import "github.com/redline/redline/korlib/magic"

// A signal is a number below 64 for something that happened outside the program.
// Those below FirstDeviceSignal are Linux's, and the rest are devices' interrupts.
const (
	SignalInterrupt   = 2 // Ctrl-C
	SignalQuit        = 3
	SignalTerminate   = 15 // also the power button
	FirstDeviceSignal = 16
	SignalCount       = 64
)

// PendingSignals has a bit for each signal that the scheduler has yet to pass on.
var PendingSignals uint64

// Raise notes a signal. It takes no lock, so an interrupt's handler may call it.
func Raise(signal uint32) {
	for {
		before := magic.LoadVolatile(&PendingSignals)
		if magic.CompareExchange(&PendingSignals, before, before|1<<signal) == before {
			return
		}
	}
}

// A Terminal says whether the standard streams lead to one, and its size.
type Terminal struct {
	Streams       uint32 // a bit for each, by its descriptor
	Columns, Rows uint32
}

// A Framebuffer is a screen's memory, with 32 bits to a pixel.
type Framebuffer struct {
	Address       magic.Address // zero if there is none
	Width, Height uint32
	Stride        uint32 // pixels from one row to the next
	Format        uint32
}

// The formats of a pixel, as UEFI numbers them, by what its lowest byte holds.
const (
	RedFirst  = 0
	BlueFirst = 1
)

// The console's font has a glyph for each character from space to tilde, and one for
// any other. A glyph is a byte to a row, with the leftmost pixel in the lowest bit.
const (
	GlyphWidth  = 8
	GlyphHeight = 16
	GlyphCount  = '~' - ' ' + 2
)
