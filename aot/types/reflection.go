package types

import "github.com/redline/redline/aot/metadata"

// FunctionPointer returns the type of a function's address. Its Args are result and then params.
func (s *System) FunctionPointer(result *Type, params []*Type) *Type {
	return s.functionPointer(append([]*Type{result}, params...))
}

// Position returns a generic parameter's place among those of its type or method.
func (t *Type) Position() int { return t.index }

// GenericParams returns the type parameters that a method declares.
func (d *MethodDef) GenericParams() []metadata.GenericParam {
	return d.Owner.Assembly.File.GenericParams(d.Token)
}

// NewNamedParams makes types for a method's generic parameters, as Definition.NamedParams does for a type's.
func (d *MethodDef) NewNamedParams() (params []*Type) {
	for _, param := range d.GenericParams() {
		named := &Type{Kind: metadata.ElementMVar, Name: param.Name, Declaring: d.Owner, index: param.Index, IsOpen: true}
		params = append(params, d.Owner.Assembly.System.newType(named))
	}
	return params
}

// Satisfy reports whether args meet the constraints of params, which a declares. They are read in context.
func (a *Assembly) Satisfy(params []metadata.GenericParam, args []*Type, context Context) bool {
	if len(params) != len(args) {
		return false
	}
	for i, param := range params {
		switch arg := args[i]; {
		case !arg.IsReference() && !arg.IsValueType(), arg.IsVoid(), arg.IsOpen,
			arg.IsByRefLike() && param.Flags&metadata.GenericAllowByRefLike == 0,
			param.Flags&metadata.GenericReferenceType != 0 && !arg.IsReference(),
			param.Flags&metadata.GenericValueType != 0 && (!arg.IsValueType() || arg.IsNullable()),
			param.Flags&metadata.GenericDefaultConstructor != 0 && !arg.IsValueType() && arg.DefaultConstructor() == nil:
			return false
		}
		for _, constraint := range a.File.Constraints(param.Token) {
			if !args[i].AssignableTo(a.Type(constraint, context)) {
				return false
			}
		}
	}
	return true
}
