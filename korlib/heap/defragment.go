package heap

// Blocks are ranked by their live bytes, in this many classes.
const (
	densityClasses = 32
	classBytes     = blockSize / densityClasses
)

// wastedBytes returns what compacting might gain, beyond the slack that it leaves itself.
func wastedBytes() uintptr {
	return less(small.usedBytes, statistics.smallBytes+statistics.smallBytes/8+2*blockSize)
}

// compact follows a full collection. Each round frees blocks for the next to
// copy into, so a few are enough however little is spare at first. It stops once
// wanted bytes are spare, and more than is still wasted.
func compact(wanted uintptr) {
	for wastedBytes() != 0 && less(spareMemory(), memory.withheld) < max(wanted, wastedBytes()) {
		before := small.usedBytes
		if collect(Compacting); small.usedBytes >= before {
			return
		}
	}
}

// chooseEvacuation picks the blocks that a full collection empties: the sparsest
// first, for as long as their objects have somewhere to go. To pick more would
// leave each with a remnant, and free none.
func chooseEvacuation(kind Kind) {
	worthwhile, budget := uint32(densityClasses*7/8), spareMemory()/8*7
	if kind == Full && wastedBytes() < budget {
		worthwhile, budget = densityClasses/2, min(budget, max(small.freeBytes, small.usedBytes/16))
	}
	if stress.isOn() {
		worthwhile = densityClasses + 1
	}
	for b := small.active; b != nil && !policy.copiesYoung; b = b.next {
		b.liveBytes = blockSize // its young objects are likely to live
	}

	var liveBytes [densityClasses + 1]uintptr
	for start := smallBase; start < small.top; start += blockSize {
		if b := blockOf(start); b.state == blockUsed && !b.anchored {
			liveBytes[b.liveBytes/classBytes] += uintptr(b.liveBytes)
		}
	}
	whole := uint32(0) // the classes below it fit the budget
	for ; whole < worthwhile && liveBytes[whole] <= budget; whole++ {
		budget -= liveBytes[whole]
	}
	for start := smallBase; start < small.top; start += blockSize {
		b := blockOf(start)
		if b.state != blockUsed || b.anchored {
			continue
		}
		class := b.liveBytes / classBytes
		b.evacuating = class < whole
		if class == whole && whole < worthwhile && uintptr(b.liveBytes) <= budget {
			b.evacuating = true
			budget -= uintptr(b.liveBytes)
		}
	}
}
