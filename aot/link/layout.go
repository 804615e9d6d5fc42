package link

import (
	"encoding/binary"
	"fmt"
	"math"
)

const (
	pageSize = 4096
	// addressLimit lets any address be a sign-extended 32-bit immediate.
	addressLimit = 1 << 31
	// codeFill is a breakpoint, so that a jump between functions stops at once.
	codeFill = 0xCC
)

func (s Section) String() string { return [...]string{"Text", "ReadOnly", "Data", "Zeroed"}[s] }

// ImageStart names the platform's Base, where the file's headers lie.
const ImageStart = "link.ImageStart"

// StartName names the symbol at the start of s, such as "link.TextStart". Text
// shares its first page with the headers, and the others start a page.
func (s Section) StartName() string { return "link." + s.String() + "Start" }

// EndName names the symbol just past the last byte of s, such as "link.ZeroedEnd".
func (s Section) EndName() string { return "link." + s.String() + "End" }

// Bounds returns the names of the symbols that the linker itself defines.
func Bounds() []string {
	names := []string{ImageStart}
	for s := range sectionCount {
		names = append(names, s.StartName(), s.EndName())
	}
	return names
}

func alignUp(address uint64, align int) uint64 {
	mask := uint64(max(align, 1) - 1)
	return (address + mask) &^ mask
}

// size lets code that was assembled into Bytes leave Size unset.
func (o *Object) size() uint64 { return uint64(max(o.Size, len(o.Bytes))) }

func (l *linker) textStart() uint64 { return alignUp(l.Platform.Base+l.headersSize(), 64) }

func (l *linker) place(s Section, start uint64) {
	address := start
	for _, p := range l.sections[s].members {
		p.address = alignUp(address, p.object.Align)
		address = p.address + p.object.size()
	}
	l.sections[s].start, l.sections[s].end = start, address
	l.byName[s.StartName()].address, l.byName[s.EndName()].address = start, address
}

// placeData places the sections that follow Text.
func (l *linker) placeData() error {
	l.byName[ImageStart].address = l.Platform.Base
	start := alignUp(l.sections[Text].end, pageSize)
	for s := ReadOnly; s < sectionCount; s++ {
		l.place(s, start)
		start = alignUp(l.sections[s].end, pageSize)
	}
	if start >= addressLimit {
		return fmt.Errorf("the program's code and static data take %d MiB, and must end below 2 GiB", (start-l.Platform.Base)>>20)
	}
	return nil
}

// contents returns the relocated bytes from Base to the end of Data, with room for the headers.
func (l *linker) contents() ([]byte, error) {
	base := l.Platform.Base
	contents := make([]byte, l.sections[Data].end-base, l.sections[Data].end-base+l.symbolsSize())
	code := contents[l.sections[Text].start-base : l.sections[Text].end-base]
	for i := range code {
		code[i] = codeFill
	}
	for _, s := range l.sections[:Zeroed] {
		for _, p := range s.members {
			bytes := contents[p.address-base:][:p.object.size()]
			copy(bytes, p.object.Bytes)
			for _, r := range p.object.Relocs {
				if !r.apply(bytes, p.address, l.Address(r.Target)) {
					return nil, fmt.Errorf("link: %s%+d is out of reach of %s", r.Target.Name, r.Addend, p.object.Symbol.Name)
				}
			}
		}
	}
	return contents, nil
}

// apply writes r into the bytes of an object at address, and reports whether it fits.
func (r Reloc) apply(bytes []byte, address, target uint64) bool {
	value := int64(target) + r.Addend
	switch r.Kind {
	case Absolute64:
		binary.LittleEndian.PutUint64(bytes[r.Offset:], uint64(value))
		return true
	case Relative32:
		value -= int64(address) + int64(r.Offset) + 4
	}
	binary.LittleEndian.PutUint32(bytes[r.Offset:], uint32(value))
	return math.MinInt32 <= value && value <= math.MaxInt32
}
