// Package opcode decodes CIL instructions (ECMA-335 partition III). Short and
// macro forms are widened as they are read, so users see one form of each.
//
// It imports only aot/metadata. Start at Decode.
package opcode

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/redline/redline/aot/metadata"
)

// An Opcode is the general form of an instruction.
type Opcode uint16

const (
	// Invalid stands for bytes that are no instruction, or one cut short by the end of the code.
	Invalid Opcode = 0xFF
	// Count is greater than every Opcode.
	Count = 0x120
)

// An Operand is the kind of value that follows an opcode.
type Operand uint8

// The kinds of operand. Those from OperandMethod to OperandToken are metadata tokens.
const (
	OperandNone Operand = iota
	OperandUint8
	OperandVariable
	OperandInt32
	OperandInt64
	OperandFloat32
	OperandFloat64
	OperandTarget
	OperandSwitch
	OperandMethod
	OperandField
	OperandType
	OperandString
	OperandSignature
	OperandToken
	operandInt8
	operandShortTarget
)

// A Flow says where control goes after an instruction.
type Flow uint8

// The kinds of flow.
const (
	FlowNext        Flow = iota
	FlowCall             // to a method, then on
	FlowPrefix           // on, to the instruction that it modifies
	FlowConditional      // to a target or on: the conditional branches and switch
	FlowBranch           // to the target: br and leave
	FlowReturn           // out of the method or handler: ret, jmp, endfinally and endfilter
	FlowThrow            // to a handler: throw and rethrow. Invalid has this flow too
)

// String returns the name that ilasm uses.
func (op Opcode) String() string {
	if op == Invalid {
		return "invalid"
	}
	return definitions[op].name
}

// Operand returns the kind of op's operand.
func (op Opcode) Operand() Operand { return definitions[op].operand }

// Flow returns where control goes after op.
func (op Opcode) Flow() Flow {
	if op == Invalid {
		return FlowThrow
	}
	return definitions[op].flow
}

// FallsThrough reports whether the next instruction can follow one with this flow.
func (f Flow) FallsThrough() bool { return f <= FlowConditional }

// EndsBlock reports whether an instruction with this flow is the last of a basic block.
func (f Flow) EndsBlock() bool { return f >= FlowConditional }

func (o Operand) size() int {
	switch o {
	case OperandNone:
		return 0
	case OperandUint8, operandInt8, operandShortTarget:
		return 1
	case OperandVariable:
		return 2
	case OperandInt64, OperandFloat64:
		return 8
	}
	return 4
}

// An Instruction is one decoded instruction. A prefix is an instruction of its own.
type Instruction struct {
	Op           Opcode
	Offset, Next int
	// Operand is a constant, a variable's index, a token, a float's bits (32 of
	// them for ldc.r4) or the offset in the method that a branch goes to.
	Operand int64
	Targets []int // of a switch, as offsets in the method
}

// Token returns the operand as a metadata token.
func (in Instruction) Token() metadata.Token { return metadata.Token(in.Operand) }

// Target returns the offset that a branch goes to. Decode does not check it.
func (in Instruction) Target() int { return int(in.Operand) }

// Index returns the number of the argument or local.
func (in Instruction) Index() int { return int(in.Operand) }

// Float returns the constant of ldc.r4 or ldc.r8.
func (in Instruction) Float() float64 {
	if in.Op == LdcR4 {
		return float64(math.Float32frombits(uint32(in.Operand)))
	}
	return math.Float64frombits(uint64(in.Operand))
}

func (in Instruction) String() string {
	var text strings.Builder
	text.WriteString(in.Op.String())
	switch operand := in.Op.Operand(); {
	case operand == OperandNone:
	case operand == OperandFloat32, operand == OperandFloat64:
		fmt.Fprint(&text, " ", in.Float())
	case operand == OperandTarget:
		fmt.Fprintf(&text, " IL_%04x", in.Target())
	case operand == OperandSwitch:
		for _, target := range in.Targets {
			fmt.Fprintf(&text, " IL_%04x", target)
		}
	case operand >= OperandMethod:
		fmt.Fprint(&text, " ", in.Token())
	default:
		fmt.Fprint(&text, " ", in.Operand)
	}
	return text.String()
}

// Decode reads the instruction at offset. If there is none, the result is
// Invalid and takes up the rest of the code.
func Decode(code []byte, offset int) Instruction {
	const twoBytes = 0xFE
	invalid := Instruction{Op: Invalid, Offset: offset, Next: len(code)}
	if offset < 0 || offset >= len(code) {
		return invalid
	}
	op, start := Opcode(code[offset]), offset+1
	if op == twoBytes && start < len(code) {
		op, start = 0x100|Opcode(code[start]), start+1
	}
	if op >= Count {
		return invalid
	}
	in, operand := Instruction{Op: op, Offset: offset}, op.Operand()
	if short := shortForms[op]; short.general != Nop {
		in.Op, operand, in.Operand = short.general, short.operand, int64(short.implied)
	}
	in.Next = start + operand.size()
	if definitions[in.Op].name == "" || in.Next > len(code) {
		return invalid
	}

	switch data := code[start:]; operand {
	case OperandNone:
	case OperandUint8:
		in.Operand = int64(data[0])
	case operandInt8:
		in.Operand = int64(int8(data[0]))
	case operandShortTarget:
		in.Operand = int64(in.Next + int(int8(data[0])))
	case OperandVariable:
		in.Operand = int64(binary.LittleEndian.Uint16(data))
	case OperandInt32:
		in.Operand = int64(signed32(data))
	case OperandTarget:
		in.Operand = int64(in.Next + signed32(data))
	case OperandInt64, OperandFloat64:
		in.Operand = int64(binary.LittleEndian.Uint64(data))
	case OperandSwitch:
		count := int(binary.LittleEndian.Uint32(data))
		if in.Next += 4 * count; in.Next > len(code) {
			return invalid
		}
		in.Targets = make([]int, count)
		for i := range in.Targets {
			in.Targets[i] = in.Next + signed32(data[4+4*i:])
		}
	default:
		in.Operand = int64(binary.LittleEndian.Uint32(data))
	}
	return in
}

func signed32(data []byte) int { return int(int32(binary.LittleEndian.Uint32(data))) }
