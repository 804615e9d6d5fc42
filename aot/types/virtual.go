package types

import (
	"slices"

	"github.com/redline/redline/aot/metadata"
)

// Overrides are matched by name and signature in a definition's Formal type,
// where M(T) and M(int) stay apart whatever T turns out to be. No table is
// built: most methods of most types are never asked about.

// Implementation returns the method that a virtual call of m runs on an object
// of exactly type t, which must be assignable to m's type. For a static
// interface method, t is the constraining type.
func (t *Type) Implementation(m *Method) *Method {
	var found *Method
	switch {
	case !m.IsVirtual():
		return m
	case !m.Type.IsInterface():
		found = t.override(m.MethodDef, nil)
	case t.IsVector() && m.Type.Args != nil:
		helper := t.system.Core("System.SZArrayHelper")
		return helper.FindMethod(m.Name, len(m.Signature().Params)).Instantiate(m.Type.Args...)
	default:
		found = t.interfaceMethod(m)
	}
	if found == nil || found.IsAbstract() {
		Fail(TypeLoad, "Method '%s' in type '%s' does not have an implementation.", m.Name, t)
	}
	found = found.Instantiate(m.Args...)
	t.checkOverride(m, found)
	return found
}

// introduction returns the method that introduced the slot which d fills by its name.
func (d *MethodDef) introduction() *MethodDef {
	return d.slot.get(func() *MethodDef {
		if base := d.Owner.Formal().Base(); base != nil && d.Flags&metadata.MethodNewSlot == 0 {
			for ancestor := range base.Ancestors {
				if overridden := ancestor.findDeclared(d.Name, d.OpenSignature(), (*MethodDef).IsVirtual); overridden != nil {
					return overridden.introduction()
				}
			}
		}
		return d
	})
}

// explicitOverrides returns the MethodImpls in d whose declaration has a name.
func (d *Definition) explicitOverrides(name string) []metadata.MethodImpl {
	return d.overrides.get(func() map[string][]metadata.MethodImpl {
		overrides := map[string][]metadata.MethodImpl{}
		for _, impl := range d.Assembly.File.MethodImpls(d.Token) {
			declared := d.Assembly.File.MemberName(impl.Declaration)
			overrides[declared] = append(overrides[declared], impl)
		}
		return overrides
	})[name]
}

// explicitOverride returns the body of a MethodImpl in t whose declaration is named name and accepted.
func (t *Type) explicitOverride(name string, accept func(declaration *Method) bool) *Method {
	a := t.Definition.Assembly
	for _, impl := range t.Definition.explicitOverrides(name) {
		if accept(a.Method(impl.Declaration, t.Context())) {
			return a.Method(impl.Body, t.Context())
		}
	}
	return nil
}

// override returns what fills def's slot in t, looking only at the classes below stop.
func (t *Type) override(def *MethodDef, stop *Type) *Method {
	slot := def.introduction()
	for class := range t.Ancestors {
		if class == stop {
			break
		}
		if class.Definition == nil {
			continue
		}
		if body := class.explicitOverride(slot.Name, func(m *Method) bool { return m.introduction() == slot }); body != nil {
			return t.latest(body, class)
		}
		for _, candidate := range class.Definition.MethodsNamed(slot.Name) {
			if candidate.IsVirtual() && candidate.introduction() == slot {
				return class.Method(candidate)
			}
		}
	}
	return nil
}

// latest returns m, as class sees it, or what overrides it between class and t.
func (t *Type) latest(m *Method, class *Type) *Method {
	if m.IsVirtual() && !m.IsStatic() {
		if later := t.override(m.MethodDef, class); later != nil {
			return later
		}
	}
	return m
}

// interfaceMethod follows ECMA-335 II.12.2: the most derived class that says
// anything wins, and within a class an exact match beats one by variance.
func (t *Type) interfaceMethod(m *Method) *Method {
	for class := range t.Ancestors {
		if class.Definition == nil || t.IsInterface() {
			continue
		}
		for _, candidate := range matchingInterfaces(class, m.Type) {
			if body := class.ownInterfaceMethod(candidate, m.MethodDef); body != nil {
				return t.latest(body, body.Type)
			}
		}
	}
	for _, candidate := range matchingInterfaces(t, m.Type) {
		if body := t.defaultInterfaceMethod(candidate, m.MethodDef); body != nil {
			return body
		}
	}
	return nil
}

func matchingInterfaces(t, wanted *Type) (matches []*Type) {
	if t == wanted || slices.Contains(t.Interfaces(), wanted) {
		matches = append(matches, wanted)
	}
	for _, own := range t.Interfaces() {
		if own != wanted && own.variesTo(wanted, 0) {
			matches = append(matches, own)
		}
	}
	return matches
}

func (t *Type) explicitInterfaceMethod(iface *Type, def *MethodDef) *Method {
	return t.explicitOverride(def.Name, func(m *Method) bool { return m.MethodDef == def && m.Type == iface })
}

// ownInterfaceMethod returns the method that the class t itself maps def of iface to, or nil.
func (t *Type) ownInterfaceMethod(iface *Type, def *MethodDef) *Method {
	if body := t.explicitInterfaceMethod(iface, def); body != nil || def.IsStatic() {
		return body
	}
	formal := t.Definition.Formal()
	inherited := t.Base() != nil && slices.Contains(t.Base().Interfaces(), iface)
	isPublicVirtual := func(m *MethodDef) bool {
		return m.IsVirtual() && m.Flags&metadata.MethodAccessMask == metadata.MethodPublic
	}
	for _, declared := range formal.declaredInterfaces() {
		if declared.Definition != iface.Definition || t.Context().Substitute(declared) != iface {
			continue
		}
		signature := declared.Context().Signature(def.OpenSignature())
		for ancestor := range formal.Ancestors {
			if found := ancestor.findDeclared(def.Name, signature, isPublicVirtual); found != nil {
				return t.ancestor(ancestor.Definition).Method(found)
			}
			if inherited {
				break
			}
		}
	}
	return nil
}

// defaultInterfaceMethod returns the most specific body that t's interfaces give def of iface, or nil.
func (t *Type) defaultInterfaceMethod(iface *Type, def *MethodDef) *Method {
	var bodies []*Method
	if !def.IsAbstract() {
		bodies = append(bodies, iface.Method(def))
	}
	candidates := t.Interfaces()
	if t.IsInterface() {
		candidates = append(slices.Clip(candidates), t)
	}
	for _, own := range candidates {
		if body := own.explicitInterfaceMethod(iface, def); body != nil {
			bodies = append(bodies, body)
		}
	}
	var best *Method
	for _, body := range bodies {
		if slices.ContainsFunc(bodies, func(other *Method) bool { return slices.Contains(other.Type.Interfaces(), body.Type) }) {
			continue
		}
		if best != nil {
			Fail(AmbiguousImplementation, "Type '%s' has several default implementations of '%s.%s', and none is the most specific.", t, iface, def.Name)
		}
		best = body
	}
	return best
}

// Finalizer returns t's own or inherited Finalize, or nil if that is Object's.
func (t *Type) Finalizer() *Method {
	if t.Kind != metadata.ElementClass || t.IsInterface() {
		return nil
	}
	empty := t.system.Object.FindMethod("Finalize", 0)
	if found := t.override(empty.MethodDef, nil); found != empty {
		return found
	}
	return nil
}
