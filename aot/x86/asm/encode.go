package asm

import (
	"fmt"

	"github.com/redline/redline/aot/link"
)

// Do appends instructions or prefixes that have no operands.
func (a *Assembler) Do(ops ...Op) {
	for _, op := range ops {
		a.Encode(op, Long, Operand{}, Operand{}, Operand{})
	}
}

// Emit appends an instruction of up to three operands.
func (a *Assembler) Emit(op Op, size Size, arguments ...Argument) {
	var operands [3]Operand
	for i, argument := range arguments {
		operands[i] = argument.Operand()
	}
	a.Encode(op, size, operands[0], operands[1], operands[2])
}

// Encode is Emit for compilers: it never allocates. Absent operands are zero.
func (a *Assembler) Encode(op Op, size Size, x, y, z Operand) {
	operands := [...]*Operand{&x, &y, &z, {}}
	if op == MOV && size == Quad && x.class == general && y.class >= signed8 && y.value>>32 == 0 {
		size = Long // shorter, and clears the upper half
	}
	var classes uint32
	for i, o := range operands[:3] {
		if o.class == signed64 && size <= Long && o.value == int64(uint32(o.value)) {
			*o = Immediate(int64(int32(o.value)))
		}
		if o.class == 0 {
			o.class = absent
		}
		classes |= uint32(o.class) << (8 * i)
	}
	var condition byte
	if op >= CMOVcc {
		op, condition = op&^15, byte(op&15)
	}
	for i := range forms[op] {
		f := &forms[op][i]
		if classes&^f.accepts == 0 && (f.flags&quadOnly == 0 || size == Quad) {
			a.encode(f, f.opcode+condition, size, &operands)
			return
		}
	}
	panic(fmt.Sprintf("asm: instruction %d has no form for operand classes %06x", op, classes))
}

// EncodeForm is Encode for an instruction that is not in the table. The operands must suit it.
func (a *Assembler) EncodeForm(f *Form, size Size, x, y, z Operand) {
	a.encode(f, f.opcode, size, &[...]*Operand{&x, &y, &z, {}})
}

// The bits of a REX prefix.
const (
	rexB = 1 << iota
	rexX
	rexR
	rexW
	rexPresent = 0x40
)

func (a *Assembler) encode(f *Form, opcode byte, size Size, operands *[4]*Operand) {
	reg, rm := f.digit, operands[f.places[inRM]]
	var rex byte
	if f.places[inReg] != unused {
		r := operands[f.places[inReg]].base
		reg = byte(r & 7)
		rex |= byte(r&8) >> 1
		if size == Byte && f.flags&sized != 0 && r >= RSP {
			rex |= rexPresent
		}
	}
	if rm.class != 0 {
		rex |= byte(rm.base&8) >> 3
		if rm.class == memory {
			rex |= byte(rm.index&8) >> 2
		} else if rm.base >= RSP && (size == Byte && f.flags&sized != 0 || f.flags&byteRM != 0) {
			rex |= rexPresent // without it, 4 to 7 are AH to BH
		}
	}
	if size == Quad && f.flags&(sized|wide) != 0 || f.flags&alwaysWide != 0 {
		rex |= rexW
	}
	if size == Byte && f.flags&sized != 0 {
		opcode -= f.byteOffset
	}
	if f.flags&plusRegister != 0 {
		opcode += byte(rm.base & 7)
	}

	if f.flags&vex != 0 {
		a.vexPrefix(f, size, rex, operands[f.places[inVEX]].base)
	} else {
		a.legacyPrefix(f, size, rex)
	}
	a.code = append(a.code, opcode)

	immediate, immediateSize := operands[f.places[inImmediate]], Size(0)
	if immediate.class != 0 {
		if immediateSize = f.immediateSize; immediateSize == 0 {
			immediateSize = min(size, Long)
		}
	}
	switch {
	case f.flags&fixedModRM != 0:
		a.code = append(a.code, f.digit)
	case rm.class == memory:
		a.address(reg<<3, rm, immediateSize)
	case rm.class != 0 && f.flags&plusRegister == 0:
		a.code = append(a.code, 0xC0|reg<<3|byte(rm.base&7))
	}
	if immediateSize != 0 {
		a.immediate(immediateSize, immediate)
	}
}

func (a *Assembler) legacyPrefix(f *Form, size Size, rex byte) {
	if size == Word && f.flags&(sized|wide) != 0 {
		a.code = append(a.code, 0x66)
	}
	if f.prefix != 0 {
		a.code = append(a.code, [...]byte{0, 0x66, 0xF3, 0xF2}[f.prefix])
	}
	if rex != 0 {
		if a.Mode32 {
			panic("asm: the instruction needs 64-bit mode")
		}
		a.code = append(a.code, rexPresent|rex)
	}
	if f.escape != 0 {
		a.code = append(a.code, [...]string{"", "\x0F", "\x0F\x38", "\x0F\x3A"}[f.escape]...)
	}
}

func (a *Assembler) vexPrefix(f *Form, size Size, rex byte, second Register) {
	last := byte(^second&15)<<3 | f.prefix
	if size == Quad && f.flags&precision != 0 {
		last++ // none becomes 66, and F3 becomes F2
	}
	if size == YMM {
		last |= 4
	}
	if rex&(rexW|rexX|rexB) == 0 && f.escape == 1 {
		a.code = append(a.code, 0xC5, ^rex&rexR<<5|last)
	} else {
		a.code = append(a.code, 0xC4, ^rex&7<<5|f.escape, rex&rexW<<4|last)
	}
}

// address appends the ModRM byte, the SIB byte and the displacement of m.
func (a *Assembler) address(reg byte, m *Operand, immediateSize Size) {
	const withSIB, withoutBase, withoutIndex = 4, 5, 4
	index := byte(withoutIndex << 3)
	if m.index == RSP {
		panic("asm: RSP cannot be an index")
	} else if m.index != NoRegister {
		index = m.shift<<6 | byte(m.index&7)<<3
	}
	switch {
	case m.base == instructionPointer:
		a.code = append(a.code, reg|withoutBase)
		m.value -= int64(immediateSize) // the distance counts from the instruction's end
		a.field(link.Relative32, m)
		return
	case m.base == NoRegister:
		a.code = append(a.code, reg|withSIB, index|withoutBase)
		a.field(link.Absolute32, m)
		return
	}
	base, mode := byte(m.base&7), byte(0)
	if m.isSymbolic() || m.value != int64(int8(m.value)) {
		mode = 0x80
	} else if m.value != 0 || base == withoutBase {
		mode = 0x40
	}
	if m.index != NoRegister || base == withSIB {
		a.code = append(a.code, mode|reg|withSIB, index|base)
	} else {
		a.code = append(a.code, mode|reg|base)
	}
	switch mode {
	case 0x40:
		a.code = append(a.code, byte(m.value))
	case 0x80:
		a.field(link.Absolute32, m)
	}
}
