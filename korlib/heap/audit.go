package heap

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/report"
	"github.com/redline/redline/korlib/sched"
)

// auditor is the state of a second marking pass, which checks a collection's
// result. It is plain and slow, and shares none of the tracer's traversal: it
// has its own marks, in starts, and neither moves objects nor trusts cards.
var auditor auditorState

type auditorState struct {
	top          magic.Address // of a stack of objects, in the work stack's memory
	overflowed   bool
	reachedBytes uintptr
}

// audit stops the machine unless every reference that the program can reach is
// to a whole, marked object. After a full collection, nothing else may be marked.
func audit(full bool) {
	auditor = auditorState{top: workBase}
	stress.work += collectionBytes
	for thread := sched.FirstThread(); thread != nil; thread = thread.Next {
		stress.work += 4 * uintptr(thread.StackBase-thread.StackPointer) // a word there costs more than a field
		for slot := thread.StackPointer &^ (wordSize - 1); slot < thread.StackBase; slot += wordSize {
			auditAmbiguous(*slotAt(slot))
			auditAmbiguous(*slotAt(slot) - 1)
		}
	}
	visitVariables(auditSlot)
	for a := handleBase; a < handles.top; a += handleSize {
		auditSlot(magic.AddressOf(&magic.At[Handle](a).Target))
		auditSlot(magic.AddressOf(&magic.At[Handle](a).Dependent))
	}
	for slot := finalizableBase; slot < finalizers.top; slot += wordSize {
		auditReference(slot, *slotAt(slot)&^critical)
	}
	for slot := readyBase; slot < finalizers.readyTop; slot += wordSize {
		auditSlot(slot)
	}
	for auditStack(); auditor.overflowed; {
		auditor.overflowed = false
		auditAgain()
	}

	if kept := statistics.smallBytes + statistics.largeBytes; auditor.reachedBytes > kept || full && auditor.reachedBytes < kept {
		auditFailed("the bytes reached are not the bytes kept", magic.Address(auditor.reachedBytes), magic.Address(kept))
	}
	for start := smallBase; start < small.top; start += blockSize {
		if blockOf(start).state == blockUsed {
			starts.clearBlock(start)
		}
	}
	for l := large.old; l != nil; l = l.next {
		l.audited = false
	}
}

func auditAmbiguous(a magic.Address) {
	if l := largeAt(a); l != nil && a >= l.object() && a < l.end() {
		auditReference(0, l.object())
	} else if a >= smallBase && a < small.top {
		auditReference(0, oldObjectAt(a&^(wordSize-1)))
	}
}

func auditSlot(slot magic.Address) { auditReference(slot, *slotAt(slot)) }

func auditReference(slot magic.Address, o abi.Object) {
	const imageEnd = 1 << 31
	switch {
	case o < imageEnd:
		return
	case o >= smallBase && o < small.top && o%wordSize == 0 && isMarked(o):
		if starts.has(o >> wordShift) {
			return
		}
		starts.set(o >> wordShift)
	case largeAt(o) != nil && largeAt(o).object() == o && largeOf(o).old:
		if largeOf(o).audited {
			return
		}
		largeOf(o).audited = true
	default:
		auditFailed("a slot refers to no live object", slot, o)
	}
	auditObject(o)
	if auditor.top == workEnd {
		auditor.overflowed = true
		return
	}
	*slotAt(auditor.top) = o
	auditor.top += wordSize
}

func auditObject(o abi.Object) {
	header := magic.At[abi.Header](o)
	if header.Type < abi.NullGuardSize || header.Type&headerFlags != 0 || typeOf(o).Self != typeOf(o) {
		auditFailed("an object has no type", o, magic.Address(header.Type))
	}
	end := endOf(o)
	auditor.reachedBytes += uintptr(end - o)
	if o < smallBase {
		if end != largeOf(o).end() {
			auditFailed("a large object has changed its size", o, end)
		}
		return
	}
	if blockOf(o).state != blockUsed || blockOf(end-1) != blockOf(o) || marks.lastBefore(end) != o {
		auditFailed("an object overlaps another or leaves its block", o, end)
	}
	for line := o &^ (lineSize - 1); line < end; line += lineSize {
		if *lineOf(line)&lineOld == 0 {
			auditFailed("an object lies in a free line", o, line)
		}
	}
}

func auditStack() {
	for auditor.top != workBase {
		auditor.top -= wordSize
		auditFields(*slotAt(auditor.top))
	}
}

func auditFields(o abi.Object) {
	t := typeOf(o)
	if o >= smallBase || len(t.References) != 0 {
		stress.work += uintptr(sizeOf(o, t))
	}
	if !t.IsArray() {
		visitRuns(o, t.References, auditSlot)
	} else if len(t.References) != 0 {
		for i := range lengthOf(o) {
			visitRuns(elementsOf(o, t)+magic.Address(i*t.ComponentSize()), t.References, auditSlot)
		}
	}
}

// auditAgain goes over all that has been reached, for the sake of what did not fit on the stack.
func auditAgain() {
	end := small.top >> wordShift
	for bit := starts.next(smallBase>>wordShift, end, true); bit < end; bit = starts.next(bit+1, end, true) {
		auditFields(bit << wordShift)
		auditStack()
	}
	for l := large.old; l != nil; l = l.next {
		if l.audited {
			auditFields(l.object())
			auditStack()
		}
	}
}

//redline:noreturn
func auditFailed(problem string, first, second magic.Address) {
	report.Text("Heap audit: ")
	report.Text(problem)
	report.Text(": ")
	report.Hex(uint64(first))
	report.Text(", ")
	report.Hex(uint64(second))
	report.Text("\n")
	report.Fatal("The heap is corrupt.")
}
