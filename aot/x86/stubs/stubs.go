// Package stubs is the assembly behind the functions of korlib/magic that are
// marked //redline:stub. It may import ir, aot/link, aot/x86/asm, aot/x86/simd and korlib/abi.
// Start with Define.
package stubs

import (
	"slices"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// A Writer assembles one hand-written routine.
type Writer struct {
	asm.Assembler
	// Lookup returns the symbol that has a name, such as "start.Main".
	Lookup func(name string) *ir.Symbol
}

// Define returns the stub with a name such as "magic.Land", or nil. It suits link.Platform.
func Define(name string, lookup func(name string) *ir.Symbol) *link.Object {
	write := stubs[name]
	if write == nil {
		return nil
	}
	w := &Writer{Lookup: lookup}
	write(w)
	return w.Finish(lookup(name))
}

var stubs = map[string]func(*Writer){
	"magic.Land":           land,
	"magic.SaveRegisters":  saveRegisters,
	"magic.Switch":         switchThread,
	"magic.CallPreserving": callPreserving,
	"magic.Pause":          plain(asm.PAUSE),
	"magic.RandomWord":     randomWord,

	"magic.DivideWide":     divideWide,
	"magic.CompressSHA1":   compressSHA1,
	"magic.CompressSHA256": compressSHA256,

	"magic.SystemCall":   systemCall,
	"magic.Clone":        clone,
	"magic.CallC":        callC,
	"magic.SignalReturn": signalReturn,

	"magic.In8":               in(asm.Byte),
	"magic.In16":              in(asm.Word),
	"magic.In32":              in(asm.Long),
	"magic.Out8":              out(asm.Byte),
	"magic.Out16":             out(asm.Word),
	"magic.Out32":             out(asm.Long),
	"magic.Timestamp":         timestamp,
	"magic.Identify":          identify,
	"magic.FaultAddress":      faultAddress,
	"magic.SetPageTables":     setPageTables,
	"magic.LoadDescriptors":   loadDescriptors,
	"magic.DisableInterrupts": disableInterrupts,
	"magic.EnableInterrupts":  plain(asm.STI),
	"magic.AwaitInterrupt":    plain(asm.STI, asm.HLT),
	"magic.Halt":              (*Writer).Halt,
	"magic.TrapEntries":       trapEntries,
}

func plain(ops ...asm.Op) func(*Writer) {
	return func(w *Writer) {
		w.Do(ops...)
		w.Do(asm.RET)
	}
}

// Move copies 64 bits.
func (w *Writer) Move(to, from asm.Argument) { w.Emit(asm.MOV, asm.Quad, to, from) }

// Set puts a 32-bit number in a register.
func (w *Writer) Set(to asm.Register, value uint32) {
	w.Emit(asm.MOV, asm.Long, to, asm.Immediate(int64(int32(value))))
}

// CallOutermost calls code that never returns, as the first frame of its stack.
func (w *Writer) CallOutermost(code asm.Argument) {
	w.Set(asm.RBP, 0)
	w.Emit(asm.CALL, asm.Quad, code)
	w.Do(asm.UD2)
}

// shift moves each register's value to the one before it.
func (w *Writer) shift(registers ...asm.Register) {
	for i, from := range registers[1:] {
		w.Move(registers[i], from)
	}
}

func (w *Writer) push(registers ...asm.Register) {
	for _, r := range registers {
		w.Emit(asm.PUSH, asm.Quad, r)
	}
}

// pop undoes a push of the same registers.
func (w *Writer) pop(registers ...asm.Register) {
	for _, r := range slices.Backward(registers) {
		w.Emit(asm.POP, asm.Quad, r)
	}
}

func (w *Writer) enterFrame() {
	w.push(asm.RBP)
	w.Move(asm.RBP, asm.RSP)
}

func land(w *Writer) {
	w.Move(asm.RBP, asm.RDI)
	w.Move(asm.RAX, asm.RSI)
	w.shift(asm.RDI, asm.RDX, asm.R8)
	w.shift(asm.RSI, asm.RCX, asm.R9)
	w.Emit(asm.JMP, asm.Quad, asm.RAX)
}

// pushSwitchFrame completes an abi.SwitchFrame, and stores its address where the first argument points.
func (w *Writer) pushSwitchFrame() {
	w.enterFrame()
	w.push(asm.CalleeSaved[:]...)
	w.Move(asm.Memory(asm.RDI, 0), asm.RSP)
}

func (w *Writer) returnToSwitchFrame() {
	w.pop(asm.CalleeSaved[:]...)
	w.pop(asm.RBP)
	w.Do(asm.RET)
}

func saveRegisters(w *Writer) {
	w.pushSwitchFrame()
	w.Emit(asm.CALL, asm.Quad, asm.RSI)
	w.returnToSwitchFrame()
}

func switchThread(w *Writer) {
	w.pushSwitchFrame()
	w.Move(asm.RSP, asm.RSI)
	w.Move(asm.ThreadPointer, asm.RDX)
	// If the next thread were interrupted, the collector would take this one's leftovers for its references.
	for _, r := range []asm.Register{asm.RAX, asm.RCX, asm.R8, asm.R9, asm.R10, asm.R11} {
		w.Set(r, 0)
	}
	for r := asm.X0; r <= asm.X15; r++ {
		w.Emit(asm.VXORPS, asm.XMM, r, r, r)
	}
	w.returnToSwitchFrame()
}

// callPreserving swaps the function's address for RBP, which makes an ordinary
// frame. The function itself preserves the callee-saved registers.
func callPreserving(w *Writer) {
	scratch := []asm.Register{asm.RAX, asm.RCX, asm.RDX, asm.RSI, asm.RDI, asm.R8, asm.R9, asm.R10, asm.R11, asm.RBX}
	w.Do(asm.PUSHF)
	w.push(scratch...)
	function := asm.Memory(asm.RSP, int32(8*(len(scratch)+1)))
	w.Move(asm.RAX, function)
	w.Move(function, asm.RBP)
	w.Emit(asm.LEA, asm.Quad, asm.RBP, function)
	w.callKeepingVectors(asm.RAX)
	w.pop(scratch...)
	w.Do(asm.POPF)
	w.pop(asm.RBP)
	w.Do(asm.RET)
}

// callKeepingVectors calls code from a stack of any alignment. It uses RBX.
func (w *Writer) callKeepingVectors(code asm.Argument) {
	const count, size = 16, int32(asm.YMM)
	w.Move(asm.RBX, asm.RSP)
	w.Emit(asm.SUB, asm.Quad, asm.RSP, asm.Immediate(int64(count*size)))
	w.Emit(asm.AND, asm.Quad, asm.RSP, asm.Immediate(int64(-size)))
	for i := range int32(count) {
		w.Emit(asm.VMOVAPS, asm.YMM, asm.Memory(asm.RSP, i*size), asm.X0+asm.Register(i))
	}
	w.Do(asm.CLD)
	w.Emit(asm.CALL, asm.Quad, code)
	for i := range int32(count) {
		w.Emit(asm.VMOVAPS, asm.YMM, asm.X0+asm.Register(i), asm.Memory(asm.RSP, i*size))
	}
	w.Move(asm.RSP, asm.RBX)
}

func randomWord(w *Writer) {
	w.Set(asm.RDX, 0)
	w.Emit(asm.RDRAND, asm.Quad, asm.RAX)
	w.Emit(asm.SETcc.If(asm.Below), asm.Byte, asm.RDX)
	w.Do(asm.RET)
}
