package stubs

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/simd"
)

func divideWide(w *Writer) {
	w.shift(asm.RCX, asm.RDX, asm.RSI)
	w.Move(asm.RAX, asm.RDI)
	w.Emit(asm.DIV, asm.Quad, asm.RCX)
	w.Do(asm.RET)
}

// A hasher writes a loop over blocks of 64 bytes with the SHA extensions, which take four words at a time.
type hasher struct{ *Writer }

// Its arguments, and its vectors other than the state.
const (
	stateAddress, blockAddress, blockCount, constantsAddress = asm.RDI, asm.RSI, asm.RDX, asm.RCX

	addend, scratch, byteOrder = asm.X0, asm.X1, asm.X2 // sha256rnds2 implies the first
	firstWords                 = asm.X8                 // and the next three: the last sixteen words of the schedule
)

// words returns the register for the ith four words of the schedule.
func words(i int) asm.Register { return firstWords + asm.Register(i%4) }

// vector emits one of simd's instructions. The last argument is its constant byte, if it takes one.
func (h hasher) vector(name string, to asm.Register, a, b asm.Argument, constant ...byte) {
	h.EncodeForm(simd.Named(name).Form, asm.XMM, to.Operand(), a.Operand(), b.Operand())
	h.Bytes(constant...)
}

func (h hasher) shuffle(to asm.Register, from asm.Argument, order byte) {
	h.vector("vpshufd", to, from, asm.Operand{}, order)
}

func (h hasher) copy(to, from asm.Argument) { h.Emit(asm.VMOVUPS, asm.XMM, to, from) }

// sha emits one of the extensions, which have no VEX form.
func (h hasher) sha(opcode string, to, from asm.Register, constant ...byte) {
	h.EncodeForm(asm.ParseForm("x xm: 0F "+opcode), asm.XMM, to.Operand(), from.Operand(), asm.Operand{})
	h.Bytes(constant...)
}

// begin makes byteOrder reverse each run of width bytes.
func (h hasher) begin(width byte) {
	h.Do(asm.VZEROUPPER) // or instructions without VEX are slow
	order, start := h.NewLabel(), h.NewLabel()
	h.Jump(start)
	h.Bind(order)
	for i := range byte(16) {
		h.Bytes(i ^ (width - 1))
	}
	h.Bind(start)
	h.copy(byteOrder, order.Relative())
}

func (h hasher) loadWords(i int) {
	h.copy(words(i), asm.Memory(blockAddress, int32(16*i)))
	h.vector("vpshufb", words(i), words(i), byteOrder)
}

func (h hasher) nextBlock(loop asm.Label) {
	h.Emit(asm.ADD, asm.Quad, blockAddress, asm.Immediate(64))
	h.Emit(asm.SUB, asm.Quad, blockCount, asm.Immediate(1))
	h.JumpIf(asm.NotEqual, loop)
}

// Orders of the four words of a vector.
const reversed, upperHalf, oddOfEach = 0b00_01_10_11, 0b00_00_11_10, 0b11_01_11_01

func compressSHA1(w *Writer) {
	const rounds4, nextE, message1, message2 = "3A CC", "38 C8", "38 C9", "38 CA"
	const abcd, e, earlier, savedABCD = asm.X3, asm.X4, asm.X5, asm.X6
	h := hasher{w}
	h.begin(16)
	h.shuffle(abcd, asm.Memory(stateAddress, 0), reversed)
	h.shuffle(e, asm.Memory(stateAddress, 16), reversed) // the three words after it are zeros
	loop := h.Here()
	h.copy(savedABCD, abcd)
	for i := range 20 {
		if i < 4 {
			h.loadWords(i)
		} else {
			h.sha(message1, words(i), words(i-3))
			h.vector("vpxor", words(i), words(i), words(i-2))
			h.sha(message2, words(i), words(i-1))
		}
		if i == 0 {
			h.vector("vpaddd", addend, e, words(i))
		} else {
			h.copy(addend, earlier)
			h.sha(nextE, addend, words(i))
		}
		h.copy(earlier, abcd)
		h.sha(rounds4, abcd, addend, byte(i/5))
	}
	h.sha(nextE, earlier, e)
	h.copy(e, earlier)
	h.vector("vpaddd", abcd, abcd, savedABCD)
	h.nextBlock(loop)
	for i, part := range []asm.Register{abcd, e} {
		h.shuffle(part, part, reversed)
		h.copy(asm.Memory(stateAddress, int32(16*i)), part)
	}
	h.Do(asm.RET)
}

func compressSHA256(w *Writer) {
	const rounds2, message1, message2 = "38 CB", "38 CC", "38 CD"
	const abef, cdgh, savedABEF, savedCDGH = asm.X3, asm.X4, asm.X5, asm.X6 // from the highest word down
	h := hasher{w}
	h.begin(4)
	h.shuffle(scratch, asm.Memory(stateAddress, 0), reversed)
	h.shuffle(cdgh, asm.Memory(stateAddress, 16), reversed)
	h.vector("vpunpckhqdq", abef, cdgh, scratch)
	h.vector("vpunpcklqdq", cdgh, cdgh, scratch)
	loop := h.Here()
	h.copy(savedABEF, abef)
	h.copy(savedCDGH, cdgh)
	for i := range 16 {
		if i < 4 {
			h.loadWords(i)
		} else {
			h.sha(message1, words(i), words(i-3))
			h.vector("vpalignr", scratch, words(i-1), words(i-2), 4)
			h.vector("vpaddd", words(i), words(i), scratch)
			h.sha(message2, words(i), words(i-1))
		}
		h.copy(addend, asm.Memory(constantsAddress, int32(32*i)))
		h.vector("vshufps", addend, addend, asm.Memory(constantsAddress, int32(32*i+16)), oddOfEach)
		h.vector("vpaddd", addend, addend, words(i))
		h.sha(rounds2, cdgh, abef)
		h.shuffle(addend, addend, upperHalf)
		h.sha(rounds2, abef, cdgh)
	}
	h.vector("vpaddd", abef, abef, savedABEF)
	h.vector("vpaddd", cdgh, cdgh, savedCDGH)
	h.nextBlock(loop)
	for i, unpack := range []string{"vpunpckhqdq", "vpunpcklqdq"} {
		h.vector(unpack, scratch, cdgh, abef)
		h.shuffle(scratch, scratch, reversed)
		h.copy(asm.Memory(stateAddress, int32(16*i)), scratch)
	}
	h.Do(asm.RET)
}
