package heap

import (
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/sched"
)

// A Kind is how thorough a collection is.
type Kind uint32

// The kinds of collection.
const (
	Minor      Kind = iota // of the young objects
	Full                   // of all objects; it empties the sparsest blocks
	Compacting             // it empties all the blocks that it can gain by
	Releasing              // and gives all idle memory back
)

// SweepWeak, if set, is called in each collection once Survivor knows every
// object's fate. Unless it is full, what survived an earlier one stays where it is.
var SweepWeak func(full bool)

// The collection under way.
var (
	current     Kind
	isRequested bool // by the program
)

// Collect collects now.
func Collect(kind Kind) {
	lock.Acquire()
	isRequested = true
	if kind >= Compacting {
		collect(Full) // to learn which blocks are sparse
	}
	collect(kind)
	isRequested = false
	lock.Release()
	startFinalizers()
}

// collect is Collect for a caller that holds the lock.
func collect(kind Kind) {
	current = kind
	began := machine.Now()
	sched.StopTheWorld(collectStopped)
	scrubStack()
	statistics.recordPause(kind, machine.Now()-began)
}

func collectStopped() {
	full := current != Minor
	closeBuffers()
	if full {
		chooseEvacuation(current)
	}
	statistics.recordStart(current)
	tracer = tracerState{top: workBase}
	pins = pinState{full: full}
	handles.choose(full)

	if full {
		large.unmarkAll()
	}
	pinStacks()
	handles.visit(pinHandle)
	if full {
		prepareFull()
	} else {
		prepareMinor()
	}

	visitPinned(keepAlive, traceObject)
	visitVariables(traceRoot)
	handles.visit(traceStrongHandle)
	finalizers.traceReady()
	traceCards()
	closeOverDependents()

	handles.visit(sweepShortWeakHandle)
	if finalizers.resurrect(full) {
		closeOverDependents()
	}
	handles.visit(sweepLongWeakHandle)
	visitPinned(keepContents, traceObject)
	closeTrace()
	visitPinned(keepData, keepHusk)
	if SweepWeak != nil {
		SweepWeak(full)
	}

	tracer.narrow.retire()
	tracer.wide.retire()
	forgetPins()
	handles.clean()
	sweep(full)
	policy.adapt(current)
	statistics.recordEnd(current)
	openNursery()
	if stress.audits() {
		audit(full)
	}
}

// closeBuffers takes the threads' buffers away. An interrupted thread may have
// written half an object at its cursor, so its buffer is only made to end there
// until keepBuffers.
func closeBuffers() {
	for thread := sched.FirstThread(); thread != nil; thread = thread.Next {
		if thread.Interrupted && unusedBytes(thread) != 0 {
			mutatorOf(thread).unborn, *headerOf(thread.Cursor) = *headerOf(thread.Cursor), 0
		} else if !thread.Interrupted {
			retireBuffer(thread)
		}
	}
}

func prepareMinor() {
	for b := small.active; b != nil; b = b.next {
		b.evacuating = policy.copiesYoung && !b.anchored
		cleanYoungCards(b)
	}
	for l := large.young; l != nil; l = l.next {
		cleanCards(l.object(), l.end())
	}
}

// prepareFull makes every small object young again.
func prepareFull() {
	small.recyclable = [binCount]bin{} // their lines are about to say nothing
	for start := smallBase; start < small.top; start += blockSize {
		if b := blockOf(start); b.state == blockUsed {
			b.liveBytes = 0
			marks.clearBlock(start)
			clearLines(start)
			cleanCards(start, start+blockSize)
		}
	}
	cleanCards(largeBase, large.top)
}
