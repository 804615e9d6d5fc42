package unwind

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/magic"
)

// Table describes the image's code. The linker supplies it.
//
//redline:linked
var Table ehtable.Table

// A StackFrame is one activation of a method, stopped at a call or a fault.
// Frames are made one at a time as a stack is walked, and live in registers.
type StackFrame struct {
	IP uintptr // a return address, or one past the first byte of a faulting instruction
	BP magic.Address

	// unvisited holds the visited marks. The clauses around IP are visited
	// innermost first, so the first that has no mark stands for them all,
	// however deep they nest.
	unvisited ehtable.ClauseID
}

// frameAt returns a frame with no clause visited.
//
//redline:inline
func frameAt(ip uintptr, bp magic.Address) StackFrame {
	return StackFrame{IP: ip, BP: bp, unvisited: Table.ClauseAt(ip)}
}

// stoppedAt returns the frame of code that stopped at an instruction other than a call.
func stoppedAt(instruction, bp magic.Address) StackFrame { return frameAt(uintptr(instruction)+1, bp) }

// MethodBoundary returns the frame's method, or nil in code that has none.
func (f StackFrame) MethodBoundary() *ehtable.MethodBoundary { return Table.MethodAt(f.IP) }

// isManaged reports whether the frame is above the red line, and may throw.
func (f StackFrame) isManaged() bool {
	method := f.MethodBoundary()
	return method != nil && !method.Frame.Kernel && !method.Frame.Frameless
}

// Caller returns the next frame out.
//
//redline:inline
func (f StackFrame) Caller() StackFrame { return callerOf(f.BP) }

// Visited reports whether a clause around IP has been marked.
//
//redline:inline
func (f StackFrame) Visited(clause ehtable.ClauseID) bool { return clause > f.unvisited }

// AllVisited reports whether every clause around IP has been marked. Most frames have none.
//
//redline:inline
func (f StackFrame) AllVisited() bool { return f.unvisited == ehtable.NoClause }

// Unvisited returns the innermost clause that has no mark.
//
//redline:inline
//redline:nobounds
func (f StackFrame) Unvisited() *ehtable.ExceptionHandlingClause { return &Table.Clauses[f.unvisited] }

// MarkVisited returns the frame with that clause marked.
//
//redline:inline
func (f StackFrame) MarkVisited() StackFrame {
	f.unvisited = f.Unvisited().Outer
	return f
}

// or returns f, or other if f is the zero StackFrame.
//
//redline:inline
func (f StackFrame) or(other StackFrame) StackFrame {
	if f.BP == 0 {
		return other
	}
	return f
}
