package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// The work stack holds the addresses of slots whose referents are yet to be
// visited. Tracing must work with no memory left, so the stack does not grow:
// an object whose slots do not fit has its cards dirtied, and is found again.
const (
	workSize = 256 << 10
	workEnd  = workBase + workSize
)

// tracer is the state of the collection under way.
var tracer tracerState

type tracerState struct {
	top        magic.Address // of the work stack
	overflowed bool
	gray       *largeObject

	holes        holeFinder
	narrow, wide copyBuffer // for objects up to a line in size, and above
	exhausted    bool       // of room to copy into

	smallBytes, largeBytes uintptr // marked
	rootBytes              uintptr // of stacks and dirty cards
	movedBytes             uintptr
}

// A copyBuffer is a hole that survivors are copied into, up to cursor so far.
type copyBuffer struct {
	start, cursor, end magic.Address
}

// traceRoot keeps alive what slot refers to, and updates slot. Only closeTrace
// guarantees that all that it reaches is marked too.
func traceRoot(slot magic.Address) {
	if *slotAt(slot) >= largeBase {
		*slotAt(workBase) = slot
		tracer.top = workBase + wordSize
		drain()
	}
}

// closeTrace marks all that the marked objects reach.
func closeTrace() {
	for tracer.gray != nil || tracer.overflowed {
		if l := tracer.gray; l != nil {
			tracer.gray = l.nextGray
			for from := l.object(); from < l.end(); from += pageSize {
				pushUnmarked(l.object(), from, from+pageSize)
				drain()
			}
		} else {
			tracer.overflowed = false
			traceCards()
		}
	}
}

// lookahead is how many objects are on their way from memory at once.
const lookahead = 8

// drain visits the slots on the work stack until there are none. It is the
// collector's inner loop. Each slot waits in a short queue while its referent is fetched.
func drain() {
	var queue [lookahead]magic.Address
	top, marked := tracer.top, magic.Address(0)
	for head, tail := uint(0), uint(0); ; head++ {
		for top != workBase && tail-head < lookahead {
			top -= wordSize
			queue[tail%lookahead] = *slotAt(top)
			magic.Prefetch(*slotAt(*slotAt(top)))
			tail++
		}
		if head == tail {
			break
		}
		slot := slotAt(queue[head%lookahead])
		o := *slot
		if o < smallBase {
			markLarge(largeOf(o))
			continue
		}
		if isMarked(o) {
			continue
		}
		header := *headerOf(o)
		if header&forwarded != 0 {
			*slot = abi.Object(header - forwarded)
			continue
		}
		t, b, moved := typeIn(header), blockOf(o), abi.Object(0)
		size := sizeOf(o, t)
		if header&pinBits != 0 {
			*headerOf(o) = header &^ headerFlags
		} else if b.evacuating {
			moved = evacuate(o, size)
		}
		if moved != 0 {
			o, *slot = moved, moved
		} else {
			setLines(o, o+size, lineOld)
			b.liveBytes += uint32(size)
		}
		marks.set(o >> wordShift)
		marked += size
		if t.Flags&abi.ContainsReferences != 0 {
			top = pushSlots(top, o, t, size)
		}
	}
	tracer.top = top
	tracer.smallBytes += uintptr(marked)
}

func markLarge(l *largeObject) {
	if l.old {
		return
	}
	l.old = true
	tracer.largeBytes += l.size
	if typeOf(l.object()).Flags&abi.ContainsReferences != 0 {
		l.nextGray, tracer.gray = tracer.gray, l
	}
}

// evacuate copies o and returns the copy, or zero if there is no room.
//
//redline:inline
func evacuate(o abi.Object, size magic.Address) abi.Object {
	to := tracer.narrow.cursor
	if to+size <= tracer.narrow.end {
		tracer.narrow.cursor = to + size
	} else if to = findCopyRoom(size); to == 0 {
		return 0
	}
	for offset := magic.Address(0); offset < size; offset += wordSize {
		*slotAt(to + offset) = *slotAt(o + offset)
	}
	*headerOf(o) = uintptr(to) + forwarded
	return to
}

//redline:noinline
//redline:cold
func findCopyRoom(size magic.Address) magic.Address {
	buffer := &tracer.narrow
	if size > lineSize {
		buffer = &tracer.wide
	}
	if buffer.cursor+size > buffer.end {
		if tracer.exhausted {
			return 0
		}
		buffer.retire()
		hole := tracer.holes.next(size, blockSize)
		if hole.start == 0 && tracer.holes.restock(size, 1, 0) {
			hole = tracer.holes.next(size, blockSize)
		}
		if hole.start == 0 {
			tracer.exhausted = true
			return 0
		}
		*buffer = copyBuffer{hole.start, hole.start, hole.end}
	}
	buffer.cursor += size
	return buffer.cursor - size
}

// retire accounts for the copies in b all at once.
func (b *copyBuffer) retire() {
	if size := b.cursor - b.start; size != 0 {
		setLines(b.start, b.cursor, lineOld)
		blockOf(b.start).liveBytes += uint32(size)
		tracer.movedBytes += uintptr(size)
	}
	*b = copyBuffer{}
}

// pushSlots pushes the slots of a small object that refer into the heap, and returns the new top.
//
//redline:inline
//redline:nobounds
func pushSlots(top magic.Address, o abi.Object, t *abi.Type, size magic.Address) magic.Address {
	if top+size > workEnd {
		dirtyCards(o, o+size)
		tracer.overflowed = true
		return top
	}
	base, end, stride := o, o+size, size
	if t.IsArray() {
		base, end, stride = elementsOf(o, t), end-wordSize, magic.Address(uint16(t.Flags))
		if stride == wordSize {
			return pushRun(top, base, end)
		}
	}
	for runs := t.References; base < end; base += stride {
		for i := range runs {
			first := base + magic.Address(runs[i].Offset)
			top = pushRun(top, first, first+magic.Address(runs[i].Count)*wordSize)
		}
	}
	return top
}

//redline:inline
func pushRun(top, slot, end magic.Address) magic.Address {
	for ; slot < end; slot += wordSize {
		if *slotAt(slot) >= largeBase {
			*slotAt(top) = slot
			top += wordSize
		}
	}
	return top
}
