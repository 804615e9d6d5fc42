package symbols

import "github.com/redline/redline/aot/types"

// A Variable is an argument or a local that a debugger can show. The Origin of
// an ir.Slot is a slice of those that it holds.
type Variable struct {
	Method *types.Method
	Index  int // among the arguments and then the locals
	Type   *types.Type
	Offset int // in the slot
}

// PrologueOffset is the position of the code that gives Variables their first values.
const PrologueOffset = -1
