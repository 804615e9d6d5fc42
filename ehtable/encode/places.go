package encode

import (
	"encoding/binary"

	"github.com/redline/redline/ehtable"
)

// places turns positions into chains of ehtable.Place. Equal rows are stored
// once, so the instantiations of a generic function share theirs.
type places struct {
	rows      interned[ehtable.Place]
	functions interned[ehtable.Function]
	described map[Source]ehtable.Function
	texts     map[string]ehtable.Text
	strings   []byte

	method *Method
	frames []frameState // of method
}

type frameState struct {
	function    ehtable.Function
	shown       bool
	holdsClause bool
	known       bool // the fields above it, and caller, are set
	caller      ehtable.PlaceID
}

func newPlaces() *places {
	return &places{
		rows:      newInterned[ehtable.Place](),
		functions: newInterned[ehtable.Function](),
		described: map[Source]ehtable.Function{},
		texts:     map[string]ehtable.Text{"": 0},
		strings:   []byte{0},
	}
}

func (p *places) store(table *ehtable.Table) {
	table.Places, table.Functions, table.Strings = p.rows.rows, p.functions.rows, string(p.strings)
}

// enter makes method the one that positions refer to.
func (p *places) enter(method *Method) {
	p.method = method
	p.frames = append(p.frames[:0], make([]frameState, len(method.Frames))...)
	for i := range method.Clauses {
		if frame := int(method.Clauses[i].Frame); frame < len(p.frames) {
			p.frames[frame].holdsClause = true
		}
	}
}

// name returns the method's own function.
func (p *places) name() ehtable.FunctionID {
	if place := p.entry(); place != ehtable.NoPlace {
		return p.rows.rows[place].Function
	}
	return ehtable.FunctionID(p.functions.add(ehtable.Function{Name: p.text(p.method.Name), Hidden: true}))
}

// entry returns the place of the method's first instruction.
func (p *places) entry() ehtable.PlaceID { return p.at(Position{}) }

// at returns the innermost place at position.
func (p *places) at(position Position) ehtable.PlaceID {
	if len(p.frames) == 0 {
		return ehtable.NoPlace
	}
	frame := p.frame(position.Frame)
	if !frame.shown {
		return frame.caller
	}
	function := frame.function
	file, line := p.method.Frames[position.Frame].Source.Line(position.Offset)
	function.File = p.text(file)
	return ehtable.PlaceID(p.rows.add(ehtable.Place{
		Function: ehtable.FunctionID(p.functions.add(function)),
		Line:     uint32(line),
		Caller:   frame.caller,
	}))
}

// callers counts the places that frame was inlined into.
func (p *places) callers(frame int32) (count uint16) {
	if len(p.frames) == 0 {
		return 0
	}
	for id := p.frame(frame).caller; id != ehtable.NoPlace; id = p.rows.rows[id].Caller {
		count++
	}
	return count
}

// frame describes a frame on first use, since most inlined functions leave no site behind.
func (p *places) frame(index int32) *frameState {
	state, frame := &p.frames[index], p.method.Frames[index]
	if state.known {
		return state
	}
	state.known = true
	if index > 0 {
		state.caller = p.at(frame.CallSite)
	}
	// A hidden function matters only if a report may name it, or a trace may end or be rethrown in it.
	if frame.Source != nil {
		state.function, state.shown = p.describe(frame.Source, index == 0 || state.holdsClause)
	}
	return state
}

func (p *places) describe(source Source, evenHidden bool) (function ehtable.Function, shown bool) {
	function, seen := p.described[source]
	if !seen || function == unnamed && evenHidden {
		function = unnamed
		if d := source.Describe(); !d.Hidden || evenHidden {
			function = ehtable.Function{
				Assembly:   p.text(d.Assembly),
				Type:       p.text(d.Type),
				Name:       p.text(d.Name),
				Parameters: p.text(d.Parameters),
				Hidden:     d.Hidden,
				Async:      d.Async,
			}
		}
		p.described[source] = function
	}
	return function, !function.Hidden || evenHidden
}

// unnamed stands for a hidden function whose name nothing has needed so far.
var unnamed = ehtable.Function{Hidden: true}

func (p *places) text(s string) ehtable.Text {
	text, ok := p.texts[s]
	if !ok {
		text = ehtable.Text(len(p.strings))
		p.texts[s] = text
		p.strings = append(binary.AppendUvarint(p.strings, uint64(len(s))), s...)
	}
	return text
}

// interned is a table without duplicates, whose row zero means "none".
type interned[Row comparable] struct {
	rows []Row
	ids  map[Row]uint32
}

func newInterned[Row comparable]() interned[Row] {
	return interned[Row]{rows: make([]Row, 1), ids: map[Row]uint32{}}
}

func (t *interned[Row]) add(row Row) uint32 {
	id, ok := t.ids[row]
	if !ok {
		id = uint32(len(t.rows))
		t.ids[row] = id
		t.rows = append(t.rows, row)
	}
	return id
}
