package reflection

import (
	"slices"
	"strings"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

const expressionsNamespace = "System.Linq.Expressions"

// evidence is what the reachable code shows of how it will use reflection.
type evidence struct {
	// What the program's own code does with types.
	ownNamed, ownAllocated, ownTypeArguments set[*types.Type]
	ownLiterals                              set[string]

	searched       set[*types.Type] // named by a function that looks members up
	names          set[string]      // literals in those functions
	namesOfTypes   set[memberName]  // each with each type that the same function names
	typeNames      []typeName       // literals that may be types' names, until they are resolved
	handles        set[*ir.Symbol]  // ldtoken of a method or field
	targets        set[*types.Method]
	ownInstances   set[*types.Method] // instantiations of the program's own generic methods
	lambdas        set[*types.Type]   // delegate types that may be given to Expression.Lambda as a System.Type
	binderNamed    set[*types.Type]
	binderLiterals set[string]
	sites          []*site
}

type memberName struct {
	owner *types.Definition
	name  string
}

type typeName struct {
	text string
	user *types.Assembly
}

// A site is a function that calls MakeGenericType or MakeGenericMethod.
type site struct {
	isOwn       bool
	named       []*types.Type
	literals    []string
	definitions []*types.Type // those that flow into MakeGenericType
	makesType   bool
	makesMethod bool
}

// observations are what one function does.
type observations struct {
	site
	allocated, typeArguments []*types.Type
	looksUpMember, findsType bool
	makesLambda              bool
}

func (c *Catalog) gatherEvidence() {
	for ; ; c.scanned++ {
		symbol, body, ok := c.program.Function(c.scanned)
		if !ok {
			return
		}
		if _, isHandle := symbol.Origin.(symbols.Handle); isHandle {
			include(&c.handles, symbol)
		}
		if m := methodOf(symbol); m != nil && body != nil && m.Owner.Assembly != c.Runtime {
			c.weigh(m, c.observe(body))
		}
	}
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
	if m.Name == "Lambda" && m.Owner.Namespace == expressionsNamespace && len(m.Args) == 0 {
		seen.makesLambda = true
	}
	if m.Owner.Assembly.Name != types.CoreLibName && m.Owner.Namespace != types.RuntimeNamespace && m.Owner.FullName != "System.RuntimeType" {
		seen.typeArguments = append(append(seen.typeArguments, m.Args...), m.Type.Args...)
		return
	}
	if !isReflectionClass(m.Owner.FullName) {
		return
	}
	switch name := m.Name; {
	case name == "MakeGenericType":
		seen.makesType = true
		seen.definitions = appendConstants(seen.definitions, v.Args[1], map[*ir.Value]bool{})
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

// appendConstants adds the generic definitions that v may be.
func appendConstants(list []*types.Type, v *ir.Value, visited map[*ir.Value]bool) []*types.Type {
	if visited[v] {
		return list
	}
	visited[v] = true
	switch v.Op {
	case ir.OpAddress:
		if origin, ok := v.Symbol().Origin.(symbols.TypeObject); ok && origin.IsGenericDefinition() {
			list = append(list, origin.Type)
		}
	case ir.OpPhi, ir.OpSelect:
		for _, arg := range v.Args {
			list = appendConstants(list, arg, visited)
		}
	}
	return list
}

func (c *Catalog) weigh(m *types.Method, seen *observations) {
	assembly := m.Owner.Assembly
	if seen.isOwn = c.isOwn(assembly); seen.isOwn {
		c.listTypes(assembly)
		include(&c.ownNamed, seen.named...)
		include(&c.ownAllocated, seen.allocated...)
		include(&c.ownTypeArguments, seen.typeArguments...)
		include(&c.ownLiterals, seen.literals...)
		if len(m.Args) > 0 {
			include(&c.ownInstances, m)
		}
	}
	if assembly.Name == binderAssembly {
		include(&c.binderNamed, seen.named...)
		include(&c.binderLiterals, seen.literals...)
	}
	if seen.looksUpMember {
		include(&c.names, seen.literals...)
		include(&c.searched, seen.named...)
		for _, t := range seen.named {
			c.pairNames(t, seen.literals)
		}
	}
	if seen.isOwn || seen.findsType {
		for _, text := range seen.literals {
			c.typeNames = append(c.typeNames, typeName{text, assembly})
		}
	}
	for _, t := range seen.named {
		if (seen.isOwn || seen.makesLambda) && !t.IsOpen && t.IsDelegate() {
			include(&c.lambdas, t)
		}
	}
	if seen.makesType || seen.makesMethod {
		c.sites = append(c.sites, &seen.site)
	}
}

func (c *Catalog) pairNames(t *types.Type, names []string) {
	for ancestor := range t.Ancestors {
		for _, name := range names {
			include(&c.namesOfTypes, memberName{ancestor.Definition, name})
		}
	}
}
