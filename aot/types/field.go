package types

import (
	"slices"

	"github.com/redline/redline/aot/metadata"
)

// A Field is a field of an exact type.
type Field struct {
	metadata.Field
	Owner *Type
	Token metadata.Token

	index int
	typ   lazy[*Type]
}

// Fields returns the fields that t declares.
func (t *Type) Fields() []*Field {
	d := t.Definition
	if d == nil {
		return nil
	}
	return t.fields.get(func() []*Field {
		d.mustExist()
		slab := make([]Field, d.row.Fields.Len())
		fields := make([]*Field, len(slab))
		for i := range slab {
			f, token := &slab[i], d.row.Fields.At(i)
			f.Field, f.Owner, f.Token, f.index = d.Assembly.File.Field(token), t, token, i
			fields[i] = f
		}
		return fields
	})
}

// InstanceFields returns the fields that t declares for each instance.
func (t *Type) InstanceFields() []*Field {
	return slices.DeleteFunc(slices.Clone(t.Fields()), (*Field).IsStatic)
}

// Field returns the field with a name that t declares or inherits.
func (t *Type) Field(name string) *Field { return t.resolveField(name, nil) }

func (t *Type) resolveField(name string, open *Type) *Field {
	for owner := range t.Ancestors {
		for _, f := range owner.Fields() {
			if f.Name == name && (open == nil || owner != t || f.openType() == open) {
				return f
			}
		}
	}
	Fail(MissingField, "Field not found: '%s.%s'.", t, name)
	return nil
}

// Assembly returns the assembly that defines the field.
func (f *Field) Assembly() *Assembly { return f.Owner.Definition.Assembly }

func (f *Field) openType() *Type { return f.Assembly().TypeOf(f.Assembly().File.FieldSig(f.Signature)) }

// Type returns the field's exact type.
func (f *Field) Type() *Type {
	return f.typ.get(func() *Type { return f.Owner.Context().Substitute(f.openType()) })
}

// IsStatic reports whether the field belongs to its type.
func (f *Field) IsStatic() bool { return f.Flags&metadata.FieldStatic != 0 }

// IsThreadStatic reports whether each thread has its own.
func (f *Field) IsThreadStatic() bool {
	return f.Assembly().File.HasAttribute(f.Token, "System", "ThreadStaticAttribute")
}

// Offset returns where an instance field is in its object or unboxed struct.
func (f *Field) Offset() int { return f.Owner.Layout().offsets[f.index] }

// Data returns the initial bytes of a field that has them in the assembly, or nil.
func (f *Field) Data() []byte {
	if f.Flags&metadata.FieldHasRVA == 0 {
		return nil
	}
	return f.Assembly().File.FieldData(f.Token, f.Type().Storage().Size)
}

// IsConstantData reports whether the field's Data never changes.
func (f *Field) IsConstantData() bool {
	return f.Flags&metadata.FieldHasRVA != 0 && f.Flags&metadata.FieldInitOnly != 0 && f.Owner.Initializer() == nil
}

func (f *Field) String() string { return f.Owner.Name + "." + f.Name }
