package cultures

import (
	"slices"

	"github.com/redline/redline/aot/reach"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// firstOrdinal is StringComparison.Ordinal, which OrdinalIgnoreCase follows.
const firstOrdinal = 4

// comparesByCulture reports whether a program may collate. Every program reaches
// the code for that, through methods such as String.Equals that take a
// StringComparison. But those collate only when asked to, and most callers give a constant.
func comparesByCulture(graph *reach.Graph) bool {
	for _, node := range graph.Nodes {
		if node.Body == nil || collates(node.Symbol) {
			continue
		}
		passesOn := takesComparison(node.Symbol)
		for use := range node.Body.Code.Uses(func(symbol *ir.Symbol) bool { return collates(symbol) || takesComparison(symbol) }) {
			harmless := passesOn
			if !collates(use.Symbol) {
				harmless = use.By.Op == ir.OpCall && use.Operand == 0 && staysOrdinal(use.By, passesOn)
			}
			if !harmless {
				return true
			}
		}
	}
	return false
}

// staysOrdinal reports whether a call asks for an ordinal comparison, or for the one that its caller was asked for.
func staysOrdinal(call *ir.Value, passesOn bool) bool {
	comparison := call.Args[len(call.Args)-1]
	return comparison.Op == ir.OpConst && comparison.Int >= firstOrdinal || comparison.Op == ir.OpParam && passesOn
}

// collates reports whether symbol is one of CompareInfo's ways to compare, search or hash text.
func collates(symbol *ir.Symbol) bool {
	m := methodOf(symbol)
	return m != nil && m.Owner.FullName == "System.Globalization.CompareInfo" &&
		(slices.Contains([]string{"Compare", "IndexOf", "LastIndexOf", "IsPrefix", "IsSuffix", "GetSortKey"}, m.Name) ||
			slices.ContainsFunc(m.Signature().Params, func(t *types.Type) bool { return t.Is("System.Globalization.CompareOptions") }))
}

func takesComparison(symbol *ir.Symbol) bool {
	m := methodOf(symbol)
	if m == nil || !m.Owner.Assembly.IsFramework || m.IsVirtual() {
		return false
	}
	params := m.Signature().Params
	return len(params) > 0 && params[len(params)-1].Is("System.StringComparison")
}

func normalizes(graph *reach.Graph) bool {
	return slices.ContainsFunc(graph.Nodes, func(node *reach.Node) bool {
		m := methodOf(node.Symbol)
		return m != nil && m.Owner.FullName == "System.Globalization.Normalization"
	})
}

func methodOf(symbol *ir.Symbol) *types.Method {
	method, _ := symbol.Origin.(symbols.Method)
	return method.Method
}
