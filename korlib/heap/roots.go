package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// pins is the state of the search for objects that must not move.
//
// The search comes before anything is marked or unmarked, while the marks still
// say where the old objects start. It flags what it finds in the objects'
// headers and notes them in starts, so it needs no memory however many there are.
var pins pinState

type pinState struct {
	full    bool   // old objects count too
	indexed *block // the blocks with bits in starts
	count   uintptr
}

// pinStacks pins all that the threads' frames and registers point into. That
// includes every exception in flight, which the unwinder keeps nowhere else.
func pinStacks() {
	for thread := sched.FirstThread(); thread != nil; thread = thread.Next {
		tracer.rootBytes += uintptr(thread.StackBase - thread.StackPointer)
		for slot := thread.StackPointer &^ (wordSize - 1); slot < thread.StackBase; slot += wordSize {
			if word := *slotAt(slot); hasCard(word) {
				pinAmbiguous(word, !thread.Interrupted)
			}
		}
	}
}

// pinAmbiguous pins the object that a points into, and the one that it points
// just past, as a byref may.
//
// Nearly always the second is merely the neighbour of an object that a refers to,
// so it does not count as reachable: weak references to it clear. A thread may
// stand at a call for ever, and a dead link of a queue would hold all later ones,
// so for such a thread it does not keep what it refers to either.
func pinAmbiguous(a magic.Address, atCall bool) {
	if a < smallBase {
		if l := largeAt(a - 1); l != nil && a >= l.object() && a <= l.end() {
			markLarge(l)
		}
		return
	}
	inside := smallObjectAt(a &^ (wordSize - 1))
	pin(inside, keepAlive)
	if a%wordSize != 0 || inside != 0 && inside != a {
		return
	}
	if before := smallObjectAt(a - wordSize); before != 0 && !endsInSpareWord(typeOf(before)) {
		if atCall {
			pin(before, keepData)
		} else {
			pin(before, keepContents)
		}
	}
}

// pinObject pins o, which is known to be an object or null.
func pinObject(o abi.Object) {
	if o >= smallBase {
		if pins.full || !isMarked(o) {
			pin(o, keepAlive)
		}
	} else if o >= largeBase {
		markLarge(largeOf(o))
	}
}

func pin(o abi.Object, keep uintptr) {
	if o == 0 {
		return
	}
	header := *headerOf(o)
	if header&pinBits == 0 {
		pins.count++
	}
	*headerOf(o) = header&^pinBits | max(header&pinBits, keep)
	starts.set(o >> wordShift)
	noteIndexed(blockOf(o))
}

func noteIndexed(b *block) {
	if !b.indexed {
		b.indexed, b.nextIndexed, pins.indexed = true, pins.indexed, b
	}
}

// smallObjectAt returns the object that contains the word at a, or zero if there
// is none or this collection does not concern it.
func smallObjectAt(a magic.Address) abi.Object {
	if a < smallBase || a >= small.top {
		return 0
	}
	line := *lineOf(a)
	if line&lineYoung != 0 {
		if start := bufferStart(a); a >= start {
			return youngObjectAt(a, start)
		}
	}
	if line&lineOld != 0 && pins.full {
		return oldObjectAt(a)
	}
	return 0
}

// bufferStart returns the start of the buffer that has a's line.
func bufferStart(a magic.Address) magic.Address {
	for *lineOf(a)&lineFirst == 0 {
		a -= lineSize
	}
	return a&^(lineSize-1) + magic.Address(*lineOf(a)%lineFirst)<<wordShift
}

// youngObjectAt walks the buffer from o up to a. It notes each object that it
// passes, and the next walk goes on from there.
func youngObjectAt(a magic.Address, o abi.Object) abi.Object {
	noteIndexed(blockOf(a))
	for o = max(o, starts.lastBefore(a+wordSize)); *headerOf(o) != 0; {
		starts.set(o >> wordShift)
		end := endOf(o)
		if a < end {
			return o
		}
		o = end
	}
	return 0
}

// visitPinned calls action with the pinned objects of one kind that are not yet marked.
func visitPinned(keep uintptr, action func(abi.Object)) {
	for b := pins.indexed; b != nil; b = b.nextIndexed {
		for a := b.start(); a < b.start()+blockSize; a += cardSize {
			for bits := *starts.word(a >> wordShift); bits != 0; bits &= bits - 1 {
				if o := a + magic.Address(magic.TrailingZeros(bits))<<wordShift; *headerOf(o)&pinBits == keep {
					action(o)
				}
			}
		}
	}
}

// keepHusk keeps the memory of a dead neighbour, without what it refers to.
func keepHusk(o abi.Object) {
	if t := typeOf(o); !t.IsArray() {
		visitRuns(o, t.References, func(slot magic.Address) { *slotAt(slot) = 0 })
	}
	traceObject(o)
}

func traceObject(o abi.Object) { traceRoot(magic.AddressOf(&o)) }

func forgetPins() {
	for b := pins.indexed; b != nil; b = b.nextIndexed {
		b.indexed = false
		starts.clearBlock(b.start())
	}
}

// visitVariables calls visit with each static and thread static that holds a reference.
func visitVariables(visit func(slot magic.Address)) {
	visitRuns(0, abi.Program.StaticRoots, visit)
	for thread := sched.FirstThread(); thread != nil; thread = thread.Next {
		visit(magic.AddressOf(&thread.Object))
		visitRuns(magic.AddressOf(thread), abi.Program.ThreadRoots, visit)
	}
}

// visitRuns calls visit with the slots that are not null.
func visitRuns(base magic.Address, runs []abi.ReferenceRun, visit func(slot magic.Address)) {
	for _, run := range runs {
		slot := base + magic.Address(run.Offset)
		for end := slot + magic.Address(run.Count)*wordSize; slot < end; slot += wordSize {
			if *slotAt(slot) != 0 {
				visit(slot)
			}
		}
	}
}
