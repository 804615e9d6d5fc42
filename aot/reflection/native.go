package reflection

import (
	"cmp"
	"slices"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

// A NativeLayout is how Marshal lays a struct or class out for native code.
type NativeLayout struct {
	Type        *types.Type
	Size, Align int
	Parts       []NativePart
	Fields      []NativeField
}

func (l *NativeLayout) String() string { return "native layout of " + l.Type.Name }

// A NativeField is where one of the type's own fields lies.
type NativeField struct {
	Name   string
	Offset int
}

// A NativePart is some bytes that are converted in one way. Those of a nested struct are among its holder's.
type NativePart struct {
	Conversion      Conversion
	Managed, Native int // offsets; the first is in an object's fields
	Size            int // in native memory

	// An inline array has a type, and the parts of one element.
	Array   *types.Type
	Count   int
	Element []NativePart
}

// A Conversion is numbered as in korlib/managed/Reflection/Records.cs.
type Conversion uint32

// The conversions. Narrow text is UTF-8.
const (
	Copy Conversion = iota
	Boolean
	NarrowChar
	InlineNarrowText
	InlineWideText
	NarrowText
	WideText
	InlineArray
)

const (
	pointerSize = 8
	// maxNativeSize keeps offsets in 32 bits.
	maxNativeSize = 1<<31 - 1
	// maxNativeNesting ends a struct that holds an inline array of itself.
	maxNativeNesting = 100
)

// NativeLayout returns how t is marshalled, or nil if it cannot be.
func (c *Catalog) NativeLayout(t *types.Type) *NativeLayout { return c.nativeLayouts[t] }

func (c *Catalog) keepNativeLayouts() {
	for t := range c.described {
		if _, done := c.nativeLayouts[t]; done || t.Definition == nil || t.IsOpen || !c.program.IsNamed(t) && !c.program.IsAllocated(t) {
			continue
		}
		c.nativeLayouts[t] = nil
		if t.IsPrimitive() || hasLayout(t) {
			types.Try(func() {
				layout := c.marshal(t, metadata.Marshal{}, false, 0)
				c.nativeLayouts[t], layout.Type = &layout, t
			})
		}
	}
}

func hasLayout(t *types.Type) bool {
	return t.Definition != nil && t.Definition.Flags&metadata.TypeLayoutMask != metadata.TypeAutoLayout
}

func scalar(conversion Conversion, size, align int) NativeLayout {
	return NativeLayout{Size: size, Align: align, Parts: []NativePart{{Conversion: conversion, Size: size}}}
}

// marshal lays out a t, or fails. Text is wide by default in a Unicode struct.
func (c *Catalog) marshal(t *types.Type, as metadata.Marshal, isWide bool, depth int) NativeLayout {
	isByte := as.Type == metadata.NativeI1 || as.Type == metadata.NativeU1
	switch kind := t.Underlying().Kind; {
	case depth > maxNativeNesting:
	case kind == metadata.ElementBoolean && isByte:
		return scalar(Boolean, 1, 1)
	case kind == metadata.ElementBoolean && (as.Type == 0 || as.Type == metadata.NativeBool):
		return scalar(Boolean, 4, 4)
	case kind == metadata.ElementChar && (isByte || as.Type == 0 && !isWide):
		return scalar(NarrowChar, 1, 1)
	case t.Underlying().IsPrimitive() && kind != metadata.ElementBoolean, kind == metadata.ElementPtr, kind == metadata.ElementFnPtr:
		return scalar(Copy, t.Storage().Size, t.Storage().Align)
	case t == c.Types.String:
		return marshalText(as, isWide)
	case t.IsVector() && as.Type == metadata.NativeInlineArray && as.Count > 0:
		c.program.Allocate(t)
		element := c.marshal(t.Elem, metadata.Marshal{Type: as.Element}, isWide, depth+1)
		layout := scalar(InlineArray, as.Count*element.Size, element.Align)
		layout.Parts[0].Array, layout.Parts[0].Count, layout.Parts[0].Element = t, as.Count, element.Parts
		return layout
	case hasLayout(t) && (t.IsStruct() || depth == 0 && t.Base() == c.Types.Object):
		return c.marshalFields(t, depth)
	}
	types.Fail(types.Unsupported, "%s cannot be marshalled.", t)
	return NativeLayout{}
}

func marshalText(as metadata.Marshal, isWide bool) NativeLayout {
	switch {
	case as.Type == metadata.NativeInlineString && as.Count > 0 && isWide:
		return scalar(InlineWideText, 2*as.Count, 2)
	case as.Type == metadata.NativeInlineString && as.Count > 0:
		return scalar(InlineNarrowText, as.Count, 1)
	case as.Type == metadata.NativeWideString, as.Type == metadata.NativeSystemString, as.Type == 0 && isWide:
		return scalar(WideText, pointerSize, pointerSize)
	case as.Type != metadata.NativeAnsiString && as.Type != metadata.NativeUTF8String && as.Type != 0:
		types.Fail(types.Unsupported, "A string cannot be marshalled as native type %#x.", as.Type)
	}
	return scalar(NarrowText, pointerSize, pointerSize)
}

func (c *Catalog) marshalFields(t *types.Type, depth int) NativeLayout {
	d, header := t.Definition, 0
	if t.IsReference() {
		header = pointerSize
	}
	declared, layout := d.Assembly.File.ClassLayout(d.Token), NativeLayout{Align: 1}
	for _, field := range t.InstanceFields() {
		member := c.marshal(field.Type(), d.Assembly.File.FieldMarshal(field.Token), d.Flags&metadata.TypeUnicodeClass != 0, depth+1)
		align := min(member.Align, cmp.Or(declared.Packing, member.Align))
		offset, isExplicit := d.Assembly.File.FieldOffset(field.Token)
		if !isExplicit {
			offset = types.AlignUp(layout.Size, align)
		}
		for _, part := range member.Parts {
			part.Managed, part.Native = part.Managed+field.Offset()-header, part.Native+offset
			layout.Parts = append(layout.Parts, part)
		}
		layout.Fields = append(layout.Fields, NativeField{field.Name, offset})
		layout.Size, layout.Align = max(layout.Size, offset+member.Size), max(layout.Align, align)
		if layout.Size > maxNativeSize {
			types.Fail(types.Unsupported, "%s is too large to be marshalled.", t)
		}
	}
	if declared.Size == 0 {
		layout.Size = types.AlignUp(layout.Size, layout.Align)
	}
	layout.Size = max(layout.Size, declared.Size, 1)
	if t.IsStruct() && !slices.ContainsFunc(layout.Parts, func(p NativePart) bool { return p.Conversion != Copy || p.Managed != p.Native }) {
		// It is blittable. This also covers what a fixed buffer or an inline array does not declare.
		whole := scalar(Copy, t.Storage().Size, t.Storage().Align)
		layout.Size, layout.Align, layout.Parts = whole.Size, whole.Align, whole.Parts
	}
	return layout
}
