package x86

import (
	"math"
	"math/bits"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

func (s *selector) selectInteger(v *ir.Value) {
	result, size := s.result(v), sizeOf(v.Type)
	switch v.Op {
	case ir.OpAdd:
		s.selectAdd(v, result)
	case ir.OpSub, ir.OpOr, ir.OpXor:
		s.arithmetic(v.Op, result, v.Args[0], v.Args[1])
	case ir.OpAnd:
		s.selectAnd(v, result)
	case ir.OpMul:
		s.selectMultiply(v, result)
	case ir.OpDiv, ir.OpRem, ir.OpDivU, ir.OpRemU:
		s.selectDivide(v, result)
	case ir.OpMulHigh:
		s.wideMultiply(asm.IMUL, v, result)
	case ir.OpMulHighU:
		s.wideMultiply(asm.MUL, v, result)
	case ir.OpNeg:
		s.inPlace(asm.NEG, size, result, s.variable(v.Args[0]), asm.Operand{})
	case ir.OpNot:
		s.inPlace(asm.NOT, size, result, s.variable(v.Args[0]), asm.Operand{})
	case ir.OpByteSwap:
		if x := v.Args[0]; s.absorbsLoad(x, size) {
			s.unary(asm.MOVBE, size, result, s.source(x, size))
		} else {
			s.inPlace(asm.BSWAP, size, result, s.variable(x), asm.Operand{})
		}
	case ir.OpShl:
		s.selectShift(v, result, asm.SHL, asm.SHLX)
	case ir.OpShr:
		s.selectShift(v, result, asm.SAR, asm.SARX)
	case ir.OpShrU:
		s.selectShift(v, result, asm.SHR, asm.SHRX)
	case ir.OpRotateLeft:
		s.selectRotate(v, result)
	case ir.OpPopCount:
		s.unary(asm.POPCNT, size, result, s.source(v.Args[0], size))
	case ir.OpLeadingZeros:
		s.unary(asm.LZCNT, size, result, s.source(v.Args[0], size))
	case ir.OpTrailingZeros:
		s.unary(asm.TZCNT, size, result, s.source(v.Args[0], size))
	default:
		panic("x86: no instruction for integer " + v.Op.String())
	}
}

// twoOperand gives the instruction that does op in place, or zero.
func twoOperand(op ir.Op) asm.Op {
	switch op {
	case ir.OpAdd:
		return asm.ADD
	case ir.OpSub:
		return asm.SUB
	case ir.OpAnd:
		return asm.AND
	case ir.OpOr:
		return asm.OR
	case ir.OpXor:
		return asm.XOR
	}
	return 0
}

// prefersRight reports whether x makes a better second operand than y.
func (s *selector) prefersRight(x, y *ir.Value) bool {
	if y.Block == nil {
		return false
	}
	size := sizeOf(x.Type)
	return x.Block == nil || s.absorbsLoad(x, size) && !s.absorbsLoad(y, size)
}

// arithmetic is result = x op y, and sets the flags as its instruction does.
func (s *selector) arithmetic(op ir.Op, result variable, x, y *ir.Value) *instruction {
	size, machineOp := sizeOf(x.Type), twoOperand(op)
	if op.IsCommutative() && s.prefersRight(x, y) {
		x, y = y, x
	}
	if op == ir.OpMul {
		machineOp = asm.IMUL
	}
	if right, ok := immediate(y); ok && op == ir.OpMul {
		in := s.unary(asm.IMUL, size, result, s.source(x, size))
		in.shape[2], in.immediate = asImmediate, right
		return in
	} else if ok {
		return s.inPlace(machineOp, size, result, s.variable(x), right)
	}
	in := s.binary(machineOp, size, result, s.variable(x), s.source(y, size))
	if op.IsCommutative() && !in.isMemory() {
		in.flags |= commutes
	}
	return in
}

func (s *selector) selectAdd(v *ir.Value, result variable) {
	x, y, size := v.Args[0], v.Args[1], sizeOf(v.Type)
	if !s.absorbsLoad(x, size) && !s.absorbsLoad(y, size) && (s.savesWithLEA(x, y) || s.savesWithLEA(y, x)) {
		s.unary(asm.LEA, size, result, s.sum(x, y, 0))
		return
	}
	in := s.arithmetic(ir.OpAdd, result, x, y)
	if in.shape[1] == asImmediate && (x.Op == ir.OpConst || y.Op == ir.OpConst) || in.flags&commutes != 0 {
		in.flags |= mayBeLEA
	}
}

// savesWithLEA reports whether an address can do the work of x as well as add y to it.
func (s *selector) savesWithLEA(x, y *ir.Value) bool {
	if _, scale := s.scaled(x); scale > 1 {
		return s.values[x.ID].uses == 1
	}
	return x.Op == ir.OpSlotAddress || s.absorbs(x, ir.OpAdd) && isDisplacement(y) != isDisplacement(x.Args[1])
}

func (s *selector) selectAnd(v *ir.Value, result variable) {
	size := sizeOf(v.Type)
	for i, x := range v.Args {
		switch y := v.Args[1-i]; {
		case y.IsConst(math.MaxUint8):
			s.extend(result, v.Type, ir.Uint8, s.source(x, asm.Byte))
		case y.IsConst(math.MaxUint16):
			s.extend(result, v.Type, ir.Uint16, s.source(x, asm.Word))
		case y.IsConst(math.MaxUint32):
			s.extend(result, v.Type, ir.Uint32, s.source(x, asm.Long))
		case s.absorbs(y, ir.OpNot) && x.Block != nil:
			s.threeOperand(asm.ANDN, size, result, s.variable(y.Args[0]), s.source(x, size))
		case s.absorbs(y, ir.OpAdd) && y.Args[0] == x && y.Args[1].IsConst(-1):
			s.unary(asm.BLSR, size, result, direct(s.variable(x)))
		case s.absorbs(y, ir.OpNeg) && y.Args[0] == x:
			s.unary(asm.BLSI, size, result, direct(s.variable(x)))
		default:
			continue
		}
		return
	}
	s.arithmetic(ir.OpAnd, result, v.Args[0], v.Args[1])
}

func (s *selector) selectMultiply(v *ir.Value, result variable) {
	x, y, size := v.Args[0], v.Args[1], sizeOf(v.Type)
	if x.Op == ir.OpConst {
		x, y = y, x
	}
	if y.Op != ir.OpConst || y.Int < 2 {
		s.arithmetic(ir.OpMul, result, x, y)
		return
	}
	shift := int64(bits.TrailingZeros64(uint64(y.Int)))
	switch odd := y.Int >> shift; odd {
	case 1:
		s.inPlace(asm.SHL, size, result, s.variable(x), asm.Immediate(shift))
	case 3, 5, 9:
		operand, product := s.variable(x), result
		if shift != 0 {
			product = s.newVariable(v.Type)
		}
		s.unary(asm.LEA, size, product, source{address{scale: uint8(odd - 1)}, operand, operand})
		if shift != 0 {
			s.inPlace(asm.SHL, size, result, product, asm.Immediate(shift))
		}
	default:
		s.arithmetic(ir.OpMul, result, x, y)
	}
}

func (s *selector) selectDivide(v *ir.Value, result variable) {
	start := len(s.bindings)
	s.bind(v.Args[0], asm.RAX)
	s.bind(v.Args[1], asm.R11)
	in := s.plain(asm.DIV, sizeOf(v.Type), shape{asSource}, result, none, direct(variable(asm.R11)))
	in.kind = divide
	in.flags |= ordered
	if v.Op == ir.OpDiv || v.Op == ir.OpRem {
		in.op = asm.IDIV
	}
	if v.Op == ir.OpRem || v.Op == ir.OpRemU {
		in.resultRegister = asm.RDX
	}
	s.constrain(in, start, only(asm.RDX))
}

// wideMultiply gives the high half of the product of v's operands.
func (s *selector) wideMultiply(op asm.Op, v *ir.Value, result variable) {
	start := len(s.bindings)
	s.bind(v.Args[0], asm.RAX)
	s.bind(v.Args[1], asm.RDX)
	in := s.plain(op, sizeOf(v.Args[0].Type), shape{asSource}, result, none, direct(variable(asm.RDX)))
	in.resultRegister = asm.RDX
	s.constrain(in, start, 0)
}

func (s *selector) selectShift(v *ir.Value, result variable, byConstant, byRegister asm.Op) {
	x, count, size := v.Args[0], v.Args[1], sizeOf(v.Type)
	switch amount := count.Int & countMask(size); {
	case count.Op != ir.OpConst:
		s.shift(byRegister, size, result, s.source(x, size), s.shiftCount(count, size))
	case amount == 0:
		s.unary(asm.MOV, size, result, s.source(x, size))
	case amount == 1 && v.Op == ir.OpShl:
		s.binary(asm.ADD, size, result, s.variable(x), direct(s.variable(x))).flags |= mayBeLEA | needsRegister
	default:
		s.inPlace(byConstant, size, result, s.variable(x), asm.Immediate(amount))
	}
}

func (s *selector) shift(op asm.Op, size asm.Size, result variable, from source, count variable) {
	s.plain(op, size, shape{asResult, asSource, asFirst}, result, count, from)
}

func countMask(size asm.Size) int64 { return int64(size)*8 - 1 }

// shiftCount skips a mask that the processor applies anyway.
func (s *selector) shiftCount(count *ir.Value, size asm.Size) variable {
	if mask := countMask(size); count.Op == ir.OpAnd && count.Args[1].Op == ir.OpConst && count.Args[1].Int&mask == mask {
		count = count.Args[0]
	}
	return s.variable(count)
}

func (s *selector) selectRotate(v *ir.Value, result variable) {
	size := sizeOf(v.Type)
	if count := v.Args[1]; count.Op == ir.OpConst {
		in := s.unary(asm.RORX, size, result, s.source(v.Args[0], size))
		in.shape[2], in.immediate = asImmediate, asm.Immediate(-count.Int&countMask(size))
		return
	}
	// Two shifts leave RCX alone.
	x, count := direct(s.variable(v.Args[0])), s.shiftCount(v.Args[1], size)
	high, low, rest := s.newVariable(v.Type), s.newVariable(v.Type), s.newVariable(ir.I32)
	s.shift(asm.SHLX, size, high, x, count)
	s.inPlace(asm.NEG, asm.Long, rest, count, asm.Operand{})
	s.shift(asm.SHRX, size, low, x, rest)
	s.binary(asm.OR, size, result, high, direct(low)).flags |= commutes
}

// extend gives the low width of from as a t.
func (s *selector) extend(result variable, t ir.Type, width ir.Width, from source) {
	op, size := asm.MOV, sizeOf(t)
	switch width {
	case ir.Int8:
		op = asm.MOVSXB
	case ir.Uint8:
		op, size = asm.MOVZXB, asm.Long
	case ir.Int16:
		op = asm.MOVSXW
	case ir.Uint16:
		op, size = asm.MOVZXW, asm.Long
	case ir.Int32:
		if t == ir.I64 {
			op = asm.MOVSXD
		}
	case ir.Uint32:
		size = asm.Long
	}
	s.unary(op, size, result, from)
}
