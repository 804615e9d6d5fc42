package heap

import (
	"unsafe"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// A HandleKind says how a handle holds its target. The first four are GCHandleType's.
type HandleKind uint32

// The kinds of handle.
const (
	ShortWeak HandleKind = iota // cleared before its target is finalized
	LongWeak                    // cleared once its target cannot be resurrected
	Strong
	Pinning
	Dependent // a long weak handle that holds a second object for as long as its target lives
)

// A Handle refers to an object from outside the heap. It never moves, and
// managed code reads and writes its references in place, with the barrier.
type Handle struct {
	Target, Dependent abi.Object
	nextFree          *Handle
	kind              HandleKind
}

const handleSize = magic.Address(unsafe.Sizeof(Handle{}))

// handles is an array of Handles, free ones included, which are all null. It has
// cards, so a minor collection looks only at those written since the last.
var handles handleTable

type handleTable struct {
	top            magic.Address
	free           *Handle
	entries, cards frontier
	progressed     bool // a pass over the dependent handles marked something
}

func (t *handleTable) start() {
	*t = handleTable{top: handleBase, entries: frontier(handleBase), cards: frontier(handleBase >> cardShift)}
}

// NewHandle returns a handle, or nil if memory is out.
func NewHandle(kind HandleKind, target, dependent abi.Object) *Handle {
	lock.Acquire()
	h := handles.take()
	if h == nil {
		collect(Compacting)
		h = handles.take()
	}
	if h != nil {
		*h = Handle{Target: target, Dependent: dependent, kind: kind}
		*cardOf(magic.AddressOf(h)) = dirty
	}
	lock.Release()
	return h
}

func (t *handleTable) take() *Handle {
	if h := t.free; h != nil {
		t.free = h.nextFree
		return h
	}
	if !t.cards.reach(t.top>>cardShift+1) || !t.entries.reach(t.top+handleSize) {
		return nil
	}
	t.top += handleSize
	return magic.At[Handle](t.top - handleSize)
}

// FreeHandle gives h up.
func FreeHandle(h *Handle) {
	lock.Acquire()
	*h = Handle{nextFree: handles.free}
	handles.free = h
	lock.Release()
}

// choose decides which handles this collection visits.
func (t *handleTable) choose(all bool) {
	if all {
		dirtyCards(handleBase, t.top)
	}
}

func (t *handleTable) visit(action func(*Handle)) {
	end := magic.Address(t.entries)
	for card := nextDirtyCard(handleBase, end); card < end; card = nextDirtyCard(card+cardSize, end) {
		for a := card; a < card+cardSize; a += handleSize {
			if h := magic.At[Handle](a); h.Target|h.Dependent != 0 {
				action(h)
			}
		}
	}
}

func (t *handleTable) clean() { cleanCards(handleBase, t.top) }

func pinHandle(h *Handle) {
	if h.kind == Pinning {
		pinObject(h.Target)
	}
}

func traceStrongHandle(h *Handle) {
	if h.kind == Strong {
		traceRoot(magic.AddressOf(&h.Target))
	}
}

// closeOverDependents is closeTrace, with the dependents of live targets as roots.
func closeOverDependents() {
	for handles.progressed = true; handles.progressed; {
		closeTrace()
		handles.progressed = false
		handles.visit(traceDependent)
	}
}

func traceDependent(h *Handle) {
	if h.Dependent != 0 && Survivor(h.Dependent) == 0 && Survivor(h.Target) != 0 {
		traceRoot(magic.AddressOf(&h.Dependent))
		handles.progressed = true
	}
}

func sweepShortWeakHandle(h *Handle) {
	if h.kind == ShortWeak {
		h.Target = Survivor(h.Target)
	}
}

func sweepLongWeakHandle(h *Handle) {
	if h.kind != LongWeak && h.kind != Dependent {
		return
	}
	h.Target, h.Dependent = Survivor(h.Target), Survivor(h.Dependent)
	if h.Target == 0 {
		h.Dependent = 0
	}
}
