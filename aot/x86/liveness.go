package x86

import "github.com/redline/redline/ir"

// liveness lists the uses of each variable and the variables live into each
// block. It walks back from the uses of one variable at a time, so its cost is
// the size of the answer.
type liveness struct {
	*code
	marks    []blockMarks
	stamp    int32
	segments []segment
}

type blockMarks struct {
	liveIn, liveOut int32 // stamps
	lastUse         int32
}

// A segment is the part of a live range in one block: the positions strictly
// between from and to.
type segment struct{ block, from, to int32 }

// A liveIn is a link in a block's list of variables.
type liveIn struct {
	variable variable
	next     int32
}

func (l *liveness) analyze() {
	l.findDefinitions()
	l.listUses()
	l.findCallingLoops()
	l.marks, l.stamp = ir.Zeroed(l.marks, len(l.blocks)), 0
	l.liveIns = append(l.liveIns[:0], liveIn{})
	for v := firstVirtual; int(v) < len(l.variables); v++ {
		state := &l.variables[v]
		if state.constant != nil || state.uses.isEmpty() {
			continue
		}
		for i, s := range l.liveRange(v) {
			b := &l.blocks[s.block]
			state.calls += float32(l.callsBefore[s.to]-l.callsBefore[s.from+1]) * b.frequency
			if i > 0 {
				l.liveIns = append(l.liveIns, liveIn{v, b.liveIn})
				b.liveIn = int32(len(l.liveIns) - 1)
			}
		}
	}
}

// findDefinitions also counts the uses and the calls, and notes which variable feeds which.
func (l *liveness) findDefinitions() {
	l.callsBefore = ir.Zeroed(l.callsBefore, len(l.instructions)+1)
	calls := int32(0)
	for at := range l.instructions {
		in := &l.instructions[at]
		if in.kind == call {
			calls++
		}
		l.callsBefore[at+1] = calls
		for _, v := range in.uses {
			l.variables[v].uses.end++
		}
		for _, b := range within(l.bindings, in.bindings) {
			l.variables[b.value].uses.end++
		}
		if in.result.isVirtual() {
			result := &l.variables[in.result]
			result.block, result.definition = in.block, int32(at)
			if in.flags&tied != 0 {
				l.variables[in.uses[first]].feeds = in.result
			}
		}
	}
	// Backwards, so that a hot edge has the last word.
	for i := len(l.edges) - 1; i >= 0; i-- {
		e := &l.edges[i]
		for _, b := range within(l.bindings, e.phis) {
			phi := &l.variables[b.place]
			phi.block, phi.definition = e.to, l.blocks[e.to].start-1
			if value := &l.variables[b.value]; b.value != b.place && (value.feeds == none || !l.blocks[e.from].cold) {
				value.feeds = b.place
			}
		}
	}
}

func (c *code) findCallingLoops() {
	for n := int32(1); int(n) < len(c.loops); n++ {
		l, positions := &c.loops[n], c.positions(n)
		l.alwaysCalls = c.callsBefore[positions.end] > c.callsBefore[positions.start]
		c.blocks[l.start].callFree = n
		for i := l.start; i < l.end && l.alwaysCalls; i++ {
			b := &c.blocks[i]
			if b.callFree != n || c.callsBefore[b.end] > c.callsBefore[b.start] {
				continue
			}
			for _, e := range within(c.edges, b.successors) {
				c.blocks[e.to].callFree = n
				l.alwaysCalls = l.alwaysCalls && e.to != l.start
			}
		}
	}
}

func (l *liveness) listUses() {
	total := int32(0)
	for v := firstVirtual; int(v) < len(l.variables); v++ {
		state := &l.variables[v]
		count := state.uses.end
		state.uses, state.nextUse = span{total, total}, total
		total += count
	}
	l.uses = ir.Zeroed(l.uses, int(total))
	for at := range l.instructions {
		in := &l.instructions[at]
		for _, v := range in.uses {
			l.addUse(v, int32(at))
		}
		for _, b := range within(l.bindings, in.bindings) {
			l.addUse(b.value, int32(at))
		}
	}
}

func (l *liveness) addUse(v variable, at int32) {
	if v.isVirtual() {
		uses := &l.variables[v].uses
		l.uses[uses.end] = at
		uses.end++
	}
}

// liveRange returns the segments of v, which has uses, starting with that of
// its definition. They are valid until the next call.
func (l *liveness) liveRange(v variable) []segment {
	state := &l.variables[v]
	uses := within(l.uses, state.uses)
	l.segments = append(l.segments[:0], segment{state.block, state.definition, uses[len(uses)-1]})
	if l.segments[0].to < l.blocks[state.block].end {
		return l.segments
	}
	l.stamp++
	l.marks[state.block].liveIn = l.stamp // the walk stops there
	for _, at := range uses {
		b := l.instructions[at].block
		l.marks[b].lastUse = at
		l.reach(b)
	}
	for i := 1; i < len(l.segments); i++ {
		if l.segments[i].block == 0 {
			panic("x86: a value is used where its definition does not dominate")
		}
		for _, e := range within(l.incoming, l.blocks[l.segments[i].block].predecessors) {
			from := l.edges[e].from
			l.marks[from].liveOut = l.stamp
			l.reach(from)
		}
	}
	for i := range l.segments {
		s := &l.segments[i]
		if s.to = l.marks[s.block].lastUse; l.marks[s.block].liveOut == l.stamp {
			s.to = l.blocks[s.block].end
		}
	}
	return l.segments
}

func (l *liveness) reach(b int32) {
	if l.marks[b].liveIn != l.stamp {
		l.marks[b].liveIn = l.stamp
		l.segments = append(l.segments, segment{block: b, from: l.blocks[b].start - 1})
	}
}

// liveInto yields the variables that are live into b, apart from its phis.
func (c *code) liveInto(b *block) func(yield func(variable) bool) {
	return func(yield func(variable) bool) {
		for link := b.liveIn; link != 0 && yield(c.liveIns[link].variable); link = c.liveIns[link].next {
		}
	}
}
