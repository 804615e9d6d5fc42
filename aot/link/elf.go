package link

import (
	"debug/elf"
	"encoding/binary"
	"unsafe"

	"github.com/redline/redline/ir"
)

// The file is, in order: the ELF header, program headers, notes, the sections
// as they lie in memory, those that describe them, the symbol table,
// its names, and section headers.

const (
	fileHeaderSize    = uint64(unsafe.Sizeof(elf.Header64{}))
	programHeaderSize = uint64(unsafe.Sizeof(elf.Prog64{}))
	sectionHeaderSize = uint64(unsafe.Sizeof(elf.Section64{}))

	// Three loaded segments, the stack's permissions, and the notes.
	maxProgramHeaders = 5
	notesOffset       = fileHeaderSize + maxProgramHeaders*programHeaderSize
)

// Indexes of section headers. Those from one are the image's Sections.
const (
	symbolsIndex = 1 + int(sectionCount) + iota
	namesIndex
)

func (l *linker) headersSize() uint64 {
	size := notesOffset
	for _, note := range l.Platform.Notes {
		size += uint64(len(note.encode(0)))
	}
	return size
}

func (n Note) encode(address uint32) []byte {
	name := make([]byte, alignUp(uint64(len(n.Name)+1), 4))
	copy(name, n.Name)
	return appendAll(nil, uint32(len(n.Name)+1), uint32(4), n.Type, name, address)
}

// appendAll encodes values of fixed size, which cannot fail.
func appendAll(bytes []byte, values ...any) []byte {
	for _, value := range values {
		bytes, _ = binary.Append(bytes, binary.LittleEndian, value)
	}
	return bytes
}

func (l *linker) physical(address uint64) uint64 {
	return address - l.Platform.Base + l.Platform.PhysicalBase
}

// writeELF completes the image's contents to a file.
func (l *linker) writeELF(file []byte, entry *ir.Symbol, noted []*ir.Symbol) []byte {
	names := make(stringTable, 1, l.symbolsSize())
	sections := l.sectionHeaders(&names)
	var described []elf.Section64
	if l.Describe != nil {
		for _, s := range l.Describe(&l.Layout) {
			described = append(described, elf.Section64{
				Name: names.add(s.Name), Type: uint32(elf.SHT_PROGBITS), Off: uint64(len(file)), Size: uint64(len(s.Bytes)), Addralign: 1,
			})
			file = append(file, s.Bytes...)
		}
	}
	symbolsName, namesName := names.add(".symtab"), names.add(".strtab")

	file = padTo8(file)
	symbolsOffset := uint64(len(file))
	file = l.appendSymbols(file, &names)
	namesOffset := uint64(len(file))
	file = padTo8(append(file, names...))
	sections = append(sections,
		elf.Section64{
			Name: symbolsName, Type: uint32(elf.SHT_SYMTAB), Off: symbolsOffset, Size: namesOffset - symbolsOffset,
			Link: uint32(namesIndex), Info: 1, Addralign: 8, Entsize: elf.Sym64Size,
		},
		elf.Section64{Name: namesName, Type: uint32(elf.SHT_STRTAB), Off: namesOffset, Size: uint64(len(names)), Addralign: 1},
	)
	sections = append(sections, described...)

	programs := l.programHeaders()
	header := elf.Header64{
		Type: uint16(elf.ET_EXEC), Machine: uint16(elf.EM_X86_64), Version: uint32(elf.EV_CURRENT),
		Entry: l.Address(entry), Ehsize: uint16(fileHeaderSize),
		Phoff: fileHeaderSize, Phentsize: uint16(programHeaderSize), Phnum: uint16(len(programs)),
		Shoff: uint64(len(file)), Shentsize: uint16(sectionHeaderSize), Shnum: uint16(len(sections)),
		Shstrndx: uint16(namesIndex),
	}
	copy(header.Ident[:], elf.ELFMAG)
	header.Ident[elf.EI_CLASS] = byte(elf.ELFCLASS64)
	header.Ident[elf.EI_DATA] = byte(elf.ELFDATA2LSB)
	header.Ident[elf.EI_VERSION] = byte(elf.EV_CURRENT)
	copy(file, appendAll(nil, header, programs))

	notes := file[notesOffset:]
	for i, note := range l.Platform.Notes {
		notes = notes[copy(notes, note.encode(uint32(l.physical(l.Address(noted[i]))))):]
	}
	return appendAll(file, sections)
}

func padTo8(file []byte) []byte { return append(file, make([]byte, -len(file)&7)...) }

func (l *linker) programHeaders() []elf.Prog64 {
	var programs []elf.Prog64
	add := func(kind elf.ProgType, flags elf.ProgFlag, start, fileEnd, end, align uint64) {
		if end > start {
			programs = append(programs, elf.Prog64{
				Type: uint32(kind), Flags: uint32(flags), Off: start - l.Platform.Base,
				Vaddr: start, Paddr: l.physical(start), Filesz: fileEnd - start, Memsz: end - start, Align: align,
			})
		}
	}
	base, text, readOnly, data := l.Platform.Base, l.sections[Text], l.sections[ReadOnly], l.sections[Data]
	add(elf.PT_LOAD, elf.PF_R|elf.PF_X, base, text.end, text.end, pageSize)
	add(elf.PT_LOAD, elf.PF_R, readOnly.start, readOnly.end, readOnly.end, pageSize)
	add(elf.PT_LOAD, elf.PF_R|elf.PF_W, data.start, data.end, l.sections[Zeroed].end, pageSize)
	add(elf.PT_NOTE, elf.PF_R, base+notesOffset, base+l.headersSize(), base+l.headersSize(), 4)
	// Without this, Linux makes every readable page executable.
	return append(programs, elf.Prog64{Type: uint32(elf.PT_GNU_STACK), Flags: uint32(elf.PF_R | elf.PF_W)})
}

func (l *linker) sectionHeaders(names *stringTable) []elf.Section64 {
	kinds := [sectionCount]struct {
		name  string
		kind  elf.SectionType
		flags elf.SectionFlag
	}{
		Text:     {".text", elf.SHT_PROGBITS, elf.SHF_EXECINSTR},
		ReadOnly: {".rodata", elf.SHT_PROGBITS, 0},
		Data:     {".data", elf.SHT_PROGBITS, elf.SHF_WRITE},
		Zeroed:   {".bss", elf.SHT_NOBITS, elf.SHF_WRITE},
	}
	headers := make([]elf.Section64, 1)
	for i, s := range l.sections {
		headers = append(headers, elf.Section64{
			Name: names.add(kinds[i].name), Type: uint32(kinds[i].kind), Flags: uint64(elf.SHF_ALLOC | kinds[i].flags),
			Addr: s.start, Off: s.start - l.Platform.Base, Size: s.end - s.start, Addralign: 64,
		})
	}
	return headers
}

// symbolsSize is about what the symbol table and its names take.
func (l *linker) symbolsSize() uint64 {
	const forTheRest = 64 << 10
	size := uint64(forTheRest)
	for _, p := range l.sections[Text].members {
		size += elf.Sym64Size + uint64(len(p.object.Symbol.Name)) + 1
	}
	return size
}

// appendSymbols lists all code and the kernel's variables. The names of managed
// data would outweigh the data.
func (l *linker) appendSymbols(file []byte, names *stringTable) []byte {
	file = append(file, make([]byte, elf.Sym64Size)...)
	for s := range sectionCount {
		kind := elf.STT_OBJECT
		if s == Text {
			kind = elf.STT_FUNC
		}
		for _, p := range l.sections[s].members {
			symbol := p.object.Symbol
			if symbol.Name == "" || s != Text && !symbol.Has(ir.Kernel) {
				continue
			}
			file = binary.LittleEndian.AppendUint32(file, names.add(symbol.Name))
			file = append(file, elf.ST_INFO(elf.STB_GLOBAL, kind), 0)
			file = binary.LittleEndian.AppendUint16(file, uint16(1+s))
			file = binary.LittleEndian.AppendUint64(file, p.address)
			file = binary.LittleEndian.AppendUint64(file, p.object.size())
		}
	}
	return file
}

type stringTable []byte

func (t *stringTable) add(name string) uint32 {
	offset := len(*t)
	*t = append(append(*t, name...), 0)
	return uint32(offset)
}
