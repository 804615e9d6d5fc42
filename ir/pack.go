package ir

import "iter"

// A Packed is a function at rest. It takes a fifth of the memory of a Func and never
// changes, so any number of goroutines may copy from it; see unpack.go.
//
// Things refer to each other by index. Whatever varies in number is in one of two
// streams, in the order that unpacking needs it.
type Packed struct {
	Symbol *Symbol

	values  []packedValue // the leaves, then the values of each block
	leaves  int32
	blocks  []packedBlock
	indexes []int32 // operands, successors and predecessors
	aux     []any
	slots   []Slot
	frames  []InlineFrame // but for frame 0, and for those that nothing is left of
	clauses []packedClause
}

type packedValue struct {
	op    Op
	typ   Type
	width Width
	flags ValueFlags
	args  int32 // how many; for the address of a slot, which
	pos   Pos
	int   int64
}

type packedBlock struct {
	kind                 BlockKind
	cold                 bool
	controls             uint8
	values, succs, preds int32
	clause, handles      int32 // from 1
	pos                  Pos
}

// A packedClause has indexes, from 1, in place of its Clause's pointers.
type packedClause struct {
	Clause
	outer, pad, environment int32
}

// hasAux reports whether a value has an entry in Packed.aux.
func hasAux(op Op, t Type) bool {
	return op == OpAddress || op == OpCall || op == OpCheck || op == OpMachine || op == OpConst && t.IsVector()
}

// Symbols yields what the function refers to. A symbol may come more than once.
func (p *Packed) Symbols(yield func(*Symbol) bool) {
	for _, aux := range p.aux {
		if symbol, ok := aux.(*Symbol); ok && !yield(symbol) {
			return
		}
	}
	for i := range p.clauses {
		for _, symbol := range [...]*Symbol{p.clauses[i].Class, p.clauses[i].Filter} {
			if symbol != nil && !yield(symbol) {
				return
			}
		}
	}
}

// A Use is an operand that is the address of a symbol.
type Use struct {
	Symbol  *Symbol
	By      *Value
	Operand int
}

// Uses yields the uses of the symbols that match. It is quick where there are none.
func (p *Packed) Uses(matches func(*Symbol) bool) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		found := false
		for symbol := range p.Symbols {
			found = found || matches(symbol)
		}
		if !found {
			return
		}
		for _, b := range p.Unpack().Blocks {
			for _, v := range b.Values {
				for i, arg := range v.Args {
					if arg.Op == OpAddress && matches(arg.Symbol()) && !yield(Use{arg.Symbol(), v, i}) {
						return
					}
				}
			}
		}
	}
}

// HasClauses reports whether anything in the function is within a try.
func (p *Packed) HasClauses() bool { return len(p.clauses) > 0 }

// IsStraight reports whether the function is one block that returns.
func (p *Packed) IsStraight() bool { return len(p.blocks) == 1 && p.blocks[0].kind == Return }

// A packer is the working memory of Pack.
type packer struct {
	*Packed
	valueIndex, blockIndex, frameIndex []int32 // those of values and frames from 1
	leaves                             []*Value
	clauseIndex                        map[*Clause]int32
}

// Pack returns a copy of f, which must hold no OpCopy.
func (f *Func) Pack() *Packed {
	k := &f.packer
	k.Packed, k.clauseIndex = &Packed{Symbol: f.Symbol}, nil
	k.number(f)
	k.packFrames(f)
	for _, v := range k.leaves {
		k.packValue(v)
		if v.Op == OpSlotAddress {
			k.values[len(k.values)-1].args = v.Slot().Index
		}
	}
	for i, b := range f.Blocks {
		for _, v := range b.Values {
			k.packValue(v)
			k.packOperands(v.Args)
		}
		k.packEnd(&k.blocks[i], b)
	}
	k.slots = make([]Slot, len(f.Slots))
	for i, slot := range f.Slots {
		k.slots[i] = *slot
	}
	return k.Packed
}

// number gives out the indexes of values and blocks, marks the frames in use, and makes room.
func (k *packer) number(f *Func) {
	k.valueIndex, k.blockIndex = Zeroed(k.valueIndex, f.NumValues()), Zeroed(k.blockIndex, f.NumBlocks())
	k.frameIndex, k.leaves = Zeroed(k.frameIndex, len(f.Frames)), k.leaves[:0]
	var values int32
	var indexes, aux int
	note := func(operands []*Value) {
		indexes += len(operands)
		for _, v := range operands {
			if v.IsLeaf() && k.valueIndex[v.ID] == 0 {
				k.leaves = append(k.leaves, v)
				k.valueIndex[v.ID] = -int32(len(k.leaves))
				aux += int(truth(hasAux(v.Op, v.Type)))
			}
		}
	}
	for i, b := range f.Blocks {
		k.blockIndex[b.ID], k.frameIndex[b.Pos.Frame] = int32(i), 1
		for _, v := range b.Values {
			values++
			k.valueIndex[v.ID], k.frameIndex[v.Pos.Frame] = values, 1
			aux += int(truth(hasAux(v.Op, v.Type)))
			note(v.Args)
		}
		note(b.Controls)
		indexes += len(b.Succs) + len(b.Preds)
		for c := b.Clause; c != nil && k.clauseIndex[c] == 0; c = c.Outer {
			k.noteClause(c)
		}
	}
	k.Packed.leaves = int32(len(k.leaves))
	k.values, k.blocks = make([]packedValue, 0, len(k.leaves)+int(values)), make([]packedBlock, len(f.Blocks))
	k.indexes, k.aux = make([]int32, 0, indexes), make([]any, 0, aux)
	for i := range k.clauses {
		k.linkClause(&k.clauses[i])
	}
}

func (k *packer) noteClause(c *Clause) {
	if k.clauseIndex == nil {
		k.clauseIndex = map[*Clause]int32{}
	}
	k.clauses = append(k.clauses, packedClause{Clause: *c})
	k.clauseIndex[c], k.frameIndex[c.Frame] = int32(len(k.clauses)), 1
}

func (k *packer) linkClause(c *packedClause) {
	if c.Pad != nil {
		c.pad = k.blockIndex[c.Pad.ID] + 1
	}
	if c.Environment != nil {
		c.environment = c.Environment.Index + 1
	}
	c.outer, c.Outer, c.Pad, c.Environment = k.clauseIndex[c.Outer], nil, nil, nil
}

// packFrames keeps the marked frames and their callers, and turns the marks into indexes.
func (k *packer) packFrames(f *Func) {
	count := 0
	for i := len(f.Frames) - 1; i > 0; i-- {
		if k.frameIndex[i] != 0 {
			k.frameIndex[f.Frames[i].CallSite.Frame] = 1
			count++
		}
	}
	k.frames, k.frameIndex[0] = make([]InlineFrame, 0, count), 0
	for i, frame := range f.Frames {
		if k.frameIndex[i] != 0 {
			k.frames = append(k.frames, InlineFrame{frame.Function, k.pos(frame.CallSite)})
			k.frameIndex[i] = int32(len(k.frames))
		}
	}
	for i := range k.clauses {
		k.clauses[i].Frame = k.frameIndex[k.clauses[i].Frame]
	}
}

func (k *packer) pos(pos Pos) Pos { return Pos{k.frameIndex[pos.Frame], pos.Offset} }

func (k *packer) packValue(v *Value) {
	k.values = append(k.values, packedValue{v.Op, v.Type, v.Width, v.Flags, int32(len(v.Args)), k.pos(v.Pos), v.Int})
	if hasAux(v.Op, v.Type) {
		k.aux = append(k.aux, v.Aux)
	}
}

func (k *packer) packOperands(operands []*Value) {
	for _, v := range operands {
		index := k.valueIndex[v.ID]
		if index < 0 {
			index = ^index
		} else {
			index += k.Packed.leaves - 1
		}
		k.indexes = append(k.indexes, index)
	}
}

func (k *packer) packEnd(to *packedBlock, b *Block) {
	*to = packedBlock{
		kind: b.Kind, cold: b.Cold, pos: k.pos(b.Pos),
		controls: uint8(len(b.Controls)), values: int32(len(b.Values)), succs: int32(len(b.Succs)), preds: int32(len(b.Preds)),
	}
	if k.clauseIndex != nil {
		to.clause, to.handles = k.clauseIndex[b.Clause], k.clauseIndex[b.Handles]
	}
	k.packOperands(b.Controls)
	for _, succ := range b.Succs {
		k.indexes = append(k.indexes, k.blockIndex[succ.ID])
	}
	for _, pred := range b.Preds {
		k.indexes = append(k.indexes, k.blockIndex[pred.ID])
	}
}
