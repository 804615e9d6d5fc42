package codegen

import (
	"sync"
	"sync/atomic"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// A unit is the state of one symbol. Each stage is worked out once, by the first
// worker that needs it.
type unit struct {
	symbol *ir.Symbol

	loading      stage
	body         *ir.Func // until a template or the back end takes it
	candidate    bool     // for inlining, by its size before optimisation
	neverReturns bool
	callees      []*unit // of a candidate: what it calls directly

	rank       atomic.Int32 // of a candidate; zero until known
	prefetched atomic.Bool

	optimizing stage
	template   *opt.Template // nil if it grew too large, and then body holds the result
	incomplete bool          // its rank kept it from some callee

	fetching sync.Once
	data     *link.Object
	indexing sync.Once
	relocs   []link.Reloc // of data, by offset

	queued atomic.Bool
	result *link.Object
	err    error
}

// A stage runs once. If it fails, it fails in the same way for all who need it.
type stage struct {
	once sync.Once
	err  error
}

func (s *stage) do(symbol *ir.Symbol, work func()) {
	s.once.Do(func() { s.err = guard(symbol, work) })
	if s.err != nil {
		panic(failure{s.err})
	}
}

func (c *compilation) unit(symbol *ir.Symbol) *unit {
	u, ok := c.units.Load(symbol)
	if !ok {
		u, _ = c.units.LoadOrStore(symbol, &unit{symbol: symbol})
	}
	return u.(*unit)
}

// unit spares the passes, which ask about every call again and again, the shared map.
func (w *worker) unit(symbol *ir.Symbol) *unit {
	u := w.known[symbol]
	if u == nil {
		u = w.compilation.unit(symbol)
		w.known[symbol] = u
	}
	return u
}

func (c *compilation) object(u *unit) *link.Object {
	u.fetching.Do(func() { u.data = c.program.Object(u.symbol) })
	return u.data
}

// load fetches a unit's body, and notes what callers want to know of it.
func (c *compilation) load(u *unit) *unit {
	u.loading.do(u.symbol, func() {
		if u.symbol.Signature == nil {
			return
		}
		f, err := c.program.Body(u.symbol)
		if err != nil {
			panic(failure{err})
		}
		if f == nil {
			return
		}
		u.body, u.neverReturns, u.candidate = f, opt.NeverReturns(f), opt.IsCandidate(f, c.options.Optimize)
		if !u.candidate {
			return
		}
		for _, b := range f.Blocks {
			for _, v := range b.Values {
				if v.Op == ir.OpCall && v.Callee() != nil && !v.Callee().Has(ir.NoInline|ir.NoReturn) {
					u.callees = append(u.callees, c.unit(v.Callee()))
				}
			}
		}
	})
	return u
}

// optimize makes a candidate's template, from the templates of lower rank.
func (w *worker) optimize(u *unit) *opt.Template {
	u.optimizing.do(u.symbol, func() {
		w.withOptimizer(func(o *opt.Optimizer) {
			v := &view{worker: w, rank: w.rankOf(u)}
			o.Optimize(u.body, v)
			if u.template, u.incomplete = o.NewTemplate(u.body), v.refused; u.template != nil {
				u.body = nil
			}
		})
	})
	return u.template
}

// finalBody returns a unit's optimised body for the caller to keep, or nil if it has none.
func (w *worker) finalBody(u *unit) (f *ir.Func) {
	var template *opt.Template
	if w.load(u).candidate {
		template = w.optimize(u)
	}
	if f, u.body = u.body, nil; f == nil && template == nil {
		return nil
	}
	w.withOptimizer(func(o *opt.Optimizer) {
		if template != nil {
			f = o.Clone(template.Body())
		}
		if !u.candidate || u.incomplete {
			o.Optimize(f, &view{worker: w, rank: topRank})
		}
	})
	return f
}
