package x86

import (
	"math"
	"slices"

	"github.com/redline/redline/aot/x86/asm"
)

// store sees to it that the variable in r is in its home as well.
func (a *allocator) store(r asm.Register) {
	if v := a.file.holds[r]; a.file.dirty.has(r) && !a.storeBeforeLoop(v) {
		a.moves = append(a.moves, a.spill(v, r, a.blocks[a.current].frequency))
	}
	a.file.dirty &^= only(r)
}

// storeBeforeLoop makes the loops that v is defined outside count on its being
// in its home, so that the edges into them put it there. It reports whether there are any.
func (a *allocator) storeBeforeLoop(v variable) bool {
	outermost := int32(0)
	for l := a.blocks[a.current].loop; l != 0 && a.variables[v].block < a.loops[l].start; l = a.loops[l].parent {
		outermost = l
	}
	if outermost != 0 {
		a.rewriteLoop(outermost, v, func(file *registerFile, r asm.Register) { file.dirty &^= only(r) })
	}
	return outermost != 0
}

func (c *code) spill(v variable, r asm.Register, frequency float32) move {
	state := &c.variables[v]
	state.needsHome = true
	state.storeCost += frequency
	return move{to: v, from: variable(r), typ: state.typ, kind: spillMove}
}

func (a *allocator) evict(r asm.Register) {
	v := a.file.holds[r]
	a.store(r)
	a.release(r)
	a.banish(v, false)
}

// banish takes v out of the registers throughout the loops that only pass it through.
func (a *allocator) banish(v variable, dirty bool) {
	if dirty {
		a.storeBeforeLoop(v)
	}
	if l := a.loopWithoutUses(v); l != 0 {
		a.rewriteLoop(l, v, (*registerFile).remove)
	}
}

// rewriteLoop changes what the blocks of a loop, so far, say of v's register.
func (a *allocator) rewriteLoop(l int32, v variable, change func(*registerFile, asm.Register)) {
	for i := a.loops[l].start; i <= a.current; i++ {
		b := &a.blocks[i]
		change(&b.entry, b.entry.find(v))
		change(&b.exit, b.exit.find(v))
	}
}

// loopWithoutUses returns the outermost loop around here that v only passes through, or zero.
func (a *allocator) loopWithoutUses(v variable) (outermost int32) {
	for l := a.blocks[a.current].loop; l != 0; l = a.loops[l].parent {
		if a.variables[v].block >= a.loops[l].start || len(a.usesIn(v, l)) > 0 {
			break
		}
		outermost = l
	}
	return outermost
}

func (c *code) positions(l int32) span {
	return span{c.blocks[c.loops[l].start].start, c.blocks[c.loops[l].end-1].end}
}

func (c *code) usesIn(v variable, l int32) []int32 {
	uses, positions := within(c.uses, c.variables[v].uses), c.positions(l)
	start, _ := slices.BinarySearch(uses, positions.start)
	end, _ := slices.BinarySearch(uses, positions.end)
	return uses[start:end]
}

// nextUse is the position of v's first use after here, in the order of the blocks.
func (a *allocator) nextUse(v variable) int32 {
	state := &a.variables[v]
	for ; state.nextUse < state.uses.end; state.nextUse++ {
		if at := a.uses[state.nextUse]; at > a.at {
			return at
		}
	}
	return math.MaxInt32
}

func (a *allocator) diesHere(v variable) bool {
	return a.variables[v].liveOut != a.current+1 && a.nextUse(v) >= a.blocks[a.current].end
}

// isNeededSoon reports whether v is used again before a register would be lost to a call.
func (a *allocator) isNeededSoon(v variable) bool {
	next := a.nextUse(v)
	return next != math.MaxInt32 && a.callsBefore[next] == a.callsBefore[a.at+1] &&
		a.blocks[a.instructions[next].block].cold == a.blocks[a.current].cold
}

// distance estimates how long it is until v is used. Leaving a loop takes long.
func (a *allocator) distance(v variable) int64 {
	const loopExit = 1 << 32
	next, exits := a.nextUse(v), int64(0)
	state := &a.variables[v]
	for l := a.blocks[a.current].loop; l != 0; l = a.loops[l].parent {
		positions := a.positions(l)
		if next < positions.end {
			break
		}
		if state.block < a.loops[l].start {
			if uses := a.usesIn(v, l); len(uses) > 0 {
				return exits + int64(positions.end-a.at+uses[0]-positions.start)
			}
		}
		exits += loopExit
	}
	return exits + int64(next) - int64(a.at)
}
