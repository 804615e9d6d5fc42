// Package preinit runs static constructors while compiling. One that touches
// only its own statics and the objects it makes gives the same result whenever
// it runs, so the image can hold that result. Its type then needs no checks,
// and its readonly fields are constants. Any other stays lazy.
//
// It may import aot/symbols, aot/types, aot/metadata, ir and korlib/abi. Start
// with Evaluator.Statics.
package preinit

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// An Evaluator runs a program's static constructors. It is safe for concurrent use.
type Evaluator struct {
	table   *symbols.Table
	imports func(*ir.Symbol) *ir.Func
	bodies  sync.Map // *ir.Symbol to *ir.Func
	results sync.Map // *types.Type to Statics
}

// New returns an Evaluator. The IR that imports gives must not itself rely on the Evaluator.
func New(table *symbols.Table, imports func(*ir.Symbol) *ir.Func) *Evaluator {
	return &Evaluator{table: table, imports: imports}
}

// Statics are the fields that a static constructor touched, as it left them.
type Statics map[*types.Field]*symbols.Contents

// Statics returns the outcome of t's static constructor, or nil if there is none or it must run in the program.
func (e *Evaluator) Statics(t *types.Type) Statics { return e.statics(t, nil) }

// Every constructor on a cycle fails, whichever is asked about first.
func (e *Evaluator) statics(t *types.Type, running []*types.Type) Statics {
	if known, ok := e.results.Load(t); ok {
		return known.(Statics)
	}
	if slices.Contains(running, t) || t.Depth > types.MaxDepth {
		return nil
	}
	var statics Statics
	if constructor := t.Initializer(); constructor != nil {
		m := e.newMachine(t.Name, append(slices.Clip(running), t))
		m.attempt(func() {
			m.call(e.table.Of(symbols.Method{Method: constructor}), nil)
			statics = m.freezeStatics(t)
		})
	}
	known, _ := e.results.LoadOrStore(t, statics)
	return known.(Statics)
}

// Object runs a function that makes an object, and returns that as part of the image, or nil.
func (e *Evaluator) Object(f *ir.Func) (object *ir.Symbol) {
	m := e.newMachine(f.Symbol.Name, []*types.Type{nil})
	m.attempt(func() { object = m.freeze(m.run(f, nil)[0].base) })
	return object
}

func (e *Evaluator) body(symbol *ir.Symbol) *ir.Func {
	f, ok := e.bodies.Load(symbol)
	if !ok {
		f, _ = e.bodies.LoadOrStore(symbol, e.imports(symbol))
	}
	return f.(*ir.Func)
}

func (m *machine) freezeStatics(t *types.Type) Statics {
	statics := Statics{}
	for _, field := range t.Fields() {
		storage := m.own[field]
		if storage == nil {
			continue
		}
		// An object in the image never dies. Through a weak reference, a program could tell.
		if !isReadOnly(field) && !field.Assembly().IsFramework {
			for _, pointer := range storage.pointers {
				require(pointer.base.object == nil || !pointer.base.writable)
			}
		}
		statics[field] = &symbols.Contents{Constant: isReadOnly(field)}
		m.fill(statics[field], storage)
	}
	return statics
}

// freeze returns the symbol of memory that outlives the constructor.
func (m *machine) freeze(b *block) *ir.Symbol {
	if b.symbol == nil {
		require(b.object != nil) // not a frame
		m.frozen++
		contents := &symbols.Contents{Name: fmt.Sprintf("object %d of %s", m.frozen, m.name), Type: b.object, Constant: isImmutable(b.object)}
		b.symbol = m.table.Of(symbols.Frozen{Contents: contents})
		m.fill(contents, b)
	}
	return b.symbol
}

func (m *machine) fill(contents *symbols.Contents, b *block) {
	contents.Bytes = b.bytes
	for _, offset := range slices.Sorted(maps.Keys(b.pointers)) {
		pointer := b.pointers[offset]
		contents.Pointers = append(contents.Pointers, symbols.Pointer{Offset: offset, Target: m.freeze(pointer.base), Addend: pointer.bits})
	}
}

func isReadOnly(field *types.Field) bool { return field.Flags&metadata.FieldInitOnly != 0 }

// canFreeze reports whether objects of t may lie in the image. The write
// barrier works only in the heap, so their references must never change.
func canFreeze(t *types.Type) bool {
	return t.IsDelegate() || t.Layout().References == nil ||
		!t.IsValueType() && everyField(t, func(f *types.Field) bool { return isReadOnly(f) || f.Type().Storage().References == nil })
}

// isImmutable trusts only the framework's readonly fields. A program may set its own by reflection, as serializers do.
func isImmutable(t *types.Type) bool {
	return t.IsDelegate() || !t.IsArray() && !t.IsValueType() && everyField(t, func(f *types.Field) bool { return isReadOnly(f) && f.Assembly().IsFramework })
}

func everyField(t *types.Type, holds func(*types.Field) bool) bool {
	for ancestor := range t.Ancestors {
		if slices.ContainsFunc(ancestor.InstanceFields(), func(f *types.Field) bool { return !holds(f) }) {
			return false
		}
	}
	return true
}
