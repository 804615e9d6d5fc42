package heap

import (
	"strings"
	"testing"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

func TestSurvivorsMoveUnlessPinned(t *testing.T) {
	f := newFixture(t, 64<<20)
	var before [4]abi.Object
	for i := range before {
		f.new(f.empty, 0)
		before[i] = f.tagged(uint32(i + 1))
		f.statics[i] = before[i]
	}
	f.stack[0] = before[1] + 13
	NewHandle(Pinning, before[2], 0)
	f.stack[1] = before[3] + 32 // just past its end
	Collect(Minor)
	for i, o := range f.statics[:4] {
		f.wantTag("a static", o, uint32(i+1))
		if moved := o != before[i]; moved != (i == 0) || AgeOf(o) != Old {
			t.Errorf("object %d: moved is %v, age is %v", i, moved, AgeOf(o))
		}
	}
}

func TestAnchoredObjectNeverMoves(t *testing.T) {
	f := newFixture(t, 64<<20)
	o := f.tagged(1)
	f.statics[0] = o
	Anchor(o)
	for kind := Minor; kind <= Releasing; kind++ {
		if Collect(kind); f.statics[0] != o {
			t.Fatalf("a collection of kind %d moved it", kind)
		}
	}
}

func TestNeighbourOfRootIsNotReachable(t *testing.T) {
	for interrupted, child := range map[bool]uint32{false: 0, true: 3} {
		f := newFixture(t, 64<<20)
		neighbour := f.tagged(1)
		f.stack[0] = f.tagged(2)
		*slotAt(left(neighbour)) = f.tagged(3)
		weak := NewHandle(ShortWeak, neighbour, 0)
		f.thread.Interrupted = interrupted
		sched.HostThread(true)
		Collect(Full)
		f.churn(2)
		f.wantTag("the weak handle", weak.Target, 0)
		f.wantTag("the memory before the root", neighbour, 1)
		f.wantTag("what that refers to", *slotAt(left(neighbour)), child)
	}
}

func TestInterruptedAllocationCompletes(t *testing.T) {
	f := newFixture(t, 64<<20)
	f.statics[0] = f.tagged(1)
	// The thread stops with the type written, and neither the length nor the cursor.
	o := f.thread.Cursor
	*headerOf(o), f.stack[0], f.thread.Interrupted = uintptr(magic.AddressOf(f.references)), o, true

	sched.HostThread(true)
	f.churn(2)
	Collect(Compacting)
	f.churn(1)

	magic.Host.Thread, f.thread.Interrupted = magic.AddressOf(f.thread), false
	*magic.At[uint32](o + abi.LengthOffset) = 100
	f.thread.Cursor = element(o, 100)
	if abi.TypeOf(o) != f.references || AgeOf(o) != Young {
		t.Fatal("the collections disturbed the unborn object")
	}
	*slotAt(element(o, 99)) = f.tagged(2)
	f.churn(2)
	f.wantTag("its last element", *slotAt(element(o, 99)), 2)
	f.wantTag("the earlier object", f.statics[0], 1)
}

func TestWorkStackOverflow(t *testing.T) {
	f := newFixture(t, 128<<20)
	// Each link of the list leaves its left side on the stack.
	const links = 5 * workSize / wordSize
	for i := uint32(1); i <= links; i++ {
		f.stack[0] = f.tagged(i)
		link := f.new(f.pair, 0)
		*slotAt(left(link)), *slotAt(right(link)), f.statics[0] = f.stack[0], f.statics[0], link
	}
	f.stack[0] = 0
	abi.Settings.Stress = 1 // for the audit
	Collect(Full)
	link := f.statics[0]
	for i := uint32(links); i > 0; i-- {
		if tagOf(*slotAt(left(link))) != i {
			t.Fatalf("leaf %d is lost", i)
		}
		link = *slotAt(right(link))
	}
	if got := inUse(); got != links*64 {
		t.Errorf("%d bytes are in use, want %d", got, links*64)
	}
}

func TestAuditFindsMissingBarrier(t *testing.T) {
	f := newFixture(t, 64<<20)
	f.statics[0] = f.tagged(1)
	Collect(Minor)
	*slotAt(left(f.statics[0])) = f.tagged(2)
	abi.Settings.Stress = 1
	defer func() {
		if exit, _ := recover().(machine.Exited); !strings.Contains(exit.Stderr, "refers to no live object") {
			t.Errorf("the audit said %q", exit.Stderr)
		}
	}()
	Collect(Minor)
}

func TestAllocatedBytesAreExact(t *testing.T) {
	f := newFixture(t, 64<<20)
	want := uintptr(0)
	for i := range uintptr(5000) {
		f.new(f.bytes, i*7%12000)
		want += f.bytes.InstanceSize(i * 7 % 12000)
	}
	if thread, all := AllocatedByThread(), AllocatedExactly(); thread != want || all != want {
		t.Errorf("the thread allocated %d and all did %d, want %d", thread, all, want)
	}
}

func TestPostpone(t *testing.T) {
	f := newFixture(t, 64<<20)
	if Postpone(64<<20) || !Postpone(20<<20) {
		t.Fatal("Postpone misjudged the room")
	}
	before := statistics.Collections
	for allocated := uintptr(0); allocated < 20<<20; allocated += 5000 {
		f.new(f.bytes, 5000-16)
	}
	if statistics.Collections != before {
		t.Error("a collection came early")
	}
}
