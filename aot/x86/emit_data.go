package x86

import (
	"slices"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// A function's constants and jump tables follow its code, in the same object.

type jumpTableData struct {
	label asm.Label
	cases span
}

type literal struct {
	bytes ir.VectorBytes
	size  int32
}

func (e *emitter) emitData() {
	a := &e.assembler
	// The largest first, so that all are aligned.
	slices.SortStableFunc(e.literals, func(x, y literal) int { return int(y.size - x.size) })
	if len(e.literals) > 0 {
		a.Align(int(e.literals[0].size))
	} else if len(e.tables) > 0 {
		a.Align(wordSize)
	}
	for _, l := range e.literals {
		a.Bind(e.literalIndex[l])
		a.Bytes(l.bytes[:l.size]...)
	}
	for _, table := range e.tables {
		a.Bind(table.label)
		for _, target := range within(e.cases, table.cases) {
			a.Data(asm.Quad, target.Address())
		}
	}
}

func (e *emitter) literal(constant *ir.Value) asm.Operand {
	key := literal{constant.Bytes(), homeSize(constant.Type)}
	label, ok := e.literalIndex[key]
	if !ok {
		label = e.assembler.NewLabel()
		e.literalIndex[key] = label
		e.literals = append(e.literals, key)
	}
	return label.Relative()
}
