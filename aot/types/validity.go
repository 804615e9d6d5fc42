package types

import (
	"fmt"
	"slices"

	"github.com/redline/redline/aot/metadata"
)

// The rest of the compiler assumes the rules here. Compilers keep to most of
// them, but hand-written or damaged metadata may not.

const (
	// maxAncestry bounds inheritance, containment and nesting, which also ends their cycles.
	maxAncestry = 500
	maxRank     = 32
)

func (d *Definition) refuse(format string, args ...any) {
	Fail(TypeLoad, "Could not load type '%s' from assembly '%s' because %s.", d.FullName, d.Assembly.Name, fmt.Sprintf(format, args...))
}

// check refuses a definition whose supertypes are unsuitable or have no end.
func (d *Definition) check() {
	d.mustExist()
	if d.Assembly.IsFramework {
		return
	}
	d.checked.get(func() bool {
		d.checkAncestry()
		d.checkInterfaces(d, 0, map[*Definition]bool{})
		for index := range d.Params {
			if d.expands(index) {
				d.refuse("its supertypes instantiate it over ever larger types")
			}
		}
		return true
	})
}

func (d *Definition) checkAncestry() {
	const moduleRow = 1
	if d.row.Extends.IsNil() && !d.Type.IsInterface() && d.Token.Row() != moduleRow {
		d.refuse("it has no base class")
	}
	for heir, count := d, 0; !heir.row.Extends.IsNil(); count++ {
		base := heir.Assembly.Type(heir.row.Extends, Context{})
		switch {
		case count == maxAncestry:
			d.refuse("it derives from itself, or from more than %d classes", maxAncestry)
		case base.Kind != metadata.ElementClass, base.IsInterface(), base.IsGenericDefinition(), base.hasFlag(metadata.TypeSealed):
			d.refuse("nothing may derive from '%s'", base)
		}
		heir = base.Definition
	}
}

// checkInterfaces follows the interfaces of heir, which is d or one of them.
func (d *Definition) checkInterfaces(heir *Definition, depth int, done map[*Definition]bool) {
	if depth > maxAncestry {
		d.refuse("an interface implements itself, or others more than %d deep", maxAncestry)
	}
	for _, token := range heir.Assembly.File.Interfaces(heir.Token) {
		switch named := heir.Assembly.Type(token, Context{}); {
		case named.Definition != nil && named.Definition.missing != nil: // it matters only once it is used
		case !named.IsInterface(), named.IsGenericDefinition():
			d.refuse("it implements '%s', which is not an interface", named)
		case !done[named.Definition]:
			d.checkInterfaces(named.Definition, depth+1, done)
		}
	}
	done[heir] = true
}

// expands reports whether d's supertypes lead back to one of its generic
// parameters with a larger argument, as in A<T> : B<A<A<T>>> (ECMA-335 II.9.2).
func (d *Definition) expands(index int) bool {
	type state struct {
		owner *Definition
		index int
		grown bool
	}
	seen := map[state]bool{}
	var visit func(state)
	// follow visits each parameter within t whose argument holds that of from, and reports whether t holds it.
	var follow func(t *Type, from state) bool
	follow = func(t *Type, from state) (holds bool) {
		for i, arg := range t.Args {
			if follow(arg, from) {
				holds = true
				visit(state{t.Definition, i, from.grown || arg.Kind != metadata.ElementVar})
			}
		}
		return holds || t.Elem != nil && follow(t.Elem, from) || t.Kind == metadata.ElementVar && t.index == from.index
	}
	visit = func(s state) {
		if seen[s] || s.owner == nil || s.owner.Assembly.IsFramework {
			return
		}
		seen[s] = true
		a := s.owner.Assembly
		for _, token := range append(a.File.Interfaces(s.owner.Token), s.owner.row.Extends) {
			if !token.IsNil() {
				follow(a.Type(token, Context{}), s)
			}
		}
	}
	visit(state{d, index, false})
	return seen[state{d, index, true}]
}

// checkOverride refuses a body that a call of declared would pass or receive the wrong things.
// Variance and covariant results let one reference type stand for another.
func (t *Type) checkOverride(declared, body *Method) {
	if body.Owner.Assembly.IsFramework {
		return
	}
	agree := func(a, b *Type) bool { return a == b || a.IsReference() && b.IsReference() }
	want, got := declared.Signature(), body.Signature()
	if want.HasThis != got.HasThis || want.GenericCount != got.GenericCount || !agree(want.Result, got.Result) ||
		!slices.EqualFunc(want.Params, got.Params, agree) || got.HasThis && !t.AssignableTo(body.Type) {
		t.Definition.refuse("%v cannot override %v", body, declared)
	}
}
