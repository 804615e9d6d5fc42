package asm

import (
	"encoding/hex"
	"slices"
	"testing"

	"golang.org/x/arch/x86/x86asm"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

func TestEncode(t *testing.T) {
	type operands = []Argument
	at := Memory(RDI, 8)
	for _, row := range []struct {
		op          Op
		size        Size
		operands    operands
		text, bytes string // no text where x86asm cannot read the instruction
	}{
		{ADD, Quad, operands{RAX, R9}, "add rax, r9", "4c01c8"},
		{ADD, Byte, operands{RSI, Immediate(1)}, "add sil, 0x1", "4080c601"},
		{SUB, Long, operands{R12, Memory(R12, 0)}, "sub r12d, dword ptr [r12]", "452b2424"},
		{AND, Word, operands{Memory(R13, 0), Immediate(0x1234)}, "and word ptr [r13], 0x1234", "66418165003412"},
		{CMP, Long, operands{RCX, Immediate(0xFFFFFFFF)}, "cmp ecx, -0x1", "83f9ff"},
		{XOR, Quad, operands{Indexed(RBX, R12, 8, -200), RDX}, "xor qword ptr [rbx+8*r12-0xc8], rdx", "4a3194e338ffffff"},
		{TEST, Byte, operands{at, Immediate(0x80)}, "test byte ptr [rdi+0x8], 0x80", "f6470880"},
		{MOV, Quad, operands{R8, Immediate(1 << 31)}, "mov r8d, -0x80000000", "41b800000080"},
		{MOV, Quad, operands{R8, Immediate(-1)}, "mov r8, -0x1", "49c7c0ffffffff"},
		{MOV, Quad, operands{RCX, Immediate(1 << 40)}, "mov rcx, 0x10000000000", "48b90000000000010000"},
		{MOV, Byte, operands{RDI, Immediate(3)}, "mov dil, 0x3", "40b703"},
		{MOV, Byte, operands{Memory(RSP, 0), RSI}, "mov byte ptr [rsp], sil", "40883424"},
		{MOV, Quad, operands{RAX, Memory(NoRegister, 64)}, "mov rax, qword ptr [0x40]", "488b042540000000"},
		{MOV, Quad, operands{Memory(RBP, 0), Immediate(5)}, "mov qword ptr [rbp], 0x5", "48c7450005000000"},
		{MOVZXB, Long, operands{RAX, RSI}, "movzx eax, sil", "400fb6c6"},
		{MOVSXW, Quad, operands{R10, at}, "movsx r10, word ptr [rdi+0x8]", "4c0fbf5708"},
		{MOVSXD, Quad, operands{RAX, RCX}, "movsxd rax, ecx", "4863c1"},
		{LEA, Long, operands{RAX, Indexed(NoRegister, R9, 4, 1)}, "lea eax, ptr [4*r9+0x1]", "428d048d01000000"},
		{CMPXCHG, Byte, operands{at, RSI}, "cmpxchg byte ptr [rdi+0x8], sil", "400fb07708"},
		{IMUL, Quad, operands{RAX, RBX, Immediate(1000)}, "imul rax, rbx, 0x3e8", "4869c3e8030000"},
		{IDIV, Long, operands{R11}, "idiv r11d", "41f7fb"},
		{CDQ, Quad, nil, "cqo", "4899"},
		{SAR, Quad, operands{RDX, Immediate(63)}, "sar rdx, 0x3f", "48c1fa3f"},
		{ROL, Long, operands{RDX}, "rol edx, cl", "d3c2"},
		{BSWAP, Quad, operands{R9}, "bswap r9", "490fc9"},
		{POPCNT, Quad, operands{R9, RAX}, "popcnt r9, rax", "f34c0fb8c8"},
		{CMOVcc.If(Less), Quad, operands{RAX, R8}, "cmovl rax, r8", "490f4cc0"},
		{SETcc.If(Above), Byte, operands{RDI}, "setnbe dil", "400f97c7"},
		{ANDN, Quad, operands{RAX, R9, R10}, "andn rax, r9, r10", "c4c2b0f2c2"},
		{BLSR, Long, operands{R9, RAX}, "blsr r9d, eax", "c4e230f3c8"},
		{SHLX, Long, operands{RAX, at, RCX}, "shlx eax, dword ptr [rdi+0x8], ecx", "c4e271f74708"},
		{RORX, Quad, operands{RAX, RCX, Immediate(7)}, "rorx rax, rcx, 0x7", "c4e3fbf0c107"},
		{PUSH, Quad, operands{R12}, "push r12", "4154"},
		{PUSH, Quad, operands{Immediate(300)}, "push 0x12c", "682c010000"},
		{CALL, Quad, operands{at}, "call qword ptr [rdi+0x8]", "ff5708"},
		{RET, Quad, operands{Immediate(16)}, "ret 0x10", "c21000"},
		{STOS, Quad, nil, "stosq qword ptr [rdi]", "48ab"},
		{VMOVS, Quad, operands{X9, at}, "vmovsd xmm9, qword ptr [rdi+0x8]", "c57b104f08"},
		{VMOVS, Long, operands{Memory(R8, 0), X1}, "vmovss dword ptr [r8], xmm1", "c4c17a1108"},
		{VMOVD, Quad, operands{RAX, X15}, "vmovq rax, xmm15", "c461f97ef8"},
		{VMOVUPS, YMM, operands{at, X2}, "vmovups ymmword ptr [rdi+0x8], ymm2", "c5fc115708"},
		{VADDS, Quad, operands{X0, X14, X8}, "vaddsd xmm0, xmm14, xmm8", "c4c10b58c0"},
		{VUCOMIS, Quad, operands{X0, X1}, "vucomisd xmm0, xmm1", "c5f92ec1"},
		{VFMADD231S, Quad, operands{X0, X1, X2}, "vfmadd231sd xmm0, xmm1, xmm2", "c4e2f1b9c2"},
		{VCVTS2S, Long, operands{X0, X1, X1}, "vcvtss2sd xmm0, xmm1, xmm1", "c5f25ac1"},
		{VCVTSI2SD, Quad, operands{X0, X15, RDI}, "vcvtsi2sd xmm0, xmm15, rdi", "c4e1832ac7"},
		{VCVTTSS2SI, Long, operands{RAX, X3}, "vcvttss2si eax, xmm3", "c5fa2cc3"},
		{VZEROUPPER, Long, nil, "vzeroupper", "c5f877"},
		{OUT, Word, nil, "out dx, ax", "66ef"},
		{IN, Byte, nil, "in al, dx", "ec"},
		{MOVTOCR, Quad, operands{CR3, RAX}, "mov cr3, rax", "0f22d8"},
		{MOVFROMCR, Quad, operands{R8, CR2}, "mov r8, cr2", "410f20d0"},
		{MOVSEG, Word, operands{SS, RAX}, "mov ss, ax", "8ed0"},
		{LIDT, Quad, operands{at}, "lidt ptr [rdi+0x8]", "0f015f08"},
		{XSAVE, Quad, operands{at}, "xsave64 ptr [rdi+0x8]", "480fae6708"},
		{XSETBV, Long, nil, "xsetbv", "0f01d1"},
		{RDRAND, Quad, operands{RAX}, "rdrand", "480fc7f0"},
		{IRETQ, Long, nil, "iretq", "48cf"},
		{RETF, Quad, nil, "ret far", "48cb"},
		{PAUSE, Long, nil, "pause", "f390"},
		{REP, Long, nil, "rep", "f3"},
	} {
		var a Assembler
		a.Emit(row.op, row.size, row.operands...)
		code := a.Finish(nil).Bytes
		text := ""
		if decoded, err := x86asm.Decode(code, 64); err == nil && decoded.Len == len(code) {
			text = x86asm.IntelSyntax(decoded, 0, nil)
		}
		if got := hex.EncodeToString(code); got != row.bytes || row.text != "" && text != row.text {
			t.Errorf("got %q, %q; want %q, %q", text, got, row.text, row.bytes)
		}
	}
}

func TestJumpsGrowOnlyAsNeeded(t *testing.T) {
	for _, row := range []struct {
		padding int
		want    string
	}{{125, "747feb7d"}, {126, "0f8480000000eb7e"}, {128, "0f8485000000e980000000"}} {
		var a Assembler
		end := a.NewLabel()
		a.JumpIf(Equal, end)
		a.Jump(end)
		a.Bytes(make([]byte, row.padding)...)
		a.Bind(end)
		code := a.Finish(nil).Bytes
		if got := hex.EncodeToString(code[:len(code)-row.padding]); got != row.want || int(a.Offset(end)) != len(code) {
			t.Errorf("over %d bytes: got %s ending at %d, want %s", row.padding, got, a.Offset(end), row.want)
		}
	}
}

func TestReferences(t *testing.T) {
	self, other := &ir.Symbol{Name: "self"}, &ir.Symbol{Name: "other"}
	var a Assembler
	data := a.NewLabel()
	a.Jump(data)
	a.Call(other)
	a.Emit(CMP, Long, data.Relative(), Immediate(1))
	a.Emit(MOV, Quad, RAX, Address(other, 4))
	a.Align(32)
	a.Bind(data)
	a.Data(Quad, data.Address())
	object := a.Finish(self)
	const want = "eb1e" + "e800000000" + "833d1200000001" + "b800000000" + "660f1f840000000000" + "0f1f4000" + "0000000000000000"
	if got := hex.EncodeToString(object.Bytes); got != want || object.Align != 32 {
		t.Errorf("got %s aligned to %d, want %s", got, object.Align, want)
	}
	relocs := []link.Reloc{
		{Offset: 3, Kind: link.Relative32, Target: other},
		{Offset: 15, Kind: link.Absolute32, Target: other, Addend: 4},
		{Offset: 32, Kind: link.Absolute64, Target: self, Addend: 32},
	}
	if !slices.Equal(object.Relocs, relocs) {
		t.Errorf("got %v, want %v", object.Relocs, relocs)
	}
}
