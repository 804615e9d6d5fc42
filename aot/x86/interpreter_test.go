package x86_test

import (
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// An interpreter says what a program should do.
type interpreter struct {
	*program
	memory    []byte // from address abi.NullGuardSize
	functions []*ir.Func
}

// codeAddress is the address of the first function; the rest follow, a byte each.
const codeAddress = 1 << 30

// interpret returns the arena as the program leaves it.
func interpret(p *program) []byte {
	m := interpreter{program: p, memory: append([]byte(nil), p.initial...), functions: p.functions}
	m.run(p.functions[len(p.functions)-1], nil)
	return m.memory[:len(p.initial)]
}

func (m *interpreter) allocate(size int64) int64 {
	address := abi.NullGuardSize + int64(len(m.memory))
	m.memory = append(m.memory, make([]byte, size)...)
	return address
}

func (m *interpreter) bytes(address, size int64) []byte {
	return m.memory[address-abi.NullGuardSize:][:size]
}

func (m *interpreter) load(v *ir.Value, address int64) (bits int64) {
	for i, b := range m.bytes(address, v.AccessSize()) {
		bits |= int64(b) << (8 * i)
	}
	return v.Type.Normalize(v.Width.Extend(bits))
}

func (m *interpreter) store(v *ir.Value, address, bits int64) {
	for i := range v.AccessSize() {
		m.bytes(address+i, 1)[0] = byte(bits >> (8 * i))
	}
}

type activation struct {
	*interpreter
	values, arguments, results []int64
	slots                      map[*ir.Slot]int64
}

func (a *activation) value(v *ir.Value) int64 {
	switch v.Op {
	case ir.OpConst:
		return v.Int
	case ir.OpSlotAddress:
		return a.slots[v.Slot()] + v.Int
	case ir.OpAddress:
		for i, f := range a.functions {
			if f.Symbol == v.Symbol() {
				return codeAddress + int64(i)
			}
		}
		return abi.NullGuardSize + v.Int
	}
	return a.values[v.ID]
}

func (a *activation) all(values []*ir.Value) (bits []int64) {
	for _, v := range values {
		bits = append(bits, a.value(v))
	}
	return bits
}

// run returns f's results, or false if it throws.
func (m *interpreter) run(f *ir.Func, arguments []int64) ([]int64, bool) {
	defer func(top int) { m.memory = m.memory[:top] }(len(m.memory))
	a := activation{interpreter: m, values: make([]int64, f.NumValues()), arguments: arguments, slots: map[*ir.Slot]int64{}}
	for _, slot := range f.Slots {
		a.slots[slot] = m.allocate(int64(slot.Size))
	}
	for b := f.Blocks[0]; ; {
		threw, next := false, 0
		for i := 0; i < len(b.Values) && !threw; i++ {
			if threw = !a.step(b.Values[i]); threw && (b.Kind != ir.Invoke || i+1 < len(b.Values)) {
				return nil, false
			}
		}
		switch controls := a.all(b.Controls); {
		case threw:
			for next = 1; next < len(b.Succs) && b.Succs[next].Handles.Class == m.runtime.neverThrown; {
				next++
			}
			if next == len(b.Succs) {
				return nil, false
			}
		case b.Kind == ir.Return:
			return controls, true
		case b.Kind == ir.TailCall:
			return a.results, true
		case b.Kind == ir.Branch && controls[0] == 0:
			next = 1
		case b.Kind == ir.Switch && uint64(controls[0]) < uint64(len(b.Succs)-1):
			next = int(controls[0]) + 1
		}
		b = a.follow(b, next)
	}
}

func (a *activation) follow(from *ir.Block, successor int) *ir.Block {
	to, index := from.Succs[successor], from.PredIndex(successor)
	var incoming []int64
	for _, phi := range to.Phis() {
		incoming = append(incoming, a.value(phi.Args[index]))
	}
	for i, phi := range to.Phis() {
		a.values[phi.ID] = incoming[i]
	}
	return to
}

// step does v, and returns false if it throws.
func (a *activation) step(v *ir.Value) (ok bool) {
	if v.Op == ir.OpPhi {
		return true
	}
	x, result := append(a.all(v.Args), 0, 0, 0), &a.values[v.ID]
	switch v.Op {
	case ir.OpParam:
		*result = a.arguments[v.Int]
	case ir.OpResult:
		*result = a.results[v.Int]
	case ir.OpCaught:
		*result = firstCaughtWord + v.Int
	case ir.OpLoad:
		*result = a.load(v, x[0]+v.Int)
	case ir.OpStore:
		a.store(v, x[0]+v.Int, x[1])
	case ir.OpMove:
		copy(a.bytes(x[0], v.Int), a.bytes(x[1], v.Int))
	case ir.OpZero:
		clear(a.bytes(x[0], v.Int))
	case ir.OpCompareExchange:
		if *result = a.load(v, x[0]); *result == v.Type.Normalize(v.Width.Extend(x[1])) {
			a.store(v, x[0], x[2])
		}
	case ir.OpExchange:
		*result = a.load(v, x[0])
		a.store(v, x[0], x[1])
	case ir.OpExchangeAdd:
		*result = a.load(v, x[0])
		a.store(v, x[0], *result+x[1])
	case ir.OpStackAllocate:
		*result = a.allocate(x[0])
	case ir.OpFence, ir.OpKeepAlive:
	case ir.OpCheck:
		return x[0] == 0
	case ir.OpNullCheck:
		return x[0] >= abi.NullGuardSize
	case ir.OpCall:
		if x[0] < codeAddress {
			return v.Callee() == a.runtime.clobber
		}
		a.results, ok = a.run(a.functions[x[0]-codeAddress], x[1:])
		return ok
	default:
		// Only a NaN is not ok, and programs never look at which.
		*result, _ = ir.Evaluate(v, x[0], x[1], x[2])
	}
	return true
}
