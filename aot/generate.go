package aot

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redline/redline/aot/codegen"
	"github.com/redline/redline/aot/dwarf"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// A closedProgram defines every symbol for the second phase, whichever front end it came from.
type closedProgram struct {
	*program
	platform link.Platform
	named    sync.Map // the boot code's own symbols
	objects  sync.Map
}

// generate is the second phase: it compiles and links what the boot code leads to.
func (p *program) generate(options Options, result *Result) error {
	closed := &closedProgram{program: p, platform: options.Platform}
	roots := []*ir.Symbol{closed.lookup(options.Platform.Entry)}
	for _, note := range options.Platform.Notes {
		roots = append(roots, closed.lookup(note.Symbol))
	}

	var mutex sync.Mutex
	var listings []string
	settings := codegen.Options{
		Optimize: options.Optimize, Verify: options.Verify, Listing: options.Inspect.Listing || options.Debug,
		Throws:       p.throws(),
		Targets:      closed.targets,
		FieldBarrier: p.kernel.Lookup(symbols.FieldBarrier), IndirectBarrier: p.kernel.Lookup(symbols.IndirectBarrier),
	}
	if options.Inspect.IR != nil {
		settings.Observe = func(f *ir.Func) {
			if options.Inspect.IR(f.Symbol) {
				mutex.Lock()
				defer mutex.Unlock()
				listings = append(listings, f.String())
			}
		}
	}
	objects, err := codegen.Compile(closed, roots, settings)
	if err != nil {
		return err
	}
	slices.Sort(listings)
	result.IR = strings.Join(listings, "\n")

	defined := make(map[*ir.Symbol]*link.Object, len(objects))
	for _, object := range objects {
		defined[object.Symbol] = object
	}
	linking := link.Options{
		Platform: options.Platform,
		Lookup:   closed.lookup,
		Resolve:  func(symbol *ir.Symbol) (*link.Object, error) { return defined[symbol], nil },
	}
	if options.Debug {
		linking.Describe = dwarf.Describe
	}
	result.Image, err = link.Link(linking)
	return err
}

// lookup returns the symbol that the boot code means by a name.
func (p *closedProgram) lookup(name string) *ir.Symbol {
	if symbol := p.kernel.Lookup(name); symbol != nil {
		return symbol
	}
	symbol, _ := p.named.LoadOrStore(name, &ir.Symbol{Name: name})
	return symbol.(*ir.Symbol)
}

// Body hands over the IR of a function.
func (p *closedProgram) Body(symbol *ir.Symbol) (*opt.Template, error) {
	switch {
	case symbol.Signature == nil:
		return nil, nil
	case p.kernel.Defines(symbol):
		return p.kernel.Body(symbol)
	case !symbols.IsManaged(symbol):
		return nil, nil
	}
	node := p.graph.Node(symbol)
	if node == nil {
		return nil, fmt.Errorf("internal error: the first phase did not reach %s", symbol.Name)
	}
	if dispatch, ok := symbol.Origin.(symbols.Dispatch); ok {
		return p.frontend.Dispatch(symbol, p.graph.Slot(dispatch.Method).Targets).Code, nil
	}
	body := node.Body.Code
	node.Body = nil
	return body, nil
}

// targets lists what the calls through a dispatch slot or a type of delegate can reach.
func (p *closedProgram) targets(family any) (targets []opt.Target) {
	switch family := family.(type) {
	case symbols.Dispatch:
		places := map[*ir.Symbol]int{}
		for _, entry := range p.graph.Slot(family.Method).Entries {
			if family.Receiver != nil && !entry.Receiver.AssignableTo(family.Receiver) {
				continue
			}
			if place, shared := places[entry.Target]; shared {
				targets[place].Class = nil
				continue
			}
			places[entry.Target] = len(targets)
			own := entry.Receiver.Definition != nil && !entry.Receiver.Definition.Assembly.IsFramework
			targets = append(targets, opt.Target{
				Function: entry.Target, Class: p.frontend.Of(symbols.Descriptor{Type: entry.Receiver.Type}), Likely: own && family.FromProgram,
			})
		}
	case *types.Type:
		for _, entry := range p.frontend.DelegateEntries(family) {
			if p.graph.Node(entry) != nil {
				targets = append(targets, opt.Target{Function: entry})
			}
		}
	}
	slices.SortFunc(targets, func(a, b opt.Target) int { return strings.Compare(a.Function.Name, b.Function.Name) })
	return targets
}

// Object returns the definition of data, or of assembly.
func (p *closedProgram) Object(symbol *ir.Symbol) *link.Object {
	object, ok := p.objects.Load(symbol)
	if !ok {
		object, _ = p.objects.LoadOrStore(symbol, p.define(symbol))
	}
	return object.(*link.Object)
}

func (p *closedProgram) define(symbol *ir.Symbol) *link.Object {
	switch {
	case symbols.IsManaged(symbol):
		return p.world.Object(symbol)
	case p.kernel.Defines(symbol):
		return p.kernel.Object(symbol)
	}
	if contents, ok := p.data[symbol.Name]; ok {
		return stringObject(symbol, contents)
	}
	return p.platform.Define(symbol.Name, p.lookup)
}
