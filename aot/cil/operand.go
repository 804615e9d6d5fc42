package cil

import (
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// An emitter builds one function in terms of managed types. The importer drives
// it from CIL, and intrinsics and thunks drive it directly.
type emitter struct {
	*ir.Builder
	*Frontend
	workspace *workspace
	body      Body
	method    *types.Method // whose function this is, if any's

	// verbatim leaves every static constructor to run time. It is for IR that is evaluated, not compiled.
	verbatim    bool
	initialized *types.Type // its static constructor has started by now
	// How many constants are being evaluated around this import, and the greatest height of those it has asked for.
	depth, height int
	widened       map[stackPlace]kind
	mustRepeat    bool
	untrusted     bool // the CIL comes from outside the class library, and may be invalid
	readonly      bool // the call being expanded has that prefix
}

// kind is a type of the evaluation stack (ECMA-335 III.1.1). Where two meet, the later one wins.
type kind uint8

const (
	nothing kind = iota
	int32Kind
	int64Kind
	nativeKind
	byRefKind
	objectKind
	float32Kind
	float64Kind
	structKind
)

func (k kind) irType() ir.Type {
	switch k {
	case int32Kind:
		return ir.I32
	case float32Kind:
		return ir.F32
	case float64Kind:
		return ir.F64
	}
	return ir.I64
}

func (k kind) isFloat() bool { return k == float32Kind || k == float64Kind }

func kindOf(scalar metadata.ElementType) kind {
	switch scalar {
	case 0:
		return structKind
	case metadata.ElementI8, metadata.ElementU8:
		return int64Kind
	case metadata.ElementI:
		return nativeKind
	case metadata.ElementByRef:
		return byRefKind
	case metadata.ElementClass:
		return objectKind
	case metadata.ElementR4:
		return float32Kind
	case metadata.ElementR8:
		return float64Kind
	}
	return int32Kind
}

func widthOf(scalar metadata.ElementType) ir.Width {
	switch scalar {
	case metadata.ElementI1:
		return ir.Int8
	case metadata.ElementU1:
		return ir.Uint8
	case metadata.ElementI2:
		return ir.Int16
	case metadata.ElementU2:
		return ir.Uint16
	}
	return ir.Whole
}

// An operand is an entry of the evaluation stack.
type operand struct {
	kind  kind
	width ir.Width // that an integer is known to fit
	// exact means that an object is not null, and is a typ and nothing more derived.
	exact bool
	// borrowed means that a large struct is still where it was loaded from, so
	// it must be copied before anything can write there.
	borrowed bool
	// element is the type of the scalar in an array that a byref is known to point at.
	element metadata.ElementType

	value *ir.Value   // a scalar, or the address of a large struct
	parts []*ir.Value // the scalars of a small struct
	typ   *types.Type // of a struct; or one that an object is known to have, or nil
	// boxed is the typ inside a box that is not allocated yet. Generic code
	// boxes mostly to test or convert, and then the box is never needed.
	boxed *operand
}

func scalar(k kind, value *ir.Value) operand { return operand{kind: k, value: value} }

func truth(value *ir.Value) operand { return operand{kind: int32Kind, value: value, width: ir.Uint8} }

func object(value *ir.Value, t *types.Type) operand {
	return operand{kind: objectKind, value: value, typ: t}
}

func (e *emitter) int32(n int) operand { return scalar(int32Kind, e.Func.Const(ir.I32, int64(n))) }

func (e *emitter) native(n int) operand { return scalar(nativeKind, e.word(n)) }

func (e *emitter) word(n int) *ir.Value { return e.Func.Const(ir.I64, int64(n)) }

func (e *emitter) boolean(b bool) operand {
	if b {
		return e.int32(1)
	}
	return e.int32(0)
}

func (e *emitter) null() operand { return object(e.word(0), nil) }

func (e *emitter) addressOf(origin any) *ir.Value { return e.Func.Address(e.Of(origin), 0) }

func (e *emitter) literal(text string) operand {
	return e.typed(e.addressOf(symbols.TextLiteral(text)), e.Types.String)
}

// originOf returns the origin of the symbol whose address v is, if that is a T.
func originOf[T any](v *ir.Value) (origin T, ok bool) {
	if v != nil && v.Op == ir.OpAddress && v.Int == 0 {
		origin, ok = v.Symbol().Origin.(T)
	}
	return origin, ok
}

func isZero(v *ir.Value) bool { return v != nil && v.Op == ir.OpConst && v.Int == 0 }

// typed makes an operand of a scalar that has type t.
func (e *emitter) typed(value *ir.Value, t *types.Type) operand {
	element := t.ScalarKind()
	if element != metadata.ElementClass {
		return operand{kind: kindOf(element), width: widthOf(element), value: value}
	}
	result := object(value, t)
	if value.Op == ir.OpAddress && value.Int == 0 {
		switch origin := value.Symbol().Origin.(type) {
		case symbols.Literal:
			result.typ, result.exact = e.Types.String, true
		case symbols.TypeObject:
			result.typ, result.exact = e.Types.Core("System.RuntimeType"), true
		case symbols.Singleton:
			result.typ, result.exact = origin.Type, true
		case symbols.Frozen:
			result.typ, result.exact = origin.Type, true
		}
	}
	return result
}

// assemble makes an operand of type t from what the calling convention passes for one.
func (e *emitter) assemble(t *types.Type, values []*ir.Value) operand {
	switch {
	case t.IsVoid():
		return operand{}
	case t.ScalarKind() != 0:
		return e.typed(values[0], t)
	case symbols.IsLarge(t):
		return operand{kind: structKind, typ: t, value: values[0], borrowed: true}
	}
	return operand{kind: structKind, typ: t, parts: values}
}

// disassemble appends what the calling convention passes for v, as a t.
func (e *emitter) disassemble(values []*ir.Value, v operand, t *types.Type) []*ir.Value {
	if element := t.ScalarKind(); element != 0 {
		return append(values, e.coerce(v, element))
	}
	if v = e.reinterpret(v, t); v.parts != nil {
		return append(values, v.parts...)
	}
	return append(values, v.value)
}

// reinterpret views v as the struct t. Hand-written CIL passes one struct for another of its size.
func (e *emitter) reinterpret(v operand, t *types.Type) operand {
	if v.kind == structKind && v.typ == t {
		return v
	}
	if v.kind != structKind || v.typ.Storage().Size != t.Storage().Size {
		invalid("a %s is expected on the stack", t)
	}
	return e.load(t, e.spill(v, v.typ), 0, 0)
}

// coerce converts v as storing it in a variable of a scalar type does.
func (e *emitter) coerce(v operand, element metadata.ElementType) *ir.Value {
	to := kindOf(element)
	if min(v.kind, to) == int32Kind && max(v.kind, to) == objectKind {
		invalid("an int32 and an object meet on the stack")
	}
	value := e.convertKind(v, to)
	if width := widthOf(element); width != ir.Whole && width != v.width {
		return e.Extend(ir.I32, width, value)
	}
	return value
}

// convertKind makes the implicit conversions between the types of the stack.
func (e *emitter) convertKind(v operand, to kind) *ir.Value {
	if v.boxed != nil {
		v = e.allocateBox(v)
	}
	if v.kind == structKind || v.kind == nothing || v.kind.isFloat() != to.isFloat() {
		invalid("the stack holds the wrong type")
	}
	switch from, want := v.kind.irType(), to.irType(); {
	case from == want:
		return v.value
	case want == ir.I64:
		return e.Extend(ir.I64, ir.Int32, v.value)
	case want == ir.I32:
		return e.Emit(ir.OpTruncate, ir.I32, v.value)
	default:
		return e.Emit(ir.OpFloatConvert, want, v.value)
	}
}

// pointer returns v as an address or reference.
func (e *emitter) pointer(v operand) *ir.Value { return e.convertKind(v, nativeKind) }

// unsigned returns the integer v as a word, without its sign.
func (e *emitter) unsigned(v operand) *ir.Value {
	if v.kind == int32Kind {
		return e.Extend(ir.I64, ir.Uint32, v.value)
	}
	return e.pointer(v)
}

// temporary returns the address of a new slot for a t.
func (e *emitter) temporary(t *types.Type) *ir.Value {
	layout := t.Storage()
	return e.Func.SlotAddress(e.Func.NewSlot(int32(layout.Size), int32(layout.Align)), 0)
}

// spill returns the address of a copy of v, a t, that nothing else uses.
func (e *emitter) spill(v operand, t *types.Type) *ir.Value {
	if v.kind == structKind && v.parts == nil && !v.borrowed {
		return v.value
	}
	address := e.temporary(t)
	e.store(t, address, 0, v, 0)
	return address
}

// settle copies the borrowed structs among operands, before memory changes.
func (e *emitter) settle(operands []operand) {
	for i, v := range operands {
		if v.borrowed {
			operands[i] = operand{kind: structKind, typ: v.typ, value: e.spill(v, v.typ)}
		}
	}
}

// load reads a t from address plus offset.
func (e *emitter) load(t *types.Type, address *ir.Value, offset int, flags ir.ValueFlags) operand {
	if symbols.IsLarge(t) {
		return operand{kind: structKind, typ: t, value: e.Offset(address, int64(offset)), borrowed: true}
	}
	scalars := t.Storage().Scalars
	values := e.Func.NewList(len(scalars))
	for _, s := range scalars {
		own := flags
		if s.Kind == metadata.ElementI4 && isSpan(t) {
			own |= ir.NonNegative
		}
		values = append(values, e.Load(symbols.ScalarType(s.Kind), widthOf(s.Kind), address, int64(offset+s.Offset), own))
	}
	return e.assemble(t, values)
}

func isSpan(t *types.Type) bool { return t.Is("System.Span`1") || t.Is("System.ReadOnlySpan`1") }

const barriers = ir.FieldBarrier | ir.IndirectBarrier

// store writes v, as a t, to address plus offset. Flags give the barrier that references need there.
func (e *emitter) store(t *types.Type, address *ir.Value, offset int, v operand, flags ir.ValueFlags) {
	layout := t.Storage()
	if layout.References == nil || address.IsLeaf() || t.IsByRefLike() {
		flags &^= barriers // the collector scans frames and statics whole
	}
	var buffer [8]*ir.Value
	v.width = widthOf(t.ScalarKind()) // the store narrows it
	values := e.disassemble(buffer[:0], v, t)
	switch {
	case !symbols.IsLarge(t):
		for i, s := range layout.Scalars {
			own := flags
			if s.Kind != metadata.ElementClass {
				own &^= barriers
			}
			e.Store(widthOf(s.Kind), address, int64(offset+s.Offset), values[i], own)
		}
	case flags&barriers != 0 && layout.Size <= maxPiecewiseCopy:
		e.copyPiecewise(layout, e.Offset(address, int64(offset)), values[0], flags&barriers)
	case flags&barriers != 0:
		to := scalar(byRefKind, e.Offset(address, int64(offset)))
		e.helper(symbols.MoveReferences, to, scalar(byRefKind, values[0]), e.native(layout.Size))
	default:
		e.Move(e.Offset(address, int64(offset)), values[0], int64(layout.Size))
	}
}

// zero returns default(t).
func (e *emitter) zero(t *types.Type) operand {
	if symbols.IsLarge(t) {
		address := e.temporary(t)
		e.Zero(address, int64(t.Storage().Size))
		return operand{kind: structKind, typ: t, value: address}
	}
	var values []*ir.Value
	for _, s := range t.Storage().Scalars {
		values = append(values, e.Func.Const(symbols.ScalarType(s.Kind), 0))
	}
	return e.assemble(t, values)
}

// fieldOf reads a field of the struct v.
func (e *emitter) fieldOf(v operand, field *types.Field) operand {
	t, offset := field.Type(), field.Offset()
	if v.parts == nil {
		result := e.load(t, v.value, offset, 0)
		result.borrowed = result.borrowed && v.borrowed
		return result
	}
	// The field's scalars are a run of the struct's, unless fields overlap.
	have, want := v.typ.Storage().Scalars, t.Storage().Scalars
	for i := 0; want != nil && i+len(want) <= len(have); i++ {
		matches := true
		for j, s := range want {
			matches = matches && have[i+j] == types.Scalar{Offset: offset + s.Offset, Kind: s.Kind}
		}
		if matches {
			return e.assemble(t, v.parts[i:i+len(want)])
		}
	}
	return e.load(t, e.spill(v, v.typ), offset, 0)
}

// makeStruct returns a t whose fields, in their declared order, have the given values.
func (e *emitter) makeStruct(t *types.Type, values ...operand) operand {
	if scalars := t.Storage().Scalars; len(scalars) == 1 && len(values) == 1 {
		return e.assemble(t, []*ir.Value{e.coerce(values[0], scalars[0].Kind)})
	}
	address := e.temporary(t)
	for i, field := range t.InstanceFields() {
		e.store(field.Type(), address, field.Offset(), values[i], 0)
	}
	return e.load(t, address, 0, 0)
}

// interior returns a byref into an object that is known to exist.
func (e *emitter) interior(base *ir.Value, offset int) operand {
	address := e.Offset(base, int64(offset))
	if address != base && !address.IsLeaf() {
		address.Flags |= ir.NonNull
	}
	return scalar(byRefKind, address)
}

// checked returns the address in v, having thrown if it is null.
func (e *emitter) checked(v operand) *ir.Value {
	address := e.pointer(v)
	if v.kind == nativeKind {
		e.PointerCheck(address)
	} else {
		e.NullCheck(address)
	}
	return address
}

// when runs then only if condition is not zero.
func (e *emitter) when(condition *ir.Value, then func()) {
	taken, done := e.Func.NewBlock(), e.Func.NewBlock()
	e.Branch(condition, taken, done)
	e.Block = taken
	then()
	e.Jump(done)
	e.Block = done
}
