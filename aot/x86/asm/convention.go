package asm

import "github.com/redline/redline/ir"

// The calling convention, which compiled code and stubs share:
//
//   - Integers take their parameter registers in order, and floats and vectors
//     theirs. The rest go on the stack, at least 8 bytes each, the first at the lowest
//     address, in an area rounded up to 16 bytes. The callee pops that area, so
//     a tail call may pass more than its caller received.
//   - Results all come back in registers.
//   - The upper half of a register that holds an I32 parameter or result is undefined.
//   - RSP is a multiple of 16 at a call. Nothing below RSP is ever in use.
//   - RBP, ThreadPointer and CalleeSaved survive a call. The direction flag is clear.
//   - A frame starts with PUSH RBP; MOV RBP, RSP. Only code that neither calls
//     nor faults goes without.
//   - A landing pad is entered with RBP, ThreadPointer and the first
//     ir.PadWords of IntegerParameters set. It reloads RSP itself.
//
// These tables are read-only.
var (
	IntegerParameters = [...]Register{RDI, RSI, RDX, RCX, R8, R9, R10, RAX}
	FloatParameters   = [...]Register{X0, X1, X2, X3, X4, X5, X6, X7}
	IntegerResults    = [ir.MaxResults]Register{RAX, RDX, RCX, RSI, RDI, R8, R9, R10}
	FloatResults      = [ir.MaxResults]Register{X0, X1, X2, X3, X4, X5, X6, X7}
	CalleeSaved       = [...]Register{RBX, R12, R13, R14}
)

// ThreadPointer holds the running thread. Compiled code never changes it.
const ThreadPointer = R15

// An Assigner hands out the places of a signature's parameters, or of its
// results, one after another. The zero Assigner is at the first.
type Assigner struct{ integers, floats, stack int32 }

// Parameter returns the register of the next parameter, or NoRegister and its
// offset in the stack area.
func (s *Assigner) Parameter(t ir.Type) (Register, int32) {
	switch {
	case !t.IsInteger() && int(s.floats) < len(FloatParameters):
		s.floats++
		return FloatParameters[s.floats-1], 0
	case t.IsInteger() && int(s.integers) < len(IntegerParameters):
		s.integers++
		return IntegerParameters[s.integers-1], 0
	}
	offset := s.stack
	s.stack += max(t.Size(), 8)
	return NoRegister, offset
}

// Result returns the register of the next result.
func (s *Assigner) Result(t ir.Type) Register {
	if !t.IsInteger() {
		s.floats++
		return FloatResults[s.floats-1]
	}
	s.integers++
	return IntegerResults[s.integers-1]
}

// StackBytes is the size of the stack area of a function with these parameters.
func StackBytes(parameters []ir.Type) int32 {
	var s Assigner
	for _, t := range parameters {
		s.Parameter(t)
	}
	return (s.stack + 15) &^ 15
}
