package cil

import (
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

// The values of UnsafeAccessorKind.
const (
	accessConstructor int32 = iota
	accessMethod
	accessStaticMethod
	accessField
	accessStaticField
)

// unsafeAccessor expands an extern method that [UnsafeAccessor] ties to a member of another type.
func unsafeAccessor(e *emitter, m *types.Method, args []operand) (operand, bool) {
	attribute, _ := m.Attribute(types.CompilerServices, "UnsafeAccessorAttribute")
	access, _ := attribute.Fixed[0].(int32)
	name, named := attribute.Named["Name"].(string)
	if !named {
		name = m.Name
	}
	wanted := accessorSignature(m)
	if access == accessConstructor {
		owner := wanted.Result
		wanted.HasThis, wanted.Result = true, e.Types.Primitive(metadata.ElementVoid)
		return e.construct(findAccessed(owner, ".ctor", wanted, nil), args), true
	}
	if len(args) == 0 {
		invalid("an UnsafeAccessor needs a first parameter")
	}
	owner := wanted.Params[0]
	if owner.Kind == metadata.ElementByRef {
		owner = owner.Elem
	}
	if access == accessMethod || access == accessStaticMethod {
		wanted.HasThis, wanted.Params = access == accessMethod, wanted.Params[1:]
		target := findAccessed(owner, name, wanted, m.Args)
		if target.IsStatic() {
			return e.call(target, args[1:]), true
		}
		return e.callVirtual(target, args), true
	}

	field := owner.Field(name)
	if field.Owner != owner || field.Type().ByRef() != wanted.Result || field.IsStatic() != (access == accessStaticField) {
		types.Fail(types.MissingField, "Field not found: '%s.%s'.", owner, name)
	}
	if field.IsStatic() {
		return scalar(byRefKind, e.staticAddress(field)), true
	}
	return e.interior(e.checked(args[0]), field.Offset()), true
}

// accessorSignature returns m's signature with the types that [UnsafeAccessorType] names in place of object.
func accessorSignature(m *types.Method) types.Signature {
	signature, assembly := *m.Signature(), m.Owner.Assembly
	places := append([]*types.Type{signature.Result}, signature.Params...)
	for token := range m.Params.All() {
		attribute, ok := assembly.Attribute(token, types.CompilerServices, "UnsafeAccessorTypeAttribute")
		if sequence := assembly.File.Param(token).Sequence; ok && sequence < len(places) {
			name, _ := attribute.Fixed[0].(string)
			places[sequence] = m.Context().Substitute(assembly.TypeNamed(name))
		}
	}
	signature.Result, signature.Params = places[0], places[1:]
	return signature
}

func findAccessed(owner *types.Type, name string, wanted types.Signature, methodArgs []*types.Type) *types.Method {
	if owner.Definition != nil {
		for _, def := range owner.Definition.MethodsNamed(name) {
			candidate := owner.Method(def)
			if wanted.GenericCount = def.OpenSignature().GenericCount; wanted.GenericCount > 0 {
				candidate = candidate.Instantiate(methodArgs...)
			}
			if candidate.Signature().Equal(&wanted) {
				return candidate
			}
		}
	}
	types.Fail(types.MissingMethod, "Method not found: '%s.%s'.", owner, name)
	return nil
}
