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
	body         *opt.Template // until it is optimised
	candidate    bool          // for inlining, by its size before optimisation
	neverReturns bool
	callees      []*unit // of a candidate: the functions that it names

	rank       atomic.Int32 // of a candidate; zero until known
	prefetched atomic.Bool

	optimizing stage
	optimized  *opt.Template // of a candidate
	inlinable  bool          // it has not grown too large
	incomplete bool          // its rank kept it from some callee

	fetching stage
	data     *link.Object
	indexing sync.Once
	relocs   []link.Reloc // of data, by offset

	queued atomic.Bool
	result *link.Object
	err    error
}

// A stage runs once. If it fails, it fails in the same way for all who need it.
type stage struct {
	succeeded atomic.Bool
	once      sync.Once
	err       error
}

func (s *stage) do(symbol *ir.Symbol, work func()) {
	s.once.Do(func() { s.err = guard(symbol, work) })
	if s.err != nil {
		panic(failure{s.err})
	}
	s.succeeded.Store(true)
}

func unitOf(symbol *ir.Symbol) *unit {
	if symbol.Unit.Load() == nil {
		symbol.Unit.CompareAndSwap(nil, &unit{symbol: symbol})
	}
	return symbol.Unit.Load().(*unit)
}

func (c *compilation) object(u *unit) *link.Object {
	u.fetching.do(u.symbol, func() { u.data = c.program.Object(u.symbol) })
	return u.data
}

// load fetches a unit's body, and notes what callers want to know of it.
func (c *compilation) load(u *unit) *unit {
	if u.loading.succeeded.Load() {
		return u
	}
	u.loading.do(u.symbol, func() {
		if u.symbol.Signature == nil {
			return
		}
		body, err := c.program.Body(u.symbol)
		if err != nil {
			panic(failure{err})
		}
		if body == nil {
			return
		}
		u.body, u.neverReturns, u.candidate = body, body.NeverReturns, body.IsCandidate(c.options.Optimize)
		if !u.candidate {
			return
		}
		for symbol := range body.Symbols {
			if symbol.Signature != nil && !symbol.Has(ir.NoInline|ir.NoReturn) {
				u.callees = append(u.callees, unitOf(symbol))
			}
		}
	})
	return u
}

// optimize improves a candidate, with those of lower rank.
func (w *worker) optimize(u *unit) {
	if u.optimizing.succeeded.Load() {
		return
	}
	u.optimizing.do(u.symbol, func() {
		v := &view{worker: w, rank: w.rankOf(u)}
		// Callees go first, or a long chain of them would each hold a bench.
		for _, callee := range u.callees {
			if w.load(callee).candidate && w.rankOf(callee) < v.rank {
				w.optimize(callee)
			}
		}
		w.withCopy(u.body, func(o *opt.Optimizer, f *ir.Func) {
			o.Optimize(f, v, false)
			u.body, u.optimized, u.incomplete = nil, opt.NewTemplate(f), v.refused
			u.inlinable = u.optimized.IsCandidate(w.options.Optimize)
		})
	})
}
