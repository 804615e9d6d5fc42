package x86

import (
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// An emitter assembles the allocated code: the blocks, then the edges and failed
// checks that are out of line, then jump tables and constants.
type emitter struct {
	*code
	assembler asm.Assembler
	describer describer

	extent  extent // of the frame in the current block
	copying bool   // the block being emitted is a copy, at the end of another
	order   []int32
	targets []blockTarget
	detours []detour
	checks  []failedCheck
	tables  []jumpTableData
	cases   []asm.Label

	literals     []literal
	literalIndex map[literal]asm.Label

	listing  bool
	position ir.Pos
	link     link.FrameLink
	listed   []listedInstruction
}

// smallMap is the size above which a map is replaced, as clearing costs its greatest size ever.
const smallMap = 64

// A detour is an edge whose moves are out of line.
type detour struct {
	label asm.Label
	edge  *edge
}

type failedCheck struct {
	label asm.Label
	check *instruction
}

type listedInstruction struct {
	label    asm.Label
	position ir.Pos
	link     link.FrameLink
}

func (e *emitter) emit(listing bool) *link.Object {
	a := &e.assembler
	a.Reset()
	e.detours, e.checks, e.tables, e.cases = e.detours[:0], e.checks[:0], e.tables[:0], e.cases[:0]
	e.literals = e.literals[:0]
	if e.literalIndex == nil || len(e.literalIndex) > smallMap {
		e.literalIndex = map[literal]asm.Label{}
	}
	clear(e.literalIndex)
	e.listing, e.listed, e.position = listing, e.listed[:0], ir.Pos{}

	start := a.Here()
	e.layOutBlocks()
	e.describer.begin(e)
	e.extendFrame(noFrame, e.blocks[0].extent)
	for i, index := range e.order {
		next := int32(-1)
		if i+1 < len(e.order) {
			next = e.order[i+1]
		}
		e.emitBlock(index, next)
	}
	e.emitOutOfLine()
	e.position = ir.Pos{Frame: -1}
	e.list()
	e.emitData()
	end := a.Here()

	object := a.Finish(e.function.Symbol)
	e.describer.finish(e, object, start, end)
	for _, in := range e.listed {
		object.Instructions = append(object.Instructions, link.Instruction{Offset: a.Offset(in.label), Pos: in.position, Link: in.link})
	}
	for _, slot := range e.function.Slots {
		if listing && slot.Origin != nil && e.frame.slotIndex[slot.Index] != 0 {
			object.Slots = append(object.Slots, link.FrameSlot{Origin: slot.Origin, Offset: e.frame.offsetOf(slot)})
		}
	}
	return object
}

func (e *emitter) emitBlock(index, next int32) {
	b, target := &e.blocks[index], &e.targets[index]
	if target.startsLoop != 0 {
		e.list()
		e.assembler.AlignUpTo(target.startsLoop, cacheLine)
	}
	e.extent, e.link = b.extent, b.extent.link()
	e.assembler.Bind(target.label)
	if b.start < b.end {
		e.position = e.instructions[b.start].position
	}
	if b.isPad() {
		e.enterPad()
	}
	e.emitBody(b, next)
	if b.source.Kind == ir.Invoke {
		e.follow(&e.edges[b.successors.start], next)
	}
	if b.isPad() {
		target.end = e.assembler.Here()
	}
	if target.endsLoop != 0 {
		e.assembler.Bind(target.endsLoop)
	}
}

func (e *emitter) emitBody(b *block, next int32) {
	for _, phi := range e.phis(b) {
		e.storeDefinition(phi.place)
	}
	for at := b.start; at < b.end; at++ {
		in := &e.instructions[at]
		if in.kind != nothing {
			e.position = in.position
		}
		e.emitMoves(e.movesBefore(at), in.flags&flagsLive != 0)
		if in.kind >= jump {
			e.emitEnd(in, within(e.edges, b.successors), next)
		} else if at == b.start || !e.hasZeroFlag(at) {
			e.emitInstruction(in)
			e.storeDefinition(in.result)
		}
	}
}

// hasZeroFlag reports whether an instruction is a test for zero that the one before has already made.
func (c *code) hasZeroFlag(at int32) bool {
	test, before := &c.instructions[at], &c.instructions[at-1]
	if test.flags&zeroTest == 0 || test.uses[base] != before.result || test.size != before.size || !c.movesBefore(at).isEmpty() {
		return false
	}
	switch before.op {
	case asm.ADD:
		return before.resultRegister == before.registers[first] // or it may have become LEA
	case asm.SUB, asm.AND, asm.OR, asm.XOR, asm.NEG, asm.ANDN, asm.BLSR, asm.BLSI:
		return true
	}
	return false
}

func (c *code) phis(b *block) []binding {
	if b.predecessors.isEmpty() {
		return nil
	}
	return within(c.bindings, c.edges[c.incoming[b.predecessors.start]].phis)
}

func (c *code) movesBefore(at int32) span {
	if at == 0 {
		return span{0, c.instructions[0].movesEnd}
	}
	return span{c.instructions[at-1].movesEnd, c.instructions[at].movesEnd}
}

func (e *emitter) storeDefinition(v variable) {
	if state := &e.variables[v]; state.storeAtDefinition {
		e.emitMove(move{to: v, from: variable(state.definedIn), typ: state.typ}, true)
	}
}

func (e *emitter) emitEnd(in *instruction, edges []edge, next int32) {
	switch in.kind {
	case jump:
		e.follow(&edges[0], next)
	case branch:
		taken, inline, condition := &edges[0], &edges[1], in.condition
		if e.inlineCost(taken, inline, next) < e.inlineCost(inline, taken, next) {
			taken, inline, condition = inline, taken, condition.Not()
		}
		e.jumpIf(condition, e.labelFor(taken))
		e.follow(inline, next)
	case jumpTable:
		e.emitSwitch(in.registers[first], edges, next)
	case leave:
		e.leave()
	case tailCall:
		e.replaceFrame(in.stackBytes)
		e.link = link.Unlinked
		if in.uses[base] == none {
			e.list()
			e.assembler.JumpTo(in.symbol)
		} else {
			e.one(asm.JMP, asm.Quad, e.sourceOperand(in))
		}
	case trap:
		e.zero(asm.INT3)
	}
}

// inlineCost estimates the jumps that run if a branch falls into inline and jumps along taken.
func (e *emitter) inlineCost(inline, taken *edge, next int32) float32 {
	cost := taken.frequency
	if !e.isBare(taken) {
		cost += taken.frequency
	}
	if e.destination(inline) != next {
		cost += inline.frequency * 1.25
	}
	return cost
}

func (e *emitter) emitSwitch(choice asm.Register, edges []edge, next int32) {
	if len(edges) == 1 {
		e.follow(&edges[0], next)
		return
	}
	table := &e.targets[edges[0].from].table
	if *table == 0 {
		*table = e.assembler.NewLabel()
		first := int32(len(e.cases))
		for i := range edges[1:] {
			e.cases = append(e.cases, e.labelFor(&edges[1+i]))
		}
		e.tables = append(e.tables, jumpTableData{label: *table, cases: span{first, int32(len(e.cases))}})
	}
	e.two(asm.CMP, asm.Long, choice.Operand(), asm.Immediate(int64(len(edges)-1)))
	e.jumpIf(asm.AboveOrEqual, e.labelFor(&edges[0]))
	e.one(asm.JMP, asm.Quad, asm.Indexed(asm.NoRegister, choice, wordSize, 0).PlusLabel(*table))
}

// follow takes an edge from here. next is the block that comes after.
func (e *emitter) follow(along *edge, next int32) {
	e.extendFrame(e.blocks[along.from].extent, e.blocks[along.to].extent)
	e.emitMoves(along.moves, false)
	switch to := e.destination(along); {
	case to == next:
	case along.frequency >= worthCopying && e.isShortReturn(&e.blocks[to]), e.isWorthThreading(along.from, to):
		e.extent = e.blocks[to].extent
		copying := e.copying
		e.copying = true
		e.emitBody(&e.blocks[to], -1)
		e.copying = copying
	default:
		e.jump(e.targets[to].label)
	}
}

// worthCopying is the frequency from which a jump to a short return is replaced by a copy of it.
const worthCopying = 0.2

// isWorthThreading reports whether an arm of a switch in a loop should end in its own copy of the way
// back to the jump table. That saves a jump, and the processor learns what follows each arm.
func (e *emitter) isWorthThreading(from, to int32) bool {
	const maxInstructions, maxBlocks, maxCases = 16, 3, 128
	if e.blocks[from].cold || e.blocks[to].loop == 0 || e.blocks[from].source.Kind == ir.Switch {
		return false
	}
	length := int32(0)
	for at := to; at < to+maxBlocks && int(at) < len(e.blocks); at++ {
		b := &e.blocks[at]
		if length += b.end - b.start; length > maxInstructions || e.callsBefore[b.start] != e.callsBefore[b.end] || b.loop != e.blocks[to].loop {
			return false
		}
		edges := within(e.edges, b.successors)
		if b.source.Kind == ir.Switch {
			return len(edges) <= maxCases && (from > at || from == to-1 && e.copying)
		}
		if b.source.Kind != ir.Branch || edges[0].to != at+1 && edges[1].to != at+1 {
			return false
		}
	}
	return false
}

func (c *code) isShortReturn(b *block) bool {
	const maxInstructions = 5
	length := int(b.end - b.start)
	if b.extent == wholeFrame {
		length += c.frame.saved.count()
	}
	return b.source.Kind == ir.Return && length <= maxInstructions && c.callsBefore[b.start] == c.callsBefore[b.end]
}

// labelFor gives a label to jump to in order to take an edge.
func (e *emitter) labelFor(along *edge) asm.Label {
	if e.isBare(along) {
		return e.targets[e.destination(along)].label
	}
	label := e.assembler.NewLabel()
	e.detours = append(e.detours, detour{label, along})
	return label
}

func (e *emitter) emitOutOfLine() {
	for i := 0; i < len(e.detours); i++ {
		d := e.detours[i]
		e.assembler.Bind(d.label)
		e.position = e.blocks[d.edge.from].source.Pos
		e.follow(d.edge, -1)
	}
	for _, failed := range e.checks {
		e.assembler.Bind(failed.label)
		e.position = failed.check.position
		e.extendFrame(e.blocks[failed.check.block].extent, linkOnly)
		start := e.assembler.Here()
		e.list()
		e.assembler.Call(failed.check.symbol)
		e.addSite(failed.check, start)
	}
	if len(e.checks) > 0 {
		e.zero(asm.INT3) // keeps the last return address inside the function
	}
}

// list notes that an instruction starts here.
func (e *emitter) list() {
	if e.listing {
		e.listed = append(e.listed, listedInstruction{e.assembler.Here(), e.position, e.link})
	}
}

func (e *emitter) zero(op asm.Op) { e.three(op, asm.Long, asm.Operand{}, asm.Operand{}, asm.Operand{}) }

func (e *emitter) one(op asm.Op, size asm.Size, x asm.Operand) {
	e.three(op, size, x, asm.Operand{}, asm.Operand{})
}

func (e *emitter) two(op asm.Op, size asm.Size, x, y asm.Operand) {
	e.three(op, size, x, y, asm.Operand{})
}

func (e *emitter) three(op asm.Op, size asm.Size, x, y, z asm.Operand) {
	e.list()
	e.assembler.Encode(op, size, x, y, z)
}

func (e *emitter) jump(to asm.Label) {
	e.list()
	e.assembler.Jump(to)
}

func (e *emitter) jumpIf(condition asm.Condition, to asm.Label) {
	switch condition {
	case floatNotEqual:
		e.jumpIf(asm.NotEqual, to)
		e.jumpIf(asm.Parity, to)
	case floatEqual:
		unordered := e.assembler.NewLabel()
		e.jumpIf(asm.Parity, unordered)
		e.jumpIf(asm.Equal, to)
		e.assembler.Bind(unordered)
	default:
		e.list()
		e.assembler.JumpIf(condition, to)
	}
}
