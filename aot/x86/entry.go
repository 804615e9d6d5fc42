package x86

import (
	"cmp"
	"slices"

	"github.com/redline/redline/aot/x86/asm"
)

// enter decides what the registers hold at the start of b. Nothing is in a
// register at the start of a pad.
func (a *allocator) enter(b *block) {
	for r := range a.file.occupied.all {
		a.release(r)
	}
	a.loopPhis = 0
	if b.loop != 0 && !a.isHeader(a.current) {
		header := &a.blocks[a.loops[b.loop].start].entry
		for r := range header.occupied.all {
			if a.variables[header.holds[r]].block == a.loops[b.loop].start {
				a.loopPhis |= only(r)
			}
		}
	}
	if a.current == 0 || b.isPad() {
		return
	}

	var likeliest *edge
	for _, i := range within(a.incoming, b.predecessors) {
		if e := &a.edges[i]; e.from < a.current && (likeliest == nil || e.frequency >= likeliest.frequency) {
			likeliest = e
		}
	}
	for v := range a.liveInto(b) {
		a.variables[v].liveIn = a.current + 1
	}
	before := &a.blocks[likeliest.from].exit
	for r := range before.occupied.all {
		if v := before.holds[r]; a.variables[v].liveIn == a.current+1 {
			a.occupy(r, v, before.dirty.has(r))
		}
	}
	if b.predecessors.end-b.predecessors.start > 1 {
		a.reconcile(b, likeliest)
	}
	if a.isHeader(a.current) {
		a.enterLoop(b, likeliest)
	} else {
		a.placePhis(likeliest)
	}
}

// reconcile lets go of variables that other paths would often load in vain, and
// takes on those that the loop around will want back anyway.
func (a *allocator) reconcile(b *block, likeliest *edge) {
	var wanted registerFile
	if l := &a.loops[b.loop]; b.loop != 0 && l.start != a.current && !l.alwaysCalls {
		wanted = a.blocks[l.start].entry
	}
	var missing [firstVirtual]float32
	for _, i := range within(a.incoming, b.predecessors) {
		e := &a.edges[i]
		if e == likeliest || e.from >= a.current {
			continue
		}
		other := &a.blocks[e.from].exit
		for r := range (other.occupied & wanted.occupied &^ a.file.occupied).all {
			if v := other.holds[r]; v == wanted.holds[r] && a.variables[v].liveIn == a.current+1 && a.variables[v].register == asm.NoRegister {
				a.occupy(r, v, false)
			}
		}
		for r := range a.file.occupied.all {
			if there := other.find(a.file.holds[r]); there == asm.NoRegister {
				missing[r] += e.frequency
			} else if other.dirty.has(there) {
				a.file.dirty |= only(r)
			}
		}
	}
	for r := range a.file.occupied.all {
		if v := a.file.holds[r]; missing[r] >= likeliest.frequency/2 && !a.isNeededSoon(v) && wanted.find(v) == asm.NoRegister {
			a.release(r)
		}
	}
}

// placePhis leaves each phi where its argument arrives on the likeliest edge, if it can.
func (a *allocator) placePhis(likeliest *edge) {
	before, phis := &a.blocks[likeliest.from].exit, within(a.bindings, likeliest.phis)
	for _, phi := range phis {
		if r := before.find(phi.value); r != asm.NoRegister && !a.file.occupied.has(r) {
			a.definePhi(phi.place, r)
		}
	}
	for _, phi := range phis {
		state := &a.variables[phi.place]
		if state.register != asm.NoRegister {
			continue
		}
		r := asm.NoRegister
		if !a.isAllocated(phi.value) || before.find(phi.value) != asm.NoRegister || a.isNeededSoon(phi.place) {
			r = a.choose(phi.place, registersFor(state.typ), asm.NoRegister)
		}
		a.definePhi(phi.place, r)
	}
}

// definePhi puts phi in r, or in its home for NoRegister.
func (a *allocator) definePhi(phi variable, r asm.Register) {
	switch state := &a.variables[phi]; {
	case state.uses.isEmpty():
	case r == asm.NoRegister:
		state.needsHome = true
	default:
		a.define(phi, r)
		state.hint, state.settled = r, true
	}
}

// A candidate is a variable that a loop uses, and so wants in a register from its start.
type candidate struct {
	variable variable
	weight   float32
	isPhi    bool
	dirty    bool
	arrives  asm.Register
	allowed  registerSet
}

// temporaries is how many registers of each kind a loop keeps for what it computes.
const temporaries = 2

// enterLoop fills the registers afresh, with what the loop uses most.
func (a *allocator) enterLoop(header *block, likeliest *edge) {
	usual, clobbers := header.frequency*worthSaving, registerSet(0)
	if a.loops[header.loop].alwaysCalls {
		clobbers = callerSaved
	}
	positions := a.positions(header.loop)
	calls := a.callsBefore[positions.end] > a.callsBefore[positions.start]
	a.gatherCandidates(header, likeliest)
	a.shortlist(calls, clobbers, usual)

	// Those that are where they should be stay, and the rest go where there is most room.
	inherited := a.file
	for r := range a.file.occupied.all {
		a.release(r)
	}
	var bystanders registerSet
	for r := range inherited.occupied.all {
		if len(a.usesIn(inherited.holds[r], header.loop)) == 0 {
			bystanders |= only(r)
		}
	}
	for i := range a.candidates {
		if c := &a.candidates[i]; (c.allowed &^ a.file.occupied &^ a.contested).has(c.arrives) {
			a.admit(c, c.arrives)
		}
	}
	for i := range a.candidates {
		c := &a.candidates[i]
		if a.variables[c.variable].register != asm.NoRegister {
			continue
		}
		free := c.allowed &^ a.file.occupied
		for _, preferred := range [...]registerSet{^a.contested, ^bystanders, callerSaved, only(c.arrives)} {
			if free&preferred != 0 {
				free &= preferred
			}
		}
		a.admit(c, free.lowest())
	}
	for r := range inherited.occupied.all {
		v := inherited.holds[r]
		room := registersFor(a.variables[v].typ) & callerSaved &^ a.file.occupied &^ bystanders
		switch {
		case a.variables[v].register != asm.NoRegister:
		case (bystanders &^ clobbers &^ a.file.occupied).has(r):
			a.occupy(r, v, inherited.dirty.has(r))
		case bystanders.has(r) && room.count() > temporaries+1 && !calls:
			a.occupy(a.choose(v, room, asm.NoRegister), v, inherited.dirty.has(r))
		default:
			a.banish(v, inherited.dirty.has(r))
		}
	}
}

func (a *allocator) gatherCandidates(header *block, likeliest *edge) {
	a.candidates = a.candidates[:0]
	before := &a.blocks[likeliest.from].exit
	for _, phi := range within(a.bindings, likeliest.phis) {
		a.candidates = append(a.candidates, candidate{
			variable: phi.place, weight: a.weightIn(phi.place, header.loop), isPhi: true, arrives: before.find(phi.value),
		})
	}
	// A phi in memory costs a store where it changes, and not even a load where it does not.
	for _, i := range within(a.incoming, header.predecessors) {
		if e := &a.edges[i]; e.from >= a.current && e.from < a.loops[header.loop].end {
			for n, phi := range within(a.bindings, e.phis) {
				if phi.value == phi.place {
					a.candidates[n].weight -= a.blocks[e.from].frequency
				} else {
					a.candidates[n].weight += e.frequency
				}
			}
		}
	}
	for v := range a.liveInto(header) {
		if weight, r := a.weightIn(v, header.loop), a.variables[v].register; weight > 0 {
			a.candidates = append(a.candidates, candidate{variable: v, weight: weight, arrives: r, dirty: a.file.dirty.has(r)})
		}
	}
	slices.SortFunc(a.candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(y.weight, x.weight), cmp.Compare(x.variable, y.variable))
	})
}

func (a *allocator) weightIn(v variable, l int32) (weight float32) {
	for _, at := range a.usesIn(v, l) {
		weight += a.blocks[a.instructions[at].block].frequency
	}
	return weight
}

// shortlist says which registers each candidate may have, the heaviest first.
// clobbers are those that every iteration destroys.
func (a *allocator) shortlist(calls bool, clobbers registerSet, usual float32) {
	general, floats, saved := generalRegisters.count()-temporaries, floatRegisters.count()-temporaries, calleeSaved.count()
	for i := range a.candidates {
		c := &a.candidates[i]
		state, room := &a.variables[c.variable], &general
		if !state.typ.IsInteger() {
			room = &floats
		}
		switch crosses := calls && (!c.isPhi || state.calls >= usual); {
		case *room == 0 || c.weight < usual*leastShare && clobbers != 0:
			continue
		case crosses && saved > 0 && state.typ.IsInteger():
			c.allowed = calleeSaved
			saved--
		case crosses && !c.isPhi && clobbers != 0:
			continue
		case calls:
			c.allowed = registersFor(state.typ) & callerSaved
		default:
			c.allowed = registersFor(state.typ)
		}
		*room--
	}
}

func (a *allocator) admit(c *candidate, r asm.Register) {
	if c.isPhi {
		a.definePhi(c.variable, r)
		a.loopPhis |= only(r)
	} else if r != asm.NoRegister {
		a.occupy(r, c.variable, c.dirty)
	}
}
