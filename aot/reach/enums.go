package reach

import (
	"github.com/redline/redline/aot/types"
)

// System.Enum picks its code by a switch on an enum's underlying type, which
// reaches the formatting of every number, floats included. An arm cannot run
// until the program has an enum of that type, so it waits for one.

// enumArms are the methods that wait, by underlying type. An arm serves both signs.
type enumArms struct {
	waiting map[*types.Type][]*Node
	present map[*types.Type]bool
	order   []*Node
}

// postpone reports whether node, whose method is m, must wait.
func (a *enumArms) postpone(node *Node, m *types.Method) bool {
	if len(m.Args) == 0 || !m.Type.Is("System.Enum") || !m.Args[0].IsPrimitive() || a.present[m.Args[0].Reduced()] {
		return false
	}
	underlying := m.Args[0].Reduced()
	a.waiting[underlying], a.order = append(a.waiting[underlying], node), append(a.order, node)
	return true
}

// admit returns the methods that have waited for an enum like t.
func (a *enumArms) admit(t *types.Type) (ready []*Node) {
	types.Try(func() {
		for _, underlying := range storageTypes(t) {
			a.present[underlying] = true
			ready = append(ready, a.waiting[underlying]...)
			delete(a.waiting, underlying)
		}
	})
	return ready
}

// storageTypes returns the types that System.Enum may handle t's values as.
func storageTypes(t *types.Type) []*types.Type {
	return []*types.Type{t.Reduced(), t.Definition.Assembly.System.Primitive(t.ScalarKind()).Reduced()}
}

// close gives the methods that still wait a body.
func (a *enumArms) close(g *Graph) {
	for _, node := range a.order {
		if node.Body == nil {
			node.Body = g.frontend.Unreachable(node.Symbol)
		}
	}
}
