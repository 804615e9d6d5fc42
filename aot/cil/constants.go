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
	// height is how deeply its evaluation nests. A limit on that, unlike one on the depth
	// at which it is asked for, gives the same answer whoever asks first.
	height int
}

const (
	maxConstantBody   = 600
	maxConstantHeight = 8
)

// foldCall returns the result of a method that has no effect and always gives the same number, or nothing.
func (e *emitter) foldCall(m *types.Method) (operand, bool) {
	result := m.Signature().Result
	if !result.IsVoid() && kindOf(result.ScalarKind()) != int32Kind || !e.traitsOf(m).mayBeConstant || m.Depth() > types.MaxDepth {
		return operand{}, false
	}
	c := e.constantOf(m)
	if e.height = max(e.height, c.height); !c.known || result.IsVoid() {
		return operand{}, c.known
	}
	return e.typed(e.Func.Const(ir.I32, c.bits), result), true
}

func (e *emitter) constantOf(m *types.Method) constant {
	if cached, ok := e.constants.Load(m); ok {
		return cached.(constant)
	}
	if e.depth > 0 && e.depth+max(e.height, 1) > maxConstantHeight {
		return constant{height: maxConstantHeight}
	}
	callee := e.importWithin(e.Of(symbols.Method{Method: m}), true, e.depth+1)
	defer callee.release()
	c := constant{height: callee.height + 1}
	if e.depth+c.height <= maxConstantHeight {
		c.bits, c.known = callee.constantResult()
	} else if e.depth > 0 {
		return c // on its own it may be low enough
	}
	e.constants.Store(m, c)
	return c
}

// mayBeConstant picks out the methods worth importing for foldCall: those that touch no argument or memory.
func mayBeConstant(def *types.MethodDef) bool {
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

func (e *emitter) constantResult() (bits int64, known bool) {
	if e.body.Allocatable != nil || e.body.Requests != nil {
		return 0, false
	}
	f := e.finish()
	block := f.Blocks[0]
	for range f.Blocks {
		switch {
		case slices.ContainsFunc(block.Values, (*ir.Value).HasEffect):
			return 0, false
		case block.Kind == ir.Jump:
			block = block.Succs[0]
		case block.Kind == ir.Return && len(block.Controls) == 0:
			return 0, true
		case block.Kind == ir.Return:
			return block.Controls[0].Int, block.Controls[0].Op == ir.OpConst
		}
	}
	return 0, false
}
