package abi

import "github.com/redline/redline/korlib/magic"

// A Thread is what R15 points to. The scheduler's own state follows it, and
// the thread statics start at ThreadStaticsOffset. All of it is zero at first.
type Thread struct {
	// Cursor and Limit bound what is left of the thread's allocation buffer.
	Cursor, Limit magic.Address

	NoPreemption   uint32 // while above zero, the thread is neither switched out nor stopped
	PreemptPending uint32 // an interrupt found NoPreemption set
	LocksHeld      uint32 // kernel locks
	ManagedID      uint32
	Interrupted    bool // it is switched out at an arbitrary instruction, not in a call

	// The stack grows down from StackBase to StackLimit. While the thread is not
	// running, all its registers and live frames lie from StackPointer to StackBase.
	StackPointer, StackBase, StackLimit magic.Address

	Object Object  // its System.Threading.Thread, or zero: a root
	Next   *Thread // in the list of all threads

	AwaitedClass   *ClassInit // one that another thread is constructing
	AbortRequested uint32     // by whoever cancels the thread's ControlledExecution.Run
	AbortDeferred  uint32     // while a handler, filter or static constructor is running

	Heap [3]uintptr // the collector's own; a dispatch keeps nothing in the thread
}

// CurrentThread returns the running thread.
//
//redline:inline
func CurrentThread() *Thread { return magic.At[Thread](magic.ThreadPointer()) }

// StackRoom returns how many bytes of the running thread's stack are unused.
func StackRoom() uintptr { return uintptr(magic.FramePointer() - CurrentThread().StackLimit) }

// Registers are those of interrupted code, in the order of Linux's sigcontext.
type Registers struct {
	R8, R9, R10, R11, R12, R13, R14, R15 magic.Address
	DI, SI, BP, BX, DX, AX, CX, SP, IP   magic.Address
	Flags                                uint64
}

// A SwitchFrame is what magic.Switch leaves at the stack pointer that it saves.
type SwitchFrame struct {
	Saved  [4]uintptr
	BP, IP magic.Address
}

// A Fault is why the processor refused an instruction.
type Fault uint8

// The faults.
const (
	BadAddress     Fault = iota // the page is absent or protected
	BadOperand                  // a general protection fault, such as a non-canonical address
	BadInstruction              // undefined, or a breakpoint
	BadArithmetic
	BadHardware // any other exception
)
