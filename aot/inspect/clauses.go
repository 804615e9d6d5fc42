package inspect

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// Clauses writes the MethodBoundary, the ExceptionHandlingClauses and the throw
// sites of each method that pattern names. See Matches.
func Clauses(w io.Writer, image *link.Image, pattern string) error {
	return show(w, image, pattern, func(out *bytes.Buffer, m method) error {
		m.writeBoundary(out)
		for id := ehtable.ClauseID(len(m.Method.Clauses)); id > 0; id-- {
			m.writeClause(out, id)
		}
		return m.writeSites(out)
	})
}

func (m method) writeBoundary(out io.Writer) {
	frame := fmt.Sprintf("%d bytes", m.Method.Layout.Size)
	if m.Method.Layout.Frameless {
		frame = "none"
	}
	fmt.Fprintf(out, "MethodBoundary %s\n  code     %s\n  frame    %s\n  clauses  %d\n",
		m.Symbol.Name, m.span(m.Method.Code), frame, len(m.Method.Clauses))
}

func (m method) writeClause(out io.Writer, id ehtable.ClauseID) {
	clause := m.Method.Clause(id)
	fmt.Fprintf(out, "\nExceptionHandlingClause %s\n", m.clauseTitle(id))
	for _, r := range clause.Ranges {
		fmt.Fprintf(out, "  try      %s\n", m.span(r))
	}
	if clause.Kind == ehtable.Filter {
		fmt.Fprintf(out, "  filter   %s\n", symbolName(clause.FilterSymbol))
	}
	if clause.Handler.IsEmpty() {
		fmt.Fprintln(out, "  handler  never entered")
	} else {
		fmt.Fprintf(out, "  handler  %s\n", m.span(clause.Handler))
	}
	if clause.Outer != ehtable.NoClause {
		fmt.Fprintf(out, "  outer    #%d\n", clause.Outer)
	}
	if clause.Frame != 0 {
		fmt.Fprintf(out, "  inlined  at %s\n", m.place(m.Method.Frames[clause.Frame].CallSite))
	}
}

func (m method) writeSites(out io.Writer) error {
	if len(m.Method.Sites) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nSite\tClauses\tSource\n")
	for _, site := range m.Method.Sites {
		fmt.Fprintf(table, "%#x\t%s\t%s\n", m.address+uint64(site.Code.Begin), m.chain(site), m.place(site.Position))
	}
	return table.Flush()
}

// clauseTitle prints "#2 catch System.FormatException".
func (m method) clauseTitle(id ehtable.ClauseID) string {
	clause := m.Method.Clause(id)
	title := fmt.Sprintf("#%d %s", id, clause.Kind)
	if clause.ClassSymbol != nil {
		title += " " + symbolName(clause.ClassSymbol)
	}
	return title
}

// chain lists the clauses that a throw at site consults, in order.
func (m method) chain(site encode.Site) string {
	if site.Clause == ehtable.NoClause {
		return "-"
	}
	var ids []string
	for id := site.Clause; id != ehtable.NoClause; id = m.Method.Clause(id).Outer {
		ids = append(ids, fmt.Sprintf("#%d", id))
	}
	return strings.Join(ids, " ")
}

func symbolName(symbol any) string { return symbol.(*ir.Symbol).Name }
