package metadata

// The look-ups here find the rows that are attached to a token.

// Owner returns the TypeDef that declares a MethodDef or Field.
func (f *File) Owner(member Token) Token {
	if member.Table() == TableField {
		f.row(TableField, member)
		return f.owner(TableTypeDef, 4, member)
	}
	f.row(TableMethodDef, member)
	return f.owner(TableTypeDef, 5, member)
}

// EnclosingType returns the TypeDef that typeDef is nested in, or zero.
func (f *File) EnclosingType(typeDef Token) Token {
	if r, ok := f.find(TableNestedClass, 0, typeDef); ok {
		return r.token(1)
	}
	return 0
}

// NestedClass decodes a row of its table.
func (f *File) NestedClass(token Token) (nested, enclosing Token) {
	r := f.row(TableNestedClass, token)
	return r.token(0), r.token(1)
}

// Interfaces returns the TypeDefs, TypeRefs and TypeSpecs that typeDef says it implements.
func (f *File) Interfaces(typeDef Token) []Token {
	return collect(f, f.keyed(TableInterfaceImpl, 0, typeDef), func(r row) Token { return r.token(1) })
}

// A MethodImpl makes Body override Declaration. Each is a MethodDef or MemberRef.
type MethodImpl struct{ Body, Declaration Token }

// MethodImpls returns typeDef's explicit overrides.
func (f *File) MethodImpls(typeDef Token) []MethodImpl {
	return collect(f, f.keyed(TableMethodImpl, 0, typeDef), func(r row) MethodImpl {
		return MethodImpl{r.token(1), r.token(2)}
	})
}

// A GenericParam is a type parameter of a type or method.
type GenericParam struct {
	Token Token
	Index int
	Flags GenericParamFlags
	Name  string
}

// GenericParams returns the type parameters of a TypeDef or MethodDef, in order.
func (f *File) GenericParams(owner Token) []GenericParam {
	rows := f.keyed(TableGenericParam, 2, owner)
	return collect(f, rows, func(r row) GenericParam {
		if r.value(0) != r.number-rows.First.Row() {
			f.fail("the type parameters of %v are not numbered in order", owner)
		}
		return GenericParam{r.table.Token(r.number), int(r.value(0)), GenericParamFlags(r.value(1)), r.string(3)}
	})
}

// Constraints returns the types that a GenericParam's argument must derive from.
func (f *File) Constraints(genericParam Token) []Token {
	return collect(f, f.keyed(TableGenericParamConstraint, 0, genericParam), func(r row) Token { return r.token(1) })
}

// A ClassLayout is a type's declared packing and size. Zero means the default.
type ClassLayout struct{ Packing, Size int }

// ClassLayout returns typeDef's declared layout, which is zero if it has none.
func (f *File) ClassLayout(typeDef Token) ClassLayout {
	if r, ok := f.find(TableClassLayout, 2, typeDef); ok {
		return ClassLayout{int(r.value(0)), int(r.value(1))}
	}
	return ClassLayout{}
}

// FieldOffset returns the offset of a field in a type with explicit layout.
func (f *File) FieldOffset(field Token) (offset int, ok bool) {
	if r, ok := f.find(TableFieldLayout, 1, field); ok {
		return int(r.value(0)), true
	}
	return 0, false
}

// FieldRVA returns the address of a field's initial data, or zero. Fields may overlap.
func (f *File) FieldRVA(field Token) uint32 {
	if r, ok := f.find(TableFieldRVA, 1, field); ok {
		return r.value(0)
	}
	return 0
}

// FieldData returns the initial data of a field with FieldHasRVA, whose type has the given size.
func (f *File) FieldData(field Token, size int) []byte {
	return f.bytesAt(f.FieldRVA(field), uint32(size))
}

// A Constant is the value of a literal field, or the default of a parameter.
type Constant struct {
	Kind  ElementType // ElementClass for null
	Value []byte      // little-endian; UTF-16 for a string
}

// Constant returns the constant of a Field, Param or Property.
func (f *File) Constant(parent Token) (Constant, bool) {
	if r, ok := f.find(TableConstant, 1, parent); ok {
		return Constant{ElementType(r.value(0)), r.blob(2)}, true
	}
	return Constant{}, false
}

// Bits returns a numeric constant's bits, sign-extended if its kind is a signed integer.
func (c Constant) Bits() uint64 {
	var bits uint64
	for i, b := range c.Value {
		bits |= uint64(b) << (8 * i)
	}
	if c.Kind == ElementI1 || c.Kind == ElementI2 || c.Kind == ElementI4 {
		unused := 64 - 8*min(len(c.Value), 8)
		return uint64(int64(bits<<unused) >> unused)
	}
	return bits
}

// An ImplMap names the native function behind a P/Invoke method.
type ImplMap struct {
	Flags        uint16
	Name, Module string
}

// ImplMap returns the import of a method with MethodPInvoke.
func (f *File) ImplMap(method Token) (ImplMap, bool) {
	if r, ok := f.find(TableImplMap, 1, method); ok {
		return ImplMap{uint16(r.value(0)), r.string(2), f.ModuleRef(r.token(3))}, true
	}
	return ImplMap{}, false
}

// Properties returns the properties that typeDef declares.
func (f *File) Properties(typeDef Token) Range { return f.mapped(TablePropertyMap, typeDef) }

// Events returns the events that typeDef declares.
func (f *File) Events(typeDef Token) Range { return f.mapped(TableEventMap, typeDef) }

func (f *File) mapped(table Table, typeDef Token) Range {
	if r, ok := f.find(table, 0, typeDef); ok {
		return r.list(1)
	}
	return Range{}
}

// An Accessor is a method of a property or event.
type Accessor struct {
	Semantics Semantics
	Method    Token
}

// Accessors returns the methods of a Property or Event.
func (f *File) Accessors(association Token) []Accessor {
	return collect(f, f.keyed(TableMethodSemantics, 2, association), func(r row) Accessor {
		return Accessor{Semantics(r.value(0)), r.token(1)}
	})
}
