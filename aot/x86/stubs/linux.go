package stubs

import "github.com/redline/redline/aot/x86/asm"

// System calls of x86-64 Linux.
const (
	sysSignalReturn = 15
	sysClone        = 56
)

func systemCall(w *Writer) {
	w.shift(asm.RAX, asm.RDI, asm.RSI, asm.RDX, asm.RCX)
	w.shift(asm.RCX, asm.R8, asm.R9, asm.R10, asm.RCX)
	w.Do(asm.SYSCALL, asm.RET)
}

// clone passes the thread in RDX and the entry in R9, which Linux ignores and the child inherits.
func clone(w *Writer) {
	child := w.NewLabel()
	w.Move(asm.R9, asm.RCX)
	w.Set(asm.RAX, sysClone)
	w.Do(asm.SYSCALL)
	w.Emit(asm.TEST, asm.Quad, asm.RAX, asm.RAX)
	w.JumpIf(asm.Equal, child)
	w.Do(asm.RET)
	w.Bind(child)
	w.Move(asm.ThreadPointer, asm.RDX)
	w.CallOutermost(asm.R9)
}

// callC only moves the arguments: C preserves all that compiled code expects.
func callC(w *Writer) {
	w.shift(asm.RAX, asm.RDI, asm.RSI, asm.RDX)
	w.Emit(asm.JMP, asm.Quad, asm.RAX)
}

func signalReturn(w *Writer) {
	w.Move(asm.RAX, asm.Immediate(sysSignalReturn))
	w.Do(asm.SYSCALL)
}
