package ir

import "sync/atomic"

// A Symbol names a function or a piece of data. Its identity is its address:
// two symbols may share a name. It does not change once its body is built.
type Symbol struct {
	Name      string
	Signature *Signature // nil for data
	Flags     SymbolFlags
	Source    Source // nil for functions that traces leave out
	Origin    any    // whatever the front end that made the symbol needs to define it
	// Unit is whatever compiles the symbol knows of it. The passes ask about every call
	// again and again, so this is not left to a map.
	Unit atomic.Value
}

// A Signature gives the types of a function's parameters and results.
type Signature struct {
	Params, Results []Type
	// Family, on an indirect call, is a front end's name for the set of functions
	// that it may reach. It is comparable, or nil.
	Family any
}

// MaxResults is the most results that a function may have.
const MaxResults = 8

// SymbolFlags are what callers may assume about a function, and how to treat it.
type SymbolFlags uint16

const (
	// NoThrow functions let no exception out.
	NoThrow SymbolFlags = 1 << iota
	// NoReturn functions never return normally.
	NoReturn
	// NoInline functions always have a frame of their own.
	NoInline
	// PreferInline functions are inlined at a much larger size than others.
	PreferInline
	// AlwaysInline functions are inlined even with the optional passes off.
	AlwaysInline
	// InlineLate functions stay calls while passes can use their other flags,
	// and are inlined after that.
	InlineLate
	// NoOptimize functions are compiled with the optional passes off.
	NoOptimize
	// Idempotent functions have no results, and do nothing when called again
	// with the same arguments after a call that returned.
	Idempotent
	// Allocates functions return a new object, never null, whose first 32 bits
	// are their first argument.
	Allocates
	// Kernel functions are below the red line.
	Kernel
	// HasLength refines Allocates: the 32 bits at LengthOffset in the new object
	// are the second argument. Without it, a call with one argument does nothing
	// but allocate zeroed memory, and may be removed.
	HasLength
	// Registers refines Allocates: something else learns of the new object, so
	// the call stays even if the object is never used.
	Registers
	// NoObject data, such as a static field, is out of reach of InObject and InArray accesses.
	NoObject
	// Specialized functions do much less once their first argument, the address of constant data, is known.
	Specialized
	// RunsOnce functions are not worth making larger, but in their loops.
	RunsOnce
)

// LengthOffset is where an object from a HasLength function has its length.
const LengthOffset = 8

// Has reports whether the symbol has any of flags.
func (s *Symbol) Has(flags SymbolFlags) bool { return s.Flags&flags != 0 }

// A Source describes a function for stack traces. It is comparable, and the
// instantiations of a generic function share one.
type Source interface {
	Describe() Description
	// Line turns a Pos.Offset into a file and line, or "" and 0.
	Line(offset int32) (file string, line int)
}

// A Description is a function as a stack trace prints it: Type.NameParameters.
type Description struct {
	Assembly   string
	Type       string // "System.Collections.Generic.List`1", or a Go package
	Name       string // "ConvertAll"
	Parameters string // "[TOutput](Converter`2 converter)"
	Hidden     bool   // left out of managed traces
	Async      bool   // the body of an async method
}
