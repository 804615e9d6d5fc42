package inspect

import (
	"bytes"
	"debug/elf"
	"fmt"
	"io"
	"slices"
	"sort"

	"golang.org/x/arch/x86/x86asm"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
)

// Asm disassembles each method that pattern names, and marks its try ranges,
// landing pads and source lines. The image must have been compiled with
// listings, which say where each instruction starts. See Matches.
func Asm(w io.Writer, image *link.Image, pattern string) error {
	return show(w, image, pattern, func(out *bytes.Buffer, m method) error {
		if len(m.Instructions) == 0 {
			return fmt.Errorf("%s has no listing", m.Symbol.Name)
		}
		code, err := linkedBytes(image, m)
		if err != nil {
			return err
		}
		m.writeBoundary(out)
		fmt.Fprintln(out)
		m.writeCode(out, code, func(address uint64) (string, uint64) { return symbolAt(image, m, address) })
		return nil
	})
}

// writeCode steps by the compiler's instruction lengths, because x86asm misreads a few.
func (m method) writeCode(out io.Writer, code []byte, symbols x86asm.SymLookup) {
	lastPlace := ""
	for i, instruction := range m.Instructions[:len(m.Instructions)-1] {
		extent := ehtable.Range{Begin: ehtable.Address(instruction.Offset), End: ehtable.Address(m.Instructions[i+1].Offset)}
		if extent.IsEmpty() {
			continue
		}
		m.writeOpenings(out, extent.Begin)
		if place := m.shortPlace(encode.Position(instruction.Pos)); place != lastPlace && place != "" {
			fmt.Fprintf(out, "            ; %s\n", place)
			lastPlace = place
		}
		address := m.address + uint64(extent.Begin)
		fmt.Fprintf(out, "  %#x  %s\n", address, disassemble(code[extent.Begin:extent.End], address, symbols))
		m.writeClosings(out, extent.End)
	}
}

// writeOpenings marks the pads and the tries that begin at offset, outermost first.
func (m method) writeOpenings(out io.Writer, offset ehtable.Address) {
	for i, clause := range m.Method.Clauses {
		if !clause.Handler.IsEmpty() && clause.Handler.Begin == offset {
			fmt.Fprintf(out, "handler %s:\n", m.clauseTitle(ehtable.ClauseID(i+1)))
		}
	}
	for i, clause := range m.Method.Clauses {
		if slices.ContainsFunc(clause.Ranges, func(r ehtable.Range) bool { return r.Begin == offset }) {
			fmt.Fprintf(out, "try %s {\n", m.clauseTitle(ehtable.ClauseID(i+1)))
		}
	}
}

// writeClosings marks the tries that end at offset, innermost first.
func (m method) writeClosings(out io.Writer, offset ehtable.Address) {
	for i, clause := range slices.Backward(m.Method.Clauses) {
		if slices.ContainsFunc(clause.Ranges, func(r ehtable.Range) bool { return r.End == offset }) {
			fmt.Fprintf(out, "} #%d\n", i+1)
		}
	}
}

// disassemble prints one instruction, or its bytes if x86asm cannot read all of it.
func disassemble(code []byte, address uint64, symbols x86asm.SymLookup) string {
	decoded, err := x86asm.Decode(code, 64)
	if err != nil || decoded.Len != len(code) || decoded.Op == 0 {
		return fmt.Sprintf("db % x", code)
	}
	return x86asm.IntelSyntax(decoded, address, symbols)
}

// linkedBytes returns a method's code with its relocations applied.
func linkedBytes(image *link.Image, m method) ([]byte, error) {
	file, err := elf.NewFile(bytes.NewReader(image.ELF))
	if err != nil {
		return nil, err
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD && m.address-segment.Vaddr < segment.Filesz {
			code := make([]byte, m.Size)
			_, err := segment.ReadAt(code, int64(m.address-segment.Vaddr))
			return code, err
		}
	}
	return nil, fmt.Errorf("no segment holds %s", m.Symbol.Name)
}

// symbolAt names the object that holds address, and gives its start. Jumps
// within the method itself read better as addresses.
func symbolAt(image *link.Image, m method, address uint64) (string, uint64) {
	for section := link.Text; section <= link.Zeroed; section++ {
		objects := image.Objects(section)
		after := sort.Search(len(objects), func(i int) bool { return image.Address(objects[i].Symbol) > address })
		if after == 0 {
			continue
		}
		object := objects[after-1]
		start := image.Address(object.Symbol)
		if address < start+uint64(object.Size) && (object != m.Object || address == start) {
			return object.Symbol.Name, start
		}
	}
	return "", 0
}
