package asm

import (
	"strconv"
	"strings"
)

// A Form is one encoding of an instruction.
type Form struct {
	accepts       uint32            // a class for each operand, the first in the low byte
	places        [placeCount]uint8 // which operand goes in each place
	flags         formFlags
	prefix        byte // as VEX numbers them: none, 66, F3, F2
	escape        byte // likewise: none, 0F, 0F38, 0F3A
	opcode        byte
	byteOffset    byte // how much less the opcode is for the Byte size
	digit         byte // the reg field where no operand goes there, or all of a fixed ModRM
	immediateSize Size // zero for the instruction's size, up to Long
}

// The places of operands in an encoding.
const (
	inReg = iota
	inRM
	inVEX
	inImmediate
	placeCount

	unused = 3 // the number of an operand that is always zero
)

type formFlags uint16

const (
	sized formFlags = 1 << iota
	wide
	alwaysWide
	quadOnly
	byteRM
	vex
	precision
	plusRegister
	fixedModRM
)

var flagNames = map[string]formFlags{
	"sized": sized, "wide": wide, "W": alwaysWide, "quad": quadOnly | alwaysWide, "byte": byteRM,
	"vex": vex, "float": vex | precision, "+r": plusRegister,
}

var operandNames = map[string]struct {
	class         class
	place         int
	immediateSize Size
}{
	"r": {general, inReg, 0}, "rm": {general | memory, inRM, 0}, "rr": {general, inRM, 0}, "rv": {general, inVEX, 0},
	"x": {vector, inReg, 0}, "xm": {vector | memory, inRM, 0}, "xv": {vector, inVEX, 0}, "m": {memory, inRM, 0},
	"s8": {signed8, inImmediate, Byte}, "i8": {signed8 | signed32, inImmediate, Byte},
	"i16": {signed8 | signed32, inImmediate, Word}, "i": {signed8 | signed32, inImmediate, 0},
	"i32": {signed8 | signed32, inImmediate, Long}, "i64": {signed64, inImmediate, Quad},
}

var forms = parseTable()

func parseTable() (parsed [len(table)][]Form) {
	for op, row := range table {
		for text := range strings.SplitSeq(row, "|") {
			if text != "" {
				parsed[op] = append(parsed[op], *ParseForm(text))
			}
		}
	}
	return parsed
}

// ParseForm reads a form in the notation of table.go. It panics on a mistake.
func ParseForm(text string) *Form {
	left, right, _ := strings.Cut(text, ":")
	operands, encoding := strings.Fields(left), strings.Fields(right)
	f := Form{places: [placeCount]uint8{unused, unused, unused, unused}, byteOffset: 1}
	for i := range 3 {
		accepts := absent
		if i < len(operands) {
			o := operandNames[operands[i]]
			accepts, f.places[o.place] = o.class, uint8(i)
			f.immediateSize |= o.immediateSize
		}
		f.accepts |= uint32(accepts) << (8 * i)
	}
	var bytes []byte
	for _, word := range encoding {
		if flags, ok := flagNames[word]; ok {
			f.flags |= flags
		} else if word[0] == '/' {
			f.digit = word[1] - '0'
		} else if n, err := strconv.ParseUint(word, 16, 8); err == nil {
			bytes = append(bytes, byte(n))
		} else {
			panic("asm: unknown word in the table: " + word)
		}
	}
	if prefix := strings.IndexByte("\x66\xF3\xF2", bytes[0]); prefix >= 0 && len(bytes) > 1 {
		f.prefix, bytes = byte(prefix+1), bytes[1:]
	}
	if bytes[0] == 0x0F {
		f.escape, bytes = 1, bytes[1:]
		if escape := strings.IndexByte("\x38\x3A", bytes[0]); escape >= 0 {
			f.escape, bytes = byte(escape+2), bytes[1:]
		}
	}
	f.opcode = bytes[0]
	if len(bytes) > 1 {
		f.digit = bytes[1]
		f.flags |= fixedModRM
	}
	if f.flags&plusRegister != 0 {
		f.byteOffset = 8
	}
	if f.immediateSize == Byte && f.opcode == 0x83 {
		f.byteOffset = 3
	}
	return &f
}
