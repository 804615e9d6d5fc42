package ir

import "slices"

// A Variable is a scalar that may be assigned many times.
type Variable int32

// Variables puts assignments into SSA form. A read with no assignment before it
// in its block gives a stand-in. Once the graph is whole, Resolve follows each
// stand-in backward, with a phi at every join, and drops the phis that choose
// nothing. The work is in proportion to the variables' live ranges.
//
// The zero value is ready once Func is set.
type Variables struct {
	Func *Func

	variables []variable
	events    []event
	runs      []run // by block ID
	resolver  resolver
}

type variable struct {
	typ      Type
	hasReads bool  // of a stand-in
	last     int32 // the latest event, from 1
}

// An event is an assignment, or the making of a stand-in.
type event struct {
	block    *Block
	value    *Value
	previous int32
	standIn  bool
}

// A run is a chain of blocks, each the only way into the next.
type run struct {
	head  int32 // the ID of the first block
	first int32 // in the head: its earliest event, from 1
}

// New returns a variable that is zero until it is set.
func (vs *Variables) New(t Type) Variable {
	vs.variables = append(vs.variables, variable{typ: t})
	return Variable(len(vs.variables) - 1)
}

func (vs *Variables) runOf(b *Block) *run {
	for id := len(vs.runs); id <= int(b.ID); id++ {
		vs.runs = append(vs.runs, run{head: int32(id)})
	}
	return &vs.runs[vs.runs[b.ID].head]
}

// Continue says that only from, which is complete, leads to the untouched block
// to, so that what is known in the one is known in the other.
func (vs *Variables) Continue(from, to *Block) {
	head := vs.runOf(from).head
	vs.runOf(to).head = head
}

// Get reads a variable at the point that block has been filled to.
func (vs *Variables) Get(block *Block, id Variable) *Value {
	v, run := &vs.variables[id], vs.runOf(block)
	for i := v.last; run.first != 0 && i >= run.first; i = vs.events[i-1].previous {
		if e := &vs.events[i-1]; vs.runs[e.block.ID].head == run.head {
			return e.value
		}
	}
	standIn := vs.Func.NewValue(OpInvalid, v.typ)
	v.hasReads = true
	vs.record(id, event{block: block, value: standIn, standIn: true})
	return standIn
}

// Set assigns a variable at the point that block has been filled to.
func (vs *Variables) Set(block *Block, id Variable, value *Value) {
	if last := vs.variables[id].last; last != 0 {
		if e := &vs.events[last-1]; e.block == block && !e.standIn {
			e.value = value
			return
		}
	}
	vs.record(id, event{block: block, value: value})
}

func (vs *Variables) record(id Variable, e event) {
	v := &vs.variables[id]
	e.previous = v.last
	vs.events = append(vs.events, e)
	v.last = int32(len(vs.events))
	if run := vs.runOf(e.block); run.first == 0 {
		run.first = v.last
	}
}

// Resolve replaces the stand-ins, removes all copies, and forgets the variables.
// Every block of the function must be reachable.
func (vs *Variables) Resolve() {
	r := &vs.resolver
	*r = resolver{f: vs.Func, blocks: r.blocks[:0], phis: r.phis[:0]}
	for id, v := range vs.variables {
		if !v.hasReads {
			continue
		}
		if len(r.blocks) == 0 {
			r.blocks = Zeroed(r.blocks, vs.Func.NumBlocks())
		}
		r.stamp, r.typ = int32(id+1), v.typ
		for i := v.last; i != 0; i = vs.events[i-1].previous {
			if e := &vs.events[i-1]; !e.standIn && r.at(e.block).exit == nil {
				r.at(e.block).exit = e.value
			}
		}
		for i := v.last; i != 0; i = vs.events[i-1].previous {
			if e := &vs.events[i-1]; e.standIn {
				e.value.ReplaceWith(r.onEntry(e.block))
			}
		}
		r.fillPhis()
	}
	r.placePhis()
	vs.Func.RemoveCopies()
	vs.forget()
}

func (vs *Variables) forget() {
	vs.variables, vs.events, vs.runs = vs.variables[:0], vs.events[:0], vs.runs[:0]
}

// A resolver finds the value of one variable at a time.
type resolver struct {
	f      *Func
	typ    Type
	stamp  int32
	blocks []blockValues
	phis   []*Value
	filled int // how many phis have their arguments
}

type blockValues struct {
	stamp       int32
	entry, exit *Value // exit only if the block assigns
}

func (r *resolver) at(b *Block) *blockValues {
	values := &r.blocks[b.ID]
	if values.stamp != r.stamp {
		*values = blockValues{stamp: r.stamp}
	}
	return values
}

func (r *resolver) onEntry(b *Block) *Value {
	top, value := b, r.at(b).entry
	for value == nil {
		switch len(top.Preds) {
		case 0:
			value = r.f.Const(r.typ, 0)
		case 1:
			if value = r.at(top.Preds[0]).exit; value == nil {
				top = top.Preds[0]
				value = r.at(top).entry
			}
		default:
			value = r.f.NewValue(OpPhi, r.typ)
			value.Block, value.Pos = top, top.Pos
			r.phis = append(r.phis, value)
		}
	}
	for ; b != top; b = b.Preds[0] {
		r.at(b).entry = value
	}
	r.at(top).entry = value
	return value
}

func (r *resolver) fillPhis() {
	for ; r.filled < len(r.phis); r.filled++ {
		phi := r.phis[r.filled]
		phi.Args = r.f.argumentSpace(phi, len(phi.Block.Preds))
		for _, pred := range phi.Block.Preds {
			arg := r.at(pred).exit
			if arg == nil {
				arg = r.onEntry(pred)
			}
			phi.Args = append(phi.Args, arg)
		}
	}
}

func (r *resolver) placePhis() {
	// Phis were made from uses toward definitions, so the reverse settles most at once.
	slices.Reverse(r.phis)
	for before := 0; before != len(r.phis); {
		before = len(r.phis)
		r.phis = slices.DeleteFunc(r.phis, func(phi *Value) bool {
			only := r.f.foldPhi(phi)
			if only != phi {
				phi.ReplaceWith(only)
			}
			return only != phi
		})
	}
	for _, phi := range r.phis {
		phi.Block.Values = slices.Insert(phi.Block.Values, 0, phi)
	}
}
