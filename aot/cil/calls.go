package cil

import (
	"fmt"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// parameters returns the arguments of the function being built.
func (e *emitter) parameters(params []*types.Type) []operand {
	values := e.Params()
	args := make([]operand, len(params))
	for i, t := range params {
		count := 1
		if !symbols.IsLarge(t) {
			count = len(t.Storage().Scalars)
		}
		args[i], values = e.assemble(t, values[:count]), values[count:]
	}
	return args
}

func (e *emitter) resultAddress() *ir.Value { return e.Params()[len(e.Params())-1] }

// ret returns v, a t, from the function being built.
func (e *emitter) ret(t *types.Type, v operand) {
	switch {
	case t.IsVoid():
		e.Return()
	case symbols.IsLarge(t):
		e.store(t, e.resultAddress(), 0, v, 0) // always in the caller's frame
		e.Return()
	default:
		e.Return(e.disassemble(e.Func.NewList(len(t.Storage().Scalars)), v, t)...)
	}
}

// A callSite is a call whose target and types are settled.
type callSite struct {
	target    *ir.Value
	signature *ir.Signature
	params    []*types.Type
	result    *types.Type
	args      []operand
}

func (e *emitter) directSite(callee *ir.Symbol, params []*types.Type, result *types.Type, args []operand) callSite {
	return callSite{e.Func.Address(callee, 0), callee.Signature, params, result, args}
}

func indirectSite(target *ir.Value, params []*types.Type, result *types.Type, args []operand) callSite {
	return callSite{target, symbols.Lower(params, result), params, result, args}
}

func (e *emitter) emitCall(site callSite) operand {
	values := e.Func.NewList(len(site.signature.Params))
	for i, arg := range site.args {
		values = e.disassemble(values, arg, site.params[i])
	}
	if site.result.IsVoid() || !symbols.IsLarge(site.result) {
		return e.assemble(site.result, e.CallIndirect(site.signature, site.target, values...))
	}
	address := e.temporary(site.result)
	e.CallIndirect(site.signature, site.target, append(values, address)...)
	return operand{kind: structKind, typ: site.result, value: address}
}

// emitTailCall replaces the frame, so large structs move to the thread until the callee has copied them.
func (e *emitter) emitTailCall(site callSite) {
	var values []*ir.Value
	for i, arg := range site.args {
		if t := site.params[i]; symbols.IsLarge(t) {
			buffer := e.threadStaticAddress(symbols.TailArgument{Type: t, Position: i})
			e.store(t, buffer, 0, arg, 0)
			arg = e.load(t, buffer, 0, 0)
		}
		values = e.disassemble(values, arg, site.params[i])
	}
	if !site.result.IsVoid() && symbols.IsLarge(site.result) {
		values = append(values, e.resultAddress())
	}
	e.TailCall(site.signature, site.target, values...)
}

func (e *emitter) callSymbol(callee *ir.Symbol, params []*types.Type, result *types.Type, args []operand) operand {
	return e.emitCall(e.directSite(callee, params, result, args))
}

func (e *emitter) methodSite(m *types.Method, args []operand) callSite {
	return e.directSite(e.Of(symbols.Method{Method: m}), m.ParamTypes(), m.Signature().Result, args)
}

// call calls exactly m, or puts its meaning in place of the call.
func (e *emitter) call(m *types.Method, args []operand) operand {
	if expand := e.expansion(m); expand != nil {
		if e.untrusted {
			e.conform(args, m.ParamTypes())
		}
		if result, ok := expand(e, m, args); ok {
			return result
		}
	}
	if result, ok := e.foldCall(m); ok {
		return result
	}
	if m == e.method && m.Owner.Assembly.IsFramework && m.HasAttribute(types.CompilerServices, "IntrinsicAttribute") {
		// Its body is a placeholder, and would recurse for ever.
		types.Fail(types.Unsupported, "Redline does not support %v.", m)
	}
	return e.emitCall(e.methodSite(m, args))
}

// conform gives args the form that a real call would, which intrinsics take for granted.
func (e *emitter) conform(args []operand, params []*types.Type) {
	for i, t := range params {
		switch want, got := kindOf(t.ScalarKind()), args[i].kind; {
		case want == structKind:
			args[i] = e.reinterpret(args[i], t)
		case got == structKind || got.irType() != want.irType():
			args[i] = e.typed(e.coerce(args[i], t.ScalarKind()), t)
		}
	}
}

func (e *emitter) helper(name symbols.Helper, args ...operand) operand {
	return e.emitCall(e.methodSite(e.Helper(name), args))
}

func (e *emitter) kernel(name string) *ir.Symbol {
	symbol, err := e.Kernel(name)
	if err != nil {
		panic(fmt.Sprintf("korlib/managed calls the kernel: %v", err))
	}
	return symbol
}

// isOverridable reports whether a virtual call of m may run something else.
func isOverridable(m *types.Method) bool {
	return m.IsVirtual() && !m.IsFinal() && !m.Type.IsDelegate()
}

// devirtualize returns the one method that a virtual call of m can run on args[0], which it adjusts to suit, or nil.
func (e *emitter) devirtualize(m *types.Method, args []operand) *types.Method {
	receiver := args[0]
	if receiver.boxed != nil && receiver.typ.IsNullable() {
		receiver = e.allocateBox(receiver)
		args[0] = receiver
	}
	if receiver.boxed == nil {
		e.checked(receiver)
	}
	target, unboxed := m, m.Type.IsValueType() && receiver.kind == objectKind
	if isOverridable(m) {
		t := receiver.typ
		if t == nil || !receiver.exact && !t.IsFinal() || !t.AssignableTo(m.Type) {
			if t = m.Type; !t.IsFinal() {
				return nil
			}
		}
		target, unboxed = e.Override(t, m)
	}
	switch {
	case unboxed && receiver.boxed != nil:
		args[0] = scalar(byRefKind, e.spill(*receiver.boxed, receiver.typ))
	case unboxed && receiver.kind == objectKind:
		args[0] = e.interior(receiver.value, abi.FieldsOffset)
	}
	return target
}

// callVirtual is callvirt.
func (e *emitter) callVirtual(m *types.Method, args []operand) operand {
	if target := e.devirtualize(m, args); target != nil {
		return e.call(target, args)
	}
	return e.dispatch(m, args)
}

func (e *emitter) dispatch(m *types.Method, args []operand) operand {
	origin := symbols.Dispatch{Method: m, FromProgram: e.method != nil && e.IsProgram(e.method.Owner.Assembly)}
	if t := args[0].typ; t != nil && t != m.Type && t.AssignableTo(m.Type) {
		origin.Receiver = t
	}
	return e.callSymbol(e.Of(origin), m.ParamTypes(), m.Signature().Result, args)
}

// tableEntry reads m's entry in the dispatch table of an object that is not null.
func (e *emitter) tableEntry(m *types.Method, object *ir.Value) *ir.Value {
	offset := e.Load(ir.I64, ir.Uint32, e.addressOf(symbols.TableOffset{Method: m}), 0, ir.Invariant)
	return e.Load(ir.I64, ir.Uint32, e.Emit(ir.OpAdd, ir.I64, e.descriptorOf(object), offset), 0, ir.Invariant|ir.NonNull)
}

// virtualAddress is ldvirtftn.
func (e *emitter) virtualAddress(m *types.Method, object *ir.Value) *ir.Value {
	if isOverridable(m) {
		return e.tableEntry(m, object)
	}
	return e.addressOf(symbols.Method{Method: m})
}

func (im *importer) methodOperand(in opcode.Instruction) *types.Method {
	m := im.assembly.Method(in.Token(), im.context)
	if m.Type.IsOpen || len(m.Args) != m.OpenSignature().GenericCount {
		invalid("%v lacks type arguments", m)
	}
	return m
}

// constrainStatic resolves a static virtual method under the constrained prefix.
func (im *importer) constrainStatic(m *types.Method) *types.Method {
	if t := im.prefixes.constrained; t != nil && m.IsStatic() {
		return t.Implementation(m)
	}
	return m
}

// constrain turns the byref in args[0] into a receiver for m (ECMA-335 III.2.1).
// It returns the method to call with the byref itself, if there is one.
func (e *emitter) constrain(t *types.Type, m *types.Method, args []operand) *types.Method {
	if t.IsValueType() && m.IsVirtual() {
		if t.IsEnum() && m.Name == "GetHashCode" && !m.Type.IsInterface() {
			t = t.Underlying()
		}
		if target, unboxed := e.Override(t, m); unboxed {
			return target
		}
	}
	if m.Type == t && t.IsValueType() {
		return m
	}
	args[0] = e.box(e.load(t, e.checked(args[0]), 0, 0), t)
	return nil
}

// importCall reports whether control comes back from the call.
func (im *importer) importCall(in opcode.Instruction) bool {
	m := im.constrainStatic(im.methodOperand(in))
	count := len(m.Signature().Params)
	if m.Signature().HasThis {
		count++
	}
	args := im.popForEffect(count)
	virtual := in.Op == opcode.Callvirt
	switch t := im.prefixes.constrained; {
	case virtual && m.IsStatic():
		invalid("callvirt names the static method %v", m)
	case t != nil && !m.IsStatic():
		if target := im.constrain(t, m, args); target != nil {
			m, virtual = target, false
		}
	case !virtual && m.Type == im.Types.ValueType && m.IsVirtual() && args[0].boxed != nil:
		if helper := im.StructMethod(args[0].typ, m); helper != nil { // base.Equals, in a struct
			m, args[0] = helper, scalar(byRefKind, im.spill(*args[0].boxed, args[0].typ))
		}
	}
	if virtual {
		if target := im.devirtualize(m, args); target != nil {
			m, virtual = target, false
		}
	}

	switch tail := im.isTailCall(m.Signature().Result, args); {
	case tail && virtual:
		im.emitTailCall(indirectSite(im.tableEntry(m, im.pointer(args[0])), m.ParamTypes(), m.Signature().Result, args))
	case tail && m.Name == "Invoke" && m.Type.IsDelegate():
		im.emitTailCall(im.delegateSite(m, args))
	case tail && im.expansion(m) == nil:
		im.emitTailCall(im.methodSite(m, args))
	case virtual:
		im.push(im.dispatch(m, args))
		return true
	default:
		im.readonly = im.prefixes.readonly
		im.push(im.call(m, args))
		im.readonly = false
		return true
	}
	return false
}

// isTailCall reports whether a call has the tail prefix, and nothing it needs lies in this frame.
func (im *importer) isTailCall(result *types.Type, args []operand) bool {
	if !im.prefixes.tail {
		return false
	}
	for _, arg := range args {
		if arg.kind == byRefKind && arg.value.Op == ir.OpSlotAddress {
			return false
		}
	}
	own := im.code.Signature().Result
	return own == result || own.ScalarKind() == result.ScalarKind() && own.ScalarKind() != 0
}

func (im *importer) importCalli(in opcode.Instruction) bool {
	file := im.assembly.File
	signature := im.context.Signature(im.assembly.SignatureOf(file.MethodSig(file.StandAloneSig(in.Token()))))
	if signature.IsVarArg {
		invalid("the vararg calling convention is not supported")
	}
	params := signature.Params
	if signature.HasThis {
		params = append([]*types.Type{im.stackType(byRefKind)}, params...)
	}
	target := im.checked(im.pop())
	site := indirectSite(target, params, signature.Result, im.popForEffect(len(params)))
	if im.isTailCall(site.result, site.args) {
		im.emitTailCall(site)
		return false
	}
	im.push(im.emitCall(site))
	return true
}

func (im *importer) importJmp(in opcode.Instruction) {
	m := im.methodOperand(in)
	if len(m.ParamTypes()) != im.argCount || m.Signature().Result != im.code.Signature().Result {
		invalid("jmp needs a method with the same signature")
	}
	args := make([]operand, im.argCount)
	for i := range args {
		args[i] = im.loadLocal(&im.locals[i])
	}
	im.emitTailCall(im.methodSite(m, args))
}
