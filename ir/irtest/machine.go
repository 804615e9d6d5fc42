// Package irtest runs IR and makes up random programs in it, so that tests can
// compare a program's behaviour before and after a pass. It imports only ir.
// Start with Run and Generate.
package irtest

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/redline/redline/ir"
)

// A Program is a set of functions. Of those that have no body, an Allocates one
// allocates, a NoReturn one throws itself, and the others are only logged.
type Program struct {
	Funcs []*ir.Func
}

// Body returns the function for symbol, or nil.
func (p *Program) Body(symbol *ir.Symbol) *ir.Func {
	if i := slices.IndexFunc(p.Funcs, func(f *ir.Func) bool { return f.Symbol == symbol }); i >= 0 {
		return p.Funcs[i]
	}
	return nil
}

// DataSize is the size of each data symbol, and of each object.
const DataSize = 128

const (
	regionShift = 20 // an address is a region's number, and an offset in it
	maxSteps    = 1 << 20
)

// A machine numbers the regions of its memory from 1.
type machine struct {
	program *Program
	regions [][]byte
	symbols []*ir.Symbol // by region, or nil
	stack   []*activation
	log     []string
	steps   int
}

type activation struct {
	f       *ir.Func
	at      ir.Pos
	values  []int64
	results map[*ir.Value][]int64
	slots   map[*ir.Slot]int64
	caught  *ir.Symbol
}

// Run calls function, and returns all that can be observed: calls of functions
// with no body, throws with their traces, the outcome, and the data at the end.
// It panics if the program does something that the IR leaves undefined.
func Run(program *Program, function *ir.Symbol, args ...int64) []string {
	m := &machine{program: program, regions: [][]byte{nil}, symbols: []*ir.Symbol{nil}}
	results, thrown := m.call(function, args)
	if thrown != nil {
		m.log = append(m.log, "uncaught "+thrown.Name)
	}
	var data []string
	for i, s := range m.symbols {
		if s != nil && slices.Max(m.regions[i]) != 0 {
			data = append(data, fmt.Sprintf("%s %x", s.Name, m.regions[i]))
		}
	}
	slices.Sort(data)
	return append(append(m.log, fmt.Sprint("results ", results)), data...)
}

func (m *machine) allocate(size int, symbol *ir.Symbol) int64 {
	m.regions, m.symbols = append(m.regions, make([]byte, size)), append(m.symbols, symbol)
	return int64(len(m.regions)-1) << regionShift
}

func (m *machine) address(symbol *ir.Symbol) int64 {
	if i := slices.Index(m.symbols, symbol); i >= 0 {
		return int64(i) << regionShift
	}
	return m.allocate(DataSize, symbol)
}

func (m *machine) bytes(address, size int64) []byte {
	offset := address & (1<<regionShift - 1)
	return m.regions[address>>regionShift][offset : offset+size]
}

func (m *machine) throw(exception *ir.Symbol) *ir.Symbol {
	var trace strings.Builder
	for _, a := range slices.Backward(m.stack) {
		for at := a.at; ; at = a.f.Frames[at.Frame].CallSite {
			if fmt.Fprintf(&trace, " %s:%d", a.f.Frames[at.Frame].Function.Name, at.Offset); at.Frame == 0 {
				break
			}
		}
	}
	m.log = append(m.log, "throw "+exception.Name+trace.String())
	return exception
}

func (m *machine) call(function *ir.Symbol, args []int64) (results []int64, thrown *ir.Symbol) {
	if f := m.program.Body(function); f != nil {
		return m.execute(f, args)
	}
	switch {
	case function.Has(ir.Allocates):
		object := m.allocate(DataSize, nil)
		binary.LittleEndian.PutUint32(m.bytes(object, 4), uint32(args[0]))
		return []int64{object}, nil
	case function.Has(ir.NoReturn) && len(args) > 0:
		// With arguments it stands for the end of a finally: the first is the exception.
		return nil, m.symbols[args[0]>>regionShift]
	case function.Has(ir.NoReturn):
		return nil, m.throw(function)
	}
	m.log = append(m.log, fmt.Sprint(function.Name, args))
	return make([]int64, len(function.Signature.Results)), nil
}

func (m *machine) operands(a *activation, values []*ir.Value) []int64 {
	operands := make([]int64, len(values), len(values)+3)
	for i, v := range values {
		switch v.Op {
		case ir.OpConst:
			operands[i] = v.Int
		case ir.OpAddress:
			operands[i] = m.address(v.Symbol()) + v.Int
		case ir.OpSlotAddress:
			if a.slots[v.Slot()] == 0 {
				a.slots[v.Slot()] = m.allocate(int(v.Slot().Size), nil)
			}
			operands[i] = a.slots[v.Slot()] + v.Int
		default:
			operands[i] = a.values[v.ID]
		}
	}
	return operands
}

func (m *machine) execute(f *ir.Func, args []int64) (results []int64, thrown *ir.Symbol) {
	a := &activation{f: f, values: make([]int64, f.NumValues()), results: map[*ir.Value][]int64{}, slots: map[*ir.Slot]int64{}}
	m.stack = append(m.stack, a)
	defer func() { m.stack = m.stack[:len(m.stack)-1] }()
	for b := f.Blocks[0]; ; {
		if m.steps++; m.steps > maxSteps {
			panic("the program does not end")
		}
		succ := 0
		for _, v := range b.Values[len(b.Phis()):] {
			if a.caught = m.step(a, v, args, a.caught); v.MayThrow() && a.caught != nil {
				if b.Kind != ir.Invoke || v != b.Last() {
					return nil, a.caught
				}
				succ = slices.IndexFunc(b.Succs, func(pad *ir.Block) bool {
					return pad.Handles != nil && (pad.Handles.Class == nil || pad.Handles.Class == a.caught)
				})
				if succ < 0 {
					return nil, a.caught
				}
			}
		}
		switch controls := m.operands(a, b.Controls); b.Kind {
		case ir.Return:
			return controls, nil
		case ir.Branch:
			if controls[0] == 0 {
				succ = 1
			}
		case ir.Switch:
			if uint64(controls[0]) < uint64(len(b.Succs)-1) {
				succ = int(controls[0]) + 1
			}
		case ir.Unreachable, ir.TailCall:
			panic("control reaches the end of a block that is " + b.Kind.String())
		}
		edge := b.PredIndex(succ)
		b = b.Succs[succ]
		var incoming []*ir.Value
		for _, phi := range b.Phis() {
			incoming = append(incoming, phi.Args[edge])
		}
		for i, value := range m.operands(a, incoming) {
			a.values[b.Values[i].ID] = value
		}
	}
}

// nullReference is what a null check throws.
var nullReference = &ir.Symbol{Name: "null"}

// step runs v. If v may throw it returns the exception or nil, and otherwise caught.
func (m *machine) step(a *activation, v *ir.Value, params []int64, caught *ir.Symbol) *ir.Symbol {
	x, result := m.operands(a, v.Args), &a.values[v.ID]
	var word [8]byte
	switch a.at = v.Pos; v.Op {
	case ir.OpParam:
		*result = params[v.Int]
	case ir.OpResult:
		*result = a.results[v.Args[0]][v.Int]
	case ir.OpCaught:
		*result = m.address(caught)
	case ir.OpLoad:
		copy(word[:], m.bytes(x[0]+v.Int, v.AccessSize()))
		*result = v.Type.Normalize(v.Width.Extend(int64(binary.LittleEndian.Uint64(word[:]))))
	case ir.OpStore:
		binary.LittleEndian.PutUint64(word[:], uint64(x[1]))
		copy(m.bytes(x[0]+v.Int, v.AccessSize()), word[:])
	case ir.OpMove:
		copy(m.bytes(x[0], v.Int), m.bytes(x[1], v.Int))
	case ir.OpZero:
		clear(m.bytes(x[0], v.Int))
	case ir.OpKeepAlive, ir.OpFence, ir.OpPrefetch:
	case ir.OpNullCheck:
		if caught = nil; x[0] == 0 {
			return m.throw(nullReference)
		}
	case ir.OpCheck:
		if caught = nil; x[0] != 0 {
			return m.throw(v.Symbol())
		}
	case ir.OpCall:
		a.results[v], caught = m.call(m.symbols[x[0]>>regionShift], x[1:])
	default:
		x = x[:3]
		value, ok := ir.Evaluate(v, x[0], x[1], x[2])
		if *result = value; !ok && !v.Type.IsFloat() {
			panic(fmt.Sprintf("%v%v is undefined", v.Op, x))
		} else if !ok {
			*result = -1 // a NaN
		}
	}
	return caught
}
