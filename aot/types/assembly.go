package types

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/redline/redline/aot/metadata"
)

// An Assembly is a loaded file. It resolves the tokens in its own metadata.
type Assembly struct {
	System      *System
	File        *metadata.File
	Name        string
	IsFramework bool

	definitions []lazy[*Definition] // by TypeDef row
	references  []lazy[*Definition] // by TypeRef row
	substitutes map[metadata.Token]*Definition
	names       lazy[map[typeName]metadata.Token]
	pdb         lazy[*metadata.PDB]
	sharedData  lazy[map[metadata.Token]*SharedData]
	members     [metadata.TableMethodSpec + 1][]Note // by row: members and TypeSpecs, as they read outside any instantiation
}

// A typeName is how an assembly's TypeDefs and ExportedTypes are found.
type typeName struct {
	enclosing       metadata.Token
	namespace, name string
}

func newAssembly(s *System, file *metadata.File) *Assembly {
	members := [metadata.TableMethodSpec + 1][]Note{}
	for _, table := range [...]metadata.Table{metadata.TableField, metadata.TableMethodDef, metadata.TableMemberRef, metadata.TableTypeSpec, metadata.TableMethodSpec} {
		members[table] = make([]Note, file.RowCount(table)+1)
	}
	return &Assembly{
		members:     members,
		System:      s,
		File:        file,
		Name:        file.Assembly().Name,
		IsFramework: filepath.Dir(file.Path) == s.framework,
		definitions: make([]lazy[*Definition], file.RowCount(metadata.TableTypeDef)+1),
		references:  make([]lazy[*Definition], file.RowCount(metadata.TableTypeRef)+1),
		substitutes: map[metadata.Token]*Definition{},
	}
}

// PDB returns the assembly's debug information, or nil.
func (a *Assembly) PDB() *metadata.PDB { return a.pdb.get(a.File.OpenPDB) }

// Substitute makes replacement stand for original from now on, under its name.
// It must precede every use of either.
func Substitute(original, replacement *Definition) {
	replacement.Name, replacement.Namespace, replacement.FullName = original.Name, original.Namespace, original.FullName
	replacement.Type.Name = original.FullName
	original.Assembly.substitutes[original.Token] = replacement
}

func (a *Assembly) index() map[typeName]metadata.Token {
	return a.names.get(func() map[typeName]metadata.Token {
		file := a.File
		names := make(map[typeName]metadata.Token, len(a.definitions)+file.RowCount(metadata.TableExportedType))
		for token := range file.Rows(metadata.TableExportedType).All() {
			if row := file.ExportedType(token); row.Implementation.Table() == metadata.TableAssemblyRef {
				names[typeName{0, row.Namespace, row.Name}] = token
			}
		}
		for token := range file.Rows(metadata.TableTypeDef).All() {
			namespace, name := file.TypeName(token)
			names[typeName{file.EnclosingType(token), namespace, name}] = token
		}
		return names
	})
}

// Find returns the type that a defines or forwards under a name such as
// "System.Outer+Inner", or nil.
func (a *Assembly) Find(fullName string) *Definition {
	if plus := strings.LastIndexByte(fullName, '+'); plus >= 0 {
		return a.Find(fullName[:plus]).nested("", fullName[plus+1:])
	}
	dot := strings.LastIndexByte(fullName, '.')
	return a.topLevel(fullName[:max(dot, 0)], fullName[dot+1:], 0)
}

// maxForwards bounds a chain of type forwarders, which could be a cycle.
const maxForwards = 16

func (a *Assembly) topLevel(namespace, name string, forwards int) *Definition {
	token, ok := a.index()[typeName{0, namespace, name}]
	switch {
	case !ok || forwards > maxForwards:
		return nil
	case token.Table() == metadata.TableExportedType:
		return a.imported(a.File.ExportedType(token).Implementation, namespace, name, forwards+1)
	}
	return a.Definition(token)
}

func (d *Definition) nested(namespace, name string) *Definition {
	switch {
	case d == nil:
		return nil
	case d.missing != nil:
		return d
	}
	token, ok := d.Assembly.index()[typeName{d.Token, namespace, name}]
	if !ok {
		return nil
	}
	return d.Assembly.Definition(token)
}

func (a *Assembly) imported(assemblyRef metadata.Token, namespace, name string, forwards int) *Definition {
	wanted := a.File.AssemblyRef(assemblyRef).Name
	if target := a.System.Assembly(wanted); target != nil {
		return target.topLevel(namespace, name, forwards)
	}
	if a.IsFramework { // its facades forward some of .NET Framework's types to packages that a program rarely has
		return a.System.missingType(qualify(namespace, name), TypeLoad, "Could not load type '%s': the assembly %s is absent.", qualify(namespace, name), wanted)
	}
	return a.System.missingType(qualify(namespace, name), MissingAssembly,
		"%s refers to the assembly %s, which was not found. Put %s.dll beside it, or add the reference to the project",
		a.File.Path, wanted, wanted)
}

// Definition resolves a TypeDef or TypeRef.
func (a *Assembly) Definition(token metadata.Token) *Definition {
	row := int(token.Row())
	switch {
	case token.Table() == metadata.TableTypeDef && row < len(a.definitions):
		if substitute := a.substitutes[token]; substitute != nil {
			return substitute
		}
		return a.definitions[row].get(func() *Definition { return newDefinition(a, token) })
	case token.Table() == metadata.TableTypeRef && row < len(a.references):
		return a.references[row].get(func() *Definition { return a.resolveTypeRef(token) })
	}
	Fail(InvalidProgram, "%s: token %v is not a type", a.File.Path, token)
	return nil
}

func (a *Assembly) resolveTypeRef(token metadata.Token) *Definition {
	row := a.File.TypeRef(token)
	var found *Definition
	switch row.Scope.Table() {
	case metadata.TableAssemblyRef:
		found = a.imported(row.Scope, row.Namespace, row.Name, 0)
	case metadata.TableTypeRef:
		a.checkNesting(token, func(inner metadata.Token) metadata.Token { return a.File.TypeRef(inner).Scope })
		found = a.Definition(row.Scope).nested(row.Namespace, row.Name)
	default:
		found = a.topLevel(row.Namespace, row.Name, 0)
	}
	if found != nil {
		return found
	}
	name := qualify(row.Namespace, row.Name)
	return a.System.missingType(name, TypeLoad, "Could not load type '%s', which assembly '%s' refers to.", name, a.Name)
}

// checkNesting refuses a type that is nested in itself.
func (a *Assembly) checkNesting(token metadata.Token, enclosing func(metadata.Token) metadata.Token) {
	for outer, depth := token, 0; outer.Table() == token.Table(); outer, depth = enclosing(outer), depth+1 {
		if depth > maxAncestry {
			panic(&metadata.FormatError{Path: a.File.Path, Reason: fmt.Sprintf("type %v is nested in itself, or more than %d deep", token, maxAncestry)})
		}
	}
}

func qualify(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "." + name
}

// cached returns what resolve makes of token, computing it once.
func cached[T any](a *Assembly, token metadata.Token, resolve func() T) T {
	if int(token.Table()) >= len(a.members) || int(token.Row()) >= len(a.members[token.Table()]) {
		return resolve() // which refuses it
	}
	result, ok := a.members[token.Table()][token.Row()].Get(func() any { return resolve() }).(T)
	if !ok {
		Fail(InvalidProgram, "%s: token %v is the wrong kind of member", a.File.Path, token)
	}
	return result
}

// Type resolves a TypeDef, TypeRef or TypeSpec within context.
func (a *Assembly) Type(token metadata.Token, context Context) *Type {
	if token.Table() != metadata.TableTypeSpec {
		return a.Definition(token).Type
	}
	return context.Substitute(cached(a, token, func() *Type { return a.TypeOf(a.File.TypeSpec(token)) }))
}

// TypeOf resolves a type in a signature, leaving its generic parameters open.
func (a *Assembly) TypeOf(sig *metadata.TypeSig) *Type {
	switch sig.Kind {
	case metadata.ElementClass, metadata.ElementValueType:
		return a.Definition(sig.Token).Type
	case metadata.ElementGenericInst:
		return a.Definition(sig.Token).Instantiate(a.typesOf(sig.Args)...)
	case metadata.ElementSZArray:
		return a.TypeOf(sig.Elem).Vector()
	case metadata.ElementArray:
		return a.TypeOf(sig.Elem).ArrayOfRank(sig.Rank)
	case metadata.ElementPtr:
		return a.TypeOf(sig.Elem).Pointer()
	case metadata.ElementByRef:
		return a.TypeOf(sig.Elem).ByRef()
	case metadata.ElementVar, metadata.ElementMVar:
		return a.System.parameter(sig.Kind, sig.Index)
	case metadata.ElementFnPtr:
		signature := a.SignatureOf(sig.Method)
		return a.System.functionPointer(append([]*Type{signature.Result}, signature.Params...))
	}
	return a.System.Primitive(sig.Kind)
}

func (a *Assembly) typesOf(sigs []metadata.TypeSig) []*Type {
	types := make([]*Type, len(sigs))
	for i := range sigs {
		types[i] = a.TypeOf(&sigs[i])
	}
	return types
}

// SignatureOf resolves a method's signature, leaving its generic parameters open.
func (a *Assembly) SignatureOf(sig *metadata.MethodSig) *Signature {
	return &Signature{
		HasThis:      sig.HasThis && !sig.ExplicitThis,
		IsVarArg:     sig.Convention == metadata.CallVarArg,
		GenericCount: sig.GenericCount,
		Result:       a.TypeOf(&sig.Return),
		Params:       a.typesOf(sig.Params),
	}
}

// Method resolves a MethodDef, MemberRef or MethodSpec within context.
func (a *Assembly) Method(token metadata.Token, context Context) *Method {
	return context.method(cached(a, token, func() *Method {
		switch token.Table() {
		case metadata.TableMethodDef:
			owner := a.File.Owner(token)
			if substitute := a.substitutes[owner]; substitute != nil {
				row := a.File.MethodDef(token)
				return substitute.Type.resolveMethod(row.Name, a.SignatureOf(a.File.MethodSig(row.Signature)))
			}
			definition := a.Definition(owner)
			return definition.Formal().Method(definition.Methods()[token-definition.row.Methods.First])
		case metadata.TableMemberRef:
			row := a.File.MemberRef(token)
			if row.Parent.Table() == metadata.TableMethodDef {
				return a.Method(row.Parent, Context{})
			}
			return a.Type(row.Parent, Context{}).resolveMethod(row.Name, a.SignatureOf(a.File.MethodSig(row.Signature)))
		case metadata.TableMethodSpec:
			row := a.File.MethodSpec(token)
			return a.Method(row.Method, Context{}).Instantiate(a.typesOf(row.Args)...)
		}
		Fail(InvalidProgram, "%s: token %v is not a method", a.File.Path, token)
		return nil
	}))
}

// Field resolves a Field or MemberRef within context.
func (a *Assembly) Field(token metadata.Token, context Context) *Field {
	open := cached(a, token, func() *Field {
		switch token.Table() {
		case metadata.TableField:
			owner := a.File.Owner(token)
			if substitute := a.substitutes[owner]; substitute != nil {
				return substitute.Type.Field(a.File.MemberName(token))
			}
			definition := a.Definition(owner)
			return definition.Formal().Fields()[token-definition.row.Fields.First]
		case metadata.TableMemberRef:
			row := a.File.MemberRef(token)
			return a.Type(row.Parent, Context{}).resolveField(row.Name, a.TypeOf(a.File.FieldSig(row.Signature)))
		}
		Fail(InvalidProgram, "%s: token %v is not a field", a.File.Path, token)
		return nil
	})
	return context.Substitute(open.Owner).Fields()[open.index]
}
