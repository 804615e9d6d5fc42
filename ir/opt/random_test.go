package opt

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/irtest"
)

var seeds = flag.Uint64("seeds", 600, "how many random programs to try")

// A library is a Program of the functions optimised so far.
type library struct {
	templates map[*ir.Symbol]*Template
	constants map[*ir.Symbol]bool // the offset is the contents
}

func (l library) add(f *ir.Func, optimize bool) {
	if t := NewTemplate(f); t.IsCandidate(optimize) {
		l.templates[f.Symbol] = t
	}
}

func (l library) Template(callee *ir.Symbol) *Template { return l.templates[callee] }

func (l library) Specialize(t *Template, _ *ir.Symbol) *Template { return t }

func (l library) NeverReturns(*ir.Symbol) bool { return false }

// Targets takes the family to be the list, in the only comparable form that it has.
func (l library) Targets(family any) (targets []Target) {
	for _, function := range *family.(*[]*ir.Symbol) {
		targets = append(targets, Target{Function: function})
	}
	return targets
}

func (l library) Read(data *ir.Symbol, offset, _ int64, _ bool) (int64, *ir.Symbol, bool) {
	return offset, nil, l.constants[data]
}

// compile runs the whole pipeline on a copy of program, whose callees come before their callers.
func compile(program *irtest.Program, optimize bool) *irtest.Program {
	o, l, result := &Optimizer{Options: Options{Optimize: optimize, Verify: true}}, library{templates: map[*ir.Symbol]*Template{}}, &irtest.Program{}
	for _, f := range program.Funcs {
		f = f.Pack().Unpack()
		new(Optimizer).Simplify(f)
		o.Optimize(f, l, false)
		l.add(f, optimize)
		f = f.Pack().Unpack()
		o.Lower(f, l)
		result.Funcs = append(result.Funcs, f)
	}
	return result
}

func behaviour(program *irtest.Program) (log []string) {
	for _, f := range program.Funcs {
		for _, n := range []int64{0, 1, -1, 3, math.MaxInt32, math.MinInt32} {
			log = append(log, fmt.Sprint(f.Symbol.Name, " ", n))
			log = append(log, irtest.Run(program, f.Symbol, n, n*n*n, 0)...)
		}
	}
	return log
}

func TestRandomProgramsKeepTheirBehaviour(t *testing.T) {
	for seed := range *seeds {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program := irtest.Generate(seed)
			for _, f := range program.Funcs {
				if err := ir.Verify(f); err != nil {
					t.Fatalf("%v\n%v", err, f)
				}
			}
			want := behaviour(program)
			for _, optimize := range []bool{false, true} {
				compiled := compile(program, optimize)
				if got := behaviour(compiled); fmt.Sprint(want) != fmt.Sprint(got) {
					t.Fatalf("optimize=%v:\n%s\nbefore:\n%v\nafter:\n%v", optimize, cmp.Diff(want, got), program.Funcs, compiled.Funcs)
				}
			}
		}) {
			break
		}
	}
}
