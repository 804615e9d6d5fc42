package metadata

// An Attribute is a custom attribute whose arguments are not yet decoded.
type Attribute struct {
	Namespace, Name string // of its type, or of that type's generic definition
	Parent          Token
	Constructor     Token // MethodDef or MemberRef
	Value           []byte
}

// CustomAttribute decodes a row of its table.
func (f *File) CustomAttribute(token Token) Attribute {
	return f.row(TableCustomAttribute, token).attribute()
}

func (r row) attribute() Attribute {
	f := r.file
	a := Attribute{Parent: r.token(0), Constructor: r.token(1), Value: r.blob(2)}
	class := f.attributeClass(a.Constructor)
	if class.Table() == TableTypeSpec {
		class = f.TypeSpec(class).Token
	}
	a.Namespace, a.Name = f.TypeName(class)
	return a
}

func (f *File) attributeClass(constructor Token) Token {
	if constructor.Table() == TableMethodDef {
		return f.Owner(constructor)
	}
	return f.row(TableMemberRef, constructor).token(0)
}

// Attributes returns the custom attributes attached to parent.
func (f *File) Attributes(parent Token) []Attribute {
	return collect(f, f.keyed(TableCustomAttribute, 0, parent), row.attribute)
}

// Attribute returns the first attribute of parent whose type has the given name.
func (f *File) Attribute(parent Token, namespace, name string) (Attribute, bool) {
	for token := range f.keyed(TableCustomAttribute, 0, parent).All() {
		if a := f.CustomAttribute(token); a.Name == name && a.Namespace == namespace {
			return a, true
		}
	}
	return Attribute{}, false
}

// HasAttribute reports whether parent has an attribute whose type has the given name.
func (f *File) HasAttribute(parent Token, namespace, name string) bool {
	_, ok := f.Attribute(parent, namespace, name)
	return ok
}
