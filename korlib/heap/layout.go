package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// The heap lies at fixed addresses, so high that a shift alone leads from an
// object to its entry in a side table. References order the spaces: null and
// the image come first, then large objects, then small ones.
const (
	heapShift  = 43
	spaceSize  = 1 << 39
	largeBase  = magic.Address(1 << heapShift)
	smallBase  = largeBase + spaceSize
	handleBase = smallBase + spaceSize

	wordSize  = 8
	cardShift = 9 // a byte: a reference was stored here since the last collection
	cardSize  = 1 << cardShift
)

// cardOf returns the card that covers a.
//
//redline:inline
func cardOf(a magic.Address) *uint8 { return magic.At[uint8](a >> cardShift) }

//redline:inline
func slotAt(a magic.Address) *abi.Object { return magic.At[abi.Object](a) }

//redline:inline
func alignUp[T ~uintptr](x, unit T) T { return (x + unit - 1) &^ (unit - 1) }
