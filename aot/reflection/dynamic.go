package reflection

import (
	"slices"
	"strings"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// Each use of C#'s dynamic is a CallSite over a delegate type. It is bound by an
// expression tree of that type, which calls the site's methods and those of CallSiteOps.

const (
	callSite    = types.CompilerServices + ".CallSite`1"
	callSiteOps = types.CompilerServices + ".CallSiteOps"
)

// binderAssembly has the binder, which looks into the types that it is given and those that it names itself.
const binderAssembly = "Microsoft.CSharp"

func (c *Catalog) foreseeDynamic() {
	if len(c.binderNamed.keys) == 0 {
		return
	}
	seen := map[*types.Type]bool{}
	for t := range c.described {
		switch {
		case t.IsOpen || !c.program.IsAllocated(t):
		case isInstanceOf(t, callSite):
			c.try(t, nil, func() { c.foreseeCallSite(t) })
		case c.isOwnType(t) && !isCompilerHelper(t):
			c.keepBound(t, seen)
		}
	}
	for _, t := range slices.Concat(c.binderNamed.keys, c.ownNamed.keys, c.ownAllocated.keys) {
		if !isCompilerHelper(t) {
			c.keepBound(t, seen)
		}
	}
}

func (c *Catalog) foreseeCallSite(site *types.Type) {
	c.keep(symbols.TypeObject{Type: site.Args[0]})
	c.want(c.reflect(site), everything)
	c.wantFields(c.reflect(site))
	for _, m := range c.reflect(site.Definition.Assembly.Find(callSiteOps).Type).Methods {
		if m.wanted = true; len(m.Arguments) > 0 {
			c.foreseeMethod(m, site.Args)
		}
	}
}

// keepBound lists the members of all that the binder loads when it meets t: t's parts
// and supertypes, and the types in its operators and in the members that the program names.
func (c *Catalog) keepBound(t *types.Type, seen map[*types.Type]bool) {
	if t == nil || seen[t] || t.Depth > maxDataDepth {
		return
	}
	seen[t] = true
	record := c.reflect(t)
	if record == nil {
		return
	}
	loaded := append([]*types.Type{t.Elem, t.Base()}, t.Args...)
	if d := t.Definition; d != nil {
		loaded = append(loaded, d.Type)
		if d.Enclosing != nil {
			loaded = append(loaded, d.Enclosing.Type)
		}
		types.Try(func() { loaded = append(loaded, t.Interfaces()...) })
	}
	for _, m := range record.Methods {
		isOperator := strings.HasPrefix(m.Name, "op_") && !t.IsInterface() || m.Name == "get_Item" || m.Name == "set_Item"
		if m.wanted = m.wanted || isOperator || c.binderLiterals.has(m.Name) || c.isNamedInCode(m); m.wanted {
			for _, parameter := range m.Parameters {
				loaded = append(loaded, parameter.Type)
			}
		}
	}
	for _, field := range record.Fields {
		if c.isNamed(t, field.Name) {
			loaded = append(loaded, field.FieldType)
		}
	}
	for _, next := range loaded {
		c.keepBound(next, seen)
	}
}
