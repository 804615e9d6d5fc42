// Package reachtest runs the compiler's first phase for the tests of the packages that work on its result.
//
// It may import aot/cil, aot/gofront, aot/reach, aot/sdk, aot/symbols, aot/types and ir. Start with Scan.
package reachtest

import (
	"os"
	"testing"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/aot/reach"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A Program is what Main reaches.
type Program struct {
	*reach.Graph
	Frontend *cil.Frontend
	Entry    *types.Assembly
}

// Scan compiles a C# file and follows its Main. The test's package lies two folders below the module's root.
func Scan(t *testing.T, source string) *Program {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dotnet, compiled := sdktest.Find(t), sdktest.Load(t, source)
	path, err := dotnet.Runtime(t.Context(), os.DirFS("../../korlib/managed"))
	check(err)
	system, err := types.NewSystem(dotnet.Framework, compiled.Assemblies)
	check(err)
	runtime, err := system.Load(path)
	check(err)
	bindings, err := symbols.Bind(runtime)
	check(err)
	kernel, err := gofront.Load(os.DirFS("../.."), "linux", func(string) *ir.Symbol { return nil })
	check(err)
	table := symbols.NewTable(bindings)
	table.Kernel = kernel.Function

	p := &Program{}
	p.Entry, err = system.Load(compiled.Main)
	check(err)
	p.Frontend = cil.NewFrontend(table, p.Entry, nil)
	main := p.Entry.Method(p.Entry.File.EntryPoint(), types.Context{})
	p.Graph, err = reach.Scan(t.Context(), p.Frontend, []*ir.Symbol{table.Of(symbols.Method{Method: main})})
	check(err)
	return p
}

// Named returns a type of the program or of the core library, by its name in reflection's syntax.
func (p *Program) Named(name string) *types.Type { return p.Entry.TypeNamed(name) }
