package heap

import (
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// sweep frees the lines and pages that hold nothing marked. It reads only side
// tables, and in a minor collection only those of the active blocks.
func sweep(full bool) {
	large.sweep()
	active := small.active
	small.active = nil
	for b := active; b != nil; b = b.next {
		forgetBuffers(b)
	}
	keepBuffers()

	if !full {
		for b := active; b != nil; {
			next := b.next
			sweepBlock(b)
			b = next
		}
		return
	}
	// From the top down, which leaves each list in address order.
	clear(small.free[:])
	small.freeBytes = 0
	for end := small.top; end > smallBase; end -= blockSize {
		switch b := blockOf(end - blockSize); b.state {
		case blockFree:
			small.addFree(b)
		case blockUsed:
			sweepBlock(b)
		}
	}
}

func clearLines(blockStart magic.Address) { magic.Clear(blockStart>>lineShift, linesPerBlock) }

// forgetBuffers leaves each of b's lines old or free.
func forgetBuffers(b *block) {
	if b.liveBytes == 0 {
		clearLines(b.start())
		return
	}
	eights := magic.At[[linesPerBlock / 8]uint64](b.start() >> lineShift)
	for i := range eights {
		eights[i] &= lineOld * everyByte
	}
}

// keepBuffers leaves each interrupted thread the rest of its buffer, since it may be
// in the middle of an allocation.
func keepBuffers() {
	for thread := sched.FirstThread(); thread != nil; thread = thread.Next {
		if self := mutatorOf(thread); unusedBytes(thread) != 0 {
			*headerOf(thread.Cursor) = self.unborn
			markBuffer(span{thread.Cursor, self.end})
			blockOf(thread.Cursor).buffered = true
		}
	}
}

// sweepBlock puts b on the list where it now belongs: none, if it is full.
func sweepBlock(b *block) {
	if stress.isOn() {
		poisonFreeLines(b)
	}
	b.evacuating = false
	switch {
	case b.buffered:
		b.buffered = false
		small.activate(b)
	case b.liveBytes == 0:
		small.usedBytes -= blockSize
		small.addFree(b)
	default:
		free, widest := measureHoles(b)
		b.holeBytes = uint32(free << lineShift)
		if free != 0 {
			bin := &small.recyclable[63-magic.LeadingZeros(widest)]
			b.next, bin.first = bin.first, b
			bin.holeBytes += uintptr(b.holeBytes)
		}
	}
}

// measureHoles returns how many of b's lines are free, and the most in a row.
func measureHoles(b *block) (free, widest uint) {
	run := uint(0)
	for _, eight := range magic.At[[linesPerBlock / 8]uint64](b.start() >> lineShift) {
		switch eight {
		case 0:
			free, run = free+8, run+8
			widest = max(widest, run)
		case lineOld * everyByte:
			run = 0
		default:
			for range 8 {
				if run++; uint8(eight) != 0 {
					run = 0
				}
				free, widest, eight = free+min(run, 1), max(widest, run), eight>>8
			}
		}
	}
	return free, widest
}
