package x86_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/ir"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first random program")
	seedCount = flag.Uint64("programs", 400, "how many random programs to run")
)

// TestRandomPrograms compares compiled code with an interpreter, on programs of
// any shape and with more live values than there are registers.
func TestRandomPrograms(t *testing.T) {
	const batch = 100
	for seed, end := *firstSeed, *firstSeed+*seedCount; seed < end; seed += batch {
		r := newRuntime()
		var programs []*program
		for i := seed; i < min(seed+batch, end); i++ {
			programs = append(programs, generate(r, i))
		}
		output, err := execute(t, programs)
		for i, p := range programs {
			var ok bool
			if output, ok = bytes.CutPrefix(output, interpret(p)); !ok {
				t.Fatalf("-seed %d -programs 1 differs (process: %v):\n%v", seed+uint64(i), err, p.functions)
			}
		}
	}
}

// The arena starts with a digest of all that a program has observed. Pointers
// go to anywhere in its first half, so accesses may reach a little past that.
const (
	arenaSize = 1024
	reach     = 128
)

var valueTypes = []ir.Type{ir.I32, ir.I64, ir.I32, ir.I64, ir.F32, ir.F64}

type generator struct {
	*rand.Rand
	*program
	*ir.Builder
	variables map[ir.Type][]ir.Variable
	pointers  []ir.Variable
	fuel      ir.Variable
	recent    []*ir.Value // usable in the current block
	callOdds  int
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func newGenerator(r *runtime, seed uint64) *generator {
	p := &program{runtime: r, arena: &ir.Symbol{Name: fmt.Sprint("arena", seed)}, initial: make([]byte, arenaSize)}
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 86)), program: p}
	for i := range p.initial {
		p.initial[i] = pick(g, 0, 0, 0xFF, 0x40, byte(g.Uint32()), byte(g.Uint32()))
	}
	return g
}

func generate(r *runtime, seed uint64) *program {
	g := newGenerator(r, seed)
	results := g.types(pick(g, 1, 3, ir.MaxResults))
	for i := range 1 + g.IntN(3) {
		signature := &ir.Signature{Params: g.types(pick(g, 3, 8, 30)), Results: results}
		g.function(&ir.Symbol{Name: fmt.Sprintf("f%d_%d", seed, i), Signature: signature}, pick(g, 1, 3, 8, 20))
	}
	return g.finish()
}

// finish adds a main function, which calls the last one.
func (g *generator) finish() *program {
	p := g.program
	g.begin(&ir.Symbol{Name: "main", Signature: &ir.Signature{}})
	g.Clause = &ir.Clause{}
	pad := g.NewPad(g.Clause)
	g.call(p.functions[len(p.functions)-1].Symbol)
	g.observeAll()
	g.Return()
	g.Block, g.Clause, g.recent = pad, nil, nil
	g.observeAll()
	g.Return()
	p.functions = append(p.functions, g.Finish())
	return p
}

func (g *generator) types(most int) []ir.Type {
	types := make([]ir.Type, g.IntN(most+1))
	for i := range types {
		types[i] = pick(g, valueTypes...)
	}
	return types
}

func (g *generator) begin(symbol *ir.Symbol) {
	g.Builder, g.variables, g.pointers, g.recent = ir.NewBuilder(symbol), map[ir.Type][]ir.Variable{}, nil, nil
	g.callOdds = pick(g, 1, 4, 1000)
	declare := func(value *ir.Value) {
		variable := g.NewVariable(value.Type)
		g.variables[value.Type] = append(g.variables[value.Type], variable)
		g.Set(variable, value)
	}
	for _, parameter := range g.Params() {
		declare(parameter)
	}
	for _, t := range append(g.types(pick(g, 0, 10, 50)), valueTypes[2:]...) {
		declare(pick(g, g.constant(t), g.Load(t, ir.Whole, g.Func.Address(g.arena, 8), g.Int64N(reach), 0)))
	}
	for range 1 + g.IntN(3) {
		pointer := g.Func.Address(g.arena, 8+8*g.Int64N(32))
		switch g.IntN(8) {
		case 0, 1:
			pointer = g.Func.SlotAddress(g.Func.NewSlot(pick[int32](g, 512, 512, 9000), 16), 0)
			g.Move(pointer, g.Func.Address(g.arena, 8), 512)
		case 2:
			pointer = g.Emit(ir.OpStackAllocate, ir.I64, g.Func.Const(ir.I64, pick[int64](g, 513, 20000)))
			g.Zero(pointer, 512)
		}
		g.pointers = append(g.pointers, g.NewVariable(ir.I64))
		g.Set(g.pointers[len(g.pointers)-1], pointer)
	}
	g.fuel = g.NewVariable(ir.I32)
	g.Set(g.fuel, g.Func.Const(ir.I32, 8))
}

// function makes blocks that go anywhere. Each way back uses up fuel.
func (g *generator) function(symbol *ir.Symbol, size int) {
	g.begin(symbol)
	blocks, clauses := make([]*ir.Block, size+1), []*ir.Clause{nil}
	for i := range blocks {
		blocks[i] = g.Func.NewBlock()
		blocks[i].Cold = g.oneIn(8)
	}
	for range pick(g, 0, 0, 1, 2) {
		quick, rest := g.Func.NewBlock(), g.Func.NewBlock()
		g.Branch(g.rarely(), quick, rest)
		g.Block = quick
		g.statement()
		g.Return(g.expressions(symbol.Signature.Results)...)
		g.Block, g.recent = rest, nil
	}
	g.Jump(blocks[0])
	for range pick(g, 0, 0, 1, 3) {
		clause := &ir.Clause{Outer: pick(g, clauses...), Class: pick(g, nil, nil, g.runtime.neverThrown)}
		g.Block, g.recent = g.NewPad(clause), nil
		g.recent = append(g.recent, g.Caught(g.IntN(ir.PadWords)), g.Caught(g.IntN(ir.PadWords)))
		g.Clause = clause.Outer
		g.statements()
		g.repeat(pick(g, blocks...), blocks[size])
		clauses = append(clauses, clause)
	}
	for i, b := range blocks[:size] {
		g.Block, g.recent = b, nil
		if g.oneIn(2) {
			g.Clause = pick(g, clauses...)
		}
		g.statements()
		later := func() *ir.Block { return blocks[min(i+1+pick(g, 0, 0, 1, 1, 2, g.IntN(size)), size)] }
		switch g.IntN(9) {
		case 0, 1:
			g.Jump(later())
		case 2, 3:
			g.repeat(blocks[max(i-g.IntN(4), 0)], later())
		case 4:
			g.Switch(g.Emit(ir.OpAnd, ir.I32, g.expression(ir.I32, 2), g.Func.Const(ir.I32, pick[int64](g, 3, 7, -0x7FFFFFFD))),
				later(), []*ir.Block{later(), later(), later(), later()})
		default:
			g.Branch(g.condition(2), later(), later())
		}
	}
	g.Block, g.Clause, g.recent = blocks[size], nil, nil
	g.observeAll()
	if len(g.functions) > 0 && g.oneIn(3) {
		callee := pick(g, g.functions...).Symbol
		g.TailCall(callee.Signature, g.target(callee), g.expressions(callee.Signature.Params)...)
	} else {
		g.Return(g.expressions(symbol.Signature.Results)...)
	}
	g.functions = append(g.functions, g.Finish())
}

func (g *generator) repeat(again, done *ir.Block) {
	fuel := g.Emit(ir.OpAdd, ir.I32, g.Get(g.fuel), g.Func.Const(ir.I32, -1))
	g.Set(g.fuel, fuel)
	g.Branch(g.Emit(ir.OpLt, ir.I32, g.Func.Const(ir.I32, 0), fuel), again, done)
}

func (g *generator) statements() {
	for range g.IntN(pick(g, 2, 6, 12)) {
		g.statement()
	}
}

func (g *generator) assign(value *ir.Value) { g.Set(pick(g, g.variables[value.Type]...), value) }

func (g *generator) statement() {
	t, integer := pick(g, valueTypes...), pick(g, ir.I32, ir.I64)
	switch choice := g.IntN(24); {
	case choice < 3 && g.oneIn(g.callOdds):
		if len(g.functions) > 0 && g.oneIn(2) {
			g.call(pick(g, g.functions...).Symbol)
		} else {
			g.Call(g.runtime.clobber)
		}
	case choice == 3:
		g.slowPath()
	case choice == 4:
		g.observe(g.expression(t, 3))
	case choice == 5:
		g.Store(g.width(t), g.address(), g.Int64N(reach), g.withoutNaN(g.expression(t, 2)), 0)
	case choice == 6:
		address, offset, width, flags := g.address(), g.Int64N(reach), g.width(integer), pick(g, 0, ir.Volatile)
		old := g.Load(integer, width, address, offset, flags)
		op := pick(g, ir.OpAdd, ir.OpSub, ir.OpAnd, ir.OpOr, ir.OpXor)
		g.Store(width, address, offset, g.Emit(op, integer, old, g.expression(integer, 1)), flags)
	case choice == 7:
		g.guardedAccess(t)
	case choice == 8:
		g.checkedArithmetic(integer)
	case choice == 9 && g.oneIn(2):
		g.Check(g.rarely(), g.runtime.throw)
	case choice == 10:
		g.rareStatement(integer)
	case choice == 11:
		x, y := pick(g, g.variables[t]...), pick(g, g.variables[t]...)
		old := g.Get(x)
		g.Set(x, g.Get(y))
		g.Set(y, old)
	default:
		g.assign(g.expression(t, g.IntN(4)))
	}
}

func (g *generator) slowPath() {
	slow, join, known := g.Func.NewBlock(), g.Func.NewBlock(), len(g.recent)
	slow.Cold = g.oneIn(2)
	g.Branch(g.condition(1), slow, join)
	g.Block = slow
	if g.oneIn(12) {
		g.Call(g.runtime.throw)
	} else {
		g.Call(g.runtime.clobber)
		g.statement()
		g.Jump(join)
	}
	g.Block, g.recent = join, g.recent[:min(known, len(g.recent))]
}

func (g *generator) guardedAccess(t ir.Type) {
	pointer := g.Emit(ir.OpSelect, ir.I64, g.rarely(), g.Func.Const(ir.I64, 0), g.address())
	stored := g.withoutNaN(g.expression(t, 1))
	g.NullCheck(pointer)
	switch g.IntN(4) {
	case 0:
		g.Store(g.width(t), pointer, g.Int64N(reach), stored, 0)
	case 1:
		length := g.Load(ir.I32, ir.Whole, pointer, 8, 0)
		g.assign(stored)
		g.Check(g.Emit(ir.OpEq, ir.I32, length, g.expression(ir.I32, 0)), g.runtime.throw)
	case 2:
		early := g.Load(t, g.width(t), pointer, g.Int64N(reach), 0)
		g.assign(g.Emit(ir.OpAdd, t, g.Load(t, ir.Whole, g.Offset(pointer, 8), 0, 0), early))
	}
}

func (g *generator) checkedArithmetic(t ir.Type) {
	pair := pick(g, [2]ir.Op{ir.OpAddOverflows, ir.OpAdd}, [2]ir.Op{ir.OpAddOverflowsU, ir.OpAdd},
		[2]ir.Op{ir.OpSubOverflows, ir.OpSub}, [2]ir.Op{ir.OpMulOverflows, ir.OpMul}, [2]ir.Op{ir.OpMulOverflowsU, ir.OpMul})
	x, y := g.expression(t, 1), g.Extend(t, ir.Uint8, g.expression(t, 1))
	if g.oneIn(3) {
		g.assign(g.Emit(pair[1], t, x, y))
	}
	g.Check(g.Emit(pair[0], ir.I32, x, y), g.runtime.throw)
	g.assign(g.Emit(pair[1], t, x, y))
}

func (g *generator) rareStatement(t ir.Type) {
	aligned := g.Get(pick(g, g.pointers...))
	switch g.IntN(7) {
	case 0:
		g.Zero(g.address(), g.Int64N(40))
	case 1:
		g.Move(g.Func.Address(g.arena, arenaSize-reach), g.address(), g.Int64N(reach))
	case 2:
		g.assign(g.Atomic(pick(g, ir.OpExchange, ir.OpExchangeAdd), t, g.width(t), aligned, g.expression(t, 1)))
	case 3:
		expected := pick(g, g.expression(t, 1), g.Load(t, ir.Whole, aligned, 0, 0))
		g.assign(g.Atomic(ir.OpCompareExchange, t, g.width(t), aligned, expected, g.expression(t, 1)))
	case 4:
		g.Emit(ir.OpFence, ir.Void)
		g.Emit(ir.OpKeepAlive, ir.Void, g.expression(ir.I64, 0))
	case 5:
		g.Set(pick(g, g.pointers...), aligned)
	case 6:
		grown := g.Emit(ir.OpStackAllocate, ir.I64, g.Func.Const(ir.I64, 520))
		g.Move(grown, g.Func.Address(g.arena, 8), 519)
		g.Set(pick(g, g.pointers...), grown)
	}
}

// target is the address of callee, at times by way of a slot.
func (g *generator) target(callee *ir.Symbol) *ir.Value {
	address := g.Func.Address(callee, 0)
	if g.oneIn(2) {
		return address
	}
	slot := g.Func.SlotAddress(g.Func.NewSlot(8, 8), 0)
	g.Store(ir.Whole, slot, 0, address, 0)
	return g.Load(ir.I64, ir.Whole, slot, 0, 0)
}

func (g *generator) call(callee *ir.Symbol) {
	arguments := g.expressions(callee.Signature.Params)
	for _, result := range g.CallIndirect(callee.Signature, g.target(callee), arguments...) {
		g.assign(result)
	}
}

func (g *generator) observe(value *ir.Value) {
	if value.Type.IsFloat() {
		value = g.Emit(ir.OpBitcast, sameSize(value.Type), g.withoutNaN(value))
	}
	if value.Type == ir.I32 {
		value = g.Extend(ir.I64, ir.Uint32, value)
	}
	digest := g.Func.Address(g.arena, 0)
	mixed := g.Emit(ir.OpMul, ir.I64, g.Load(ir.I64, ir.Whole, digest, 0, 0), g.Func.Const(ir.I64, 1000003))
	g.Store(ir.Whole, digest, 0, g.Emit(ir.OpAdd, ir.I64, mixed, value), 0)
}

func (g *generator) observeAll() {
	for _, t := range valueTypes[2:] {
		for _, variable := range g.variables[t] {
			if !g.oneIn(5) {
				g.observe(g.Get(variable))
			}
		}
	}
}
