package x86

import (
	"math/bits"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/aot/x86/simd"
	"github.com/redline/redline/ir"
)

// code is a function as machine instructions on variables, still in SSA form.
// Each stage fills in more of it. Everything is held by index in flat slices.
type code struct {
	function *ir.Func

	blocks       []block // hot before cold, and within each, forward edges point forward
	blockIndex   []int32 // by ir.Block.ID; negative for an unreachable block
	edges        []edge
	incoming     []int32 // indexes of edges; see block.predecessors
	loops        []loop  // loops[0] stands for no loop
	instructions []instruction
	variables    []variableState
	bindings     []binding
	moves        []move

	uses        []int32 // positions in instructions; see variableState.uses
	callsBefore []int32 // by position
	liveIns     []liveIn

	frame     frame
	sequencer sequencer
	work      []int32
}

func (c *code) reset(f *ir.Func) {
	c.function = f
	c.instructions, c.bindings, c.moves = c.instructions[:0], c.bindings[:0], c.moves[:0]
	c.variables = ir.Zeroed(c.variables, int(firstVirtual))
	for r := range c.variables {
		c.variables[r].register = asm.Register(r)
	}
	c.frame.reset(len(f.Slots))
}

// A span is a range of indexes into one of code's slices.
type span struct{ start, end int32 }

func (s span) isEmpty() bool { return s.start == s.end }

func within[T any](all []T, s span) []T { return all[s.start:s.end] }

type block struct {
	source       *ir.Block
	span              // of instructions
	successors   span // of edges, in the order of source.Succs
	predecessors span // of incoming
	loop         int32
	callFree     int32 // the last loop, in findCallingLoops, whose header reaches it without a call
	rank         int32 // its place in an order that leaves cold blocks where they branch off
	cold         bool
	early        bool // on a way through the function that may do without the whole frame
	extent       extent
	frequency    float32 // estimated runs for each call of the function
	liveIn       int32   // the head of a list in liveIns; it leaves out the block's phis
	entry, exit  registerFile
}

func (b *block) isPad() bool { return b.source.Handles != nil }

func (b *block) returns() bool { return b.source.Kind == ir.Return || b.source.Kind == ir.TailCall }

func (c *code) anyBlock(holds func(*block) bool) bool {
	for i := range c.blocks {
		if holds(&c.blocks[i]) {
			return true
		}
	}
	return false
}

type edge struct {
	from, to  int32
	phiIndex  int32 // which argument of the target's phis it carries
	frequency float32
	phis      span // of bindings
	moves     span
}

// A loop is a run of consecutive blocks, the first of which is its header. The
// cold blocks of a hot loop are not part of it.
type loop struct {
	span
	parent   int32
	hasInner bool
	// alwaysCalls holds if there is no way round it without a call.
	alwaysCalls bool
}

// A variable is a machine register below firstVirtual, and above that a value
// to be given one. Where a place is meant, a virtual variable stands for its
// home in the frame or for its constant, and a negative one for a stack argument.
type variable int32

const (
	// none shares its number with RAX, which no instruction names as an operand.
	none         variable = 0
	firstVirtual          = variable(asm.NoRegister)

	framePointer = variable(asm.RBP)
	stackPointer = variable(asm.RSP)
	// vectorScratch carries memory to memory, and cycleScratch breaks cycles of moves.
	vectorScratch = variable(asm.X15)
	cycleScratch  = variable(asm.X14)
	// callTarget is the one caller-saved register that carries no argument.
	callTarget = asm.R11
)

func (v variable) isVirtual() bool  { return v >= firstVirtual }
func (v variable) isRegister() bool { return uint32(v) < uint32(firstVirtual) }

func stackArgument(offset int32) variable { return variable(^offset) }

type variableState struct {
	constant *ir.Value // made anew wherever it is needed
	typ      ir.Type

	register  asm.Register // while allocating: where it is now, if in one
	definedIn asm.Register
	hint      asm.Register
	settled   bool     // a phi whose hint is the register it has
	feeds     variable // a phi or result that had best share its register

	block      int32
	definition int32 // position; for a phi, the one before its block
	uses       span  // of code.uses, in order
	nextUse    int32
	calls      float32 // the frequency of the calls that it lives across

	// Each of these is one more than the last block for which it held.
	liveIn, liveOut, liveInPad int32

	needsHome         bool
	storeAtDefinition bool
	storeCost         float32  // the frequency of the stores it needs otherwise
	web               variable // towards the representative of the variables that phis join
	home              variable // the variable whose word of the frame it shares
	offset            int32    // of that word, from RBP

	readers, writer int32 // for the sequencer
}

func (c *code) newVariable(t ir.Type) variable {
	c.variables = append(c.variables, variableState{
		typ: t, register: asm.NoRegister, definedIn: asm.NoRegister, hint: asm.NoRegister,
	})
	return variable(len(c.variables) - 1)
}

// isAllocated reports whether v is a value with a definition and a live range.
func (c *code) isAllocated(v variable) bool { return v.isVirtual() && c.variables[v].constant == nil }

// A binding sends a value to a register, a stack argument or a phi.
type binding struct{ value, place variable }

// A move copies a value between places.
type move struct {
	to, from variable
	typ      ir.Type
	kind     moveKind
}

// moveKind is zero for a plain copy.
type moveKind uint8

const (
	// spillMove stores a variable in its home, unless its definition does.
	spillMove moveKind = iota + 1
	swapMove
)

// A kind says how an instruction is emitted.
type kind uint8

const (
	plain       kind = iota // op, with operands as its shape says
	nothing                 // only defines or uses variables
	duplicate               // copies first to result
	nullCheck               // plain, until foldNullChecks finds it an access
	check                   // calls symbol if condition holds
	floatSelect             // moves source to result if condition holds
	divide
	call
	bulkMove
	bulkZero
	stackAllocate

	// These end a block.

	jump
	branch
	jumpTable
	leave
	tailCall
	trap
)

// A role is what stands as an operand of a plain instruction.
type role uint8

const (
	asResult role = iota + 1
	asFirst
	asSecond
	asSource
	asImmediate
)

type shape [3]role

type instructionFlags uint16

const (
	// tied instructions work in place: result starts as a copy of first.
	tied instructionFlags = 1 << iota
	// commutes lets first and source change places.
	commutes
	// mayBeLEA marks an addition whose flags nothing reads.
	mayBeLEA
	// needsRegister forbids reading source from its home.
	needsRegister
	// constrained instructions take their bindings in fixed places, destroy
	// clobbers, and give any result in resultRegister.
	constrained
	// flagsLive forbids the moves before the instruction to change the flags.
	flagsLive
	// ordered instructions have an effect, which no null check may pass.
	ordered
	// faults marks an access that serves as a null check.
	faults
	// unrelated marks a read that cannot depend on a null check of another variable.
	unrelated
	locked
	// zeroTest marks a comparison with zero of which only the zero flag is read.
	zeroTest
)

// The indexes of instruction.uses.
const (
	first = iota
	second
	base // the source itself, when that is not memory
	index
)

// An address is the constant part of a memory operand.
type address struct {
	symbol       *ir.Symbol
	displacement int32
	slot         int32 // one more than an index into frame.slots, or zero
	scale        uint8 // zero when the operand is not memory
}

// A source is a variable or a place in memory.
type source struct {
	address
	base, index variable
}

func (a *address) isMemory() bool { return a.scale != 0 }

func direct(v variable) source { return source{base: v} }

func indirect(v variable, displacement int32) source {
	return source{base: v, address: address{scale: 1, displacement: displacement}}
}

type instruction struct {
	address
	machine    *simd.Instruction // in place of op
	immediate  asm.Operand
	uses       [4]variable
	result     variable
	bindings   span
	clobbers   registerSet
	stackBytes int32 // of a call's arguments
	position   ir.Pos
	block      int32
	movesEnd   int32 // the moves before it start where the previous instruction's end
	flags      instructionFlags

	kind      kind
	op        asm.Op
	size      asm.Size
	shape     shape
	condition asm.Condition
	constant  byte // of machine
	inTry     bool // it is the throwing operation of an Invoke block

	registers      [4]asm.Register // of uses; NoRegister for one read from its home
	resultRegister asm.Register
}

// Float comparisons for equality must also look at the parity flag. Not turns each into the other.
const (
	floatEqual    asm.Condition = 0x20
	floatNotEqual asm.Condition = 0x21
)

type registerSet uint32

const (
	calleeSaved      registerSet = 1<<asm.RBX | 1<<asm.R12 | 1<<asm.R13 | 1<<asm.R14
	generalRegisters registerSet = 0xFFFF &^ (1<<asm.RSP | 1<<asm.RBP | 1<<asm.ThreadPointer)
	floatRegisters   registerSet = 0xFFFF0000 &^ (1<<vectorScratch | 1<<cycleScratch)
	callerSaved                  = (generalRegisters | floatRegisters) &^ calleeSaved
)

func registersFor(t ir.Type) registerSet {
	if t.IsInteger() {
		return generalRegisters
	}
	return floatRegisters
}

// only is the set of r alone, and empty for NoRegister.
func only(r asm.Register) registerSet { return 1 << r }

func (s registerSet) has(r asm.Register) bool { return s&only(r) != 0 }

func (s registerSet) count() int { return bits.OnesCount32(uint32(s)) }

// lowest is NoRegister for the empty set.
func (s registerSet) lowest() asm.Register { return asm.Register(bits.TrailingZeros32(uint32(s))) }

func (s registerSet) all(yield func(asm.Register) bool) {
	for ; s != 0 && yield(s.lowest()); s &= s - 1 {
	}
}

// A registerFile says what the registers hold at one point. A live variable
// that it does not list is in its home.
type registerFile struct {
	holds    [firstVirtual]variable
	occupied registerSet
	dirty    registerSet // those whose variable may not be in its home as well
}

func (f *registerFile) find(v variable) asm.Register {
	for r := range f.occupied.all {
		if f.holds[r] == v {
			return r
		}
	}
	return asm.NoRegister
}

func (f *registerFile) remove(r asm.Register) {
	f.occupied &^= only(r)
	f.dirty &^= only(r)
}

// placeOf is where v is while f holds.
func (f *registerFile) placeOf(v variable) variable {
	if r := f.find(v); r != asm.NoRegister {
		return variable(r)
	}
	return v
}
