package cil

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// Dispatch builds the function that makes a virtual call, now that its targets
// are known. With one it is a direct call. With none, every receiver is null.
func (f *Frontend) Dispatch(symbol *ir.Symbol, targets []*ir.Symbol) *Body {
	e := f.newEmitter(symbol)
	args := e.Params()
	switch {
	case len(targets) > 1:
		entry := e.tableEntry(symbol.Origin.(symbols.Dispatch).Method, args[0])
		signature := *symbol.Signature
		signature.Family = symbol.Origin
		e.Return(e.CallIndirect(&signature, entry, args...)...)
	case len(targets) == 1 && targets[0].Has(ir.NoReturn) && len(targets[0].Signature.Params) == 0:
		e.Call(targets[0]) // a trap
	case len(targets) == 1:
		e.Return(e.Call(targets[0], args...)...)
	}
	return e.pack()
}

func (e *emitter) defineUnboxing(m *types.Method) {
	args := e.parameters(m.ParamTypes())
	args[0] = e.interior(args[0].value, abi.FieldsOffset)
	e.ret(m.Signature().Result, e.call(m, args))
}
