package encode

import (
	"encoding/binary"
	"unsafe"

	"github.com/redline/redline/ehtable"
)

// An Image is the memory of an ehtable.Table, followed by the rows that it
// points to. It must be placed at a multiple of 8.
type Image struct {
	Bytes []byte
	// Pointers are the 64-bit fields that take an address within Bytes.
	Pointers []Pointer
	// References are the 32-bit fields that take the address of a symbol.
	References []Reference
}

// A Pointer asks for the address of Bytes[Target] at Bytes[Offset].
type Pointer struct {
	Offset, Target uintptr
}

// A Reference asks for the address of Symbol at Bytes[Offset].
type Reference struct {
	Offset uintptr
	Symbol any
}

// Image lays the tables out as the kernel reads them.
func (t *Tables) Image() *Image {
	image := &Image{Bytes: make([]byte, unsafe.Sizeof(t.Table))}
	binary.LittleEndian.PutUint32(image.Bytes[unsafe.Offsetof(t.Table.Code):], uint32(t.Code))
	appendRows(image, unsafe.Offsetof(t.Table.Starts), t.Starts)
	appendRows(image, unsafe.Offsetof(t.Table.Ranks), t.Ranks)
	appendRows(image, unsafe.Offsetof(t.Table.Innermost), t.Innermost)
	clauses := appendRows(image, unsafe.Offsetof(t.Table.Clauses), t.Clauses)
	appendRows(image, unsafe.Offsetof(t.Table.Sites), t.Sites)
	appendRows(image, unsafe.Offsetof(t.Table.Methods), t.Methods)
	appendRows(image, unsafe.Offsetof(t.Table.Ranges), t.Ranges)
	appendRows(image, unsafe.Offsetof(t.Table.Places), t.Places)
	appendRows(image, unsafe.Offsetof(t.Table.Functions), t.Functions)
	image.append(unsafe.Offsetof(t.Table.Strings), []byte(t.Strings), len(t.Strings))

	for id, clause := range t.Clauses {
		row := clauses + uintptr(id)*unsafe.Sizeof(clause)
		image.refer(row+unsafe.Offsetof(clause.Class), t.ClassSymbols[id])
		image.refer(row+unsafe.Offsetof(clause.Filter), t.FilterSymbols[id])
	}
	return image
}

// row is a type without pointers or padding. Its memory is the same on the host
// and in the image, since both are little-endian.
type row interface {
	~uint32 | uint64 | ehtable.Range | ehtable.Site | ehtable.Place | ehtable.Function |
		ehtable.ExceptionHandlingClause | ehtable.MethodBoundary
}

// appendRows adds rows, and writes a slice of them at field.
func appendRows[Row row](image *Image, field uintptr, rows []Row) uintptr {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*int(unsafe.Sizeof(*new(Row))))
	binary.LittleEndian.PutUint64(image.Bytes[field+16:], uint64(len(rows)))
	return image.append(field, memory, len(rows))
}

// append adds memory, and writes its address and a length at field.
func (image *Image) append(field uintptr, memory []byte, length int) uintptr {
	image.Bytes = append(image.Bytes, make([]byte, -len(image.Bytes)&7)...)
	start := uintptr(len(image.Bytes))
	image.Bytes = append(image.Bytes, memory...)
	image.Pointers = append(image.Pointers, Pointer{field, start})
	binary.LittleEndian.PutUint64(image.Bytes[field+8:], uint64(length))
	return start
}

func (image *Image) refer(offset uintptr, symbol any) {
	if symbol != nil {
		image.References = append(image.References, Reference{offset, symbol})
	}
}
