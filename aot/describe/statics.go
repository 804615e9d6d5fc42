package describe

import (
	"unsafe"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

func (w *World) static(symbol *ir.Symbol, field *types.Field) *link.Object {
	layout := field.Type().Storage()
	if contents := w.InitialContents(field); contents != nil {
		return w.filled(symbol, contents, layout.Align)
	}
	data := field.Data()
	if data == nil {
		o := link.NewData(symbol, link.Zeroed, layout.Size, layout.Align)
		if w.isGrouped(field) {
			o.Group = w.Of(symbols.StaticNumbers{Type: field.Owner})
		}
		return o
	}
	o := w.filled(symbol, &symbols.Contents{Bytes: data}, max(layout.Align, wordSize))
	if field.IsConstantData() {
		o.Section = link.ReadOnly
	}
	return o
}

func (w *World) putStaticRoots(o *link.Object, offset uintptr) {
	var runs []abi.ReferenceRun
	var holders []*ir.Symbol
	for _, node := range w.graph.Nodes {
		switch origin := node.Symbol.Origin.(type) {
		case symbols.Static:
			runs = append(runs, origin.Type().Storage().References...)
		case symbols.Frozen: // reflection can still store into its readonly fields
			runs = append(runs, origin.Type.Layout().References...)
		case symbols.ClassInit:
			runs = append(runs, abi.ReferenceRun{Offset: uint32(unsafe.Offsetof(abi.ClassInit{}.Failure)), Count: 1})
		}
		for len(holders) < len(runs) {
			holders = append(holders, node.Symbol)
		}
	}
	first := putRuns(o, offset, runs)
	for i, run := range runs {
		o.PutAddress(first+uintptr(i)*unsafe.Sizeof(run)+unsafe.Offsetof(run.Offset), link.Absolute32, holders[i], int64(run.Offset))
	}
}

func (w *World) placeThreadStatics() {
	w.threadOffsets = map[*ir.Symbol]int{}
	for _, node := range w.graph.Nodes {
		var t *types.Type
		switch origin := node.Symbol.Origin.(type) {
		case symbols.ThreadStatic:
			t = origin.Type()
		case symbols.TailArgument:
			t = origin.Type
		default:
			continue
		}
		offset := abi.ThreadStaticsOffset + w.threadSize
		w.threadOffsets[node.Symbol] = offset
		w.threadSize += roundToWords(t.Storage().Size)
		for _, run := range t.Storage().References {
			w.threadRoots = append(w.threadRoots, abi.ReferenceRun{Offset: uint32(offset) + run.Offset, Count: run.Count})
		}
	}
}

// isGrouped picks the statics that lie in their declared order, as under .NET:
// unsafe code steps from one to the next. The framework's never does.
func (w *World) isGrouped(field *types.Field) bool {
	return field.IsStatic() && field.Flags&(metadata.FieldLiteral|metadata.FieldHasRVA) == 0 && !field.Assembly().IsFramework &&
		field.Type().IsPrimitive() && !field.IsThreadStatic() && w.InitialContents(field) == nil
}

func (w *World) staticNumbers(symbol *ir.Symbol, t *types.Type) *link.Object {
	o := link.NewData(symbol, link.Zeroed, 0, wordSize)
	for _, field := range t.Fields() {
		if w.isGrouped(field) {
			o.Keeps = append(o.Keeps, w.Of(symbols.Static{Field: field}))
		}
	}
	return o
}
