package x86

import (
	"slices"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// A frame has, from high addresses to low:
//
//	stack parameters
//	return address
//	caller's RBP          <- RBP
//	callee-saved registers
//	homes of variables
//	slots, the small ones first
//	memory from OpStackAllocate
//	stack arguments       <- RSP
type frame struct {
	hasTry  bool
	hasPads bool
	grows   bool // by OpStackAllocate
	lasts   bool // it makes calls in a loop, so it may stand through many collections

	saved     registerSet
	homes     []variable
	slots     []frameSlot
	slotIndex []int32 // by ir.Slot.Index
	outgoing  int32   // the most bytes of stack arguments that a call takes
	incoming  int32

	size int32 // from RBP down to RSP
	// stackTop is the offset of the word from which a pad reloads RSP, in a frame that grows.
	stackTop int32
}

type frameSlot struct{ size, align, offset int32 }

const (
	wordSize            = 8
	stackAlignment      = 16
	firstStackParameter = 2 * wordSize
	pageSize            = 4096
	// smallSlot is the size up to which slots go near RBP, where displacements are short.
	smallSlot = 32
	// maxFrame overflows any stack, so the slots beyond it need no places of their own.
	maxFrame = 1<<31 - 1<<20
	// maxZeroed is how much of a frame that lasts starts as zeros.
	maxZeroed = 512
	// probeRegister counts the bytes by which the stack is still to grow.
	probeRegister = asm.R11
)

func (f *frame) reset(slots int) {
	*f = frame{homes: f.homes[:0], slots: f.slots[:0], slotIndex: ir.Zeroed(f.slotIndex, slots)}
}

// newSlot returns a number for address.slot.
func (f *frame) newSlot(size, align int32) int32 {
	f.slots = append(f.slots, frameSlot{size: size, align: align})
	return int32(len(f.slots))
}

func (f *frame) slotFor(slot *ir.Slot) int32 {
	n := f.slotIndex[slot.Index]
	if n == 0 {
		n = f.newSlot(slot.Size, slot.Align)
		f.slotIndex[slot.Index] = n
	}
	return n
}

func (f *frame) offsetOf(slot *ir.Slot) int32 { return f.slots[f.slotIndex[slot.Index]-1].offset }

func homeSize(t ir.Type) int32 { return max(t.Size(), wordSize) }

func alignUp(n, alignment int32) int32 { return (n + alignment - 1) &^ (alignment - 1) }

func (c *code) layOutFrame() {
	f := &c.frame
	for i := range c.blocks {
		f.lasts = f.lasts || c.callsInLoop(&c.blocks[i])
		for clause := c.blocks[i].source.Clause; clause != nil; clause = clause.Outer {
			if clause.Environment != nil {
				f.slotFor(clause.Environment)
			}
		}
	}
	f.incoming = asm.StackBytes(c.function.Symbol.Signature.Params)
	if !f.hasPads && !c.anyBlock((*block).returns) {
		f.saved = 0 // only a pad can run after it, and the pad's function has saved them all
	}
	size := int32(f.saved.count()) * wordSize
	for _, owner := range f.homes {
		size += homeSize(c.variables[owner].typ)
		c.variables[owner].offset = -size
	}
	if f.grows && f.hasPads {
		size += wordSize
		f.stackTop = -size
	}
	for _, small := range [...]bool{true, false} {
		for i := range f.slots {
			if slot := &f.slots[i]; slot.size <= smallSlot == small {
				size = alignUp(int32(min(int64(size)+int64(slot.size), maxFrame)), min(max(slot.align, wordSize), stackAlignment))
				slot.offset = -size
			}
		}
	}
	f.size = alignUp(size, stackAlignment) + f.outgoing
}

func (c *code) callsInLoop(b *block) bool {
	inLoop := b.loop != 0
	for _, e := range within(c.edges, b.successors) {
		inLoop = inLoop || b.cold && c.blocks[e.to].loop != 0
	}
	return inLoop && c.callsBefore[b.start] != c.callsBefore[b.end]
}

func inFrame(offset int32) asm.Operand { return asm.Memory(asm.RBP, offset) }

// unsaved is the part of the frame that the prologue's pushes do not make.
func (f *frame) unsaved() int32 { return f.size - int32(f.saved.count())*wordSize }

func (x extent) link() link.FrameLink {
	if x == noFrame {
		return link.Unlinked
	}
	return link.Linked
}

// extendFrame is the part of the prologue that takes the frame from one extent to another.
func (e *emitter) extendFrame(from, to extent) {
	f := &e.frame
	e.link = from.link()
	if from == noFrame && to > noFrame {
		e.one(asm.PUSH, asm.Quad, asm.RBP.Operand())
		e.link = link.Pushed
		e.two(asm.MOV, asm.Quad, asm.RBP.Operand(), asm.RSP.Operand())
		e.link = link.Linked
	}
	if from == wholeFrame || to < wholeFrame {
		return
	}
	for r := range f.saved.all {
		e.one(asm.PUSH, asm.Quad, r.Operand())
	}
	if size := asm.Immediate(int64(f.unsaved())); f.unsaved() >= pageSize {
		e.two(asm.MOV, asm.Long, probeRegister.Operand(), size)
		e.growStack()
	} else if f.unsaved() > 0 {
		e.two(asm.SUB, asm.Quad, asm.RSP.Operand(), size)
	}
	if f.lasts || f.unsaved() == wordSize { // a lone word is often padding, which nothing else would overwrite
		e.clearFrame()
	}
	e.recordStackTop()
}

// clearFrame zeroes the top of the frame. The collector takes any word there for a
// reference, and would keep what an earlier frame left alive for as long as this one stands.
func (e *emitter) clearFrame() {
	size, zeros := min(e.frame.unsaved(), maxZeroed), e.operandAt(vectorScratch)
	if size > wordSize {
		e.three(asm.VXORPS, asm.XMM, zeros, zeros, zeros)
	}
	for offset, piece := range pieces(int64(size), asm.YMM) {
		if to := inFrame(e.frame.unsaved() - e.frame.size - size + int32(offset)); piece >= asm.XMM {
			e.two(asm.VMOVUPS, piece, to, zeros)
		} else {
			e.two(asm.MOV, piece, to, asm.Immediate(0))
		}
	}
}

// growStack lowers RSP by probeRegister, touching each page on the way so that none is skipped.
func (e *emitter) growStack() {
	remaining, top, page := probeRegister.Operand(), asm.RSP.Operand(), asm.Immediate(pageSize)
	touch := func() { e.two(asm.TEST, asm.Long, asm.Memory(asm.RSP, 0), asm.RAX.Operand()) }
	test := e.assembler.NewLabel()
	e.jump(test)
	step := e.assembler.Here()
	e.two(asm.SUB, asm.Quad, top, page)
	touch()
	e.two(asm.SUB, asm.Quad, remaining, page)
	e.assembler.Bind(test)
	e.two(asm.CMP, asm.Quad, remaining, page)
	e.jumpIf(asm.AboveOrEqual, step)
	e.two(asm.SUB, asm.Quad, top, remaining)
	touch()
}

func (e *emitter) recordStackTop() {
	if e.frame.stackTop != 0 {
		e.two(asm.MOV, asm.Quad, inFrame(e.frame.stackTop), asm.RSP.Operand())
	}
}

func (e *emitter) stackAllocate() {
	e.growStack()
	e.two(asm.AND, asm.Quad, asm.RSP.Operand(), asm.Immediate(-stackAlignment))
	e.recordStackTop()
	e.two(asm.LEA, asm.Quad, probeRegister.Operand(), asm.Memory(asm.RSP, e.frame.outgoing))
}

// enterPad reloads RSP, which the unwinder does not know.
func (e *emitter) enterPad() {
	if e.frame.stackTop != 0 {
		e.two(asm.MOV, asm.Quad, asm.RSP.Operand(), inFrame(e.frame.stackTop))
	} else {
		e.two(asm.LEA, asm.Quad, asm.RSP.Operand(), inFrame(-e.frame.size))
	}
}

// epilogue leaves RSP at the return address.
func (e *emitter) epilogue() {
	f := &e.frame
	switch {
	case e.extent == noFrame:
		return
	case e.extent == linkOnly:
		e.one(asm.POP, asm.Quad, asm.RBP.Operand())
		return
	case f.saved == 0 && (f.size > 0 || f.grows):
		e.zero(asm.LEAVE)
		return
	case f.grows:
		e.two(asm.LEA, asm.Quad, asm.RSP.Operand(), inFrame(f.unsaved()-f.size))
	case f.unsaved() > 0:
		e.two(asm.ADD, asm.Quad, asm.RSP.Operand(), asm.Immediate(int64(f.unsaved())))
	}
	for _, r := range slices.Backward(asm.CalleeSaved[:]) {
		if f.saved.has(r) {
			e.one(asm.POP, asm.Quad, r.Operand())
		}
	}
	e.one(asm.POP, asm.Quad, asm.RBP.Operand())
}

func (e *emitter) leave() {
	e.epilogue()
	e.link = link.Unlinked
	if e.frame.incoming > 0 {
		e.one(asm.RET, asm.Quad, asm.Immediate(int64(e.frame.incoming)))
	} else {
		e.zero(asm.RET)
	}
}

// replaceFrame is the epilogue of a tail call. It moves the stack arguments, and
// the return address below them, up to where this function's parameters end.
func (e *emitter) replaceFrame(stackBytes int32) {
	f := &e.frame
	if stackBytes == 0 && f.incoming == 0 {
		e.epilogue()
		return
	}
	offset := int32(0)
	for r := range f.saved.all {
		offset -= wordSize
		e.two(asm.MOV, asm.Quad, r.Operand(), inFrame(offset))
	}
	// No float argument is in these. The copy may overwrite both words.
	callerFrame, returnAddress, carrier := asm.X13.Operand(), asm.X14.Operand(), asm.X15.Operand()
	e.two(asm.VMOVS, asm.Quad, callerFrame, inFrame(0))
	e.two(asm.VMOVS, asm.Quad, returnAddress, inFrame(wordSize))
	arguments := firstStackParameter + f.incoming - stackBytes
	for offset := stackBytes - stackAlignment; offset >= 0; offset -= stackAlignment {
		e.two(asm.VMOVUPS, asm.XMM, carrier, asm.Memory(asm.RSP, offset))
		e.two(asm.VMOVUPS, asm.XMM, inFrame(arguments+offset), carrier)
	}
	e.two(asm.VMOVS, asm.Quad, inFrame(arguments-wordSize), returnAddress)
	e.two(asm.LEA, asm.Quad, asm.RSP.Operand(), inFrame(arguments-wordSize))
	e.two(asm.VMOVD, asm.Quad, asm.RBP.Operand(), callerFrame)
}
