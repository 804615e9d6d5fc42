package reflection

import (
	"slices"

	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// A container for dependency injection is told that a generic class provides a generic service,
// as Logger<T> does ILogger<T>. It instantiates the class when a constructor takes the service, or code asks for it.

func (c *Catalog) foreseeServices() {
	// It keeps the class in a field, so that nothing is seen to flow into its call.
	if !slices.ContainsFunc(c.sites, func(s *site) bool { return s.makesType && len(s.definitions) == 0 }) {
		return
	}
	for t := range c.described {
		if t.Args != nil && c.program.IsNamed(t) {
			c.provide(t)
		}
	}
	for _, m := range c.methods.list() {
		if m.wanted && isConstructor(m) && !c.isFramework(m.Owner.Assembly) {
			for _, parameter := range m.Parameters[1:] {
				c.provide(parameter.Type)
			}
		}
	}
}

func (c *Catalog) provide(service *types.Type) {
	if service == nil || service.Definition == nil || service.Args == nil || service.IsOpen || service.Depth > maxDataDepth {
		return
	}
	if element := service.Args[0]; service.Is("System.Collections.Generic.IEnumerable`1") && element.Definition != nil && !c.isFramework(element.Definition.Assembly) {
		c.program.Allocate(element.Vector()) // all that provide it
		service = element
	}
	if c.isFramework(service.Definition.Assembly) || !c.program.IsNamed(service.Definition.Type) {
		return
	}
	for _, class := range c.namedClasses.keys {
		if len(class.Params) != len(service.Args) {
			continue
		}
		c.try(service, []*types.Type{class.Type}, func() {
			if class.Instantiate(service.Args...).AssignableTo(service) {
				c.keep(symbols.TypeObject{Type: service})
				c.foreseeType(class, service.Args, isConstructor)
			}
		})
	}
}
