package x86

import "github.com/redline/redline/aot/x86/asm"

// connectBlocks lists, for each edge, the moves that take the registers at the
// end of one block to those at the start of the next. They are to happen all at once.
func (a *allocator) connectBlocks() {
	for i := range a.blocks {
		b := &a.blocks[i]
		if b.isPad() {
			continue
		}
		for v := range a.liveInto(b) {
			a.variables[v].liveIn = -int32(i + 1)
		}
		for _, e := range within(a.incoming, b.predecessors) {
			a.connect(&a.edges[e])
		}
	}
}

func (c *code) connect(e *edge) {
	before, after := &c.blocks[e.from].exit, &c.blocks[e.to].entry
	e.moves.start = int32(len(c.moves))
	var unchanged registerSet
	for r := range after.occupied.all {
		v := after.holds[r]
		if state := &c.variables[v]; state.block == e.to {
			continue
		} else if before.occupied.has(r) && before.holds[r] == v {
			unchanged |= only(r)
		} else {
			c.moves = append(c.moves, move{to: variable(r), from: before.placeOf(v), typ: state.typ})
		}
	}
	for r := range (before.dirty &^ (unchanged & after.dirty)).all {
		if v := before.holds[r]; c.variables[v].liveIn == -(e.to+1) && !after.dirty.has(after.find(v)) {
			c.moves = append(c.moves, c.spill(v, r, e.frequency))
		}
	}
	for _, phi := range within(c.bindings, e.phis) {
		state := &c.variables[phi.place]
		m := move{to: phi.place, from: before.placeOf(phi.value), typ: state.typ}
		if state.definedIn != asm.NoRegister {
			m.to = variable(state.definedIn)
		}
		if !state.uses.isEmpty() {
			c.moves = append(c.moves, m)
		}
	}
	e.moves.end = int32(len(c.moves))
}

// sequenceEdges orders the moves of each edge, now that it is known which variables share a home.
func (c *code) sequenceEdges() {
	for i := range c.edges {
		e := &c.edges[i]
		if e.moves.isEmpty() {
			continue
		}
		parallel := c.sequencer.edge[:0]
		for _, m := range within(c.moves, e.moves) {
			if !c.isRedundant(m) {
				parallel = append(parallel, move{to: c.sharedPlace(m.to), from: c.sharedPlace(m.from), typ: m.typ})
			}
		}
		c.sequencer.edge = parallel
		e.moves.start = int32(len(c.moves))
		c.sequence(parallel)
		e.moves.end = int32(len(c.moves))
	}
}

func (c *code) isRedundant(m move) bool {
	return m.kind == spillMove && c.variables[m.to].storeAtDefinition
}

func (c *code) sharedPlace(place variable) variable {
	if c.isAllocated(place) {
		return c.variables[place].home
	}
	return place
}

type sequencer struct {
	edge  []move
	ready []int32
}

// sequence appends moves that, one after another, do what parallel does at once. It destroys parallel.
func (c *code) sequence(parallel []move) {
	ready := c.sequencer.ready[:0]
	for i, m := range parallel {
		if m.to != m.from {
			c.variables[m.from].readers++
			if m.to >= 0 {
				c.variables[m.to].writer = int32(i + 1)
			}
		}
	}
	for i, m := range parallel {
		if m.to != m.from && (m.to < 0 || c.variables[m.to].readers == 0) {
			ready = append(ready, int32(i))
		}
	}
	for next := 0; next < len(ready); next++ {
		m := &parallel[ready[next]]
		c.moves = append(c.moves, *m)
		from := &c.variables[m.from]
		if from.readers--; from.readers == 0 && from.writer != 0 {
			ready = append(ready, from.writer-1)
		}
		c.retire(m)
	}
	c.sequencer.ready = ready
	for i := range parallel {
		if parallel[i].to != parallel[i].from {
			c.rotate(parallel, &parallel[i])
		}
	}
}

// retire marks m as done.
func (c *code) retire(m *move) {
	if m.to >= 0 {
		c.variables[m.to].writer = 0
	}
	m.to = m.from
}

// rotate does the cycle of moves that start is part of.
func (c *code) rotate(parallel []move, start *move) {
	feeding := func(m *move) *move { return &parallel[c.variables[m.from].writer-1] }
	isGeneral := func(v variable) bool { return v.isRegister() && !asm.Register(v).IsVector() }
	swaps, origin := isGeneral(start.to), start.to
	last := start
	for m := feeding(start); m != start; m = feeding(m) {
		swaps, last = swaps && isGeneral(m.to), m
	}
	if !swaps {
		c.moves = append(c.moves, move{to: cycleScratch, from: origin, typ: last.typ})
	}
	for m := start; ; {
		c.variables[m.from].readers = 0
		if m.from == origin {
			if !swaps {
				c.moves = append(c.moves, move{to: m.to, from: cycleScratch, typ: m.typ})
			}
			c.retire(m)
			return
		}
		step, next := *m, feeding(m)
		if swaps {
			step.kind = swapMove
		}
		c.moves = append(c.moves, step)
		c.retire(m)
		m = next
	}
}
