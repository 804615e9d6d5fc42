// Package cil is the front end for managed code: it turns a method's CIL, or
// the origin of a function that the runtime supplies, into IR.
//
// Constants fold as the IR is built, and a branch that they rule out is never
// read, so it reaches nothing. Code that cannot be compiled becomes a call to a
// symbols.Trap, at the instruction where it fails.
//
// It may import aot/preinit, aot/symbols, aot/types, aot/metadata, aot/x86/simd, ir and korlib/abi. Start
// with Import, then MarkBlocks, importer.go and handlers.go.
package cil

import (
	"fmt"
	"slices"
	"sync"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/preinit"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// A Frontend imports the functions of one program. It is safe for concurrent use.
type Frontend struct {
	*symbols.Table
	// Polls makes the code that is imported from then on check for aborts.
	Polls bool
	// ShowVariables keeps the arguments and locals of the user's methods in their frames, for a debugger.
	ShowVariables bool

	entry      *types.Assembly
	switches   map[string]string
	intrinsics map[string]intrinsics
	x86Rules   map[string]vectorRule
	evaluator  *preinit.Evaluator

	workspaces sync.Pool
	constants  sync.Map // *types.Method to constant
	resources  sync.Map // *types.Assembly to its strings

	cachedDelegates sync.Map // *types.Field to *ir.Symbol
	delegateEntries sync.Map // *types.Type to a *sync.Map of *ir.Symbol
}

// NewFrontend returns a front end for the program in entry. Switches are its configuration properties.
func NewFrontend(table *symbols.Table, entry *types.Assembly, switches map[string]string) *Frontend {
	f := &Frontend{Table: table, entry: entry, switches: switches, intrinsics: intrinsicTable(), x86Rules: x86Rules()}
	f.workspaces.New = func() any { return new(workspace) }
	f.evaluator = preinit.New(table, func(symbol *ir.Symbol) *ir.Func { return f.importWithin(symbol, true, 0).pack().Code.Unpack() })
	return f
}

// A Body is an imported function.
type Body struct {
	Code    *opt.Template
	ILBytes int
	// Allocatable are the types whose objects it may make.
	Allocatable []*types.Type
	Requests    []Request
}

// Import builds and simplifies the body of a function other than a Dispatch.
func (f *Frontend) Import(symbol *ir.Symbol) *Body { return f.importWithin(symbol, false, 0).pack() }

func (f *Frontend) importWithin(symbol *ir.Symbol, verbatim bool, depth int) *emitter {
	defer metadata.Blame(symbol.Name)
	e := f.newEmitter(symbol)
	for {
		e.verbatim, e.depth = verbatim, depth
		err := types.Try(e.define)
		if err == nil && !e.mustRepeat {
			return e
		}
		widened, height := e.widened, e.height
		e.restart(symbol)
		if e.height = height; err != nil {
			e.trap(err)
			return e
		}
		e.widened = widened
	}
}

// Trap returns a body for symbol that only throws.
func (f *Frontend) Trap(symbol *ir.Symbol, err *types.LoadError) *Body {
	e := f.newEmitter(symbol)
	e.trap(err)
	return e.pack()
}

// Unreachable returns a body for a function that is never called.
func (f *Frontend) Unreachable(symbol *ir.Symbol) *Body { return f.newEmitter(symbol).pack() }

func (e *emitter) define() {
	switch o := e.Func.Symbol.Origin.(type) {
	case symbols.Method:
		e.defineMethod(o.Method)
	case symbols.Unsynchronized:
		e.importMethod(o.Method)
	case symbols.Filter:
		e.importFilter(o.Method, o.Clause)
	case symbols.Unboxing:
		e.defineUnboxing(o.Method)
	case symbols.OpenThunk:
		e.defineOpenThunk(o.Method)
	case symbols.Shuffle:
		e.defineShuffle(o.Delegate)
	case symbols.Multicast:
		e.defineMulticast(o.Delegate)
	case symbols.Invoker:
		e.defineInvoker(o.Signature)
	case symbols.Spreader:
		e.defineSpreader(o.Signature)
	case symbols.Trap:
		e.helper(symbols.Thrower(o.Failure), e.literal(o.Message))
	case symbols.Upcall:
		e.defineUpcall()
	default:
		panic(fmt.Sprintf("cil: %s is not a function of managed code", e.Func.Symbol.Name))
	}
}

func (e *emitter) defineMethod(m *types.Method) {
	e.method = m
	body := e.Body(m)
	if expand := e.expansion(m); expand != nil {
		if result, ok := expand(e, m, e.parameters(m.ParamTypes())); ok {
			e.ret(m.Signature().Result, result)
			return
		}
	}
	switch {
	case body.Body() != nil && body.ImplFlags&metadata.ImplSynchronized != 0:
		e.defineSynchronized(m)
	case body.Body() != nil:
		e.importMethod(m)
	case m.Flags&metadata.MethodPInvoke != 0:
		e.defineImport(m)
	case m.IsAbstract():
		invalid("it is abstract")
	default:
		types.Fail(types.Unsupported, "Redline does not support %v.", m)
	}
}

// trap ends the current block with a throw that stands for err.
func (e *emitter) trap(err *types.LoadError) {
	problem := *err
	if problem.Failure == types.InvalidProgram {
		problem.Message = fmt.Sprintf("Invalid CIL in %s: %s.", e.Func.Symbol.Name, problem.Message)
	}
	e.Call(e.Of(symbols.Trap(problem)))
}

// defineImport forwards a P/Invoke to what korlib/managed supplies for it.
func (e *emitter) defineImport(m *types.Method) {
	native, _ := m.Owner.Assembly.File.ImplMap(m.Token)
	const ownLibrary = "redline" // which Redline.Hardware imports from
	if !m.Owner.Assembly.IsFramework && native.Module != ownLibrary {
		types.Fail(types.DllNotFound, "Unable to load shared library '%s' for %v: a Redline image has no native libraries.", native.Module, m)
	}
	supplier := e.Bindings.Import(native.Name)
	if supplier == nil {
		types.Fail(types.Unsupported, "Redline does not support %s.", native.Name)
	}
	callee := e.Of(symbols.Method{Method: supplier})
	mustAgree(e.Func.Symbol.Signature, callee)
	e.Return(e.Call(callee, e.Params()...)...)
}

// mustAgree stops the build if korlib has bound a call to a function that takes something else.
func mustAgree(call *ir.Signature, callee *ir.Symbol) {
	if !slices.Equal(call.Params, callee.Signature.Params) || !slices.Equal(call.Results, callee.Signature.Results) {
		panic(fmt.Sprintf("%s has the signature %v, but is bound to a method with %v", callee.Name, *callee.Signature, *call))
	}
}

// defineUpcall builds (code, a, b) -> (result, thrown).
func (e *emitter) defineUpcall() {
	params, zero := e.Params(), e.Func.Const(ir.I64, 0)
	e.Clause = &ir.Clause{Kind: ir.Catch}
	pad := e.NewPad(e.Clause)
	signature := &ir.Signature{Params: []ir.Type{ir.I64, ir.I64}, Results: []ir.Type{ir.I64}}
	e.Return(e.CallIndirect(signature, params[0], params[1:]...)[0], zero)
	e.Block, e.Clause = pad, nil
	e.Return(zero, e.Caught(0))
}

func (e *emitter) defineSynchronized(m *types.Method) {
	params := m.ParamTypes()
	args := e.parameters(params)
	e.settle(args)
	monitor := e.typeObject(m.Type)
	if !m.IsStatic() {
		monitor = args[0]
	}
	e.helper(symbols.EnterSynchronized, monitor)
	e.Clause = &ir.Clause{Kind: ir.Finally}
	pad := e.NewPad(e.Clause)
	result := e.callSymbol(e.Of(symbols.Unsynchronized{Method: m}), params, m.Signature().Result, args)
	e.Clause = nil
	e.helper(symbols.ExitSynchronized, monitor)
	e.ret(m.Signature().Result, result)

	e.Block = pad
	dispatch := e.caughtWords()
	e.helper(symbols.ExitSynchronized, monitor)
	e.Call(e.kernel(symbols.Resume), dispatch...)
}
