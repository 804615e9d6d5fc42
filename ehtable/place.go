package ehtable

// A PlaceID numbers a Place.
type PlaceID uint32

// NoPlace ends a chain of places.
const NoPlace PlaceID = 0

// A Place is one line of a stack trace.
type Place struct {
	Function FunctionID
	Line     uint32  // zero if unknown
	Caller   PlaceID // where Function was inlined, if it was
}

// A FunctionID numbers a Function.
type FunctionID uint32

// A Function is a function of the source, which a trace prints as Type.NameParameters.
// One whose lines come from several files has a row for each.
type Function struct {
	Assembly, Type, Name, Parameters, File Text

	// Hidden functions are left out of managed traces, unless they end one.
	Hidden bool
	// Async functions are the bodies of async methods.
	Async bool
	_     [2]byte
}

// A Text is the offset of a string in Table.Strings. Its length comes first,
// seven bits to a byte, as encoding/binary writes a uvarint. Zero is the empty string.
type Text uint32

// Text returns the string that text refers to.
func (t *Table) Text(text Text) string {
	rest, length := t.Strings[text:], 0
	for shift := uint(0); ; shift += 7 {
		digit := rest[0]
		rest, length = rest[1:], length|int(digit&0x7F)<<shift
		if digit < 0x80 {
			return rest[:length]
		}
	}
}
