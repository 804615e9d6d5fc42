package opt

import "github.com/redline/redline/ir"

// A duplicator copies blocks, and afterwards mends SSA form: each value that now
// has several definitions becomes a variable, which its uses elsewhere read.
type duplicator struct {
	*Optimizer
	variableOf []ir.Variable // by value ID, from 1
	twinOf     []*ir.Value   // by value ID: in the latest copy
	used       bool
}

func (o *Optimizer) newDuplicator() *duplicator {
	d := &o.duplicator
	*d = duplicator{Optimizer: o, variableOf: ir.Zeroed(d.variableOf, o.f.NumValues()), twinOf: ir.Zeroed(d.twinOf, o.f.NumValues())}
	return d
}

// copyValues makes a block with copies of original's values, whose operands are still the originals.
func (d *duplicator) copyValues(original *ir.Block) *ir.Block {
	twin := d.f.NewBlock()
	twin.Cold, twin.Pos, d.used = original.Cold, original.Pos, true
	for _, v := range original.Values {
		copied := d.f.NewValue(v.Op, v.Type, v.Args...)
		copied.Width, copied.Flags, copied.Pos, copied.Int, copied.Aux = v.Width, v.Flags, v.Pos, v.Int, v.Aux
		twin.Append(copied)
		if d.twinOf[v.ID] = copied; v.Type == ir.Void {
			continue
		}
		if d.variableOf[v.ID] == 0 {
			d.variableOf[v.ID] = d.variables.New(v.Type) + 1
			d.variables.Set(original, d.variableOf[v.ID]-1, v)
		}
		d.variables.Set(twin, d.variableOf[v.ID]-1, copied)
	}
	return twin
}

// duplicate gives the edge to from.Succs[succ] its own copy of that block's values.
// The caller ends the copy, and may use the original's values to do so.
func (d *duplicator) duplicate(from *ir.Block, succ int) *ir.Block {
	original, edge := from.Succs[succ], from.PredIndex(succ)
	twin := d.copyValues(original)
	twin.Cold = twin.Cold || from.Cold
	for _, v := range twin.Values {
		if v.Op == ir.OpPhi {
			v.ReplaceWith(v.Args[edge])
			continue
		}
		for i, arg := range v.Args {
			if arg.Block == original {
				v.Args[i] = d.twinOf[arg.ID]
			}
		}
	}
	from.RedirectEdge(succ, twin)
	return twin
}

// duplicateLoop puts a copy of one iteration on the edge numbered entry into a loop
// that holds no pad. It returns the copy of the header, whose phis have one argument.
func (d *duplicator) duplicateLoop(loop *ir.Loop, entry int) *ir.Block {
	header, preheader := loop.Header, loop.Header.Preds[entry]
	twins := make(map[*ir.Block]*ir.Block, len(loop.Blocks))
	for _, b := range loop.Blocks {
		twins[b] = d.copyValues(b)
	}
	translate := func(operands []*ir.Value) {
		for i, v := range operands {
			if twins[v.Block] != nil {
				operands[i] = d.twinOf[v.ID]
			}
		}
	}
	for _, b := range loop.Blocks {
		twin := twins[b]
		twin.Kind, twin.Clause, twin.Controls = b.Kind, b.Clause, append(twin.Controls, b.Controls...)
		translate(twin.Controls)
		for _, v := range twin.Values {
			if v.Op == ir.OpPhi && b == header {
				v.Args, v.Flags = append(v.Args[:0], v.Args[entry]), 0
			} else {
				translate(v.Args)
			}
		}
		for i, succ := range b.Succs {
			if succ == header || twins[succ] == nil {
				twin.AddEdgeLike(succ, b.PredIndex(i))
			} else {
				twin.Succs = append(twin.Succs, twins[succ])
			}
		}
		if b != header {
			for _, pred := range b.Preds {
				twin.Preds = append(twin.Preds, twins[pred])
			}
		}
	}
	preheader.RedirectEdge(header.SuccIndex(entry), twins[header])
	return twins[header]
}

// finish mends the uses, and reports whether anything was copied.
func (d *duplicator) finish() bool {
	if !d.used {
		return false
	}
	d.f.RemoveUnreachable()
	mend := func(use **ir.Value, in *ir.Block) {
		if v := *use; int(v.ID) < len(d.variableOf) && d.variableOf[v.ID] != 0 && v.Block != in {
			*use = d.variables.Get(in, d.variableOf[v.ID]-1)
		}
	}
	for _, b := range d.f.Blocks {
		for _, v := range b.Values {
			for i := range v.Args {
				if v.Op == ir.OpPhi {
					mend(&v.Args[i], b.Preds[i])
				} else {
					mend(&v.Args[i], b)
				}
			}
		}
		for i := range b.Controls {
			mend(&b.Controls[i], b)
		}
	}
	d.variables.Resolve()
	return true
}
