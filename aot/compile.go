// Package aot is the compiler. It joins the packages below it:
//
//	assemblies -> cil and reach -> describe -> codegen -> link -> image
//	korlib's Go -> gofront ----------------------^
//
// It may import them, ir, ehtable and korlib/abi. Start with Compile.
package aot

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/describe"
	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/reach"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// Compile makes an image of a program.
func Compile(ctx context.Context, options Options) (result *Result, err error) {
	defer metadata.Recover(&err)
	if failure := types.Try(func() { result, err = compile(ctx, options) }); failure != nil {
		return nil, fmt.Errorf("cannot compile %s: %w", options.Entry, failure)
	}
	return result, err
}

// A program is both front ends' view of what is being compiled.
type program struct {
	entry    *types.Assembly
	kernel   *gofront.Kernel
	frontend *cil.Frontend
	graph    *reach.Graph
	world    *describe.World
	data     map[string][]byte // of the kernel's linked strings, by name
}

func compile(ctx context.Context, options Options) (*Result, error) {
	start := time.Now()
	properties := settleProperties(options.Properties)
	plan, switches := planCultures(options, properties)
	p, err := load(options, switches)
	if err != nil {
		return nil, err
	}
	if p.graph, err = reach.Scan(ctx, p.frontend, p.roots()); err != nil {
		return nil, err
	}
	if abort := p.frontend.Bindings.Import(cil.AbortImport); p.graph.Node(p.frontend.Of(symbols.Method{Method: abort})) != nil {
		p.frontend.Polls = true
		if p.graph, err = reach.Scan(ctx, p.frontend, p.roots()); err != nil {
			return nil, err
		}
	}
	if err := p.graph.Check(); err != nil {
		return nil, err
	}
	if p.data, err = plan.Data(ctx, options.SDK, p.graph); err != nil {
		return nil, err
	}
	result := &Result{Warnings: p.graph.Warnings()}
	if options.Inspect.Why != nil {
		var text strings.Builder
		p.graph.Why(&text, options.Inspect.Why)
		result.Why = text.String()
	}
	for _, node := range p.graph.Nodes {
		if node.Body != nil {
			result.Stats.Reached++
			result.Stats.ILBytes += node.Body.ILBytes
		}
	}
	p.world = describe.New(p.frontend, p.graph, p.entry, properties)
	result.Stats.Scan = time.Since(start)

	if err := p.generate(options, result); err != nil {
		return nil, err
	}
	for _, object := range result.Image.Objects(link.Text) {
		result.Stats.Methods++
		result.Stats.CodeBytes += object.Size
	}
	result.Stats.Generate = time.Since(start) - result.Stats.Scan
	return result, nil
}

func load(options Options, properties map[string]string) (*program, error) {
	system, err := types.NewSystem(options.Framework, options.Assemblies)
	if err != nil {
		return nil, err
	}
	runtime, err := system.Load(options.Runtime)
	if err != nil {
		return nil, err
	}
	bindings, err := symbols.Bind(runtime)
	if err != nil {
		return nil, fmt.Errorf("cannot use the framework in %s:\n%w", options.Framework, err)
	}
	table := symbols.NewTable(bindings)

	p := &program{}
	if p.entry, err = system.Load(options.Entry); err != nil {
		return nil, err
	}
	if main := p.entry.Method(p.entry.File.EntryPoint(), types.Context{}); !canStart(main, system) {
		return nil, fmt.Errorf("%s cannot start at %v: Main must be static, take nothing or a string[], and return nothing or an int", options.Entry, main)
	}
	p.kernel, err = gofront.Load(options.Kernel, string(options.Target), func(name string) *ir.Symbol {
		switch {
		case name == symbols.UpcallName:
			return table.Of(symbols.Upcall{})
		case name == describe.ProgramName, name == describe.LiteralsName, bindings.Exports[name] != nil:
			return table.Of(symbols.Linked{Name: name})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	table.Kernel = p.kernel.Function
	p.frontend = cil.NewFrontend(table, p.entry, properties)
	p.frontend.ShowVariables = options.Debug && !options.Optimize
	return p, nil
}

func canStart(main *types.Method, system *types.System) bool {
	s := main.Signature()
	return !s.HasThis && s.GenericCount == 0 && !main.Type.IsOpen &&
		(len(s.Params) == 0 || slices.Equal(s.Params, []*types.Type{system.String.Vector()})) &&
		(s.Result.IsVoid() || s.Result.Reduced().Kind == metadata.ElementI4)
}

// roots are the ways from the kernel into managed code. Main is behind one of the exports.
func (p *program) roots() []*ir.Symbol {
	table := p.frontend.Table
	roots := []*ir.Symbol{table.Of(symbols.Upcall{})}
	for _, name := range slices.Sorted(maps.Keys(table.Exports)) {
		roots = append(roots, table.Of(symbols.Method{Method: table.Exports[name]}))
	}
	return roots
}
