package x86

import (
	"slices"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// A selector turns operations into instructions. It walks the function
// backwards, so that a user can absorb its operands: an operation is selected
// only if it has an effect or some instruction has asked for its variable.
type selector struct {
	*code
	values    []valueState // by ir.Value.ID
	work      []*ir.Value
	mailboxes mailboxes
	arrivals  []binding

	current  *block
	position ir.Pos
	epoch    int32            // of the operation being selected
	shared   bool             // it is absorbing an operation that has other users
	sticky   instructionFlags // for each instruction until the operation is done
	query    int32            // numbers the calls of upperHalfIsZero
}

type valueState struct {
	variable variable
	uses     int32
	// epoch counts the effects and blocks before the value. A load may move to
	// a user of the same epoch.
	epoch int32
	// access counts the loads and effects before the value.
	access  int32
	query   int32
	mailbox int32
	// partner is a call's first result, a result's next one, or the arithmetic
	// that an overflow check computes as well.
	partner     *ir.Value
	computed    bool // by the instruction of a neighbour
	nullChecked bool
	// extended marks a loop's phi that serves as an index: its arguments are zero-extended on their way in.
	extended bool
}

func (s *selector) selectInstructions() {
	s.values = ir.Zeroed(s.values, s.function.NumValues())
	s.work = s.work[:0]
	s.countUses()
	s.mailboxes.plan(s.code)
	for i := len(s.blocks) - 1; i >= 0; i-- {
		s.selectBlock(&s.blocks[i])
	}
	slices.Reverse(s.instructions)
	count := int32(len(s.instructions))
	for i := range s.blocks {
		b := &s.blocks[i]
		b.span = span{count - b.end, count - b.start}
	}
}

func (s *selector) countUses() {
	var epoch, access int32
	for i := range s.blocks {
		b := s.blocks[i].source
		epoch++
		access++
		for at, v := range b.Values {
			state := &s.values[v.ID]
			state.epoch, state.access = epoch, access
			switch {
			case v.HasEffect():
				epoch++
				access++
				s.use(v)
				if v.Op == ir.OpCheck {
					s.pairOverflow(b, at)
				} else if v.Op == ir.OpNullCheck {
					s.values[v.Args[0].ID].nullChecked = true
				}
			case v.Op == ir.OpLoad:
				access++
			case v.Op == ir.OpExtend && v.Width == ir.Uint32:
				if x := v.Args[0]; x.Op == ir.OpPhi && x.Type == ir.I32 && len(x.Args) > 1 && s.isHeader(s.blockIndex[x.Block.ID]) {
					s.values[x.ID].extended = true
				}
			case v.Op == ir.OpResult:
				call := &s.values[v.Args[0].ID]
				state.partner, call.partner = call.partner, v
			}
		}
		for _, v := range b.Controls {
			s.use(v)
		}
	}
}

// use counts a use of v, and the first time, v's own uses of its operands.
func (s *selector) use(v *ir.Value) {
	for {
		state := &s.values[v.ID]
		if state.uses++; state.uses == 1 {
			s.work = append(s.work, v.Args...)
		}
		if len(s.work) == 0 {
			return
		}
		v, s.work = s.work[len(s.work)-1], s.work[:len(s.work)-1]
	}
}

func (s *selector) selectBlock(b *block) {
	s.current, b.start = b, int32(len(s.instructions))
	values := b.source.Values
	s.position, s.epoch = b.source.Pos, -1
	if len(values) > 0 {
		last := values[len(values)-1]
		if s.epoch = s.values[last.ID].epoch; last.HasEffect() {
			s.epoch++
		}
	}
	s.selectEnd(b)
	done := s.finishGroup(int(b.start))
	for _, v := range slices.Backward(values) {
		if state := &s.values[v.ID]; (state.variable != none || v.HasEffect()) && !state.computed {
			s.position, s.epoch = v.Pos, state.epoch
			s.selectValue(v)
			done = s.finishGroup(done)
		}
	}
	s.selectStart(b)
	b.end = int32(s.finishGroup(done))
}

// finishGroup reverses the instructions of one operation, which were added in
// order, since the whole is reversed at the end.
func (s *selector) finishGroup(start int) int {
	slices.Reverse(s.instructions[start:])
	s.sticky, s.shared = 0, false
	return len(s.instructions)
}

func (s *selector) selectValue(v *ir.Value) {
	switch v.Op {
	case ir.OpParam, ir.OpPhi, ir.OpCaught, ir.OpResult:
		// These come with the start of their block, or with their call.
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpLtU, ir.OpLeU, ir.OpAddOverflows, ir.OpAddOverflowsU,
		ir.OpSubOverflows, ir.OpMulOverflows, ir.OpMulOverflowsU:
		s.setIf(s.predicate(v), s.result(v))
	case ir.OpSelect:
		s.selectChoice(v)
	case ir.OpExtend:
		s.extend(s.result(v), v.Type, v.Width, s.source(v.Args[0], asm.Size(v.Width.Size(v.Args[0].Type))))
	case ir.OpIntToFloat, ir.OpFloatToInt, ir.OpFloatConvert, ir.OpBitcast:
		s.selectConversion(v)
	case ir.OpLoad, ir.OpStore, ir.OpMove, ir.OpZero, ir.OpCompareExchange, ir.OpExchange, ir.OpExchangeAdd,
		ir.OpFence, ir.OpPrefetch, ir.OpStackAllocate, ir.OpKeepAlive:
		s.selectMemory(v)
	case ir.OpLowLane, ir.OpExtractLane, ir.OpInsertLane, ir.OpMachine:
		s.selectVector(v)
	case ir.OpCall:
		s.selectCall(v)
	case ir.OpCheck:
		s.selectCheck(v)
	case ir.OpNullCheck:
		s.selectNullCheck(v)
	default:
		if v.Type.IsFloat() {
			s.selectFloat(v)
		} else {
			s.selectInteger(v)
		}
	}
}

// variable returns the variable that holds v, and so asks for v to be computed.
// The upper half of an I32's register is undefined, unless upperHalfIsZero.
func (s *selector) variable(v *ir.Value) variable {
	for s.isAlias(v) {
		v = v.Args[0]
	}
	state := &s.values[v.ID]
	if state.variable != none {
		return state.variable
	}
	switch v.Op {
	case ir.OpThreadPointer:
		return variable(asm.ThreadPointer)
	case ir.OpFramePointer:
		return framePointer
	}
	state.variable = s.newVariable(v.Type)
	switch v.Op {
	case ir.OpSlotAddress:
		s.frame.slotFor(v.Slot())
		fallthrough
	case ir.OpConst, ir.OpAddress:
		s.variables[state.variable].constant = v
	}
	return state.variable
}

// isAlias reports whether v needs no instruction, because its first operand's register serves.
func (s *selector) isAlias(v *ir.Value) bool {
	switch v.Op {
	case ir.OpCopy, ir.OpTruncate:
		return true
	case ir.OpPhi:
		return len(v.Args) == 1
	case ir.OpExtend:
		return v.Width == ir.Uint32 && v.Args[0].Type == ir.I32 && s.upperHalfIsZero(v.Args[0])
	}
	return false
}

// upperHalfIsZero reports whether the I32 v is sure to be zero-extended, in a
// register and in its home.
func (s *selector) upperHalfIsZero(v *ir.Value) bool {
	const phiBudget = 24
	s.query++
	s.work = append(s.work[:0], v)
	for next, phis := 0, 0; next < len(s.work); next++ {
		switch v := s.work[next]; v.Op {
		case ir.OpParam, ir.OpResult, ir.OpTruncate, ir.OpCopy, ir.OpCompareExchange:
			return false
		case ir.OpConst:
			if v.Int < 0 {
				return false
			}
		case ir.OpPhi:
			if state := &s.values[v.ID]; state.query != s.query && !state.extended {
				if phis++; phis > phiBudget || len(v.Args) > phiBudget {
					return false
				}
				state.query = s.query
				s.work = append(s.work, v.Args...)
			}
		}
	}
	return true
}

// result is the variable that v defines, or a new one if nothing uses it.
func (s *selector) result(v *ir.Value) variable {
	if result := s.values[v.ID].variable; result != none {
		return result
	}
	return s.newVariable(v.Type)
}

// number returns a variable for a constant that the function does not have.
func (s *selector) number(t ir.Type, bits int64) variable {
	v := s.newVariable(t)
	s.variables[v].constant = &ir.Value{Op: ir.OpConst, Type: t, Int: bits}
	return v
}

// isNear reports whether v may be computed again here: it was not hoisted out of this loop.
func (s *selector) isNear(v *ir.Value) bool {
	return v.Block == s.current.source || v.Block != nil && s.blocks[s.blockIndex[v.Block.ID]].loop == s.current.loop
}

// absorbs reports whether v is an op that only the current operation uses.
func (s *selector) absorbs(v *ir.Value, op ir.Op) bool {
	state := &s.values[v.ID]
	return v.Op == op && state.uses == 1 && !state.computed && s.isNear(v)
}

// absorbsLoad reports whether v is a load of at least size bytes that can happen here instead.
func (s *selector) absorbsLoad(v *ir.Value, size asm.Size) bool {
	state := &s.values[v.ID]
	return v.Op == ir.OpLoad && state.uses == 1 && state.epoch == s.epoch && !s.shared &&
		v.Flags&ir.Volatile == 0 && asm.Size(v.Width.Size(v.Type)) >= size
}

// source gives the low size bytes of v as an operand that may be memory.
func (s *selector) source(v *ir.Value, size asm.Size) source {
	if s.absorbsLoad(v, size) {
		return s.memory(v.Args[0], v.Int)
	}
	return direct(s.variable(v))
}

func sizeOf(t ir.Type) asm.Size { return asm.Size(t.Size()) }

// immediate gives v as an operand of 32 bits, if it is one.
func immediate(v *ir.Value) (asm.Operand, bool) {
	switch v.Op {
	case ir.OpConst:
		return asm.Immediate(v.Int), v.Int == int64(int32(v.Int)) && !v.Type.IsVector()
	case ir.OpAddress:
		return asm.Address(v.Symbol(), v.Int), true
	}
	return asm.Operand{}, false
}

// add appends an instruction. The pointer is valid until the next.
func (s *selector) add(k kind) *instruction {
	s.instructions = append(s.instructions, instruction{})
	in := &s.instructions[len(s.instructions)-1]
	in.kind, in.position, in.flags = k, s.position, s.sticky
	return in
}

func (s *selector) plain(op asm.Op, size asm.Size, operands shape, result, firstUse variable, from source) *instruction {
	in := s.add(plain)
	in.op, in.size, in.shape, in.result, in.address = op, size, operands, result, from.address
	in.uses[first], in.uses[base], in.uses[index] = firstUse, from.base, from.index
	return in
}

// unary is result = op(from).
func (s *selector) unary(op asm.Op, size asm.Size, result variable, from source) *instruction {
	return s.plain(op, size, shape{asResult, asSource}, result, none, from)
}

// binary is result = left op right, in an instruction of two operands.
func (s *selector) binary(op asm.Op, size asm.Size, result, left variable, right source) *instruction {
	in := s.plain(op, size, shape{asResult, asSource}, result, left, right)
	in.flags |= tied
	return in
}

// inPlace is result = left op right, where right is an immediate or absent.
func (s *selector) inPlace(op asm.Op, size asm.Size, result, left variable, right asm.Operand) *instruction {
	in := s.binary(op, size, result, left, source{})
	in.shape[1], in.immediate = asImmediate, right
	return in
}

// threeOperand is result = left op right, in an instruction that destroys neither.
func (s *selector) threeOperand(op asm.Op, size asm.Size, result, left variable, right source) *instruction {
	return s.plain(op, size, shape{asResult, asFirst, asSource}, result, left, right)
}

// withImmediate is op on a register or memory and an immediate, without a result.
func (s *selector) withImmediate(op asm.Op, size asm.Size, left source, right asm.Operand) *instruction {
	in := s.plain(op, size, shape{asSource, asImmediate}, none, none, left)
	in.immediate = right
	return in
}

// constrain makes in take the bindings from start on, whose registers it destroys along with clobbers.
func (s *selector) constrain(in *instruction, start int, clobbers registerSet) {
	in.flags |= constrained
	in.bindings = span{int32(start), int32(len(s.bindings))}
	for _, b := range s.bindings[start:] {
		if b.place.isRegister() {
			clobbers |= only(asm.Register(b.place))
			s.variables[b.value].hint = asm.Register(b.place)
		}
	}
	in.clobbers = clobbers
}

func (s *selector) bind(v *ir.Value, r asm.Register) {
	s.bindings = append(s.bindings, binding{s.variable(v), variable(r)})
}
