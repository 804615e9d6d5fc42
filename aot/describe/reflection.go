package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/reflection"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// The kernel never reads reflection's records, so their layouts are those of
// the structs in korlib/managed/Reflection/Records.cs, and fields go by name.

// A record is one of those structs, being written.
type record struct {
	*World
	object *link.Object
	layout *types.Type
	at     uintptr
}

func (w *World) recordType(name string) *types.Type {
	return w.Runtime.Find(types.RuntimeNamespace + "." + name).Type
}

func (w *World) newRecord(symbol *ir.Symbol, name string) record {
	layout := w.recordType(name)
	return record{w, link.NewData(symbol, link.ReadOnly, layout.Storage().Size, wordSize), layout, 0}
}

func (r record) offset(field string) uintptr { return r.at + uintptr(r.layout.Field(field).Offset()) }

func (r record) number(field string, n uint32) { r.object.Put32(r.offset(field), n) }

// list adds room for count items to the object, makes r the RecordList of them, and returns the offset of the first.
func (r record) list(count, size, align int) uintptr {
	if count == 0 {
		return 0
	}
	first := r.object.Grow(count*size, align)
	r.object.PutAddress(r.offset("_address"), link.Absolute32, r.object.Symbol, int64(first))
	r.number("Length", uint32(count))
	return first
}

func (r record) putBytes(data []byte) {
	first := r.list(len(data), 1, 1)
	copy(r.object.Bytes[first:], data)
}

func (r record) putText(text string) { r.inner("Utf8").putBytes([]byte(text)) }

func (r record) text(field, text string) { r.inner(field).putText(text) }

func (r record) address(field string, symbol *ir.Symbol) {
	r.object.PutAddress(r.offset(field), link.Absolute64, symbol, 0)
}

func (r record) typ(field string, t *types.Type) { r.putType(r.object, r.offset(field), t) }

func (r record) inner(field string) record {
	return record{r.World, r.object, r.layout.Field(field).Type(), r.offset(field)}
}

// putEach writes a field that is a list of records.
func putEach[T any](r record, field string, items []T, put func(record, T)) {
	element := r.layout.Field(field).Type().Args[0]
	size := uintptr(element.Storage().Size)
	first := r.inner(field).list(len(items), int(size), wordSize)
	for i, item := range items {
		put(record{r.World, r.object, element, first + uintptr(i)*size}, item)
	}
}

// putLinks writes a field that is a list of the addresses of other records.
func putLinks[T subject](r record, field string, items []T) {
	putEach(r, field, items, func(slot record, item T) { r.object.PutAddress(slot.at, link.Absolute64, recordOf(r.World, item), 0) })
}

func (r record) types(field string, list []*types.Type) {
	putEach(r, field, list, func(slot record, t *types.Type) { r.putType(r.object, slot.at, t) })
}

type subject interface {
	comparable
	fmt.Stringer
}

// recordOf returns the symbol of a record, or nil for nil.
func recordOf[T subject](w *World, item T) *ir.Symbol {
	var absent T
	if item == absent {
		return nil
	}
	return w.Of(symbols.Record{Subject: item})
}

func (w *World) attributesOf(assembly *types.Assembly, token metadata.Token) *ir.Symbol {
	return recordOf(w, w.graph.Reflection.Attributes(reflection.Attributed{Assembly: assembly, Token: token}))
}

// handle writes what ldtoken gives for a member: an object whose one field is the member's record.
func (w *World) handle(symbol *ir.Symbol, member fmt.Stringer) *link.Object {
	o := w.newInstance(symbol, w.Types.Object, wordSize)
	switch member := member.(type) {
	case *types.Method:
		o.PutAddress(wordSize, link.Absolute64, recordOf(w, w.graph.Reflection.Method(member)), 0)
	case *types.Field:
		o.PutAddress(wordSize, link.Absolute64, recordOf(w, w.graph.Reflection.Field(member)), 0)
	}
	return o
}

func (w *World) record(symbol *ir.Symbol, of fmt.Stringer) *link.Object {
	var r record
	switch of := of.(type) {
	case *reflection.Type:
		r = w.newRecord(symbol, "TypeRecord")
		r.putMembers(of)
	case *reflection.Method:
		r = w.newRecord(symbol, "MethodRecord")
		r.putMethod(of)
	case *reflection.Field:
		r = w.newRecord(symbol, "FieldRecord")
		r.putField(of)
	case *reflection.Attributes:
		r = w.newRecord(symbol, "AttributeList")
		putEach(r, "Items", of.List, record.putAttribute)
	case *reflection.NativeLayout:
		r = w.newRecord(symbol, "NativeLayoutRecord")
		r.putNativeLayout(of)
	case *reflection.Assembly:
		r = w.newRecord(symbol, "AssemblyRecord")
		r.putAssembly(of)
	}
	return r.object
}

func (r record) putAssembly(a *reflection.Assembly) {
	r.text("TypeNames", "\n"+strings.Join(a.TypeNames, "\n")+"\n")
	r.text("ModuleName", a.File.ModuleName())
	id := a.File.ModuleVersionID()
	r.inner("ModuleVersionId").putBytes(id[:])
	r.address("ModuleAttributes", r.attributesOf(a.Assembly, metadata.TableModule.Token(1)))
	putEach(r, "References", slices.Collect(a.File.Rows(metadata.TableAssemblyRef).All()), func(r record, reference metadata.Token) {
		r.putText(displayName(a.File.AssemblyRef(reference)))
	})
	r.types("Types", a.Types)
	if a.File.EntryPoint() != 0 {
		r.address("EntryPoint", recordOf(r.World, r.graph.Reflection.Method(a.Method(a.File.EntryPoint(), types.Context{}))))
	}
	if a.Assembly == r.entry {
		putLinks(r, "AllMethods", r.graph.Reflection.Methods())
	}
}

func (r record) putMembers(t *reflection.Type) {
	putLinks(r, "Methods", t.Methods)
	putLinks(r, "Fields", t.Fields)
	putAssociation := func(r record, a reflection.Association) {
		r.text("Name", a.Name)
		r.number("Token", uint32(a.Token))
		r.number("Flags", uint32(a.Flags))
		r.typ("Type", a.Type)
		r.address("First", recordOf(r.World, a.First))
		r.address("Second", recordOf(r.World, a.Second))
		r.address("Third", recordOf(r.World, a.Third))
		r.address("Attributes", r.attributesOf(t.Definition.Assembly, a.Token))
	}
	putEach(r, "Properties", t.Properties, putAssociation)
	putEach(r, "Events", t.Events, putAssociation)
	r.types("Nested", t.Nested)
	r.address("Shuffle", t.Shuffle)
	r.address("Spreader", t.Spreader)
	putEach(r, "InterfaceMap", t.InterfaceMap, func(r record, entry reflection.Implementation) {
		r.address("Declared", recordOf(r.World, entry.Declared))
		r.address("Target", recordOf(r.World, entry.Target))
	})
	if d := t.Definition; d != nil {
		layout := d.Assembly.File.ClassLayout(d.Token)
		r.number("Packing", uint32(layout.Packing))
		r.number("Size", uint32(layout.Size))
	}
	if p := t.Parameter; p != nil {
		r.number("ParameterFlags", uint32(p.Flags))
		r.address("DeclaringMethod", recordOf(r.World, p.Method))
		r.flag("HasConstraints", p.HasConstraints)
		r.types("Constraints", p.Constraints)
	}
}

func (r record) putMethod(m *reflection.Method) {
	assembly := m.Owner.Assembly
	r.text("Name", m.Name)
	r.typ("Owner", m.Type)
	r.number("Token", uint32(m.Token))
	r.number("Flags", uint32(m.Flags))
	r.number("ImplementationFlags", uint32(m.ImplFlags))
	r.address("Attributes", r.attributesOf(assembly, m.Token))
	putEach(r, "Parameters", m.Parameters, func(r record, p reflection.Parameter) {
		r.text("Name", p.Name)
		r.typ("Type", p.Type)
		r.number("Token", uint32(p.Token))
		r.number("Flags", uint32(p.Flags))
		r.constant("Default", p.Default)
		putEach(r, "Modifiers", p.Modifiers, record.putModifier)
		r.address("Attributes", r.attributesOf(assembly, p.Token))
	})
	r.types("Arguments", m.Arguments)
	r.address("Generic", recordOf(r.World, m.Generic))
	putLinks(r, "Instances", m.Instances)
	r.address("Invoker", m.Invoker)
	r.address("Code", m.Code)
	r.address("Entry", m.Entry)
}

func (r record) putField(f *reflection.Field) {
	r.text("Name", f.Name)
	r.typ("Owner", f.Owner)
	r.typ("Type", f.FieldType)
	r.number("Token", uint32(f.Token))
	r.number("Flags", uint32(f.Flags))
	r.address("Attributes", r.attributesOf(f.Assembly(), f.Token))
	r.constant("Constant", f.Constant)
	putEach(r, "Modifiers", f.Modifiers, record.putModifier)
	r.address("Initializer", f.Initializer)
	switch {
	case f.IsThreadStatic() && f.IsStatic():
		r.address("ThreadOffset", f.Storage)
	case f.IsStatic():
		r.address("Storage", f.Storage)
	case !f.Owner.IsOpen:
		types.Try(func() { r.number("Offset", uint32(f.Offset())) })
	}
}

func (r record) putAttribute(a reflection.Attribute) {
	r.address("Constructor", recordOf(r.World, a.Constructor))
	putEach(r, "Fixed", a.Fixed, record.putValue)
	putEach(r, "Named", a.Named, func(r record, named reflection.NamedValue) {
		r.text("Name", named.Name)
		r.flag("IsField", named.IsField)
		r.inner("Value").putValue(named.Value)
	})
}

func (r record) flag(field string, value bool) {
	if value {
		r.object.Bytes[r.offset(field)] = 1
	}
}

func (r record) putModifier(m reflection.Modifier) {
	r.typ("Type", m.Type)
	r.flag("IsRequired", m.IsRequired)
}

func (r record) constant(field string, v *reflection.Value) {
	if v != nil {
		putEach(r, field, []reflection.Value{*v}, record.putValue)
	}
}

func (r record) putValue(v reflection.Value) {
	r.typ("Type", v.Type)
	r.flag("IsNull", v.IsNull)
	r.object.Put64(r.offset("Bits"), v.Bits)
	r.address("Text", v.Text)
	r.typ("Target", v.Target)
	putEach(r, "Elements", v.Elements, record.putValue)
}

func (r record) putNativeLayout(layout *reflection.NativeLayout) {
	r.number("Size", uint32(layout.Size))
	putEach(r, "Parts", layout.Parts, record.putNativePart)
	putEach(r, "Fields", layout.Fields, func(r record, field reflection.NativeField) {
		r.text("Name", field.Name)
		r.number("Offset", uint32(field.Offset))
	})
}

func (r record) putNativePart(part reflection.NativePart) {
	r.number("Conversion", uint32(part.Conversion))
	r.number("Managed", uint32(part.Managed))
	r.number("Native", uint32(part.Native))
	r.number("Size", uint32(part.Size))
	r.number("Count", uint32(part.Count))
	r.typ("Array", part.Array)
	putEach(r, "Element", part.Element, record.putNativePart)
}
