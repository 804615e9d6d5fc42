package x86

import "github.com/redline/redline/aot/x86/asm"

type blockTarget struct {
	label, end asm.Label
	// forward is the block that a jump to this one should go to: itself, unless it only jumps on.
	forward int32
	aligned bool
}

const (
	loopAlignment  = 32
	maxLoopPadding = 15
)

// layOutBlocks decides the order in which the blocks are emitted. It is that of
// allocation, without the empty blocks and with loops rotated.
func (e *emitter) layOutBlocks() {
	e.targets = zeroed(e.targets, len(e.blocks))
	for i := len(e.blocks) - 1; i >= 0; i-- {
		e.targets[i] = blockTarget{label: e.assembler.NewLabel(), forward: int32(i)}
		if b := &e.blocks[i]; i > 0 && e.onlyJumps(b) {
			// A jump back is followed only to a block that stays, so that no cycle forms.
			if to := e.edges[b.successors.start].to; to > int32(i) {
				e.targets[i].forward = e.targets[to].forward
			} else if !e.onlyJumps(&e.blocks[to]) {
				e.targets[i].forward = to
			}
		}
	}
	e.order = e.order[:0]
	e.layOutRange(span{0, int32(len(e.blocks))})
}

func (e *emitter) onlyJumps(b *block) bool {
	if b.end-b.start != 1 || e.instructions[b.start].kind != jump || b.isPad() ||
		!e.edges[b.successors.start].moves.isEmpty() || !e.movesBefore(b.start).isEmpty() {
		return false
	}
	for _, phi := range e.phis(b) {
		if e.variables[phi.place].storeAtDefinition {
			return false
		}
	}
	return true
}

func (e *emitter) destination(along *edge) int32 { return e.targets[along.to].forward }

func (e *emitter) layOutRange(blocks span) {
	for i := blocks.start; i < blocks.end; {
		if e.isHeader(i) {
			l := &e.loops[e.blocks[i].loop]
			e.layOutLoop(l)
			i = l.end
		} else {
			e.place(i)
			i++
		}
	}
}

func (e *emitter) place(index int32) {
	if e.targets[index].forward == index {
		e.order = append(e.order, index)
	}
}

// layOutLoop puts a header that tests for the exit after a body that only jumps
// back to it, so that an iteration takes one jump instead of two.
func (e *emitter) layOutLoop(l *loop) {
	top, header := len(e.order), &e.blocks[l.start]
	exits := false
	for _, next := range within(e.edges, header.successors) {
		exits = exits || next.to >= l.end && e.blocks[next.to].cold == header.cold
	}
	last := &e.blocks[l.end-1]
	rotated := exits && last != header && e.endsWith(header, branch) && e.endsWith(last, jump) && !e.onlyJumps(last)
	if !rotated {
		e.place(l.start)
	}
	e.layOutRange(span{l.start + 1, l.end})
	if rotated {
		e.place(l.start)
	}
	if top < len(e.order) && !l.hasInner && !header.cold {
		e.targets[e.order[top]].aligned = true
	}
}

func (c *code) endsWith(b *block, k kind) bool {
	return b.start < b.end && c.instructions[b.end-1].kind == k
}
