package sys

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// contended is set in a block's state while a thread may be parked on it.
const contended = 1 << 31

// contentions counts the times that a thread had to park for a monitor.
var contentions int64

// Contentions is Monitor.LockContentionCount.
func Contentions() int64 { return magic.LoadVolatile(&contentions) }

func notOwned() abi.ErrorInfo {
	return abi.ErrorInfo{Kind: abi.ErrorSynchronizationLock, Message: "Object synchronization method was called from an unsynchronized block of code."}
}

// EnterQuickly takes a thin lock that is free. It is compiled into its callers.
//
//redline:inline
func EnterQuickly(o abi.Object) bool {
	return magic.CompareExchange(syncWord(o), 0, sched.Current().Number) == 0
}

// ExitQuickly undoes EnterQuickly, if nothing has happened to the word since.
//
//redline:inline
func ExitQuickly(o abi.Object) bool {
	self := sched.Current().Number
	return magic.CompareExchange(syncWord(o), self, 0) == self
}

// Enter takes o's monitor, and reports whether it did so in time.
func Enter(o abi.Object, milliseconds int32) (bool, abi.ErrorInfo) {
	self := sched.Current().Number
	for spins := 0; ; {
		word := magic.LoadVolatile(syncWord(o))
		var entered uint32
		switch owner := word & ownerBits; {
		case word&tagBits != thinTag:
		case owner == 0:
			entered = word | self
		case owner == self && word&recursionBits != recursionBits:
			entered = word + oneRecursion
		case owner != self && milliseconds == 0:
			return false, abi.ErrorInfo{}
		case owner != self && spin(&spins):
			continue
		}
		if entered == 0 {
			break
		}
		if magic.CompareExchange(syncWord(o), word, entered) == word {
			return true, abi.ErrorInfo{}
		}
	}

	block := inflate(o)
	switch {
	case block == nil:
		return false, abi.ErrorInfo{Kind: abi.ErrorOutOfMemory}
	case block.isOwned():
		block.recursion++
	case magic.CompareExchange(&block.state, 0, self) != 0:
		entered, err := block.acquire(deadlineAfter(milliseconds), true)
		magic.KeepAlive(o)
		return entered, err
	}
	return true, abi.ErrorInfo{}
}

// spin waits a moment, longer each time, while that is likelier to pay than parking.
func spin(spins *int) bool {
	const rounds = 7
	if *spins == rounds || sched.BusyCPUs() == 1 {
		return false
	}
	SpinWait(2 << *spins)
	*spins++
	return true
}

func (b *syncBlock) isOwned() bool {
	return magic.LoadVolatile(&b.state)&^contended == sched.Current().Number
}

// acquire waits for the lock. A thread that has parked cannot know whether
// others still are, so it either leaves contended set or wakes the next.
func (b *syncBlock) acquire(deadline int64, interruptible bool) (entered bool, err abi.ErrorInfo) {
	thread, mine := CurrentThread(), sched.Current().Number
	for spins := 0; ; {
		state := magic.LoadVolatile(&b.state)
		if state == 0 {
			if magic.CompareExchange(&b.state, 0, mine) == 0 {
				return true, err
			}
			continue
		}
		if deadline != 0 && mine&contended == 0 && spin(&spins) {
			continue
		}
		if interruptible && deadline != 0 {
			err = thread.takeInterrupt()
		}
		if err.Failed() || sched.Expired(deadline) {
			if mine&contended != 0 {
				sched.Wake(&b.state, 1)
			}
			return false, err
		}
		if magic.CompareExchange(&b.state, state, state|contended) == state {
			if mine&contended == 0 {
				magic.ExchangeAdd(&contentions, 1)
			}
			mine |= contended
			magic.StoreVolatile(&thread.waiting, true)
			sched.Wait(&b.state, state|contended, deadline)
			magic.StoreVolatile(&thread.waiting, false)
		}
	}
}

func (b *syncBlock) release() {
	if magic.Exchange(&b.state, 0)&contended != 0 {
		sched.Wake(&b.state, 1)
	}
}

// IsEntered reports whether the running thread owns o's monitor.
func IsEntered(o abi.Object) bool {
	word := magic.LoadVolatile(syncWord(o))
	if word&tagBits == blockTag {
		owned := blockAt(word & payloadBits).isOwned()
		magic.KeepAlive(o)
		return owned
	}
	return word&(tagBits|ownerBits) == sched.Current().Number
}

// Exit undoes one Enter.
func Exit(o abi.Object) abi.ErrorInfo {
	if !IsEntered(o) {
		return notOwned()
	}
	word := magic.LoadVolatile(syncWord(o))
	for word&tagBits == thinTag {
		left := word & collectorBit
		if word&recursionBits != 0 {
			left = word - oneRecursion
		}
		seen := magic.CompareExchange(syncWord(o), word, left)
		if seen == word {
			return abi.ErrorInfo{}
		}
		word = seen
	}
	if block := blockAt(word & payloadBits); block.recursion > 0 {
		block.recursion--
	} else {
		block.release()
	}
	magic.KeepAlive(o)
	return abi.ErrorInfo{}
}

// Wait leaves o's monitor until a pulse, and reports whether one came. It always enters again.
func Wait(o abi.Object, milliseconds int32) (pulsed bool, err abi.ErrorInfo) {
	if !IsEntered(o) {
		return false, notOwned()
	}
	block := inflate(o)
	if block == nil {
		return false, abi.ErrorInfo{Kind: abi.ErrorOutOfMemory}
	}
	var waiter sched.Waiter
	thread, recursion := CurrentThread(), block.recursion
	block.waiters.Add(&waiter)
	block.recursion = 0
	block.release()
	thread.await(&waiter, deadlineAfter(milliseconds), true)
	block.acquire(abi.Forever, false)
	block.recursion = recursion
	if pulsed = !block.waiters.Remove(&waiter); !pulsed {
		err = thread.takeInterrupt()
	}
	magic.KeepAlive(o)
	return pulsed, err
}

// Pulse wakes the thread that has waited longest on o, or all of them.
func Pulse(o abi.Object, all bool) abi.ErrorInfo {
	if !IsEntered(o) {
		return notOwned()
	}
	if word := magic.LoadVolatile(syncWord(o)); word&tagBits == blockTag {
		waiters := &blockAt(word & payloadBits).waiters
		for more := true; more && waiters.First() != nil; more = all {
			waiters.Wake(waiters.First())
		}
	}
	magic.KeepAlive(o)
	return abi.ErrorInfo{}
}
