package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
)

// finalizerSuppressed is the collector's one bit of Header.Sync.
const finalizerSuppressed = 1 << 31

// critical is set in the entry of an object that is finalized after the ordinary
// ones that died with it.
const critical = 1

// finalizers holds two arrays of objects. Each has room for the entries of both,
// so a collection can always move them from one to the other.
var finalizers finalizerTable

type finalizerTable struct {
	// The registered objects start at finalizableBase. Those before youngStart are old.
	youngStart, top magic.Address
	// The objects that wait for their finalizers are a stack from readyBase.
	readyTop magic.Address

	registered, ready frontier
}

func (t *finalizerTable) start() {
	*t = finalizerTable{
		youngStart: finalizableBase, top: finalizableBase, registered: frontier(finalizableBase),
		readyTop: readyBase, ready: frontier(readyBase),
	}
}

func (t *finalizerTable) readyCount() uintptr { return uintptr(t.readyTop-readyBase) / wordSize }

// RegisterFinalizer has o finalized when it dies, and reports whether there was
// memory to note that. If its finalizer is suppressed, it only undoes that.
func RegisterFinalizer(o abi.Object, isCritical bool) bool {
	if setSuppressed(o, false) {
		return true
	}
	entry := o
	if isCritical {
		entry |= critical
	}
	lock.Acquire()
	ok := finalizers.add(entry)
	if !ok {
		collect(Compacting)
		ok = finalizers.add(entry)
	}
	lock.Release()
	return ok
}

func (t *finalizerTable) add(entry magic.Address) bool {
	if !t.registered.reach(t.top+wordSize) || !t.ready.reach(t.readyTop+t.top-finalizableBase+wordSize) {
		return false
	}
	*slotAt(t.top) = entry
	t.top += wordSize
	return true
}

// SuppressFinalizer has o's finalizer skipped.
func SuppressFinalizer(o abi.Object) { setSuppressed(o, true) }

// setSuppressed returns the earlier setting.
func setSuppressed(o abi.Object, suppressed bool) bool {
	sync := &magic.At[abi.Header](o).Sync
	for {
		old := magic.LoadVolatile(sync)
		if was := old&finalizerSuppressed != 0; was == suppressed || magic.CompareExchange(sync, old, old^finalizerSuppressed) == old {
			return was
		}
	}
}

// traceReady keeps alive the objects whose finalizers have yet to run. They have
// been through a collection, so a minor one has nothing to do for them.
func (t *finalizerTable) traceReady() {
	if current != Minor {
		traceEntries(readyBase, t.readyTop)
	}
}

func traceEntries(start, end magic.Address) {
	for slot := start; slot < end; slot += wordSize {
		traceRoot(slot)
	}
}

// resurrect makes the registered objects that are unmarked ready, and traces from
// them. It reports whether there were any.
func (t *finalizerTable) resurrect(full bool) bool {
	if full {
		t.youngStart = finalizableBase
	}
	first := t.readyTop
	t.retireDead(critical) // at the bottom of the stack, to run last
	t.retireDead(0)
	t.youngStart = t.top
	traceEntries(first, t.readyTop)
	return t.readyTop != first
}

// retireDead updates the entries whose critical bit is as given.
func (t *finalizerTable) retireDead(flag magic.Address) {
	kept := t.youngStart
	for slot := t.youngStart; slot < t.top; slot += wordSize {
		entry := *slotAt(slot)
		if o := entry &^ critical; entry&critical == flag {
			if entry = Survivor(o) | flag; entry == flag {
				if !setSuppressed(o, false) {
					*slotAt(t.readyTop) = o
					t.readyTop += wordSize
				}
				continue
			}
		}
		*slotAt(kept) = entry
		kept += wordSize
	}
	t.top = kept
}
