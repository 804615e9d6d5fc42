package symbols

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// The managed calling convention: a number or reference is one value, and a
// small struct is its scalars. A large struct goes by address, and the callee
// copies it before doing anything else, so that the caller can pass the
// original. A large result goes to an address that is the last argument.

// maxParts is the most scalars in a small struct.
const maxParts = 6

// IsLarge reports whether a t is a struct that stays in memory.
func IsLarge(t *types.Type) bool {
	scalars := t.Storage().Scalars
	return scalars == nil || len(scalars) > maxParts
}

// ScalarType returns the type of the value that holds a scalar.
func ScalarType(kind metadata.ElementType) ir.Type {
	switch {
	case kind == metadata.ElementR4:
		return ir.F32
	case kind == metadata.ElementR8:
		return ir.F64
	case kind == types.Vector128Kind:
		return ir.V128
	case kind == types.Vector256Kind:
		return ir.V256
	case types.SizeOf(kind) <= 4:
		return ir.I32
	}
	return ir.I64
}

func appendScalars(list []ir.Type, t *types.Type) []ir.Type {
	if IsLarge(t) {
		return append(list, ir.I64)
	}
	for _, scalar := range t.Storage().Scalars {
		list = append(list, ScalarType(scalar.Kind))
	}
	return list
}

// Lower applies the calling convention.
func Lower(params []*types.Type, result *types.Type) *ir.Signature {
	signature := &ir.Signature{Params: make([]ir.Type, 0, len(params)+1)}
	for _, param := range params {
		signature.Params = appendScalars(signature.Params, param)
	}
	switch {
	case result.IsVoid():
	case IsLarge(result):
		signature.Params = append(signature.Params, ir.I64)
	default:
		signature.Results = appendScalars(nil, result)
	}
	return signature
}

// SignatureOf applies the calling convention to a method.
func SignatureOf(m *types.Method) *ir.Signature { return Lower(m.ParamTypes(), m.Signature().Result) }

func (t *Table) declareMethod(m *types.Method) ir.Symbol {
	symbol := ir.Symbol{Name: m.String(), Signature: SignatureOf(m)}
	body := t.Body(m).MethodDef
	if body.ImplFlags&metadata.ImplSynchronized == 0 {
		symbol.Source = t.source(m.MethodDef)
	}
	switch {
	case body.ImplFlags&metadata.ImplNoOptimization != 0:
		symbol.Flags = ir.NoOptimize | ir.NoInline
	case body.ImplFlags&metadata.ImplNoInlining != 0:
		symbol.Flags = ir.NoInline
	case body.ImplFlags&metadata.ImplAggressiveInlining != 0, body.Token == 0:
		symbol.Flags = ir.PreferInline
	}
	if m.Name == ".cctor" {
		symbol.Flags |= ir.RunsOnce
	}
	symbol.Flags |= helperFlags[t.HelperName(m.MethodDef)]
	if body.Owner.Assembly == t.Runtime && body.HasAttribute("System.Diagnostics.CodeAnalysis", "DoesNotReturnAttribute") || onlyThrows(body) {
		symbol.Flags |= ir.NoReturn
	}
	return symbol
}

// onlyThrows reports whether a method has no way to return. The bodies of
// intrinsics say nothing: many only throw.
func onlyThrows(def *types.MethodDef) bool {
	body := def.Body()
	if body == nil || len(body.Code) == 0 || body.Code[len(body.Code)-1] != byte(opcode.Throw) {
		return false
	}
	for offset := 0; offset < len(body.Code); {
		instruction := opcode.Decode(body.Code, offset)
		if instruction.Op == opcode.Ret || instruction.Op == opcode.Jmp {
			return false
		}
		offset = instruction.Next
	}
	return !def.HasAttribute(types.CompilerServices, "IntrinsicAttribute")
}
