package metadata

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sort"
)

// tableData locates a table's rows, and the columns within a row.
type tableData struct {
	data    []byte
	rows    uint32
	rowSize uint32
	offsets [maxColumns + 1]uint8
}

// readTables lays out the #~ stream (II.24.2.6).
func (f *File) readTables(stream []byte) {
	const extraData = 0x40
	r := f.reader(stream)
	r.skip(6)
	heapSizes := r.byte()
	r.skip(1)
	present := r.uint64()
	f.sorted = r.uint64()
	for table := range f.tables {
		if present>>table&1 != 0 {
			f.tables[table].rows = r.uint32()
		}
		if f.tables[table].rows >= 1<<24-1 {
			f.fail("table %v is too long", Table(table))
		}
	}
	if heapSizes&extraData != 0 {
		r.skip(4)
	}
	for _, table := range []Table{TableFieldPtr, TableMethodPtr, TableParamPtr, TableEventPtr, TablePropertyPtr} {
		if f.tables[table].rows != 0 {
			f.fail("it has edit-and-continue metadata")
		}
	}
	for table := range f.tables {
		t := &f.tables[table]
		for i, c := range schemas[table].columns {
			t.rowSize += f.width(c, heapSizes)
			t.offsets[i+1] = uint8(t.rowSize)
		}
		t.data = r.bytes(t.rows * t.rowSize)
	}
}

func (f *File) width(c column, heapSizes byte) uint32 {
	var wide bool
	switch {
	case c < tableCount:
		wide = f.tables[c].rows >= 1<<16
	case c == fixed16, c == fixed32:
		wide = c == fixed32
	case c == stringIndex:
		wide = heapSizes&1 != 0
	case c == guidIndex:
		wide = heapSizes&2 != 0
	case c == blobIndex:
		wide = heapSizes&4 != 0
	default:
		wide = slices.ContainsFunc(codedTables[c], func(table Table) bool {
			return table != noTable && f.tables[table].rows >= 1<<(16-c.tagBits())
		})
	}
	if wide {
		return 4
	}
	return 2
}

func (c column) tagBits() int { return bits.Len(uint(len(codedTables[c]) - 1)) }

// decode turns the value of a column of kind c into a token.
func (f *File) decode(c column, value uint32) Token {
	table := Table(c)
	if c >= tableCount {
		tag := value & (1<<c.tagBits() - 1)
		if int(tag) >= len(codedTables[c]) || codedTables[c][tag] == noTable {
			f.fail("a coded index refers to no table")
		}
		table, value = codedTables[c][tag], value>>c.tagBits()
	}
	if value == 0 {
		return 0
	}
	if value > f.tables[table].rows {
		f.fail("row %d of table %v does not exist", value, table)
	}
	return table.Token(value)
}

// encode is the inverse of decode. It fails if c cannot refer to token's table.
func (c column) encode(token Token) (value uint32, ok bool) {
	if c < tableCount {
		return token.Row(), Table(c) == token.Table()
	}
	tag := slices.Index(codedTables[c], token.Table())
	return token.Row()<<c.tagBits() | uint32(tag), tag >= 0
}

// cell returns the bytes of one column of a row that exists.
func (t *tableData) cell(number uint32, index int) []byte {
	start := (number - 1) * t.rowSize
	return t.data[start+uint32(t.offsets[index]) : start+uint32(t.offsets[index+1])]
}

func (t *tableData) value(number uint32, index int) uint32 {
	cell := t.cell(number, index)
	if len(cell) == 2 {
		return uint32(binary.LittleEndian.Uint16(cell))
	}
	return binary.LittleEndian.Uint32(cell)
}

// RowCount returns the number of rows in table.
func (f *File) RowCount(table Table) int { return int(f.tables[table].rows) }

// Rows returns every row of table.
func (f *File) Rows(table Table) Range {
	return Range{table.Token(1), table.Token(f.tables[table].rows + 1)}
}

// A row is one that is known to exist. Its methods take a column's index.
type row struct {
	file   *File
	table  Table
	number uint32
}

func (f *File) row(table Table, token Token) row {
	if !f.Rows(table).Contains(token) {
		f.fail("%v is not a row of table %v", token, table)
	}
	return row{f, table, token.Row()}
}

func (r row) value(index int) uint32  { return r.file.tables[r.table].value(r.number, index) }
func (r row) string(index int) string { return r.file.stringAt(r.value(index)) }
func (r row) blob(index int) []byte   { return r.file.blobAt(r.value(index)) }

func (r row) token(index int) Token {
	return r.file.decode(schemas[r.table].columns[index], r.value(index))
}

// list returns the rows that r owns: those up to the start of the next row's list.
func (r row) list(index int) Range {
	owners, target := &r.file.tables[r.table], Table(schemas[r.table].columns[index])
	limit := r.file.tables[target].rows + 1
	first, end := min(r.value(index), limit), limit
	if r.number < owners.rows {
		end = min(owners.value(r.number+1, index), limit)
	}
	if first == 0 || first >= end {
		return Range{}
	}
	return Range{target.Token(first), target.Token(end)}
}

// owner returns the row of table whose list, in column index, holds member.
func (f *File) owner(table Table, index int, member Token) Token {
	t := &f.tables[table]
	number := sort.Search(int(t.rows), func(i int) bool { return t.value(uint32(i+1), index) > member.Row() })
	if number == 0 || !(row{f, table, uint32(number)}).list(index).Contains(member) {
		f.fail("%v has no owner", member)
	}
	return table.Token(uint32(number))
}

// keyed returns the rows of table whose column index refers to key. They are
// adjacent, because ECMA-335 requires the table to be sorted by that column or
// the key to be unique in it.
func (f *File) keyed(table Table, index int, key Token) Range {
	want, ok := schemas[table].columns[index].encode(key)
	if !ok {
		return Range{}
	}
	t := &f.tables[table]
	first := uint32(1)
	if f.sorted>>table&1 != 0 {
		first += uint32(sort.Search(int(t.rows), func(i int) bool { return t.value(uint32(i+1), index) >= want }))
	} else {
		for first <= t.rows && t.value(first, index) != want {
			first++
		}
	}
	end := first
	for end <= t.rows && t.value(end, index) == want {
		end++
	}
	return Range{table.Token(first), table.Token(end)}
}

// find returns the first row of table whose column index refers to key.
func (f *File) find(table Table, index int, key Token) (row, bool) {
	rows := f.keyed(table, index, key)
	return row{f, table, rows.First.Row()}, rows.Len() > 0
}

// collect decodes each of rows.
func collect[T any](f *File, rows Range, decode func(row) T) []T {
	if rows.Len() == 0 {
		return nil
	}
	items := make([]T, rows.Len())
	for i := range items {
		items[i] = decode(row{f, rows.First.Table(), rows.At(i).Row()})
	}
	return items
}
