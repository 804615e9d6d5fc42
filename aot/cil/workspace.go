package cil

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// A workspace is the memory in which one function after another is built. What outlasts it is packed.
type workspace struct {
	builder   ir.Builder
	emitter   emitter
	importer  importer
	optimizer opt.Optimizer
}

// newEmitter starts a function. It ends with pack, or with finish and then release.
func (f *Frontend) newEmitter(symbol *ir.Symbol) *emitter {
	w := f.workspaces.Get().(*workspace)
	w.emitter = emitter{Frontend: f, workspace: w}
	w.emitter.restart(symbol)
	return &w.emitter
}

func (e *emitter) restart(symbol *ir.Symbol) {
	*e = emitter{Builder: &e.workspace.builder, Frontend: e.Frontend, workspace: e.workspace}
	e.Reset(symbol)
}

func (e *emitter) finish() *ir.Func {
	f := e.Finish()
	e.workspace.optimizer.Simplify(f)
	return f
}

func (e *emitter) release() { e.workspaces.Put(e.workspace) }

func (e *emitter) pack() *Body {
	defer e.release()
	f, body := e.finish(), e.body
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			if v.Op == ir.OpCall && v.Callee() != nil && v.Callee().Has(ir.Allocates) {
				if descriptor, ok := originOf[symbols.Descriptor](v.Args[1]); ok {
					body.Allocatable = append(body.Allocatable, descriptor.Type)
				}
			}
		}
	}
	body.Code = opt.NewTemplate(f)
	return &body
}
