package x86

import "github.com/redline/redline/ir"

// No code runs on an exception edge, so each phi of a pad has a word of the
// frame, its mailbox. A throwing operation writes its arguments there first,
// unless they are there already, and the pad reads them.
type mailboxes struct {
	// writers has, for each block, the Invoke blocks of which one was the last to
	// run before it. It is empty where that is unknown.
	writers []writerSet
}

type writerSet struct {
	blocks [6]int32
	count  int32
}

func (m *mailboxes) plan(c *code) {
	m.writers = ir.Zeroed(m.writers, len(c.blocks))
	for i := range c.blocks {
		if b := &c.blocks[i]; !b.isPad() {
			m.writers[i] = m.merge(c, int32(i))
		}
	}
}

func (m *mailboxes) merge(c *code, to int32) (merged writerSet) {
	for _, e := range within(c.incoming, c.blocks[to].predecessors) {
		before, known := m.after(c, c.edges[e].from, to)
		if !known {
			return writerSet{}
		}
	next:
		for _, writer := range before.blocks[:before.count] {
			for _, other := range merged.blocks[:merged.count] {
				if other == writer {
					continue next
				}
			}
			if int(merged.count) == len(merged.blocks) {
				return writerSet{}
			}
			merged.blocks[merged.count] = writer
			merged.count++
		}
	}
	return merged
}

// after gives the writers at the end of from, a predecessor of to. Around a
// loop nothing is known, since the same value may be another by then.
func (m *mailboxes) after(c *code, from, to int32) (writerSet, bool) {
	switch b := &c.blocks[from]; {
	case b.rank >= c.blocks[to].rank:
		return writerSet{}, false
	case b.source.Kind == ir.Invoke:
		return writerSet{blocks: [6]int32{from}, count: 1}, true
	case from < to:
		return m.writers[from], m.writers[from].count > 0
	}
	// A slow path is planned later, but mostly hangs off a single hot block.
	if incoming := within(c.incoming, c.blocks[from].predecessors); len(incoming) == 1 && !c.blocks[from].isPad() {
		if branch := c.edges[incoming[0]].from; branch < to {
			return m.after(c, branch, to)
		}
	}
	return writerSet{}, false
}

// mailbox returns the place of the phi's mailbox.
func (s *selector) mailbox(phi *ir.Value) source {
	state := &s.values[phi.ID]
	if state.mailbox == 0 {
		state.mailbox = s.frame.newSlot(homeSize(phi.Type), wordSize)
	}
	return source{address: address{slot: state.mailbox, scale: 1}, base: framePointer}
}

func (s *selector) writeMailboxes() {
	for _, e := range within(s.edges, s.current.successors)[1:] {
		for _, phi := range s.blocks[e.to].source.Values {
			if phi.Op != ir.OpPhi {
				break
			}
			if s.values[phi.ID].uses > 0 && !s.isAlias(phi) && !s.isDelivered(phi, &e) {
				s.store(s.mailbox(phi), ir.Whole, phi.Args[e.phiIndex])
			}
		}
	}
}

// isDelivered reports whether the mailbox of phi already holds its argument for the edge e.
func (s *selector) isDelivered(phi *ir.Value, e *edge) bool {
	writers := &s.mailboxes.writers[e.from]
next:
	for _, writer := range writers.blocks[:writers.count] {
		for _, earlier := range within(s.edges, s.blocks[writer].successors) {
			if earlier.to == e.to && phi.Args[earlier.phiIndex] == phi.Args[e.phiIndex] {
				continue next
			}
		}
		return false
	}
	return writers.count > 0
}

func (s *selector) readMailboxes(pad *ir.Block) {
	for _, phi := range pad.Values {
		if phi.Op == ir.OpPhi && s.values[phi.ID].variable != none {
			s.load(s.result(phi), phi.Type, ir.Whole, s.mailbox(phi))
		}
	}
}
