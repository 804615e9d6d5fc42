package sys

import (
	"testing"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/native"
	"github.com/redline/redline/korlib/sched"
)

// newTestThread starts a thread, and returns a function that makes it the running one again.
func newTestThread() (resume func()) {
	pointer := magic.AddressOf(sched.HostThread(true))
	sched.Current().Context = magic.AddressOf(NewThread())
	return func() { magic.Host.Thread = pointer }
}

func TestMonitorAndHashShareTheSyncWord(t *testing.T) {
	for name, test := range map[string]struct{ depth, hashAt int }{
		"thin": {3, -1}, "hashed first": {3, 0}, "hashed while held": {3, 2}, "too deep to be thin": {5000, -1},
	} {
		t.Run(name, func(t *testing.T) {
			other, owner := newTestThread(), newTestThread()
			o := native.AllocateZeroed(1, 16)
			*syncWord(o) = collectorBit
			var hash uint32
			for depth := range test.depth {
				if depth == test.hashAt {
					hash = Hash(o)
				}
				if entered, _ := Enter(o, 0); !entered {
					t.Fatalf("not entered at depth %d", depth)
				}
			}
			for range test.depth {
				other()
				if entered, _ := Enter(o, 0); entered || IsEntered(o) || Exit(o).Kind != abi.ErrorSynchronizationLock {
					t.Fatal("another thread got at the monitor")
				}
				if owner(); Exit(o).Failed() {
					t.Fatal("the owner could not exit")
				}
			}
			if other(); !first(Enter(o, 0)) {
				t.Error("the monitor is not free again")
			}
			if KnownHash(o) != hash || (hash == 0) != (test.hashAt < 0) || *syncWord(o)&collectorBit == 0 {
				t.Errorf("the hash went from %#x to %#x, in a word of %#x", hash, KnownHash(o), *syncWord(o))
			}
		})
	}
}

func first[T any](value T, _ abi.ErrorInfo) T { return value }

func TestWaitingForSeveral(t *testing.T) {
	newTestThread()
	event, tokens, lock := NewWaitable(autoEvent, 0, 1), NewWaitable(semaphore, 1, 2), NewWaitable(mutex, 1, 1)
	dying := CurrentThread()
	newTestThread()
	all := []*Waitable{event, tokens, lock}
	check := func(what string, got, want int32) {
		t.Helper()
		if got != want {
			t.Errorf("%s gave %#x, want %#x", what, got, want)
		}
	}
	check("all, with only one ready", first(WaitSeveral(all, true, 0)), timedOut)
	check("any", first(WaitSeveral(all, false, 0)), 1)
	check("any, with none ready", first(WaitSeveral(all, false, 0)), timedOut)
	check("releasing another's mutex", lock.signal(1), notOwner)
	check("overfilling a semaphore", tokens.signal(3), tooManyPosts)
	event.Signal(1)
	tokens.Signal(2)
	dying.end()
	check("all, after the mutex's owner ended", first(WaitSeveral(all, true, 0)), wasAbandoned)
	check("the event, once taken", first(event.Wait(0, true)), timedOut)
	check("the mutex, again", first(lock.Wait(0, true)), 0)
	check("the semaphore's count", tokens.count, 1)
}
