// Package describe writes the data of a managed program, once reach has found
// all of it: type descriptors and dispatch tables, statics, literals, and what
// the kernel is told. The layouts are korlib/abi's.
//
// It may import aot/cil, aot/reach, aot/reflection, aot/symbols, aot/types, aot/metadata, aot/link, ir
// and korlib/abi. Start with New, then Object.
package describe

import (
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/reach"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// The kernel's variables that a World fills in, besides korlib's exports.
const (
	ProgramName  = "abi.Program"
	LiteralsName = "abi.Literals"
)

const wordSize = 8

// A World is a program with its types, slots and thread statics numbered. It no longer changes.
type World struct {
	*cil.Frontend
	graph      *reach.Graph
	entry      *types.Assembly
	properties map[string]string

	ordered     []*numbered // by ID
	numbers     map[*types.Type]*numbered
	slotOffsets map[*types.Method]int

	threadOffsets map[*ir.Symbol]int
	threadSize    int
	threadRoots   []abi.ReferenceRun
}

// New numbers what graph holds.
func New(frontend *cil.Frontend, graph *reach.Graph, entry *types.Assembly, properties map[string]string) *World {
	w := &World{Frontend: frontend, graph: graph, entry: entry, properties: properties}
	w.numberTypes()
	w.collectSubtypes()
	w.placeSlots()
	w.placeThreadStatics()
	return w
}

func roundToWords(size int) int { return (size + wordSize - 1) &^ (wordSize - 1) }

// Object defines a symbol of managed data. It is safe for concurrent use.
func (w *World) Object(symbol *ir.Symbol) *link.Object {
	switch origin := symbol.Origin.(type) {
	case symbols.Descriptor:
		return w.descriptor(symbol, w.numbered(origin.Type))
	case symbols.TypeObject:
		o := w.newInstance(symbol, w.Types.Core("System.RuntimeType"), wordSize)
		w.putType(o, abi.FieldsOffset, origin.Type)
		return o
	case symbols.Singleton:
		return w.newInstance(symbol, origin.Type, 0)
	case symbols.Handle:
		return w.handle(symbol, origin.Member)
	case symbols.Record:
		return w.record(symbol, origin.Subject)
	case symbols.Literal:
		return w.filled(symbol, &symbols.Contents{Type: w.Types.String, Bytes: origin.Bytes(), Constant: true}, wordSize)
	case symbols.Frozen:
		return w.filled(symbol, origin.Contents, wordSize)
	case symbols.ClassInit:
		var layout abi.ClassInit
		o := link.NewData(symbol, link.Data, int(unsafe.Sizeof(layout)), wordSize)
		w.putType(o, unsafe.Offsetof(layout.Type), origin.Type)
		o.PutAddress(unsafe.Offsetof(layout.Constructor), link.Absolute64, w.Of(symbols.Method{Method: origin.Initializer()}), 0)
		return o
	case symbols.Static:
		return w.static(symbol, origin.Field)
	case symbols.SharedData:
		return w.filled(symbol, &symbols.Contents{Bytes: origin.Bytes}, wordSize)
	case symbols.StaticNumbers:
		return w.staticNumbers(symbol, origin.Type)
	case symbols.ThreadStatic, symbols.TailArgument:
		return number(symbol, w.threadOffsets[symbol])
	case symbols.TableOffset:
		return number(symbol, w.slotOffsets[origin.Method])
	case symbols.Assembly:
		return w.assembly(symbol, origin.Assembly)
	case symbols.Linked:
		return w.linked(symbol, origin.Name)
	}
	return nil
}

// newInstance starts an object that lies in the image. It is writable because its header holds its lock.
func (w *World) newInstance(symbol *ir.Symbol, t *types.Type, fields int) *link.Object {
	o := link.NewData(symbol, link.Data, roundToWords(abi.FieldsOffset+fields), wordSize)
	o.PutAddress(0, link.Absolute32, w.Of(symbols.Descriptor{Type: t}), 0)
	return o
}

func (w *World) putType(o *link.Object, offset uintptr, t *types.Type) {
	if t != nil {
		o.PutAddress(offset, link.Absolute64, w.Of(symbols.Descriptor{Type: t}), 0)
	}
}

func (w *World) putTypes(o *link.Object, offset uintptr, list []*types.Type) {
	first := o.PutSlice(offset, len(list), wordSize)
	for i, t := range list {
		w.putType(o, first+uintptr(i)*wordSize, t)
	}
}

func number(symbol *ir.Symbol, n int) *link.Object {
	o := link.NewData(symbol, link.ReadOnly, 4, 4)
	o.Put32(0, uint32(n))
	return o
}

func (w *World) filled(symbol *ir.Symbol, contents *symbols.Contents, align int) *link.Object {
	o := link.NewData(symbol, link.Data, len(contents.Bytes), align)
	o.Constant = contents.Constant
	copy(o.Bytes, contents.Bytes)
	if contents.Type != nil {
		o.PutAddress(0, link.Absolute32, w.Of(symbols.Descriptor{Type: contents.Type}), 0)
	}
	for _, pointer := range contents.Pointers {
		o.PutAddress(uintptr(pointer.Offset), link.Absolute64, pointer.Target, pointer.Addend)
	}
	return o
}

func (w *World) linked(symbol *ir.Symbol, name string) *link.Object {
	switch name {
	case ProgramName:
		return w.program(symbol)
	case LiteralsName:
		return w.literals(symbol)
	}
	o := link.NewData(symbol, link.ReadOnly, wordSize, wordSize)
	o.PutAddress(0, link.Absolute64, w.Of(symbols.Method{Method: w.Exports[name]}), 0)
	return o
}

func (w *World) literals(symbol *ir.Symbol) *link.Object {
	literals := slices.DeleteFunc(slices.Clone(w.graph.Nodes), func(node *reach.Node) bool {
		_, ok := node.Symbol.Origin.(symbols.Literal)
		return !ok
	})
	o := link.NewData(symbol, link.ReadOnly, int(unsafe.Sizeof(abi.Literals)), wordSize)
	first := o.PutSlice(0, len(literals), wordSize)
	for i, node := range literals {
		o.PutAddress(first+uintptr(i)*wordSize, link.Absolute64, node.Symbol, 0)
	}
	return o
}

func (w *World) program(symbol *ir.Symbol) *link.Object {
	var layout abi.ProgramInfo
	o := link.NewData(symbol, link.ReadOnly, int(unsafe.Sizeof(layout)), wordSize)
	w.putStaticRoots(o, unsafe.Offsetof(layout.StaticRoots))
	putRuns(o, unsafe.Offsetof(layout.ThreadRoots), w.threadRoots)
	o.Put64(unsafe.Offsetof(layout.ThreadStaticsSize), uint64(w.threadSize))

	all := make([]*types.Type, len(w.ordered))
	for i, t := range w.ordered {
		all[i] = t.Type.Type
	}
	w.putTypes(o, unsafe.Offsetof(layout.Types), all)
	o.PutAddress(unsafe.Offsetof(layout.Entry), link.Absolute64, w.Of(symbols.Assembly{Assembly: w.entry}), 0)

	var property abi.Property
	at := o.PutSlice(unsafe.Offsetof(layout.Properties), len(w.properties), unsafe.Sizeof(property))
	for _, name := range slices.Sorted(maps.Keys(w.properties)) {
		o.PutString(at+unsafe.Offsetof(property.Name), name)
		o.PutString(at+unsafe.Offsetof(property.Value), w.properties[name])
		at += unsafe.Sizeof(property)
	}

	fieldOffset := func(owner, name string) uint64 { return uint64(w.Types.Core(owner).Field(name).Offset()) }
	o.Put64(unsafe.Offsetof(layout.ExceptionTraceOffset), fieldOffset("System.Exception", "_stackTrace"))
	o.Put64(unsafe.Offsetof(layout.WrappedObjectOffset), fieldOffset(types.CompilerServices+".RuntimeWrappedException", "_wrappedException"))
	return o
}

func putRuns(o *link.Object, offset uintptr, runs []abi.ReferenceRun) (first uintptr) {
	first = o.PutSlice(offset, len(runs), unsafe.Sizeof(abi.ReferenceRun{}))
	for i, run := range runs {
		at := first + uintptr(i)*unsafe.Sizeof(run)
		o.Put32(at+unsafe.Offsetof(run.Offset), run.Offset)
		o.Put32(at+unsafe.Offsetof(run.Count), run.Count)
	}
	return first
}

func (w *World) numbered(t *types.Type) *numbered {
	n := w.numbers[t]
	if n == nil {
		panic(fmt.Sprintf("describe: the first phase did not reach the type %s", t))
	}
	return n
}
