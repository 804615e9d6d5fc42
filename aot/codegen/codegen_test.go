package codegen_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/codegen"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/ir/opt"
)

type program struct {
	*ir.Module
	objects map[*ir.Symbol]*link.Object
}

var errBroken = errors.New("no such body")

func (p program) Body(s *ir.Symbol) (*opt.Template, error) {
	if s.Name == "broken" {
		return nil, errBroken
	}
	if i := slices.IndexFunc(p.Funcs, func(f *ir.Func) bool { return f.Symbol == s }); i >= 0 {
		return opt.NewTemplate(p.Funcs[i]), nil
	}
	return nil, nil
}

func (p program) Object(s *ir.Symbol) *link.Object { return p.objects[s] }

func parse(t *testing.T, text string) program {
	t.Helper()
	module, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return program{module, map[*ir.Symbol]*link.Object{}}
}

func (p program) compile(optimize bool) ([]*link.Object, error) {
	return codegen.Compile(p, []*ir.Symbol{p.Symbols["main"]}, codegen.Options{Optimize: optimize, Verify: true})
}

const virtualCall = `
declare @new (i64)->(i64) allocates
func @method (i64)->(i32)
b0:
  return 42
func @dispatch (i64)->(i32) alwaysinline
b0:
  self = param i64 [0]
  type = load i64 uint32 self invariant
  target = load i64 uint32 type [4]
  c = call target self (i64)->(i32)
  r = result i32 c [0]
  return r
func @main ()->(i32)
b0:
  n = call @new @type
  object = result i64 n [0]
  c = call @dispatch object
  r = result i32 c [0]
  return r
`

func TestOnlyWhatIsStillReferencedIsCompiled(t *testing.T) {
	for optimize, want := range map[bool][]string{false: {"main", "type", "method"}, true: {"main"}} {
		p := parse(t, virtualCall)
		table := link.NewData(p.Symbols["type"], link.ReadOnly, 8, 8)
		table.PutAddress(4, link.Absolute32, p.Symbols["method"], 0)
		p.objects[table.Symbol] = table
		objects, err := p.compile(optimize)
		var got []string
		for _, o := range objects {
			got = append(got, o.Symbol.Name)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("optimize=%v: got %v, %v, want %v", optimize, got, err, want)
		}
	}
}

func TestErrorFromAnInlinedCallee(t *testing.T) {
	p := parse(t, "declare @broken ()->()\nfunc @main ()->()\nb0:\n call @broken\n return")
	if _, err := p.compile(true); err != errBroken {
		t.Errorf("got %v", err)
	}
}

func TestRecursionCompilesAlikeOnAnyNumberOfCores(t *testing.T) {
	const count = 300
	random := rand.New(rand.NewPCG(5, 6))
	var text strings.Builder
	text.WriteString("func @main ()->()\nb0:\n")
	for i := range count {
		fmt.Fprintf(&text, " store @sink @f%d volatile\n", i)
	}
	text.WriteString(" return\n")
	for i := range count {
		near := func() int { return min(max(i+random.IntN(12)-3, 0), count-1) }
		fmt.Fprintf(&text, "func @f%d ()->()\nb0:\n store @sink %d\n call @f%d\n call @f%d\n return\n", i, i, near(), near())
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first []string
	for _, cores := range []int{1, 2, 7, 16} {
		runtime.GOMAXPROCS(cores)
		objects, err := parse(t, text.String()).compile(true)
		if err != nil || len(objects) != count+1 {
			t.Fatal(len(objects), err)
		}
		var got []string
		for _, o := range objects {
			got = append(got, fmt.Sprintf("%s %x", o.Symbol.Name, o.Bytes))
		}
		if first == nil {
			first = got
		} else if diff := cmp.Diff(first, got); diff != "" {
			t.Fatalf("%d cores:\n%s", cores, diff)
		}
	}
}
