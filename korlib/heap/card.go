package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

const (
	dirty         = 1
	cacheLineSize = 64
)

// dirtyCards marks each card that overlaps [start, end).
//
//redline:inline
func dirtyCards(start, end magic.Address) {
	for card := start >> cardShift; card<<cardShift < end; card++ {
		*magic.At[uint8](card) = dirty
	}
}

// cleanCards clears each card that overlaps [start, end).
func cleanCards(start, end magic.Address) {
	magic.Clear(start>>cardShift, uintptr(alignUp(end, cardSize)>>cardShift-start>>cardShift))
}

// cleanYoungCards clears those of b's cards that cover no old object.
func cleanYoungCards(b *block) {
	if b.liveBytes == 0 {
		cleanCards(b.start(), b.start()+blockSize)
		return
	}
	const bothLines = lineOld<<8 | lineOld
	cards := magic.At[[blockSize / cardSize]uint8](b.start() >> cardShift)
	for i, lines := range magic.At[[blockSize / cardSize]uint16](b.start() >> lineShift) {
		if lines&bothLines == 0 {
			cards[i] = 0
		}
	}
}

// nextDirtyCard returns the start of the first dirty card in [start, end), or
// end. Both are multiples of cardSize, and end of a page.
func nextDirtyCard(start, end magic.Address) magic.Address {
	card, last := start>>cardShift, end>>cardShift
	if card >= last {
		return end
	}
	eight := *magic.At[uint64](card &^ 7) >> (card & 7 * 8)
	for eight == 0 {
		if card = card | 7 + 1; card == last {
			return end
		}
		eight = *magic.At[uint64](card)
	}
	return (card + magic.Address(magic.TrailingZeros(eight)>>3)) << cardShift
}

// traceCards traces from the old objects under dirty cards, and cleans the cards.
// A card may be dirty with no object under it: a thread that stopped in the
// middle of a barrier marks it after the collection.
func traceCards() {
	for a := nextDirtyCard(smallBase, small.top); a < small.top; {
		next := nextDirtyCard(a+cardSize, small.top)
		for line := next; line < next+cardSize; line += cacheLineSize {
			magic.Prefetch(line)
		}
		*cardOf(a) = 0
		tracer.rootBytes += cardSize
		pushSmallCard(a)
		drainBatch()
		a = next
	}
	for a := nextDirtyCard(largeBase, large.top); a < large.top; a = nextDirtyCard(a+cardSize, large.top) {
		*cardOf(a) = 0
		tracer.rootBytes += cardSize
		if l := largeAt(a); l != nil && l.old {
			pushUnmarked(l.object(), a, a+cardSize)
			drainBatch()
		}
	}
	drain()
}

// drainBatch waits for enough slots to keep drain's queue busy.
//
//redline:inline
func drainBatch() {
	if tracer.top > workBase+pageSize {
		drain()
	}
}

// pushSmallCard relies on a card's marks being exactly one word of the bitmap.
func pushSmallCard(card magic.Address) {
	bits := *marks.word(card >> wordShift)
	if bits&1 == 0 && card%blockSize != 0 {
		if o := marks.lastBefore(card); o != 0 {
			pushUnmarked(o, card, card+cardSize)
		}
	}
	for ; bits != 0; bits &= bits - 1 {
		o := card + magic.Address(magic.TrailingZeros(bits))<<wordShift
		if typeOf(o).Flags&abi.ContainsReferences != 0 {
			pushUnmarked(o, card, card+cardSize)
		}
	}
}

// pushUnmarked pushes the slots of o that lie in [from, to) and may refer to
// something unmarked. The caller sees to it that the work stack has room.
//
//redline:nobounds
func pushUnmarked(o abi.Object, from, to magic.Address) {
	t := typeOf(o)
	base, end, stride := o, o+1, magic.Address(1)
	if t.IsArray() {
		if t.Flags&abi.ContainsReferences == 0 {
			return
		}
		base, stride = elementsOf(o, t), magic.Address(uint16(t.Flags))
		end = min(to, base+magic.Address(lengthOf(o))*stride)
		if stride == wordSize {
			pushUnmarkedRun(max(base, from), end)
			return
		}
		if from > base {
			base = from - (from-base)%stride
		}
	}
	for runs := t.References; base < end; base += stride {
		for i := range runs {
			first := base + magic.Address(runs[i].Offset)
			pushUnmarkedRun(max(first, from), min(first+magic.Address(runs[i].Count)*wordSize, to))
		}
	}
}

//redline:inline
func pushUnmarkedRun(slot, end magic.Address) {
	for ; slot < end; slot += wordSize {
		if o := *slotAt(slot); o >= smallBase && !isMarked(o) || o-largeBase < spaceSize {
			*slotAt(tracer.top) = slot
			tracer.top += wordSize
		}
	}
}
