package abi

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

// ThreadExceptions is what static constructors and aborts keep for each thread.
// A dispatch keeps nothing here.
type ThreadExceptions struct {
	// AwaitedClass is one that another thread is constructing.
	AwaitedClass *ClassInit
	// AbortRequested is set by whoever cancels the thread's ControlledExecution.Run.
	AbortRequested uint32
	// AbortDeferred is set while a handler, filter or static constructor is running.
	AbortDeferred uint32
}

const _ = unsafe.Sizeof(Thread{}.Unwind) - unsafe.Sizeof(ThreadExceptions{}) // fails to compile unless it fits

// Exceptions returns t's ThreadExceptions.
//
//redline:inline
func (t *Thread) Exceptions() *ThreadExceptions {
	return magic.At[ThreadExceptions](magic.AddressOf(&t.Unwind))
}
