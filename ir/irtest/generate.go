package irtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/redline/redline/ir"
)

// Generate makes a program whose last function takes (I32, I64, I64) and always
// ends. The first two are numbers, and the third is null or points at 32 bytes.
// The Family of an indirect call is a *[]*ir.Symbol.
func Generate(seed uint64) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), program: &Program{}}
	function := func(name string, flags ir.SymbolFlags, params []ir.Type, results ...ir.Type) *ir.Symbol {
		return &ir.Symbol{Name: name, Flags: flags, Signature: &ir.Signature{Params: params, Results: results}}
	}
	g.print = function("print", ir.NoThrow, []ir.Type{ir.I32, ir.I64})
	g.resume = function("resume", ir.NoReturn, slices.Repeat([]ir.Type{ir.I64}, ir.PadWords))
	g.allocate = function("allocate", ir.Allocates, []ir.Type{ir.I64}, ir.I64)
	g.failures = []*ir.Symbol{function("this", ir.NoReturn, nil), function("that", ir.NoReturn, nil)}
	g.data = []*ir.Symbol{{Name: "near"}, {Name: "far"}}
	count := 1 + g.IntN(4)
	for i := range count {
		flags := pick(g, 0, 0, ir.PreferInline, ir.PreferInline, ir.AlwaysInline, ir.NoInline)
		g.function(function(fmt.Sprint("f", i), flags, []ir.Type{ir.I32, ir.I64, ir.I64}, ir.I32, ir.I64))
	}
	return g.program
}

const objectSize = 32

type generator struct {
	*rand.Rand
	*ir.Builder
	program                 *Program
	print, resume, allocate *ir.Symbol
	failures, data          []*ir.Symbol

	numbers  map[ir.Type][]ir.Variable
	counters []ir.Variable // of the loops around the current point
	pointers []ir.Variable
	slots    []*ir.Slot
	exits    []*ir.Block // later places that the current point may jump to
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) function(symbol *ir.Symbol) {
	g.Builder = ir.NewBuilder(symbol)
	g.numbers, g.pointers, g.slots = map[ir.Type][]ir.Variable{}, nil, nil
	for range 3 {
		for i, t := range []ir.Type{ir.I32, ir.I64} {
			g.numbers[t] = append(g.numbers[t], g.NewVariable(t))
			g.Set(g.numbers[t][len(g.numbers[t])-1], pick(g, g.Params()[i], g.constant(t)))
		}
		g.slots = append(g.slots, g.Func.NewSlot(objectSize, 8))
		g.Zero(g.Func.SlotAddress(g.slots[len(g.slots)-1], 0), objectSize)
	}
	for range 2 {
		g.pointers = append(g.pointers, g.NewVariable(ir.I64))
		g.Set(g.pointers[len(g.pointers)-1], pick(g, g.Params()[2], g.Func.Address(pick(g, g.data...), 0)))
	}
	g.statements(g.IntN(4))
	g.Return(g.number(ir.I32, 2), g.number(ir.I64, 2))
	g.program.Funcs = append(g.program.Funcs, g.Finish())
}

func (g *generator) constant(t ir.Type) *ir.Value {
	if g.IntN(3) > 0 {
		return g.Func.Const(t, g.Int64N(9)-2)
	}
	return g.Func.Const(t, pick(g, 255, 31, 32, 64, 128, 65535, math.MaxInt32, math.MaxUint32, t.Least(), ^t.Least(), t.Least()+1, ^t.Least()-1, g.Int64()>>g.IntN(64)))
}

func (g *generator) width(t ir.Type) ir.Width {
	if w := ir.Width(g.IntN(12)); w <= ir.Uint32 && w.Size(t) < t.Size() {
		return w
	}
	return ir.Whole
}

func (g *generator) pointer() *ir.Value {
	switch g.IntN(8) {
	case 0:
		return g.Func.Address(pick(g, g.data...), 8*g.Int64N(2))
	case 1, 2, 3:
		return g.Func.SlotAddress(pick(g, g.slots...), 0)
	}
	return g.Get(pick(g, g.pointers...))
}

// place gives an address and an offset from it with room for size bytes.
func (g *generator) place(size int32) (*ir.Value, int64) {
	address := g.pointer()
	g.NullCheck(address)
	if g.IntN(8) == 0 {
		return address, g.Int64N(objectSize - int64(size) + 1)
	}
	return address, int64(size) * g.Int64N(max(16/int64(size), 1))
}

func (g *generator) condition(depth int) *ir.Value {
	t := pick(g, ir.I32, ir.I32, ir.I32, ir.I64)
	switch g.IntN(12) {
	case 0:
		return g.Emit(pick(g, ir.OpEq, ir.OpNe), ir.I32, g.Get(pick(g, g.pointers...)), g.Func.Const(ir.I64, 0))
	case 1:
		return g.Emit(ir.OpAddOverflows+ir.Op(g.IntN(5)), ir.I32, g.number(t, depth), g.number(t, depth))
	case 2:
		return g.number(ir.I32, depth)
	}
	return g.Emit(ir.OpEq+ir.Op(g.IntN(6)), ir.I32, g.number(t, g.IntN(depth+1)), g.number(t, g.IntN(depth+1)))
}

func (g *generator) number(t ir.Type, depth int) *ir.Value {
	if g.Pos.Offset++; depth == 0 {
		if choice := g.IntN(6); choice < 2 {
			return g.constant(t)
		} else if choice < 4 && t == ir.I32 && len(g.counters) > 0 {
			return g.Get(pick(g, g.counters...))
		}
		return g.Get(pick(g, g.numbers[t]...))
	}
	operand := func(t ir.Type) *ir.Value { return g.number(t, g.IntN(depth)) }
	switch g.IntN(14) {
	case 0, 1, 2:
		width := g.width(t)
		address, offset := g.place(width.Size(t))
		return g.Load(t, width, address, offset, 0)
	case 3:
		return g.Emit(ir.OpShl+ir.Op(g.IntN(4)), t, operand(t), operand(ir.I32))
	case 4:
		return g.Emit(pick(g, ir.OpNeg, ir.OpNot, ir.OpPopCount, ir.OpLeadingZeros, ir.OpByteSwap), t, operand(t))
	case 5:
		x, y := operand(t), operand(t)
		g.Check(g.Emit(ir.OpEq, ir.I32, y, g.Func.Const(t, 0)), g.failures[0])
		g.Check(g.Emit(ir.OpEq, ir.I32, y, g.Func.Const(t, -1)), g.failures[1])
		return g.Emit(ir.OpDiv+ir.Op(g.IntN(4)), t, x, y)
	case 6:
		return g.Extend(t, ir.Int8+ir.Width(g.IntN(6)), operand(pick(g, ir.I32, ir.I64)))
	case 7:
		return g.Extend(t, pick(g, ir.Int32, ir.Uint32), g.condition(depth-1))
	case 8:
		return g.Emit(ir.OpSelect, t, g.condition(depth-1), operand(t), operand(t))
	case 9, 10:
		return g.Emit(ir.OpAdd, t, operand(t), g.constant(t))
	}
	return g.Emit(pick(g, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor), t, operand(t), operand(t))
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(4) {
		if g.Pos.Offset++; depth > 0 && g.IntN(2) == 0 {
			pick(g, g.choice, g.choice, g.choice, g.loop, g.loop, g.try, g.tangle)(depth - 1)
		} else {
			g.simpleStatement()
		}
	}
}

func (g *generator) simpleStatement() {
	t := pick(g, ir.I32, ir.I32, ir.I64)
	switch g.IntN(16) {
	case 0, 1, 2:
		width, value := g.width(t), g.number(t, 1)
		address, offset := g.place(width.Size(t))
		g.Store(width, address, offset, value, 0)
	case 3:
		address, offset := g.place(12)
		g.Zero(g.Offset(address, offset), 1+g.Int64N(12))
	case 4:
		slots, offset := g.Perm(len(g.slots)), g.Int64N(9)
		other := pick(g, g.Func.SlotAddress(g.slots[slots[1]], 0), g.Func.Address(g.data[0], 0))
		pair := []*ir.Value{g.Func.SlotAddress(g.slots[slots[0]], offset), g.Offset(other, pick(g, offset, 0))}
		first := g.IntN(2)
		g.Move(pair[first], pair[1-first], pick(g, 8, 16, 24, 1+g.Int64N(24)))
	case 5, 6:
		g.Call(g.print, g.number(ir.I32, 1), g.number(ir.I64, 1))
	case 7:
		g.Check(g.condition(1), pick(g, g.failures...))
	case 8:
		pointer := g.pointer()
		if choice := g.IntN(6); choice == 0 {
			pointer = g.Func.Const(ir.I64, 0)
		} else if choice < 3 {
			pointer = g.Call(g.allocate, g.Func.Const(ir.I64, 7))[0]
			pointer = pick(g, pointer, g.Offset(pointer, 8))
			// The first word of an object never changes, so keep clear of it.
			pointer = g.Offset(pointer, 8)
		}
		g.Set(pick(g, g.pointers...), pointer)
	case 9, 10, 11:
		if len(g.program.Funcs) > 0 {
			family := []*ir.Symbol{pick(g, g.program.Funcs...).Symbol, pick(g, g.program.Funcs...).Symbol}
			signature, target := *family[0].Signature, g.Func.Address(family[0], 0)
			if signature.Family = &family; g.IntN(4) == 0 {
				target = g.Emit(ir.OpSelect, ir.I64, g.condition(1), target, g.Func.Address(pick(g, g.program.Funcs...).Symbol, 0))
			}
			results := g.CallIndirect(&signature, target, g.number(ir.I32, 0), g.number(ir.I64, 0), g.pointer())
			g.Set(pick(g, g.numbers[ir.I32]...), results[0])
			g.Set(pick(g, g.numbers[ir.I64]...), results[1])
		}
	case 12:
		if len(g.exits) > 0 {
			next := g.Func.NewBlock()
			g.Branch(g.condition(1), pick(g, g.exits...), next)
			g.Block = next
		}
	default:
		g.Set(pick(g, g.numbers[t]...), g.number(t, g.IntN(3)))
	}
}

// fill writes statements into block, which then goes on to next.
func (g *generator) fill(block, next *ir.Block, depth int) {
	g.Block, g.exits = block, append(g.exits, next)
	if g.IntN(5) > 0 {
		g.statements(depth)
	}
	g.Jump(next)
	g.Block, g.exits = next, g.exits[:len(g.exits)-1]
}

func (g *generator) choice(depth int) {
	yes, no, end := g.Func.NewBlock(), g.Func.NewBlock(), g.Func.NewBlock()
	if g.IntN(6) == 0 {
		g.Switch(g.number(ir.I32, 1), pick(g, end, no), []*ir.Block{yes, pick(g, no, yes), end, yes})
	} else {
		g.Branch(g.condition(1), yes, pick(g, no, end))
	}
	g.fill(yes, end, depth)
	g.fill(no, end, depth)
}

// loop counts up or down toward a limit. A second counter ends it in any case.
func (g *generator) loop(depth int) {
	counter, fuel := g.NewVariable(ir.I32), g.NewVariable(ir.I32)
	header, body, step, end := g.Func.NewBlock(), g.Func.NewBlock(), g.Func.NewBlock(), g.Func.NewBlock()
	g.Set(counter, g.number(ir.I32, 0))
	g.Set(fuel, g.Func.Const(ir.I32, 4))
	limit, stride := g.number(ir.I32, 0), pick[int64](g, 1, 1, 1, 2, -1, -1)
	g.Jump(header)
	g.Block = header
	sides := []*ir.Value{g.Get(counter), limit}
	if stride < 0 {
		sides = []*ir.Value{limit, g.Get(counter)}
	}
	more := g.Emit(pick(g, ir.OpLt, ir.OpLt, ir.OpLe, ir.OpLtU, ir.OpNe), ir.I32, sides...)
	if g.IntN(3) == 0 {
		g.Branch(g.Emit(ir.OpEq, ir.I32, more, g.Func.Const(ir.I32, 0)), end, body)
	} else {
		g.Branch(more, body, end)
	}
	increment := pick(g, g.Func.Const(ir.I32, stride), g.Func.Const(ir.I32, stride), g.Params()[0])
	g.counters, g.exits = append(g.counters, counter), append(g.exits, end)
	g.Block = body
	for range g.IntN(3) {
		index := g.Emit(pick(g, ir.OpAdd, ir.OpSub), ir.I32, g.Get(counter), pick(g, g.Func.Const(ir.I32, 0), g.number(ir.I32, 0)))
		g.Check(g.Emit(ir.OpLeU, ir.I32, g.number(ir.I32, g.IntN(2)), index), g.failures[0])
	}
	g.fill(g.Block, step, depth)
	g.counters, g.exits = g.counters[:len(g.counters)-1], g.exits[:len(g.exits)-1]
	g.Set(counter, g.Emit(ir.OpAdd, ir.I32, g.Get(counter), increment))
	g.burn(fuel, header, end)
	g.Block = end
}

func (g *generator) burn(fuel ir.Variable, again, end *ir.Block) {
	g.Set(fuel, g.Emit(ir.OpSub, ir.I32, g.Get(fuel), g.Func.Const(ir.I32, 1)))
	g.Branch(g.Get(fuel), again, end)
}

// tangle makes a cycle with two ways in.
func (g *generator) tangle(depth int) {
	fuel := g.NewVariable(ir.I32)
	first, second, step, end := g.Func.NewBlock(), g.Func.NewBlock(), g.Func.NewBlock(), g.Func.NewBlock()
	g.Set(fuel, g.Func.Const(ir.I32, 3))
	g.Branch(g.condition(1), first, second)
	g.fill(first, second, depth)
	g.fill(second, step, depth)
	g.burn(fuel, first, end)
	g.Block = end
}

func (g *generator) try(depth int) {
	clause := &ir.Clause{Kind: pick(g, ir.Catch, ir.Catch, ir.Finally), Outer: g.Clause}
	if clause.Kind == ir.Catch {
		clause.Class = pick(g, nil, g.failures[0], g.failures[1])
	}
	pad, end := g.NewPad(clause), g.Func.NewBlock()
	g.Clause = clause
	g.fill(g.Block, end, depth)
	g.Clause, g.Block = clause.Outer, pad
	if words := []*ir.Value{g.Caught(0), g.Caught(1), g.Caught(2), g.Caught(3)}; clause.Kind == ir.Finally {
		if g.IntN(3) > 0 {
			g.statements(depth)
		}
		g.Call(g.resume, words...)
	} else {
		g.fill(pad, end, depth)
	}
	g.Block = end
}
