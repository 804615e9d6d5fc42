package x86

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
)

func (e *emitter) emitInstruction(in *instruction) {
	switch in.kind {
	case plain, nullCheck:
		e.emitPlain(in)
	case duplicate:
		e.copyFirst(in)
	case check:
		label := e.assembler.NewLabel()
		e.checks = append(e.checks, failedCheck{label, in})
		e.jumpIf(in.condition, label)
	case floatSelect:
		e.copyFirst(in)
		done := e.assembler.NewLabel()
		e.jumpIf(in.condition.Not(), done)
		e.two(in.op, in.size, in.resultRegister.Operand(), e.sourceOperand(in))
		e.assembler.Bind(done)
	case divide:
		if in.op == asm.IDIV {
			e.one(asm.CDQ, in.size, asm.Operand{})
		} else {
			e.two(asm.XOR, asm.Long, asm.RDX.Operand(), asm.RDX.Operand())
		}
		e.emitPlain(in)
	case call:
		e.emitCall(in)
	case bulkMove, bulkZero:
		e.emitBulk(in)
	case stackAllocate:
		e.stackAllocate()
	}
}

func (e *emitter) emitPlain(in *instruction) {
	if in.flags&tied != 0 && in.resultRegister != in.registers[first] {
		if e.addWithLEA(in) {
			return
		}
		e.copyFirst(in)
	}
	var operands [3]asm.Operand
	for i, role := range in.shape {
		switch role {
		case asResult:
			operands[i] = in.resultRegister.Operand()
		case asFirst:
			operands[i] = in.registers[first].Operand()
		case asSecond:
			operands[i] = in.registers[second].Operand()
		case asSource:
			operands[i] = e.sourceOperand(in)
		case asImmediate:
			operands[i] = in.immediate
		}
	}
	op := in.op
	if op == asm.CMP && in.shape[1] == asImmediate && in.immediate == asm.Immediate(0) && !operands[0].IsMemory() {
		op, operands[1] = asm.TEST, operands[0]
	}
	if op == asm.ADD && in.flags&mayBeLEA != 0 && in.immediate == asm.Immediate(1) {
		op, operands[1] = asm.INC, asm.Operand{}
	} else if op == asm.ADD && in.flags&mayBeLEA != 0 && in.immediate == asm.Immediate(-1) {
		op, operands[1] = asm.DEC, asm.Operand{}
	}
	var start asm.Label
	if in.flags&faults != 0 {
		start = e.assembler.Here()
	}
	e.list()
	if in.flags&locked != 0 {
		e.assembler.Do(asm.LOCK)
	}
	if in.machine == nil {
		e.assembler.Encode(op, in.size, operands[0], operands[1], operands[2])
	} else {
		e.assembler.EncodeForm(in.machine.Form, in.size, operands[0], operands[1], operands[2])
		if in.machine.Layout == simd.Blend {
			e.assembler.Bytes(byte(in.registers[second]) << 4)
		} else if in.takesByte() {
			e.assembler.Bytes(in.constant)
		}
	}
	if start != 0 {
		e.addSite(in, start)
	}
}

func (in *instruction) takesByte() bool {
	return in.machine != nil && in.machine.Traits&simd.TakesByte != 0
}

// addWithLEA adds without destroying an operand, if both are in registers or constant.
func (e *emitter) addWithLEA(in *instruction) bool {
	left, right := in.registers[first], in.registers[base]
	switch {
	case in.flags&mayBeLEA == 0 || left == asm.NoRegister:
		return false
	case in.shape[1] == asImmediate:
		e.two(asm.LEA, in.size, in.resultRegister.Operand(), in.immediate.From(left))
	case right == asm.NoRegister:
		return false
	case right == in.resultRegister:
		e.two(asm.ADD, in.size, right.Operand(), left.Operand())
	default:
		e.two(asm.LEA, in.size, in.resultRegister.Operand(), asm.Indexed(left, right, 1, 0))
	}
	return true
}

func (e *emitter) copyFirst(in *instruction) {
	m := move{to: variable(in.resultRegister), from: in.uses[first], typ: e.variables[in.result].typ}
	if from := e.variables[in.uses[first]].typ; in.kind == duplicate && from.Size() < m.typ.Size() {
		m.typ = from
	}
	if in.registers[first] != asm.NoRegister {
		m.from = variable(in.registers[first])
	}
	if m.to != m.from {
		e.emitMove(m, in.flags&flagsLive != 0)
	}
}

func (e *emitter) sourceOperand(in *instruction) asm.Operand {
	if in.isMemory() {
		displacement := in.displacement
		if in.slot != 0 {
			displacement += e.frame.slots[in.slot-1].offset
		}
		return asm.Indexed(in.registers[base], in.registers[index], int(in.scale), displacement).PlusSymbol(in.symbol)
	}
	if r := in.registers[base]; r != asm.NoRegister {
		return r.Operand()
	}
	if constant := e.variables[in.uses[base]].constant; constant != nil {
		if in.takesByte() {
			return e.literal(constant).Plus(-1) // the distance counts from after that byte
		}
		return e.literal(constant)
	}
	return e.operandAt(in.uses[base])
}

// operandAt gives a place other than a constant.
func (e *emitter) operandAt(place variable) asm.Operand {
	switch {
	case place.isRegister():
		return asm.Register(place).Operand()
	case place < 0:
		return asm.Memory(asm.RSP, int32(^place))
	}
	return inFrame(e.variables[e.variables[place].home].offset)
}

func (e *emitter) emitCall(in *instruction) {
	start := e.assembler.Here()
	if in.uses[base] == none {
		e.list()
		e.assembler.Call(in.symbol)
	} else {
		e.one(asm.CALL, asm.Quad, e.sourceOperand(in))
	}
	e.addSite(in, start)
	if in.stackBytes > 0 {
		e.two(asm.SUB, asm.Quad, asm.RSP.Operand(), asm.Immediate(int64(in.stackBytes))) // the callee popped them
	}
}

// The registers of a bulk loop, and the bytes it does in each round. The pointers
// do not change, so the collector sees the objects throughout.
const (
	bulkTo, bulkFrom, bulkOffset = asm.RDI, asm.RSI, asm.RCX
	bulkStep                     = 64
)

func (e *emitter) emitBulk(in *instruction) {
	carrier, offset := asm.Register(vectorScratch).Operand(), bulkOffset.Operand()
	if in.kind == bulkZero {
		e.three(asm.VXORPS, asm.XMM, carrier, carrier, carrier)
	}
	e.two(asm.XOR, asm.Long, offset, offset)
	top := e.assembler.Here()
	for at := int32(0); at < bulkStep; at += int32(asm.YMM) {
		if in.kind == bulkMove {
			e.two(asm.VMOVUPS, asm.YMM, carrier, asm.Indexed(bulkFrom, bulkOffset, 1, at))
		}
		e.two(asm.VMOVUPS, asm.YMM, asm.Indexed(bulkTo, bulkOffset, 1, at), carrier)
	}
	e.two(asm.ADD, asm.Quad, offset, asm.Immediate(bulkStep))
	e.two(asm.CMP, asm.Quad, offset, in.immediate)
	e.jumpIf(asm.Below, top)
}

func (e *emitter) emitMoves(moves span, keepFlags bool) {
	for _, m := range within(e.moves, moves) {
		if !e.isRedundant(m) {
			e.emitMove(m, keepFlags)
		}
	}
}

// emitMove copies a value. A home is always written whole, so that an I32 whose
// upper half is zero can be read from there as an I64.
func (e *emitter) emitMove(m move, keepFlags bool) {
	to := e.operandAt(m.to)
	if constant := e.variables[m.from].constant; constant != nil {
		if to.IsMemory() {
			e.storeConstant(to, constant)
		} else {
			e.loadConstant(to, constant, keepFlags)
		}
		return
	}
	from := e.operandAt(m.from)
	toVector, fromVector := to.Register().IsVector(), from.Register().IsVector()
	op, size := vectorMove(m.typ), asm.Size(homeSize(m.typ))
	switch {
	case m.kind == swapMove:
		e.two(asm.XCHG, asm.Quad, to, from)
	case to.IsMemory() && from.IsMemory():
		e.two(op, size, e.operandAt(vectorScratch), from)
		e.two(op, size, to, e.operandAt(vectorScratch))
	case toVector && fromVector:
		e.two(asm.VMOVAPS, max(size, asm.XMM), to, from)
	case toVector && from.IsMemory() || fromVector && to.IsMemory():
		e.two(op, size, to, from)
	case toVector || fromVector:
		e.two(asm.VMOVD, asm.Quad, to, from)
	case m.typ == ir.I32 && !to.IsMemory():
		e.two(asm.MOV, asm.Long, to, from)
	default:
		e.two(asm.MOV, asm.Quad, to, from)
	}
}

func (e *emitter) loadConstant(to asm.Operand, constant *ir.Value, keepFlags bool) {
	switch {
	case constant.Op == ir.OpAddress:
		e.two(asm.MOV, asm.Long, to, asm.Address(constant.Symbol(), constant.Int))
	case constant.Op == ir.OpSlotAddress:
		e.two(asm.LEA, asm.Quad, to, inFrame(e.slotOffset(constant)))
	case !constant.Type.IsInteger() && constant.Int == 0:
		e.three(asm.VXORPS, asm.XMM, to, to, to)
	case constant.Type.IsVector() && constant.Int == -1:
		e.three(asm.VPCMPEQB, sizeOf(constant.Type), to, to, to)
	case !constant.Type.IsInteger():
		e.two(vectorMove(constant.Type), sizeOf(constant.Type), to, e.literal(constant))
	case constant.Int == 0 && !keepFlags:
		e.two(asm.XOR, asm.Long, to, to)
	default:
		e.two(asm.MOV, sizeOf(constant.Type), to, asm.Immediate(constant.Int))
	}
}

// storeConstant needs no register. It happens only on edges and before calls, where the flags are free.
func (e *emitter) storeConstant(to asm.Operand, constant *ir.Value) {
	if value, ok := immediate(constant); ok {
		e.two(asm.MOV, asm.Quad, to, value)
	} else if constant.Op == ir.OpSlotAddress {
		e.two(asm.MOV, asm.Quad, to, asm.RBP.Operand())
		e.two(asm.ADD, asm.Quad, to, asm.Immediate(int64(e.slotOffset(constant))))
	} else {
		op, size := vectorMove(constant.Type), asm.Size(homeSize(constant.Type))
		e.two(op, size, e.operandAt(vectorScratch), e.literal(constant))
		e.two(op, size, to, e.operandAt(vectorScratch))
	}
}

func (e *emitter) slotOffset(slotAddress *ir.Value) int32 {
	return e.frame.offsetOf(slotAddress.Slot()) + int32(slotAddress.Int)
}
