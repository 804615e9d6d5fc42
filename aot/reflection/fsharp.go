package reflection

import (
	"strconv"

	"github.com/redline/redline/aot/types"
)

// F#'s printf builds a curried function from generic methods that each capture a
// run of its arguments. It computes their names, so no literal gives them away,
// but the type of each format says which it can need.

const (
	printfFormat = "Microsoft.FSharp.Core.PrintfFormat`4" // printer, state, residue, result
	printfClass  = "Microsoft.FSharp.Core.PrintfImpl+"
	fsharpFunc   = "Microsoft.FSharp.Core.FSharpFunc`2"
	longestRun   = 3
)

func (c *Catalog) foreseePrintf() {
	for t := range c.described {
		if isInstanceOf(t, printfFormat) {
			c.try(t, nil, func() { c.foreseeFormat(t) })
			c.printsWith = t.Definition.Assembly
		}
	}
	if c.printsWith == nil {
		return
	}
	// %A shows each entry of a map as a tuple of two objects.
	c.keepData(c.Types.Core("System.Tuple`2").Definition.Instantiate(c.Types.Object, c.Types.Object), false)
	// It may be given any argument, or any hole of an interpolated string.
	for _, subject := range c.subjects.keys {
		c.try(c.printsWith, []*types.Type{subject}, func() { c.foreseeNamed(c.printfType(c.printsWith, "ObjectPrinter"), "GenericToString", subject) })
	}
}

func (c *Catalog) printfType(core *types.Assembly, name string, arguments ...*types.Type) *types.Type {
	definition := core.Find(printfClass + name)
	if definition == nil {
		types.Fail(types.TypeLoad, "%s has no %s.", core.Name, name)
	}
	return definition.Instantiate(arguments...)
}

func (c *Catalog) foreseeFormat(format *types.Type) {
	// rest[i] is what remains of the printer after i arguments.
	var arguments []*types.Type
	rest := []*types.Type{format.Args[0]}
	for f := rest[0]; f != format.Args[3] && isInstanceOf(f, fsharpFunc); f = f.Args[1] {
		arguments, rest = append(arguments, f.Args[0]), append(rest, f.Args[1])
	}
	owner := c.printfType(format.Definition.Assembly, "Specializations`3", format.Args[1:]...)
	c.foreseeNamed(owner, "OneStepWithArg", arguments...)
	c.foreseeNamed(owner, "TwoStepWithArg", arguments...)
	for first, argument := range arguments {
		c.keepData(argument, true)
		for end := first + 1; end <= min(first+longestRun, len(arguments)); end++ {
			run, length := arguments[first:end:end], strconv.Itoa(end-first)
			if end == len(arguments) {
				c.foreseeNamed(owner, "CaptureFinal"+length, run...)
			}
			c.foreseeNamed(owner, "Capture"+length, append(run, rest[end])...)
			if len(run) == 2 && isInstanceOf(argument, fsharpFunc) { // %a
				c.foreseeNamed(owner, "CaptureLittleA", run[1], rest[end])
			}
		}
	}
}
