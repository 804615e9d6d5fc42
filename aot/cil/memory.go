package cil

import (
	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// impliedTypes are the types that instructions name in their mnemonic.
var impliedTypes = [opcode.Count]metadata.ElementType{
	opcode.LdindI1: metadata.ElementI1, opcode.StindI1: metadata.ElementI1, opcode.LdelemI1: metadata.ElementI1, opcode.StelemI1: metadata.ElementI1,
	opcode.LdindI2: metadata.ElementI2, opcode.StindI2: metadata.ElementI2, opcode.LdelemI2: metadata.ElementI2, opcode.StelemI2: metadata.ElementI2,
	opcode.LdindI4: metadata.ElementI4, opcode.StindI4: metadata.ElementI4, opcode.LdelemI4: metadata.ElementI4, opcode.StelemI4: metadata.ElementI4,
	opcode.LdindI8: metadata.ElementI8, opcode.StindI8: metadata.ElementI8, opcode.LdelemI8: metadata.ElementI8, opcode.StelemI8: metadata.ElementI8,
	opcode.LdindR4: metadata.ElementR4, opcode.StindR4: metadata.ElementR4, opcode.LdelemR4: metadata.ElementR4, opcode.StelemR4: metadata.ElementR4,
	opcode.LdindR8: metadata.ElementR8, opcode.StindR8: metadata.ElementR8, opcode.LdelemR8: metadata.ElementR8, opcode.StelemR8: metadata.ElementR8,
	opcode.LdindI: metadata.ElementI, opcode.StindI: metadata.ElementI, opcode.LdelemI: metadata.ElementI, opcode.StelemI: metadata.ElementI,
	opcode.LdindU1: metadata.ElementU1, opcode.LdelemU1: metadata.ElementU1,
	opcode.LdindU2: metadata.ElementU2, opcode.LdelemU2: metadata.ElementU2,
	opcode.LdindU4: metadata.ElementU4, opcode.LdelemU4: metadata.ElementU4,
	opcode.LdindRef: metadata.ElementObject, opcode.StindRef: metadata.ElementObject,
	opcode.LdelemRef: metadata.ElementObject, opcode.StelemRef: metadata.ElementObject,
}

// accessedType returns the type that an instruction loads or stores.
func (im *importer) accessedType(in opcode.Instruction) *types.Type {
	if element := impliedTypes[in.Op]; element != 0 {
		return im.Types.Primitive(element)
	}
	return im.typeOperand(in)
}

// importMemory reports whether in works through a pointer or on a field.
func (im *importer) importMemory(in opcode.Instruction) bool {
	volatile := im.prefixes.volatile
	switch op := in.Op; {
	case op == opcode.Ldobj, op.In(opcode.LdindI1, opcode.LdindRef):
		t, pointer := im.accessedType(in), im.pop()
		im.push(im.load(t, im.checked(pointer), 0, volatile|pointer.flagsFor(t)))
	case op == opcode.Stobj, op == opcode.StindI, op.In(opcode.StindRef, opcode.StindR8):
		args := im.popForEffect(2)
		im.storeIndirect(im.accessedType(in), args[0], args[1], volatile)
	case op == opcode.Cpobj:
		t, args := im.typeOperand(in), im.popForEffect(2)
		im.storeIndirect(t, args[0], im.load(t, im.checked(args[1]), 0, 0), 0)
	case op == opcode.Initobj:
		im.Zero(im.checked(im.popForEffect(1)[0]), int64(im.typeOperand(in).Storage().Size))
	case op == opcode.Cpblk:
		im.copyBlock(im.popForEffect(3))
	case op == opcode.Initblk:
		im.fillBlock(im.popForEffect(3))
	case op == opcode.Localloc:
		im.push(im.allocateLocal(im.unsigned(im.pop())))

	case op == opcode.Ldfld, op == opcode.Ldflda, op == opcode.Stfld:
		field := im.assembly.Field(in.Token(), im.context)
		if !field.IsStatic() {
			im.importInstanceField(op, field)
			break
		}
		// The instance is evaluated and ignored.
		if op == opcode.Stfld {
			_, value := im.popTwo()
			im.push(value)
		} else {
			im.pop()
		}
		im.importStaticField(op+opcode.Ldsfld-opcode.Ldfld, field)
	case op == opcode.Ldsfld, op == opcode.Ldsflda, op == opcode.Stsfld:
		im.importStaticField(op, im.assembly.Field(in.Token(), im.context))
	default:
		return false
	}
	return true
}

func (e *emitter) storeIndirect(t *types.Type, pointer, v operand, flags ir.ValueFlags) {
	if v.boxed != nil {
		v = e.allocateBox(v)
	}
	e.store(t, e.checked(pointer), 0, v, flags|ir.IndirectBarrier|pointer.flagsFor(t))
}

func (im *importer) importInstanceField(op opcode.Opcode, field *types.Field) {
	t, offset, flags := field.Type(), field.Offset(), im.prefixes.volatile
	if field.Owner.IsReference() {
		flags |= ir.InObject
	}
	if op == opcode.Stfld {
		args := im.popForEffect(2)
		switch {
		case field.Owner.IsReference() && !im.mayBeFrozen(field):
			flags |= ir.FieldBarrier
		case !field.Owner.IsByRefLike():
			flags |= ir.IndirectBarrier
		}
		im.store(t, im.checked(args[0]), offset, args[1], flags)
		return
	}
	switch instance := im.pop(); {
	case instance.kind == structKind && op == opcode.Ldfld:
		im.push(im.fieldOf(im.reinterpret(instance, field.Owner), field))
	case instance.kind == structKind:
		im.push(im.interior(im.spill(instance, instance.typ), offset))
	case op == opcode.Ldfld && field.Owner.ScalarKind() != 0 && field.Owner.IsValueType() && instance.kind == kindOf(t.ScalarKind()) && instance.kind != nativeKind:
		im.push(instance) // a primitive or enum is its one field
	case op == opcode.Ldfld:
		im.push(im.load(t, im.checked(instance), offset, flags))
	case instance.kind == objectKind, instance.kind == byRefKind:
		im.push(im.interior(im.checked(instance), offset))
	default: // the address of a field through an unmanaged pointer is only arithmetic
		im.push(scalar(nativeKind, im.Offset(im.pointer(instance), int64(offset))))
	}
}

func (im *importer) importStaticField(op opcode.Opcode, field *types.Field) {
	if op == opcode.Ldsfld && field.Name == "Empty" && field.Owner == im.Types.String {
		im.push(im.literal(""))
		return
	}
	if op == opcode.Ldsfld {
		constant, ok := im.cachedDelegate(field)
		if !ok {
			constant, ok = im.constantField(field)
		}
		if ok {
			im.push(constant)
			return
		}
	}
	if im.needsInitializing(field.Owner) {
		im.settle(im.stack)
	}
	switch address := im.staticAddress(field); op {
	case opcode.Ldsfld:
		im.push(im.load(field.Type(), address, 0, im.prefixes.volatile))
	case opcode.Ldsflda:
		im.push(scalar(byRefKind, address))
	default:
		im.store(field.Type(), address, 0, im.popForEffect(1)[0], im.prefixes.volatile)
	}
}

// staticAddress runs the static constructor if that is due, and returns where field is.
func (e *emitter) staticAddress(field *types.Field) *ir.Value {
	if !field.IsStatic() {
		invalid("%s is not static", field)
	}
	if field.Flags&metadata.FieldLiteral != 0 || field.Owner.IsOpen {
		types.Fail(types.MissingField, "Field not found: '%s'.", field)
	}
	field.Type().Storage() // fails here, where that can throw, rather than when the image is laid out
	e.initialize(field.Owner)
	if field.IsThreadStatic() {
		return e.threadStaticAddress(symbols.ThreadStatic{Field: field})
	}
	return e.storageOf(field)
}

func (e *emitter) storageOf(field *types.Field) *ir.Value {
	if shared, offset := field.SharedData(); shared != nil {
		return e.Func.Address(e.Of(symbols.SharedData{SharedData: shared}), int64(offset))
	}
	return e.addressOf(symbols.Static{Field: field})
}

func (e *emitter) threadStaticAddress(origin any) *ir.Value {
	offset := e.Load(ir.I64, ir.Uint32, e.addressOf(origin), 0, ir.Invariant)
	address := e.Emit(ir.OpAdd, ir.I64, e.Emit(ir.OpThreadPointer, ir.I64), offset)
	address.Flags |= ir.NonNull
	return address
}

// maxInlineBlock is the largest constant size that is copied, filled or allocated without a call.
const maxInlineBlock = 1024

func smallSize(size *ir.Value) bool {
	return size.Op == ir.OpConst && 0 < size.Int && size.Int <= maxInlineBlock
}

// copyBlock takes the destination, the source and the size.
func (e *emitter) copyBlock(args []operand) {
	if size := e.unsigned(args[2]); smallSize(size) {
		e.Move(e.checked(args[0]), e.checked(args[1]), size.Int)
	} else {
		e.helper(symbols.CopyBytes, args[0], args[1], scalar(nativeKind, size))
	}
}

// fillBlock takes the destination, the byte and the size.
func (e *emitter) fillBlock(args []operand) {
	if size := e.unsigned(args[2]); smallSize(size) && isZero(args[1].value) {
		e.Zero(e.checked(args[0]), size.Int)
	} else {
		e.helper(symbols.FillBytes, args[0], args[1], scalar(nativeKind, size))
	}
}

func (im *importer) allocateLocal(size *ir.Value) operand {
	memory := im.native(0)
	switch {
	case isZero(size):
		return memory
	case smallSize(size) && !im.node.block.InLoop:
		memory.value = im.Func.SlotAddress(im.Func.NewSlot(int32(size.Int), 16), 0)
	default:
		empty := im.Emit(ir.OpEq, ir.I32, size, memory.value) // .NET gives null for no bytes
		memory.value = im.Emit(ir.OpSelect, ir.I64, empty, memory.value, im.Emit(ir.OpStackAllocate, ir.I64, size))
	}
	if im.cil.InitLocals {
		im.fillBlock([]operand{memory, im.int32(0), scalar(nativeKind, size)})
	}
	return memory
}

// maxPiecewiseCopy is the largest struct with references that is copied into the heap without a call.
const maxPiecewiseCopy = 128

// copyPiecewise stores each reference with its barrier, and moves what lies between them.
func (e *emitter) copyPiecewise(layout *types.Layout, to, from *ir.Value, barrier ir.ValueFlags) {
	done := int64(0)
	moveUpTo := func(end int64) {
		if end > done {
			e.Move(e.Offset(to, done), e.Offset(from, done), end-done)
			done = end
		}
	}
	for _, run := range layout.References {
		moveUpTo(int64(run.Offset))
		for range run.Count {
			e.Store(ir.Whole, to, done, e.Load(ir.I64, ir.Whole, from, done, 0), barrier)
			done += 8
		}
	}
	moveUpTo(int64(layout.Size))
}
