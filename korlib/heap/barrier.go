package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// FieldBarrier follows the store of value into slot, which is inside an object.
//
// A collection may come between the store and the mark. It then finds value in
// this thread's registers, pins it and promotes it, so the slot stays right.
//
//redline:inline
func FieldBarrier(slot magic.Address, value abi.Object) {
	magic.StoreVolatile(cardOf(slot), dirty)
	magic.KeepAlive(value)
}

// IndirectBarrier follows the store of value into slot, which may be anywhere.
//
//redline:inline
func IndirectBarrier(slot magic.Address, value abi.Object) {
	if hasCard(slot) {
		magic.StoreVolatile(cardOf(slot), dirty)
	}
	magic.KeepAlive(value)
}

//redline:inline
func hasCard(a magic.Address) bool { return a>>heapShift == 1 }

// Store puts a reference in slot, which may be anywhere.
//
//redline:inline
func Store(slot magic.Address, value abi.Object) {
	magic.StoreVolatile(slotAt(slot), value)
	IndirectBarrier(slot, value)
}

// Exchange atomically stores value in slot, and returns what was there.
//
//redline:inline
func Exchange(slot magic.Address, value abi.Object) abi.Object {
	old := magic.Exchange(slotAt(slot), value)
	IndirectBarrier(slot, value)
	return old
}

// CompareExchange atomically stores value in slot if that holds expected, and
// returns what was there.
//
//redline:inline
func CompareExchange(slot magic.Address, expected, value abi.Object) abi.Object {
	old := magic.CompareExchange(slotAt(slot), expected, value)
	IndirectBarrier(slot, value)
	return old
}

// moveChunk bounds how long MoveReferences keeps a collection waiting.
const moveChunk = 16 << 10

// MoveReferences copies whole words, any of which may be references, between
// ranges that may overlap.
func MoveReferences(to, from magic.Address, size uintptr) {
	backward := uintptr(to-from) < size
	for size > moveChunk {
		size -= moveChunk
		if backward {
			moveAndMark(to+magic.Address(size), from+magic.Address(size), moveChunk)
		} else {
			moveAndMark(to, from, moveChunk)
			to, from = to+moveChunk, from+moveChunk
		}
	}
	if size != 0 {
		moveAndMark(to, from, size)
	}
}

//redline:inline
func moveAndMark(to, from magic.Address, size uintptr) {
	sched.DisablePreemption()
	magic.Copy(to, from, size)
	if hasCard(to) {
		dirtyCards(to, to+magic.Address(size))
	}
	sched.EnablePreemption()
}
