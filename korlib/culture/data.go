package culture

import "unsafe"

// The compiler fills these in. Each is empty unless the program may need it.

// root is the Table of the order that all cultures start from.
//
//redline:linked
var root string

// cultures is an archive of each culture's formats, and of the Tables that tailor root.
//
//redline:linked
var cultures string

// zones is an archive of time zones.
//
//redline:linked
var zones string

// normalization is an archive of the Tables named below.
//
//redline:linked
var normalization string

// The entries of the normalization archive.
const (
	// Canonical maps a code point to those it decomposes to, each with its combining class in the high half.
	Canonical = "canonical"
	// Compatible holds the decompositions that differ for forms KC and KD.
	Compatible = "compatible"
	// Composites maps a code point to those that can follow it, each with their composite in the high half.
	Composites = "composites"
)

// An EntryHeader precedes the name and the data of each entry of an archive.
// Each of those is padded to a multiple of 8 bytes.
type EntryHeader struct {
	NameLength, DataLength uint32
}

// Find returns the data of an archive's entry, or "".
func Find(archive, name string) string {
	padded := func(length uint32) uint32 { return (length + 7) &^ 7 }
	for archive != "" {
		header := (*EntryHeader)(unsafe.Pointer(unsafe.StringData(archive)))
		entry := archive[unsafe.Sizeof(*header):]
		data := entry[padded(header.NameLength):]
		if entry[:header.NameLength] == name {
			return data[:header.DataLength]
		}
		archive = data[padded(header.DataLength):]
	}
	return ""
}

// FindCulture returns an entry of the archive of cultures.
func FindCulture(name string) string { return Find(cultures, name) }

// FindZone returns an entry of the archive of time zones.
func FindZone(name string) string { return Find(zones, name) }

// Root returns the order that all cultures start from, or nil if the program was found to need none.
func Root() *Table { return TableIn(root) }

// NormalizationTables returns the three entries of that archive.
func NormalizationTables() (canonical, compatible, composites *Table) {
	return TableIn(Find(normalization, Canonical)), TableIn(Find(normalization, Compatible)), TableIn(Find(normalization, Composites))
}

// List returns what a table of Listed values has for r.
func (t *Table) List(r rune) []Element {
	value, _ := t.lookUp(r, nil)
	return t.listed(value)
}
