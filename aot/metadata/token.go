package metadata

import (
	"fmt"
	"iter"
)

// A Token names a row of a table in one File. Rows count from 1. Accessors give
// the zero Token for a null reference, whatever table it would have been in.
type Token uint32

// Token returns the token of a row of t.
func (t Table) Token(row uint32) Token { return Token(t)<<24 | Token(row) }

func (t Table) String() string {
	switch {
	case t == TableUserString:
		return "UserString"
	case t < tableCount && schemas[t].name != "":
		return schemas[t].name
	}
	return fmt.Sprintf("Table%#02x", uint8(t))
}

// Table returns the table that t refers to.
func (t Token) Table() Table { return Table(t >> 24) }

// Row returns t's row number, from 1.
func (t Token) Row() uint32 { return uint32(t) & 0xFFFFFF }

// IsNil reports whether t refers to no row.
func (t Token) IsNil() bool { return t.Row() == 0 }

func (t Token) String() string { return fmt.Sprintf("%v[%d]", t.Table(), t.Row()) }

// A Range is the consecutive rows from First up to, but not including, End.
type Range struct{ First, End Token }

// Len returns the number of rows.
func (r Range) Len() int { return int(r.End - r.First) }

// At returns the token at index, from 0.
func (r Range) At(index int) Token { return r.First + Token(index) }

// Contains reports whether token is one of the rows.
func (r Range) Contains(token Token) bool { return r.First <= token && token < r.End }

// All yields the tokens in order.
func (r Range) All() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for token := r.First; token < r.End && yield(token); token++ {
		}
	}
}
