// Package reach finds everything that a program can use: the compiler's first
// phase. It imports each function it reaches and follows the symbols that
// survive folding. A virtual call reaches the override in each type that is
// allocated somewhere, and no other.
//
// Functions are imported in parallel, and what they refer to
// is merged in order, so the result does not depend on the number of cores.
//
// It may import aot/cil, aot/reflection, aot/symbols, aot/types, aot/metadata and ir. Start with Scan.
package reach

import (
	"context"
	"fmt"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/reflection"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A Graph is what a program reaches. Its lists are in order of discovery.
type Graph struct {
	Nodes []*Node
	Types []*Type // those with a descriptor
	Slots []*Slot
	// Reflection is what the program can see of itself.
	Reflection *reflection.Catalog

	frontend  *cil.Frontend
	nodes     map[*ir.Symbol]*Node
	types     map[*types.Type]*Type
	slots     map[*types.Method]*Slot
	receivers map[*types.Type][]*Slot
	subtypes  map[*types.Type][]*types.Type // the allocated ones, of each type that has slots
	hierarchy types.Hierarchy
	requests  map[cil.Request]*Node
	deep      map[*types.MethodDef]int
	enumArms  enumArms
	pending   []*Node // functions to import
	shown     ir.Func // the body that reflection is looking at
}

// A Node is a symbol in the program, with the reason that it is there.
type Node struct {
	Symbol *ir.Symbol
	Cause  *Node       // what first referred to it; nil for a root
	Via    *types.Type // for an override: the allocated type that has it
	Body   *cil.Body   // of a function, other than a Dispatch

	refusal *types.LoadError
}

// Scan finds what roots reach.
func Scan(ctx context.Context, frontend *cil.Frontend, roots []*ir.Symbol) (*Graph, error) {
	g := &Graph{
		frontend: frontend,
		nodes:    map[*ir.Symbol]*Node{}, types: map[*types.Type]*Type{}, slots: map[*types.Method]*Slot{},
		receivers: map[*types.Type][]*Slot{}, subtypes: map[*types.Type][]*types.Type{},
		requests: map[cil.Request]*Node{}, deep: map[*types.MethodDef]int{},
	}
	g.enumArms = enumArms{waiting: map[*types.Type][]*Node{}, present: map[*types.Type]bool{}}
	g.Reflection = reflection.NewCatalog(frontend.Table, reflected{g})
	for _, root := range roots {
		g.mark(root, nil)
	}
	g.allocate(frontend.Types.Core("System.RuntimeType"), nil)
	for {
		if err := g.importPending(ctx); err != nil {
			return nil, err
		}
		if !g.grantRequests() {
			g.enumArms.close(g)
			g.hierarchy = types.Hierarchy{} // it is large, and the second phase has no use for it
			return g, nil
		}
	}
}

// Node returns symbol's node, or nil if the program does not reach it.
func (g *Graph) Node(symbol *ir.Symbol) *Node { return g.nodes[symbol] }

func (g *Graph) follow(node *Node) {
	for symbol := range node.Body.Code.Symbols {
		g.mark(symbol, node)
	}
	for _, t := range node.Body.Allocatable {
		g.allocate(t, node)
	}
	for _, request := range node.Body.Requests {
		if g.requests[request] == nil {
			g.requests[request] = node
		}
	}
}

// mark adds a symbol of managed code, and what its definition needs.
func (g *Graph) mark(symbol *ir.Symbol, cause *Node) *Node {
	if node := g.nodes[symbol]; node != nil || !symbols.IsManaged(symbol) {
		return node
	}
	node := &Node{Symbol: symbol, Cause: cause}
	g.nodes[symbol], g.Nodes = node, append(g.Nodes, node)
	system := g.frontend.Types
	switch origin := symbol.Origin.(type) {
	case symbols.Dispatch:
		g.slot(origin.Method, node)
	case symbols.TableOffset:
		g.slot(origin.Method, node).ReadByCode = true
	case symbols.Descriptor:
		g.describe(origin.Type, node)
	case symbols.TypeObject:
		g.describe(origin.Type, node).Named = true
	case symbols.Singleton:
		g.allocate(origin.Type, node)
	case symbols.Frozen:
		g.allocate(origin.Type, node)
		g.markContents(origin.Contents, node)
	case symbols.Static:
		g.markContents(g.frontend.InitialContents(origin.Field), node)
	case symbols.Literal:
		g.allocate(system.String, node)
	case symbols.Handle:
		g.allocate(system.Object, node)
	case symbols.ClassInit:
		g.describe(origin.Type, node)
		g.mark(g.frontend.Of(symbols.Method{Method: origin.Initializer()}), node)
	case symbols.Method:
		node.refusal = g.limitExpansion(origin.Method)
		if !g.enumArms.postpone(node, origin.Method) {
			g.pending = append(g.pending, node)
		}
	default:
		if symbol.Signature != nil {
			g.pending = append(g.pending, node)
		}
	}
	return node
}

func (g *Graph) markContents(contents *symbols.Contents, cause *Node) {
	if contents == nil {
		return
	}
	for _, pointer := range contents.Pointers {
		g.mark(pointer.Target, cause)
		if t := contents.Type; t != nil && t.IsDelegate() && pointer.Offset == t.Field("_methodPtr").Offset() {
			g.frontend.NoteDelegateEntry(t, pointer.Target)
		}
	}
}

// Expansion that branches would make billions of methods before it reached
// types.MaxDepth, so a method may have only so many deep instantiations.
const (
	deepNesting           = 6
	maxDeepInstantiations = 2000
)

func (g *Graph) limitExpansion(m *types.Method) *types.LoadError {
	depth := m.Depth()
	if depth > deepNesting {
		g.deep[m.MethodDef]++
	}
	if depth <= deepNesting || depth <= types.MaxDepth && g.deep[m.MethodDef] <= maxDeepInstantiations {
		return nil
	}
	return &types.LoadError{Failure: types.TypeLoad, Message: fmt.Sprintf(
		"%s.%s is instantiated over ever larger types. Redline compiles type arguments nested up to %d deep, and up to %d instantiations of a method beyond %d deep.",
		m.Owner.FullName, m.Name, types.MaxDepth, maxDeepInstantiations, deepNesting)}
}
