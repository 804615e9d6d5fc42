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

// A Hierarchy matches subtypes to their supertypes as both are discovered,
// without trying every pair. It is not safe for concurrent use.
type Hierarchy struct {
	families map[*Type]*family
}

// A family is the supertypes that differ only in ways that a conversion may
// bridge, and the subtypes that derive from one of their shape.
type family struct{ subtypes, supertypes []*Type }

func (h *Hierarchy) family(t *Type) *family {
	shape := t.shape()
	f := h.families[shape]
	if f == nil {
		if h.families == nil {
			h.families = map[*Type]*family{}
		}
		f = &family{}
		h.families[shape] = f
	}
	return f
}

// shape erases from t whatever variance and array conversions can change.
func (t *Type) shape() *Type {
	erase := func(part *Type) *Type {
		if part.IsReference() {
			return t.system.Object
		}
		return part.Reduced()
	}
	switch {
	case t.IsArray():
		return erase(t.Elem).ArrayOfRank(t.Rank)
	case t.Args != nil && t.Definition != nil && (t.Definition.isVariant() || t.isListInterface()):
		args := make([]*Type, len(t.Args))
		for i, arg := range t.Args {
			args[i] = erase(arg)
		}
		return t.Definition.Instantiate(args...)
	}
	return t
}

// isListInterface reports whether t is one of the invariant interfaces that arrays convert to loosely.
func (t *Type) isListInterface() bool {
	return t.Is("System.Collections.Generic.IList`1") || t.Is("System.Collections.Generic.ICollection`1")
}

// AddSubtype records t and returns the recorded supertypes that it is assignable to.
func (h *Hierarchy) AddSubtype(t *Type) (supertypes []*Type) {
	related := append(slices.Collect(t.Ancestors), t.Interfaces()...)
	if t.IsInterface() {
		related = append(related, t.system.Object)
	}
	for _, relative := range related {
		f := h.family(relative)
		if n := len(f.subtypes); n > 0 && f.subtypes[n-1] == t {
			continue
		}
		f.subtypes = append(f.subtypes, t)
		for _, supertype := range f.supertypes {
			if supertype == relative || t.AssignableTo(supertype) {
				supertypes = append(supertypes, supertype)
			}
		}
	}
	return supertypes
}

// AddSupertype records t and returns the recorded subtypes that are assignable to it.
func (h *Hierarchy) AddSupertype(t *Type) (subtypes []*Type) {
	f := h.family(t)
	f.supertypes = append(f.supertypes, t)
	for _, subtype := range f.subtypes {
		if subtype.AssignableTo(t) {
			subtypes = append(subtypes, subtype)
		}
	}
	return subtypes
}
