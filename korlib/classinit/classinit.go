// Package classinit runs static constructors, as ECMA-335 II.10.5.3.3 describes.
//
// A constructor is managed code, so it runs by upcall with no lock held, and may
// itself need any class. A thread inside one blocks only the threads that need
// that class. Where waiting would deadlock, a thread goes on instead and sees
// the class as far as it has got, as it does when a constructor needs itself.
//
// The package may import abi, magic, sched and upcall. Start with Ensure.
package classinit

import (
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
	"github.com/redline/redline/korlib/upcall"
)

// The states of an abi.ClassInit. The last two are final.
const (
	notStarted = 0
	running    = abi.ClassInitDone + 1
	done       = abi.ClassInitDone
	failed     = abi.ClassInitDone + 2
)

// lock guards every class's State and Owner, and what each thread waits for.
var lock sched.Lock

// wrapFailure makes the TypeInitializationException for a class and what its constructor threw.
//
//redline:linked
var wrapFailure abi.Code

// Ensure runs the constructor of class unless that has been done. If it threw,
// now or earlier, the result is ErrorClassInit, always with the same exception.
func Ensure(class *abi.ClassInit) abi.ErrorInfo {
	self := abi.CurrentThread()
	if magic.LoadVolatile(&class.Owner) == magic.AddressOf(self) {
		return abi.ErrorInfo{} // a constructor that uses its own class, as most do
	}

	lock.Acquire()
	for class.State == running && !waitsFor(class, self) {
		self.AwaitedClass = class
		lock.Release()
		sched.Wait(&class.State, running, abi.Forever)
		lock.Acquire()
		self.AwaitedClass = nil
	}
	claimed := class.State == notStarted
	if claimed {
		class.State, class.Owner = running, magic.AddressOf(self)
	}
	lock.Release()

	if claimed {
		construct(class)
	}
	if magic.LoadVolatile(&class.State) == failed {
		return abi.ErrorInfo{Kind: abi.ErrorClassInit, Thrown: class.Failure}
	}
	return abi.ErrorInfo{}
}

// construct runs the constructor of a class that this thread has claimed, and publishes the outcome.
func construct(class *abi.ClassInit) {
	self := abi.CurrentThread()
	deferred := self.AbortDeferred
	self.AbortDeferred = 1 // an abort would break the class for every thread

	outcome := uint32(done)
	if _, err := upcall.Call(class.Constructor, 0, 0); err.Failed() {
		wrapper, err := upcall.Call(wrapFailure, uintptr(magic.AddressOf(class)), uintptr(err.Thrown))
		outcome, class.Failure = failed, abi.Object(wrapper)
		if err.Failed() {
			class.Failure = err.Thrown // no memory for the wrapper
		}
	}
	self.AbortDeferred = deferred

	lock.Acquire()
	class.Owner = 0
	magic.StoreVolatile(&class.State, outcome)
	lock.Release()
	sched.WakeAll(&class.State)
}

// waitsFor reports whether the constructor of class is held up by thread,
// through any number of others. No thread ever closes a cycle, so the search ends.
func waitsFor(class *abi.ClassInit, thread *abi.Thread) bool {
	for class != nil && class.State == running {
		owner := magic.At[abi.Thread](class.Owner)
		if owner == thread {
			return true
		}
		class = owner.AwaitedClass
	}
	return false
}

// Name returns what a TypeInitializationException calls the class.
func Name(class *abi.ClassInit) (namespace, name string) {
	if class.Type == nil {
		return "", "<Module>"
	}
	info := class.Type.Info
	if info.Definition != nil {
		info = info.Definition.Info
	}
	if info.Declaring != nil {
		return "", info.Name
	}
	return info.Namespace, info.Name
}
