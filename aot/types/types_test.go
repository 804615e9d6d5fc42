package types_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/korlib/abi"
)

// sample returns a function from the name of a type in testdata/sample.cs, or in CoreLib, to the type.
func sample(t *testing.T) func(string) *types.Type {
	program := sdktest.Load(t, "testdata/sample.cs")
	system, err := types.NewSystem(sdktest.Find(t).Framework, program.Assemblies)
	if err != nil {
		t.Fatal(err)
	}
	assembly, err := system.Load(program.Main)
	if err != nil {
		t.Fatal(err)
	}
	return assembly.TypeNamed
}

func TestStorage(t *testing.T) {
	named := sample(t)
	for _, test := range []struct {
		name          string
		size, scalars int
		references    []abi.ReferenceRun
	}{
		{"Padded", 24, 3, nil},
		{"Packed", 11, 3, nil},
		{"Union", 16, 2, []abi.ReferenceRun{{Offset: 8, Count: 1}}},
		{"Mixed", 24, 4, []abi.ReferenceRun{{Count: 2}}},
		{"Three", 72, 12, []abi.ReferenceRun{{Count: 2}, {Offset: 24, Count: 2}, {Offset: 48, Count: 2}}},
		{"Fixed", 11, 3, nil},
		{"Empty", 1, 1, nil},
		{"Small", 1, 1, nil},
		{"System.Decimal", 16, 3, nil},
		{"System.Nullable`1[System.Int128]", 32, 3, nil},
		{"System.ValueTuple`3[System.Byte,System.Int64,System.Byte]", 16, 3, nil},
	} {
		got := named(test.name).Storage()
		if got.Size != test.size || len(got.Scalars) != test.scalars || !slices.Equal(got.References, test.references) {
			t.Errorf("%s: %d bytes, %d scalars, references %v; want %v", test.name, got.Size, len(got.Scalars), got.References, test)
		}
	}
}

const enumerable = "System.Collections.Generic.IEnumerable`1"

var conversions = []struct {
	from, to string
	want     bool
}{
	{"Leaf", "Base`1[System.String]", true},
	{"Leaf", "Base`1[System.Object]", false},
	{"Leaf", "IGet`1[System.Object]", true},
	{"Leaf", "IPut`1[Leaf]", true},
	{"Leaf", "IPut`1[System.Int32]", false},
	{"Base`1[System.Int32]", "IGet`1[System.Object]", false},
	{"IBetterName", "System.Object", true},
	{"Leaf[]", "IName[]", true},
	{"Leaf[]", "System.Collections.Generic.IList`1[IName]", true},
	{"Leaf[,]", "Leaf[]", false},
	{"Leaf[,]", enumerable + "[Leaf]", false},
	{"Small[]", "System.SByte[]", true},
	{"System.Int32[]", enumerable + "[System.UInt32]", true},
	{"System.Int32[]", "System.Object[]", false},
	{"System.Char[]", "System.UInt16[]", false},
	{"System.Collections.Generic.List`1[System.Int32]", enumerable + "[System.UInt32]", false},
	{"System.Func`2[System.Object,Leaf]", "System.Func`2[System.String,IName]", true},
	{"System.Func`2[System.String,IName]", "System.Func`2[System.Object,Leaf]", false},
}

func TestAssignableTo(t *testing.T) {
	named := sample(t)
	for _, test := range conversions {
		if got := named(test.from).AssignableTo(named(test.to)); got != test.want {
			t.Errorf("%s to %s: got %v", test.from, test.to, got)
		}
	}
}

// A Hierarchy must find exactly the pairs that trying each would, whichever of the two it hears of first.
func TestHierarchy(t *testing.T) {
	named := sample(t)
	var all []*types.Type
	for _, test := range conversions {
		for _, name := range []string{test.from, test.to} {
			if !slices.Contains(all, named(name)) {
				all = append(all, named(name))
			}
		}
	}
	var hierarchy types.Hierarchy
	got, want := map[[2]string]int{}, map[[2]string]int{}
	for _, a := range all {
		for _, subtype := range hierarchy.AddSupertype(a) {
			got[[2]string{subtype.Name, a.Name}]++
		}
		for _, supertype := range hierarchy.AddSubtype(a) {
			got[[2]string{a.Name, supertype.Name}]++
		}
		for _, b := range all {
			if a.AssignableTo(b) {
				want[[2]string{a.Name, b.Name}] = 1
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestImplementation(t *testing.T) {
	named := sample(t)
	for _, test := range []struct {
		receiver, owner, method string
		overload                int
		want                    string
	}{
		{"Hider", "Base`1[System.String]", "Get", 0, "Leaf.Get()"},
		{"Hider", "IGet`1[System.Object]", "Get", 0, "Leaf.Get()"},
		{"Hider", "IPut`1[Leaf]", "Put", 0, "Leaf.IPut<System.Object>.Put(System.Object)"},
		{"Hider", "Base`1[System.String]", "Clone", 0, "Leaf.Clone()"},
		{"Middle`1[System.Int32]", "Base`1[System.Int32]", "Overloaded", 0, "Middle`1[System.Int32].Overloaded(System.Int32)"},
		{"Middle`1[System.Int32]", "Base`1[System.Int32]", "Overloaded", 1, "Base`1[System.Int32].Overloaded(System.Int32)"},
		{"Base`1[Leaf]", "IName", "Name", 0, "IName.Name()"},
		{"Leaf", "IName", "Name", 0, "IBetterName.IName.Name()"},
		{"Leaf[]", enumerable + "[IName]", "GetEnumerator", 0, "System.SZArrayHelper.GetEnumerator[IName]()"},
		{"Small", "System.Object", "ToString", 0, "System.Enum.ToString()"},
	} {
		owner := named(test.owner)
		called := owner.Method(owner.Definition.MethodsNamed(test.method)[test.overload])
		if got := named(test.receiver).Implementation(called).String(); got != test.want {
			t.Errorf("%v on a %s runs %s, want %s", called, test.receiver, got, test.want)
		}
	}
	if named("Hider").Finalizer() == nil || named("Middle`1[Leaf]").Finalizer() != nil {
		t.Error("only Leaf and what derives from it have a finalizer")
	}
}

func TestMissingType(t *testing.T) {
	named := sample(t)
	for _, name := range []string{"Absent", "Leaf, Absent", "Base`1[Leaf,Leaf]", "Leaf]"} {
		if err := types.Try(func() { named(name) }); err == nil || err.Failure != types.TypeLoad {
			t.Errorf("%s: got %v, want a failure to load", name, err)
		}
	}
}
