package dwarf

import (
	"debug/dwarf"
	"slices"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// The operations of expressions.
const (
	opMinus, opLiteral, opRegisterPlus, opFramePlus, opLoadSized, opObjectAddress = 0x1C, 0x30, 0x70, 0x91, 0x94, 0x97
)

// A block is the region of a scope in the method's CIL.
type block struct {
	*region
	begin, end int
}

func (f *function) blockAt(offset int) *region {
	for _, b := range slices.Backward(f.blocks) {
		if b.begin <= offset && offset < b.end {
			return b.region
		}
	}
	return f.whole
}

// declareVariables describes the arguments and the named locals that lie in the frame.
func (f *function) declareVariables(slots []link.FrameSlot) {
	var method *types.Method
	byIndex := map[int]symbols.Variable{}
	for _, slot := range slots {
		for _, variable := range slot.Origin.([]symbols.Variable) {
			variable.Offset += int(slot.Offset)
			method, byIndex[variable.Index] = variable.Method, variable
		}
	}
	if method == nil {
		return
	}
	declare := func(in *region, tag dwarf.Tag, name string, index int) {
		if variable, ok := byIndex[index]; ok {
			location := buffer{opFramePlus}
			location.signed(variable.Offset)
			in.add(tag).set(dwarf.AttrName, name).set(dwarf.AttrType, f.variableType(variable.Type)).set(dwarf.AttrLocation, expression(location))
		}
	}

	assembly, first := method.Owner.Assembly, 0
	if !method.IsStatic() {
		declare(f.whole, dwarf.TagFormalParameter, "this", 0)
		first = 1
	}
	for token := range method.Params.All() {
		if param := assembly.File.Param(token); param.Sequence > 0 {
			declare(f.whole, dwarf.TagFormalParameter, param.Name, first+param.Sequence-1)
		}
	}
	for _, scope := range assembly.PDB().Scopes(method.Token) {
		if len(scope.Locals) == 0 {
			continue
		}
		r := f.newRegion(f.blockAt(scope.Begin), dwarf.TagLexDwarfBlock)
		f.blocks = append(f.blocks, block{r, scope.Begin, scope.End})
		for _, local := range scope.Locals {
			declare(r, dwarf.TagVariable, local.Name, len(method.ParamTypes())+local.Index)
		}
	}
}

// variableType makes a string, a vector or a byref a C++ reference, which a debugger shows by its contents.
func (w *writer) variableType(t *types.Type) *entry {
	var target *entry
	switch {
	case t.Kind == metadata.ElementByRef:
		target = w.typeOf(t.Elem)
	case isString(t), t.IsVector():
		target = w.objectOf(t)
	default:
		return w.typeOf(t)
	}
	return w.unit.add(dwarf.TagReferenceType).set(dwarf.AttrByteSize, addressSize).set(dwarf.AttrType, target)
}
