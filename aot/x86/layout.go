package x86

import (
	"slices"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

type blockTarget struct {
	label, end asm.Label
	table      asm.Label // of a switch, once it has been emitted
	// forward is the block that a jump to this one should go to: itself, unless it only jumps on.
	forward int32
	// The first and last blocks of a loop that is worth aligning have a label for its end.
	startsLoop, endsLoop asm.Label
}

const (
	// cacheLine is the unit in which processors fetch instructions and keep them decoded.
	cacheLine = 64
	// maxAlignedLoop is the number of instructions beyond which one more line hardly counts.
	maxAlignedLoop = 40
)

// layOutBlocks decides the order in which the blocks are emitted. It is that of
// allocation, without the empty blocks and with loops rotated.
func (e *emitter) layOutBlocks() {
	e.targets = ir.Zeroed(e.targets, len(e.blocks))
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
		!e.isBare(&e.edges[b.successors.start]) || !e.movesBefore(b.start).isEmpty() {
		return false
	}
	for _, phi := range e.phis(b) {
		if e.variables[phi.place].storeAtDefinition {
			return false
		}
	}
	return true
}

// isBare reports whether no code runs on an edge.
func (c *code) isBare(e *edge) bool {
	return e.moves.isEmpty() && c.blocks[e.from].extent == c.blocks[e.to].extent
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

// layOutLoop rotates a loop so that a test for its exit comes last. An iteration
// then takes one jump instead of two.
func (e *emitter) layOutLoop(l *loop) {
	top := len(e.order)
	e.place(l.start)
	e.layOutRange(span{l.start + 1, l.end})
	body, header := e.order[top:], &e.blocks[l.start]
	if len(body) == 0 || header.cold {
		return
	}
	if e.destinationOfOnlyEdge(body[len(body)-1]) == body[0] {
		for i := len(body) - 2; i >= 0; i-- {
			if b := &e.blocks[body[i]]; b.loop == header.loop && b.frequency > header.frequency/2 && e.exits(b, l, body[i+1]) {
				slices.Reverse(body[:i+1])
				slices.Reverse(body[i+1:])
				slices.Reverse(body)
				break
			}
		}
	}
	if !l.hasInner && e.blocks[l.end-1].end-header.start <= maxAlignedLoop && e.callsBefore[e.blocks[l.end-1].end] == e.callsBefore[header.start] {
		end := e.assembler.NewLabel()
		e.targets[body[0]].startsLoop, e.targets[body[len(body)-1]].endsLoop = end, end
	}
}

// destinationOfOnlyEdge is where a block goes if it does not branch, or -1.
func (e *emitter) destinationOfOnlyEdge(index int32) int32 {
	if b := &e.blocks[index]; b.source.Kind == ir.Jump || b.source.Kind == ir.Invoke {
		return e.destination(&e.edges[b.successors.start])
	}
	return -1
}

// exits reports whether b chooses between the block next and a hot one outside l.
func (e *emitter) exits(b *block, l *loop, next int32) bool {
	if b.source.Kind != ir.Branch {
		return false
	}
	stay, leave := &e.edges[b.successors.start], &e.edges[b.successors.start+1]
	if e.destination(stay) != next {
		stay, leave = leave, stay
	}
	return e.destination(stay) == next && (leave.to < l.start || leave.to >= l.end) && !e.blocks[leave.to].cold
}
