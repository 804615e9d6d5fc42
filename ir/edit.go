package ir

import "slices"

// Phis returns the phis that start b.
func (b *Block) Phis() []*Value {
	n := 0
	for n < len(b.Values) && b.Values[n].Op == OpPhi {
		n++
	}
	return b.Values[:n]
}

// Last returns the last operation of b, or nil.
func (b *Block) Last() *Value {
	if len(b.Values) == 0 {
		return nil
	}
	return b.Values[len(b.Values)-1]
}

// Append puts v at the end of b.
func (b *Block) Append(v *Value) {
	v.Block = b
	b.Values = append(b.Values, v)
}

// PredIndex returns where the edge to Succs[succ] stands in that block's Preds.
func (b *Block) PredIndex(succ int) int {
	return pairedEdge(b.Succs, succ, b.Succs[succ].Preds, b)
}

// SuccIndex returns where the edge from Preds[pred] stands in that block's Succs.
func (b *Block) SuccIndex(pred int) int {
	return pairedEdge(b.Preds, pred, b.Preds[pred].Succs, b)
}

func pairedEdge(near []*Block, index int, far []*Block, b *Block) int {
	earlier := 0
	for _, other := range near[:index] {
		if other == near[index] {
			earlier++
		}
	}
	for i, other := range far {
		if other == b {
			if earlier == 0 {
				return i
			}
			earlier--
		}
	}
	panic("ir: an edge is recorded at one end only")
}

// removePred takes one edge out of Preds and the phis. A pass may have made
// copies of some phis, so those are stepped over.
func (b *Block) removePred(i int) {
	b.Preds = without(b.Preds, i, b.Handles == nil)
	for _, v := range b.Values {
		if v.Op == OpPhi {
			v.Args = without(v.Args, i, b.Handles == nil)
		} else if v.Op != OpCopy {
			break
		}
	}
}

// without removes s[i]. Order pairs up edges between the same two blocks, which a
// pad never has; and a pad can have thousands of edges, too many to shift.
func without[T any](s []T, i int, keepOrder bool) []T {
	if keepOrder {
		return slices.Delete(s, i, i+1)
	}
	s[i] = s[len(s)-1]
	return s[:len(s)-1]
}

// RemoveEdge removes the edge to Succs[succ], and its arguments from phis.
func (b *Block) RemoveEdge(succ int) {
	b.Succs[succ].removePred(b.PredIndex(succ))
	b.Succs = slices.Delete(b.Succs, succ, succ+1)
}

// AddEdgeLike adds an edge from b to to, whose phis take from it what they take from Preds[like].
func (b *Block) AddEdgeLike(to *Block, like int) {
	b.AddEdge(to)
	for _, phi := range to.Phis() {
		phi.Args = append(phi.Args, phi.Args[like])
	}
}

// RedirectEdge points the edge to Succs[succ] at to, which b must not lead to
// yet. The edge becomes the last of to's Preds; the caller extends its phis.
func (b *Block) RedirectEdge(succ int, to *Block) {
	b.Succs[succ].removePred(b.PredIndex(succ))
	b.Succs[succ] = to
	to.Preds = append(to.Preds, b)
}

// KeepEdge makes b a Jump to Succs[succ], and removes its other edges.
func (b *Block) KeepEdge(succ int) {
	for i := len(b.Succs) - 1; i >= 0; i-- {
		if i != succ {
			b.RemoveEdge(i)
		}
	}
	b.Kind, b.Controls, b.Clause = Jump, b.Controls[:0], nil
}

// MakeUnreachable removes b's edges and whatever else ends it.
func (b *Block) MakeUnreachable() {
	b.KeepEdge(-1)
	b.Kind = Unreachable
}

// SplitEdge puts a new block on the edge to b.Succs[succ], which is no exception edge.
func (f *Func) SplitEdge(b *Block, succ int) *Block {
	to, middle := b.Succs[succ], f.NewBlock()
	middle.Kind, middle.Pos, middle.Cold = Jump, b.Pos, b.Cold || to.Cold
	to.Preds[b.PredIndex(succ)] = middle
	b.Succs[succ] = middle
	middle.Preds, middle.Succs = append(middle.Preds, b), append(middle.Succs, to)
	return middle
}

// SplitBlock moves b.Values[at:] and b's end into a new block, which it
// returns. That leaves b Unreachable, and nothing leading to the new block.
func (f *Func) SplitBlock(b *Block, at int) *Block {
	rest := f.NewBlock()
	for _, v := range b.Values[at:] {
		rest.Append(v)
	}
	rest.Cold, b.Values = b.Cold, b.Values[:at]
	rest.TakeEnd(b)
	return rest
}

// TakeEnd gives b the end and the edges of from, in place of its own, whose
// edges must be gone or about to go. It leaves from Unreachable.
func (b *Block) TakeEnd(from *Block) {
	b.Kind, b.Pos, b.Clause = from.Kind, from.Pos, from.Clause
	b.Controls, b.Succs = appendEach(b.Controls[:0], from.Controls), appendEach(b.Succs[:0], from.Succs)
	for _, succ := range b.Succs {
		succ.Preds[slices.Index(succ.Preds, from)] = b
	}
	from.Kind, from.Clause, from.Controls, from.Succs = Unreachable, nil, from.Controls[:0], from.Succs[:0]
}

// RemoveUnreachable removes the blocks that the entry does not lead to, and
// reports whether there were any. A clause whose pad goes is left with none.
func (f *Func) RemoveUnreachable() bool {
	if len(f.Blocks) == 1 {
		return false
	}
	var reachedSpace [128]bool
	var stackSpace [32]*Block
	reached := append(reachedSpace[:0], make([]bool, f.blockCount)...)
	reached[f.Blocks[0].ID] = true
	count := 0
	for stack := append(stackSpace[:0], f.Blocks[0]); len(stack) > 0; count++ {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, succ := range b.Succs {
			if !reached[succ.ID] {
				reached[succ.ID] = true
				stack = append(stack, succ)
			}
		}
	}
	if count == len(f.Blocks) {
		return false
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool {
		if reached[b.ID] {
			for i := len(b.Preds) - 1; i >= 0; i-- {
				if !reached[b.Preds[i].ID] {
					b.removePred(i)
				}
			}
			return false
		}
		if b.Handles != nil && b.Handles.Pad == b {
			b.Handles.Pad = nil
		}
		b.Preds = b.Preds[:0]
		return true
	})
	return true
}

// RemoveCopies makes every use of an OpCopy use its original, and takes out the
// copies and the values that a pass has reset to OpInvalid.
func (f *Func) RemoveCopies() {
	for _, b := range f.Blocks {
		kept := 0
		for i, v := range b.Values {
			if v.Op == OpCopy || v.Op == OpInvalid {
				continue
			}
			SkipCopies(v.Args)
			if kept != i {
				b.Values[kept] = v
			}
			kept++
		}
		b.Values = b.Values[:kept]
		SkipCopies(b.Controls)
	}
}

// Clauses returns the clauses that a throw in f may consult, each once, in a fixed order.
func (f *Func) Clauses() []*Clause {
	var clauses []*Clause
	var seen map[*Clause]bool
	for _, b := range f.Blocks {
		for c := b.Clause; c != nil && !seen[c]; c = c.Outer {
			if seen == nil {
				seen = map[*Clause]bool{}
			}
			seen[c] = true
			clauses = append(clauses, c)
		}
	}
	return clauses
}
