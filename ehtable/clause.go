// Package ehtable defines the exception tables and looks things up in them.
//
// It is written in the kernel's subset of Go and imports nothing else from this
// module, so the compiler that fills the tables, the tests that check them and
// the unwinder that boots share one definition. Package encode builds them.
//
// Start with ExceptionHandlingClause and MethodBoundary, then Table.
package ehtable

// An Address is a place in an image, which lies below 2 GiB.
//
// While a method is being emitted its addresses are labels. Emission resolves
// them to offsets within the method, and linking makes those absolute.
type Address uint32

// A Range is the code from Begin up to, but not including, End.
type Range struct {
	Begin, End Address
}

// IsEmpty reports whether r holds no code.
func (r Range) IsEmpty() bool { return r.Begin == r.End }

// Contains reports whether the byte at address is in r.
func (r Range) Contains(address Address) bool { return r.Begin <= address && address < r.End }

// A Span is Count consecutive rows of a table, from First.
type Span struct {
	First, Count uint32
}

// Kind is the kind of an ExceptionHandlingClause.
type Kind uint8

// The kinds of clause, as in ECMA-335 II.19.
const (
	Catch Kind = iota
	Filter
	Finally
	Fault
)

// CleansUp reports whether such a handler runs as an exception passes, rather than stopping it.
func (k Kind) CleansUp() bool { return k >= Finally }

func (k Kind) String() string {
	switch k {
	case Catch:
		return "catch"
	case Filter:
		return "filter"
	case Finally:
		return "finally"
	}
	return "fault"
}

// A ClauseID numbers a clause. It is greater than that of every clause around it.
type ClauseID uint32

// NoClause ends a chain of clauses.
const NoClause ClauseID = 0

// An ExceptionHandlingClause ties a try to its handler.
type ExceptionHandlingClause struct {
	Kind Kind
	// Unwraps makes a Catch test the object inside a RuntimeWrappedException.
	Unwraps bool
	// Callers counts the Places that the clause's function was inlined into.
	// An exception caught here never reaches them, so its trace leaves them out.
	Callers uint16
	// Outer is the next clause that a throw consults in the same frame.
	Outer ClauseID

	// Class is the descriptor of the type that a Catch accepts. Zero accepts everything.
	Class Address
	// Filter is a function that gives a verdict on an exception. Its second
	// argument is the frame pointer plus Environment: the locals that it shares.
	Filter      Address
	Environment int32

	// Handler is the landing pad. It is empty if the compiler proved that nothing lands there.
	Handler Range
	// Try is in Table.Ranges. Layout and inlining may split a try into several.
	Try Span
}

// A MethodBoundary describes one compiled function.
type MethodBoundary struct {
	Range
	Name    FunctionID
	Frame   FrameLayout
	Clauses Span // in Table.Clauses
}

// A FrameLayout describes a method's frame. The unwinder needs none of it to
// take a step, because every frame is a link in the chain of frame pointers.
type FrameLayout struct {
	Size  uint32 // bytes from the frame pointer down to the stack pointer
	Saved uint16 // bit n is set if the prologue saves register n
	// Frameless methods call nothing, cannot throw, and leave the frame pointer as their caller's.
	Frameless bool
	// Kernel methods are below the red line: a fault in one is fatal.
	Kernel bool
}
