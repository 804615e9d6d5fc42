package gofront_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
)

// smallKernel is package magic, the least that lowering needs, and the given files.
func smallKernel(t *testing.T, files map[string]string) fstest.MapFS {
	sources := fstest.MapFS{
		"korlib/magic/upcall.go":        {Data: []byte("package magic\n//redline:stub\nfunc Upcall(code uintptr)")},
		"korlib/machine/pc/pc.go":       {Data: []byte("package pc\nfunc OnPC() {}")},
		"korlib/machine/linux/linux.go": {Data: []byte("package linux\nfunc OnLinux() {}")},
		"korlib/machine/fake.go":        {Data: []byte("not read")},
		"korlib/sys/host_fake.go":       {Data: []byte("not read")},
		"korlib/sys/sys_test.go":        {Data: []byte("not read")},
		"korlib/sys/checks.go":          {Data: []byte("package sys\n//redline:noreturn\nfunc BoundsCheckFailed() { for {} }\n//redline:noreturn\nfunc DivideCheckFailed() { for {} }")},
	}
	for _, name := range []string{"magic.go", "atomic.go", "memory.go"} {
		text, err := os.ReadFile("../../korlib/magic/" + name)
		if err != nil {
			t.Fatal(err)
		}
		sources["korlib/magic/"+name] = &fstest.MapFile{Data: text}
	}
	for name, text := range files {
		sources[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return sources
}

// TestRules loads each file of testdata/rules as a package of the same name.
// Exactly the lines that end in "// error: message" must be reported.
func TestRules(t *testing.T) {
	files, _ := filepath.Glob("testdata/rules/*.go")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".go")
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			path := "korlib/" + name + "/case.go"
			var want []string
			for i, line := range strings.Split(string(text), "\n") {
				if _, message, ok := strings.Cut(line, "// error: "); ok {
					want = append(want, fmt.Sprintf("%s:%d: %s", path, i+1, message))
				}
			}
			_, err = gofront.Load(smallKernel(t, map[string]string{path: string(text)}), "pc", nil)
			if diff := cmp.Diff(want, strings.Split(fmt.Sprint(err), "\n")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestBadSources(t *testing.T) {
	const imports = "import _ \"github.com/redline/redline/korlib/"
	for source, want := range map[string]string{
		"func f( {":                       "korlib/p/p.go:2:",
		imports + "p\"":                   "imports form a cycle",
		imports + "absent\"":              "it has no kernel sources",
		"//redline:inlined\nfunc f() {}":  "korlib/p/p.go:2: unknown pragma //redline:inlined",
		"//redline:inline\n\nfunc f() {}": "korlib/p/p.go:2: //redline:inline does not apply here",
		"//redline:linked\nfunc f() {}":   "korlib/p/p.go:2: //redline:linked does not apply here",
	} {
		_, err := gofront.Load(smallKernel(t, map[string]string{"korlib/p/p.go": "package p\n" + source}), "pc", nil)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
	if _, err := gofront.Load(smallKernel(t, nil), "mips", nil); fmt.Sprint(err) != `the kernel has no target "mips"` {
		t.Errorf("got %v for an unknown target", err)
	}
}

const declarations = `package p

import (
	"github.com/redline/redline/korlib/machine"
	"github.com/redline/redline/korlib/magic"
)

type T struct { flag bool; text string; ratio float32 }

func (t *T) Flat(s []byte, n int8) (T, uintptr) { return *t, 0 }
func Large(a [5]int) ([]byte, []byte, []byte) { return nil, nil, nil }

//redline:inline
func Inline() { machine.OnLinux() }

//redline:throws
//redline:noreturn
func Leave() { Stub(Linked); Other() }

func Frame() magic.Address { return magic.FramePointer() }

//redline:stub
func Stub(x int) { panic("on the host") }

//redline:stub
func Other()

//redline:linked
var Linked int

var table, changed, passed, published = [2]int{1, 2}, [2]int{1, 2}, [2]int{1, 2}, 1
var blank [2]int
var pointer = &published

func read(s []int) int { return s[0] }
func write(s []int)    { s[1] = 3 }
func Use(i int) int    { changed[i]++; write(passed[:]); return read(table[:]) + blank[i] }

func Checked(s []int, i int) int { return s[i] }

//redline:nobounds
func Unchecked(s []int, i int) int { return s[i] }
`

func loadDeclarations(t *testing.T, external func(string) *ir.Symbol) *gofront.Kernel {
	kernel, err := gofront.Load(smallKernel(t, map[string]string{"korlib/p/p.go": declarations}), "linux", external)
	if err != nil {
		t.Fatal(err)
	}
	return kernel
}

func TestFunctionSymbols(t *testing.T) {
	kernel := loadDeclarations(t, nil)
	const usual = ir.Kernel | ir.NoThrow
	for _, want := range []struct {
		name, signature string
		flags           ir.SymbolFlags
	}{
		{"p.T.Flat", "[i64 i64 i64 i64 i32] [i32 i64 i64 f32 i64]", usual},
		{"p.Large", "[i64 i64] []", usual},
		{"p.Inline", "[] []", usual | ir.AlwaysInline},
		{"p.Leave", "[] []", ir.Kernel | ir.NoReturn},
		{"p.Frame", "[] [i64]", usual | ir.NoInline},
		{"p.Stub", "[i64] []", usual},
		{"machine.OnLinux", "[] []", usual},
	} {
		symbol, err := kernel.Function(want.name)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(symbol.Signature.Params, symbol.Signature.Results); got != want.signature || symbol.Flags != want.flags {
			t.Errorf("%s is %s with flags %b, want %s with %b", want.name, got, symbol.Flags, want.signature, want.flags)
		}
	}
	for _, name := range []string{"machine.OnPC", "p.table"} {
		if _, err := kernel.Function(name); err == nil {
			t.Errorf("found a function %s", name)
		}
	}
}

func TestExternalSymbols(t *testing.T) {
	supplied := map[string]*ir.Symbol{"p.Stub": {Name: "stub"}, "p.Linked": {Name: "linked"}}
	kernel := loadDeclarations(t, func(name string) *ir.Symbol { return supplied[name] })
	for _, name := range []string{"p.Stub", "p.Linked", "p.Other"} {
		symbol := kernel.Lookup(name)
		if kernel.Defines(symbol) || supplied[name] != nil && symbol != supplied[name] {
			t.Errorf("%s is not external", name)
		}
	}
}

func TestSections(t *testing.T) {
	kernel := loadDeclarations(t, nil)
	for name, want := range map[string]link.Section{
		"p.table": link.ReadOnly, "p.changed": link.Data, "p.passed": link.Data, "p.published": link.Data, "p.blank": link.Zeroed,
	} {
		if got := kernel.Object(kernel.Lookup(name)).Section; got != want {
			t.Errorf("%s is in %v, want %v", name, got, want)
		}
	}
}

func TestBoundsChecks(t *testing.T) {
	kernel := loadDeclarations(t, nil)
	for name, want := range map[string]string{"p.Checked": "korlib/p/p.go:39", "p.Unchecked": ""} {
		symbol := kernel.Lookup(name)
		body, err := kernel.Body(symbol)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, v := range body.Unpack().Blocks[0].Values {
			if v.Op == ir.OpCheck {
				file, line := symbol.Source.Line(v.Pos.Offset)
				got += fmt.Sprintf("%s:%d", file, line)
			}
		}
		if got != want {
			t.Errorf("%s has checks at %q, want %q", name, got, want)
		}
	}
}
