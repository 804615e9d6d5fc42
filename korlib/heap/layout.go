package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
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
	heapEnd    = handleBase + spaceSize
)

// Units of memory.
const (
	wordShift  = 3
	lineShift  = 8
	cardShift  = 9
	pageShift  = 12
	blockShift = 15

	wordSize  = 1 << wordShift
	lineSize  = 1 << lineShift
	cardSize  = 1 << cardShift
	pageSize  = 1 << pageShift
	blockSize = 1 << blockShift

	// maxSmallSize leaves room for the header of an 8 KiB array.
	maxSmallSize = 8<<10 + lineSize
)

// The side tables, which all lie between tablesBase and tablesEnd:
//
//	a>>10  a block's descriptor, or a large page's distance from its object's first
//	a>>9   a card: a reference was stored here since the last collection
//	a>>8   a line's state
//	a>>6   the marks, and after them the starts: a bit for each word
const (
	tablesBase      = magic.Address(1 << 32)
	tablesEnd       = magic.Address(1 << 39)
	descriptorShift = 10
	bitmapShift     = wordShift + 3

	// marks has the first word of each old small object.
	marks = bitmap(0)
	// starts is clear between collections. It has the objects that root finding has come across.
	starts = bitmap(spaceSize >> bitmapShift)

	// usedPages and committedPages describe the large space.
	usedPages      = bitmap(tablesBase)
	committedPages = bitmap(tablesBase + 1<<30)

	// Arrays that grow.
	arraySize       = 1 << 36
	workBase        = magic.Address(1 << 38)
	finalizableBase = workBase + arraySize
	readyBase       = finalizableBase + arraySize
)

func reserveAddresses() bool {
	if !machine.ReserveAt(tablesBase, uintptr(tablesEnd-tablesBase)) || !machine.ReserveAt(largeBase, uintptr(heapEnd-largeBase)) {
		return false
	}
	machine.PreferHugePages(largeBase, 2*spaceSize)
	return true
}

// A frontier is the end of the committed part of a table that only grows.
type frontier magic.Address

// reach commits the table up to end, and reports whether there was memory for that.
func (f *frontier) reach(end magic.Address) bool {
	start := magic.Address(*f)
	if end = alignUp(end, pageSize); end <= start {
		return true
	}
	if !commit(start, uintptr(end-start)) {
		return false
	}
	*f = frontier(end)
	return true
}

// cardOf returns the card that covers a.
//
//redline:inline
func cardOf(a magic.Address) *uint8 { return magic.At[uint8](a >> cardShift) }

//redline:inline
func slotAt(a magic.Address) *abi.Object { return magic.At[abi.Object](a) }

//redline:inline
func alignUp[T ~uintptr](x, unit T) T { return (x + unit - 1) &^ (unit - 1) }

// less returns x - y, or zero if that is negative.
func less(x, y uintptr) uintptr { return x - min(x, y) }
