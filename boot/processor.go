package boot

import (
	"slices"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/stubs"
)

// A feature is a bit that CPUID reports.
type feature struct {
	name     string
	leaf     uint32
	register asm.Register
	bit      int64
}

const (
	basicLeaf      = 1
	structuredLeaf = 7
	extendedLeaf   = 0x8000_0001
)

// levelThree is what x86-64-v3 adds to the first x86-64 processors.
var levelThree = []feature{
	{"SSE3", basicLeaf, asm.RCX, 0},
	{"SSSE3", basicLeaf, asm.RCX, 9},
	{"FMA", basicLeaf, asm.RCX, 12},
	{"CMPXCHG16B", basicLeaf, asm.RCX, 13},
	{"SSE4.1", basicLeaf, asm.RCX, 19},
	{"SSE4.2", basicLeaf, asm.RCX, 20},
	{"MOVBE", basicLeaf, asm.RCX, 22},
	{"POPCNT", basicLeaf, asm.RCX, 23},
	{"XSAVE", basicLeaf, asm.RCX, 26},
	{"AVX", basicLeaf, asm.RCX, 28},
	{"F16C", basicLeaf, asm.RCX, 29},
	{"BMI1", structuredLeaf, asm.RBX, 3},
	{"AVX2", structuredLeaf, asm.RBX, 5},
	{"BMI2", structuredLeaf, asm.RBX, 8},
	{"LAHF", extendedLeaf, asm.RCX, 0},
	{"LZCNT", extendedLeaf, asm.RCX, 5},
}

// checkProcessor goes on if the processor is x86-64-v3 and has the extra
// features. Otherwise it names what is missing and stops. The code that print
// emits writes the ECX bytes at ESI. Everything here suits 32-bit mode too.
func checkProcessor(w *stubs.Writer, extra []feature, print, stop func()) {
	const missing = asm.RBP // a bit for each feature
	features := slices.Concat(levelThree, extra)
	w.Set(missing, 1<<len(features)-1)
	for _, leaf := range []uint32{basicLeaf, structuredLeaf, extendedLeaf} {
		absent := w.NewLabel()
		w.Set(asm.RAX, leaf&0x8000_0000)
		w.Do(asm.CPUID)
		w.Emit(asm.CMP, asm.Long, asm.RAX, asm.Immediate(int64(int32(leaf))))
		w.JumpIf(asm.Below, absent)
		w.Set(asm.RAX, leaf)
		w.Set(asm.RCX, 0)
		w.Do(asm.CPUID)
		for i, f := range features {
			if f.leaf == leaf {
				ifSet(w, f.register, f.bit, func() { w.Emit(asm.BTR, asm.Long, missing, asm.Immediate(int64(i))) })
			}
		}
		w.Bind(absent)
	}

	suitable, printer := w.NewLabel(), w.NewLabel()
	w.Emit(asm.TEST, asm.Long, missing, missing)
	w.JumpIf(asm.Equal, suitable)
	var texts []func()
	say := func(text string) {
		label := w.NewLabel()
		w.Emit(asm.MOV, asm.Long, asm.RSI, label.Address())
		w.Set(asm.RCX, uint32(len(text)))
		w.CallLabel(printer)
		texts = append(texts, func() {
			w.Bind(label)
			w.Bytes([]byte(text)...)
		})
	}
	say("This program needs an x86-64-v3 processor (in QEMU: -cpu max). This one lacks")
	for i, f := range features {
		ifSet(w, missing, int64(i), func() { say(" " + f.name) })
	}
	say(".\n")
	stop()
	w.Bind(printer)
	print()
	w.Do(asm.RET)
	for _, emit := range texts {
		emit()
	}
	w.Bind(suitable)
}

func ifSet(w *stubs.Writer, register asm.Register, bit int64, then func()) {
	skip := w.NewLabel()
	w.Emit(asm.BT, asm.Long, register, asm.Immediate(bit))
	w.JumpIf(asm.AboveOrEqual, skip)
	then()
	w.Bind(skip)
}
