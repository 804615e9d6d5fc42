package types

import (
	"slices"

	"github.com/redline/redline/aot/metadata"
)

// AssignableTo reports whether an object of type t, boxed if need be, is a target (ECMA-335 I.8.7).
func (t *Type) AssignableTo(target *Type) bool { return t.assignableTo(target, 0) }

func (t *Type) assignableTo(target *Type, depth int) bool {
	switch {
	case t == target:
		return true
	case depth > 2*MaxDepth: // contravariance can ask the same question without end
		return false
	case target == t.system.Object:
		return t.IsReference() || t.IsValueType()
	case target.IsArray():
		return t.Kind == target.Kind && t.Rank == target.Rank && t.Elem.storesAs(target.Elem, depth)
	case target.IsInterface():
		return t.variesTo(target, depth) || slices.ContainsFunc(t.Interfaces(), func(own *Type) bool {
			return own.variesTo(target, depth) ||
				t.IsVector() && own.Args != nil && own.Definition == target.Definition && target.Args != nil && t.Elem.storesAs(target.Args[0], depth)
		})
	}
	for ancestor := range t.Ancestors {
		if ancestor.variesTo(target, depth) {
			return true
		}
	}
	return false
}

// variesTo reports whether t is target, or converts to it by generic variance.
func (t *Type) variesTo(target *Type, depth int) bool {
	if t == target {
		return true
	}
	if t.Definition != target.Definition || t.Definition == nil || t.Args == nil || target.Args == nil {
		return false
	}
	for i, param := range t.Definition.Params {
		from, to := t.Args[i], target.Args[i]
		variance := param.Flags & metadata.GenericVarianceMask
		if variance == metadata.GenericContravariant {
			from, to = to, from
		}
		if from != to && (variance == 0 || !from.IsReference() || !from.assignableTo(to, depth+1)) {
			return false
		}
	}
	return true
}

// storesAs reports whether an array of t is an array of target.
func (t *Type) storesAs(target *Type, depth int) bool {
	if t.IsReference() {
		return t.assignableTo(target, depth+1)
	}
	return t.Reduced() == target.Reduced()
}

// Reduced returns the signed integer for any integer or enum, and any other type itself.
func (t *Type) Reduced() *Type {
	switch t = t.Underlying(); t.Kind {
	case metadata.ElementU1, metadata.ElementU2, metadata.ElementU4, metadata.ElementU8, metadata.ElementU:
		return t.system.Primitive(t.Kind - 1)
	}
	return t
}

func (d *Definition) isVariant() bool {
	return slices.ContainsFunc(d.Params, func(p metadata.GenericParam) bool { return p.Flags&metadata.GenericVarianceMask != 0 })
}
