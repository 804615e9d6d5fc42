package reach

import (
	"slices"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A Type is a type that has a descriptor.
type Type struct {
	*types.Type
	Allocated bool
	Named     bool // by a typeof

	// These are set only on request.
	Constructor, ClassInit *ir.Symbol
	KeptInterfaces         []*types.Type

	allocator *Node
	onRequest bool // an array that is here only in case it is asked for
}

// A Slot is a virtual or interface method that the program calls.
type Slot struct {
	Method  *types.Method
	Entries []Entry
	Targets []*ir.Symbol // the distinct functions among the entries
	// ReadByCode slots need table entries even if they have one target.
	ReadByCode bool

	cause   *Node
	targets map[*ir.Symbol]bool
}

// An Entry is what a slot holds for one allocated type.
type Entry struct {
	Receiver *Type
	Target   *ir.Symbol
}

// Type returns what the program does with t, or nil if it has no descriptor.
func (g *Graph) Type(t *types.Type) *Type { return g.types[t] }

// Slot returns the slot of a method that has a Dispatch or TableOffset.
func (g *Graph) Slot(m *types.Method) *Slot { return g.slots[m] }

// describe gives t a descriptor, and with it each type that the descriptor mentions.
func (g *Graph) describe(t *types.Type, cause *Node) *Type {
	if described := g.types[t]; described != nil {
		return described
	}
	described := &Type{Type: t}
	g.types[t], g.Types = described, append(g.Types, described)
	if t.IsEnum() {
		g.pending = append(g.pending, g.enumArms.admit(t)...)
	}
	for _, part := range described.Parts().all() {
		g.describe(part, cause)
	}
	return described
}

// Parts are the types that a descriptor refers to. Any may be absent.
type Parts struct {
	Parent, Element, Definition, Declaring *types.Type
	Arguments                              []*types.Type
}

// Parts returns the types that t's descriptor refers to. One that cannot be loaded is left out.
func (t *Type) Parts() (parts Parts) {
	parts.Element, parts.Arguments = t.Elem, t.Args
	if t.Declaring != nil {
		parts.Declaring = t.Declaring.Type
	}
	types.Try(func() {
		parts.Parent = t.Base()
		switch d := t.Definition; {
		case d == nil:
		case t.Args != nil:
			parts.Definition = d.Type
		case d.Enclosing != nil:
			parts.Declaring = d.Enclosing.Type
			fallthrough
		default:
			parts.Arguments = d.NamedParams()
		}
		if t.IsNullable() {
			parts.Element = t.Args[0]
		} else if t.IsEnum() {
			parts.Element = t.Underlying()
		}
	})
	return parts
}

func (p Parts) all() []*types.Type {
	all := append([]*types.Type{p.Parent, p.Element, p.Definition, p.Declaring}, p.Arguments...)
	return slices.DeleteFunc(all, func(t *types.Type) bool { return t == nil })
}

// allocate records that objects of exactly t may exist, and reports whether that is news.
func (g *Graph) allocate(t *types.Type, cause *Node) bool {
	if t.IsNullable() {
		t = t.Args[0]
	}
	receiver := g.describe(t, cause)
	if receiver.Allocated || t.IsOpen || t.IsAbstract() || t.IsByRefLike() || !t.IsReference() && !t.IsValueType() || t.IsVoid() {
		return false
	}
	receiver.Allocated, receiver.allocator = true, cause
	var supertypes []*types.Type
	if err := types.Try(func() { supertypes = g.hierarchy.AddSubtype(t) }); err != nil {
		g.mark(g.frontend.Of(symbols.Trap(*err)), cause)
	}
	for _, supertype := range supertypes {
		for _, slot := range g.receivers[supertype] {
			g.fill(slot, receiver)
		}
		g.subtypes[supertype] = append(g.subtypes[supertype], t)
	}
	return true
}

func (g *Graph) slot(m *types.Method, cause *Node) *Slot {
	if slot := g.slots[m]; slot != nil {
		return slot
	}
	slot := &Slot{Method: m, cause: cause, targets: map[*ir.Symbol]bool{}}
	g.slots[m], g.Slots = slot, append(g.Slots, slot)
	supertype := symbols.Receiver(m)
	if g.receivers[supertype] == nil {
		g.subtypes[supertype] = g.hierarchy.AddSupertype(supertype)
	}
	g.receivers[supertype] = append(g.receivers[supertype], slot)
	for _, t := range g.subtypes[supertype] {
		g.fill(slot, g.types[t])
	}
	return slot
}

func (g *Graph) fill(slot *Slot, receiver *Type) {
	var target *ir.Symbol
	if err := types.Try(func() { target = g.frontend.Entry(receiver.Type, slot.Method) }); err != nil {
		target = g.frontend.Of(symbols.Trap(*err))
	}
	slot.Entries = append(slot.Entries, Entry{receiver, target})
	if !slot.targets[target] {
		slot.targets[target], slot.Targets = true, append(slot.Targets, target)
	}
	if g.nodes[target] == nil {
		g.mark(target, slot.cause).Via = receiver.Type
	}
}
