package reach

import (
	"strings"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// The class library can make objects from a System.Type, where no instruction
// shows which. The code that does so makes a request, and the rules here say
// which types it may mean. For any other it throws.

// Requested reports whether the program makes a request.
func (g *Graph) Requested(request cil.Request) bool { return g.requests[request] != nil }

// grantRequests applies the rules to every type so far, and reports whether that reached anything.
func (g *Graph) grantRequests() bool {
	rules := []struct {
		request cil.Request
		apply   func(t *Type, cause *Node)
	}{
		{cil.KeepBoxes, g.keepBox},
		{cil.KeepArrays, g.keepArray},
		{cil.KeepConstructors, g.keepConstructor},
		{cil.KeepInitializers, g.keepInitializer},
		{cil.KeepInterfaces, g.keepInterfaces},
	}
	before := len(g.Types)
	g.Reflection.Grow()
	for _, rule := range rules {
		if cause := g.requests[rule.request]; cause != nil {
			for _, t := range g.Types {
				// A type that cannot be loaded stays unavailable.
				types.Try(func() { rule.apply(t, cause) })
			}
		}
	}
	return len(g.pending) > 0 || len(g.Types) > before
}

// exposedElement returns the struct in an allocated array that code outside the framework could be given, or nil.
func exposedElement(t *Type) *types.Type {
	if !t.Allocated || !t.IsArray() || !t.Elem.IsValueType() {
		return nil
	}
	if d := t.Elem.Definition; d.Assembly.IsFramework && !d.IsPublic() {
		return nil
	}
	return t.Elem
}

func (g *Graph) keepBox(t *Type, cause *Node) {
	if t.IsEnum() || t.Named && t.IsValueType() {
		g.allocate(t.Type, cause)
	}
	if element := exposedElement(t); element != nil {
		g.allocate(element, cause)
	}
}

func (g *Graph) keepArray(t *Type, cause *Node) {
	isOwn := t.Definition != nil && t.Definition.Assembly.File.EntryPoint() != 0 && !strings.ContainsAny(t.Definition.Name, "<@")
	if t.IsArray() {
		g.allocate(t.Type, cause)
	}
	if (t.Named || t.IsEnum() || t.IsPrimitive() || isOwn) && !t.IsOpen && !t.IsByRefLike() && !t.IsVoid() && (t.IsReference() || t.IsValueType()) {
		t.Storage()
		if g.types[t.Vector()] == nil {
			g.describe(t.Vector(), cause).onRequest = true
		}
		g.allocate(t.Vector(), cause)
	}
}

func (g *Graph) keepConstructor(t *Type, cause *Node) {
	if element := exposedElement(t); element != nil {
		g.keepConstructorOf(g.types[element], cause)
	}
	if t.Named && !t.IsOpen {
		g.allocate(t.Type, cause)
		g.keepConstructorOf(t, cause)
	}
}

func (g *Graph) keepConstructorOf(t *Type, cause *Node) {
	if constructor := t.FindMethod(".ctor", 0); constructor != nil && !t.IsAbstract() {
		t.Constructor = g.frontend.Of(symbols.Method{Method: constructor})
		g.mark(t.Constructor, cause)
	}
}

func (g *Graph) keepInitializer(t *Type, cause *Node) {
	if t.Named && !t.IsOpen && g.frontend.IsLazy(t.Type) {
		t.ClassInit = g.frontend.Of(symbols.ClassInit{Type: t.Type})
		g.mark(t.ClassInit, cause)
	}
}

func (g *Graph) keepInterfaces(t *Type, cause *Node) {
	if t.onRequest && !t.Named && g.Reflection.Type(t.Type) == nil {
		return // each would add five descriptors
	}
	t.KeptInterfaces = t.Interfaces()
	for _, implemented := range t.KeptInterfaces {
		g.describe(implemented, cause)
	}
}
