package dwarf

import (
	"debug/dwarf"
	"path"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// A region is the code of a function, of an inlined call, or of a block with variables.
type region struct {
	*entry
	parent *region
	ranges [][2]uint64 // from the start of the unit
}

// cover adds code to r and the regions around it.
func (r *region) cover(begin, end uint64) {
	for ; r != nil; r = r.parent {
		if last := len(r.ranges) - 1; last >= 0 && r.ranges[last][1] == begin {
			r.ranges[last][1] = end
		} else {
			r.ranges = append(r.ranges, [2]uint64{begin, end})
		}
	}
}

type function struct {
	*writer
	*encode.Method
	whole   *region
	blocks  []block   // outer ones first
	inlined []*region // by frame, once it has code
	regions []*region // all but the whole
}

func (w *writer) describeFunction(object *link.Object, start, inUnit uint64) {
	f := &function{writer: w, Method: object.Method, inlined: make([]*region, len(object.Method.Frames))}
	f.whole = &region{entry: w.unit.add(dwarf.TagSubprogram)}
	f.whole.set(dwarf.AttrName, f.nameOf(0)).set(dwarf.AttrExternal, 1).
		set(dwarf.AttrLowpc, address(start)).set(dwarf.AttrHighpc, object.Size).
		set(dwarf.AttrFrameBase, expression{opRegisterPlus + framePointer, 0})
	f.declareVariables(object.Slots)

	last, body := len(object.Instructions)-1, prologueEnd(object.Instructions)
	for i, instruction := range object.Instructions[:last] {
		begin, end := uint64(instruction.Offset), uint64(object.Instructions[i+1].Offset)
		if begin < end {
			position, at := f.shown(encode.Position{Frame: instruction.Pos.Frame, Offset: max(instruction.Pos.Offset, 0)})
			// A debugger takes a function's second row for the end of its prologue, even on the same line.
			w.lines.add(start+begin, at, instruction.Offset == body)
			f.regionAt(position).cover(inUnit+begin, inUnit+end)
		}
	}
	w.lines.end(start + uint64(object.Instructions[last].Offset))

	for _, r := range f.regions {
		r.set(dwarf.AttrRanges, sectionOffset(len(w.ranges)))
		for _, bounds := range append(r.ranges, [2]uint64{}) {
			w.ranges.uint64(bounds[0])
			w.ranges.uint64(bounds[1])
		}
	}
}

// prologueEnd returns the offset from which the function's variables have their first values.
func prologueEnd(instructions []link.Instruction) (offset int32) {
	for i, instruction := range instructions {
		if instruction.Pos == (ir.Pos{Offset: symbols.PrologueOffset}) {
			offset = instructions[i+1].Offset
		}
	}
	return offset
}

func (f *function) nameOf(frame int32) string {
	source := f.Frames[frame].Source
	if source == nil {
		return f.Name
	}
	description := source.Describe()
	if description.Type == "" {
		return description.Name
	}
	return description.Type + "." + description.Name
}

// shown returns the position that stands for p in a debugger, and its line. Inlined
// code counts as its caller's if it has no source, or is the kernel's within managed code.
func (f *function) shown(p encode.Position) (encode.Position, place) {
	for ; ; p = f.Frames[p.Frame].CallSite {
		if source := f.Frames[p.Frame].Source; source != nil {
			if file, line := source.Line(p.Offset); line != 0 && (f.Layout.Kernel || path.Ext(file) != ".go") {
				return p, f.lines.place(file, line)
			}
		}
		if p.Frame == 0 {
			return p, place{}
		}
	}
}

// regionAt returns the innermost region around a position that is shown.
func (f *function) regionAt(p encode.Position) *region {
	if p.Frame == 0 {
		return f.blockAt(int(p.Offset))
	}
	if f.inlined[p.Frame] == nil {
		caller, at := f.shown(f.Frames[p.Frame].CallSite)
		r := f.newRegion(f.regionAt(caller), dwarf.TagInlinedSubroutine)
		r.set(dwarf.AttrAbstractOrigin, f.abstractFunction(f.nameOf(p.Frame)))
		if at.line != 0 {
			r.set(dwarf.AttrCallFile, at.file).set(dwarf.AttrCallLine, at.line)
		}
		f.inlined[p.Frame] = r
	}
	return f.inlined[p.Frame]
}

func (f *function) newRegion(parent *region, tag dwarf.Tag) *region {
	r := &region{entry: parent.add(tag), parent: parent}
	f.regions = append(f.regions, r)
	return r
}

func (w *writer) abstractFunction(name string) *entry {
	const inlined = 1
	if w.abstract[name] == nil {
		w.abstract[name] = w.unit.add(dwarf.TagSubprogram).set(dwarf.AttrName, name).set(dwarf.AttrInline, inlined)
	}
	return w.abstract[name]
}
