package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// Types are 8-aligned, so during a collection the low bits of a header are the collector's.
const (
	forwarded = 1 // the rest of the header is the object's new address

	// The other two bits pin the object, and say how much of it must stay if nothing else keeps it.
	pinBits      = 6
	keepData     = 2
	keepContents = 4 // with all that it refers to
	keepAlive    = 6

	headerFlags = forwarded | pinBits
)

//redline:inline
func headerOf(o abi.Object) *uintptr { return magic.At[uintptr](o) }

//redline:inline
func typeIn(header uintptr) *abi.Type {
	return magic.At[abi.Type](magic.Address(uint32(header) &^ headerFlags))
}

//redline:inline
func typeOf(o abi.Object) *abi.Type { return typeIn(*headerOf(o)) }

//redline:inline
func lengthOf(o abi.Object) uintptr { return uintptr(*magic.At[uint32](o + abi.LengthOffset)) }

// endsInSpareWord holds for arrays with references, so that a byref just past
// the last element still points into the array.
//
//redline:inline
func endsInSpareWord(t *abi.Type) bool {
	return t.Flags&(abi.CategoryInterface|abi.ContainsReferences) == abi.CategoryArray|abi.ContainsReferences
}

// sizeFor returns the bytes that an object takes.
//
//redline:inline
func sizeFor(t *abi.Type, length uintptr) uintptr {
	if endsInSpareWord(t) {
		return t.InstanceSize(length) + wordSize
	}
	return t.InstanceSize(length)
}

//redline:inline
func sizeOf(o abi.Object, t *abi.Type) magic.Address {
	if t.Flags&abi.HasComponentSize == 0 {
		return alignUp(magic.Address(t.BaseSize)-8, wordSize)
	}
	return magic.Address(sizeFor(t, lengthOf(o)))
}

//redline:inline
func endOf(o abi.Object) magic.Address { return o + sizeOf(o, typeOf(o)) }

//redline:inline
func elementsOf(array abi.Object, t *abi.Type) magic.Address {
	return array + magic.Address(t.BaseSize) - 8
}

//redline:inline
func isMarked(small abi.Object) bool { return marks.has(small >> wordShift) }

// lastBefore returns the last small object in m that starts before a and is near
// enough to reach it, or zero.
func (m bitmap) lastBefore(a magic.Address) abi.Object {
	return m.last(max((a-1)&^(blockSize-1), a-maxSmallSize)>>wordShift, a>>wordShift) << wordShift
}

// oldObjectAt returns the marked small object that contains the word at a, or zero.
func oldObjectAt(a magic.Address) abi.Object {
	if o := marks.lastBefore(a + wordSize); o != 0 && a < endOf(o) {
		return o
	}
	return 0
}

// Survivor returns where o is once the collection ends, or zero if o is dead.
// It is for SweepWeak.
func Survivor(o abi.Object) abi.Object {
	switch {
	case o < largeBase:
		return o
	case o < smallBase:
		if largeOf(o).old {
			return o
		}
	case isMarked(o):
		return o
	case *headerOf(o)&forwarded != 0:
		return abi.Object(*headerOf(o) - forwarded)
	}
	return 0
}
