// Package gofront compiles the kernel's Go to IR. It may import ir and
// aot/link. Start with Load.
//
// Load parses and type-checks the sources (load.go), builds go/ssa, and enforces
// the subset (subset.go), the red line (redline.go) and the rule that no local
// escapes (escape.go). It evaluates globals into data (data.go). Body then lowers
// one function at a time (lower.go), with values laid out as shape.go says.
package gofront

import (
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

// Kernel functions that lowered code calls.
const (
	boundsCheckFailed = "sys.BoundsCheckFailed"
	divideCheckFailed = "sys.DivideCheckFailed"
	copyMemory        = "magic.Copy"
	clearMemory       = "magic.Clear"
	compareStrings    = "magic.CompareStrings"
)

// A Kernel is the checked Go of one target. It is safe for concurrent use.
type Kernel struct {
	files    *token.FileSet
	packages []*sourcePackage // each after its imports
	program  *ssa.Program
	external func(name string) *ir.Symbol

	functions  []*function // in an order that only the sources decide
	functionOf map[*ssa.Function]*function
	globalOf   map[*ssa.Global]*ir.Symbol
	byName     map[string]*ir.Symbol

	shapes   sync.Map  // types.Type to *shape
	strings  sync.Map  // text to *ir.Symbol
	builders sync.Pool // of *ir.Builder
}

// Load reads the kernel for a target, "pc" or "linux", from the korlib and
// ehtable folders of sources. Its error names each line that breaks a rule.
//
// Load asks external for the symbol of each stub and linked variable. Where
// external or its answer is nil, the symbol is one that the linker finds by name.
func Load(sources fs.FS, target string, external func(name string) *ir.Symbol) (*Kernel, error) {
	k := &Kernel{
		files:      token.NewFileSet(),
		external:   external,
		functionOf: map[*ssa.Function]*function{},
		globalOf:   map[*ssa.Global]*ir.Symbol{},
		byName:     map[string]*ir.Symbol{},
		builders:   sync.Pool{New: func() any { return new(ir.Builder) }},
	}
	report := &report{files: k.files}
	var err error
	if k.packages, err = loadPackages(sources, target, report); err != nil {
		return nil, err
	}

	k.buildSSA()
	k.declareFunctions(report)
	report.gather(k.makeSymbols, k.checkSubset, k.checkRedLine)
	// The remaining steps know only the subset.
	if err := report.err(); err != nil {
		return nil, err
	}
	k.defineGlobals(report)
	k.checkEscapes(report)
	if err := report.err(); err != nil {
		return nil, err
	}
	return k, nil
}

func (k *Kernel) buildSSA() {
	k.program = ssa.NewProgram(k.files, ssa.InstantiateGenerics|ssa.BareInits)
	k.program.CreatePackage(types.Unsafe, nil, nil, true)
	for _, p := range k.packages {
		// Globals become data, so go/ssa need not turn their initialisers into stores.
		p.initializers, p.info.InitOrder = p.info.InitOrder, nil
		p.ssa = k.program.CreatePackage(p.types, p.files, p.info, true)
	}
	k.program.Build()
}

// Function returns the function named "package.Function" or "package.Type.Method".
func (k *Kernel) Function(name string) (*ir.Symbol, error) {
	if symbol := k.byName[name]; symbol != nil && symbol.Signature != nil {
		return symbol, nil
	}
	return nil, fmt.Errorf("the kernel has no function %s", name)
}

// Lookup returns the function or the variable with a name, or nil.
func (k *Kernel) Lookup(name string) *ir.Symbol { return k.byName[name] }

// Functions returns every function that has a Body, in a fixed order.
func (k *Kernel) Functions() []*ir.Symbol {
	var symbols []*ir.Symbol
	for _, f := range k.functions {
		if k.Defines(f.symbol) {
			symbols = append(symbols, f.symbol)
		}
	}
	return symbols
}

// Defines reports whether symbol has a Body or an Object here. Stubs and linked variables do not.
func (k *Kernel) Defines(symbol *ir.Symbol) bool {
	switch symbol.Origin.(type) {
	case *function, *data:
		return true
	}
	return false
}

// Body lowers a function. It is nil for a symbol that is not a function in Go.
func (k *Kernel) Body(symbol *ir.Symbol) (*opt.Template, error) {
	f, ok := symbol.Origin.(*function)
	if !ok {
		return nil, nil
	}
	builder := k.builders.Get().(*ir.Builder)
	defer k.builders.Put(builder)
	body, err := k.lower(f, builder)
	if err != nil {
		return nil, err
	}
	return opt.NewTemplate(body), nil
}

// Object returns the contents of a global or a string, or nil for any other
// symbol. The caller must not change them.
func (k *Kernel) Object(symbol *ir.Symbol) *link.Object {
	if d, ok := symbol.Origin.(*data); ok {
		return d.object
	}
	return nil
}

// externalSymbol returns the symbol for something that Go declares and does not define.
func (k *Kernel) externalSymbol(declared *ir.Symbol) *ir.Symbol {
	if k.external != nil {
		if symbol := k.external(declared.Name); symbol != nil {
			return symbol
		}
	}
	return declared
}

// stringSymbol returns the bytes of a string constant.
func (k *Kernel) stringSymbol(text string) *ir.Symbol {
	symbol, ok := k.strings.Load(text)
	if !ok {
		// The name is for people who read IR. Without the Kernel flag it stays out of the image.
		d := newData(&ir.Symbol{Name: strconv.Quote(strings.ToValidUTF8(text[:min(len(text), 32)], ""))})
		d.object = &link.Object{Symbol: d.symbol, Section: link.ReadOnly, Align: 1, Size: len(text), Bytes: []byte(text)}
		symbol, _ = k.strings.LoadOrStore(text, d.symbol)
	}
	return symbol.(*ir.Symbol)
}
