package cil

import (
	"slices"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A catch, finally or fault becomes a landing pad in the method's own body,
// and is imported only if something in its try can throw. A finally is imported
// again for each place that leaves its try normally, so those paths never meet
// the runtime; see sharedFinally for the exception. A filter is a function of its own.

// A handler is one copy of a clause's handler.
type handler struct {
	clause *Clause
	outer  *handler // the copy that the whole clause lies in
	// caught is what the unwinder gave a landing pad. A normal copy of a finally has next instead.
	caught []*ir.Value
	next   *Block
	shared *sharedFinally // instead of either, if this is the only copy
}

// A try is one copy of a clause's try.
type try struct {
	tryKey
	lowered *ir.Clause
	exits   []*handler // the normal copies of its finally
	shared  *handler
}

type tryKey struct {
	clause *Clause
	within *handler
}

// around returns the innermost of h and the handlers outside it that holds offset.
func (h *handler) around(offset int) *handler {
	for h != nil && !h.clause.Handler.Contains(offset) {
		h = h.outer
	}
	return h
}

// protect returns the ir.Clause for c, as code within a handler sees it.
func (im *importer) protect(c *Clause, within *handler) *ir.Clause {
	if t := im.try(c, within); t != nil {
		return t.lowered
	}
	return nil
}

func (im *importer) try(c *Clause, within *handler) *try {
	if c == nil || im.filter != nil && !im.filter.Filter.covers(c.Try) {
		return nil
	}
	for within != nil && !within.clause.Handler.covers(c.Try) {
		within = within.outer
	}
	key := tryKey{c, within}
	if t := im.tries[key]; t != nil {
		return t
	}
	t := &try{tryKey: key, lowered: im.lowerClause(c)}
	t.lowered.Outer = im.protect(c.Outer, within)
	im.NewPad(t.lowered)
	if im.tries == nil {
		im.tries = map[tryKey]*try{}
	}
	im.tries[key], im.unpadded = t, append(im.unpadded, t)
	return t
}

func (im *importer) lowerClause(c *Clause) *ir.Clause {
	switch c.Kind {
	case metadata.ClauseFinally:
		return &ir.Clause{Kind: ir.Finally}
	case metadata.ClauseFault:
		return &ir.Clause{Kind: ir.Fault}
	case metadata.ClauseFilter:
		return &ir.Clause{Kind: ir.Filter, Filter: im.Of(symbols.Filter{Method: im.method, Clause: c.Index}), Environment: im.environment}
	}
	clause := &ir.Clause{Kind: ir.Catch}
	if class := im.assembly.Type(c.Class, im.context); class != im.Types.Object {
		// The class need not load: then nothing of it is ever thrown.
		clause.Class, clause.Unwraps = im.Of(symbols.Descriptor{Type: class}), im.unwraps()
	}
	return clause
}

// unwraps reports whether this assembly's handlers see a thrown object that is
// not an Exception as itself. C# asks to see a RuntimeWrappedException instead.
func (im *importer) unwraps() bool {
	arguments, _ := im.assembly.Attribute(metadata.AssemblyToken, types.CompilerServices, "RuntimeCompatibilityAttribute")
	return arguments.Named["WrapNonExceptionThrows"] != true
}

// enterReachedPad enters a handler that has gained an exception edge, and reports whether there was one.
func (im *importer) enterReachedPad() bool {
	i := slices.IndexFunc(im.unpadded, func(t *try) bool { return len(t.lowered.Pad.Preds) > 0 })
	if i < 0 {
		return false
	}
	t := im.unpadded[i]
	im.unpadded = slices.Delete(im.unpadded, i, i+1)

	c := t.clause
	h := &handler{clause: c, outer: t.within}
	im.Block, im.Clause, im.Pos.Offset, im.stack = t.lowered.Pad, nil, int32(c.Handler.Begin), nil
	if !c.catches() {
		h.caught = im.caughtWords()
		if sharesFinally(c) {
			im.enterSharedByThrow(t, h.caught)
			return true
		}
	} else {
		h.caught = []*ir.Value{im.Caught(0)}
		im.pushException(h.caught[0])
	}
	im.Jump(im.edge(im.blocks.At(c.Handler.Begin), h))
	return true
}

func (e *emitter) caughtWords() []*ir.Value {
	words := make([]*ir.Value, ir.PadWords)
	for i := range words {
		words[i] = e.Caught(i)
	}
	return words
}

func (im *importer) pushException(exception *ir.Value) {
	if im.unwraps() {
		im.push(im.helper(symbols.Unwrap, object(exception, nil)))
	} else {
		im.push(object(exception, nil))
	}
}

// leave goes to target by way of the finally of each try that it leaves, from c outward.
func (im *importer) leave(c *Clause, within *handler, target *Block) {
	im.stack = im.stack[:0]
	for ; c != nil && !c.Try.Contains(target.Begin); c = c.Outer {
		if sharesFinally(c) {
			im.enterSharedByLeave(im.try(c, within), target)
			return
		}
		if c.Kind == metadata.ClauseFinally {
			im.Jump(im.edge(im.blocks.At(c.Handler.Begin), im.try(c, within).exit(target)))
			return
		}
	}
	im.Jump(im.edge(target, within.around(target.Begin)))
}

// exit returns the normal copy of t's finally that goes on toward target.
func (t *try) exit(target *Block) *handler {
	for _, h := range t.exits {
		if h.next == target {
			return h
		}
	}
	h := &handler{clause: t.clause, outer: t.within, next: target}
	t.exits = append(t.exits, h)
	return h
}

func (im *importer) endFinally() {
	switch h := im.node.handler; {
	case h.shared != nil:
		im.Jump(h.shared.end)
	case h.next != nil:
		im.leave(h.clause.Outer, h.outer, h.next)
	default:
		im.Call(im.kernel(symbols.Resume), h.caught...)
	}
}

func (im *importer) rethrow() {
	h := im.node.handler
	for !h.clause.catches() {
		h = h.outer
	}
	im.helper(symbols.Rethrow, object(h.caught[0], nil))
}

// importFilter builds (exception, environment) -> verdict.
func (e *emitter) importFilter(m *types.Method, clause int) {
	im := e.newImporter(m)
	im.filter = im.clauses[clause]
	im.Pos.Offset = int32(im.filter.Filter.Begin)
	im.declareLocals(im.Params()[1])
	im.pushException(im.Params()[0])
	im.Jump(im.edge(im.blocks.At(im.filter.Filter.Begin), nil))
	im.run()
}

func (im *importer) endFilter() {
	im.Return(im.Emit(ir.OpEq, ir.I32, im.convertKind(im.pop(), int32Kind), im.int32(1).value))
}
