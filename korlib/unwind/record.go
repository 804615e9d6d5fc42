package unwind

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/magic"
)

// A recorder builds the trace of one search, at one 4-byte store a frame.
// Nothing is looked up until somebody reads the trace.
//
// The length of a segment is not known until the search stops, so its addresses
// are written first, in the thread's allocation buffer, just where the next
// object will have its components. Allocating the segment then takes them in.
// Nothing else may be allocated in between, so the search publishes before it
// runs managed code.
//
// A recorder is passed by value, so that it stays in registers.
type recorder struct {
	next, limit magic.Address // the room for more addresses
	newest      abi.Object    // the segment that the next one follows
	join        abi.TraceJoin // and how
}

// cutShort is the join of a recorder that found no memory, and has given up.
const cutShort = ^abi.TraceJoin(0)

// firstAddress returns where the next segment will have its first address.
//
//redline:inline
func firstAddress() magic.Address {
	return abi.CurrentThread().Cursor + magic.Address(abi.TraceDataOffset)
}

// begin readies r for a new segment, after anything that may have allocated.
//
//redline:inline
func (r recorder) begin() recorder {
	r.next, r.limit = firstAddress(), abi.CurrentThread().Limit
	if r.join == cutShort {
		r.limit = 0
	}
	return r
}

// add appends a frame.
//
//redline:inline
func (r recorder) add(ip uintptr) recorder {
	if r.next >= r.limit {
		return r.addWithoutRoom(ip)
	}
	*magic.At[uint32](r.next) = uint32(ip)
	r.next += 4
	return r
}

// addWithoutRoom gives ip a segment of its own, for which the heap finds a new buffer.
//
//redline:cold
func (r recorder) addWithoutRoom(ip uintptr) recorder {
	if count := r.pending(); count > 0 {
		r = r.link(heap.Bump(traceSegmentType, count), 0)
	}
	if r = r.allocate(1, 0); r.join != cutShort {
		*magic.At[uint32](r.newest + magic.Address(abi.TraceDataOffset)) = uint32(ip)
	}
	return r.begin()
}

// publish ends the segment, and gives exception the trace so far.
//
//redline:inline
func (r recorder) publish(exception abi.Object, unreached uint16) recorder {
	if count := r.pending(); count > 0 {
		r = r.link(heap.Bump(traceSegmentType, count), unreached)
	} else {
		r = r.allocate(0, unreached)
	}
	magic.StoreVolatile(traceOf(exception), r.newest)
	heap.FieldBarrier(magic.AddressOf(traceOf(exception)), r.newest)
	return r
}

// pending counts the addresses that no segment holds yet.
//
//redline:inline
func (r recorder) pending() uintptr { return uintptr(r.next-firstAddress()) / 4 }

// allocate adds a segment in the ordinary way. If the heap is full, the trace ends before it.
//
//redline:cold
func (r recorder) allocate(length uintptr, unreached uint16) recorder {
	if r.join != cutShort {
		if segment := heap.New(traceSegmentType, length); segment != 0 {
			return r.link(segment, unreached)
		}
	}
	r.join = cutShort
	return r
}

// link makes segment the newest. The one before it is the older object, so the store needs no barrier.
//
//redline:inline
func (r recorder) link(segment abi.Object, unreached uint16) recorder {
	header := magic.At[abi.TraceSegment](segment)
	header.Earlier, header.Join, header.Unreached = r.newest, r.join, unreached
	r.newest, r.join = segment, abi.Continued
	return r
}

// traceOf returns the field where an exception keeps its newest segment.
//
//redline:inline
func traceOf(exception abi.Object) *abi.Object {
	return magic.At[abi.Object](exception + magic.Address(abi.Program.ExceptionTraceOffset))
}
