package reflection

import (
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

const expressionsNamespace = "System.Linq.Expressions"

// evidence is what the reachable code shows of how it will use reflection.
type evidence struct {
	// What the program's own code names, makes, passes as type arguments and gets back from calls.
	ownNamed, ownAllocated, ownTypeArguments, ownResults set[*types.Type]
	ownLiterals                                          set[string]
	ownInstances                                         set[*types.Method] // instantiations of its own generic methods
	ownInfersLambda                                      bool               // it lets Expression.Lambda choose the delegate type

	// What the functions that look members up have in them.
	searched     set[*types.Type]
	names        set[string]
	namesOfTypes set[memberName]                // each literal with each type that the same function names
	prefixes     map[*types.Definition][]string // the same, for literals that start a longer string
	lookUps      map[*types.Type][]*site        // the functions themselves, by class

	// What the binder of dynamic has.
	binderNamed    set[*types.Type]
	binderLiterals set[string]

	sites        []*site
	namers       map[*types.Method][]*types.Type // functions that name one generic definition, and nothing else
	namedClasses set[*types.Definition]          // the generic ones outside the framework
	typeNames    []typeName                      // literals that may be types' names, until they are resolved
	handles      set[*ir.Symbol]                 // ldtoken of a method or field
	targets      set[*types.Method]              // of delegates
	lambdas      set[*types.Type]                // delegate types that may be given to Expression.Lambda as a System.Type
}

func newEvidence() evidence {
	return evidence{prefixes: map[*types.Definition][]string{}, lookUps: map[*types.Type][]*site{}, namers: map[*types.Method][]*types.Type{}}
}

type memberName struct {
	owner *types.Definition
	name  string
}

type typeName struct {
	text string
	user *types.Assembly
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
		c.ownInfersLambda = c.ownInfersLambda || seen.infersLambda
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
