package x86

import (
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// A describer collects what the exception tables need to know of a function. Its
// addresses are the assembler's labels until the code has its final length.
type describer struct {
	method  *encode.Method
	clauses []*ir.Clause // by ID, less one
	ids     map[*ir.Clause]ehtable.ClauseID
}

// describedSource lets the tables use an ir.Source without importing ir.
type describedSource struct{ ir.Source }

func (s describedSource) Describe() encode.Description {
	return encode.Description(s.Source.Describe())
}

func (d *describer) begin(e *emitter) {
	f, sites := e.function, 0
	for i := range e.instructions {
		if in := &e.instructions[i]; in.kind == call || in.kind == check || in.flags&faults != 0 {
			sites++
		}
	}
	frameless := sites == 0 && !e.anyBlock(func(b *block) bool { return b.extent > noFrame })
	d.method = &encode.Method{
		Name: f.Symbol.Name,
		Layout: ehtable.FrameLayout{
			Size: uint32(e.frame.size), Saved: uint16(e.frame.saved),
			Frameless: frameless, Kernel: f.Symbol.Has(ir.Kernel),
		},
		Frames: make([]encode.Frame, len(f.Frames)),
		Sites:  make([]encode.Site, 0, sites),
	}
	for i, frame := range f.Frames {
		d.method.Frames[i].CallSite = encode.Position(frame.CallSite)
		if i == 0 || e.listing {
			d.describeFrames(f, int32(i))
		}
	}
	d.clauses, d.ids = d.clauses[:0], nil
}

// describeFrames gives their sources to an inline frame and to those around it.
// Most frames have no site left in them, and need none.
func (d *describer) describeFrames(f *ir.Func, frame int32) {
	for d.method.Frames[frame].Source == nil {
		if source := f.Frames[frame].Function.Source; source != nil {
			d.method.Frames[frame].Source = describedSource{source}
		}
		if frame == 0 {
			return
		}
		frame = f.Frames[frame].CallSite.Frame
	}
}

// addSite records the instruction from start to here, which is in or its failure.
func (e *emitter) addSite(in *instruction, start asm.Label) {
	e.describer.describeFrames(e.function, in.position.Frame)
	e.describer.method.AddSite(encode.Site{
		Code:     labelRange(start, e.assembler.Here()),
		Clause:   e.describer.clauseID(e.code, e.clause(in)),
		Position: encode.Position(in.position),
	})
}

func labelRange(begin, end asm.Label) ehtable.Range {
	return ehtable.Range{Begin: ehtable.Address(begin), End: ehtable.Address(end)}
}

func (d *describer) clauseID(c *code, clause *ir.Clause) ehtable.ClauseID {
	if clause == nil {
		return ehtable.NoClause
	}
	if id, ok := d.ids[clause]; ok {
		return id
	}
	d.describeFrames(c.function, clause.Frame)
	row := encode.Clause{Frame: clause.Frame}
	row.Kind, row.Unwraps, row.Outer = ehtable.Kind(clause.Kind), clause.Unwraps, d.clauseID(c, clause.Outer)
	if clause.Class != nil {
		row.ClassSymbol = clause.Class
	}
	if clause.Filter != nil {
		row.FilterSymbol = clause.Filter
	}
	if clause.Environment != nil {
		row.Environment = c.frame.offsetOf(clause.Environment)
	}
	if d.ids == nil {
		d.ids = map[*ir.Clause]ehtable.ClauseID{}
	}
	d.clauses = append(d.clauses, clause)
	d.ids[clause] = d.method.AddClause(row)
	return d.ids[clause]
}

func (d *describer) finish(e *emitter, object *link.Object, start, end asm.Label) {
	d.method.Code = labelRange(start, end)
	for i, clause := range d.clauses {
		if clause.Pad != nil && e.blockIndex[clause.Pad.ID] >= 0 {
			pad := e.targets[e.blockIndex[clause.Pad.ID]]
			d.method.Clauses[i].Handler = labelRange(pad.label, pad.end)
		}
	}
	d.method.Resolve(func(label ehtable.Address) ehtable.Address {
		return ehtable.Address(e.assembler.Offset(asm.Label(label)))
	})
	object.Method = d.method
}
