package metadata

import "fmt"

// Each accessor here decodes one row, and is named after its table (II.22).

// A TypeDef defines a type. Row 1 is <Module>, which owns the global members.
type TypeDef struct {
	Flags           TypeFlags
	Name, Namespace string
	Extends         Token // TypeDef, TypeRef, TypeSpec or zero
	Fields, Methods Range
}

// TypeDef decodes a row of its table.
func (f *File) TypeDef(token Token) TypeDef {
	r := f.row(TableTypeDef, token)
	return TypeDef{TypeFlags(r.value(0)), r.string(1), r.string(2), r.token(3), r.list(4), r.list(5)}
}

// A TypeRef refers to a type by name.
type TypeRef struct {
	Scope           Token // AssemblyRef, Module, ModuleRef, the enclosing TypeRef, or zero for an ExportedType
	Name, Namespace string
}

// TypeRef decodes a row of its table.
func (f *File) TypeRef(token Token) TypeRef {
	r := f.row(TableTypeRef, token)
	return TypeRef{r.token(0), r.string(1), r.string(2)}
}

// TypeName returns the name of a TypeDef or TypeRef, and empty strings for any other token.
func (f *File) TypeName(token Token) (namespace, name string) {
	if table := token.Table(); table == TableTypeDef || table == TableTypeRef {
		r := f.row(table, token)
		return r.string(2), r.string(1)
	}
	return "", ""
}

// TypeSpec decodes the type that a row of its table describes.
func (f *File) TypeSpec(token Token) *TypeSig {
	r := f.reader(f.row(TableTypeSpec, token).blob(0))
	return r.newTypeSig(0)
}

// A Field defines a field.
type Field struct {
	Flags     FieldFlags
	Name      string
	Signature Signature
}

// Field decodes a row of its table.
func (f *File) Field(token Token) Field {
	r := f.row(TableField, token)
	return Field{FieldFlags(r.value(0)), r.string(1), r.blob(2)}
}

// A MethodDef defines a method.
type MethodDef struct {
	RVA       uint32 // zero if it has no body
	ImplFlags MethodImplFlags
	Flags     MethodFlags
	Name      string
	Signature Signature
	Params    Range
}

// MethodDef decodes a row of its table.
func (f *File) MethodDef(token Token) MethodDef {
	r := f.row(TableMethodDef, token)
	return MethodDef{r.value(0), MethodImplFlags(r.value(1)), MethodFlags(r.value(2)), r.string(3), r.blob(4), r.list(5)}
}

// MemberName returns the name of a MethodDef, Field or MemberRef, without decoding the rest of it.
func (f *File) MemberName(token Token) string {
	switch token.Table() {
	case TableMethodDef:
		return f.row(TableMethodDef, token).string(3)
	case TableField:
		return f.row(TableField, token).string(1)
	}
	return f.row(TableMemberRef, token).string(1)
}

// A Param names a parameter. Not every parameter has one.
type Param struct {
	Flags    ParamFlags
	Sequence int // 0 for the result, 1 for the first parameter
	Name     string
}

// Param decodes a row of its table.
func (f *File) Param(token Token) Param {
	r := f.row(TableParam, token)
	return Param{ParamFlags(r.value(0)), int(r.value(1)), r.string(2)}
}

// A MemberRef refers to a field or method by name and signature.
type MemberRef struct {
	Parent    Token // TypeDef, TypeRef, TypeSpec, ModuleRef, or the MethodDef of a vararg call
	Name      string
	Signature Signature
}

// MemberRef decodes a row of its table.
func (f *File) MemberRef(token Token) MemberRef {
	r := f.row(TableMemberRef, token)
	return MemberRef{r.token(0), r.string(1), r.blob(2)}
}

// A MethodSpec instantiates a generic method.
type MethodSpec struct {
	Method Token // MethodDef or MemberRef
	Args   []TypeSig
}

// MethodSpec decodes a row of its table.
func (f *File) MethodSpec(token Token) MethodSpec {
	r := f.row(TableMethodSpec, token)
	return MethodSpec{r.token(0), f.typeList(r.blob(1), signatureInstantiation)}
}

// StandAloneSig returns the signature of a calli site or of a method's locals.
func (f *File) StandAloneSig(token Token) Signature {
	return f.row(TableStandAloneSig, token).blob(0)
}

// A Property defines a property; Accessors gives its methods.
type Property struct {
	Flags     uint16
	Name      string
	Signature Signature // decoded by MethodSig
}

// Property decodes a row of its table.
func (f *File) Property(token Token) Property {
	r := f.row(TableProperty, token)
	return Property{uint16(r.value(0)), r.string(1), r.blob(2)}
}

// An Event defines an event; Accessors gives its methods.
type Event struct {
	Flags uint16
	Name  string
	Type  Token
}

// Event decodes a row of its table.
func (f *File) Event(token Token) Event {
	r := f.row(TableEvent, token)
	return Event{uint16(r.value(0)), r.string(1), r.token(2)}
}

// ModuleName returns the name of the file that the compiler wrote.
func (f *File) ModuleName() string { return f.row(TableModule, TableModule.Token(1)).string(1) }

// ModuleVersionID returns the GUID that tells this build of the module from others.
func (f *File) ModuleVersionID() [16]byte {
	index := f.row(TableModule, TableModule.Token(1)).value(2)
	return [16]byte(f.slice(f.guids, (index-1)*16, 16))
}

// ModuleRef returns the name in a row of its table.
func (f *File) ModuleRef(token Token) string { return f.row(TableModuleRef, token).string(0) }

// A Version is an assembly's major, minor, build and revision numbers.
type Version [4]uint16

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d.%d", v[0], v[1], v[2], v[3]) }

// An AssemblyName identifies an assembly.
type AssemblyName struct {
	Version       Version
	Flags         uint32
	PublicKey     []byte // the whole key if Flags&1 is set, else its token
	Name, Culture string
}

// AssemblyToken is the token of the assembly itself, which its custom attributes are attached to.
const AssemblyToken = Token(TableAssembly)<<24 | 1

// Assembly returns this assembly's identity.
func (f *File) Assembly() AssemblyName {
	if f.RowCount(TableAssembly) == 0 {
		f.fail("it is a module with no manifest")
	}
	return f.row(TableAssembly, AssemblyToken).assemblyName(1)
}

// AssemblyRef decodes a row of its table.
func (f *File) AssemblyRef(token Token) AssemblyName {
	return f.row(TableAssemblyRef, token).assemblyName(0)
}

func (r row) assemblyName(first int) AssemblyName {
	name := AssemblyName{Flags: r.value(first + 4), PublicKey: r.blob(first + 5), Name: r.string(first + 6), Culture: r.string(first + 7)}
	for i := range name.Version {
		name.Version[i] = uint16(r.value(first + i))
	}
	return name
}

// An ExportedType forwards a type's name to another assembly.
type ExportedType struct {
	Flags           TypeFlags
	Name, Namespace string
	Implementation  Token // AssemblyRef, File, or the enclosing ExportedType
}

// ExportedType decodes a row of its table.
func (f *File) ExportedType(token Token) ExportedType {
	r := f.row(TableExportedType, token)
	return ExportedType{TypeFlags(r.value(0)), r.string(2), r.string(3), r.token(4)}
}

// A ManifestResource is a named resource.
type ManifestResource struct {
	Name           string
	Flags          uint32
	Implementation Token  // zero if the resource is in this file
	Data           []byte // nil if it is not
}

// ManifestResource decodes a row of its table.
func (f *File) ManifestResource(token Token) ManifestResource {
	r := f.row(TableManifestResource, token)
	resource := ManifestResource{Name: r.string(2), Flags: r.value(1), Implementation: r.token(3)}
	if resource.Implementation == 0 {
		data := f.reader(f.tail(f.bytesFrom(f.cli.resources.rva), r.value(0)))
		resource.Data = data.bytes(data.uint32())
	}
	return resource
}
