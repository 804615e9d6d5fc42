package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// importArray reports whether in is an instruction on vectors.
func (im *importer) importArray(in opcode.Instruction) bool {
	switch op := in.Op; {
	case op == opcode.Newarr:
		im.push(im.newVector(im.typeOperand(in).Vector(), im.pop()))
	case op == opcode.Ldlen:
		im.push(scalar(nativeKind, im.unsigned(im.length(im.checked(im.pop())))))
	case op == opcode.Ldelem, op.In(opcode.LdelemI1, opcode.LdelemRef):
		array, index := im.popTwo()
		t := im.elementType(in, array)
		im.push(im.load(t, im.element(array, index, t), abi.ArrayDataOffset, ir.InArray))
	case op == opcode.Stelem, op.In(opcode.StelemI, opcode.StelemRef):
		args := im.popForEffect(3)
		t := im.elementType(in, args[0])
		im.storeElement(args[0], t, im.element(args[0], args[1], t), abi.ArrayDataOffset, args[2])
	case op == opcode.Ldelema:
		array, index := im.popTwo()
		t := im.typeOperand(in)
		address := im.element(array, index, t)
		if !im.prefixes.readonly {
			im.checkElementType(array, t)
		}
		im.push(im.elementReference(address, abi.ArrayDataOffset, t))
	default:
		return false
	}
	return true
}

// elementType refines what ldelem.ref and stelem.ref say by what is known of the array.
func (im *importer) elementType(in opcode.Instruction, array operand) *types.Type {
	t := im.accessedType(in)
	if t == im.Types.Object && array.typ != nil && array.typ.IsVector() && array.typ.Elem.IsReference() {
		return array.typ.Elem
	}
	return t
}

func (e *emitter) newVector(t *types.Type, length operand) operand {
	if t.Elem.IsVoid() {
		invalid("an array cannot hold void")
	}
	return e.allocate(symbols.NewVector, t, length)
}

// length returns the length of an array or string that is not null.
func (e *emitter) length(array *ir.Value) operand {
	return scalar(int32Kind, e.Load(ir.I32, ir.Whole, array, abi.LengthOffset, ir.Invariant|ir.NonNegative))
}

// checkBounds throws unless index is below length, and returns it as a word.
func (e *emitter) checkBounds(index, length operand) *ir.Value {
	_, i, n := e.unify(index, length, true)
	e.throwIf(e.Emit(ir.OpLeU, ir.I32, n, i), symbols.ThrowIndexOutOfRange)
	return e.unsigned(index)
}

// index returns base plus index elements of type t.
func (e *emitter) index(base, index *ir.Value, t *types.Type) *ir.Value {
	return e.Emit(ir.OpAdd, ir.I64, base, e.Emit(ir.OpMul, ir.I64, index, e.word(t.Storage().Size)))
}

// element checks an access to a vector or string, and returns the element's address less the data's offset.
func (e *emitter) element(array, index operand, t *types.Type) *ir.Value {
	base := e.checked(array)
	address := e.index(base, e.checkBounds(index, e.length(base)), t)
	if array.typ == e.Types.String {
		return address // its first character is a field too
	}
	return inArray(address, base)
}

func inArray(element, array *ir.Value) *ir.Value {
	if element != array && element.Op == ir.OpAdd {
		element.Flags |= ir.InArray
	}
	return element
}

// elementReference returns a byref to an element of type t.
func (e *emitter) elementReference(address *ir.Value, offset int, t *types.Type) operand {
	reference := e.interior(address, offset)
	reference.element = t.ScalarKind()
	return reference
}

// flagsFor returns InArray if an access to a t through v is to an array's element, as what it is.
func (v operand) flagsFor(t *types.Type) ir.ValueFlags {
	if v.element != 0 && kindOf(v.element) == kindOf(t.ScalarKind()) && types.SizeOf(v.element) == t.Storage().Size {
		return ir.InArray
	}
	return 0
}

// storeElement makes the check that array covariance calls for, where it could fail.
func (e *emitter) storeElement(array operand, t *types.Type, address *ir.Value, offset int, v operand) {
	if v.boxed != nil {
		v = e.allocateBox(v)
	}
	if t.IsReference() && !isZero(v.value) {
		invariant := t.IsFinal() || array.exact && array.typ.Elem == t
		if !invariant || t != e.Types.Object && (v.typ == nil || !v.typ.AssignableTo(t)) {
			e.helper(symbols.CheckArrayStore, array, v)
		}
	}
	e.store(t, address, offset, v, ir.FieldBarrier|ir.InArray)
}

// checkElementType guards a writable reference to an element: the array must hold exactly t.
func (e *emitter) checkElementType(array operand, t *types.Type) {
	if t.IsReference() && !t.IsFinal() {
		actual := e.Load(ir.I64, ir.Whole, e.descriptorOf(e.pointer(array)), int64(abi.ElementTypeOffset), ir.Invariant)
		e.throwIf(e.Emit(ir.OpNe, ir.I32, actual, e.descriptor(t).value), symbols.ThrowArrayTypeMismatch)
	}
}

// newArray is the constructor that the runtime gives every array type.
func (e *emitter) newArray(t *types.Type, args []operand) operand {
	if t.IsVector() {
		return e.newJaggedArray(t, args)
	}
	if len(args) != t.Rank && len(args) != 2*t.Rank {
		types.Fail(types.MissingMethod, "Method not found: a constructor of '%s' with %d arguments.", t, len(args))
	}
	list := e.Func.SlotAddress(e.Func.NewSlot(int32(4*len(args)), 4), 0)
	for i, arg := range args {
		e.Store(ir.Whole, list, int64(4*i), e.convertKind(arg, int32Kind), 0)
	}
	return e.allocate(symbols.NewArray, t, scalar(nativeKind, list), e.int32(len(args)))
}

// newJaggedArray makes a vector and, given more lengths, the vectors in it.
func (e *emitter) newJaggedArray(t *types.Type, lengths []operand) operand {
	if len(lengths) == 0 || !t.IsVector() {
		types.Fail(types.MissingMethod, "Method not found: that constructor of '%s'.", t)
	}
	outer := e.newVector(t, lengths[0])
	if len(lengths) > 1 {
		e.repeat(e.length(outer.value).value, func(i operand) {
			inner := e.newJaggedArray(t.Elem, lengths[1:])
			e.store(t.Elem, e.element(outer, i, t.Elem), abi.ArrayDataOffset, inner, ir.FieldBarrier)
		})
	}
	return outer
}

// repeat runs body for each int32 from zero up to count.
func (e *emitter) repeat(count *ir.Value, body func(i operand)) {
	counter := e.NewVariable(ir.I32)
	e.Set(counter, e.int32(0).value)
	head, again, done := e.Func.NewBlock(), e.Func.NewBlock(), e.Func.NewBlock()
	e.Jump(head)
	e.Block = head
	i := e.Get(counter)
	e.Branch(e.Emit(ir.OpLt, ir.I32, i, count), again, done)
	e.Block = again
	body(scalar(int32Kind, i))
	e.Set(counter, e.Emit(ir.OpAdd, ir.I32, i, e.int32(1).value))
	e.Jump(head)
	e.Block = done
}

// arrayAccessor expands the Get, Set and Address that the runtime gives every array type.
func arrayAccessor(e *emitter, m *types.Method, args []operand) (operand, bool) {
	if m.Name == ".ctor" {
		invalid("an array's constructor is called without newobj")
	}
	array, t, offset := args[0], m.Type.Elem, m.Type.DataOffset()
	var address *ir.Value
	if m.Type.IsVector() {
		address = e.element(array, args[1], t)
	} else {
		address = e.rectangularElement(m.Type, e.checked(array), args[1:1+m.Type.Rank])
	}
	switch m.Name {
	case "Get":
		return e.load(t, address, offset, ir.InArray), true
	case "Set":
		e.storeElement(array, t, address, offset, args[len(args)-1])
		return operand{}, true
	}
	if !e.readonly {
		e.checkElementType(array, t)
	}
	return e.elementReference(address, offset, t), true
}

func (e *emitter) rectangularElement(t *types.Type, array *ir.Value, indices []operand) *ir.Value {
	position := e.word(0)
	for i, index := range indices {
		bound := func(n int) operand {
			return e.load(e.Types.Primitive(metadata.ElementI4), array, abi.ArrayDataOffset+4*n, ir.Invariant)
		}
		length, lower := bound(i), bound(t.Rank+i)
		relative := e.checkBounds(e.binary(opcode.Sub, scalar(int32Kind, e.convertKind(index, int32Kind)), lower), length)
		position = e.Emit(ir.OpAdd, ir.I64, e.Emit(ir.OpMul, ir.I64, position, e.unsigned(length)), relative)
	}
	return inArray(e.index(array, position, t.Elem), array)
}
