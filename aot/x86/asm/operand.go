package asm

import (
	"math/bits"
	"strconv"

	"github.com/redline/redline/ir"
)

// A Register is a general or vector register. The instruction's Size says how
// much of it is meant.
type Register uint8

// The registers, in the order of their encodings.
const (
	RAX Register = iota
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	X0
	X1
	X2
	X3
	X4
	X5
	X6
	X7
	X8
	X9
	X10
	X11
	X12
	X13
	X14
	X15

	// NoRegister stands for an absent base or index.
	NoRegister
	instructionPointer
)

// The segment registers, for MOVSEG.
const (
	ES Register = iota
	CS
	SS
	DS
	FS
	GS
)

// The control registers, for MOVFROMCR and MOVTOCR.
const (
	CR0 Register = 0
	CR2 Register = 2
	CR3 Register = 3
	CR4 Register = 4
	CR8 Register = 8
)

// IsVector reports whether r is one of X0 to X15.
func (r Register) IsVector() bool { return r&^15 == X0 }

func (r Register) String() string {
	switch {
	case r < R8:
		return [...]string{"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"}[r]
	case r < X0:
		return "r" + strconv.Itoa(int(r))
	case r < NoRegister:
		return "xmm" + strconv.Itoa(int(r-X0))
	}
	return "none"
}

// Size is the size in bytes of an instruction's operands.
type Size uint8

// The sizes. Scalar float instructions take Long for single precision and Quad for double.
const (
	Byte Size = 1
	Word Size = 2
	Long Size = 4
	Quad Size = 8
	XMM  Size = 16
	YMM  Size = 32
)

// A class is a set of kinds of operand. An Operand is of one kind, or of none when absent.
type class uint8

const (
	general class = 1 << iota
	vector
	memory
	signed8
	signed32
	signed64
	absent
)

// An Operand is a register, a place in memory or an immediate. The zero Operand is absent.
type Operand struct {
	class       class
	base, index Register
	shift       uint8
	label       Label
	value       int64
	symbol      *ir.Symbol
}

// An Argument is a Register or an Operand.
type Argument interface{ Operand() Operand }

// Operand returns o.
func (o Operand) Operand() Operand { return o }

// Operand returns r as an operand.
func (r Register) Operand() Operand { return Operand{class: general << (r >> 4), base: r} }

// IsMemory reports whether o is a place in memory.
func (o Operand) IsMemory() bool { return o.class == memory }

// Register returns the register that o is, or NoRegister.
func (o Operand) Register() Register {
	if o.class&(general|vector) == 0 {
		return NoRegister
	}
	return o.base
}

// Immediate is the number n.
func Immediate(n int64) Operand {
	switch n {
	case int64(int8(n)):
		return Operand{class: signed8, value: n}
	case int64(int32(n)):
		return Operand{class: signed32, value: n}
	}
	return Operand{class: signed64, value: n}
}

// Address is the address offset bytes into symbol, as a 32-bit immediate.
func Address(symbol *ir.Symbol, offset int64) Operand {
	return Operand{class: signed32, symbol: symbol, value: offset}
}

// Address is the address of l, as a 32-bit immediate.
func (l Label) Address() Operand { return Operand{class: signed32, label: l} }

// Memory is [base+displacement]. With NoRegister it is an absolute address.
func Memory(base Register, displacement int32) Operand {
	return Operand{class: memory, base: base, index: NoRegister, value: int64(displacement)}
}

// Indexed is [base+index*scale+displacement]. Either register may be NoRegister.
func Indexed(base, index Register, scale int, displacement int32) Operand {
	shift := uint8(bits.TrailingZeros(uint(scale)))
	return Operand{class: memory, base: base, index: index, shift: shift, value: int64(displacement)}
}

// Global is the memory offset bytes into symbol, by its absolute address.
func Global(symbol *ir.Symbol, offset int32) Operand {
	return Memory(NoRegister, offset).PlusSymbol(symbol)
}

// Relative is the memory at l, by its distance from the instruction.
func (l Label) Relative() Operand { return Memory(instructionPointer, 0).PlusLabel(l) }

// From is the memory at base plus the immediate o.
func (o Operand) From(base Register) Operand {
	o.class, o.base, o.index = memory, base, NoRegister
	return o
}

// Plus adds n to the displacement of a memory operand, or to an address.
func (o Operand) Plus(n int32) Operand {
	o.value += int64(n)
	return o
}

// PlusSymbol adds the address of symbol, unless it is nil, to the displacement of a memory operand.
func (o Operand) PlusSymbol(symbol *ir.Symbol) Operand {
	o.symbol = symbol
	return o
}

// PlusLabel adds the address of l to the displacement of a memory operand.
func (o Operand) PlusLabel(l Label) Operand {
	o.label = l
	return o
}

func (o *Operand) isSymbolic() bool { return o.symbol != nil || o.label != 0 }

// A Condition is a test of the flags.
type Condition uint8

// The conditions, in the order of their encodings.
const (
	Overflow Condition = iota
	NoOverflow
	Below
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Sign
	NoSign
	Parity
	NoParity
	Less
	GreaterOrEqual
	LessOrEqual
	Greater

	always
)

// Not returns the opposite of c.
func (c Condition) Not() Condition { return c ^ 1 }

// Swapped returns the condition that means c after the operands of a CMP change places.
func (c Condition) Swapped() Condition {
	switch c {
	case Below, Above, AboveOrEqual, BelowOrEqual:
		return c ^ (Below ^ Above)
	case Less, Greater, GreaterOrEqual, LessOrEqual:
		return c ^ (Less ^ Greater)
	}
	return c
}
