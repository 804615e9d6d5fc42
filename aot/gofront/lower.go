package gofront

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/ir"
)

// A value is a Go value in IR: its scalars or, if its shape is large, its address.
type value []*ir.Value

// The scalars of strings and slices.
const (
	pointerPart = iota
	lengthPart
	capacityPart
)

// A lowering turns one function's go/ssa into IR.
type lowering struct {
	*Kernel
	*ir.Builder
	function *function
	blocks   []*ir.Block
	values   map[ssa.Value]value
	merges   map[*ssa.Phi]merge
	result   *ir.Value // where large results go
	err      error
}

// A merge carries the value of a phi from the end of each predecessor.
type merge struct {
	variables []ir.Variable
	memory    *ir.Value // instead, for a large value
}

func (k *Kernel) lower(f *function, builder *ir.Builder) (*ir.Func, error) {
	builder.Reset(f.symbol)
	l := &lowering{Kernel: k, Builder: builder, function: f, values: map[ssa.Value]value{}, merges: map[*ssa.Phi]merge{}}
	l.receiveParams()
	if f.pragmas.has(intrinsic) {
		l.lowerIntrinsicBody()
		return l.Finish(), l.err
	}

	l.blocks = []*ir.Block{l.Block}
	for range f.ssa.Blocks[1:] {
		l.blocks = append(l.blocks, l.Func.NewBlock())
	}
	skipped := unevaluated(f.ssa)
	// In this order a value is defined before it is used, except by phis.
	for _, block := range f.ssa.DomPreorder() {
		l.Block = l.blocks[block.Index]
		for _, instruction := range block.Instrs {
			if !skipped[instruction] {
				l.moveTo(instruction.Pos())
				l.lowerInstruction(instruction)
			}
		}
	}
	return l.Finish(), l.err
}

func (l *lowering) moveTo(pos token.Pos) {
	if pos.IsValid() {
		l.Pos.Offset = int32(max(l.files.Position(pos).Line-l.function.symbol.Source.(source).firstLine, 0))
	}
}

func (l *lowering) fail(format string, args ...any) {
	if l.err == nil {
		file, line := l.function.symbol.Source.Line(l.Pos.Offset)
		l.err = fmt.Errorf("%s:%d: %s", file, line, fmt.Sprintf(format, args...))
	}
}

func (l *lowering) receiveParams() {
	params := l.Params()
	if l.shapeOf(l.function.ssa.Signature.Results()).large {
		l.result, params = params[0], params[1:]
	}
	for _, param := range l.function.ssa.Params {
		count := len(l.shapeOf(param.Type()).types())
		l.values[param], params = params[:count], params[count:]
	}
}

func (l *lowering) lowerInstruction(instruction ssa.Instruction) {
	switch i := instruction.(type) {
	case *ssa.Store:
		l.lowerStore(i)
	case *ssa.Jump:
		l.setMerges(i.Block())
		l.Jump(l.blocks[i.Block().Succs[0].Index])
	case *ssa.If:
		l.setMerges(i.Block())
		l.Branch(l.scalar(i.Cond), l.blocks[i.Block().Succs[0].Index], l.blocks[i.Block().Succs[1].Index])
	case *ssa.Return:
		l.lowerReturn(l.valuesOf(i.Results))
	case ssa.Value:
		l.values[i] = l.lowerValue(i)
	default:
		l.fail("cannot compile %s", instruction)
	}
}

func (l *lowering) lowerValue(v ssa.Value) value {
	switch v := v.(type) {
	case *ssa.Alloc:
		return value{l.lowerAlloc(v)}
	case *ssa.Phi:
		return l.lowerPhi(v)
	case *ssa.Call:
		return l.lowerCall(v)
	case *ssa.BinOp:
		return value{l.lowerBinary(v)}
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return l.lowerLoad(v)
		}
		return value{l.lowerUnary(v)}
	case *ssa.ChangeType:
		return l.value(v.X)
	case *ssa.Convert:
		if isString(v.Type()) {
			return l.value(v.X)
		}
		return value{l.convert(l.scalar(v.X), v.X.Type(), v.Type())}
	case *ssa.Extract:
		return l.field(l.value(v.Tuple), l.shapeOf(v.Tuple.Type()), v.Index)
	case *ssa.Field:
		return l.field(l.value(v.X), l.shapeOf(v.X.Type()), v.Field)
	case *ssa.FieldAddr:
		return value{l.Offset(l.scalar(v.X), l.shapeOf(elementOf(v.X.Type())).fields[v.Field].offset)}
	case *ssa.Index:
		return l.load(l.shapeOf(v.Type()), l.elementAddress(v.X, v.Index), 0, 0)
	case *ssa.IndexAddr:
		return value{l.elementAddress(v.X, v.Index)}
	case *ssa.Slice:
		return l.lowerSlice(v)
	case *ssa.SliceToArrayPointer:
		slice := l.value(v.X)
		l.checkBounds(ir.OpLtU, slice[lengthPart], l.word(elementOf(v.Type()).Underlying().(*types.Array).Len()))
		return value{slice[pointerPart]}
	}
	l.fail("cannot compile %s", v)
	return l.zero(l.shapeOf(v.Type()))
}

func (l *lowering) value(v ssa.Value) value {
	switch v := v.(type) {
	case *ssa.Const:
		return l.constant(v)
	case *ssa.Global:
		return value{l.Func.Address(l.globalOf[v], 0)}
	case *ssa.Function:
		return value{l.Func.Address(l.functionOf[v].symbol, 0)}
	}
	return l.values[v]
}

func (l *lowering) valuesOf(all []ssa.Value) []value {
	values := make([]value, len(all))
	for i, v := range all {
		values[i] = l.value(v)
	}
	return values
}

// scalar returns a value that has only one.
func (l *lowering) scalar(v ssa.Value) *ir.Value { return l.value(v)[0] }

func (l *lowering) word(x int64) *ir.Value { return l.Func.Const(ir.I64, x) }

func (l *lowering) constant(c *ssa.Const) value {
	s := l.shapeOf(c.Type())
	switch {
	case c.Value == nil:
		return l.zero(s)
	case !isString(c.Type()):
		return value{l.Func.Const(s.scalars[0].typ, constantBits(c.Value, c.Type()))}
	}
	text := constant.StringVal(c.Value)
	if text == "" {
		return l.zero(s)
	}
	return value{l.Func.Address(l.stringSymbol(text), 0), l.word(int64(len(text)))}
}

func (l *lowering) mergeOf(phi *ssa.Phi) merge {
	m, ok := l.merges[phi]
	if ok {
		return m
	}
	if s := l.shapeOf(phi.Type()); s.large {
		m.memory = l.temporary(s)
	} else {
		for _, scalar := range s.scalars {
			m.variables = append(m.variables, l.NewVariable(scalar.typ))
		}
	}
	l.merges[phi] = m
	return m
}

func (l *lowering) lowerPhi(phi *ssa.Phi) value {
	if local := loopVariable(phi); local != nil {
		return l.value(local)
	}
	m := l.mergeOf(phi)
	if m.memory != nil {
		return l.load(l.shapeOf(phi.Type()), m.memory, 0, 0)
	}
	v := make(value, len(m.variables))
	for i, variable := range m.variables {
		v[i] = l.Get(variable)
	}
	return v
}

// setMerges gives the phis that follow block their values. A phi reads its merge
// only on entry, so setting it for an edge that is not taken does no harm.
func (l *lowering) setMerges(block *ssa.BasicBlock) {
	for _, successor := range block.Succs {
		edge := slices.Index(successor.Preds, block)
		for _, instruction := range successor.Instrs {
			phi, ok := instruction.(*ssa.Phi)
			if !ok || loopVariable(phi) != nil {
				continue
			}
			m, v := l.mergeOf(phi), l.value(phi.Edges[edge])
			if m.memory != nil {
				l.store(l.shapeOf(phi.Type()), m.memory, 0, v, 0)
			}
			for i, variable := range m.variables {
				l.Set(variable, v[i])
			}
		}
	}
}

func (l *lowering) lowerReturn(results []value) {
	switch {
	case l.function.pragmas.has(noReturn):
		// The block stays Unreachable.
	case l.result == nil:
		l.Return(slices.Concat(results...)...)
	default:
		for i, field := range l.shapeOf(l.function.ssa.Signature.Results()).fields {
			l.store(field.shape, l.result, field.offset, results[i], 0)
		}
		l.Return()
	}
}
