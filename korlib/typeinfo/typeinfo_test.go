package typeinfo

import (
	"testing"

	"github.com/redline/redline/korlib/abi"
)

// Element types of ECMA-335 II.23.1.16.
const (
	pointer = 0x0f
	array   = 0x14
	vector  = 0x1d
)

func composite(element *abi.Type, flags uint32, elementType, rank uint8) *abi.Type {
	return &abi.Type{Flags: flags, Element: element, Info: &abi.TypeInfo{ElementType: elementType, Rank: rank}}
}

func instantiation(definition *abi.Type, arguments ...*abi.Type) *abi.Type {
	return &abi.Type{Info: &abi.TypeInfo{Definition: definition, Arguments: arguments}}
}

func TestPartsLendTheirNames(t *testing.T) {
	core, own := &abi.Assembly{FullName: "core"}, &abi.Assembly{FullName: "own"}
	integer := &abi.Type{Flags: abi.CategoryPrimitive, Info: &abi.TypeInfo{Name: "Int32", Namespace: "System", Assembly: core}}
	outer := &abi.Type{Info: &abi.TypeInfo{Name: "Outer`1", Namespace: "Shop", Assembly: own}}
	inner := &abi.Type{Info: &abi.TypeInfo{Name: "Inner", Declaring: outer, Assembly: own}}
	// An enum's Element is its integer, which must not lend it a namespace.
	enum := instantiation(inner, integer)
	enum.Flags, enum.Element = abi.CategoryEnum, integer
	jagged := composite(composite(enum, abi.CategoryVector, vector, 1), abi.CategoryArray, array, 2)

	if Name(enum) != "Inner" || Declaring(enum) != outer {
		t.Errorf("the instantiation is %q in %v, want Inner in Outer`1", Name(enum), Declaring(enum))
	}
	if Namespace(jagged) != "Shop" || Assembly(jagged) != own {
		t.Errorf("the array is in namespace %q of %v, want Shop of own", Namespace(jagged), Assembly(jagged))
	}
}

func TestSearchesMatchEveryPart(t *testing.T) {
	a, b := &abi.Type{Info: &abi.TypeInfo{}}, &abi.Type{Info: &abi.TypeInfo{}}
	pair := &abi.Type{Info: &abi.TypeInfo{}}
	ab, ba := instantiation(pair, a, b), instantiation(pair, b, a)
	vectorOfA, lineOfA := composite(a, abi.CategoryVector, vector, 1), composite(a, abi.CategoryArray, array, 1)
	gridOfA, pointerToB := composite(a, abi.CategoryArray, array, 2), composite(b, 0, pointer, 0)
	abi.Program.Types = []*abi.Type{a, b, pair, ab, ba, vectorOfA, lineOfA, gridOfA, pointerToB}
	t.Cleanup(func() { abi.Program.Types = nil })

	for name, row := range map[string]struct{ got, want *abi.Type }{
		"A[]":        {Composite(a, vector, 1), vectorOfA},
		"A[*]":       {Composite(a, array, 1), lineOfA},
		"A[,]":       {Composite(a, array, 2), gridOfA},
		"B*":         {Composite(b, pointer, 0), pointerToB},
		"B[]":        {Composite(b, vector, 1), nil},
		"Pair<B, A>": {Instantiation(pair, []*abi.Type{b, a}), ba},
		"Pair<A, A>": {Instantiation(pair, []*abi.Type{a, a}), nil},
	} {
		if row.got != row.want {
			t.Errorf("%s is %p, want %p", name, row.got, row.want)
		}
	}
}
