package unwind

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/magic"
)

// This file serves managed code that reads a trace.

// Capture stores the return addresses of the calling thread, innermost first,
// and returns how many there are. That may be more than fit.
func Capture(addresses []uint32) int {
	count := 0
	for frame := callerOf(magic.FramePointer()); frame.BP != 0; frame = frame.Caller() {
		if count < len(addresses) {
			addresses[count] = uint32(frame.IP)
		}
		count++
	}
	return count
}

// PlaceAt returns the innermost source frame at a return address in managed code.
func PlaceAt(ip uint32) ehtable.PlaceID {
	if !frameAt(uintptr(ip), 0).isManaged() {
		return ehtable.NoPlace
	}
	return Table.PlaceAt(uintptr(ip))
}

// A Description is an ehtable.Place with its texts looked up.
type Description struct {
	Assembly, Type, Name, Parameters, File string

	Line          uint32
	Caller        ehtable.PlaceID
	Hidden, Async bool
}

// Describe fills in the description of a place.
func Describe(id ehtable.PlaceID, description *Description) {
	place := &Table.Places[id]
	function := &Table.Functions[place.Function]
	*description = Description{
		Assembly:   Table.Text(function.Assembly),
		Type:       Table.Text(function.Type),
		Name:       Table.Text(function.Name),
		Parameters: Table.Text(function.Parameters),
		File:       Table.Text(function.File),
		Line:       place.Line,
		Caller:     place.Caller,
		Hidden:     function.Hidden,
		Async:      function.Async,
	}
}
