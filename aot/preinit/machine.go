package preinit

import (
	"slices"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// Limits on one constructor, which keep builds quick and images small.
const (
	maxSteps     = 100_000
	maxCallDepth = 32
	maxBytes     = 32 << 10
)

// A machine evaluates IR over memory whose addresses are not known yet. It
// gives up at anything that would throw, or that depends on when it runs.
type machine struct {
	*Evaluator
	name    string
	running []*types.Type // the last is the one being initialised
	own     map[*types.Field]*block
	known   map[*ir.Symbol]*block

	steps, depth, allocated, frozen int
}

// A value is a number, or that many bytes into base, or a vector. Vectors are only moved about.
type value struct {
	bits   int64
	base   *block
	vector *ir.VectorBytes
}

func (e *Evaluator) newMachine(name string, running []*types.Type) *machine {
	return &machine{Evaluator: e, name: name, running: running, own: map[*types.Field]*block{}, known: map[*ir.Symbol]*block{}}
}

type givingUp struct{}

func require(condition bool) {
	if !condition {
		panic(givingUp{})
	}
}

func (m *machine) attempt(work func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil, givingUp, *types.LoadError:
		default:
			panic(cause)
		}
	}()
	work()
}

func (m *machine) call(callee *ir.Symbol, args []value) []value {
	require(symbols.IsManaged(callee) && !callee.Has(ir.NoReturn|ir.NoOptimize))
	switch origin := callee.Origin.(type) {
	case symbols.Dispatch:
		require(args[0].base != nil && args[0].base.object != nil)
		return m.call(m.table.Entry(args[0].base.object, origin.Method), args)
	case symbols.Method:
		if results, ok := m.callHelper(m.table.HelperName(origin.MethodDef), args); ok {
			return results
		}
	}
	return m.run(m.body(callee), args)
}

// callHelper stands in for the helpers that go below the red line.
func (m *machine) callHelper(helper symbols.Helper, args []value) ([]value, bool) {
	switch helper {
	case symbols.NewObject:
		t := originOf[symbols.Descriptor](args[0]).Type
		require(canFreeze(t))
		size := t.Layout().Size
		if t.IsValueType() {
			size = abi.FieldsOffset + t.Storage().Size
		}
		return m.allocate(t, int64(size)), true
	case symbols.NewVector:
		t, length := originOf[symbols.Descriptor](args[0]).Type, args[1].bits
		require(length == 0 || 0 < length && length < maxBytes && t.Elem.Storage().References == nil)
		vector := m.allocate(t, abi.ArrayDataOffset+length*int64(t.ComponentSize()))
		vector[0].base.store(abi.LengthOffset, 4, args[1])
		return vector, true
	case symbols.EnsureInitialized:
		t := originOf[symbols.ClassInit](args[0]).Type
		require(t == m.running[len(m.running)-1] || m.statics(t, m.running) != nil)
		return nil, true
	case symbols.CopyBytes, symbols.MoveReferences:
		move(args[0], args[1], args[2].bits)
		return nil, true
	}
	return nil, false
}

func originOf[T any](v value) T {
	require(v.base != nil && v.base.symbol != nil && v.bits == 0)
	origin, ok := v.base.symbol.Origin.(T)
	require(ok)
	return origin
}

func (m *machine) allocate(t *types.Type, size int64) []value {
	m.allocated += int(size)
	require(m.allocated <= maxBytes)
	b := newBlock(int(size+7) &^ 7)
	b.object = t
	return []value{{base: b}}
}

// A frame is one activation of a function.
type frame struct {
	*machine
	args    []value
	values  []value // by ID
	slots   map[*ir.Slot]*block
	results []value // of the latest call
}

func (m *machine) run(f *ir.Func, args []value) []value {
	m.depth++
	defer func() { m.depth-- }()
	require(m.depth <= maxCallDepth && len(args) == len(f.Symbol.Signature.Params))
	fr := &frame{machine: m, args: args, values: make([]value, f.NumValues()), slots: map[*ir.Slot]*block{}}
	for block, edge := f.Blocks[0], 0; ; {
		m.steps += len(block.Values) + 1
		require(m.steps <= maxSteps)
		fr.runBlock(block, edge)
		successor := 0
		switch block.Kind {
		case ir.Return:
			return fr.getAll(block.Controls)
		case ir.TailCall:
			return fr.results
		case ir.Branch:
			if fr.number(block.Controls[0]) == 0 {
				successor = 1
			}
		case ir.Switch:
			if index := int(uint32(fr.number(block.Controls[0]))) + 1; index < len(block.Succs) {
				successor = index
			}
		default:
			require(block.Kind != ir.Unreachable)
		}
		block, edge = block.Succs[successor], block.PredIndex(successor)
	}
}

// runBlock runs the values of a block that was entered from its predecessor number edge.
func (fr *frame) runBlock(block *ir.Block, edge int) {
	phis := block.Phis()
	incoming := make([]value, len(phis))
	for i, phi := range phis {
		incoming[i] = fr.get(phi.Args[edge])
	}
	for i, phi := range phis {
		fr.values[phi.ID] = incoming[i]
	}
	for _, v := range block.Values[len(phis):] {
		fr.values[v.ID] = fr.execute(v)
	}
}

func (fr *frame) get(v *ir.Value) value {
	switch v.Op {
	case ir.OpConst:
		if v.Type.IsVector() {
			return value{vector: new(v.Bytes())}
		}
		return value{bits: v.Int}
	case ir.OpAddress:
		return value{bits: v.Int, base: fr.blockOf(v.Symbol())}
	case ir.OpSlotAddress:
		slot := v.Aux.(*ir.Slot)
		if fr.slots[slot] == nil {
			require(slot.Size <= maxBytes)
			fr.slots[slot] = newBlock(int(slot.Size))
		}
		return value{bits: v.Int, base: fr.slots[slot]}
	}
	return fr.values[v.ID]
}

func (fr *frame) getAll(list []*ir.Value) []value {
	values := make([]value, len(list))
	for i, v := range list {
		values[i] = fr.get(v)
	}
	return values
}

func (fr *frame) number(v *ir.Value) int64 {
	n := fr.get(v)
	require(n.base == nil)
	return n.bits
}

func (fr *frame) execute(v *ir.Value) value {
	switch v.Op {
	case ir.OpParam:
		return fr.args[v.Int]
	case ir.OpResult:
		return fr.results[v.Int]
	case ir.OpCall:
		target := fr.get(v.Args[0])
		require(target.base != nil && target.base.symbol != nil && target.base.symbol.Signature != nil)
		fr.results = fr.call(target.base.symbol, fr.getAll(v.Args[1:]))
	case ir.OpCheck:
		require(fr.number(v.Args[0]) == 0)
	case ir.OpNullCheck:
		require(fr.get(v.Args[0]).base != nil)
	case ir.OpKeepAlive:
	case ir.OpLoad:
		return fr.load(v, fr.get(v.Args[0]))
	case ir.OpStore:
		address, stored := fr.get(v.Args[0]), v.Args[1]
		address.base.store(address.bits+v.Int, int64(v.Width.Size(stored.Type)), fr.get(stored))
	case ir.OpMove:
		move(fr.get(v.Args[0]), fr.get(v.Args[1]), v.Int)
	case ir.OpZero:
		address := fr.get(v.Args[0])
		clear(address.base.overwrite(address.bits, v.Int))
	default:
		require(v.Op.IsPure() && len(v.Args) > 0)
		return compute(v, fr.getAll(v.Args))
	}
	return value{}
}

// compute allows only the arithmetic on pointers that does not depend on where their blocks lie.
func compute(v *ir.Value, args []value) value {
	require(!v.Type.IsVector() && !v.Args[0].Type.IsVector())
	args = append(args, value{}, value{})
	a, b := args[0], args[1]
	var base *block
	switch {
	case !slices.ContainsFunc(args, func(arg value) bool { return arg.base != nil }):
	case v.Op == ir.OpSelect && a.bits != 0:
		return b
	case v.Op == ir.OpSelect:
		return args[2]
	case v.Op == ir.OpAdd && a.base == nil:
		base = b.base
	case (v.Op == ir.OpAdd || v.Op == ir.OpSub) && b.base == nil:
		base = a.base
	case (v.Op == ir.OpEq || v.Op == ir.OpNe) && a.base != b.base:
		require(a.bits == 0 && b.bits == 0)
		a.bits = 1
	default:
		require(a.base == b.base && slices.Contains([]ir.Op{ir.OpSub, ir.OpEq, ir.OpNe, ir.OpLtU, ir.OpLeU}, v.Op) && a.bits >= 0 && b.bits >= 0)
	}
	bits, ok := ir.Evaluate(v, a.bits, b.bits, args[2].bits)
	require(ok)
	return value{bits: bits, base: base}
}
