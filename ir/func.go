// Package ir is Redline's SSA form. It knows no CIL and no x86, and imports
// nothing else from this module. Start with Func, then the table in op.go.
//
// Values are scalars. A small struct is several values, and a large one lives
// in a Slot. Memory is not a value: the operations of a block take effect in
// the order they stand.
//
// An operation that may throw defines no value. Inside a try it is the last of
// an Invoke block, which has an edge to each landing pad it can reach directly,
// so passes see exceptions as ordinary control flow. Outside every try it
// stands anywhere in a block.
//
// The collector scans frames conservatively, so a reference is a plain I64.
// In return, no pass may keep an object reachable only through a number that
// points neither into it nor just past its end.
package ir

// A Func is the body of a function that is being worked on. Between times it is Packed.
type Func struct {
	Symbol *Symbol
	Blocks []*Block // Blocks[0] is the entry and has no predecessors
	Slots  []*Slot
	Frames []InlineFrame // Frames[0] is the function itself

	valueCount, blockCount int32
	leaves                 leafTable
	values                 slab[Value]
	blocks                 slab[Block]
	slots                  slab[Slot]
	lists                  slab[*Value]
	packer                 packer
	unpacker               unpacker
}

// An InlineFrame is one activation of a source function within a Func.
type InlineFrame struct {
	Function *Symbol
	CallSite Pos // where it was inlined; unused in frame 0
}

// A Pos is a place in the source of one of a Func's Frames.
type Pos struct {
	Frame  int32
	Offset int32 // what Symbol.Source turns into a line
}

// A Slot is memory in the function's frame. Its contents start undefined.
type Slot struct {
	Size, Align int32
	Index       int32 // in Func.Slots
	// Retained keeps the slot in memory and every store to it, because
	// something that no operation shows reads it: a filter, or the collector
	// for the sake of a pinned local.
	Retained bool
	// Origin is what a debugger is told that the slot holds, or nil. Inlining drops it.
	Origin any
}

// BlockKind says how a block ends.
type BlockKind uint8

const (
	// Unreachable blocks never end: their last call does not return.
	Unreachable BlockKind = iota
	// Jump goes to Succs[0].
	Jump
	// Branch goes to Succs[0] if the I32 Controls[0] is not zero, else to Succs[1].
	Branch
	// Switch goes to Succs[i+1] for the unsigned I32 i in Controls[0], or to
	// Succs[0] when there is no such successor.
	Switch
	// Return gives the function's results, which are Controls.
	Return
	// TailCall ends in a Call that replaces this frame and gives its results.
	TailCall
	// Invoke ends in an operation that may throw, inside the try of Clause.
	// Succs[0] is the normal path and has no other predecessor. The rest are
	// the pads that Clause.Pads gives.
	Invoke
)

// A Block is a basic block. A block may be its successor's predecessor more
// than once: the nth such edge in Succs is the nth in Preds.
type Block struct {
	ID       int32
	Kind     BlockKind
	Cold     bool     // seldom runs: laid out last, and not worth growing
	Values   []*Value // phis first
	Controls []*Value
	Succs    []*Block
	Preds    []*Block
	Pos      Pos     // of the block's end
	Clause   *Clause // for Invoke: the innermost clause around the operation
	Handles  *Clause // for a landing pad, which only exception edges enter: its clause

	succStorage, predStorage [2]*Block
	controlStorage           [1]*Value
}

// ClauseKind is the kind of an exception handling clause.
type ClauseKind uint8

// The kinds of clause, as in ECMA-335 II.19.
const (
	Catch ClauseKind = iota
	Filter
	Finally
	Fault
)

// A Clause is an exception handling clause. Following Outer gives the clauses
// that a throw consults, in order.
type Clause struct {
	Kind  ClauseKind
	Outer *Clause
	// Pad is where the handler starts. It is nil when no edge leads there; the
	// clause then still ends a search, but is never entered.
	Pad   *Block
	Frame int32 // the inline frame whose source holds the clause

	// Class is the type that a Catch accepts; nil accepts everything.
	Class *Symbol
	// Unwraps matches Class against the object inside a wrapper, for source
	// that throws and catches objects which are not exceptions.
	Unwraps bool

	// Filter is a function from the exception and the address of Environment
	// (I64, I64) to an I32 verdict. Environment is Retained, or nil.
	Filter      *Symbol
	Environment *Slot
}

// PadWords is how many words the unwinder hands to a landing pad; see OpCaught.
const PadWords = 4

// Pads yields the landing pads that a throw inside c's try can enter first.
// Those beyond a finally or fault are reached from that handler's end.
func (c *Clause) Pads(yield func(*Block) bool) {
	for ; c != nil; c = c.Outer {
		if c.Pad != nil && !yield(c.Pad) {
			return
		}
		if c.Kind == Finally || c.Kind == Fault || c.Kind == Catch && c.Class == nil {
			return
		}
	}
}

// NewFunc returns a body for symbol with an empty entry block.
func NewFunc(symbol *Symbol) *Func {
	f := new(Func)
	f.Reset(symbol)
	return f
}

// Reset makes f what NewFunc gives, but keeps its memory. Nothing may use its old values, blocks or slots.
func (f *Func) Reset(symbol *Symbol) {
	f.forget(symbol)
	f.Frames = append(f.Frames, InlineFrame{Function: symbol})
	f.NewBlock()
}

func (f *Func) forget(symbol *Symbol) {
	f.Symbol, f.Blocks, f.Slots, f.Frames = symbol, f.Blocks[:0], f.Slots[:0], f.Frames[:0]
	f.valueCount, f.blockCount = 0, 0
	f.leaves.reset()
	f.values.reset()
	f.blocks.reset()
	f.slots.reset()
	f.lists.reset()
}

// NewList returns an empty list with room for n values. It lasts as long as they do.
func (f *Func) NewList(n int) []*Value { return f.lists.take(n)[:0] }

// NumValues bounds the IDs of the function's values.
func (f *Func) NumValues() int { return int(f.valueCount) }

// NumBlocks bounds the IDs of the function's blocks.
func (f *Func) NumBlocks() int { return int(f.blockCount) }

// NewBlock adds an empty Unreachable block.
func (f *Func) NewBlock() *Block {
	b := &f.blocks.take(1)[0]
	// The lists keep the room that they grew to in an earlier function.
	if cap(b.Succs) == 0 {
		b.Succs, b.Preds, b.Controls = b.succStorage[:], b.predStorage[:], b.controlStorage[:]
	}
	b.Values, b.Succs, b.Preds, b.Controls = b.Values[:0], b.Succs[:0], b.Preds[:0], b.Controls[:0]
	b.ID, b.Kind, b.Cold, b.Pos, b.Clause, b.Handles = f.blockCount, Unreachable, false, Pos{}, nil, nil
	f.blockCount++
	f.Blocks = append(f.Blocks, b)
	return b
}

// NewSlot adds a slot to the frame.
func (f *Func) NewSlot(size, align int32) *Slot {
	s := &f.slots.take(1)[0]
	*s = Slot{Size: size, Align: align, Index: int32(len(f.Slots))}
	f.Slots = append(f.Slots, s)
	return s
}

// AddEdge makes to the next successor of b. The caller extends to's phis.
func (b *Block) AddEdge(to *Block) {
	b.Succs = append(b.Succs, to)
	to.Preds = append(to.Preds, b)
}
