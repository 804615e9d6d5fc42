package types

import (
	"slices"

	"github.com/redline/redline/aot/metadata"
)

// A Hierarchy matches subtypes to their supertypes as both are discovered,
// without trying every pair. It is not safe for concurrent use.
//
// Only types of one shape convert to each other. There may be thousands, as of
// IEnumerable<T>, so they are grouped by one type argument, and a hierarchy of
// those arguments says which groups are worth comparing.
type Hierarchy struct {
	arguments map[*Type]*Hierarchy // by shape
	groups    map[groupKey]*group
	nesting   int
}

// maxNesting ends the hierarchies of arguments. A class that is a sequence of itself would need them all.
const maxNesting = 2

// The two sides of a match.
const below, above = 0, 1

type groupKey struct {
	shape, argument *Type
	side            int
}

type group struct {
	members []*Type
	matches []*group // of the other side
}

// group returns where the types go that stand on one side by way of t.
func (h *Hierarchy) group(t *Type, side int) *group {
	shape := t.shape()
	key, contravariant := t.variedPart()
	if h.nesting == maxNesting {
		key = nil
	}
	if g := h.groups[groupKey{shape, key, side}]; g != nil {
		return g
	}
	if h.groups == nil {
		h.groups, h.arguments = map[groupKey]*group{}, map[*Type]*Hierarchy{}
	}

	g := &group{}
	h.groups[groupKey{shape, key, side}] = g
	var related []*Type
	if key != nil {
		if h.arguments[shape] == nil {
			h.arguments[shape] = &Hierarchy{nesting: h.nesting + 1}
		}
		// A key that cannot be loaded matches only itself.
		Try(func() {
			if side == below != contravariant {
				related = h.arguments[shape].AddSubtype(key)
			} else {
				related = h.arguments[shape].AddSupertype(key)
			}
		})
	}
	if !slices.Contains(related, key) {
		related = append(related, key)
	}
	for _, other := range related {
		if match := h.groups[groupKey{shape, other, above - side}]; match != nil {
			g.matches, match.matches = append(g.matches, match), append(match.matches, g)
		}
	}
	return g
}

// variedPart returns the first reference type that shape erases from t, or nil.
func (t *Type) variedPart() (part *Type, contravariant bool) {
	switch {
	case t.IsArray() && t.Elem.IsReference():
		return t.Elem, false
	case t.varies():
		if i := slices.IndexFunc(t.Args, (*Type).IsReference); i >= 0 {
			return t.Args[i], t.Definition.Params[i].Flags&metadata.GenericVarianceMask == metadata.GenericContravariant
		}
	}
	return nil, false
}

// varies reports whether t is an instantiation that others may convert to.
func (t *Type) varies() bool {
	return t.Args != nil && t.Definition != nil && (t.Definition.isVariant() || t.isListInterface())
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
	case t.varies():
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
	tried := map[*group]bool{}
	for _, relative := range related {
		g := h.group(relative, below)
		if n := len(g.members); n > 0 && g.members[n-1] == t {
			continue
		}
		g.members = append(g.members, t)
		for _, match := range g.matches {
			if tried[match] {
				continue
			}
			tried[match] = true
			for _, supertype := range match.members {
				if supertype == relative || t.AssignableTo(supertype) {
					supertypes = append(supertypes, supertype)
				}
			}
		}
	}
	return supertypes
}

// AddSupertype records t and returns the recorded subtypes that are assignable to it.
func (h *Hierarchy) AddSupertype(t *Type) (subtypes []*Type) {
	g := h.group(t, above)
	g.members = append(g.members, t)
	tried := map[*Type]bool{}
	for _, match := range g.matches {
		for _, subtype := range match.members {
			if !tried[subtype] && subtype.AssignableTo(t) {
				subtypes = append(subtypes, subtype)
			}
			tried[subtype] = true
		}
	}
	return subtypes
}
