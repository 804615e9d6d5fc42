package cil

import (
	"math"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// importObject translates boxing, casts and typed references.
func (im *importer) importObject(in opcode.Instruction) {
	v := im.pop()
	if in.Op == opcode.Refanytype || in.Op == opcode.Refanyval {
		v = im.reinterpret(v, im.typedReference())
	}
	if in.Op == opcode.Refanytype {
		descriptor := im.fieldOf(v, im.typedReference().Field("_type")).value
		im.push(im.makeStruct(im.Types.Core("System.RuntimeTypeHandle"), im.helper(symbols.TypeOfDescriptor, scalar(nativeKind, descriptor))))
		return
	}
	switch t := im.typeOperand(in); in.Op {
	case opcode.Box:
		im.push(im.box(v, t))
	case opcode.Unbox:
		im.push(im.unbox(v, t))
	case opcode.UnboxAny:
		im.push(im.unboxAny(v, t))
	case opcode.Castclass:
		im.push(im.cast(v, t, symbols.Cast))
	case opcode.Isinst:
		im.push(im.cast(v, t, symbols.IsInstance))
	case opcode.Mkrefany:
		im.body.Allocatable = append(im.body.Allocatable, t)
		im.push(im.makeStruct(im.typedReference(), v, im.descriptor(t)))
	case opcode.Refanyval:
		actual := im.fieldOf(v, im.typedReference().Field("_type"))
		im.throwIf(im.Emit(ir.OpNe, ir.I32, actual.value, im.descriptor(t).value), symbols.ThrowInvalidCast)
		im.push(im.fieldOf(v, im.typedReference().Field("_value")))
	}
}

func (e *emitter) typedReference() *types.Type { return e.Types.Primitive(metadata.ElementTypedByRef) }

// loadable fails now for a type whose descriptor could not be written later.
func loadable(t *types.Type) *types.Type {
	if t.Depth > types.MaxDepth+1 {
		types.Fail(types.TypeLoad, "The type '%.200s' nests more than %d deep, which is Redline's limit.", t, types.MaxDepth)
	}
	t.Base()
	if !t.IsOpen && (t.Definition != nil || t.IsArray()) {
		t.Layout()
		if t.ComponentSize() > math.MaxUint16 {
			types.Fail(types.TypeLoad, "Array of type '%s' cannot be created because base value type is too large.", t.Elem)
		}
	}
	if t.Elem != nil {
		loadable(t.Elem)
	}
	return t
}

func (e *emitter) descriptor(t *types.Type) operand {
	return scalar(nativeKind, e.addressOf(symbols.Descriptor{Type: loadable(t)}))
}

// descriptorOf returns the descriptor of an object that is not null.
func (e *emitter) descriptorOf(object *ir.Value) *ir.Value {
	return e.Load(ir.I64, ir.Uint32, object, 0, ir.Invariant|ir.NonNull)
}

func (e *emitter) typeObject(t *types.Type) operand {
	return e.typed(e.addressOf(symbols.TypeObject{Type: loadable(t)}), e.Types.Object)
}

func (im *importer) loadToken(in opcode.Instruction) operand {
	handle := func(name string, member symbols.Handle) operand {
		return im.makeStruct(im.Types.Core(name), object(im.addressOf(member), nil))
	}
	switch token := in.Token(); {
	case token.Table() == metadata.TableField,
		token.Table() == metadata.TableMemberRef && im.assembly.File.MemberRef(token).Signature.IsField():
		return handle("System.RuntimeFieldHandle", symbols.Handle{Member: im.assembly.Field(token, im.context)})
	case token.Table() == metadata.TableMethodDef, token.Table() == metadata.TableMemberRef, token.Table() == metadata.TableMethodSpec:
		return handle("System.RuntimeMethodHandle", symbols.Handle{Member: im.assembly.Method(token, im.context)})
	}
	return im.makeStruct(im.Types.Core("System.RuntimeTypeHandle"), im.typeObject(im.typeOperand(in)))
}

// allocate calls one of the helpers that make an object of type t.
func (e *emitter) allocate(helper symbols.Helper, t *types.Type, args ...operand) operand {
	result := e.helper(helper, append([]operand{e.descriptor(t)}, args...)...)
	result.typ, result.exact = t, true
	return result
}

// construct is newobj.
func (e *emitter) construct(m *types.Method, args []operand) operand {
	t := m.Type
	switch {
	case m.IsStatic() || !m.Signature().Result.IsVoid():
		invalid("newobj names %v, which is not a constructor", m)
	case t.IsArray():
		return e.newArray(t, args)
	case t == e.Types.String:
		return e.call(stringFactory(m), args)
	case t.IsAbstract():
		invalid("%s is abstract", t)
	case t.IsValueType():
		address := e.temporary(t)
		e.Zero(address, int64(t.Storage().Size))
		e.call(m, append([]operand{scalar(byRefKind, address)}, args...))
		result := e.load(t, address, 0, 0)
		result.borrowed = false
		return result
	}
	helper := symbols.NewObject
	if t.Finalizer() != nil {
		helper = symbols.NewFinalizableObject
		if e.triggersInitializer(m) {
			e.initialize(t) // an object whose class fails to initialise must not be finalized
		}
	}
	result := e.allocate(helper, t)
	e.call(m, append([]operand{result}, args...))
	return result
}

// stringFactory returns the static method that does the work of a String constructor.
func stringFactory(constructor *types.Method) *types.Method {
	want := types.Signature{Result: constructor.Type, Params: constructor.Signature().Params}
	for _, def := range constructor.Owner.MethodsNamed("Ctor") {
		if def.OpenSignature().Equal(&want) {
			return constructor.Type.Method(def)
		}
	}
	types.Fail(types.Unsupported, "Redline does not support %v.", constructor)
	return nil
}

// box puts off the allocation until something needs the object.
func (e *emitter) box(v operand, t *types.Type) operand {
	if t.IsReference() {
		return v
	}
	if !t.IsValueType() {
		invalid("%s cannot be boxed", t)
	}
	inside := e.assemble(t, e.disassemble(nil, v, t))
	if inside.borrowed {
		inside = operand{kind: structKind, typ: t, value: e.spill(v, t)}
	}
	return operand{kind: objectKind, typ: t, exact: !t.IsNullable(), boxed: &inside}
}

func (e *emitter) allocateBox(v operand) operand {
	switch t := v.typ; {
	case t.IsByRefLike():
		invalid("the ref struct %s cannot be boxed", t)
	case t.IsNullable():
		return object(e.call(e.Helper(symbols.BoxNullable, t.Args[0]), []operand{*v.boxed}).value, t.Args[0])
	}
	result := e.allocate(symbols.NewObject, v.typ)
	// The value is older than the box, so the collector need not be told.
	e.store(v.typ, result.value, abi.FieldsOffset, *v.boxed, 0)
	return result
}

// boxHasValue returns whether a box that is not allocated yet would be more than null.
func (e *emitter) boxHasValue(v operand) operand {
	if v.typ.IsNullable() {
		return e.fieldOf(*v.boxed, v.typ.Field("hasValue"))
	}
	return e.boolean(true)
}

func withoutNullable(t *types.Type) *types.Type {
	if t.IsNullable() {
		return t.Args[0]
	}
	return t
}

// cast is castclass or isinst, as helper says.
func (e *emitter) cast(v operand, t *types.Type, helper symbols.Helper) operand {
	t = withoutNullable(t)
	if isZero(v.value) {
		return v
	}
	if v.typ != nil {
		known := withoutNullable(v.typ)
		if known.AssignableTo(t) && (v.exact || v.boxed != nil || !known.IsArray() && !known.IsInterface()) {
			return v
		}
		if helper == symbols.IsInstance && (v.exact || v.boxed != nil) {
			return e.null()
		}
	}
	return object(e.helper(helper, e.descriptor(t), v).value, t)
}

// unbox returns a reference to the value in a box.
func (e *emitter) unbox(v operand, t *types.Type) operand {
	if t.IsNullable() {
		return scalar(byRefKind, e.spill(e.unboxAny(v, t), t))
	}
	box := e.checked(v)
	if v.typ != t {
		e.helper(symbols.CheckUnbox, e.descriptor(t), object(box, nil))
	}
	return e.interior(box, abi.FieldsOffset)
}

func (e *emitter) unboxAny(v operand, t *types.Type) operand {
	switch {
	case t.IsReference():
		return e.cast(v, t, symbols.Cast)
	case v.boxed != nil && v.typ.Underlying() == t.Underlying():
		return *v.boxed
	case v.boxed != nil && t.IsNullable() && t.Args[0] == v.typ:
		return e.makeStruct(t, e.boolean(true), *v.boxed)
	case t.IsNullable():
		return e.call(e.Helper(symbols.UnboxNullable, t.Args[0]), []operand{v})
	}
	return e.load(t, e.unbox(v, t).value, 0, 0)
}
