// Package opt holds the passes over the IR. It imports only ir. Start with the
// pipelines in this file; each pass has a file that opens with its method.
//
// Every pass takes and leaves a function that ir.Verify accepts.
package opt

import (
	"fmt"
	"runtime/debug"

	"github.com/redline/redline/ir"
)

// A Program answers questions about what lies outside the function in hand. Its
// answers must not depend on the order in which functions are optimised.
type Program interface {
	// Template returns the body to inline for a call of callee, or nil.
	Template(callee *ir.Symbol) *Template
	// Specialize returns what Optimizer.Specialize makes of a template.
	Specialize(t *Template, first *ir.Symbol) *Template
	// NeverReturns reports whether every call of function ends in a throw, or not at all.
	NeverReturns(function *ir.Symbol) bool
	// Targets lists the functions that calls of an ir.Signature's Family are likely to reach.
	Targets(family any) []Target
	// Read returns size bytes of data that cannot change: a number, or the address
	// of target plus that number. Invariant vouches for data that is writable.
	Read(data *ir.Symbol, offset, size int64, invariant bool) (number int64, target *ir.Symbol, ok bool)
}

// Options choose what an Optimizer does.
type Options struct {
	Optimize bool // run the optional passes
	Verify   bool // check the function after each pass
	// The functions (slot address, value) that follow stores flagged with these names.
	FieldBarrier, IndirectBarrier *ir.Symbol
	Throws                        Throws
	// Vectors gives the operations on lanes that append to b. Without it no loop is vectorised.
	Vectors func(b *ir.Builder) Vectors
}

// An Optimizer runs passes on one function at a time, and keeps their working
// memory from one to the next. It is not re-entrant.
type Optimizer struct {
	Options

	f             *ir.Func
	program       Program
	optimizing    bool // the optional passes apply to f
	running       string
	loopFree      bool // as unroll last found
	unfolded      bool // constants have been passed to an inlined callee
	devirtualized bool // some call has become direct

	dominators            ir.Dominators
	loops                 ir.Loops
	variables             ir.Variables
	caller                caller
	sites                 []site
	walk                  walk
	builder, guardBuilder ir.Builder
	duplicator            duplicator
	uses                  []int32 // by value ID, as tidy last counted them
	values                []*ir.Value
	blocks                []*ir.Block
	marks                 []bool
	resumable             [][2]*ir.Block // each header that peel made to exit into its copy, and the copy
}

// A pass reports whether it changed the function in a way that others may build on.
type pass struct {
	name     string
	run      func(*Optimizer) bool
	optional bool
}

type passID int

const (
	tidy passID = iota
	promote
	fold
	propagate
	markCold
	markSlowPaths
	unallocate
	removeEmptyHandlers
	branchToHandlers
	unroll
	hoist
	peel
	shortenLoops
	inline
	guardCalls
	inlineAndGuard
	inlineLate
	expandBarriers
	expandDivisions
	mergeTests
	convertBranches
	vectorize
	localizeComparisons
	sink
	passCount
)

var passes = [passCount]pass{
	tidy:                {"tidy", (*Optimizer).tidy, false},
	promote:             {"promote", (*Optimizer).promote, false},
	fold:                {"fold", (*Optimizer).fold, false},
	propagate:           {"propagate", (*Optimizer).propagate, false},
	markCold:            {"cold", (*Optimizer).markCold, false},
	markSlowPaths:       {"slowpaths", (*Optimizer).markSlowPaths, true},
	unallocate:          {"unallocate", (*Optimizer).unallocate, true},
	removeEmptyHandlers: {"handlers", (*Optimizer).removeEmptyHandlers, true},
	branchToHandlers:    {"throws", (*Optimizer).branchToHandlers, true},
	unroll:              {"unroll", (*Optimizer).unroll, true},
	mergeTests:          {"members", (*Optimizer).mergeTests, true},
	hoist:               {"hoist", (*Optimizer).hoist, true},
	peel:                {"peel", (*Optimizer).peel, true},
	shortenLoops:        {"shorten", (*Optimizer).shortenLoops, true},
	inline:              {"inline", (*Optimizer).inline, false},
	guardCalls:          {"guard", (*Optimizer).guardCalls, true},
	inlineAndGuard:      {"inlineandguard", (*Optimizer).inlineAndGuard, true},
	inlineLate:          {"inlinelate", (*Optimizer).inlineLate, true},
	expandBarriers:      {"barriers", (*Optimizer).expandBarriers, false},
	expandDivisions:     {"divisions", (*Optimizer).expandDivisions, true},
	localizeComparisons: {"comparisons", (*Optimizer).localizeComparisons, true},
	sink:                {"sink", (*Optimizer).sink, true},
	convertBranches:     {"selects", (*Optimizer).convertBranches, true},
	vectorize:           {"vectorize", (*Optimizer).vectorize, true},
}

// maxRounds bounds each loop of passes that feed one another.
const maxRounds = 10

// Simplify removes what can be seen to be dead from f alone, and puts its locals
// in values. It is for a front end to run before it looks at what f refers to.
func (o *Optimizer) Simplify(f *ir.Func) {
	defer o.start(f, nil).explainCrash()
	// The builder has folded all that one block can show.
	if o.run(promote) || len(f.Blocks) > 1 {
		o.settle()
	} else {
		o.run(tidy)
	}
	o.run(markCold)
}

// Optimize inlines into f and improves it. Allocations stay calls and barriers
// stay flags, so the result is fit to be inlined, unless this is its final form.
func (o *Optimizer) Optimize(f *ir.Func, program Program, final bool) {
	defer o.start(f, program).explainCrash()
	// Inlining comes first because it is what gives the other passes their work.
	o.run(markCold)
	first := inline
	if final && o.optimizing {
		first = inlineAndGuard
	}
	if o.run(first) || o.optimizing {
		o.settleAndInline()
	}
	o.run(markSlowPaths)
}

// Specialize improves f, which is optimised, for the calls whose first argument is the address of first.
func (o *Optimizer) Specialize(f *ir.Func, first *ir.Symbol, program Program) {
	defer o.start(f, program).explainCrash()
	if entry := f.Blocks[0].Values; len(entry) > 0 && entry[0].Op == ir.OpParam && entry[0].Int == 0 {
		entry[0].ReplaceWith(f.Address(first, 0))
		o.run(propagate)
	}
}

// settleAndInline goes on for as long as settling may tell more about calls.
func (o *Optimizer) settleAndInline() {
	for range maxRounds {
		o.devirtualized = false
		promoted := o.run(promote)
		promoted = o.settle() || promoted
		if o.run(markCold); !o.devirtualized && !promoted || !o.run(inline) {
			break
		}
	}
}

// Lower makes an optimised function ready for a back end.
func (o *Optimizer) Lower(f *ir.Func, program Program) {
	defer o.start(f, program).explainCrash()
	// Guards wait until no caller can tell any more about a call's target.
	if o.run(guardCalls) {
		o.settleAndInline()
	}
	o.run(branchToHandlers)
	// Loops are copied only now, so that templates stay small.
	for depth := 0; depth < maxUnrolledDepth && o.run(unroll); depth++ {
		o.settleAndInline()
	}
	if o.run(hoist); o.run(peel) {
		o.run(propagate)
		o.run(shortenLoops)
	}
	// Barriers come before late inlining: which are needless shows only while allocations are calls.
	o.unfolded = false
	for range maxRounds {
		if barriers := o.run(expandBarriers); !o.run(inlineLate) && !(barriers && !o.optimizing && o.run(inline)) {
			break
		}
	}
	// Divisions wait until now because their bounds are easier to see than a product's.
	if o.run(expandDivisions); o.unfolded {
		o.run(fold)
		o.run(markCold)
	}
	// Selects come last, since they hide the branches that facts are drawn from.
	o.run(mergeTests)
	o.run(convertBranches)
	// Only they, and the lack of checks, make the body of a loop straight.
	o.run(vectorize)
	o.run(localizeComparisons)
	o.run(sink)
}

// settle propagates values, which may free more slots, which hold more values.
// It reports whether it freed any.
func (o *Optimizer) settle() (promoted bool) {
	for range maxRounds {
		o.run(propagate)
		o.run(removeEmptyHandlers)
		if o.run(unallocate); !o.run(promote) {
			break
		}
		promoted = true
	}
	return promoted
}

func (o *Optimizer) start(f *ir.Func, program Program) *Optimizer {
	o.f, o.program, o.variables.Func, o.resumable = f, program, f, o.resumable[:0]
	o.optimizing = o.Options.Optimize && !f.Symbol.Has(ir.NoOptimize)
	o.running = "the front end"
	o.verify()
	return o
}

func (o *Optimizer) run(id passID) bool {
	p := &passes[id]
	if p.optional && !o.optimizing {
		return false
	}
	o.running = p.name
	changed := p.run(o)
	o.verify()
	return changed
}

func (o *Optimizer) verify() {
	if !o.Verify {
		return
	}
	if err := ir.Verify(o.f); err != nil {
		panic(&Crash{Pass: o.running, Function: o.f.Symbol, Cause: err, Detail: o.f.String()})
	}
}

// A Crash is what a pass panics with when the compiler is at fault.
type Crash struct {
	Pass     string
	Function *ir.Symbol
	Cause    any
	Detail   string // a stack trace, or the function that failed verification
}

func (c *Crash) Error() string {
	return fmt.Sprintf("compiler bug in %s, on %s: %v\n%s", c.Pass, c.Function.Name, c.Cause, c.Detail)
}

func (o *Optimizer) explainCrash() {
	switch cause := recover().(type) {
	case nil:
	case *Crash:
		panic(cause)
	default:
		panic(&Crash{Pass: o.running, Function: o.f.Symbol, Cause: cause, Detail: string(debug.Stack())})
	}
}

// rebuild empties b, and returns its values and a builder to fill it again with.
// The values are good until the next call.
func (o *Optimizer) rebuild(b *ir.Block) ([]*ir.Value, *ir.Builder) {
	o.values = append(o.values[:0], b.Values...)
	b.Values = b.Values[:0]
	o.builder.Func, o.builder.Block, o.builder.Pos = o.f, b, ir.Pos{}
	return o.values, &o.builder
}
