package describe

import (
	"cmp"
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// descriptor writes an abi.Type, its dispatch table, and then all that it points to.
func (w *World) descriptor(symbol *ir.Symbol, n *numbered) *link.Object {
	var layout abi.Type
	t, parts := n.Type.Type, n.Parts()
	o := link.NewData(symbol, link.ReadOnly, int(unsafe.Sizeof(layout))+len(n.table)*entrySize, wordSize)
	for column, target := range n.table {
		o.PutAddress(unsafe.Sizeof(layout)+uintptr(column)*entrySize, link.Absolute32, target, 0)
	}
	w.putType(o, unsafe.Offsetof(layout.Self), t)
	w.putType(o, unsafe.Offsetof(layout.Parent), parts.Parent)
	w.putType(o, unsafe.Offsetof(layout.Element), parts.Element)
	o.PutAddress(unsafe.Offsetof(layout.Object), link.Absolute64, w.Of(symbols.TypeObject{Type: t}), 0)
	o.Put32(unsafe.Offsetof(layout.ID), uint32(n.id))
	putSet(o, unsafe.Offsetof(layout.Subtypes), n.subtypes)

	flags := category(t)
	// A type that cannot be loaded is here only as part of a name, and has no instances.
	types.Try(func() {
		if !t.IsOpen && (t.IsReference() || t.IsValueType()) && !t.IsInterface() {
			flags |= putInstanceLayout(o, t)
		}
	})
	o.Put32(unsafe.Offsetof(layout.Flags), flags)

	info := o.Grow(int(unsafe.Sizeof(abi.TypeInfo{})), wordSize)
	o.PutAddress(unsafe.Offsetof(layout.Info), link.Absolute64, symbol, int64(info))
	w.putInfo(o, info, n)
	return o
}

func category(t *types.Type) (flags uint32) {
	switch {
	case t.IsVector():
		flags = abi.CategoryVector
	case t.IsArray():
		flags = abi.CategoryArray
	case t.IsInterface():
		flags = abi.CategoryInterface
	case t.IsNullable():
		flags = abi.CategoryNullable
	case t.IsEnum():
		flags = abi.CategoryEnum
	case t.IsPrimitive():
		flags = abi.CategoryPrimitive
	case t.IsValueType():
		flags = abi.CategoryStruct
	}
	switch {
	case t.IsGenericDefinition():
		flags |= abi.IsGenericDefinition
	case t.Definition != nil && t.Args != nil:
		flags |= abi.IsInstantiation
	}
	if t.IsByRefLike() {
		flags |= abi.IsByRefLike
	}
	return flags
}

// putInstanceLayout writes the size and references of t's objects, and returns the flags that go with them.
func putInstanceLayout(o *link.Object, t *types.Type) (flags uint32) {
	var layout abi.Type
	size, references := t.Layout().Size, t.Layout().References
	switch component := t.ComponentSize(); {
	case t.IsArray():
		flags, size, references = abi.HasComponentSize|uint32(component), t.DataOffset(), t.Elem.Storage().References
	case component != 0:
		flags = abi.HasComponentSize | uint32(component)
	case t.IsValueType():
		size, references = abi.FieldsOffset+t.Storage().Size, slices.Clone(references)
		for i := range references {
			references[i].Offset += abi.FieldsOffset
		}
	default:
		size = roundToWords(size)
	}
	o.Put32(unsafe.Offsetof(layout.BaseSize), uint32(size+wordSize))
	putRuns(o, unsafe.Offsetof(layout.References), references)
	if t.IsNullable() {
		o.Put32(unsafe.Offsetof(layout.NullableValueOffset), uint32(t.Field("value").Offset()))
		o.Put32(unsafe.Offsetof(layout.NullableValueSize), uint32(t.Args[0].Storage().Size))
	}

	if references != nil {
		flags |= abi.ContainsReferences
	}
	if t.Finalizer() != nil {
		flags |= abi.HasFinalizer
	}
	if flags&abi.HasComponentSize == 0 && t.DefaultConstructor() != nil {
		flags |= abi.HasDefaultConstructor
	}
	return flags
}

// putSet writes an abi.TypeSet of ids, which rise.
func putSet(o *link.Object, offset uintptr, ids []int) {
	var set abi.TypeSet
	first, count := ids[0], ids[len(ids)-1]-ids[0]+1
	o.Put32(offset+unsafe.Offsetof(set.First), uint32(first))
	o.Put32(offset+unsafe.Offsetof(set.Count), uint32(count))
	if count == len(ids) {
		return
	}
	encode := flatBits
	if count > abi.MaxFlatSet {
		encode = pagedBits
	}
	bits := encode(ids)
	start := o.Grow(len(bits), 2)
	copy(o.Bytes[start:], bits)
	o.PutAddress(offset+unsafe.Offsetof(set.Bits), link.Absolute64, o.Symbol, int64(start))
}

func flatBits(ids []int) []byte {
	bits := make([]byte, (ids[len(ids)-1]-ids[0])/8+1)
	for _, id := range ids {
		bits[(id-ids[0])/8] |= 1 << ((id - ids[0]) % 8)
	}
	return bits
}

// pagedBits returns the directory, the empty page, and then the others.
func pagedBits(ids []int) []byte {
	pages := (ids[len(ids)-1]-ids[0])/abi.SetPageTypes + 1
	empty := (2*pages + abi.SetPageSize - 1) / abi.SetPageSize
	bits := make([]byte, (empty+1)*abi.SetPageSize)
	for page := range pages {
		binary.LittleEndian.PutUint16(bits[2*page:], uint16(empty))
	}
	last := -1
	for _, id := range ids {
		page, index := (id-ids[0])/abi.SetPageTypes, (id-ids[0])%abi.SetPageTypes
		if page != last {
			binary.LittleEndian.PutUint16(bits[2*page:], uint16(len(bits)/abi.SetPageSize))
			bits, last = extend(bits, len(bits)+abi.SetPageSize), page
		}
		bits[len(bits)-abi.SetPageSize+index/8] |= 1 << (index % 8)
	}
	return bits
}

func (w *World) putInfo(o *link.Object, at uintptr, n *numbered) {
	var info abi.TypeInfo
	t, parts := n.Type.Type, n.Parts()
	o.Bytes[at+unsafe.Offsetof(info.ElementType)] = byte(t.Kind)
	o.Bytes[at+unsafe.Offsetof(info.Rank)] = byte(t.Rank)
	if n.Allocated {
		o.Bytes[at+unsafe.Offsetof(info.Allocated)] = 1
	}
	w.putType(o, at+unsafe.Offsetof(info.Declaring), parts.Declaring)
	w.putType(o, at+unsafe.Offsetof(info.Definition), parts.Definition)
	w.putTypes(o, at+unsafe.Offsetof(info.Arguments), parts.Arguments)
	w.putTypes(o, at+unsafe.Offsetof(info.Interfaces), n.KeptInterfaces)
	o.PutAddress(at+unsafe.Offsetof(info.Constructor), link.Absolute64, n.Constructor, 0)
	o.PutAddress(at+unsafe.Offsetof(info.Initializer), link.Absolute64, n.ClassInit, 0)
	o.PutAddress(at+unsafe.Offsetof(info.Members), link.Absolute64, recordOf(w, w.graph.Reflection.Type(t)), 0)

	d := cmp.Or(t.Definition, t.Declaring)
	if d == nil {
		return
	}
	assembly := d.Assembly
	if assembly == w.Runtime {
		assembly = w.Types.CoreLib
	}
	o.PutAddress(at+unsafe.Offsetof(info.Assembly), link.Absolute64, w.Of(symbols.Assembly{Assembly: assembly}), 0)
	if t.Declaring != nil {
		o.PutString(at+unsafe.Offsetof(info.Name), t.Name)
		o.Bytes[at+unsafe.Offsetof(info.Rank)] = byte(t.Position())
		if t.Kind == metadata.ElementVar {
			o.Put32(at+unsafe.Offsetof(info.Attributes), uint32(d.Params[t.Position()].Flags))
		}
		return
	}
	o.Put32(at+unsafe.Offsetof(info.Token), uint32(d.Token))
	o.PutAddress(at+unsafe.Offsetof(info.CustomAttributes), link.Absolute64, w.attributesOf(d.Assembly, d.Token), 0)
	o.Put32(at+unsafe.Offsetof(info.Attributes), uint32(d.Flags))
	if t.Args == nil {
		o.PutString(at+unsafe.Offsetof(info.Name), d.Name)
		o.PutString(at+unsafe.Offsetof(info.Namespace), d.Namespace)
	}
	if t.IsEnum() {
		putEnum(o, at, t)
	}
	o.PutAddress(at+unsafe.Offsetof(info.NativeLayout), link.Absolute64, recordOf(w, w.graph.Reflection.NativeLayout(t)), 0)
}

func putEnum(o *link.Object, at uintptr, t *types.Type) {
	var info abi.TypeInfo
	if _, ok := t.Definition.Attribute("System", "FlagsAttribute"); ok {
		o.Bytes[at+unsafe.Offsetof(info.IsFlags)] = 1
	}
	var members []abi.EnumMember
	for _, field := range t.Fields() {
		if constant, ok := field.Assembly().File.Constant(field.Token); ok && field.Flags&metadata.FieldLiteral != 0 {
			unused := 64 - 8*t.Storage().Size
			members = append(members, abi.EnumMember{Name: field.Name, Value: constant.Bits() << unused >> unused})
		}
	}
	slices.SortStableFunc(members, func(a, b abi.EnumMember) int { return cmp.Compare(a.Value, b.Value) })
	at = o.PutSlice(at+unsafe.Offsetof(info.Enum), len(members), unsafe.Sizeof(abi.EnumMember{}))
	for _, member := range members {
		o.PutString(at+unsafe.Offsetof(member.Name), member.Name)
		o.Put64(at+unsafe.Offsetof(member.Value), member.Value)
		at += unsafe.Sizeof(member)
	}
}
