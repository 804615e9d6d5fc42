package unwind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/heap"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

func expect(t interface{ Errorf(string, ...any) }, got []string, want ...string) {
	if !slices.Equal(got, want) {
		t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestFiltersRunBeforeAnyFinally(t *testing.T) {
	w := newWorld(
		try("Inner", finally("inner")),
		try("Plain"),
		try("Middle", catch("format", formatClass), filter("no", 0), finally("middle")),
		try("Main", filter("yes", 1), filter("late", 1), finally("outside")),
	)
	exception := w.throw(fileClass)
	expect(t, w.events, "ask no@2", "ask yes@3", "enter inner@0", "enter middle@2", "enter yes@3")
	expect(t, w.trace(exception), "Inner", "Plain", "Middle", "Main")
}

func TestOnlyTheLowHalfOfAVerdictCounts(t *testing.T) {
	w := newWorld(try("Main", filter("garbage", 1<<32), catch("all", nil)))
	w.throw(ioClass)
	expect(t, w.events, "ask garbage@0", "enter all@0")
}

func TestFilterThatThrowsDeclines(t *testing.T) {
	broken := filter("broken", 0)
	broken.filter = func(abi.Object) (uintptr, abi.Object) { return 1, heap.New(formatClass, 0) }
	w := newWorld(try("Main", broken, catch("format", formatClass), catch("io", ioClass)))
	if caught := abi.TypeOf(w.throw(fileClass)); caught != fileClass {
		t.Errorf("caught a %s", caught.Info.Name)
	}
	expect(t, w.events, "ask broken@0", "enter io@0")
}

func TestFilterSeesTheTraceSoFar(t *testing.T) {
	var w *world
	looks := filter("looks", 0)
	looks.filter = func(exception abi.Object) (uintptr, abi.Object) {
		expect(t, w.trace(exception), "A", "B")
		return 0, 0
	}
	w = newWorld(try("A"), try("B", looks), try("C", catch("all", nil)))
	expect(t, w.trace(w.throw(ioClass)), "A", "B", "C")
	expect(t, w.events, "ask looks@1", "enter all@2")
}

func TestUnwrappingClauseTestsTheObjectInside(t *testing.T) {
	unwrapping := func(c clause) clause { c.unwraps = true; return c }
	w := newWorld(try("Main", catch("wrapped string", stringClass), unwrapping(catch("exception", exceptionClass)), unwrapping(catch("string", stringClass))))
	wrapper := heap.New(wrapperClass, 0)
	*magic.At[abi.Object](wrapper + 16) = heap.New(stringClass, 0)
	if landing := w.step(func() { Throw(wrapper, 0) }); landing.A != wrapper {
		t.Errorf("the pad got %#x, want the wrapper", landing.A)
	}
	expect(t, w.events, "enter string@0")
}

func TestSkippedFramesAreNeitherSearchedNorTraced(t *testing.T) {
	w := newWorld(try("Helper", catch("helper", nil)), try("Other", finally("other")), try("Main", catch("main", nil)))
	landing := w.step(func() { Throw(heap.New(ioClass, 0), 2) })
	expect(t, w.events, "enter main@2")
	expect(t, w.trace(landing.A), "Main")
}

// A finally throws the very exception that is in flight, and catches it.
func TestNestedDispatchLeavesTheOuterOneAlone(t *testing.T) {
	w := newWorld(try("Nested", catch("nested", nil)), try("Work", finally("first"), finally("second")), try("Main", catch("main", nil)))
	exception := heap.New(ioClass, 0)
	inFinally := w.step(func() { Throw(exception, 1) })
	w.step(func() { Throw(exception, 0) })
	w.finish(inFinally)
	expect(t, w.events, "enter first@1", "enter nested@0", "enter second@1", "enter main@2")
}

func TestRethrowAddsToTheTraceAndThrowRestartsIt(t *testing.T) {
	w := newWorld(try("Origin"), try("Inner", catch("inner", nil)), try("Outer"), try("Main", catch("main", nil)))
	exception := w.throw(ioClass)
	captured := *traceOf(exception)

	w.step(func() { Rethrow(exception, 2) })
	expect(t, w.trace(exception), "Origin", "Inner", "rethrown", "Outer", "Main")
	w.step(func() { Redispatch(exception, captured, 3) })
	expect(t, w.trace(exception), "Origin", "Inner", "redispatched", "Main")
	w.step(func() { Throw(exception, 2) })
	expect(t, w.trace(exception), "Outer", "Main")
}

func TestRecordTracesOneFrame(t *testing.T) {
	w := newWorld(try("Work", catch("known", ioClass)), try("Main", catch("all", nil)))
	exception := heap.New(ioClass, 0)
	Record(exception)
	expect(t, w.trace(exception), "Work")
}

func TestObserverSeesTheFirstFrame(t *testing.T) {
	w := newWorld(try("A"), try("B", catch("all", nil)))
	var seen []string
	magic.HostUpcall = func(_, exception, _ uintptr) (uintptr, magic.Address) {
		seen = append(seen, w.trace(abi.Object(exception))...)
		return 0, 0
	}
	Observe(1)
	defer Observe(0)
	expect(t, w.trace(w.throw(ioClass)), "A", "B")
	expect(t, seen, "A")
}

func TestDispatchNeedsNoMemory(t *testing.T) {
	w := newWorld(try("Work", finally("work")), try("Main", filter("yes", 1)))
	exception := w.throw(ioClass)

	// No segment of this size can be had.
	defer func(size uint32) { traceSegmentType.BaseSize = size }(traceSegmentType.BaseSize)
	traceSegmentType.BaseSize = 1 << 31
	heap.DetachThread()
	// Keep the exception where a collection finds them.
	thread := abi.CurrentThread()
	thread.Object = exception
	defer func() { thread.Object = 0 }()

	w.events = nil
	w.finish(w.step(func() { Throw(exception, 0) }))
	expect(t, w.events, "ask yes@1", "enter work@0", "enter yes@1")
	if *traceOf(exception) != 0 {
		t.Error("the exception kept the trace of an earlier throw")
	}
}

func TestThrowWithNoHandlerIsFatal(t *testing.T) {
	w := newWorld(try("Main", finally("main")))
	exit := stopOf[machine.Exited](func() { Throw(heap.New(ioClass, 0), 0) })
	if exit.Code != abi.ExitAbort || !strings.Contains(exit.Stderr, "outside every upcall") {
		t.Errorf("exit = %+v", exit)
	}
	expect(t, w.events)
}

// The model is ECMA-335's two passes, written over lists.
func TestDispatchAgreesWithTheModel(t *testing.T) {
	classes := []*abi.Type{exceptionClass, ioClass, fileClass, formatClass}
	ancestry := map[*abi.Type][]*abi.Type{fileClass: classes[:3], ioClass: classes[:2], formatClass: {exceptionClass, formatClass}}
	rapid.Check(t, func(t *rapid.T) {
		thrown := rapid.SampledFrom(classes[1:]).Draw(t, "thrown")
		methods := []*frame{try("Plain")}
		for m := range 4 {
			f := try(fmt.Sprint("M", m))
			for c := range rapid.IntRange(0, 4).Draw(t, "clauses") {
				name := fmt.Sprint(f.name, ".", c)
				f.clauses = append(f.clauses, rapid.SampledFrom([]clause{
					finally(name), {name: name, kind: ehtable.Fault}, filter(name, 0), catch(name, formatClass), catch(name, ioClass),
				}).Draw(t, "clause"))
			}
			methods = append(methods, f)
		}
		var frames []*frame
		for range rapid.IntRange(0, 8).Draw(t, "runs") {
			run := []*frame{rapid.SampledFrom(methods).Draw(t, "method")}
			frames = append(frames, slices.Repeat(run, rapid.SampledFrom([]int{1, 2, 63}).Draw(t, "depth"))...)
		}
		w := newWorld(append(frames, try("Upcall", catch("all", nil)))...)

		// Filters accept on the nth question, so that one clause declines and then accepts in a recursion.
		questions, accepting := 0, rapid.IntRange(1, 100).Draw(t, "accepting")
		magic.HostUpcall = func(code, exception, environment uintptr) (uintptr, magic.Address) {
			w.runFilter(code, exception, environment)
			questions++
			return uintptr(questions / accepting), 0
		}

		var asked, entered, trace []string
	search:
		for depth, f := range w.frames {
			trace = append(trace, f.name)
			for _, c := range f.clauses {
				at := fmt.Sprint(c.name, "@", depth)
				if c.kind == ehtable.Filter {
					asked = append(asked, "ask "+at)
				}
				accepts := c.kind == ehtable.Filter && len(asked) == accepting ||
					c.kind == ehtable.Catch && (c.class == nil || slices.Contains(ancestry[thrown], c.class))
				if accepts || c.kind.CleansUp() {
					entered = append(entered, "enter "+at)
				}
				if accepts {
					break search
				}
			}
		}
		exception := w.throw(thrown)
		expect(t, w.events, append(asked, entered...)...)
		expect(t, w.trace(exception), trace...)
	})
}

func TestVisitMarksInnermostFirst(t *testing.T) {
	newWorld(try("Main", finally("inner"), finally("outer")))
	const outer, inner = 1, 2
	frame := callerOf(magic.FramePointer())
	var marks []string
	for {
		marks = append(marks, fmt.Sprint(frame.Visited(inner), frame.Visited(outer)))
		if frame.AllVisited() {
			break
		}
		frame = frame.MarkVisited()
	}
	expect(t, marks, "false false", "true false", "true true")
}

func TestTraceThrows(t *testing.T) {
	abi.Settings.TraceThrows = true
	defer func() { abi.Settings.TraceThrows = false }()
	newWorld(try("Work", finally("")), try("Main", catch("", formatClass), catch("", ioClass))).throw(fileClass)
	expect(t, strings.Split(regexp.MustCompile(`BP=\w+`).ReplaceAllString(stderr(), "BP"), "\n"),
		"throw File",
		"  pass 1: StackFrame IP=0x1015 BP Program.Work()",
		"            finally",
		"  pass 1: StackFrame IP=0x1115 BP Program.Main()",
		"            catch Format",
		"            catch IO",
		"  pass 2: finally marked visited; landing at 0x1020 in Program.Work()",
		"  pass 2: catch IO marked visited; landing at 0x1121 in Program.Main()",
		"")
}
