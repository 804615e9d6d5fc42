package gofront

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// checkSubset reports each use of a part of Go that needs a runtime.
func (k *Kernel) checkSubset(report *report) {
	search := newTypeSearch(typeOutsideSubset)
	refuse := func(pos token.Pos, feature string) { report.add(pos, "the kernel has no %s", feature) }
	for _, p := range k.packages {
		for variable := range p.variables {
			if feature := search.in(variable.Type()); feature != "" {
				refuse(variable.Pos(), feature)
			}
		}
	}
	for _, f := range k.functions {
		for instruction := range instructions(f.ssa) {
			feature := instructionOutsideSubset(instruction)
			if value, ok := instruction.(ssa.Value); ok && feature == "" {
				feature = search.in(value.Type())
			}
			if feature != "" {
				refuse(positionOf(instruction), feature)
			}
		}
		if feature := search.in(f.ssa.Signature); feature != "" {
			refuse(f.ssa.Pos(), feature)
		}
	}
}

func typeOutsideSubset(t types.Type) string {
	switch t.(type) {
	case *types.Interface:
		return "interfaces"
	case *types.Map:
		return "maps"
	case *types.Chan:
		return "channels"
	}
	if basicInfo(t)&types.IsComplex != 0 {
		return "complex numbers"
	}
	return ""
}

// instructionOutsideSubset names what the kernel lacks for an instruction, whatever its type, or is empty.
func instructionOutsideSubset(instruction ssa.Instruction) string {
	switch i := instruction.(type) {
	case *ssa.Go:
		return "goroutines"
	case *ssa.Defer:
		return "defer"
	case *ssa.Panic:
		return "panic"
	case *ssa.MakeClosure:
		return "closures"
	case *ssa.Select, *ssa.Send:
		return "channels"
	case *ssa.MakeSlice:
		return "heap, which make needs"
	case *ssa.Range:
		return "range over strings or maps"
	case *ssa.MakeInterface:
		if users := *i.Referrers(); len(users) == 1 {
			return instructionOutsideSubset(users[0])
		}
	case *ssa.BinOp:
		if i.Op == token.ADD && isString(i.Type()) {
			return "heap, which joining strings needs"
		}
	case *ssa.Convert:
		if isString(i.Type()) != isString(i.X.Type()) {
			return "heap, which converting a string needs"
		}
	case *ssa.Call:
		if builtin, ok := i.Call.Value.(*ssa.Builtin); ok {
			return builtinOutsideSubset(builtin.Name())
		}
	}
	return ""
}

func builtinOutsideSubset(name string) string {
	switch name {
	case "len", "cap", "copy", "clear", "min", "max", "ssa:wrapnilchk",
		"Add", "Slice", "SliceData", "String", "StringData", "Sizeof", "Alignof":
		return ""
	case "append":
		return "heap, which append needs"
	case "Offsetof":
		return "Offsetof that depends on a type parameter"
	}
	return name
}

// A typeSearch looks through a type, and all it is made of or points to, for a part that match names.
type typeSearch struct {
	match func(underlying types.Type) string
	clean map[types.Type]bool // holds no match, or is being searched
}

func newTypeSearch(match func(types.Type) string) *typeSearch {
	return &typeSearch{match, map[types.Type]bool{}}
}

func (s *typeSearch) in(t types.Type) string {
	found := s.visit(t)
	if found != "" {
		// What was taken for clean may lead back to the match.
		clear(s.clean)
	}
	return found
}

func (s *typeSearch) visit(t types.Type) string {
	if s.clean[t] {
		return ""
	}
	s.clean[t] = true
	if found := s.match(t.Underlying()); found != "" {
		return found
	}
	for _, part := range partsOf(t) {
		if found := s.visit(part); found != "" {
			return found
		}
	}
	return ""
}

func partsOf(t types.Type) []types.Type {
	var parts []types.Type
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Array:
		parts = append(parts, elementOf(t))
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Tuple:
		for variable := range t.Variables() {
			parts = append(parts, variable.Type())
		}
	case *types.Signature:
		parts = append(parts, t.Params(), t.Results())
		if t.Recv() != nil {
			parts = append(parts, t.Recv().Type())
		}
	}
	return parts
}
