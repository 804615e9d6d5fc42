package classinit

import (
	"slices"
	"testing"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// A program is made-up managed code. A function's index is its address.
type program []func(a, b uintptr) (uintptr, abi.Object)

const wrapped = 1000 // what wrapFailure adds to a cause

func newProgram() *program {
	sched.HostThread(false)
	p := &program{func(_, cause uintptr) (uintptr, abi.Object) { return wrapped + cause, 0 }}
	magic.HostUpcall = func(code, a, b uintptr) (uintptr, magic.Address) { return (*p)[code](a, b) }
	return p
}

// class adds a class whose constructor throws what it returns.
func (p *program) class(constructor func() abi.Object) *abi.ClassInit {
	*p = append(*p, func(_, _ uintptr) (uintptr, abi.Object) { return 0, constructor() })
	return &abi.ClassInit{Constructor: abi.Code(len(*p) - 1)}
}

func TestCycleRunsEachConstructorOnce(t *testing.T) {
	p := newProgram()
	var events []string
	var chicken, egg *abi.ClassInit
	needs := func(name string, other **abi.ClassInit) func() abi.Object {
		return func() abi.Object {
			events = append(events, name+" starts")
			defer func() { events = append(events, name+" ends") }()
			return Ensure(*other).Thrown
		}
	}
	chicken, egg = p.class(needs("chicken", &egg)), p.class(needs("egg", &chicken))
	for _, class := range []*abi.ClassInit{chicken, egg, chicken} {
		if err := Ensure(class); err.Failed() || class.State != abi.ClassInitDone {
			t.Errorf("Ensure = %+v, leaving %+v", err, class)
		}
	}
	if want := []string{"chicken starts", "egg starts", "egg ends", "chicken ends"}; !slices.Equal(events, want) {
		t.Errorf("events = %q", events)
	}
}

func TestFailureIsKeptAndLeavesNoLock(t *testing.T) {
	p := newProgram()
	runs := 0
	broken := p.class(func() abi.Object { runs++; return 7 })
	for range 2 {
		if err := Ensure(broken); err != (abi.ErrorInfo{Kind: abi.ErrorClassInit, Thrown: wrapped + 7}) {
			t.Errorf("Ensure = %+v", err)
		}
	}
	if runs != 1 || broken.Owner != 0 || abi.CurrentThread().LocksHeld != 0 {
		t.Errorf("%d runs left %+v and %d locks", runs, broken, abi.CurrentThread().LocksHeld)
	}
	if err := Ensure(p.class(func() abi.Object { return 0 })); err.Failed() {
		t.Errorf("another class failed with %+v", err)
	}
}

func TestFailureToWrapBecomesTheFailure(t *testing.T) {
	p := newProgram()
	(*p)[0] = func(_, _ uintptr) (uintptr, abi.Object) { return 0, 9 }
	if err := Ensure(p.class(func() abi.Object { return 7 })); err.Thrown != 9 {
		t.Errorf("Ensure = %+v", err)
	}
}

// This thread constructs A and needs C. The owner of C waits for B, whose owner waits for A.
func TestThreadGoesOnRatherThanDeadlock(t *testing.T) {
	p := newProgram()
	self := abi.CurrentThread()
	var a *abi.ClassInit
	a = p.class(func() abi.Object {
		awaited := a
		for range 2 {
			other := sched.HostThread(true)
			other.AwaitedClass = awaited
			awaited = &abi.ClassInit{State: running, Owner: magic.AddressOf(other)}
			defer func(class *abi.ClassInit) { class.State = done }(awaited)
		}
		if waitsFor(awaited, sched.HostThread(true)) {
			t.Error("a thread outside the cycle would not wait")
		}
		magic.Host.Thread = magic.AddressOf(self)
		return Ensure(awaited).Thrown
	})
	if err := Ensure(a); err.Failed() {
		t.Errorf("Ensure = %+v", err)
	}
}
