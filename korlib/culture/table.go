// Package culture holds what .NET asks of ICU: it compares and searches text by
// the Unicode Collation Algorithm (UTS #10), and finds the data that aot/cultures
// took from the build machine.
//
// It imports only unsafe. Start with Table, then Collator.Compare.
package culture

import "unsafe"

// A Table maps code points, and short sequences of them, to lists of Elements.
// It is the start of a block of bytes, and its first four fields are offsets in that.
type Table struct {
	Values       uint32 // of blocks of BlockSize Values; the first is all absent
	Elements     uint32
	Sequences    uint32 // sorted by First, and the longest first
	Units        uint32 // the UTF-16 of the sequences
	NumSequences uint32
	// LeastFollower is the lowest code unit that continues any sequence.
	LeastFollower uint32

	Rules  Rules
	Blocks [DirectLimit / BlockSize]uint16
}

// Code points below DirectLimit are found through Blocks. The few above it that have a value are Sequences of one.
const (
	DirectLimit = 0x20000
	BlockSize   = 32
)

// A Sequence is First followed by Length code units from Units[Rest].
type Sequence struct {
	First        rune
	Value        Value
	Rest, Length uint32
}

// A Value is zero if a table has nothing for a code point. Otherwise its low
// byte has flags, and its high three are a primary weight or an index.
type Value uint32

const (
	// Plain values are one Element, with that primary weight and common others.
	Plain Value = 1
	// Listed values are the Elements from that index, counted from bit CountShift.
	Listed Value = 2
	// StartsSequence sends a look-up to the Sequences first.
	StartsSequence Value = 0x80
)

// The count of a Listed value.
const (
	CountShift = 2
	MaxCount   = 31
)

// An Element of a collation has a 32-bit primary weight, a 16-bit secondary and
// a 16-bit tertiary. The top two bits of the last are its case.
type Element uint64

// Common is the low half of an Element that has no accent and is not upper case.
const Common Element = 0x0500_0500

// Rules are the settings of a culture's collation.
type Rules struct {
	// Primary weights up to PunctuationTop are spaces and punctuation, and up to SymbolTop, symbols.
	PunctuationTop, SymbolTop uint32
	// Han is the primary weight of the first ideograph.
	Han uint32

	IgnoresPunctuation bool
	BackwardAccents    bool // the last difference of accents decides
	UpperFirst         bool
	_                  bool
	// Leads reorders scripts, by the first byte of a primary weight.
	Leads [256]uint8
}

// TableIn views data as a Table, or returns nil if it is empty.
func TableIn(data string) *Table {
	if data == "" {
		return nil
	}
	return (*Table)(unsafe.Pointer(unsafe.StringData(data)))
}

//redline:inline
func rows[Row any](t *Table, offset, first, count uint32) []Row {
	start := unsafe.Add(unsafe.Pointer(t), uintptr(offset)+uintptr(first)*unsafe.Sizeof(*(*Row)(nil)))
	return unsafe.Slice((*Row)(start), count)
}

// lookUp finds the longest match for r and the text after it, and how much of that text it takes.
//
//redline:inline
func (t *Table) lookUp(r rune, after []uint16) (value Value, taken int) {
	if r >= DirectLimit {
		return t.lookUpSequence(r, after, 0)
	}
	index := uint32(t.Blocks[uint32(r)/BlockSize])*BlockSize + uint32(r)%BlockSize
	value = rows[Value](t, t.Values, index, 1)[0]
	if value&StartsSequence != 0 && len(after) > 0 && uint32(after[0]) >= t.LeastFollower {
		return t.lookUpSequence(r, after, value)
	}
	return value, 0
}

//redline:noinline
func (t *Table) lookUpSequence(r rune, after []uint16, alone Value) (value Value, taken int) {
	sequences := rows[Sequence](t, t.Sequences, 0, t.NumSequences)
	low, high := 0, len(sequences)
	for low < high {
		if middle := (low + high) / 2; sequences[middle].First < r {
			low = middle + 1
		} else {
			high = middle
		}
	}
	for ; low < len(sequences) && sequences[low].First == r; low++ {
		if s := &sequences[low]; commonPrefix(rows[uint16](t, t.Units, s.Rest, s.Length), after) == int(s.Length) {
			return s.Value, int(s.Length)
		}
	}
	return alone, 0
}

// listed returns the elements of a Listed value.
//
//redline:inline
func (t *Table) listed(value Value) []Element {
	return rows[Element](t, t.Elements, uint32(value>>8), uint32(value>>CountShift)&MaxCount)
}

func commonPrefix(a, b []uint16) (length int) {
	for length < len(a) && length < len(b) && a[length] == b[length] {
		length++
	}
	return length
}
