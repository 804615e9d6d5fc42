package x86

import (
	"math"

	"github.com/redline/redline/aot/x86/asm"
)

// An allocator gives variables registers, in one pass over the blocks. At any
// point a variable is in one register, in its home in the frame, or in both,
// so a live range splits wherever that helps.
//
// A block starts from the registers of its likeliest predecessor (entry.go).
// When they run out, the variable that is needed last gives way. Moves on the
// edges then mend whatever differs (moves.go). Cold blocks come last, so they
// bear the whole cost of fitting in with the hot ones.
//
// A variable is stored where it loses its register, or at its definition if
// that runs less often. One that is defined outside a loop is stored before the
// loop, and if the loop does not use it, gives up its register there as well.
type allocator struct {
	*code
	file    registerFile
	current int32 // block
	at      int32 // position

	contested  registerSet // what instructions other than calls demand
	loopPhis   registerSet // kept for the next values of the innermost loop's phis
	candidates []candidate
	pending    []move
}

// worthSaving is the frequency of calls from which it pays to save one more callee-saved register.
const worthSaving = 0.4

func (a *allocator) allocate() {
	a.file, a.contested = registerFile{}, 0
	if a.frame.hasPads {
		a.frame.saved = calleeSaved
	}
	for i := range a.instructions {
		if in := &a.instructions[i]; in.kind != call && in.kind < jump {
			a.contested |= in.clobbers
		}
	}
	for i := range a.blocks {
		b := &a.blocks[i]
		a.current, a.at = int32(i), b.start-1
		a.enter(b)
		b.entry = a.file
		a.markLiveOut(b)
		for a.at = b.start; a.at < b.end; a.at++ {
			in := &a.instructions[a.at]
			if in.flags&constrained != 0 {
				a.allocateConstrained(in)
			} else {
				a.allocateInstruction(in)
			}
			in.movesEnd = int32(len(a.moves))
			a.finishResult(in.result)
		}
		b.exit = a.file
	}
}

// markLiveOut notes what outlives b. What a pad needs goes to its home at once,
// and need not stay in a register.
func (a *allocator) markLiveOut(b *block) {
	stamp, hasPads := a.current+1, false
	for _, e := range within(a.edges, b.successors) {
		next := &a.blocks[e.to]
		for v := range a.liveInto(next) {
			if next.isPad() {
				a.variables[v].liveInPad, hasPads = stamp, true
			} else {
				a.variables[v].liveOut = stamp
			}
		}
		for _, phi := range within(a.bindings, e.phis) {
			a.variables[phi.value].liveOut = stamp
		}
	}
	if hasPads {
		for r := range a.file.occupied.all {
			a.finishResult(a.file.holds[r])
		}
	}
}

func (a *allocator) finishResult(v variable) {
	if !v.isVirtual() {
		return
	}
	if state := &a.variables[v]; state.liveInPad == a.current+1 {
		a.store(state.register)
	}
	a.releaseIfDead(v)
}

func (a *allocator) allocateInstruction(in *instruction) {
	if in.flags&commutes != 0 && a.prefersSwap(in) {
		in.uses[first], in.uses[base] = in.uses[base], in.uses[first]
		if in.op&^15 == asm.CMOVcc {
			in.op = asm.CMOVcc.If(asm.Condition(in.op - asm.CMOVcc).Not())
		}
	}
	var busy registerSet
	for _, v := range in.uses {
		if v != none {
			busy |= only(a.variables[v].register)
		}
	}
	for i, v := range in.uses {
		if v != none && a.variables[v].register == asm.NoRegister && !a.readsInPlace(in, i, busy) {
			busy |= only(a.load(v, busy))
		}
	}
	var others registerSet
	for i, v := range in.uses {
		if in.registers[i] = asm.NoRegister; v != none {
			in.registers[i] = a.variables[v].register
		}
		if i != first {
			others |= only(in.registers[i])
		}
	}
	for _, v := range in.uses {
		a.releaseIfDead(v)
	}
	if !in.result.isVirtual() {
		in.resultRegister = asm.Register(in.result)
		return
	}

	allowed, reuse := registersFor(a.variables[in.result].typ), in.registers[first]
	if in.flags&tied != 0 && (in.flags&mayBeLEA == 0 || reuse == asm.NoRegister || in.uses[base] != none && others == 0) {
		// The copy of first must not overwrite another operand.
		allowed &^= others &^ only(reuse)
		if free := allowed &^ a.file.occupied; free.has(reuse) && !a.prefersElsewhere(in.result, reuse, free) {
			allowed = only(reuse)
		}
	} else if in.flags&tied == 0 && !in.isMemory() {
		reuse = in.registers[base]
	}
	r := a.choose(in.result, allowed, reuse)
	if r == asm.NoRegister {
		r = a.makeRoom(allowed &^ busy)
	}
	in.resultRegister = r
	a.define(in.result, r)
}

// prefersSwap reports whether the source of a commutative instruction is the better one to overwrite.
func (a *allocator) prefersSwap(in *instruction) bool {
	left, right := in.uses[first], in.uses[base]
	if !a.isAllocated(right) || a.variables[right].register == asm.NoRegister || !a.diesHere(right) {
		return false
	}
	return !a.isAllocated(left) || a.variables[left].register == asm.NoRegister || !a.diesHere(left) ||
		a.hinted(in.result, only(a.variables[left].register)|only(a.variables[right].register)) == a.variables[right].register
}

// prefersElsewhere reports whether v is worth a move now, rather than staying in r.
func (a *allocator) prefersElsewhere(v variable, r asm.Register, free registerSet) bool {
	return !calleeSaved.has(r) && free&a.savedFor(v) != 0 && a.crossesCalls(v)
}

// readsInPlace reports whether a use that is in no register had best stay so.
func (a *allocator) readsInPlace(in *instruction, use int, busy registerSet) bool {
	v := in.uses[use]
	state := &a.variables[v]
	copied := use == first && in.flags&tied != 0
	if !copied && (use != base || in.isMemory() || in.flags&needsRegister != 0) {
		return false
	}
	if state.constant != nil {
		return copied || !state.typ.IsInteger()
	}
	return in.kind == nothing || !a.isNeededSoon(v) || registersFor(state.typ)&^a.file.occupied&^busy&a.usable() == 0
}

func (a *allocator) load(v variable, busy registerSet) asm.Register {
	state := &a.variables[v]
	allowed := registersFor(state.typ) &^ busy
	r := a.choose(v, allowed, asm.NoRegister)
	if r == asm.NoRegister {
		r = a.makeRoom(allowed)
	}
	a.moves = append(a.moves, move{to: variable(r), from: v, typ: state.typ})
	a.occupy(r, v, false)
	return r
}

func (a *allocator) allocateConstrained(in *instruction) {
	a.pending = a.pending[:0]
	bindings := within(a.bindings, in.bindings)
	for _, b := range bindings {
		state, from := &a.variables[b.value], b.value
		if state.register != asm.NoRegister {
			from = variable(state.register)
		}
		a.pending = append(a.pending, move{to: b.place, from: from, typ: state.typ})
	}
	for _, b := range bindings {
		a.releaseIfDead(b.value)
	}
	for a.file.occupied&in.clobbers != 0 {
		a.rescue(in)
	}
	a.sequence(a.pending)
	for i, v := range in.uses {
		in.registers[i] = asm.NoRegister
		if v != none {
			in.registers[i] = asm.Register(v)
		}
	}
	if in.result != none {
		a.define(in.result, in.resultRegister)
	}
}

// rescue takes the most urgent variable out of the registers that in destroys.
func (a *allocator) rescue(in *instruction) {
	threatened := a.file.occupied & in.clobbers
	r := threatened.lowest()
	if havens := generalRegisters &^ in.clobbers &^ a.file.occupied; havens != 0 && threatened.count() > havens.count() {
		nearest := int64(math.MaxInt64)
		for other := range threatened.all {
			if distance := a.distance(a.file.holds[other]); distance < nearest {
				r, nearest = other, distance
			}
		}
	}
	v := a.file.holds[r]
	allowed := registersFor(a.variables[v].typ) &^ in.clobbers
	if in.kind == call {
		allowed &= a.savedFor(v)
	}
	haven := a.choose(v, allowed, asm.NoRegister)
	if others := allowed & a.file.occupied; haven == asm.NoRegister && in.kind != call {
		// One that is needed later may give way instead, unless it is still to be moved there.
		if victim := a.farthest(others&^a.destinations() | only(r)); victim != r {
			a.evict(victim)
			haven = victim
		}
	}
	if haven == asm.NoRegister || a.loopWithoutUses(v) != 0 {
		a.evict(r)
		return
	}
	dirty := a.file.dirty.has(r)
	a.release(r)
	a.occupy(haven, v, dirty)
	a.pending = append(a.pending, move{to: variable(haven), from: variable(r), typ: a.variables[v].typ})
}

// destinations are the registers that the pending moves write.
func (a *allocator) destinations() (written registerSet) {
	for _, m := range a.pending {
		if m.to.isRegister() {
			written |= only(asm.Register(m.to))
		}
	}
	return written
}

// usable leaves out the callee-saved registers that a cold block would be alone in using.
func (a *allocator) usable() registerSet {
	if b := &a.blocks[a.current]; b.cold && b.loop == 0 {
		return callerSaved | a.frame.saved
	}
	return callerSaved | calleeSaved
}

// savedFor gives the callee-saved registers that are worth their cost for v.
func (a *allocator) savedFor(v variable) registerSet {
	if a.blocks[a.current].early {
		return 0
	} else if a.variables[v].calls >= worthSaving {
		return calleeSaved
	}
	return a.frame.saved
}

// crossesCalls reports whether v is likely to live across a call from here.
func (a *allocator) crossesCalls(v variable) bool {
	return a.variables[v].calls >= a.blocks[a.current].frequency*worthSaving
}

// choose picks a free register for v among allowed, or NoRegister. It falls
// back on reuse when there is no better reason for a choice.
func (a *allocator) choose(v variable, allowed registerSet, reuse asm.Register) asm.Register {
	free := allowed &^ a.file.occupied & a.usable()
	if a.blocks[a.current].early && free&callerSaved != 0 {
		free &= callerSaved
	}
	if saved := free & a.savedFor(v); saved != 0 && a.crossesCalls(v) {
		free = saved
	}
	if r := a.hinted(v, free); r != asm.NoRegister {
		return r
	}
	if free.has(reuse) && callerSaved.has(reuse) {
		return reuse
	}
	for _, preferred := range [...]registerSet{callerSaved | a.frame.saved, ^a.loopPhis, callerSaved, ^a.contested} {
		if free&preferred != 0 {
			free &= preferred
		}
	}
	return free.lowest()
}

// hinted gives the register among free that v, or what it feeds, is wanted in.
func (a *allocator) hinted(v variable, free registerSet) asm.Register {
	const reach = 5
	best := asm.NoRegister
	for step := 0; step < reach && v != none; step++ {
		state := &a.variables[v]
		if free.has(state.hint) {
			if state.settled {
				return state.hint
			}
			if best == asm.NoRegister {
				best = state.hint
			}
		}
		v = state.feeds
	}
	return best
}

// makeRoom evicts the variable among allowed that is needed last.
func (a *allocator) makeRoom(allowed registerSet) asm.Register {
	victim := a.farthest(allowed)
	a.evict(victim)
	return victim
}

// farthest favours a variable that is in its home already.
func (a *allocator) farthest(allowed registerSet) asm.Register {
	victim, farthest := asm.NoRegister, int64(-1)
	for r := range (allowed & a.file.occupied).all {
		distance := a.distance(a.file.holds[r])
		if !a.file.dirty.has(r) {
			distance += distance / 2
		}
		if distance > farthest {
			victim, farthest = r, distance
		}
	}
	return victim
}

func (a *allocator) define(v variable, r asm.Register) {
	a.occupy(r, v, true)
	state := &a.variables[v]
	state.definedIn = r
	if state.feeds != none {
		// Other arguments of the same phi will follow suit.
		if phi := &a.variables[state.feeds]; phi.hint == asm.NoRegister {
			phi.hint = r
		}
	}
}

func (a *allocator) occupy(r asm.Register, v variable, dirty bool) {
	a.file.holds[r], a.variables[v].register = v, r
	a.file.occupied |= only(r)
	if dirty {
		a.file.dirty |= only(r)
	}
	a.frame.saved |= only(r) & calleeSaved
}

func (a *allocator) release(r asm.Register) {
	a.variables[a.file.holds[r]].register = asm.NoRegister
	a.file.remove(r)
}

func (a *allocator) releaseIfDead(v variable) {
	if !v.isVirtual() {
		return
	}
	if state := &a.variables[v]; state.register != asm.NoRegister && (state.constant != nil || a.diesHere(v)) {
		a.release(state.register)
	}
}
