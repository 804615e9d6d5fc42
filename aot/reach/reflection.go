package reach

import (
	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// reflected is the graph as aot/reflection sees it.
type reflected struct{ *Graph }

// cause is the request that all which reflection keeps is charged to.
func (g reflected) cause() *Node {
	for _, request := range []cil.Request{cil.KeepMembers, cil.KeepAttributes} {
		if cause := g.requests[request]; cause != nil {
			return cause
		}
	}
	return g.requests[cil.KeepTypeNames]
}

func (g reflected) Function(n int) (*ir.Symbol, *ir.Func, bool) {
	if n >= len(g.Nodes) {
		return nil, nil, false
	}
	if node := g.Nodes[n]; node.Body != nil {
		g.shown.Load(node.Body.Code.Packed)
		return node.Symbol, &g.shown, true
	}
	return g.Nodes[n].Symbol, nil, true
}

func (g reflected) Described(n int) (*types.Type, bool) {
	if n >= len(g.Types) {
		return nil, false
	}
	return g.Types[n].Type, true
}

func (g reflected) IsAllocated(t *types.Type) bool { return g.types[t] != nil && g.types[t].Allocated }

func (g reflected) IsNamed(t *types.Type) bool { return g.types[t] != nil && g.types[t].Named }

func (g reflected) Describe(t *types.Type) { g.describe(t, g.cause()) }

func (g reflected) Allocate(t *types.Type) { g.allocate(t, g.cause()) }

func (g reflected) Mark(symbol *ir.Symbol) { g.mark(symbol, g.cause()) }
