// Package x86 compiles an ir.Func to x86-64-v3 code and describes it for the
// exception tables. It may import ir, ehtable, aot/link, its own subpackages and
// korlib/abi. Start with Compiler.Compile, which lists the stages; machine.go
// has the instructions that they pass along.
package x86

import (
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

// A Compiler compiles one function after another, reusing its memory. Each
// goroutine needs its own.
type Compiler struct {
	// Listing asks for the offset and source position of each instruction, in
	// link.Object.Instructions.
	Listing bool
	// ClearFrames has every frame start as zeros, and not only those that last.
	ClearFrames bool

	code      code
	flow      flowAnalysis
	selector  selector
	liveness  liveness
	allocator allocator
	homes     homeAssigner
	emitter   emitter
}

// NewCompiler returns a Compiler.
func NewCompiler() *Compiler {
	c := &Compiler{}
	c.flow.code = &c.code
	c.selector.code = &c.code
	c.liveness.code = &c.code
	c.allocator.code = &c.code
	c.homes.liveness = &c.liveness
	c.emitter.code = &c.code
	return c
}

// Compile returns the definition of f.Symbol, which also holds the function's
// constants and jump tables. It only reads f, and leaves out unreachable blocks
// and unused values.
func (c *Compiler) Compile(f *ir.Func) *link.Object {
	c.code.reset(f)
	c.flow.orderBlocks()
	c.selector.selectInstructions()
	c.code.foldNullChecks()
	c.liveness.analyze()
	c.code.findEarlyBlocks()
	c.allocator.allocate()
	c.allocator.connectBlocks()
	c.homes.assign()
	c.code.sequenceEdges()
	c.code.frame.lasts = c.ClearFrames
	c.code.layOutFrame()
	c.code.placePrologues()
	return c.emitter.emit(c.Listing)
}
