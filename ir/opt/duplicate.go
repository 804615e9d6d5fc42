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
	return &duplicator{Optimizer: o, variableOf: make([]ir.Variable, o.f.NumValues()), twinOf: make([]*ir.Value, o.f.NumValues())}
}

// duplicate gives the edge to from.Succs[succ] its own copy of that block's values.
// The caller ends the copy, and may use the original's values to do so.
func (d *duplicator) duplicate(from *ir.Block, succ int) *ir.Block {
	original, edge, twin := from.Succs[succ], from.PredIndex(succ), d.f.NewBlock()
	twin.Cold, twin.Pos, d.used = original.Cold || from.Cold, original.Pos, true
	for _, v := range original.Values {
		var copied *ir.Value
		if v.Op == ir.OpPhi {
			copied = d.f.NewValue(ir.OpCopy, v.Type, v.Args[edge])
		} else {
			copied = d.f.NewValue(v.Op, v.Type, v.Args...)
			copied.Width, copied.Flags, copied.Pos, copied.Int, copied.Aux = v.Width, v.Flags, v.Pos, v.Int, v.Aux
			for i, arg := range v.Args {
				if arg.Block == original {
					copied.Args[i] = d.twinOf[arg.ID]
				}
			}
		}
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
	from.RedirectEdge(succ, twin)
	return twin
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
