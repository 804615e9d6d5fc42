package cil

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// InitialContents returns what a static field holds as the program starts, or nil for zeros.
func (f *Frontend) InitialContents(field *types.Field) *symbols.Contents {
	return f.evaluator.Statics(field.Owner)[field]
}

// constantField returns the value of a readonly field whose static constructor ran while compiling.
func (e *emitter) constantField(field *types.Field) (operand, bool) {
	if e.verbatim || !field.IsStatic() || field.Owner.IsOpen || symbols.IsLarge(field.Type()) {
		return operand{}, false
	}
	contents := e.InitialContents(field)
	if contents == nil || !contents.Constant {
		return operand{}, false
	}
	var values []*ir.Value
	for _, s := range field.Type().Storage().Scalars {
		var bytes ir.VectorBytes
		copy(bytes[:], contents.Bytes[s.Offset:s.Offset+types.SizeOf(s.Kind)])
		value := e.Func.Const(symbols.ScalarType(s.Kind), widthOf(s.Kind).Extend(int64(binary.LittleEndian.Uint64(bytes[:]))))
		if value.Type.IsVector() {
			value = e.Func.Vector(value.Type, bytes)
		} else if i := slices.IndexFunc(contents.Pointers, func(p symbols.Pointer) bool { return p.Offset == s.Offset }); i >= 0 {
			value = e.Func.Address(contents.Pointers[i].Target, contents.Pointers[i].Addend)
		}
		values = append(values, value)
	}
	return e.assemble(field.Type(), values), true
}

// mayBeFrozen reports whether a store to field could be into an object in the
// image, which only the write barrier for arbitrary addresses allows for.
func (e *emitter) mayBeFrozen(field *types.Field) bool {
	if field.Flags&metadata.FieldInitOnly != 0 {
		return e.method.Name != ".ctor"
	}
	return e.Types.MulticastDelegate.AssignableTo(field.Owner)
}

// cachedDelegate puts in the image the delegate that C# would make on first use
// and keep in field. For a lambda that captures nothing, or a static method, it writes
//
//	ldsfld field; dup; brtrue done
//	pop; ldsfld target (or ldnull); ldftn method; newobj; dup; stsfld field
func (im *importer) cachedDelegate(field *types.Field) (operand, bool) {
	if im.verbatim || !strings.HasPrefix(field.Name, "<") {
		return operand{}, false
	}
	duplicate := opcode.Decode(im.cil.Code, im.next)
	if duplicate.Op != opcode.Dup || opcode.Decode(im.cil.Code, duplicate.Next).Op != opcode.Brtrue {
		return operand{}, false
	}
	fill := slices.Collect(im.blocks.At(im.node.block.End).Instructions)
	shape := []opcode.Opcode{opcode.Pop, opcode.Ldsfld, opcode.Ldftn, opcode.Newobj, opcode.Dup, opcode.Stsfld}
	if !slices.EqualFunc(fill, shape, func(in opcode.Instruction, op opcode.Opcode) bool {
		return in.Op == op || in.Op == opcode.Ldnull && op == opcode.Ldsfld
	}) || im.assembly.Field(fill[5].Token(), im.context) != field {
		return operand{}, false
	}

	made, ok := im.cachedDelegates.Load(field)
	if !ok {
		e := im.newEmitter(&ir.Symbol{Name: field.String(), Signature: &ir.Signature{Results: []ir.Type{ir.I64}}})
		e.verbatim = true
		target := e.null()
		if fill[1].Op == opcode.Ldsfld {
			holder := im.assembly.Field(fill[1].Token(), im.context)
			target = e.load(holder.Type(), e.staticAddress(holder), 0, 0)
		}
		function := scalar(nativeKind, e.addressOf(symbols.Method{Method: im.methodOperand(fill[2])}))
		e.Return(e.construct(im.methodOperand(fill[3]), []operand{target, function}).value)
		made, _ = im.cachedDelegates.LoadOrStore(field, im.evaluator.Object(e.finish()))
		e.release()
	}
	delegate := made.(*ir.Symbol)
	if delegate == nil {
		return operand{}, false
	}
	return im.typed(im.Func.Address(delegate, 0), field.Type()), true
}
