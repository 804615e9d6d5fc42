package link_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

const (
	base         = 0x40_0000
	physicalBase = 0x10_0000
)

// A program is objects by name. Its entry is the platform's, and refers to main.
type program map[string]*link.Object

func (p program) add(name string, section link.Section, size, align int) *link.Object {
	p[name] = link.NewData(&ir.Symbol{Name: name, Flags: ir.Kernel, Origin: p}, section, size, align)
	return p[name]
}

func (p program) link() (*link.Image, error) {
	return link.Link(link.Options{
		Platform: link.Platform{
			Base: base, PhysicalBase: physicalBase, Entry: "entry",
			Notes: []link.Note{{Name: "Xen", Type: 18, Symbol: "entry"}},
			Define: func(name string, lookup func(string) *ir.Symbol) *link.Object {
				if name != "entry" {
					return nil
				}
				entry := link.NewData(lookup(name), link.Text, 5, 1)
				entry.PutAddress(1, link.Relative32, lookup("main"), 0)
				return entry
			},
		},
		Lookup: func(name string) *ir.Symbol {
			if p[name] == nil {
				return nil
			}
			return p[name].Symbol
		},
		Resolve: func(symbol *ir.Symbol) (*link.Object, error) {
			if symbol.Origin == nil {
				return nil, nil
			}
			if p[symbol.Name] == nil {
				return nil, errors.New("cannot compile")
			}
			return p[symbol.Name], nil
		},
	})
}

func sampleProgram() program {
	p := program{}
	main := p.add("main", link.Text, 32, 16)
	main.PutAddress(0, link.Absolute32, p.add("constant", link.ReadOnly, 3, 1).Symbol, 2)
	main.PutAddress(8, link.Absolute64, p.add("variable", link.Data, 8, 8).Symbol, 0)
	main.PutAddress(16, link.Absolute32, &ir.Symbol{Name: link.Zeroed.EndName()}, 0)
	main.PutAddress(20, link.Absolute32, &ir.Symbol{Name: "entry"}, 0)
	main.Keeps = []*ir.Symbol{p.add("buffer", link.Zeroed, 1<<20, 4096).Symbol}
	p["variable"].PutAddress(0, link.Absolute64, main.Symbol, -1)
	p.add("unused", link.Text, 8, 1).PutAddress(0, link.Absolute32, &ir.Symbol{Name: "undefined"}, 0)
	return p
}

func mustLink(t *testing.T, p program) (*link.Image, *elf.File) {
	t.Helper()
	image, err := p.link()
	if err != nil {
		t.Fatal(err)
	}
	file, err := elf.NewFile(bytes.NewReader(image.ELF))
	if err != nil {
		t.Fatal(err)
	}
	return image, file
}

func TestSegmentsAndSymbols(t *testing.T) {
	image, file := mustLink(t, sampleProgram())
	var got []string
	for _, p := range file.Progs {
		got = append(got, fmt.Sprintf("%v %v at %#x from %#x to %#x: %#x of %#x", p.Type, p.Flags, p.Vaddr, p.Off, p.Paddr, p.Filesz, p.Memsz))
	}
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range symbols {
		got = append(got, fmt.Sprintf("%s %v in %s at %#x: %d", s.Name, elf.ST_TYPE(s.Info), file.Sections[s.Section].Name, s.Value, s.Size))
	}
	want := []string{
		"PT_LOAD PF_X+PF_R at 0x400000 from 0x0 to 0x100000: 0x1b0 of 0x1b0",
		"PT_LOAD PF_R at 0x401000 from 0x1000 to 0x101000: 0x3 of 0x3",
		"PT_LOAD PF_W+PF_R at 0x402000 from 0x2000 to 0x102000: 0x8 of 0x101000",
		"PT_NOTE PF_R at 0x400158 from 0x158 to 0x100158: 0x14 of 0x14",
		"PT_GNU_STACK PF_W+PF_R at 0x0 from 0x0 to 0x0: 0x0 of 0x0",
		"entry STT_FUNC in .text at 0x400180: 5",
		"main STT_FUNC in .text at 0x400190: 32",
		"constant STT_OBJECT in .rodata at 0x401000: 3",
		"variable STT_OBJECT in .data at 0x402000: 8",
		"buffer STT_OBJECT in .bss at 0x403000: 1048576",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if file.Entry != 0x400180 || file.Type != elf.ET_EXEC || file.Machine != elf.EM_X86_64 || len(image.ELF) > 3*4096 {
		t.Errorf("a file of %d bytes with the header %+v", len(image.ELF), file.FileHeader)
	}
	note, _ := io.ReadAll(file.Progs[3].Open())
	if want := "\x04\x00\x00\x00\x04\x00\x00\x00\x12\x00\x00\x00Xen\x00\x80\x01\x10\x00"; string(note) != want {
		t.Errorf("the note is %q, want %q", note, want)
	}
}

func TestRelocations(t *testing.T) {
	p := sampleProgram()
	image, file := mustLink(t, p)
	address := func(name string) uint64 { return image.Address(p[name].Symbol) }
	for _, field := range []struct{ at, want uint64 }{
		{file.Entry + 1, address("main") - (file.Entry + 5)},
		{address("main"), address("constant") + 2},
		{address("main") + 8, address("variable")},
		{address("main") + 16, address("buffer") + 1<<20},
		{address("main") + 20, file.Entry},
		{address("variable"), address("main") - 1},
	} {
		if got := binary.LittleEndian.Uint32(image.ELF[field.at-base:]); uint64(got) != field.want {
			t.Errorf("%#x holds %#x, want %#x", field.at, got, field.want)
		}
	}
	if again, _ := mustLink(t, sampleProgram()); !bytes.Equal(image.ELF, again.ELF) {
		t.Error("linking again gave other bytes")
	}
}

func TestExceptionTable(t *testing.T) {
	p := sampleProgram()
	table, class := &ir.Symbol{Name: link.ExceptionTable}, p.add("class", link.Data, 8, 8).Symbol
	main := p["main"]
	main.PutAddress(24, link.Absolute32, table, 0)
	main.Method = &encode.Method{Name: "main", Code: ehtable.Range{End: 32}, Frames: make([]encode.Frame, 1)}
	clause := main.Method.AddClause(encode.Clause{ClassSymbol: class})
	main.Method.AddSite(encode.Site{Code: ehtable.Range{Begin: 4, End: 9}, Clause: clause})

	image, _ := mustLink(t, p)
	if got := image.Tables.Methods[2].Begin; uint64(got) != image.Address(main.Symbol) {
		t.Errorf("the table has main at %#x", got)
	}
	stored := image.ELF[image.Address(table)-base:]
	clauses := binary.LittleEndian.Uint64(stored[unsafe.Offsetof(ehtable.Table{}.Clauses):])
	var row ehtable.ExceptionHandlingClause
	got := binary.LittleEndian.Uint32(image.ELF[uintptr(clauses-base)+unsafe.Sizeof(row)+unsafe.Offsetof(row.Class):])
	if got == 0 || uint64(got) != image.Address(class) {
		t.Errorf("the clause catches %#x, want %#x", got, image.Address(class))
	}
}

func TestErrors(t *testing.T) {
	for want, spoil := range map[string]func(program){
		"undefined, which unused needs, is undefined": func(p program) { p["main"].Keeps[0] = p["unused"].Symbol },
		"cannot compile":          func(p program) { delete(p, "constant") },
		"must end below 2 GiB":    func(p program) { p["buffer"].Size = 1<<31 - 1 },
		"is out of reach of main": func(p program) { p["main"].Relocs[0].Addend = 1 << 31 },
	} {
		p := sampleProgram()
		spoil(p)
		if _, err := p.link(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
