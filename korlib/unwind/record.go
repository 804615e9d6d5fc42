package unwind

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/magic"
)

// A traceBuffer holds return addresses on the stack until their number is known.
type traceBuffer [bufferedFrames]uint32

const bufferedFrames = 64

// A recorder builds the trace of one search, at four bytes and one store a
// frame. Nothing is looked up until somebody reads the trace. It is passed by
// value, so that it stays in registers.
type recorder struct {
	exception abi.Object
	newest    abi.Object    // the segment that the next one follows
	join      abi.TraceJoin // and how
	buffered  uintptr
	cut       bool // memory ran out, so the trace ends with newest
}

// add appends a frame.
//
//redline:inline
func (r recorder) add(buffer *traceBuffer, ip uintptr) recorder {
	if r.buffered >= bufferedFrames {
		r = r.publish(buffer, 0)
	}
	buffer[r.buffered] = uint32(ip)
	r.buffered++
	return r
}

// publish moves the buffered frames to a new segment, and gives the exception the trace so far.
//
//redline:inline
func (r recorder) publish(buffer *traceBuffer, unreached uint16) recorder {
	if !r.cut {
		if segment := newSegment(buffer, r.buffered); segment != nil {
			// The earlier segment is the older object, so this store needs no barrier.
			segment.Earlier, segment.Join, segment.Unreached = r.newest, r.join, unreached
			r.newest, r.join = magic.AddressOf(segment), abi.Continued
		} else {
			r.cut = true
		}
		heap.Store(magic.AddressOf(traceOf(r.exception)), r.newest)
	}
	r.buffered = 0
	return r
}

// newSegment copies count addresses to the heap, or returns nil if it is full.
//
//redline:nobounds
func newSegment(buffer *traceBuffer, count uintptr) *abi.TraceSegment {
	segment := heap.New(traceSegmentType, count)
	if segment == 0 {
		return nil
	}
	for i := range count {
		*magic.At[uint32](segment + magic.Address(abi.TraceDataOffset+4*i)) = buffer[i]
	}
	return magic.At[abi.TraceSegment](segment)
}

// traceOf returns the field where an exception keeps its newest segment.
//
//redline:inline
func traceOf(exception abi.Object) *abi.Object {
	return magic.At[abi.Object](exception + magic.Address(abi.Program.ExceptionTraceOffset))
}
