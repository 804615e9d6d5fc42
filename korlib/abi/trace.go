package abi

import "unsafe"

// A TraceSegment is a heap object that holds part of an exception's stack
// trace. Length 32-bit return addresses follow it, innermost first.
//
// A segment never changes once an exception points to it. So a rethrow adds to
// a trace, and ExceptionDispatchInfo captures one, without copying anything.
type TraceSegment struct {
	Header Header
	Length uint32
	// Unreached counts the outermost frames, inlined at the last address, that
	// lie beyond the clause where the search stood. They are part of the trace
	// only if a Continued segment follows.
	Unreached uint16
	Join      TraceJoin
	Earlier   Object // the segment before this one, or zero
}

// TraceDataOffset is where a TraceSegment's addresses start.
const TraceDataOffset = unsafe.Sizeof(TraceSegment{})

// A TraceJoin says how a TraceSegment follows the one before it.
type TraceJoin uint16

const (
	// Continued segments come from the same search.
	Continued TraceJoin = iota
	// Rethrown segments start in the frame whose handler ended the earlier one.
	Rethrown
	// Redispatched segments start anywhere, even on another thread.
	Redispatched
)
