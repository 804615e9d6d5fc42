package upcall_test

import (
	"strings"
	"testing"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/upcall"
)

// start makes all managed code return a and throw b.
func start() {
	sched.HostThread(false)
	magic.HostUpcall = func(_, a, b uintptr) (uintptr, magic.Address) { return a, magic.Address(b) }
}

func TestCallReturnsTheResultOrWhatWasThrown(t *testing.T) {
	start()
	if result, err := upcall.Call(1, 42, 0); result != 42 || err.Failed() {
		t.Errorf("Call = %d, %+v", result, err)
	}
	if result, err := upcall.Call(1, 42, 8); result != 0 || err != (abi.ErrorInfo{Kind: abi.ErrorThrown, Thrown: 8}) {
		t.Errorf("Call = %d, %+v", result, err)
	}
}

func TestCallWithALockHeldIsFatal(t *testing.T) {
	start()
	defer func() {
		if exit, _ := recover().(machine.Exited); !strings.Contains(exit.Stderr, "lock held") {
			t.Errorf("exit = %+v", exit)
		}
	}()
	new(sched.Lock).Acquire()
	upcall.Call(1, 0, 0)
}
