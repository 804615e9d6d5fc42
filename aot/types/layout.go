package types

import (
	"cmp"
	"slices"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/korlib/abi"
)

// A Layout says how memory holds a value, or the fields of an object.
type Layout struct {
	Size, Align int
	// Scalars cover every byte that is not padding, in order and without
	// overlap. There are none if they would be more than maxScalars.
	Scalars    []Scalar
	References []abi.ReferenceRun // in order
	HasByRefs  bool

	offsets     []int // of the type's own fields
	endsInArray bool  // an inline one that holds references
}

// A Scalar is the smallest part of a value. Its Kind is that of a number, I for
// a pointer, Class for a reference, ByRef, or that of a vector.
type Scalar struct {
	Offset int
	Kind   metadata.ElementType
}

const (
	wordSize   = 8
	maxScalars = 16
	// maxSize is .NET's limit on a type's fields.
	maxSize = 1<<27 - 8
)

// ScalarKind returns the Kind of the one Scalar that is a t, or zero for a struct or void.
func (t *Type) ScalarKind() metadata.ElementType {
	switch t.Kind {
	case metadata.ElementValueType:
		if t.IsEnum() {
			return t.Underlying().ScalarKind()
		}
		return 0
	case metadata.ElementVoid:
		return 0
	case metadata.ElementBoolean:
		return metadata.ElementU1
	case metadata.ElementChar:
		return metadata.ElementU2
	case metadata.ElementU, metadata.ElementPtr, metadata.ElementFnPtr:
		return metadata.ElementI
	case metadata.ElementSZArray, metadata.ElementArray:
		return metadata.ElementClass
	case metadata.ElementVar, metadata.ElementMVar:
		Fail(InvalidProgram, "A generic parameter is used outside its method or type.")
	}
	return t.Kind
}

// SizeOf returns the size of a scalar.
func SizeOf(kind metadata.ElementType) int {
	switch kind {
	case metadata.ElementI1, metadata.ElementU1:
		return 1
	case metadata.ElementI2, metadata.ElementU2:
		return 2
	case metadata.ElementI4, metadata.ElementU4, metadata.ElementR4:
		return 4
	case Vector128Kind:
		return 16
	case Vector256Kind:
		return 32
	}
	return wordSize
}

var scalarLayouts = func() (layouts [metadata.ElementMVar]Layout) {
	for i := range layouts {
		kind := metadata.ElementType(i)
		layouts[i] = Layout{Size: SizeOf(kind), Align: SizeOf(kind), Scalars: []Scalar{{0, kind}}, HasByRefs: kind == metadata.ElementByRef}
	}
	layouts[metadata.ElementClass].References = []abi.ReferenceRun{{Count: 1}}
	return layouts
}()

// Storage returns the layout of a variable of type t.
func (t *Type) Storage() *Layout { return t.storage(0) }

func (t *Type) storage(depth int) *Layout {
	if kind := t.ScalarKind(); kind != 0 {
		return &scalarLayouts[kind]
	}
	return t.fieldLayout(depth)
}

// Layout returns the layout of t's fields: from the start of the object for a
// class, whose size is then not rounded up, and of the value for a struct.
func (t *Type) Layout() *Layout { return t.fieldLayout(0) }

// A member is a field being placed.
type member struct {
	*Layout
	field *Field
}

func (t *Type) fieldLayout(depth int) *Layout {
	return t.layout.get(func() *Layout {
		if depth > maxAncestry {
			t.Definition.refuse("it contains itself, or structs more than %d deep", maxAncestry)
		}
		layout := &Layout{Align: 1, offsets: make([]int, len(t.Fields()))}
		if t.IsReference() {
			layout.Size = abi.FieldsOffset
			if base := t.Base(); base != nil {
				inherited := base.fieldLayout(depth + 1)
				layout.Size, layout.References = inherited.Size, slices.Clone(inherited.References)
			}
		}
		var members []member
		for _, field := range t.InstanceFields() {
			members = append(members, member{field.Type().storage(depth + 1), field})
		}
		if t.Definition != nil {
			layout.place(t, members)
		}
		return layout
	})
}

func (l *Layout) place(t *Type, members []member) {
	d := t.Definition
	declared := d.Assembly.File.ClassLayout(d.Token)
	explicit := d.Flags&metadata.TypeLayoutMask == metadata.TypeExplicitLayout
	if explicit && len(d.Params) > 0 {
		d.refuse("generic types cannot have explicit layout")
	}
	if !explicit && reorders(t, members) {
		declared = metadata.ClassLayout{}
		slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(b.priority(), a.priority()) })
	}
	if declared.Size > maxSize || declared.Packing&(declared.Packing-1) != 0 {
		d.refuse("its declared size is too large, or its packing is not a power of two")
	}
	repeat := 1
	if arguments, ok := d.Attribute(CompilerServices, "InlineArrayAttribute"); ok && len(members) == 1 && len(arguments.Fixed) == 1 {
		length, _ := arguments.Fixed[0].(int32)
		repeat = int(length)
	}

	start := l.Size
	if explicit && len(members) > 0 {
		start = AlignUp(start, wordSize)
	}
	covered := true // by the members' scalars
	for _, m := range members {
		align := m.Align
		if t.IsReference() {
			align = min(align, wordSize)
		}
		if declared.Packing != 0 && m.References == nil && !m.HasByRefs {
			align = min(align, declared.Packing)
		}
		offset := AlignUp(l.Size, align)
		if explicit {
			offset, _ = d.Assembly.File.FieldOffset(m.field.Token)
			offset += start
		}
		if offset+m.Size*repeat > maxSize || repeat < 1 || m.References != nil && offset%wordSize != 0 {
			d.refuse("its field %s is too large or badly placed", m.field.Name)
		}
		l.offsets[m.field.index] = offset
		l.Size, l.Align = max(l.Size, offset+m.Size*repeat), max(l.Align, align)
		covered = covered && m.Scalars != nil
		l.include(m.Layout, offset, repeat)
		l.endsInArray = m.endsInArray || repeat > 1 && m.References != nil
	}
	l.References = mergeRuns(l.References)
	if explicit {
		l.checkOverlaps(t, members)
	}

	if declared.Size > l.Size-start {
		// The excess is data, as in a fixed buffer.
		l.Size, covered = start+declared.Size, false
	}
	if t.IsReference() {
		if l.endsInArray {
			l.Size++ // so that a byref just past the array points into the object, and keeps it alive
		}
		l.Scalars = nil
		return
	}
	l.Align = max(l.Align, vectorAlignment(t))
	if declared.Size == 0 || l.References != nil {
		l.Size = AlignUp(max(l.Size, 1), l.Align)
	}
	slices.SortFunc(l.Scalars, func(a, b Scalar) int { return cmp.Compare(a.Offset, b.Offset) })
	if !covered || explicit || len(members) == 0 {
		l.Scalars = l.words()
	}
	if len(l.Scalars) > maxScalars {
		l.Scalars = nil
	}
	if kind := t.VectorKind(); kind != 0 {
		l.Size, l.Scalars = SizeOf(kind), []Scalar{{0, kind}}
	}
}

// checkOverlaps refuses a layout in which one word is a reference to one field and a number to another.
func (l *Layout) checkOverlaps(t *Type, members []member) {
	for _, m := range members {
		start := l.offsets[m.field.index]
		for word := start &^ (wordSize - 1); l.References != nil && word < start+m.Size; word += wordSize {
			if l.holdsReference(word) && !m.holdsReference(word-start) {
				t.Definition.refuse("it contains an object field at offset %d that is incorrectly aligned or overlapped by a non-object field", word)
			}
		}
	}
}

// reorders reports whether the fields may leave their declared order. As in
// .NET, a reference among them overrides a sequential layout.
func reorders(t *Type, members []member) bool {
	if t.ComponentSize() != 0 {
		return false
	}
	return t.Definition.Flags&metadata.TypeLayoutMask == metadata.TypeAutoLayout ||
		slices.ContainsFunc(members, func(m member) bool { return m.References != nil })
}

// priority orders fields as .NET does: references, numbers from the largest, then structs.
func (m member) priority() int {
	switch m.field.Type().ScalarKind() {
	case 0:
		return 0
	case metadata.ElementClass:
		return wordSize + 1
	}
	return m.Size
}

func vectorAlignment(t *Type) int {
	switch {
	case t.Is("System.Int128"), t.Is("System.UInt128"), t.Is("System.Runtime.Intrinsics.Vector128`1"):
		return 16
	case t.Is("System.Runtime.Intrinsics.Vector256`1"):
		return 32
	case t.Is("System.Runtime.Intrinsics.Vector512`1"):
		return 64
	}
	return 1
}

// include adds the contents of repeat parts in a row, from offset.
func (l *Layout) include(part *Layout, offset, repeat int) {
	l.HasByRefs = l.HasByRefs || part.HasByRefs
	for i := range repeat {
		if len(l.Scalars) > maxScalars && part.References == nil {
			return
		}
		start := offset + i*part.Size
		for _, run := range part.References {
			l.References = append(l.References, abi.ReferenceRun{Offset: uint32(start) + run.Offset, Count: run.Count})
		}
		for _, scalar := range part.Scalars {
			l.Scalars = append(l.Scalars, Scalar{start + scalar.Offset, scalar.Kind})
		}
	}
}

func mergeRuns(runs []abi.ReferenceRun) (merged []abi.ReferenceRun) {
	slices.SortFunc(runs, func(a, b abi.ReferenceRun) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, run := range runs {
		if n := len(merged) - 1; n >= 0 && run.Offset <= merged[n].Offset+merged[n].Count*wordSize {
			merged[n].Count = max(merged[n].Count, (run.Offset-merged[n].Offset)/wordSize+run.Count)
		} else {
			merged = append(merged, run)
		}
	}
	return merged
}

// words covers a value whose fields overlap or leave data out, with the widest integers that fit.
func (l *Layout) words() (scalars []Scalar) {
	for offset := 0; offset < l.Size && len(scalars) <= maxScalars; {
		kind := metadata.ElementI8
		switch rest := l.Size - offset; {
		case l.holdsReference(offset):
			kind = metadata.ElementClass
		case rest < 2:
			kind = metadata.ElementU1
		case rest < 4:
			kind = metadata.ElementU2
		case rest < wordSize:
			kind = metadata.ElementI4
		}
		scalars = append(scalars, Scalar{offset, kind})
		offset += SizeOf(kind)
	}
	return scalars
}

func (l *Layout) holdsReference(offset int) bool {
	return slices.ContainsFunc(l.References, func(run abi.ReferenceRun) bool {
		return uint32(offset)-run.Offset < run.Count*wordSize
	})
}

// ComponentSize returns the size of each element or character that follows an object's fields, or zero.
func (t *Type) ComponentSize() int {
	switch {
	case t.IsArray():
		return t.Elem.Storage().Size
	case t == t.system.String:
		return 2
	case t.Definition != nil && t.Definition.Assembly.Name == RuntimeNamespace:
		if arguments, ok := t.Definition.Attribute(RuntimeNamespace, "ComponentSizeAttribute"); ok {
			return int(arguments.Fixed[0].(int32))
		}
	}
	return 0
}

// DataOffset returns where the elements of an array start.
func (t *Type) DataOffset() int {
	if t.IsVector() {
		return abi.ArrayDataOffset
	}
	return abi.ArrayDataOffset + t.Rank*8
}

// AlignUp rounds n up to a multiple of align, a power of two.
func AlignUp(n, align int) int { return (n + align - 1) &^ (align - 1) }
