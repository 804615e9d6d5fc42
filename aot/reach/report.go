package reach

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// Check returns an error if the program reaches an assembly that is missing.
func (g *Graph) Check() error {
	for _, node := range g.Nodes {
		if trap, ok := node.Symbol.Origin.(symbols.Trap); ok && trap.Failure == types.MissingAssembly {
			return errors.New(trap.Message)
		}
	}
	return nil
}

// ownCode returns the method of a node that the user wrote, or nil. A library
// counts as theirs if it comes with its debug information.
func ownCode(node *Node) *types.Method {
	var m *types.Method
	switch origin := node.Symbol.Origin.(type) {
	case symbols.Method:
		m = origin.Method
	case symbols.Unsynchronized:
		m = origin.Method
	case symbols.Filter:
		m = origin.Method
	default:
		return nil
	}
	if a := m.Owner.Assembly; a.IsFramework || m.Body() == nil || a.File.EntryPoint() == 0 && a.PDB() == nil {
		return nil
	}
	return m
}

// Warnings lists the places where the user's own code would throw because Redline cannot compile what it calls.
func (g *Graph) Warnings() (warnings []string) {
	for _, node := range g.Nodes {
		m := ownCode(node)
		if m == nil {
			continue
		}
		for use := range node.Body.Code.Uses(func(symbol *ir.Symbol) bool { return g.certainTrap(symbol) != nil }) {
			place := m.Owner.Assembly.File.Path
			if source := node.Symbol.Source; source != nil {
				if file, line := source.Line(use.By.Pos.Offset); file != "" {
					place = fmt.Sprintf("%s:%d", file, line)
				}
			}
			warning := fmt.Sprintf("%s: %s.%s will throw here: %s", place, m.Owner.FullName, m.Name, g.certainTrap(use.Symbol).Message)
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// certainTrap returns the trap that a symbol is, or that is all the function does.
func (g *Graph) certainTrap(symbol *ir.Symbol) *symbols.Trap {
	if trap, ok := symbol.Origin.(symbols.Trap); ok {
		return &trap
	}
	node := g.nodes[symbol]
	if node == nil || node.Body == nil || !node.Body.Code.NeverReturns || ownCode(node) != nil {
		return nil
	}
	for callee := range node.Body.Code.Symbols {
		if trap, ok := callee.Origin.(symbols.Trap); ok {
			return &trap
		}
	}
	return nil
}

// Why writes the chain of references from a root to each symbol that matches.
func (g *Graph) Why(w io.Writer, matches func(*ir.Symbol) bool) {
	for _, node := range g.Nodes {
		if !matches(node.Symbol) {
			continue
		}
		fmt.Fprintln(w, node.Symbol.Name)
		for ; node.Cause != nil; node = node.Cause {
			if node.Via != nil {
				fmt.Fprintf(w, "  in the table of %s", node.Via)
				if allocator := g.types[node.Via].allocator; allocator != nil {
					fmt.Fprintf(w, ", which %s makes", allocator.Symbol.Name)
				}
				fmt.Fprintln(w)
			}
			fmt.Fprintf(w, "  from %s\n", node.Cause.Symbol.Name)
		}
	}
}
