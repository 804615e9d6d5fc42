package metadata_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/sdk/sdktest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func sample(t testing.TB) *metadata.File {
	return must(metadata.Open(sdktest.Load(t, "testdata/sample.cs").Main))
}

func coreLibrary(t *testing.T) *metadata.File {
	return must(metadata.Open(filepath.Join(sdktest.Find(t).Framework, "System.Private.CoreLib.dll")))
}

// named returns the first type, method or field whose name ends in suffix.
func named(f *metadata.File, table metadata.Table, suffix string) metadata.Token {
	for token := range f.Rows(table).All() {
		_, name := f.TypeName(token)
		if table != metadata.TableTypeDef {
			name = f.MemberName(token)
		}
		if strings.HasSuffix(name, suffix) {
			return token
		}
	}
	panic("nothing is named " + suffix)
}

func TestRowsAndLookups(t *testing.T) {
	f := sample(t)
	shape := named(f, metadata.TableTypeDef, "Shape")
	check(t, "assembly", f.Assembly().Name, "sample")
	check(t, "owner of Main", f.Owner(f.EntryPoint()), shape)
	check(t, "base", f.TypeRef(f.TypeDef(shape).Extends).Name, "ValueType")
	check(t, "layout", f.ClassLayout(shape), metadata.ClassLayout{Packing: 2, Size: 24})
	check(t, "enclosing", f.EnclosingType(named(f, metadata.TableTypeDef, "Inner")), shape)
	check(t, "not nested", f.EnclosingType(shape), 0)

	source := f.TypeSpec(f.Interfaces(shape)[0])
	check(t, "interface argument", source.Args, []metadata.TypeSig{{Kind: metadata.ElementString}})
	check(t, "variance", f.GenericParams(source.Token)[0].Flags, metadata.GenericCovariant)
	next := f.MethodImpls(shape)[0]
	check(t, "override", f.MemberRef(next.Declaration).Name, "Next")
	check(t, "literal", f.UserString(opcode.Decode(f.Body(next.Body).Code, 0).Token()), []uint16{'é', 0xD800})

	hidden := named(f, metadata.TableField, "hidden")
	offset, _ := f.FieldOffset(hidden)
	check(t, "offset", offset, 6)
	check(t, "modifier", f.TypeRef(f.FieldSig(f.Field(hidden).Signature).Modifiers[0].Type).Name, "IsVolatile")
	constant, _ := f.Constant(named(f, metadata.TableField, "Negative"))
	check(t, "constant", int64(constant.Bits()), -5)
	imported, _ := f.ImplMap(named(f, metadata.TableMethodDef, "ProcessId"))
	check(t, "import", imported.Module+":"+imported.Name, "libc:getpid")
	primes := f.Accessors(f.Properties(shape).First)[0].Method
	check(t, "field data", f.FieldData(opcode.Decode(f.Body(primes).Code, 0).Token(), 5), []byte{2, 3, 5, 7, 11})
}

func TestSignature(t *testing.T) {
	type sig = metadata.TypeSig
	f := sample(t)
	got := f.MethodSig(f.MethodDef(named(f, metadata.TableMethodDef, "Signature")).Signature)
	list, u := got.Params[1].Elem.Token, sig{Kind: metadata.ElementMVar}
	check(t, "generic type", f.TypeRef(list).Name, "List`1")
	check(t, "signature", got, &metadata.MethodSig{
		GenericCount: 1, FixedCount: 3,
		Return: sig{Kind: metadata.ElementArray, Rank: 2, Elem: &u},
		Params: []sig{
			{Kind: metadata.ElementByRef, Elem: &sig{Kind: metadata.ElementPtr, Elem: &sig{Kind: metadata.ElementI4}}},
			{Kind: metadata.ElementSZArray, Elem: &sig{Kind: metadata.ElementGenericInst, Token: list, Args: []sig{u}}},
			{Kind: metadata.ElementFnPtr, Method: &metadata.MethodSig{
				FixedCount: 1, Return: sig{Kind: metadata.ElementVoid}, Params: []sig{{Kind: metadata.ElementI8}},
			}},
		},
	})
}

func TestAttributeArguments(t *testing.T) {
	f := sample(t)
	note, _ := f.Attribute(named(f, metadata.TableTypeDef, "Shape"), "Samples", "NoteAttribute")
	typeName := metadata.TypeName("System.Int32, System.Runtime, Version=10.0.0.0, Culture=neutral, PublicKeyToken=b03f5f7f11d50a3a")
	check(t, "arguments", f.Arguments(note), metadata.Arguments{
		Fixed: []any{"fixed", int32(7), typeName, int32(5), nil, nil},
		Named: map[string]any{"Boxed": nil, "Letter": nil},
	})
}

func TestClauses(t *testing.T) {
	f := sample(t)
	body := f.Body(f.EntryPoint())
	catch, filter, finally := body.Clauses[0], body.Clauses[1], body.Clauses[2]
	check(t, "kinds", []metadata.ClauseKind{catch.Kind, filter.Kind, finally.Kind},
		[]metadata.ClauseKind{metadata.ClauseCatch, metadata.ClauseFilter, metadata.ClauseFinally})
	check(t, "class", f.TypeRef(catch.Class).Name, "FormatException")
	check(t, "filter's start", filter.FilterBegin, catch.HandlerEnd)
	check(t, "filter's end", opcode.Decode(body.Code, filter.HandlerBegin-2).Op, opcode.Endfilter)
	check(t, "finally's end", opcode.Decode(body.Code, finally.HandlerEnd-1).Op, opcode.Endfinally)
}

func TestLines(t *testing.T) {
	f := sample(t)
	lines := f.OpenPDB().Lines(f.EntryPoint())
	hidden := slices.IndexFunc(lines, func(p metadata.SequencePoint) bool { return p.Line == 0 && p.Offset > 0 })
	file, line := lines.At(lines[hidden].Offset)
	check(t, "a hidden point has the line before it", []any{file, line}, []any{must(filepath.Abs("testdata/sample.cs")), 27})
	file, line = lines.At(lines[hidden+1].Offset + 1)
	check(t, "another document", []any{filepath.Base(file), line}, []any{"other.cs", 500})
}

func TestStalePDBIsIgnored(t *testing.T) {
	assembly := sample(t).Path
	other := sdktest.Load(t, "../../examples/hello.cs").Main
	for source, wanted := range map[string]bool{assembly: true, other: false} {
		folder := t.TempDir()
		pdb := must(os.ReadFile(strings.TrimSuffix(source, ".dll") + ".pdb"))
		if err := os.WriteFile(filepath.Join(folder, "sample.pdb"), pdb, 0o666); err != nil {
			t.Fatal(err)
		}
		f := must(metadata.Parse(filepath.Join(folder, "sample.dll"), must(os.ReadFile(assembly))))
		check(t, "found the PDB of "+source, f.OpenPDB() != nil, wanted)
	}
}

// readEverything decodes all types and members, and counts the instructions, valid and not.
func readEverything(f *metadata.File) (valid, invalid int, err error) {
	defer metadata.Recover(&err)
	pdb := f.OpenPDB()
	for typeDef := range f.Rows(metadata.TableTypeDef).All() {
		f.Interfaces(typeDef)
		f.MethodImpls(typeDef)
		f.GenericParams(typeDef)
		for _, attribute := range f.Attributes(typeDef) {
			if attribute.Name == "NoteAttribute" {
				f.Arguments(attribute)
			}
		}
		for field := range f.TypeDef(typeDef).Fields.All() {
			f.FieldSig(f.Field(field).Signature)
		}
		for method := range f.TypeDef(typeDef).Methods.All() {
			f.MethodSig(f.MethodDef(method).Signature)
			pdb.Lines(method)
			pdb.Scopes(method)
			body := f.Body(method)
			if body == nil {
				continue
			}
			f.Locals(body.Locals)
			for offset := 0; offset < len(body.Code); {
				in := opcode.Decode(body.Code, offset)
				if offset = in.Next; in.Op == opcode.Invalid || offset == len(body.Code) && in.Op.Flow().FallsThrough() {
					invalid++
				} else {
					valid++
				}
			}
		}
	}
	for token := range f.Rows(metadata.TableMethodSpec).All() {
		f.MethodSpec(token)
	}
	return valid, invalid, nil
}

func TestWholeCoreLibrary(t *testing.T) {
	valid, invalid, err := readEverything(coreLibrary(t))
	if err != nil || invalid > 0 || valid < 500_000 {
		t.Errorf("%d valid instructions, %d invalid, error %v", valid, invalid, err)
	}
}

func TestStringResources(t *testing.T) {
	f := coreLibrary(t)
	found := ""
	for token := range f.Rows(metadata.TableManifestResource).All() {
		if resource := f.ManifestResource(token); strings.HasSuffix(resource.Name, ".resources") {
			found = must(metadata.StringResources(f.Path, resource.Data))["Arg_DivideByZero"]
		}
	}
	check(t, "message", found, "Attempted to divide by zero.")
}

func TestPublicize(t *testing.T) {
	f := sample(t)
	public := must(metadata.Parse("copy", must(f.Publicize())))
	hidden, inner := named(f, metadata.TableField, "hidden"), named(f, metadata.TableTypeDef, "Inner")
	check(t, "original", f.Field(hidden).Flags, metadata.FieldPrivate)
	check(t, "field", public.Field(hidden).Flags, metadata.FieldPublic)
	check(t, "nested type", public.TypeDef(inner).Flags, metadata.TypeNestedPublic|metadata.TypeBeforeFieldInit)
	check(t, "method", public.MethodDef(f.EntryPoint()).Flags&metadata.MethodAccessMask, metadata.MethodPublic)
}

// Any panic other than a FormatError fails this test.
func TestDamageIsAFormatError(t *testing.T) {
	path := sample(t).Path
	whole := must(os.ReadFile(path))
	for size := range len(whole) {
		_, err := metadata.Parse(path, whole[:size])
		if failure, ok := errors.AsType[*metadata.FormatError](err); !ok || failure.Path != path {
			t.Fatalf("cut to %d bytes: got %v", size, err)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		damaged := bytes.Clone(whole)
		for range 8 {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		if f, err := metadata.Parse(path, damaged); err == nil {
			readEverything(f)
		}
	}
}

func FuzzAssembly(f *testing.F) {
	f.Add(must(os.ReadFile(sample(f).Path)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := metadata.Parse("absent/fuzzed.dll", data); err == nil {
			readEverything(file)
			file.Publicize()
		}
	})
}

func FuzzPDB(f *testing.F) {
	path := sample(f).Path
	assembly := must(os.ReadFile(path))
	f.Add(must(os.ReadFile(strings.TrimSuffix(path, ".dll") + ".pdb")))
	f.Fuzz(func(t *testing.T, data []byte) {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "sample.pdb"), data, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, _, err := readEverything(must(metadata.Parse(filepath.Join(folder, "sample.dll"), assembly))); err != nil {
			t.Errorf("a damaged PDB must be ignored, but gave: %v", err)
		}
	})
}

func FuzzStringResources(f *testing.F) {
	file := must(metadata.Open(filepath.Join(sdktest.Find(f).Framework, "System.Linq.dll")))
	for token := range file.Rows(metadata.TableManifestResource).All() {
		f.Add(file.ManifestResource(token).Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if table, err := metadata.StringResources("fuzzed", data); (table == nil) == (err == nil) {
			t.Errorf("got table %v and error %v", table, err)
		}
	})
}
