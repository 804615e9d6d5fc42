package metadata

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// Publicize returns a copy of the assembly in which every type, field and method
// is public, for a C# compiler to refer to. It is not meant to run.
func (f *File) Publicize() (_ []byte, err error) {
	defer Recover(&err)
	public, err := Parse(f.Path, bytes.Clone(f.data))
	if err != nil {
		return nil, err
	}
	for token := range public.Rows(TableTypeDef).All() {
		if token.Row() > 1 { // not <Module>
			public.publicizeType(token)
		}
	}
	return public.data, nil
}

func (f *File) publicizeType(token Token) {
	definition := f.TypeDef(token)
	visibility := TypePublic
	if definition.Flags&TypeVisibilityMask >= TypeNestedPublic {
		visibility = TypeNestedPublic
	}
	f.setCell(token, 0, uint32(definition.Flags&^TypeVisibilityMask|visibility))

	for field := range definition.Fields.All() {
		f.setCell(field, 0, uint32(f.Field(field).Flags&^FieldAccessMask|FieldPublic))
	}
	for method := range definition.Methods.All() {
		// C# takes a method for an explicit interface implementation only if it is private.
		if m := f.MethodDef(method); m.Name == ".ctor" || !strings.Contains(m.Name, ".") {
			f.setCell(method, 2, uint32(m.Flags&^MethodAccessMask|MethodPublic))
		}
	}

	// An event and its backing field share a name, which is ambiguous once both
	// are visible. The event gives up its first letter: CIL names only the field.
	for event := range f.Events(token).All() {
		for field := range definition.Fields.All() {
			if f.Field(field).Name == f.Event(event).Name {
				f.setCell(event, 1, f.row(TableEvent, event).value(1)+1)
				break
			}
		}
	}
}

func (f *File) setCell(token Token, index int, value uint32) {
	copy(f.tables[token.Table()].cell(token.Row(), index), binary.LittleEndian.AppendUint32(nil, value))
}
