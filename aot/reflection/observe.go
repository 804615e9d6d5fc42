package reflection

import (
	"slices"
	"strings"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A site is a function that calls MakeGenericType or MakeGenericMethod.
type site struct {
	owner       *types.Type
	isOwn       bool
	named       []*types.Type
	literals    []string
	definitions []*types.Type   // those that flow into MakeGenericType
	getters     []*types.Method // whose results do
	makesType   bool
	makesMethod bool
}

// observations are what one function does.
type observations struct {
	site
	allocated, typeArguments, results []*types.Type
	looksUpMember, findsType          bool
	makesLambda, infersLambda         bool
	prefixes                          []string // literals that it appends to
}

// methodOf returns the method that a function is a form of, or nil.
func methodOf(symbol *ir.Symbol) *types.Method {
	switch origin := symbol.Origin.(type) {
	case symbols.Method:
		return origin.Method
	case symbols.Dispatch:
		return origin.Method
	case symbols.Unsynchronized:
		return origin.Method
	case symbols.Unboxing:
		return origin.Method
	case symbols.OpenThunk:
		return origin.Method
	}
	return nil
}

func (c *Catalog) observe(f *ir.Func) *observations {
	seen := &observations{}
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			args := v.Args
			if v.Op == ir.OpCall {
				seen.call(v)
				args = args[1:]
			}
			c.observeOperands(seen, args)
		}
		if block.Kind == ir.Return {
			c.observeOperands(seen, block.Controls)
		}
	}
	return seen
}

func (c *Catalog) observeOperands(seen *observations, values []*ir.Value) {
	for _, v := range values {
		if v.Op != ir.OpAddress {
			continue
		}
		switch origin := v.Symbol().Origin.(type) {
		case symbols.TypeObject:
			seen.named = append(seen.named, origin.Type)
		case symbols.Literal:
			seen.literals = append(seen.literals, origin.String())
		case symbols.Frozen:
			if origin.Type.IsDelegate() {
				seen.allocated = append(seen.allocated, origin.Type)
			}
		default:
			if m := methodOf(v.Symbol()); m != nil {
				include(&c.targets, m)
			}
		}
	}
}

func (seen *observations) call(v *ir.Value) {
	callee := v.Callee()
	if callee == nil {
		return
	}
	if callee.Has(ir.Allocates) && v.Args[1].Op == ir.OpAddress {
		seen.allocated = append(seen.allocated, v.Args[1].Symbol().Origin.(symbols.Descriptor).Type)
	}
	m := methodOf(callee)
	if m == nil {
		return
	}
	if m.Owner.Assembly.Name == binderAssembly && m.Name == "InvokeMember" {
		seen.makesMethod = true // the binder infers type arguments
	}
	if m.Name == "Concat" && m.Type.Is("System.String") && v.Args[1].Op == ir.OpAddress {
		if literal, ok := v.Args[1].Symbol().Origin.(symbols.Literal); ok {
			seen.prefixes = append(seen.prefixes, literal.String())
		}
	}
	if m.Name == "Lambda" && m.Owner.Namespace == expressionsNamespace && len(m.Args) == 0 {
		seen.makesLambda = true
		seen.infersLambda = seen.infersLambda || !m.Signature().Params[0].Is("System.Type")
	}
	if m.Owner.Assembly.Name != types.CoreLibName && m.Owner.Namespace != types.RuntimeNamespace && m.Owner.FullName != "System.RuntimeType" {
		seen.typeArguments = append(append(seen.typeArguments, m.Args...), m.Type.Args...)
		types.Try(func() { seen.results = append(seen.results, m.Signature().Result) })
		return
	}
	if !isReflectionClass(m.Owner.FullName) {
		return
	}
	switch name := m.Name; {
	case name == "MakeGenericType":
		seen.makesType = true
		seen.trace(v.Args[1], map[*ir.Value]bool{})
	case name == "MakeGenericMethod":
		seen.makesMethod = true
	case name == "GetType" && len(m.Signature().Params) > 0, name == "CreateInstance" && m.Owner.Name == "Assembly":
		seen.findsType = true
	case isLookUp(name):
		seen.looksUpMember = true
	}
}

func isReflectionClass(name string) bool {
	return name == "System.Type" || name == "System.RuntimeType" || name == "System.Activator" || name == "System.Delegate" ||
		strings.HasPrefix(name, "System.Reflection.")
}

func isLookUp(method string) bool {
	return slices.ContainsFunc([]string{"Method", "Propert", "Field", "Event", "Member", "Constructor", "CreateInstance", "CreateDelegate"},
		func(word string) bool { return strings.Contains(method, word) })
}

// trace notes the generic definitions that v may be, and the calls that it may come from.
func (s *site) trace(v *ir.Value, visited map[*ir.Value]bool) {
	if visited[v] {
		return
	}
	visited[v] = true
	switch v.Op {
	case ir.OpAddress:
		if origin, ok := v.Symbol().Origin.(symbols.TypeObject); ok && origin.IsGenericDefinition() {
			s.definitions = append(s.definitions, origin.Type)
		}
	case ir.OpCall:
		if v.Callee() != nil && methodOf(v.Callee()) != nil {
			s.getters = append(s.getters, methodOf(v.Callee()))
		}
	case ir.OpPhi, ir.OpSelect, ir.OpResult:
		for _, arg := range v.Args {
			s.trace(arg, visited)
		}
	}
}
