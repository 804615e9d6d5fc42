package link

import (
	"fmt"
	"slices"

	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// A Platform is what a target's boot code adds to an image.
type Platform struct {
	// Base is the page-aligned virtual address of the file's first byte, and
	// PhysicalBase is where a boot loader puts it.
	Base, PhysicalBase uint64
	// Entry names the code that runs first. It directly follows the file's
	// headers, so it can hold a header that a loader searches for.
	Entry string
	Notes []Note
	// Define returns the boot code or stub with a name, or nil. It refers to the
	// kernel, to its own other objects and to Bounds through lookup.
	Define func(name string, lookup func(name string) *ir.Symbol) *Object
}

// A Note is an ELF note that holds the 32-bit physical address of a symbol.
type Note struct {
	Name   string
	Type   uint32
	Symbol string
}

// Options say what goes into an image.
type Options struct {
	Platform Platform
	// Roots are kept, besides the platform's entry and notes.
	Roots []*ir.Symbol
	// Resolve returns the definition of a symbol, or nil to leave it to be found
	// by name: ExceptionTable, one of Bounds, or the platform's. It is asked once
	// for each symbol that the image needs.
	Resolve func(*ir.Symbol) (*Object, error)
	// Lookup returns the symbol that the platform means by a name, or nil.
	Lookup func(name string) *ir.Symbol
	// Describe, if set, returns sections about the finished layout, such as DWARF's.
	Describe func(*Layout) []FileSection
}

// A FileSection is a part of the ELF file that is not loaded.
type FileSection struct {
	Name  string
	Bytes []byte
}

// A Layout gives the addresses of an image's objects.
type Layout struct {
	placements map[*ir.Symbol]*placement
	sections   [sectionCount]section
}

type section struct {
	start, end uint64
	members    []*placement
}

// A placement is where a symbol lies. A bound has no object.
type placement struct {
	object  *Object
	address uint64
}

// Address returns where symbol lies, or zero if the image does not hold it.
func (l *Layout) Address(symbol *ir.Symbol) uint64 {
	if p := l.placements[symbol]; p != nil {
		return p.address
	}
	return 0
}

// Has reports whether the image needs symbol.
func (l *Layout) Has(symbol *ir.Symbol) bool { return l.placements[symbol] != nil }

// Bounds returns where a section starts and ends.
func (l *Layout) Bounds(s Section) (start, end uint64) { return l.sections[s].start, l.sections[s].end }

// Objects returns a section's objects, by rising address.
func (l *Layout) Objects(s Section) []*Object {
	objects := make([]*Object, len(l.sections[s].members))
	for i, p := range l.sections[s].members {
		objects[i] = p.object
	}
	return objects
}

// An Image is a linked program.
type Image struct {
	Layout
	// Tables are the exception tables, or nil if no code reads them.
	Tables *encode.Tables
	// ELF is the executable file. Up to the end of Data, a byte's offset in it is
	// its address less the platform's Base.
	ELF []byte
}

type linker struct {
	Options
	Layout
	byName map[string]*placement
}

// A reference is the need of a symbol, and who has it.
type reference struct {
	symbol *ir.Symbol
	from   *Object
}

// Link makes an image of everything that the roots lead to. Objects lie in the
// order that a depth-first search finds them, which puts callees near their
// callers and depends on nothing but the references.
func Link(options Options) (*Image, error) {
	l := &linker{Options: options, byName: map[string]*placement{}}
	l.placements = map[*ir.Symbol]*placement{}
	for _, name := range Bounds() {
		l.byName[name] = &placement{}
	}

	named := []*ir.Symbol{l.lookup(l.Platform.Entry)}
	for _, note := range l.Platform.Notes {
		named = append(named, l.lookup(note.Symbol))
	}
	for _, root := range append(named, l.Roots...) {
		if err := l.keep(reference{symbol: root}); err != nil {
			return nil, err
		}
	}
	l.place(Text, l.textStart())
	tables := l.buildExceptionTables()
	if err := l.placeData(); err != nil {
		return nil, err
	}
	contents, err := l.contents()
	if err != nil {
		return nil, err
	}
	return &Image{l.Layout, tables, l.writeELF(contents, named[0], named[1:])}, nil
}

func (l *linker) lookup(name string) *ir.Symbol {
	if l.Lookup != nil {
		if symbol := l.Lookup(name); symbol != nil {
			return symbol
		}
	}
	return &ir.Symbol{Name: name, Flags: ir.Kernel, Origin: byNameOnly{}}
}

// byNameOnly is the Origin of a symbol that Resolve has never heard of.
type byNameOnly struct{}

// keep adds the pending symbols to the image, last first, with all they lead to.
func (l *linker) keep(pending ...reference) error {
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if l.placements[next.symbol] != nil {
			continue
		}
		object, err := l.define(next)
		if err != nil {
			return err
		}
		if object != nil && object.Group != nil && l.placements[object.Group] == nil {
			delete(l.placements, next.symbol) // the group leads back here
			pending = append(pending, reference{object.Group, object})
		} else if object != nil {
			l.add(l.placements[next.symbol], object)
			pending = l.appendNeeds(pending, object)
		}
	}
	return nil
}

// define gives a symbol its placement, and returns its object if that is new to the image.
func (l *linker) define(r reference) (*Object, error) {
	if r.symbol.Origin != (byNameOnly{}) {
		if object, err := l.Resolve(r.symbol); object != nil || err != nil {
			l.placements[r.symbol] = &placement{}
			return object, err
		}
	}
	p, seen := l.byName[r.symbol.Name]
	if !seen {
		p = &placement{}
		l.byName[r.symbol.Name] = p
	}
	l.placements[r.symbol] = p
	if seen {
		return nil, nil
	}
	if r.symbol.Name == ExceptionTable {
		// It is filled in once code has its addresses.
		return &Object{Symbol: r.symbol, Section: ReadOnly, Align: 8}, nil
	}
	if l.Platform.Define != nil {
		if object := l.Platform.Define(r.symbol.Name, l.lookup); object != nil {
			l.placements[object.Symbol] = p
			return object, nil
		}
	}
	if r.from == nil {
		return nil, fmt.Errorf("link: %s is undefined", r.symbol.Name)
	}
	return nil, fmt.Errorf("link: %s, which %s needs, is undefined", r.symbol.Name, r.from.Symbol.Name)
}

func (l *linker) add(p *placement, object *Object) {
	p.object = object
	members := &l.sections[object.Section].members
	*members = append(*members, p)
}

// appendNeeds adds what object leads to, so that its first reference is last.
func (l *linker) appendNeeds(pending []reference, object *Object) []reference {
	first := len(pending)
	for symbol := range object.Needs {
		if l.placements[symbol] == nil {
			pending = append(pending, reference{symbol, object})
		}
	}
	slices.Reverse(pending[first:])
	return pending
}
