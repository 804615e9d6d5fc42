package cil

import (
	"sync"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// Every delegate is invoked as _methodPtr(_target, arguments...). One that is
// closed over its first argument holds that and its method. One that is open,
// or has several entries, holds itself and a thunk; an open one keeps its
// method in _methodPtrAux.

func (e *emitter) delegateField(name string) *types.Field {
	return e.Types.MulticastDelegate.Field(name)
}

func (e *emitter) loadDelegateField(delegate *ir.Value, name string) operand {
	field := e.delegateField(name)
	return e.load(field.Type(), delegate, field.Offset(), ir.InObject)
}

func (e *emitter) storeDelegateField(delegate *ir.Value, name string, v operand) {
	field := e.delegateField(name)
	e.store(field.Type(), delegate, field.Offset(), v, ir.FieldBarrier|ir.InObject)
}

// delegateMethod expands the methods that the runtime gives every delegate type.
func delegateMethod(e *emitter, m *types.Method, args []operand) (operand, bool) {
	switch {
	case m.Name == "Invoke":
		return e.emitCall(e.delegateSite(m, args)), true
	case m.Name == ".ctor" && len(args) == 3:
		e.bindDelegate(m.Type, args[0], object(e.pointer(args[1]), nil), e.pointer(args[2]))
		return operand{}, true
	}
	return operand{}, false
}

func (e *emitter) delegateSite(invoke *types.Method, args []operand) callSite {
	delegate := e.checked(args[0])
	args[0] = e.loadDelegateField(delegate, "_target")
	site := indirectSite(e.loadDelegateField(delegate, "_methodPtr").value, invoke.ParamTypes(), invoke.Signature().Result, args)
	site.signature.Family = invoke.Type
	return site
}

// NoteDelegateEntry adds to DelegateEntries.
func (f *Frontend) NoteDelegateEntry(t *types.Type, entry *ir.Symbol) {
	set, _ := f.delegateEntries.LoadOrStore(t, new(sync.Map))
	set.(*sync.Map).Store(entry, true)
}

// DelegateEntries returns, in no fixed order, the functions that the code imported
// so far names as the _methodPtr of a delegate of type t.
func (f *Frontend) DelegateEntries(t *types.Type) (entries []*ir.Symbol) {
	if set, ok := f.delegateEntries.Load(t); ok {
		for entry := range set.(*sync.Map).Range {
			entries = append(entries, entry.(*ir.Symbol))
		}
	}
	return entries
}

func (e *emitter) bindDelegate(t *types.Type, delegate, target operand, function *ir.Value) {
	bind := func(first operand, entry *ir.Value) {
		if entry.Op == ir.OpAddress && !e.verbatim {
			e.NoteDelegateEntry(t, entry.Symbol())
		}
		e.storeDelegateField(delegate.value, "_target", first)
		e.storeDelegateField(delegate.value, "_methodPtr", scalar(nativeKind, entry))
	}
	bindOpen := func(thunk any) {
		bind(delegate, e.addressOf(thunk))
		e.storeDelegateField(delegate.value, "_methodPtrAux", scalar(nativeKind, function))
	}
	known, ok := originOf[symbols.Method](function)
	switch {
	case !ok:
		bind(target, function)
		if function.Flags&ir.NonNull == 0 { // not from ldvirtftn
			e.when(e.test(target, false), func() { bindOpen(symbols.Shuffle{Delegate: t}) })
		}
	case len(known.ParamTypes()) == len(symbols.Invoke(t).Signature().Params):
		bindOpen(symbols.OpenThunk(known))
	case len(known.ParamTypes()) != len(symbols.Invoke(t).ParamTypes()):
		invalid("%v does not fit the delegate %s", known, t)
	case known.IsStatic():
		bind(target, function)
	default:
		e.throwIf(e.test(target, false), symbols.ThrowNullDelegateTarget)
		if known.Type.IsValueType() {
			function = e.addressOf(symbols.Unboxing(known))
		}
		bind(target, function)
	}
}

func (e *emitter) defineOpenThunk(m *types.Method) {
	args := e.parameters(append([]*types.Type{e.Types.Object}, m.ParamTypes()...))[1:]
	if body := e.Body(m).Body(); body != nil && hasTailCall(body) {
		e.emitTailCall(e.methodSite(m, args)) // or a loop of tail calls through the delegate would pile up thunks
		return
	}
	e.ret(m.Signature().Result, e.call(m, args))
}

func (e *emitter) defineShuffle(t *types.Type) {
	invoke := symbols.Invoke(t)
	args := e.parameters(invoke.ParamTypes())
	function := e.loadDelegateField(args[0].value, "_methodPtrAux").value
	e.emitTailCall(indirectSite(function, invoke.Signature().Params, invoke.Signature().Result, args[1:]))
}

func (e *emitter) defineMulticast(t *types.Type) {
	invoke := symbols.Invoke(t)
	args := e.parameters(invoke.ParamTypes())
	e.settle(args)
	list := e.loadDelegateField(args[0].value, "_invocationList")
	last := e.Emit(ir.OpSub, ir.I32, e.convertKind(e.loadDelegateField(args[0].value, "_invocationCount"), int32Kind), e.int32(1).value)
	callEntry := func(i operand) operand {
		args[0] = e.load(t, e.element(list, i, t), abi.ArrayDataOffset, 0)
		return e.emitCall(e.delegateSite(invoke, args))
	}
	e.repeat(last, func(i operand) { callEntry(i) })
	e.ret(invoke.Signature().Result, callEntry(scalar(int32Kind, last)))
}
