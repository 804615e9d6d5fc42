package metadata

import (
	"encoding/binary"
	"unicode/utf16"
)

// StringResources returns the strings in a .resources file, by name, and leaves
// out values of other types. Errors name the file by path.
func StringResources(path string, data []byte) (_ map[string]string, err error) {
	const (
		magic      = 0xBEEFCACE
		version    = 2
		stringType = 1
	)
	defer Recover(&err)
	f := &File{Path: path}
	r := f.reader(data)
	if r.uint32() != magic {
		f.fail("a resource is not a .resources file")
	}
	r.skip(4)
	r.skip(r.uint32())
	if r.uint32() != version {
		f.fail("a .resources file is not of version %d", version)
	}
	count := uint32(r.fitting(r.uint32()))
	for range r.uint32() {
		r.skip(r.varint()) // a type's name
	}
	r.skip(uint32(len(r.data)-len(data)) & 7)
	r.skip(4 * count) // the names' hashes
	positions := f.reader(r.bytes(4 * count))
	values := f.tail(data, r.uint32())

	table := make(map[string]string, count)
	for range count {
		entry := f.reader(f.tail(r.data, positions.uint32()))
		name := entry.bytes(entry.varint())
		if value := f.reader(f.tail(values, entry.uint32())); value.varint() == stringType {
			table[string(utf16.Decode(codeUnits(name)))] = value.text(value.varint())
		}
	}
	return table, nil
}

// varint reads an integer as BinaryWriter.Write7BitEncodedInt writes it.
func (r *reader) varint() uint32 {
	value, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.file.fail("a .resources file is damaged")
	}
	r.skip(uint32(size))
	return uint32(value)
}
