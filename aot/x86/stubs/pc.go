package stubs

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/korlib/abi"
)

func in(size asm.Size) func(*Writer) {
	return func(w *Writer) {
		w.Move(asm.RDX, asm.RDI)
		w.Set(asm.RAX, 0)
		w.Emit(asm.IN, size)
		w.Do(asm.RET)
	}
}

func out(size asm.Size) func(*Writer) {
	return func(w *Writer) {
		w.Move(asm.RDX, asm.RDI)
		w.Move(asm.RAX, asm.RSI)
		w.Emit(asm.OUT, size)
		w.Do(asm.RET)
	}
}

func timestamp(w *Writer) {
	w.Do(asm.LFENCE, asm.RDTSC)
	w.Emit(asm.SHL, asm.Quad, asm.RDX, asm.Immediate(32))
	w.Emit(asm.OR, asm.Quad, asm.RAX, asm.RDX)
	w.Do(asm.RET)
}

func identify(w *Writer) {
	w.push(asm.RBX)
	w.Move(asm.RAX, asm.RDI)
	w.Move(asm.RCX, asm.RSI)
	w.Do(asm.CPUID)
	w.shift(asm.RSI, asm.RDX, asm.RBX)
	w.pop(asm.RBX)
	w.Do(asm.RET)
}

func faultAddress(w *Writer) {
	w.Emit(asm.MOVFROMCR, asm.Quad, asm.RAX, asm.CR2)
	w.Do(asm.RET)
}

func setPageTables(w *Writer) {
	w.Emit(asm.MOVTOCR, asm.Quad, asm.CR3, asm.RDI)
	w.Do(asm.RET)
}

func loadDescriptors(w *Writer) {
	w.Emit(asm.LGDT, asm.Quad, asm.Memory(asm.RDI, 0))
	w.Emit(asm.LIDT, asm.Quad, asm.Memory(asm.RSI, 0))
	w.Emit(asm.LTR, asm.Long, asm.RDX)
	w.Do(asm.RET)
}

func disableInterrupts(w *Writer) {
	const interruptFlag = 9
	w.Do(asm.PUSHF, asm.CLI)
	w.pop(asm.RAX)
	w.Emit(asm.SHR, asm.Long, asm.RAX, asm.Immediate(interruptFlag))
	w.Emit(asm.AND, asm.Long, asm.RAX, asm.Immediate(1))
	w.Do(asm.RET)
}

// Halt stops the processor for good.
func (w *Writer) Halt() {
	again := w.Here()
	w.Do(asm.CLI, asm.HLT)
	w.Jump(again)
}

// trapEntries builds an abi.TrapFrame.
func trapEntries(w *Writer) {
	// The processor pushes an error code for these vectors alone.
	const hasCode uint64 = 1<<8 | 1<<10 | 1<<11 | 1<<12 | 1<<13 | 1<<14 | 1<<17 | 1<<21 | 1<<29 | 1<<30
	common := w.NewLabel()
	for vector := range int64(abi.TrapVectors) {
		if hasCode>>vector&1 == 0 {
			w.Emit(asm.PUSH, asm.Quad, asm.Immediate(0))
		}
		w.Emit(asm.PUSH, asm.Quad, asm.Immediate(vector))
		w.Jump(common)
		w.Align(abi.TrapEntrySize)
	}

	general := []asm.Register{
		asm.RCX, asm.RAX, asm.RDX, asm.RBX, asm.RBP, asm.RSI, asm.RDI,
		asm.R15, asm.R14, asm.R13, asm.R12, asm.R11, asm.R10, asm.R9, asm.R8,
	}
	const room, vectorAndCode = 3 * 8, 2 * 8
	w.Bind(common)
	w.Emit(asm.SUB, asm.Quad, asm.RSP, asm.Immediate(room))
	w.push(general...)
	w.Move(asm.RDI, asm.RSP)
	w.Emit(asm.MOV, asm.Long, asm.RAX, asm.Address(w.Lookup("machine.onTrap"), 0))
	w.callKeepingVectors(asm.RAX)
	w.pop(general...)
	w.Emit(asm.ADD, asm.Quad, asm.RSP, asm.Immediate(room+vectorAndCode))
	w.Do(asm.IRETQ)
}
