package cil

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// Reflection passes arguments as a list of their addresses. These two thunks
// convert between that and the calling convention, one in each direction.

const addressSize = 8

// defineInvoker builds (code, addresses of the arguments, address of the result).
func (e *emitter) defineInvoker(signature *types.Type) {
	code, addresses, resultAddress := e.Params()[0], e.Params()[1], e.Params()[2]
	result, params := signature.Args[0], signature.Args[1:]
	args := make([]operand, len(params))
	for i, t := range params {
		args[i] = e.load(t, e.Load(ir.I64, ir.Whole, addresses, int64(i*addressSize), 0), 0, 0)
	}
	if value := e.emitCall(indirectSite(code, params, result, args)); !result.IsVoid() {
		e.store(result, resultAddress, 0, value, ir.IndirectBarrier)
	}
	e.Return()
}

// defineSpreader builds a closed delegate's method, which hands its arguments to the helper InvokeSpread.
func (e *emitter) defineSpreader(signature *types.Type) {
	result, params := signature.Args[0], signature.Args[1:]
	args := e.parameters(params)
	e.settle(args)
	addresses := e.Func.SlotAddress(e.Func.NewSlot(int32(len(params)*addressSize), addressSize), 0)
	for i, arg := range args {
		e.Store(ir.Whole, addresses, int64(i*addressSize), e.spill(arg, params[i]), 0)
	}
	held := result
	if result.IsVoid() {
		held = e.Types.Object
	}
	resultAddress := e.temporary(held)
	e.helper(symbols.InvokeSpread, args[0], scalar(nativeKind, e.Offset(addresses, addressSize)), scalar(nativeKind, resultAddress))
	e.ret(result, e.load(held, resultAddress, 0, 0))
}
