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
	ownNamed, ownAllocated, ownTypeArguments, ownResults set[*types.Type]
	ownLiterals                                          set[string]

	searched     set[*types.Type]               // named by a function that looks members up
	names        set[string]                    // literals in those functions
	namesOfTypes set[memberName]                // each with each type that the same function names
	prefixes     map[*types.Definition][]string // the same, for literals that start a longer string
	// namers are the functions that name generic definitions, and lookUps those of each class that look members up.
	namers         map[*types.Method][]*types.Type
	lookUps        map[*types.Type][]*site
	namedClasses   set[*types.Definition] // the generic ones outside the framework
	typeNames      []typeName             // literals that may be types' names, until they are resolved
	handles        set[*ir.Symbol]        // ldtoken of a method or field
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
	makesLambda                       bool
	prefixes                          []string // literals that it appends to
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
	if m.Name == "Concat" && m.Type.Is("System.String") && v.Args[1].Op == ir.OpAddress {
		if literal, ok := v.Args[1].Symbol().Origin.(symbols.Literal); ok {
			seen.prefixes = append(seen.prefixes, literal.String())
		}
	}
	if m.Name == "Lambda" && m.Owner.Namespace == expressionsNamespace && len(m.Args) == 0 {
		seen.makesLambda = true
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

func (c *Catalog) weigh(m *types.Method, seen *observations) {
	assembly := m.Owner.Assembly
	if seen.owner = m.Type; seen.looksUpMember {
		c.lookUps[m.Type] = append(c.lookUps[m.Type], &seen.site)
	}
	if len(seen.named) == 1 && seen.named[0].IsGenericDefinition() {
		c.namers[m] = seen.named
	}
	if seen.isOwn = c.isOwn(assembly); seen.isOwn {
		c.listTypes(assembly)
		include(&c.ownNamed, seen.named...)
		include(&c.ownAllocated, seen.allocated...)
		include(&c.ownTypeArguments, seen.typeArguments...)
		include(&c.ownResults, seen.results...)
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
			c.pairNames(t, seen)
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
		if t.IsGenericDefinition() && t.IsReference() && !t.IsAbstract() && !c.isFramework(t.Definition.Assembly) {
			include(&c.namedClasses, t.Definition)
		}
	}
	if seen.makesType || seen.makesMethod {
		c.sites = append(c.sites, &seen.site)
	}
}

func (c *Catalog) pairNames(t *types.Type, seen *observations) {
	for ancestor := range t.Ancestors {
		for _, name := range seen.literals {
			include(&c.namesOfTypes, memberName{ancestor.Definition, name})
		}
	}
	c.prefixes[t.Definition] = append(c.prefixes[t.Definition], seen.prefixes...)
}
