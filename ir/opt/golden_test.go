package opt

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/ir"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestPasses runs the passes that the first line of each testdata/*.ir names.
// A function may inline those before it, and @table is constant data.
func TestPasses(t *testing.T) {
	inputs, err := filepath.Glob("testdata/*.ir")
	if err != nil || len(inputs) == 0 {
		t.Fatal("no inputs", err)
	}
	for _, input := range inputs {
		t.Run(filepath.Base(input), func(t *testing.T) {
			text, err := os.ReadFile(input)
			if err != nil {
				t.Fatal(err)
			}
			got, golden := runPasses(t, string(text)), strings.TrimSuffix(input, ".ir")+".golden"
			if *update {
				err = os.WriteFile(golden, []byte(got), 0o644)
			}
			want, readErr := os.ReadFile(golden)
			if err != nil || readErr != nil {
				t.Fatal(err, readErr)
			}
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func runPasses(t *testing.T, text string) string {
	module, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	o := &Optimizer{Options: Options{Optimize: true, Verify: true, FieldBarrier: module.Symbols["field"], IndirectBarrier: module.Symbols["indirect"]}}
	o.Throws = Throws{module.Symbols["throw"], module.Symbols["record"], func(c *ir.Clause, thrown *ir.Symbol) (bool, bool) { return c.Class == thrown, true }}
	l := library{map[*ir.Symbol]*Template{}, map[*ir.Symbol]bool{module.Symbols["table"]: true}}
	var results []string
	for _, f := range module.Funcs {
		o.start(f, l)
		for _, name := range strings.Fields(firstLine)[1:] {
			id := slices.IndexFunc(passes[:], func(p pass) bool { return p.name == name })
			if id < 0 {
				t.Fatalf("no pass is called %q", name)
			}
			o.run(passID(id))
		}
		l.add(f, true)
		results = append(results, f.String())
	}
	return strings.Join(results, "\n")
}

func TestCrashNamesPassAndFunction(t *testing.T) {
	module, err := ir.Parse("func @broken ()->()\nb0:\n call @other ()->()\n return")
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if crash, _ := recover().(*Crash); crash == nil || !strings.HasPrefix(crash.Error(), "compiler bug in cold, on broken: ") {
			t.Errorf("got %v", crash)
		}
	}()
	(&Optimizer{Options: Options{Optimize: true}}).Optimize(module.Funcs[0], nil, false)
}
