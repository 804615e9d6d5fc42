// Package codegen is the compiler's second phase: it optimises and compiles, on
// every core, whatever some roots refer to once inlining is done. It may import
// ir, ir/opt, aot/x86 and aot/link, and knows no front end. Start with Compile.
package codegen

import (
	"cmp"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// A Program defines symbols. Its methods are called concurrently, each at most
// once for a symbol. A symbol that neither defines is left to the linker.
type Program interface {
	// Body returns a function's IR, or nil for assembly.
	Body(*ir.Symbol) (*opt.Template, error)
	// Object returns data or assembly, which must not change afterwards, or nil.
	Object(*ir.Symbol) *link.Object
}

// Options choose how to compile.
type Options struct {
	Optimize bool
	Verify   bool // check the IR after each pass
	Listing  bool // fill each object's Instructions
	// The functions (slot address, value) that follow stores flagged with these names.
	FieldBarrier, IndirectBarrier *ir.Symbol
	Throws                        opt.Throws
	// Targets, if set, lists in a fixed order the functions that the indirect calls
	// of an ir.Signature's Family are likely to reach. It is called concurrently.
	Targets func(family any) []opt.Target
	// Observe, if set, is shown each function as it goes to the back end. It is called
	// concurrently, and must not keep the function.
	Observe func(*ir.Func)
}

// Compile returns the objects that roots need. The same program gives the same
// objects in the same order, on any number of cores. A symbol can be in one compilation only.
func Compile(program Program, roots []*ir.Symbol, options Options) ([]*link.Object, error) {
	c := &compilation{program: program, options: options}
	c.wake.L = &c.lock
	c.enqueue(slices.Values(roots))
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			w := &worker{compilation: c, backEnd: c.newBackEnd(), specialized: map[specialization]*opt.Template{}}
			w.serve()
		})
	}
	workers.Wait()
	return c.collect(roots)
}

type compilation struct {
	program  Program
	options  Options
	families sync.Map // to their targets

	lock    sync.Mutex
	wake    sync.Cond
	queue   []*unit
	pending int // queued or being compiled

	ranking ranking
}

func (c *compilation) enqueue(symbols iter.Seq[*ir.Symbol]) {
	for s := range symbols {
		if u := unitOf(s); !u.queued.Load() && !u.queued.Swap(true) {
			c.lock.Lock()
			c.queue = append(c.queue, u)
			c.pending++
			c.lock.Unlock()
			c.wake.Signal()
		}
	}
}

// A worker compiles one unit at a time.
type worker struct {
	*compilation
	backEnd     *x86.Compiler
	specialized map[specialization]*opt.Template
	benches     []*bench // idle ones; a caller's is busy while its callees are optimised
}

// A bench is the memory in which one function after another is optimised.
type bench struct {
	opt.Optimizer
	function ir.Func
}

func (w *worker) serve() {
	w.lock.Lock()
	defer w.lock.Unlock()
	for w.pending > 0 {
		if len(w.queue) == 0 {
			w.wake.Wait()
			continue
		}
		u := w.queue[len(w.queue)-1]
		w.queue = w.queue[:len(w.queue)-1]
		w.lock.Unlock()
		if u.err = guard(u.symbol, func() { u.result = w.compile(u) }); u.err != nil {
			w.backEnd = w.newBackEnd()
		} else if u.result != nil {
			w.enqueue(u.result.Needs)
		}
		w.lock.Lock()
		w.pending--
	}
	w.wake.Broadcast()
}

// A failure is an error that a panic carries out of the passes.
type failure struct{ error }

// guard turns a panic in work into an error.
func guard(symbol *ir.Symbol, work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		case *opt.Crash:
			err = cause
			if inner, ok := cause.Cause.(failure); ok {
				err = inner.error
			}
		case interface{ BadInput() }:
			err = fmt.Errorf("%v (while compiling %s)", cause, symbol.Name)
		default:
			err = fmt.Errorf("compiler bug on %s: %v\n%s", symbol.Name, cause, debug.Stack())
		}
	}()
	work()
	return nil
}

func (w *worker) compile(u *unit) (object *link.Object) {
	if w.load(u).candidate {
		w.optimize(u)
	}
	body := cmp.Or(u.optimized, u.body)
	if u.body = nil; body == nil {
		return w.object(u)
	}
	w.withCopy(body, func(o *opt.Optimizer, f *ir.Func) {
		whole := &view{worker: w, rank: topRank}
		if u.optimized == nil || u.incomplete {
			o.Optimize(f, whole, true)
		}
		o.Lower(f, whole)
		if w.options.Observe != nil {
			w.options.Observe(f)
		}
		object = w.backEnd.Compile(f)
	})
	return object
}

func (c *compilation) newBackEnd() *x86.Compiler {
	backEnd := x86.NewCompiler()
	backEnd.Listing, backEnd.ClearFrames = c.options.Listing, !c.options.Optimize
	return backEnd
}

// withCopy lends work an optimiser, and a copy of body to change.
func (w *worker) withCopy(body *opt.Template, work func(*opt.Optimizer, *ir.Func)) {
	var b *bench
	if n := len(w.benches); n > 0 {
		b, w.benches = w.benches[n-1], w.benches[:n-1]
	} else {
		b = new(bench)
		b.Options = opt.Options{
			Optimize: w.options.Optimize, Verify: w.options.Verify,
			FieldBarrier: w.options.FieldBarrier, IndirectBarrier: w.options.IndirectBarrier, Throws: w.options.Throws,
			Vectors: func(b *ir.Builder) opt.Vectors { return simd.Builder{Builder: b} },
		}
	}
	b.function.Load(body.Packed)
	work(&b.Optimizer, &b.function)
	w.benches = append(w.benches, b)
}

// collect lists the objects breadth first from the roots, an order that owes nothing to the workers'.
func (c *compilation) collect(roots []*ir.Symbol) (objects []*link.Object, err error) {
	add := func(symbols iter.Seq[*ir.Symbol]) {
		for s := range symbols {
			if u := unitOf(s); u.queued.Swap(false) {
				if err = cmp.Or(err, u.err); u.result != nil {
					objects = append(objects, u.result)
				}
			}
		}
	}
	add(slices.Values(roots))
	for i := 0; i < len(objects); i++ {
		add(objects[i].Needs)
	}
	if err != nil {
		return nil, err
	}
	return objects, nil
}
