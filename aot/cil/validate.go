package cil

import (
	"fmt"
	"slices"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

// Validate rejects a method whose reachable CIL breaks a rule that needs no
// types: on the depth of the stack, on prefixes, and on the ways into and out of
// a try or handler (ECMA-335 I.12.4.2.8 and III.1.7). The importer relies on
// these rules, and itself checks the types on the stack.
func Validate(file *metadata.File, method metadata.Token, body *metadata.Body, blocks Blocks, clauses []*Clause) {
	v := validator{file: file, body: body, blocks: blocks, clauses: clauses, depths: make([]int, len(blocks))}
	v.returns = resultCount(file.MethodSig(file.MethodDef(method).Signature))
	if blocks.At(0).Handler != nil {
		v.fail("the method starts in a handler")
	}
	v.reach(0, 0)
	for len(v.work) > 0 {
		v.block, v.work = v.work[len(v.work)-1], v.work[:len(v.work)-1]
		v.checkBlock()
	}
}

type validator struct {
	file    *metadata.File
	body    *metadata.Body
	blocks  Blocks
	clauses []*Clause
	returns int // how many operands ret takes

	depths []int // of each block: one more than the stack's at its start, or zero if it is not reached
	work   []*Block

	block *Block
	in    opcode.Instruction
	depth int
}

func (v *validator) fail(format string, args ...any) {
	invalid("%s", atOffset(v.in.Offset, fmt.Sprintf(format, args...)))
}

func invalid(format string, args ...any) { types.Fail(types.InvalidProgram, format, args...) }

func atOffset(offset int, problem string) string {
	return fmt.Sprintf("at offset %#x, %s", offset, problem)
}

func (v *validator) reach(offset, depth int) {
	block := v.blocks.At(offset)
	switch v.depths[block.Index] {
	case 0:
		v.depths[block.Index], v.work = depth+1, append(v.work, block)
	case depth + 1:
	default:
		v.fail("the stack differs in depth from another path to offset %#x", offset)
	}
}

func (v *validator) checkBlock() {
	v.in, v.depth = opcode.Instruction{Offset: v.block.Begin}, v.depths[v.block.Index]-1
	if v.block.Flags&TryBegin != 0 {
		v.enterTries()
	}
	var previous opcode.Instruction
	for in := range v.block.Instructions {
		previous, v.in = v.in, in
		v.checkInstruction()
	}

	// Obfuscators put junk on the dead side of a constant test, which .NET never reads.
	taken, falls := true, v.in.Op.Flow().FallsThrough()
	if previous.Op == opcode.LdcI4 && (v.in.Op == opcode.Brtrue || v.in.Op == opcode.Brfalse) {
		taken = (previous.Operand != 0) == (v.in.Op == opcode.Brtrue)
		falls = !taken
	}
	if taken && v.in.Op.Operand() == opcode.OperandTarget {
		v.transfer(v.in.Target())
	}
	for _, target := range v.in.Targets {
		v.transfer(target)
	}
	if falls {
		v.transfer(v.in.Next)
	}
}

// enterTries reaches the handlers of the tries that begin with the current block.
func (v *validator) enterTries() {
	if v.depth != 0 {
		v.fail("a try begins with operands on the stack")
	}
	for c := v.block.Try; c != nil && c.Try.Begin == v.block.Begin; c = c.Outer {
		switch c.Kind {
		case metadata.ClauseFilter:
			v.reach(c.Filter.Begin, 1)
			fallthrough
		case metadata.ClauseCatch:
			v.reach(c.Handler.Begin, 1)
		default:
			v.reach(c.Handler.Begin, 0)
		}
	}
}

func (v *validator) checkInstruction() {
	op := v.in.Op
	pops, pushes := v.stackEffect()
	if v.depth -= pops; v.depth < 0 {
		v.fail("the stack holds too little for %v", op)
	}
	switch op {
	case opcode.Ret, opcode.Jmp, opcode.Endfilter, opcode.Localloc:
		if v.depth != 0 {
			v.fail("the stack holds too much for %v", op)
		}
	case opcode.Leave:
		v.depth = 0
	}
	if v.depth += pushes; v.depth > v.body.MaxStack {
		v.fail("the stack is deeper than the method declares")
	}
	if !v.mayStandHere() {
		v.fail("%v is out of place", op)
	}
}

func (v *validator) stackEffect() (pops, pushes int) {
	pops, pushes = v.in.Op.StackEffect()
	if v.in.Op == opcode.Ret {
		return v.returns, 0
	}
	if v.in.Op.Flow() != opcode.FlowCall {
		return pops, pushes
	}
	callee := v.file.CallSignature(v.in.Token())
	pops += len(callee.Params)
	switch {
	case v.in.Op == opcode.Newobj:
		return pops, 1
	case callee.HasThis && !callee.ExplicitThis:
		pops++
	}
	return pops, resultCount(callee)
}

func resultCount(signature *metadata.MethodSig) int {
	if signature.Return.Kind == metadata.ElementVoid {
		return 0
	}
	return 1
}

// mayStandHere reports whether the current instruction suits the clauses around it and, if it is a prefix, what follows.
func (v *validator) mayStandHere() bool {
	handler, inFilter := v.block.Handler, v.block.Flags&InFilter != 0
	switch v.in.Op {
	case opcode.Invalid:
		v.fail("no instruction has this code")
	case opcode.Ret, opcode.Jmp:
		return v.block.Flags == 0
	case opcode.Localloc:
		return handler == nil
	case opcode.Endfinally:
		return handler != nil && !handler.catches()
	case opcode.Endfilter:
		return inFilter && handler.Filter.End == v.in.Next
	case opcode.Rethrow:
		return !inFilter && slices.ContainsFunc(v.clauses, func(c *Clause) bool { return c.catches() && c.Handler.Contains(v.in.Offset) })
	}
	return v.in.Op.Flow() != opcode.FlowPrefix || v.prefixFits()
}

func (v *validator) prefixFits() bool {
	modified := v.in
	for modified.Op.Flow() == opcode.FlowPrefix {
		modified = opcode.Decode(v.body.Code, modified.Next)
	}
	if modified.Offset >= v.block.End {
		return false
	}
	switch op := modified.Op; v.in.Op {
	case opcode.Tail:
		return op.Flow() == opcode.FlowCall && op != opcode.Newobj && opcode.Decode(v.body.Code, modified.Next).Op == opcode.Ret
	case opcode.Constrained:
		return op == opcode.Call || op == opcode.Callvirt || op == opcode.Ldftn
	case opcode.Readonly:
		return op == opcode.Ldelema || op == opcode.Call || op == opcode.Callvirt
	case opcode.Volatile, opcode.Unaligned:
		return op.In(opcode.LdindI1, opcode.StindR8) || op.In(opcode.Ldfld, opcode.Stobj) || op.In(opcode.Cpblk, opcode.Initblk) ||
			op == opcode.StindI || op == opcode.Ldobj
	}
	return true
}

// transfer checks a branch, leave or fall from the current block to offset.
func (v *validator) transfer(offset int) {
	if offset == len(v.body.Code) {
		v.fail("control runs off the end of the method")
	}
	from, to := v.block, v.blocks.At(offset)
	if from.Try != to.Try || from.Handler != to.Handler || (from.Flags^to.Flags)&InFilter != 0 {
		for _, c := range v.clauses {
			v.checkCrossing(c, from.Begin, offset)
		}
	}
	v.reach(offset, v.depth)
}

func (v *validator) checkCrossing(c *Clause, from, to int) {
	leaves := v.in.Op == opcode.Leave
	exits := func(part Range) bool { return part.Contains(from) && !part.Contains(to) }
	enters := func(part Range) bool { return part.Contains(to) && !part.Contains(from) }
	switch {
	case enters(c.Handler), enters(c.Filter):
		v.fail("%v enters a handler or filter", v.in.Op)
	case exits(c.Filter), exits(c.Handler) && !(leaves && c.catches()):
		v.fail("%v exits a handler or filter", v.in.Op)
	case exits(c.Try) && !leaves:
		v.fail("%v exits a try", v.in.Op)
	case enters(c.Try) && to != c.Try.Begin && !v.catchesFor(c.Try, from):
		v.fail("%v enters the middle of a try", v.in.Op)
	}
}

// catchesFor reports whether offset is in a catch of the try, which may go back to any part of it.
func (v *validator) catchesFor(try Range, offset int) bool {
	return slices.ContainsFunc(v.clauses, func(c *Clause) bool { return c.Try == try && c.Handler.Contains(offset) })
}
