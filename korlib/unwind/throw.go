// Package unwind takes an exception from a throw to its handler.
//
// It makes two passes, as ECMA-335 I.12.4.2.5 requires. The first, search,
// walks outward and changes no frame: it records the trace and runs filters
// until a clause accepts. The second, unwind, lands in each finally and fault on
// the way there, and then in the handler. A finally ends by calling Resume with
// the words that it was handed. Those words are the whole state of a dispatch,
// so one that is nested or abandoned needs no clean-up, and nothing takes a lock.
//
// The package may import ehtable, abi, heap, magic, report and upcall. Start with Throw.
package unwind

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/upcall"
)

// The managed types that the unwinder has to know.
var traceSegmentType, wrapperType *abi.Type

// Start gives the types of a TraceSegment and of RuntimeWrappedException. It comes before any throw.
func Start(traceSegment, wrapper *abi.Type) { traceSegmentType, wrapperType = traceSegment, wrapper }

// observer raises AppDomain.FirstChanceException.
var observer abi.Code

// Observe has every later throw shown to a managed function, with the first
// frame of its trace, before the search begins.
func Observe(function abi.Code) { observer = function }

// Throw throws an Exception, with a new trace. The throw site is in its caller,
// or skipFrames further out, beyond the runtime's own helpers.
//
//redline:throws
//redline:noreturn
func Throw(exception abi.Object, skipFrames int) {
	dispatch(exception, skipped(magic.FramePointer(), skipFrames), 0, abi.Continued)
}

// Rethrow is Throw from the handler that caught exception. It keeps the trace,
// and searches afresh from where it stands.
//
//redline:throws
//redline:noreturn
func Rethrow(exception abi.Object, skipFrames int) {
	dispatch(exception, skipped(magic.FramePointer(), skipFrames), *traceOf(exception), abi.Rethrown)
}

// Redispatch is Throw for ExceptionDispatchInfo. It adds to a trace captured earlier.
//
//redline:throws
//redline:noreturn
func Redispatch(exception, captured abi.Object, skipFrames int) {
	dispatch(exception, skipped(magic.FramePointer(), skipFrames), captured, abi.Redispatched)
}

// Record stands in for a Throw whose handler the compiler has found: that of the
// innermost clause around the call. It records the trace, and its caller jumps.
//
//redline:throws
func Record(exception abi.Object) {
	bp := magic.FramePointer()
	frame := callerOf(bp)
	if observer != 0 || abi.Settings.TraceThrows {
		announce(exception, bp, recorder{})
		logBranch(frame)
	}
	recorder{}.begin().add(frame.IP).publish(exception, frame.Unvisited().Callers)
}

// A handler is the clause that accepted an exception, and the frame where it did.
type handler struct {
	bp     magic.Address
	clause ehtable.ClauseID
}

// dispatch makes the two passes, from the caller of the frame at bp.
//
//redline:throws
//redline:noreturn
func dispatch(exception abi.Object, bp magic.Address, earlier abi.Object, join abi.TraceJoin) {
	trace := recorder{newest: earlier, join: join}
	if observer != 0 || abi.Settings.TraceThrows {
		announce(exception, bp, trace)
	}
	firstLanding, target := search(exception, StackFrame{BP: bp}, trace.begin())
	unwind(exception, firstLanding, target)
}

// search is pass one. It always finds a handler, because the upcall at the bottom
// of every thread catches everything. It also returns where pass two first has
// to land, which spares that the frames before. Its own marks go with its frames.
//
//redline:inline
func search(exception abi.Object, frame StackFrame, trace recorder) (firstLanding StackFrame, target handler) {
	for {
		for frame, trace = climb(frame, trace); !frame.AllVisited(); frame = frame.MarkVisited() {
			clause := frame.Unvisited()
			logClause(clause)
			if clause.Kind == ehtable.Catch && !catches(clause, exception) {
				continue
			}
			if clause.Kind.CleansUp() {
				firstLanding = firstLanding.or(frame)
				continue
			}
			trace = trace.publish(exception, clause.Callers)
			if clause.Kind == ehtable.Catch || filterAccepts(clause, exception, frame.BP) {
				return firstLanding.or(frame), handler{frame.BP, frame.unvisited}
			}
			trace = trace.begin()
		}
	}
}

// climb goes out from frame to the next that is stopped inside a try, and adds each one to trace.
//
//redline:inline
func climb(frame StackFrame, trace recorder) (StackFrame, recorder) {
	for {
		if frame = frame.Caller(); frame.BP == 0 {
			report.Fatal("exception thrown outside every upcall")
		}
		trace = trace.add(frame.IP)
		logFrame(frame)
		if !frame.AllVisited() {
			return frame, trace
		}
	}
}

// catches tests the class of a Catch clause.
//
//redline:inline
func catches(clause *ehtable.ExceptionHandlingClause, exception abi.Object) bool {
	class, thrown := magic.At[abi.Type](magic.Address(clause.Class)), abi.TypeOf(exception)
	if clause.Unwraps && thrown == wrapperType {
		if wrapped := *magic.At[abi.Object](exception + magic.Address(abi.Program.WrappedObjectOffset)); wrapped != 0 {
			thrown = abi.TypeOf(wrapped)
		}
	}
	return class == thrown || class == nil || class.Accepts(thrown)
}

// filterAccepts runs a filter on top of the stack, while the frames that the
// exception has crossed are still there. A filter that throws declines.
//
//redline:inline
func filterAccepts(clause *ehtable.ExceptionHandlingClause, exception abi.Object, bp magic.Address) bool {
	environment := bp + magic.Address(clause.Environment)
	verdict, err := upcall.Call(abi.Code(clause.Filter), uintptr(exception), uintptr(environment))
	return !err.Failed() && int32(verdict) != 0
}

// unwind is pass two. From frame outward it marks each clause visited, and lands
// in the first that either cleans up or is the target.
//
//redline:inline
//redline:throws
//redline:noreturn
func unwind(exception abi.Object, frame StackFrame, target handler) {
	for {
		for frame.AllVisited() {
			frame = frame.Caller()
		}
		clause := frame.Unvisited()
		frame = frame.MarkVisited()
		if clause.Kind.CleansUp() || frame.BP == target.bp && frame.Visited(target.clause) {
			marks := magic.Address(target.clause)<<32 | magic.Address(frame.unvisited)
			if abi.Settings.TraceThrows || clause.Handler.IsEmpty() {
				checkAndLand(clause, exception, frame.BP, target.bp, marks)
			}
			land(clause, exception, frame.BP, target.bp, marks)
		}
	}
}

// Resume ends a finally or fault, and goes on with pass two. Its arguments are
// the words that the pad was handed.
//
//redline:throws
//redline:noreturn
//redline:noinline
func Resume(exception abi.Object, bp, targetBP, marks magic.Address) {
	frame := StackFrame{BP: bp, unvisited: ehtable.ClauseID(marks)}
	unwind(exception, frame, handler{targetBP, ehtable.ClauseID(marks >> 32)})
}

// checkAndLand is land's rare cases. It lands too, so that unwind needs no frame for a call that returns.
//
//redline:cold
//redline:throws
//redline:noreturn
func checkAndLand(clause *ehtable.ExceptionHandlingClause, exception, bp, targetBP, marks magic.Address) {
	if clause.Handler.IsEmpty() {
		report.Fatal("exception reached a handler that was compiled away")
	}
	printLanding(clause)
	land(clause, exception, bp, targetBP, marks)
}

// announce tells those who have asked that a search begins.
//
//redline:cold
func announce(exception abi.Object, bp magic.Address, trace recorder) {
	if abi.Settings.TraceThrows {
		printThrow(exception, trace.join)
	}
	if observer != 0 {
		trace.begin().add(callerOf(bp).IP).publish(exception, 0)
		upcall.Call(observer, uintptr(exception), 0)
	}
}
