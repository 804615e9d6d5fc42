package cil

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// kernelCall crosses the red line.
func kernelCall(e *emitter, m *types.Method, args []operand) (operand, bool) {
	callee, signature := e.kernel(e.KernelFunction(m.MethodDef)), m.Signature()
	var values []*ir.Value
	for i, arg := range args {
		values = e.flatten(values, arg, signature.Params[i])
	}
	call := &ir.Signature{Results: flatTypes(nil, signature.Result)}
	for _, value := range values {
		call.Params = append(call.Params, value.Type)
	}
	mustAgree(call, callee)
	results := e.Call(callee, values...)
	return e.unflatten(&results, signature.Result), true
}

// flatten appends the scalars of v in the order that its fields are declared, as Go has them.
func (e *emitter) flatten(values []*ir.Value, v operand, t *types.Type) []*ir.Value {
	if !t.IsStruct() {
		return e.disassemble(values, v, t)
	}
	for _, field := range t.InstanceFields() {
		values = e.flatten(values, e.fieldOf(v, field), field.Type())
	}
	return values
}

func flatTypes(list []ir.Type, t *types.Type) []ir.Type {
	if kind := t.ScalarKind(); kind != 0 {
		return append(list, symbols.ScalarType(kind))
	}
	for _, field := range t.InstanceFields() {
		list = flatTypes(list, field.Type())
	}
	return list
}

// unflatten takes a t from the front of values.
func (e *emitter) unflatten(values *[]*ir.Value, t *types.Type) operand {
	switch {
	case t.IsVoid():
		return operand{}
	case !t.IsStruct():
		value := (*values)[0]
		*values = (*values)[1:]
		return e.typed(value, t)
	}
	var fields []operand
	for _, field := range t.InstanceFields() {
		fields = append(fields, e.unflatten(values, field.Type()))
	}
	return e.makeStruct(t, fields...)
}
