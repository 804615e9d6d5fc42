package symbols

import (
	"encoding/binary"
	"unicode/utf16"

	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// Contents are the memory of an object or a static field that was filled in while compiling.
type Contents struct {
	Name     string
	Type     *types.Type // of an object, whose header is left blank in Bytes
	Bytes    []byte
	Pointers []Pointer // in order
	Constant bool      // the program changes nothing but the header
}

// A Pointer is a word of Contents that holds an address.
type Pointer struct {
	Offset int
	Target *ir.Symbol
	Addend int64
}

// LiteralOf returns the origin of the string with the given UTF-16 code units.
func LiteralOf(units []uint16) Literal {
	text := make([]byte, 0, 2*len(units))
	for _, unit := range units {
		text = append(text, byte(unit), byte(unit>>8))
	}
	return Literal{string(text)}
}

// TextLiteral returns the origin of the string with the given text.
func TextLiteral(text string) Literal { return LiteralOf(utf16.Encode([]rune(text))) }

func (l Literal) String() string {
	units := make([]uint16, len(l.Text)/2)
	for i := range units {
		units[i] = uint16(l.Text[2*i]) | uint16(l.Text[2*i+1])<<8
	}
	return string(utf16.Decode(units))
}

func (l Literal) prefix() string { return Literal{l.Text[:min(len(l.Text), 48)]}.String() }

// Bytes returns the string object, with its header left blank.
func (l Literal) Bytes() []byte {
	bytes := make([]byte, (abi.StringDataOffset+len(l.Text)+2+7)&^7)
	binary.LittleEndian.PutUint32(bytes[abi.LengthOffset:], uint32(len(l.Text)/2))
	copy(bytes[abi.StringDataOffset:], l.Text)
	return bytes
}
