package aot

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// throws tells the optimiser how to find a handler as the unwinder would.
func (p *program) throws() opt.Throws {
	table := p.frontend.Table
	exception := table.Types.Core("System.Exception")
	return opt.Throws{
		Throw:  table.Of(symbols.Method{Method: table.Helper(symbols.Throw)}),
		Record: p.kernel.Lookup("unwind.Record"),
		Catches: func(clause *ir.Clause, class *ir.Symbol) (catches, known bool) {
			// Wrapping and unwrapping are left to the runtime.
			thrown, ok := class.Origin.(symbols.Descriptor)
			if !ok || !thrown.AssignableTo(exception) || thrown.Is(types.CompilerServices+".RuntimeWrappedException") {
				return false, false
			}
			return clause.Class == nil || thrown.AssignableTo(clause.Class.Origin.(symbols.Descriptor).Type), true
		},
	}
}
