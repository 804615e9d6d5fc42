package cil

import (
	"slices"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// The class library decides much by small methods whose answer depends only on
// their type arguments or on a feature switch. Folding a call to one, before
// the branches on it are read, keeps half the library out of an image.

// A constant is what every call of a method comes to, if it is known.
type constant struct {
	known bool
	bits  int64
}

const maxConstantBody = 600

// foldCall returns the result of a method that has no effect and always gives the same number, or nothing.
func (e *emitter) foldCall(m *types.Method) (operand, bool) {
	result := m.Signature().Result
	if !result.IsVoid() && kindOf(result.ScalarKind()) != int32Kind || !e.mayBeConstant(e.Body(m).MethodDef) {
		return operand{}, false
	}
	cached, ok := e.constants.Load(m)
	if !ok {
		if slices.Contains(e.folding, m) || m.Depth() > types.MaxDepth {
			return operand{}, false
		}
		callee := e.importWithin(e.Of(symbols.Method{Method: m}), true, append(slices.Clip(e.folding), m))
		cached, _ = e.constants.LoadOrStore(m, callee.constantResult())
		callee.release()
	}
	c := cached.(constant)
	if !c.known || result.IsVoid() {
		return operand{}, c.known
	}
	return e.typed(e.Func.Const(ir.I32, c.bits), result), true
}

// mayBeConstant picks out the methods worth importing for foldCall: those that touch no argument or memory.
func (e *emitter) mayBeConstant(def *types.MethodDef) bool {
	body := def.Body()
	if body == nil || len(body.Code) > maxConstantBody || def.ImplFlags&(metadata.ImplNoInlining|metadata.ImplNoOptimization) != 0 {
		return false
	}
	return !contains(body, func(op opcode.Opcode) bool {
		switch op {
		case opcode.Ldarg, opcode.Ldarga, opcode.Ldsfld, opcode.Ldsflda, opcode.Stsfld, opcode.Newobj, opcode.Newarr, opcode.Ldstr:
			return true
		}
		return false
	})
}

func hasTailCall(body *metadata.Body) bool {
	return contains(body, func(op opcode.Opcode) bool { return op == opcode.Tail || op == opcode.Jmp })
}

func contains(body *metadata.Body, match func(opcode.Opcode) bool) bool {
	for offset := 0; offset < len(body.Code); {
		instruction := opcode.Decode(body.Code, offset)
		if match(instruction.Op) {
			return true
		}
		offset = instruction.Next
	}
	return false
}

func (e *emitter) constantResult() constant {
	if e.body.Allocatable != nil || e.body.Requests != nil {
		return constant{}
	}
	f := e.finish()
	block := f.Blocks[0]
	for range f.Blocks {
		switch {
		case slices.ContainsFunc(block.Values, (*ir.Value).HasEffect):
			return constant{}
		case block.Kind == ir.Jump:
			block = block.Succs[0]
		case block.Kind == ir.Return && len(block.Controls) == 0:
			return constant{known: true}
		case block.Kind == ir.Return:
			return constant{block.Controls[0].Op == ir.OpConst, block.Controls[0].Int}
		}
	}
	return constant{}
}
