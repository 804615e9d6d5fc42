package reflection

import (
	"slices"
	"strconv"
	"strings"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// MakeGenericType and MakeGenericMethod can return only what was compiled. A
// library calls them to specialise one of its own generics for a type that it
// was handed, so each generic that reaches such a call is instantiated over each
// subject, alone and together with its parts, wherever the constraints allow.
// The program's own calls get every combination of the types that it names.

const (
	maxInstances    = 4000 // foreseen in all
	maxCombinations = 256  // for one generic, at a call in the program's own code
	// Converters for constructors take this many parameter types, padded with object.
	paddedParameters = 4
)

// A foresight is one generic, such as a *types.Type or a *Method, tried with one argument list.
type foresight struct {
	generic   any
	arguments *types.Type // a function pointer, for its identity
}

func (c *Catalog) foresee() {
	if slices.ContainsFunc(c.sites, func(s *site) bool { return s.makesMethod }) {
		c.foreseeTwins()
		c.foreseePrintf()
		c.foreseeDynamic()
		c.foreseeImmutables()
	}
	c.foreseeServices()
	if c.ownInfersLambda {
		c.foreseeLambdas()
	}
	for _, s := range c.sites {
		definitions := slices.Clip(s.definitions)
		for _, getter := range s.getters {
			definitions = append(definitions, c.namers[getter]...)
		}
		if s.isOwn && s.makesType {
			definitions = slices.DeleteFunc(slices.Clone(c.ownNamed.keys), func(t *types.Type) bool { return !t.IsGenericDefinition() })
		}
		for _, definition := range definitions {
			for _, arguments := range c.typeArgumentLists(s, definition) {
				c.try(definition, arguments, func() { c.foreseeType(definition.Definition, arguments, s.mayRun) })
			}
		}
		if s.makesMethod {
			for _, generic := range c.genericMethods(s) {
				lists := c.argumentLists(s, len(generic.Arguments))
				if len(generic.Arguments) == 2 {
					lists = append(lists, c.propertyPairs()...)
				}
				for _, arguments := range lists {
					c.try(generic, arguments, func() { c.foreseeMethod(generic, arguments) })
				}
			}
		}
	}
}

// foreseeTwins serves code that swaps a generic method for another class's of the same name, as a query provider does.
func (c *Catalog) foreseeTwins() {
	classes := slices.DeleteFunc(slices.Clone(c.searched.keys), func(t *types.Type) bool { return !isStaticClass(t) || t.IsOpen })
	for _, m := range c.methods.list() {
		if m.Generic == nil || !isStaticClass(m.Type) || !c.targets.has(m.Method) {
			continue
		}
		for _, class := range classes {
			for _, def := range class.Definition.MethodsNamed(m.Name) {
				if twin := c.Method(class.Method(def)); class != m.Type && twin != nil {
					c.try(twin, m.Args, func() { c.foreseeMethod(twin, m.Args) })
				}
			}
		}
	}
}

// foreseeLambdas adds the delegate types that are most often inferred: those of a value, and of a property's getter.
func (c *Catalog) foreseeLambdas() {
	results := slices.Clone(c.subjects.keys)
	for name := range strings.FieldsSeq("Object String Boolean Int32 Int64 Double Decimal") {
		results = append(results, c.Types.Core("System."+name))
		c.keepData(results[len(results)-1], false) // for its operators
	}
	for _, arguments := range append(combinations(results, 1), c.propertyPairs()...) {
		function := c.Types.Core("System.Func`" + strconv.Itoa(len(arguments)))
		c.try(&c.lambdas, arguments, func() {
			if d := function.Definition; d.Assembly.Satisfy(d.Params, arguments, types.Context{TypeArgs: arguments}) {
				include(&c.lambdas, d.Instantiate(arguments...))
				c.keep(symbols.TypeObject{Type: d.Instantiate(arguments...)})
			}
		})
	}
}

// foreseeImmutables serves serializers, which make an ImmutableList<T> by ImmutableList.CreateRange<T>, and so on.
func (c *Catalog) foreseeImmutables() {
	const namespace = "System.Collections.Immutable"
	for _, t := range c.subjects.keys {
		if t.Args == nil || t.Definition.Namespace != namespace {
			continue
		}
		_, kind, _ := strings.Cut(t.Definition.Name, "Immutable")
		if kind, _, _ = strings.Cut(kind, "`"); kind == "Set" {
			kind = "HashSet"
		}
		if maker := t.Definition.Assembly.Find(namespace + ".Immutable" + kind); maker != nil {
			c.try(maker, t.Args, func() { c.foreseeNamed(maker.Type, "CreateRange", t.Args...) })
		}
	}
}

func (c *Catalog) foreseeNamed(owner *types.Type, name string, arguments ...*types.Type) {
	c.reflect(owner)
	for _, def := range owner.Definition.MethodsNamed(name) {
		c.foreseeMethod(c.method(owner.Method(def)), arguments)
	}
}

func (c *Catalog) try(generic any, arguments []*types.Type, instantiate func()) {
	key := foresight{generic, c.Types.FunctionPointer(c.Types.Object, arguments)}
	if !c.foreseen[key] && c.instances < maxInstances {
		c.foreseen[key] = true
		types.Try(instantiate)
	}
}

func (c *Catalog) foreseeType(definition *types.Definition, arguments []*types.Type, mayRun func(*Method) bool) {
	if !definition.Assembly.Satisfy(definition.Params, arguments, types.Context{TypeArgs: arguments}) {
		return
	}
	c.instances++
	t := definition.Instantiate(arguments...)
	t.Layout()
	c.keep(symbols.TypeObject{Type: t})
	c.want(c.reflect(t), mayRun)
}

// mayRun reports whether a site may go on to call a method of the type that it makes.
func (s *site) mayRun(m *Method) bool { return isConstructor(m) || s.isOwn && isPublic(m) }

func (c *Catalog) foreseeMethod(generic *Method, arguments []*types.Type) {
	m := generic.Type.Method(generic.MethodDef, arguments...)
	if m.Owner.Assembly.Satisfy(m.GenericParams(), arguments, m.Context()) {
		c.instances++
		c.method(m).wanted = true
	}
}

// genericMethods returns those whose name a site, or another function of its class, may have looked up.
func (c *Catalog) genericMethods(s *site) (found []*Method) {
	for _, m := range c.methods.list() {
		if m.Generic != nil || len(m.Arguments) == 0 || m.Type.IsOpen {
			continue
		}
		names := func(s *site) bool {
			return slices.Contains(s.literals, m.Name) && (slices.Contains(s.named, m.Type) || c.ownNamed.has(m.Type))
		}
		if s.isOwn && c.ownLiterals.has(m.Name) || names(s) || slices.ContainsFunc(c.lookUps[s.owner], names) {
			found = append(found, m)
		}
	}
	return found
}

// propertyPairs returns each of the program's own subjects with the type of each of its properties, as a typed accessor takes them.
func (c *Catalog) propertyPairs() (pairs [][]*types.Type) {
	for _, subject := range c.subjects.keys {
		if record := c.Type(subject); record != nil && c.isOwnType(subject) {
			for _, property := range record.Properties {
				if property.Type != nil {
					pairs = append(pairs, []*types.Type{subject, property.Type})
				}
			}
		}
	}
	return pairs
}

func (c *Catalog) typeArgumentLists(s *site, generic *types.Type) [][]*types.Type {
	switch d := generic.Definition; {
	case d.Namespace == expressionsNamespace && len(d.Params) == 1:
		return combinations(c.lambdas.keys, 1) // these are generic in a lambda's type, not in data
	case s.isOwn || !generic.IsDelegate():
		return c.argumentLists(s, len(d.Params))
	case len(d.Params) == 2:
		return c.propertyPairs()
	case len(d.Params) == 1 && d.IsPublic():
		return combinations(c.subjects.keys, 1)
	}
	return nil
}

func (c *Catalog) argumentLists(s *site, arity int) (lists [][]*types.Type) {
	if s.isOwn {
		lists = combinations(slices.DeleteFunc(slices.Clone(c.ownNamed.keys), func(t *types.Type) bool { return t.IsOpen }), arity)
	}
	for _, subject := range c.subjects.keys {
		lists = append(lists, []*types.Type{subject})
		types.Try(func() {
			for _, parts := range c.partsOf(subject) {
				lists = append(lists, parts, append([]*types.Type{subject}, parts...))
			}
		})
	}
	return slices.DeleteFunc(lists, func(list []*types.Type) bool { return len(list) != arity })
}

// partsOf returns the lists of types that t is made from: its element, its type
// arguments as a collection, and the parameters of its constructors.
func (c *Catalog) partsOf(t *types.Type) (parts [][]*types.Type) {
	if t.IsArray() {
		return [][]*types.Type{{t.Elem}}
	}
	if t == c.Types.String {
		return nil
	}
	parts = append(parts, t.Args)
	isCollection := false
	for _, implemented := range append([]*types.Type{t}, t.Interfaces()...) {
		if implemented.Args != nil && implemented.Definition.Namespace == "System.Collections.Generic" && implemented.IsInterface() {
			parts, isCollection = append(parts, implemented.Args), true
		}
	}
	if isCollection || t.IsNullable() || t.Args == nil && c.isFramework(t.Definition.Assembly) {
		return parts
	}
	for _, def := range t.Definition.MethodsNamed(".ctor") {
		if params := t.Method(def).Signature().Params; len(params) > 0 && len(params) <= paddedParameters {
			parts = append(parts, slices.Concat(params, slices.Repeat([]*types.Type{c.Types.Object}, paddedParameters-len(params))))
		}
	}
	return parts
}

// combinations returns every list of arity choices, or none if there would be too many.
func combinations(choices []*types.Type, arity int) [][]*types.Type {
	lists := [][]*types.Type{nil}
	for range arity {
		if len(lists)*len(choices) > maxCombinations {
			return nil
		}
		var longer [][]*types.Type
		for _, list := range lists {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clip(list), choice))
			}
		}
		lists = longer
	}
	return lists
}

// isInstanceOf reports whether t is a closed instantiation of the generic type with a name, in any assembly.
func isInstanceOf(t *types.Type, definition string) bool {
	return t.Definition != nil && t.Definition.FullName == definition && !t.IsOpen
}
