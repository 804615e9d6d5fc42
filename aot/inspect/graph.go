package inspect

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/redline/redline/ir"
)

// Graph draws functions, given in the IR's text form, in Graphviz's language.
// Each try is a box around the blocks that may throw in it, and exception edges are dashed.
func Graph(w io.Writer, text string) error {
	module, err := ir.Parse(text)
	if err != nil {
		return err
	}
	g := graph{module: module, lines: strings.Split(text, "\n")}
	g.WriteString("digraph {\nnode [shape=box fontname=monospace fontsize=10]\nlabeljust=l\n")
	for i, f := range module.Funcs {
		g.function, g.prefix = f, fmt.Sprintf("f%d", i)
		fmt.Fprintf(&g, "subgraph cluster_%s {\nlabel=%s\n", g.prefix, label(f.Symbol.Name))
		g.region(nil)
		g.WriteString("}\n")
		for _, b := range f.Blocks {
			g.edges(b)
		}
	}
	g.WriteString("}\n")
	_, err = g.WriteTo(w)
	return err
}

type graph struct {
	bytes.Buffer
	module   *ir.Module
	lines    []string
	function *ir.Func
	prefix   string // tells this function's nodes from another's
}

// region draws the blocks whose innermost clause is outer, then the tries inside it.
func (g *graph) region(outer *ir.Clause) {
	for i, b := range g.function.Blocks {
		if b.Clause == outer {
			g.block(i, b)
		}
	}
	for i, c := range g.function.Clauses() {
		if c.Outer == outer {
			title := fmt.Sprintf("try c%d: %s", i, handlerName(c))
			fmt.Fprintf(g, "subgraph cluster_%s_c%d {\nlabel=%s\nstyle=rounded\ncolor=red\n", g.prefix, i, label(title))
			g.region(c)
			g.WriteString("}\n")
		}
	}
}

func handlerName(c *ir.Clause) string {
	if c.Class != nil {
		return c.Kind.String() + " " + c.Class.Name
	}
	return c.Kind.String()
}

func (g *graph) block(index int, b *ir.Block) {
	lines, style := []string{fmt.Sprintf("b%d:", index)}, ""
	if b.Handles != nil {
		lines[0] += " " + handlerName(b.Handles)
		style = " style=filled fillcolor=mistyrose"
	}
	for _, v := range b.Values {
		lines = append(lines, g.lines[g.module.Lines[v]-1])
	}
	lines = append(lines, g.lines[g.module.Lines[b]-1])
	fmt.Fprintf(g, "%s [label=%s%s]\n", g.node(b), label(lines...), style)
}

func (g *graph) edges(b *ir.Block) {
	for i, next := range b.Succs {
		style := ""
		if b.Kind == ir.Invoke && i > 0 {
			style = " [style=dashed color=red]"
		}
		fmt.Fprintf(g, "%s -> %s%s\n", g.node(b), g.node(next), style)
	}
}

func (g *graph) node(b *ir.Block) string {
	return fmt.Sprintf("%s_b%d", g.prefix, slices.Index(g.function.Blocks, b))
}

// label quotes lines of text for Graphviz, left-aligned, and cuts those that would make a box too wide.
func label(lines ...string) string {
	const width = 110
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	text := ""
	for _, line := range lines {
		if runes := []rune(line); len(runes) > width {
			line = string(runes[:width]) + "…"
		}
		text += escape.Replace(line) + `\l`
	}
	return `"` + text + `"`
}
