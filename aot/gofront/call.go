package gofront

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/ir"
)

func (l *lowering) lowerCall(call *ssa.Call) value {
	var pragmas pragmas
	signature := call.Call.Signature()
	switch callee := call.Call.Value.(type) {
	case *ssa.Builtin:
		return l.lowerBuiltin(callee.Name(), call)
	case *ssa.Function:
		pragmas = l.functionOf[callee].pragmas
		if pragmas.has(intrinsic) {
			return intrinsicFor(callee)(l, callee.Signature, l.valuesOf(call.Call.Args))
		}
	}

	arguments := slices.Concat(l.valuesOf(call.Call.Args)...)
	var memory value
	if results := l.shapeOf(signature.Results()); results.large {
		memory = value{l.temporary(results)}
		arguments = slices.Concat(memory, arguments)
	}
	if (pragmas.has(cold) || pragmas.has(noReturn) && !pragmas.has(throws)) && l.Block != l.Func.Blocks[0] {
		l.Block.Cold = true
	}
	results := l.CallIndirect(l.signatureOf(signature), l.scalar(call.Call.Value), arguments...)
	if pragmas.has(noReturn) {
		// What follows goes into a block that nothing leads to.
		l.Block = l.Func.NewBlock()
	}
	if memory == nil {
		return results
	}
	if signature.Results().Len() == 1 {
		return l.field(memory, l.shapeOf(signature.Results()), 0)
	}
	return memory
}

// support returns a kernel function that lowered code relies on, or fails.
func (l *lowering) support(name string) *ir.Symbol {
	symbol, err := l.Function(name)
	if err != nil {
		l.fail("%v", err)
	}
	return symbol
}

func (l *lowering) callSupport(name string, arguments ...*ir.Value) value {
	if symbol := l.support(name); symbol != nil {
		return l.Call(symbol, arguments...)
	}
	return nil
}

// unevaluated returns the instructions within the operands of Sizeof and Alignof.
// Go does not evaluate those, but in a generic function go/ssa does.
func unevaluated(f *ssa.Function) map[ssa.Instruction]bool {
	within := map[ssa.Instruction]bool{}
	var mark func(user ssa.Instruction, opening token.Pos)
	mark = func(user ssa.Instruction, opening token.Pos) {
		for _, operand := range user.Operands(nil) {
			part, ok := (*operand).(ssa.Instruction)
			switch part.(type) {
			case *ssa.Phi, *ssa.Alloc:
				continue // harmless, and other instructions may write to them
			}
			// What the source only implies has no position, and goes with its one user.
			if ok && !within[part] && (part.Pos() > opening || !part.Pos().IsValid() && len(*(*operand).Referrers()) == 1) {
				within[part] = true
				mark(part, opening)
			}
		}
	}
	for call, builtin := range operands[*ssa.Builtin](f) {
		if builtin.Name() == "Sizeof" || builtin.Name() == "Alignof" {
			mark(call, call.Pos())
		}
	}
	return within
}

func (l *lowering) lowerBuiltin(name string, call *ssa.Call) value {
	arguments := call.Call.Args
	first := arguments[0]
	switch name {
	case "len":
		return value{l.sequenceOf(first).length}
	case "cap":
		return value{l.sequenceOf(first).capacity}
	case "copy":
		to, from := l.sequenceOf(first), l.sequenceOf(arguments[1])
		count := l.extreme(types.Typ[types.Int], value{to.length}, value{from.length}, false)
		l.callSupport(copyMemory, to.start, from.start, l.bytes(to, count[0]))
		return count
	case "clear":
		s := l.sequenceOf(first)
		return l.callSupport(clearMemory, s.start, l.bytes(s, s.length))
	case "min", "max":
		v := l.value(first)
		for _, other := range arguments[1:] {
			v = l.extreme(call.Type(), v, l.value(other), name == "max")
		}
		return v
	case "Add":
		return value{l.op(ir.OpAdd, l.scalar(first), l.index(arguments[1]))}
	case "Slice":
		length := l.index(arguments[1])
		return value{l.scalar(first), length, length}
	case "String":
		return value{l.scalar(first), l.index(arguments[1])}
	case "Sizeof":
		return value{l.word(l.shapeOf(first.Type()).size)}
	case "Alignof":
		return value{l.word(l.shapeOf(first.Type()).align)}
	}
	// SliceData, StringData, and the nil check of a wrapper, which the page tables make.
	return value{l.scalar(first)}
}
