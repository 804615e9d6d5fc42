package ir

import (
	"fmt"
	"slices"
	"strings"
)

// A VerifyError is a broken invariant.
type VerifyError struct {
	Func    *Func
	Block   *Block
	Value   *Value // nil if the fault is in the block's edges or end
	Problem string
}

func (e *VerifyError) Error() string {
	p := newPrinter(e.Func)
	words := p.end(e.Block)
	if e.Value != nil {
		words = p.value(e.Value)
	}
	return fmt.Sprintf("invalid IR in %s, %s, %q: %s", e.Func.Symbol.Name, p.name("b", e.Block), strings.Join(words, " "), e.Problem)
}

// Verify checks the invariants that this package documents, and returns a
// *VerifyError for the first that f breaks.
func Verify(f *Func) error {
	c := verifier{f: f, blocks: make([]*Block, f.NumBlocks()), places: make([]place, f.NumValues()), slots: map[*Slot]bool{}}
	for _, s := range f.Slots {
		c.slots[s] = true
	}
	for _, b := range f.Blocks {
		c.blocks[b.ID] = b
		for i, v := range b.Values {
			c.places[v.ID] = place{v, i}
		}
	}
	for _, b := range f.Blocks {
		if problem := c.edges(b); problem != "" {
			return &VerifyError{f, b, nil, problem}
		}
	}
	c.dominators.Compute(f)
	for _, b := range f.Blocks {
		if c.dominators.Index(b) < 0 {
			return &VerifyError{f, b, nil, "the block is unreachable"}
		}
	}
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			if problem := c.value(b, i, v); problem != "" {
				return &VerifyError{f, b, v, problem}
			}
		}
		if problem := c.end(b); problem != "" {
			return &VerifyError{f, b, nil, problem}
		}
	}
	return nil
}

// A verifier's methods return what is wrong, or "".
type verifier struct {
	f          *Func
	blocks     []*Block
	places     []place
	slots      map[*Slot]bool
	dominators Dominators
}

type place struct {
	value *Value
	index int
}

func (c *verifier) has(b *Block) bool { return int(b.ID) < len(c.blocks) && c.blocks[b.ID] == b }

func occurrences(blocks []*Block, b *Block) (n int) {
	for _, other := range blocks {
		n += int(truth(other == b))
	}
	return n
}

func (c *verifier) edges(b *Block) string {
	if b == c.f.Blocks[0] && len(b.Preds) > 0 {
		return "the entry has a predecessor"
	}
	for _, pred := range b.Preds {
		if !c.has(pred) || !slices.Contains(pred.Succs, b) {
			return "a predecessor does not lead here"
		}
	}
	for i, succ := range b.Succs {
		if !c.has(succ) || occurrences(succ.Preds, b) != occurrences(b.Succs, succ) {
			return "a successor does not list this edge"
		}
		if exceptional := b.Kind == Invoke && i > 0; exceptional != (succ.Handles != nil) {
			return "exception edges, and no others, must enter pads"
		}
	}
	if n := len(b.Succs); b.Kind == Jump && n != 1 || b.Kind == Branch && n != 2 ||
		(b.Kind == Switch || b.Kind == Invoke) == (n == 0) && b.Kind != Jump && b.Kind != Branch {
		return "wrong number of successors"
	}
	if b.Handles != nil && b.Handles.Pad != b {
		return "the pad is not its clause's"
	}
	return ""
}

func (c *verifier) end(b *Block) string {
	var want []Type
	switch b.Kind {
	case Branch, Switch:
		want = []Type{I32}
	case Return:
		want = c.f.Symbol.Signature.Results
	case TailCall:
		if b.Last() == nil || b.Last().Op != OpCall {
			return "no call ends the block"
		}
	case Invoke:
		if problem := c.invoke(b); problem != "" {
			return problem
		}
	}
	if b.Kind != Invoke && b.Clause != nil {
		return "only an invoke has a clause"
	}
	for _, v := range b.Controls {
		if problem := c.available(v, b, len(b.Values)); problem != "" {
			return problem
		}
	}
	return wantTypes(b.Controls, want...)
}

func (c *verifier) invoke(b *Block) string {
	switch {
	case b.Clause == nil:
		return "an invoke needs a clause"
	case b.Last() == nil || !b.Last().MayThrow():
		return "nothing that may throw ends the block"
	case len(b.Succs[0].Preds) != 1:
		return "the normal successor has another predecessor"
	case !slices.Equal(b.Succs[1:], slices.Collect(b.Clause.Pads)):
		return "the exception edges are not the clause's pads"
	}
	for clause := b.Clause; clause != nil; clause = clause.Outer {
		switch {
		case clause.Pad != nil && !c.has(clause.Pad):
			return "a clause's pad is not in the function"
		case clause.Environment != nil && !(c.slots[clause.Environment] && clause.Environment.Retained):
			return "a filter's environment is not a retained slot of the function"
		case int(clause.Frame) >= len(c.f.Frames):
			return "a clause's frame does not exist"
		}
	}
	return ""
}

// available checks that v may be used before the operation at index in b.
func (c *verifier) available(v *Value, b *Block, index int) string {
	switch {
	case v == nil:
		return "an operand is missing"
	case v.Op == OpSlotAddress && !c.slots[v.Slot()]:
		return "the slot is not the function's"
	case v.IsLeaf() && c.f.Leaf(v, 0) != v:
		return "a constant or address is not the function's"
	case v.IsLeaf():
		return ""
	case int(v.ID) >= len(c.places) || c.places[v.ID].value != v:
		return "an operand is not defined"
	case v.Block == nil || !c.has(v.Block) || !c.dominators.Dominates(v.Block, b) || v.Block == b && c.places[v.ID].index >= index:
		return "an operand does not dominate its use"
	}
	return ""
}

func (c *verifier) value(b *Block, index int, v *Value) string {
	switch count := ops[v.Op].args; {
	case v.Op == OpInvalid || v.Op == OpCopy || v.IsLeaf():
		return "the operation cannot stand in a block"
	case v.Block != b || c.places[v.ID] != place{v, index}:
		return "the value is recorded elsewhere"
	case int(v.Pos.Frame) >= len(c.f.Frames):
		return "the frame does not exist"
	case count != variadic && len(v.Args) != count, v.Op == OpPhi && len(v.Args) != len(b.Preds), v.Op == OpCall && len(v.Args) == 0:
		return "wrong number of operands"
	}
	for i, arg := range v.Args {
		user, before := b, index
		if v.Op == OpPhi {
			user, before = b.Preds[i], len(b.Preds[i].Values)
		}
		if problem := c.available(arg, user, before); problem != "" {
			return problem
		}
	}
	if !c.wellPlaced(b, index, v) {
		return "the operation is out of place"
	}
	return c.types(v)
}

func (c *verifier) wellPlaced(b *Block, index int, v *Value) bool {
	var previous *Value
	if index > 0 {
		previous = b.Values[index-1]
	}
	switch v.Op {
	case OpParam:
		return b == c.f.Blocks[0] && (previous == nil || previous.Op == OpParam)
	case OpPhi:
		return len(b.Preds) > 0 && (previous == nil || previous.Op == OpPhi)
	case OpCaught:
		return b.Handles != nil && (previous == nil || previous.Op == OpPhi || previous.Op == OpCaught)
	case OpResult:
		call := v.Args[0]
		if previous == nil {
			return call.Op == OpCall && call.Block.Kind == Invoke && call.Block.Last() == call && call.Block.Succs[0] == b
		}
		return call.Op == OpCall && (previous == call || previous.Op == OpResult && previous.Args[0] == call)
	}
	return true
}
