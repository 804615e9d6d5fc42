package cultures

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/redline/redline/korlib/culture"
)

const rootName = "root"

// A table is a culture.Table in the making.
type table struct {
	name     string
	rules    culture.Rules
	mappings map[string][]culture.Element

	elements []culture.Element
	lists    map[string]culture.Value
}

func newTable(name string) *table {
	t := &table{name: name, mappings: map[string][]culture.Element{}, lists: map[string]culture.Value{}}
	for lead := range t.rules.Leads {
		t.rules.Leads[lead] = uint8(lead)
	}
	return t
}

// dropIdeographs leaves the hundred thousand of them to culture.ImplicitWeight,
// and gives that weight to the radicals and other characters that sort as one.
func (t *table) dropIdeographs() {
	if first := t.mappings["\u4E00"]; len(first) > 0 {
		t.rules.Han = uint32(first[0] >> 32)
	}
	implicit := map[culture.Element]culture.Element{}
	for text, elements := range t.mappings {
		if r, size := utf8.DecodeRuneInString(text); size == len(text) && culture.IsIdeograph(r) {
			implicit[elements[0]>>32] = culture.Element(culture.ImplicitWeight(t.rules.Han, r))
			delete(t.mappings, text)
		}
	}
	for _, elements := range t.mappings {
		for i, element := range elements {
			if primary, ok := implicit[element>>32]; ok {
				elements[i] = primary<<32 | element&math.MaxUint32
			}
		}
	}
}

func (t *table) encode() ([]byte, error) {
	header := culture.Table{Rules: t.rules, LeastFollower: math.MaxUint16}
	values := make([]culture.Value, culture.BlockSize)
	slot := func(r rune) *culture.Value {
		block := &header.Blocks[r/culture.BlockSize]
		if *block == 0 {
			*block = uint16(len(values) / culture.BlockSize)
			values = append(values, make([]culture.Value, culture.BlockSize)...)
		}
		return &values[int(*block)*culture.BlockSize+int(r%culture.BlockSize)]
	}

	var sequences []culture.Sequence
	var units []uint16
	for _, text := range slices.Sorted(maps.Keys(t.mappings)) {
		if len(t.mappings[text]) > culture.MaxCount {
			return nil, fmt.Errorf("%+q has more than %d elements in the table %s", text, culture.MaxCount, t.name)
		}
		runes, value := []rune(text), t.value(t.mappings[text])
		first, rest := runes[0], utf16.Encode(runes[1:])
		if len(rest) == 0 && first < culture.DirectLimit {
			*slot(first) |= value
			continue
		}
		sequences = append(sequences, culture.Sequence{First: first, Value: value, Rest: uint32(len(units)), Length: uint32(len(rest))})
		units = append(units, rest...)
		for _, unit := range rest {
			header.LeastFollower = min(header.LeastFollower, uint32(unit))
		}
		if first < culture.DirectLimit {
			*slot(first) |= culture.StartsSequence
		}
	}
	slices.SortStableFunc(sequences, func(a, b culture.Sequence) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(b.Length, a.Length))
	})

	var body []byte
	add := func(rows any) (offset uint32) {
		offset, body = uint32(int(unsafe.Sizeof(header))+len(body)), appendRows(body, rows)
		return offset
	}
	header.Values, header.Elements, header.Sequences, header.Units = add(values), add(t.elements), add(sequences), add(units)
	header.NumSequences = uint32(len(sequences))
	return append(appendRows(nil, &header), body...), nil
}

func (t *table) value(elements []culture.Element) culture.Value {
	const belowPrimary = 1<<40 - 1 // a Value has room for three bytes of it
	if len(elements) == 1 && elements[0]&belowPrimary == culture.Common {
		return culture.Value(elements[0]>>32) | culture.Plain
	}
	key := string(appendRows(nil, elements))
	if t.lists[key] == 0 {
		t.lists[key] = culture.Value(len(t.elements)<<8|len(elements)<<culture.CountShift) | culture.Listed
		t.elements = append(t.elements, elements...)
	}
	return t.lists[key]
}
