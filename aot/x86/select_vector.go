package x86

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
)

// halfVector is the bytes in a V128. Most instructions treat a V256 as two of them.
const halfVector = 16

func (s *selector) selectVector(v *ir.Value) {
	switch result, x := s.result(v), v.Args[0]; {
	case v.Op == ir.OpLowLane && x.Type.IsInteger():
		s.unary(asm.VMOVD, sizeOf(x.Type), result, s.source(x, sizeOf(x.Type)))
	case v.Op == ir.OpLowLane:
		s.duplicate(result, s.variable(x))
	case v.Op == ir.OpExtractLane:
		s.extractLane(v, result)
	case v.Op == ir.OpInsertLane:
		s.insertLane(v, result)
	case isVectorTest(v):
		s.setIf(s.vectorTest(v), result)
	default:
		s.selectMachine(v, result)
	}
}

// duplicate copies as much of from as result holds. Mostly they share a register, and nothing is emitted.
func (s *selector) duplicate(result, from variable) {
	in := s.add(duplicate)
	in.result, in.uses[first] = result, from
	in.flags |= tied
}

// machine adds a Unary instruction, or a Binary one if there is a left operand.
func (s *selector) machine(op *simd.Instruction, size asm.Size, constant int64, result, left variable, right source) *instruction {
	in := s.unary(0, size, result, right)
	if left != none {
		in.shape, in.uses[first] = shape{asResult, asFirst, asSource}, left
	}
	in.machine, in.constant = op, byte(constant)
	if op.Traits&simd.NoMemory != 0 {
		in.flags |= needsRegister
	}
	return in
}

func (s *selector) machineSource(op *simd.Instruction, v *ir.Value) source {
	if op.Traits&simd.NoMemory != 0 {
		return direct(s.variable(v))
	}
	return s.source(v, sizeOf(v.Type))
}

// machineSize is YMM if any V256 takes part, or else the size of any integer.
func machineSize(v *ir.Value) asm.Size {
	last := v.Args[len(v.Args)-1].Type
	switch {
	case v.Type == ir.V256 || v.Args[0].Type == ir.V256:
		return asm.YMM
	case v.Type.IsInteger():
		return sizeOf(v.Type)
	case last.IsInteger():
		return sizeOf(last)
	}
	return asm.XMM
}

func (s *selector) selectMachine(v *ir.Value, result variable) {
	op, constant := simd.Of(v)
	size, x := machineSize(v), v.Args[0]
	switch op.Layout {
	case simd.Unary:
		s.machine(op, size, int64(constant), result, none, s.machineSource(op, x))
	case simd.Binary:
		y := v.Args[1]
		if op.Traits&simd.Commutes != 0 && s.prefersRight(x, y) {
			x, y = y, x
		}
		s.machine(op, size, int64(constant), result, s.variable(x), s.machineSource(op, y))
	case simd.Blend:
		mask := s.variable(v.Args[2])
		s.machine(op, size, 0, result, s.variable(x), s.machineSource(op, v.Args[1])).uses[second] = mask
	case simd.Fused:
		factor := s.variable(v.Args[1])
		in := s.machine(op, size, 0, result, s.variable(x), s.machineSource(op, v.Args[2]))
		in.shape[1], in.uses[second] = asSecond, factor
		in.flags |= tied
	case simd.Accumulate:
		if constant != 0 {
			size = asm.Size(constant)
		}
		in := s.machine(op, size, 0, result, s.variable(x), s.machineSource(op, v.Args[1]))
		in.shape = shape{asResult, asSource}
		in.flags |= tied
	}
}

func isVectorTest(v *ir.Value) bool {
	if v.Op != ir.OpMachine {
		return false
	}
	op, _ := simd.Of(v)
	return op.Layout == simd.Test
}

func (s *selector) vectorTest(v *ir.Value) asm.Condition {
	op, condition := simd.Of(v)
	x, y := v.Args[0], v.Args[1]
	s.machine(op, sizeOf(x.Type), 0, none, s.variable(x), s.machineSource(op, y)).shape = shape{asFirst, asSource}
	return asm.Condition(condition)
}

// half gives the V128 of vector that holds the byte at offset. A V256 serves as its own first half.
func (s *selector) half(vector variable, offset int64) variable {
	if offset < halfVector {
		return vector
	}
	upper := s.newVariable(ir.V128)
	s.machine(simd.Named("vextracti128"), asm.YMM, 1, upper, none, direct(vector))
	return upper
}

func integerLetter(size int64) string { return [...]string{1: "b", 2: "w", 4: "d", 8: "q"}[size] }

func (s *selector) extractLane(v *ir.Value, result variable) {
	half, offset, size := s.half(s.variable(v.Args[0]), v.Int), v.Int%halfVector, int64(v.Width.Size(v.Type))
	switch {
	case !v.Type.IsInteger() && offset == 0:
		s.duplicate(result, half)
	case !v.Type.IsInteger():
		s.machine(simd.Named("vpsrldq"), asm.XMM, offset, result, none, direct(half))
	case offset == 0 && v.Width == ir.Whole:
		s.unary(asm.VMOVD, sizeOf(v.Type), result, direct(half)).flags |= needsRegister
	case v.Width.IsSigned():
		unsigned := s.newVariable(ir.I32)
		s.machine(simd.Named("vpextr"+integerLetter(size)), asm.XMM, offset/size, unsigned, none, direct(half))
		s.extend(result, v.Type, v.Width, direct(unsigned))
	default:
		s.machine(simd.Named("vpextr"+integerLetter(size)), asm.XMM, offset/size, result, none, direct(half))
	}
}

func (s *selector) insertLane(v *ir.Value, result variable) {
	vector, lane := s.variable(v.Args[0]), v.Args[1]
	half := result
	if lane.Type == ir.V128 {
		half = s.variable(lane)
	} else {
		if v.Type == ir.V256 {
			half = s.newVariable(ir.V128)
		}
		offset, size := v.Int%halfVector, int64(v.Width.Size(lane.Type))
		name, constant := "vmovlhps", int64(0)
		switch {
		case lane.Type.IsInteger():
			name, constant = "vpinsr"+integerLetter(size), offset/size
		case lane.Type == ir.F32:
			name, constant = "vinsertps", offset/size<<4
		case offset == 0:
			name = "vmovsd"
		}
		op := simd.Named(name)
		s.machine(op, asm.XMM, constant, half, s.half(vector, v.Int), s.machineSource(op, lane))
	}
	if v.Type == ir.V256 {
		s.machine(simd.Named("vinserti128"), asm.YMM, v.Int/halfVector, result, vector, direct(half))
	}
}
