package unwind

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"unsafe"

	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// The classes of the made-up program. Each is the parent of those that follow it, up to its last descendant.
var exceptionClass, ioClass, fileClass, formatClass, wrapperClass, stringClass *abi.Type

// infos keeps the classes' names alive, since Go's collector cannot see the classes.
var infos []*abi.TypeInfo

func TestMain(m *testing.M) {
	const classes = abi.FixedSpaceStart
	if err := flag.Set("rapid.seed", "1"); err != nil || !machine.ReserveAt(classes, abi.PageSize) || !machine.Commit(classes, abi.PageSize) {
		panic("cannot set up")
	}
	class := func(name string, descendants uint32) *abi.Type {
		id := uint32(len(infos))
		infos = append(infos, &abi.TypeInfo{Name: name})
		t := magic.At[abi.Type](classes + magic.Address(id)*256)
		*t = abi.Type{BaseSize: 32, ID: id, Subtypes: abi.TypeSet{First: id, Count: 1 + descendants}, Info: infos[id]}
		return t
	}
	exceptionClass, ioClass, fileClass = class("Exception", 4), class("IO", 1), class("File", 0)
	formatClass, wrapperClass, stringClass = class("Format", 0), class("Wrapper", 0), class("String", 0)
	segment := class("TraceSegment", 0)
	segment.Flags, segment.BaseSize = abi.HasComponentSize|4, uint32(abi.TraceDataOffset)+8
	abi.Program.ExceptionTraceOffset, abi.Program.WrappedObjectOffset = 8, 16
	Start(segment, wrapperClass)

	sched.HostThread(false)
	if !heap.Start() {
		panic("cannot start the heap")
	}
	os.Exit(m.Run())
}

// A clause is an exception handling clause as a test writes it.
type clause struct {
	name    string
	kind    ehtable.Kind
	class   *abi.Type
	unwraps bool
	filter  func(exception abi.Object) (verdict uintptr, thrown abi.Object)
}

// A frame is a method that is stopped at its one call, inside clauses, innermost first.
type frame struct {
	name    string
	hidden  bool
	clauses []clause
}

func (f *frame) Describe() encode.Description {
	return encode.Description{Type: "Program", Name: f.name, Parameters: "()", Hidden: f.hidden}
}

func (f *frame) Line(int32) (string, int) { return "app.cs", 7 }

func try(name string, clauses ...clause) *frame { return &frame{name: name, clauses: clauses} }
func catch(name string, class *abi.Type) clause { return clause{name: name, class: class} }
func finally(name string) clause                { return clause{name: name, kind: ehtable.Finally} }

func filter(name string, verdict uintptr) clause {
	return clause{name: name, kind: ehtable.Filter, filter: func(abi.Object) (uintptr, abi.Object) { return verdict, 0 }}
}

// A world is a made-up stack, the tables for it, and a record of the managed code that has run.
type world struct {
	frames  []*frame
	links   []frameLink // links[0] is Throw's own, and links[i+1] that of frames[i]
	methods map[*frame]ehtable.Address
	clauses map[uintptr]clause // by the address of the pad or filter
	events  []string
}

const (
	callEnd          = 0x15 // in each method
	firstPad         = 0x20
	environmentDepth = 24
)

// newWorld lays out frames, innermost first. One that is given twice is a recursion.
func newWorld(frames ...*frame) *world {
	w := &world{frames: frames, methods: map[*frame]ehtable.Address{}, clauses: map[uintptr]clause{}}
	var placed []encode.Placed
	for _, f := range frames {
		if w.methods[f] == 0 {
			w.methods[f] = ehtable.Address(0x1000 + 0x100*len(placed))
			placed = append(placed, w.compile(f))
		}
	}
	tables := encode.Build(placed)
	for id := range tables.Clauses {
		tables.Clauses[id].Class, _ = tables.ClassSymbols[id].(ehtable.Address)
		tables.Clauses[id].Filter, _ = tables.FilterSymbols[id].(ehtable.Address)
	}
	Table = tables.Table

	w.links = make([]frameLink, len(frames)+1)
	for i, f := range frames {
		w.links[i] = frameLink{w.bp(i), uintptr(w.methods[f] + callEnd)}
	}
	magic.Host.Frame = magic.AddressOf(&w.links[0])
	magic.HostUpcall = w.runFilter
	machine.Host.Output[abi.Stderr].Reset()
	return w
}

func (w *world) compile(f *frame) encode.Placed {
	m := &encode.Method{Code: ehtable.Range{End: 0x100}, Frames: []encode.Frame{{Source: f}}}
	innermost := ehtable.NoClause
	for i, c := range slices.Backward(f.clauses) {
		pad := ehtable.Address(firstPad + i)
		row := encode.Clause{ExceptionHandlingClause: ehtable.ExceptionHandlingClause{
			Kind: c.kind, Unwraps: c.unwraps, Outer: innermost, Environment: -environmentDepth,
			Handler: ehtable.Range{Begin: pad, End: pad + 1},
		}}
		row.ClassSymbol, row.FilterSymbol = ehtable.Address(magic.AddressOf(c.class)), w.methods[f]+pad
		w.clauses[uintptr(w.methods[f]+pad)] = c
		innermost = m.AddClause(row)
	}
	m.AddSite(encode.Site{Code: ehtable.Range{Begin: callEnd - 5, End: callEnd}, Clause: innermost})
	return encode.Placed{Method: m, Address: w.methods[f]}
}

func (w *world) bp(depth int) magic.Address { return magic.AddressOf(&w.links[depth+1]) }

// note records that a clause of the frame at bp ran.
func (w *world) note(what string, c clause, bp magic.Address) {
	w.events = append(w.events, fmt.Sprintf("%s %s@%d", what, c.name, uintptr(bp-w.bp(0))/unsafe.Sizeof(frameLink{})))
}

func (w *world) runFilter(code, exception, environment uintptr) (uintptr, magic.Address) {
	w.note("ask", w.clauses[code], magic.Address(environment)+environmentDepth)
	return w.clauses[code].filter(abi.Object(exception))
}

// stopOf runs kernel code up to the point where it leaves: a Landing, or an exit.
func stopOf[Stop any](run func()) (stop Stop) {
	defer func() {
		value := recover()
		var ok bool
		if stop, ok = value.(Stop); !ok {
			panic(value)
		}
	}()
	run()
	return stop
}

// step runs up to the next landing, and records it.
func (w *world) step(run func()) magic.Landing {
	landing := stopOf[magic.Landing](run)
	w.note("enter", w.clauses[uintptr(landing.PC)], landing.BP)
	return landing
}

// finish plays the part of each finally, from landing on, until a handler is entered.
func (w *world) finish(landing magic.Landing) magic.Landing {
	for w.clauses[uintptr(landing.PC)].kind.CleansUp() {
		landing = w.step(func() { Resume(landing.A, landing.B, landing.C, landing.D) })
	}
	return landing
}

// throw throws a new exception from the innermost frame, and returns what its handler received.
func (w *world) throw(class *abi.Type) abi.Object {
	return w.finish(w.step(func() { Throw(heap.New(class, 0), 0) })).A
}

// trace names the frames of an exception's trace, with a mark before each rethrow.
func (w *world) trace(exception abi.Object) (names []string) {
	for address := *traceOf(exception); address != 0; {
		segment := magic.At[abi.TraceSegment](address)
		part := []string{"", "rethrown", "redispatched"}[segment.Join:][:min(1, segment.Join)]
		for _, ip := range unsafe.Slice(magic.At[uint32](address+magic.Address(abi.TraceDataOffset)), segment.Length) {
			var description Description
			Describe(PlaceAt(ip), &description)
			part = append(slices.Clip(part), description.Name)
		}
		names, address = append(part, names...), segment.Earlier
	}
	return names
}

func stderr() string { return machine.Host.Output[abi.Stderr].String() }
