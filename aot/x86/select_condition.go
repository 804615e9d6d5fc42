package x86

import (
	"math"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// The flags are never a variable: each user of a predicate compares for itself,
// right before it reads them.

// test sets the flags, and returns the condition under which v is not zero.
func (s *selector) test(v *ir.Value) asm.Condition {
	condition := s.notZero(v)
	s.sticky |= flagsLive
	return condition
}

func (s *selector) notZero(v *ir.Value) asm.Condition {
	size := sizeOf(v.Type)
	switch {
	case v.Op.IsPredicate() && s.isNear(v):
		s.shared = s.shared || s.values[v.ID].uses > 1
		return s.predicate(v)
	case isVectorTest(v) && s.isNear(v):
		s.shared = s.shared || s.values[v.ID].uses > 1
		return s.vectorTest(v)
	case s.absorbs(v, ir.OpAnd):
		return s.testBits(v.Args[0], v.Args[1])
	case s.absorbsLoad(v, asm.Byte):
		s.withImmediate(asm.CMP, asm.Size(v.Width.Size(v.Type)), s.source(v, asm.Byte), asm.Immediate(0))
	default:
		s.withImmediate(asm.CMP, size, direct(s.variable(v)), asm.Immediate(0)).flags |= zeroTest
	}
	return asm.NotEqual
}

func (s *selector) testBits(x, y *ir.Value) asm.Condition {
	size := sizeOf(x.Type)
	if s.prefersRight(x, y) {
		x, y = y, x
	}
	if s.absorbs(x, ir.OpShl) && x.Args[0].IsConst(1) {
		x, y = y, x
	}
	mask, isImmediate := immediate(y)
	switch {
	case s.absorbs(y, ir.OpShl) && y.Args[0].IsConst(1):
		// In memory, BT would not take the bit's number modulo the width.
		s.plain(asm.BT, size, shape{asFirst, asSecond}, none, s.variable(x), source{}).uses[second] = s.shiftCount(y.Args[1], size)
		return asm.Below
	case y.Op == ir.OpConst && uint64(y.Int) <= math.MaxUint8:
		s.withImmediate(asm.TEST, asm.Byte, s.source(x, asm.Byte), mask)
	case isImmediate:
		s.withImmediate(asm.TEST, size, s.source(x, size), mask)
	default:
		s.plain(asm.TEST, size, shape{asSource, asFirst}, none, s.variable(x), s.source(y, size))
	}
	return asm.NotEqual
}

// predicate sets the flags, and returns the condition under which the predicate v holds.
func (s *selector) predicate(v *ir.Value) asm.Condition {
	x, y := v.Args[0], v.Args[1]
	if x.Type.IsFloat() {
		return s.compareFloats(v)
	}
	switch v.Op {
	case ir.OpEq:
		return s.differ(x, y).Not()
	case ir.OpNe:
		return s.differ(x, y)
	case ir.OpLt:
		return s.compare(asm.Less, x, y)
	case ir.OpLe:
		return s.compare(asm.LessOrEqual, x, y)
	case ir.OpLtU:
		return s.compare(asm.Below, x, y)
	case ir.OpLeU:
		return s.compare(asm.BelowOrEqual, x, y)
	case ir.OpMulOverflowsU:
		s.wideMultiply(asm.MUL, v, none)
		return asm.Overflow
	}
	var result variable
	if partner := s.values[v.ID].partner; partner != nil {
		result = s.variable(partner)
	} else {
		result = s.newVariable(x.Type)
	}
	s.arithmetic(overflowing(v.Op), result, x, y)
	if v.Op == ir.OpAddOverflowsU {
		return asm.Below
	}
	return asm.Overflow
}

func (s *selector) differ(x, y *ir.Value) asm.Condition {
	if y.IsConst(0) {
		return s.notZero(x)
	}
	return s.compare(asm.NotEqual, x, y)
}

func (s *selector) compare(condition asm.Condition, x, y *ir.Value) asm.Condition {
	size := sizeOf(x.Type)
	if s.prefersRight(x, y) {
		x, y, condition = y, x, condition.Swapped()
	}
	right, ok := immediate(y)
	switch {
	case !ok:
		s.plain(asm.CMP, size, shape{asFirst, asSource}, none, s.variable(x), s.source(y, size))
		return condition
	case y.Op == ir.OpAddress && x.Width == ir.Uint32:
		size, condition = asm.Long, unsigned(condition)
	case y.Op == ir.OpConst && s.absorbsLoad(x, asm.Byte) && x.Width != ir.Whole:
		// Both extensions keep the unsigned order, and sign extension the signed one too.
		narrow := asm.Size(x.Width.Size(x.Type))
		signed := x.Width == ir.Int8 || x.Width == ir.Int16 || x.Width == ir.Int32
		if high := y.Int >> (8*narrow - 1); signed && (high == 0 || high == -1) {
			size = narrow
		} else if !signed && high>>1 == 0 {
			size, condition = narrow, unsigned(condition)
		}
	}
	s.withImmediate(asm.CMP, size, s.source(x, size), right)
	return condition
}

func unsigned(c asm.Condition) asm.Condition {
	switch c {
	case asm.Less, asm.GreaterOrEqual:
		return c - asm.Less + asm.Below
	case asm.LessOrEqual, asm.Greater:
		return c - asm.LessOrEqual + asm.BelowOrEqual
	}
	return c
}

// overflowing gives the arithmetic whose overflow op tests, where one instruction does both.
func overflowing(op ir.Op) ir.Op {
	switch op {
	case ir.OpAddOverflows, ir.OpAddOverflowsU:
		return ir.OpAdd
	case ir.OpSubOverflows:
		return ir.OpSub
	case ir.OpMulOverflows:
		return ir.OpMul
	}
	return ir.OpInvalid
}

// pairOverflow looks around the check b.Values[at] for the arithmetic that it guards.
func (s *selector) pairOverflow(b *ir.Block, at int) {
	const reach = 4
	test := b.Values[at].Args[0]
	op := overflowing(test.Op)
	if op == ir.OpInvalid || at == 0 || b.Values[at-1] != test {
		return
	}
	after := b.Values[at+1:]
	if len(after) == 0 && b.Kind == ir.Invoke {
		after = b.Succs[0].Values
	}
	for _, candidates := range [...][]*ir.Value{b.Values[max(at-2, 0) : at-1], after[:min(len(after), reach)]} {
		for _, v := range candidates {
			if v.Op == op && !s.values[v.ID].computed && (v.Args[0] == test.Args[0] && v.Args[1] == test.Args[1] ||
				op.IsCommutative() && v.Args[0] == test.Args[1] && v.Args[1] == test.Args[0]) {
				s.values[b.Values[at].ID].partner, s.values[v.ID].computed = v, true
				return
			}
		}
	}
}

func (s *selector) selectCheck(v *ir.Value) {
	// Only this check's own copy of the test defines the arithmetic.
	test := &s.values[v.Args[0].ID]
	partner := s.values[v.ID].partner
	if partner != nil {
		test.partner = partner
	}
	condition := s.test(v.Args[0])
	if partner != nil {
		test.partner = nil
	}
	in := s.addThrowing(check, v)
	in.condition, in.symbol = condition, v.Symbol()
}

// setIf gives 1 if condition holds, and 0 if not.
func (s *selector) setIf(condition asm.Condition, result variable) {
	s.sticky |= flagsLive
	set := func(c asm.Condition) variable {
		low := s.newVariable(ir.I32)
		s.plain(asm.SETcc.If(c), asm.Byte, shape{asResult}, low, none, source{})
		s.variables[low].feeds = result
		return low
	}
	var low variable
	switch condition {
	case floatEqual:
		low = s.newVariable(ir.I32)
		s.binary(asm.AND, asm.Byte, low, set(asm.Equal), direct(set(asm.NoParity)))
	case floatNotEqual:
		low = s.newVariable(ir.I32)
		s.binary(asm.OR, asm.Byte, low, set(asm.NotEqual), direct(set(asm.Parity)))
	default:
		low = set(condition)
	}
	s.sticky &^= flagsLive
	s.unary(asm.MOVZXB, asm.Long, result, direct(low))
}

func (s *selector) selectChoice(v *ir.Value) {
	result, size := s.result(v), sizeOf(v.Type)
	ifTrue, ifFalse := s.variable(v.Args[1]), s.variable(v.Args[2])
	if test := v.Args[0]; v.Type.IsFloat() && test.Op == ir.OpLt {
		// These give their second operand when the comparison fails, as the choice does.
		if test.Args[0] == v.Args[1] && test.Args[1] == v.Args[2] {
			s.threeOperand(asm.VMINS, size, result, ifTrue, direct(ifFalse))
			return
		} else if test.Args[0] == v.Args[2] && test.Args[1] == v.Args[1] {
			s.threeOperand(asm.VMAXS, size, result, ifTrue, direct(ifFalse))
			return
		}
	}
	condition := s.test(v.Args[0])
	if v.Type.IsFloat() {
		in := s.binary(asm.VMOVAPS, asm.XMM, result, ifFalse, direct(ifTrue))
		in.kind, in.condition = floatSelect, condition
		in.flags |= needsRegister
		return
	}
	if condition == floatEqual || condition != floatNotEqual && v.Args[1].Block == nil {
		ifTrue, ifFalse, condition = ifFalse, ifTrue, condition.Not()
	}
	if condition == floatNotEqual {
		ordered := s.newVariable(v.Type)
		s.binary(asm.CMOVcc.If(asm.NotEqual), size, ordered, ifFalse, direct(ifTrue))
		ifFalse, condition = ordered, asm.Parity
	}
	s.binary(asm.CMOVcc.If(condition), size, result, ifFalse, direct(ifTrue)).flags |= commutes
}
