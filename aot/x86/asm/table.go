package asm

// An Op is an instruction, named as Intel names it.
type Op uint8

// The instructions.
const (
	_ Op = iota

	// Integers.

	ADD
	OR
	ADC
	SBB
	AND
	SUB
	XOR
	CMP
	TEST
	MOV
	MOVZXB // the size of an extension is that of its result
	MOVZXW
	MOVSXB
	MOVSXW
	MOVSXD
	MOVBE
	LEA
	XCHG
	XADD
	CMPXCHG
	INC
	DEC
	NOT
	NEG
	MUL
	IMUL
	DIV
	IDIV
	CDQ // CQO in the Quad size
	ROL // shifts and rotations with one operand count by CL
	ROR
	SHL
	SHR
	SAR
	BT
	BTS
	BTR
	BTC
	BSWAP
	POPCNT
	TZCNT
	LZCNT
	ANDN
	BLSR
	BLSI
	BZHI
	MULX
	SHLX
	SARX
	SHRX
	RORX

	// Control and the stack. These ignore their size. Assembler has methods for direct jumps and calls.

	PUSH
	POP
	PUSHF
	POPF
	CALL
	JMP
	RET
	LEAVE
	NOP
	INT
	INT3
	UD2

	// Prefixes, and instructions on strings.

	LOCK
	REP
	SEGFS
	SEGGS
	MOVS
	STOS
	LODS
	INS
	OUTS
	CLD
	STD

	// Floats and vectors. Those that end in S are SS in the Long size and SD in the Quad.

	VMOVS
	VMOVD // VMOVQ in the Quad size
	VMOVUPS
	VMOVAPS
	VADDS
	VMULS
	VSUBS
	VDIVS
	VMINS
	VMAXS
	VSQRTS
	VFMADD213S
	VFMADD231S
	VUCOMIS
	VCVTS2S   // to the other precision from that of the size
	VCVTSI2SS // the size of these four is the integer's
	VCVTSI2SD
	VCVTTSS2SI
	VCVTTSD2SI
	VANDPS
	VORPS
	VXORPS
	VPCMPEQB
	VPMOVMSKB
	VPBROADCASTB
	VPBROADCASTQ
	VPTEST
	VZEROUPPER
	LDMXCSR
	STMXCSR
	FNINIT

	// The system.

	SYSCALL
	IN // between the accumulator and port DX
	OUT
	CPUID
	RDTSC
	RDTSCP
	RDRAND
	RDSEED
	RDMSR
	WRMSR
	MOVFROMCR
	MOVTOCR
	MOVSEG // to a segment register
	MOVFROMSEG
	SGDT
	SIDT
	LGDT
	LIDT
	LTR
	INVLPG
	SWAPGS
	IRETQ
	RETF
	FXSAVE
	FXRSTOR
	XSAVE
	XRSTOR
	XGETBV
	XSETBV
	CLI
	STI
	HLT
	PAUSE
	LFENCE
	MFENCE
	SFENCE
	PREFETCHT0
	PREFETCHW

	// These take a Condition: see If.

	CMOVcc Op = 0xE0
	SETcc  Op = 0xF0
)

// If returns CMOVcc or SETcc for the condition c.
func (op Op) If(c Condition) Op { return op + Op(c) }

// table gives each instruction's forms, of which the first that fits is used.
// A form is "operands: encoding". The operands are
//
//	r, x      a general or vector register, in ModRM.reg
//	rm, xm    such a register or memory, in ModRM.rm; rr and m allow only one of the two
//	rv, xv    a register in VEX.vvvv
//	i         an immediate of the instruction's size, up to 32 bits
//	s8        an immediate that fits a signed byte
//	i8...i64  an immediate of that size
//
// The encoding has the bytes as the manuals give them, and these words:
//
//	sized  the size may be Byte (by a lower opcode), Word, Long or Quad
//	wide   it may be Word, Long or Quad
//	W      REX.W is always set
//	quad   the form is for the Quad size alone
//	byte   the rm operand is a byte, whatever the size
//	vex    the prefixes are packed as VEX, with L set in the YMM size
//	float  vex, with the prefix of double precision in the Quad size
//	+r     the register is added to the opcode
//	/n     ModRM.reg is n
var table = [...]string{
	ADD:     "rm r: sized 01 | r m: sized 03 | rm s8: sized 83 /0 | rm i: sized 81 /0",
	OR:      "rm r: sized 09 | r m: sized 0B | rm s8: sized 83 /1 | rm i: sized 81 /1",
	ADC:     "rm r: sized 11 | r m: sized 13 | rm s8: sized 83 /2 | rm i: sized 81 /2",
	SBB:     "rm r: sized 19 | r m: sized 1B | rm s8: sized 83 /3 | rm i: sized 81 /3",
	AND:     "rm r: sized 21 | r m: sized 23 | rm s8: sized 83 /4 | rm i: sized 81 /4",
	SUB:     "rm r: sized 29 | r m: sized 2B | rm s8: sized 83 /5 | rm i: sized 81 /5",
	XOR:     "rm r: sized 31 | r m: sized 33 | rm s8: sized 83 /6 | rm i: sized 81 /6",
	CMP:     "rm r: sized 39 | r m: sized 3B | rm s8: sized 83 /7 | rm i: sized 81 /7",
	TEST:    "rm r: sized 85 | rm i: sized F7 /0",
	MOV:     "rm r: sized 89 | r m: sized 8B | rr i64: quad B8 +r | rr i: quad C7 /0 | rr i: sized B8 +r | m i: sized C7 /0",
	MOVZXB:  "r rm: wide byte 0F B6",
	MOVZXW:  "r rm: wide 0F B7",
	MOVSXB:  "r rm: wide byte 0F BE",
	MOVSXW:  "r rm: wide 0F BF",
	MOVSXD:  "r rm: W 63",
	MOVBE:   "r m: wide 0F 38 F0 | m r: wide 0F 38 F1",
	LEA:     "r m: wide 8D",
	XCHG:    "rm r: sized 87",
	XADD:    "rm r: sized 0F C1",
	CMPXCHG: "rm r: sized 0F B1",
	INC:     "rm: sized FF /0",
	DEC:     "rm: sized FF /1",
	NOT:     "rm: sized F7 /2",
	NEG:     "rm: sized F7 /3",
	MUL:     "rm: sized F7 /4",
	IMUL:    "r rm: wide 0F AF | r rm s8: wide 6B | r rm i: wide 69 | rm: sized F7 /5",
	DIV:     "rm: sized F7 /6",
	IDIV:    "rm: sized F7 /7",
	CDQ:     ": wide 99",
	ROL:     "rm i8: sized C1 /0 | rm: sized D3 /0",
	ROR:     "rm i8: sized C1 /1 | rm: sized D3 /1",
	SHL:     "rm i8: sized C1 /4 | rm: sized D3 /4",
	SHR:     "rm i8: sized C1 /5 | rm: sized D3 /5",
	SAR:     "rm i8: sized C1 /7 | rm: sized D3 /7",
	BT:      "rm r: wide 0F A3 | rm i8: wide 0F BA /4",
	BTS:     "rm r: wide 0F AB | rm i8: wide 0F BA /5",
	BTR:     "rm r: wide 0F B3 | rm i8: wide 0F BA /6",
	BTC:     "rm r: wide 0F BB | rm i8: wide 0F BA /7",
	BSWAP:   "rr: wide 0F C8 +r",
	POPCNT:  "r rm: wide F3 0F B8",
	TZCNT:   "r rm: wide F3 0F BC",
	LZCNT:   "r rm: wide F3 0F BD",
	ANDN:    "r rv rm: vex wide 0F 38 F2",
	BLSR:    "rv rm: vex wide 0F 38 F3 /1",
	BLSI:    "rv rm: vex wide 0F 38 F3 /3",
	BZHI:    "r rm rv: vex wide 0F 38 F5",
	MULX:    "r rv rm: vex wide F2 0F 38 F6",
	SHLX:    "r rm rv: vex wide 66 0F 38 F7",
	SARX:    "r rm rv: vex wide F3 0F 38 F7",
	SHRX:    "r rm rv: vex wide F2 0F 38 F7",
	RORX:    "r rm i8: vex wide F2 0F 3A F0",

	PUSH:  "rr: 50 +r | m: FF /6 | s8: 6A | i32: 68",
	POP:   "rr: 58 +r | m: 8F /0",
	PUSHF: ": 9C",
	POPF:  ": 9D",
	CALL:  "rm: FF /2",
	JMP:   "rm: FF /4",
	RET:   ": C3 | i16: C2",
	LEAVE: ": C9",
	NOP:   ": 90",
	INT:   "i8: CD",
	INT3:  ": CC",
	UD2:   ": 0F 0B",

	LOCK:  ": F0",
	REP:   ": F3",
	SEGFS: ": 64",
	SEGGS: ": 65",
	MOVS:  ": sized A5",
	STOS:  ": sized AB",
	LODS:  ": sized AD",
	INS:   ": sized 6D",
	OUTS:  ": sized 6F",
	CLD:   ": FC",
	STD:   ": FD",

	VMOVS:        "x m: float F3 0F 10 | m x: float F3 0F 11",
	VMOVD:        "x rm: vex wide 66 0F 6E | rm x: vex wide 66 0F 7E",
	VMOVUPS:      "x xm: vex 0F 10 | m x: vex 0F 11",
	VMOVAPS:      "x xm: vex 0F 28 | m x: vex 0F 29",
	VADDS:        "x xv xm: float F3 0F 58",
	VMULS:        "x xv xm: float F3 0F 59",
	VSUBS:        "x xv xm: float F3 0F 5C",
	VDIVS:        "x xv xm: float F3 0F 5E",
	VMINS:        "x xv xm: float F3 0F 5D",
	VMAXS:        "x xv xm: float F3 0F 5F",
	VSQRTS:       "x xv xm: float F3 0F 51",
	VFMADD213S:   "x xv xm: vex wide 66 0F 38 A9",
	VFMADD231S:   "x xv xm: vex wide 66 0F 38 B9",
	VUCOMIS:      "x xm: float 0F 2E",
	VCVTS2S:      "x xv xm: float F3 0F 5A",
	VCVTSI2SS:    "x xv rm: vex wide F3 0F 2A",
	VCVTSI2SD:    "x xv rm: vex wide F2 0F 2A",
	VCVTTSS2SI:   "r xm: vex wide F3 0F 2C",
	VCVTTSD2SI:   "r xm: vex wide F2 0F 2C",
	VANDPS:       "x xv xm: vex 0F 54",
	VORPS:        "x xv xm: vex 0F 56",
	VXORPS:       "x xv xm: vex 0F 57",
	VPCMPEQB:     "x xv xm: vex 66 0F 74",
	VPMOVMSKB:    "r xm: vex 66 0F D7",
	VPBROADCASTB: "x xm: vex 66 0F 38 78",
	VPBROADCASTQ: "x xm: vex 66 0F 38 59",
	VPTEST:       "x xm: vex 66 0F 38 17",
	VZEROUPPER:   ": vex 0F 77",
	LDMXCSR:      "m: 0F AE /2",
	STMXCSR:      "m: 0F AE /3",
	FNINIT:       ": DB E3",

	SYSCALL:    ": 0F 05",
	IN:         ": sized ED",
	OUT:        ": sized EF",
	CPUID:      ": 0F A2",
	RDTSC:      ": 0F 31",
	RDTSCP:     ": 0F 01 F9",
	RDRAND:     "rr: wide 0F C7 /6",
	RDSEED:     "rr: wide 0F C7 /7",
	RDMSR:      ": 0F 32",
	WRMSR:      ": 0F 30",
	MOVFROMCR:  "rr r: 0F 20",
	MOVTOCR:    "r rr: 0F 22",
	MOVSEG:     "r rm: 8E",
	MOVFROMSEG: "rm r: 8C",
	SGDT:       "m: 0F 01 /0",
	SIDT:       "m: 0F 01 /1",
	LGDT:       "m: 0F 01 /2",
	LIDT:       "m: 0F 01 /3",
	LTR:        "rm: 0F 00 /3",
	INVLPG:     "m: 0F 01 /7",
	SWAPGS:     ": 0F 01 F8",
	IRETQ:      ": W CF",
	RETF:       ": wide CB",
	FXSAVE:     "m: wide 0F AE /0",
	FXRSTOR:    "m: wide 0F AE /1",
	XSAVE:      "m: wide 0F AE /4",
	XRSTOR:     "m: wide 0F AE /5",
	XGETBV:     ": 0F 01 D0",
	XSETBV:     ": 0F 01 D1",
	CLI:        ": FA",
	STI:        ": FB",
	HLT:        ": F4",
	PAUSE:      ": F3 90",
	LFENCE:     ": 0F AE E8",
	MFENCE:     ": 0F AE F0",
	SFENCE:     ": 0F AE F8",
	PREFETCHT0: "m: 0F 18 /1",
	PREFETCHW:  "m: 0F 0D /1",

	CMOVcc: "r rm: wide 0F 40",
	SETcc:  "rm: byte 0F 90 /0",
}
