package cil

import (
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// runtimeIntrinsics are those that korlib/managed declares for itself.
func runtimeIntrinsics() map[string]intrinsics {
	request := func(e *emitter, m *types.Method, _ []operand) (operand, bool) {
		e.body.Requests = append(e.body.Requests, Request(m.Name))
		return operand{}, true
	}
	own := intrinsics{"CallMain": callMain, "FieldsEqual": fieldsEqual, "HashFields": hashFields}
	for _, name := range []Request{
		KeepBoxes, KeepArrays, KeepConstructors, KeepInitializers, KeepInterfaces, KeepResources, KeepMembers, KeepAttributes,
		KeepTypeNames, KeepInvocation, KeepFieldAccess, KeepDelegates, KeepSpreaders, KeepDynamicInvoke, KeepDelegateTargets,
		KeepConstraints, KeepInterfaceMaps, KeepNativeLayouts,
	} {
		own[string(name)] = request
	}
	return map[string]intrinsics{
		"Redline.Runtime.Intrinsics": own,
		"Redline.Runtime.Finalization": {"CallFinalizer": func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
			return e.callVirtual(e.Types.Object.FindMethod("Finalize", 0), args), true
		}},
		"Redline.Runtime.DelegateThunks": {symbols.MulticastInvoker: func(e *emitter, m *types.Method, args []operand) (operand, bool) {
			return scalar(nativeKind, e.tableEntry(m, e.checked(args[0]))), true
		}},
		"System.GC": {"KeepAlive": func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
			e.Emit(ir.OpKeepAlive, ir.Void, e.pointer(args[0]))
			return operand{}, true
		}},
		"System.Reflection.Assembly": {"GetExecutingAssembly": func(e *emitter, m *types.Method, args []operand) (operand, bool) {
			if e.method == nil || e.method == m || len(args) > 0 {
				return operand{}, false
			}
			getter := e.Types.Core("System.Type").FindMethod("get_Assembly", 0)
			return e.callVirtual(getter, []operand{e.typeObject(e.method.Owner.Type)}), true
		}},
		"System.String": {
			"get_Length": func(e *emitter, _ *types.Method, args []operand) (operand, bool) {
				if literal, ok := originOf[symbols.Literal](args[0].value); ok {
					return e.int32(len(literal.Text) / 2), true
				}
				return e.length(e.checked(args[0])), true
			},
			"get_Chars": func(e *emitter, m *types.Method, args []operand) (operand, bool) {
				char := m.Signature().Result
				return e.load(char, e.element(object(e.pointer(args[0]), m.Type), args[1], char), abi.StringDataOffset, 0), true
			},
		},
	}
}

// A Request asks the compiler to keep more than the code shows a need for; see Compiler/Intrinsics.cs.
type Request string

// The requests.
const (
	KeepBoxes        Request = "KeepBoxes"
	KeepArrays       Request = "KeepArrays"
	KeepConstructors Request = "KeepConstructors"
	KeepInitializers Request = "KeepInitializers"
	KeepInterfaces   Request = "KeepInterfaces"
	KeepResources    Request = "KeepResources"

	// These are aot/reflection's.
	KeepMembers         Request = "KeepMembers"
	KeepAttributes      Request = "KeepAttributes"
	KeepTypeNames       Request = "KeepTypeNames"
	KeepConstraints     Request = "KeepConstraints"
	KeepInterfaceMaps   Request = "KeepInterfaceMaps"
	KeepNativeLayouts   Request = "KeepNativeLayouts"
	KeepInvocation      Request = "KeepInvocation"
	KeepFieldAccess     Request = "KeepFieldAccess"
	KeepDelegates       Request = "KeepDelegates"
	KeepSpreaders       Request = "KeepSpreaders"
	KeepDynamicInvoke   Request = "KeepDynamicInvoke"
	KeepDelegateTargets Request = "KeepDelegateTargets"
)

func callMain(e *emitter, m *types.Method, args []operand) (operand, bool) {
	main := e.entry.Method(e.entry.File.EntryPoint(), types.Context{})
	e.initializeModule(e.entry)
	status := e.call(main, args[:min(len(main.Signature().Params), 1)])
	if status.kind == nothing {
		return e.zero(m.Signature().Result), true
	}
	return e.makeStruct(m.Signature().Result, e.boolean(true), status), true
}

// eachField yields the type and offset of each field of the struct t, with pointers as integers.
func (e *emitter) eachField(t *types.Type, visit func(field *types.Type, offset int)) {
	if _, ok := t.Definition.Attribute(types.CompilerServices, "InlineArrayAttribute"); ok {
		types.Fail(types.Unsupported, "Calling built-in Equals() or GetHashCode() on the inline array %s is not supported.", t)
	}
	fields := t.InstanceFields()
	if layout := t.Storage(); len(fields) == 1 && layout.References == nil && layout.Size > fields[0].Type().Storage().Size {
		element := fields[0].Type() // a fixed buffer declares only its first element
		for offset := 0; offset+element.Storage().Size <= layout.Size; offset += element.Storage().Size {
			visit(element, offset)
		}
		return
	}
	for _, field := range fields {
		fieldType := field.Type()
		if fieldType.ScalarKind() == metadata.ElementI {
			fieldType = e.Types.Primitive(metadata.ElementI)
		}
		visit(fieldType, field.Offset())
	}
}

func fieldsEqual(e *emitter, m *types.Method, args []operand) (operand, bool) {
	equal, done := e.NewVariable(ir.I32), e.Func.NewBlock()
	e.Set(equal, e.boolean(true).value)
	e.eachField(m.Args[0], func(field *types.Type, offset int) {
		same := e.call(e.Helper(symbols.FieldEquals, field), []operand{e.interior(args[0].value, offset), e.interior(args[1].value, offset)})
		e.Set(equal, same.value)
		next := e.Func.NewBlock()
		e.Branch(same.value, next, done)
		e.Block = next
	})
	e.Jump(done)
	e.Block = done
	return truth(e.Get(equal)), true
}

func hashFields(e *emitter, m *types.Method, args []operand) (operand, bool) {
	hash := args[1]
	e.eachField(m.Args[0], func(field *types.Type, offset int) {
		hash = e.call(e.Helper(symbols.HashField, field), []operand{e.interior(args[0].value, offset), hash})
	})
	return hash, true
}
