package gofront_test

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/redline/redline/aot/codegen"
	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/aot/gofront/internal/sample"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// addFolder copies the Go files under a folder of the module into sources, as another folder.
func addFolder(t *testing.T, sources fstest.MapFS, folder, as string) {
	t.Helper()
	from := os.DirFS("../../" + folder)
	err := fs.WalkDir(from, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" {
			file := &fstest.MapFile{}
			sources[as+"/"+name] = file
			file.Data, err = fs.ReadFile(from, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// run boots the real kernel's machine layer with a main of the test's own.
func run(t *testing.T, target string, optimize bool, statements string) (stdout, stderr string, code int) {
	t.Helper()
	platform := boot.Linux()
	if target == "pc" {
		sdktest.Tool(t, qemu.Emulator)
		platform = boot.PC()
	} else if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this host cannot run a Linux image")
	}

	sources := fstest.MapFS{}
	addFolder(t, sources, "korlib", "korlib")
	addFolder(t, sources, "ehtable", "ehtable")
	addFolder(t, sources, "aot/gofront/internal/sample", "korlib/sample")
	for name := range sources {
		if path.Dir(name) == "korlib/start" {
			delete(sources, name)
		}
	}
	main, err := os.ReadFile("testdata/start.go")
	if err != nil {
		t.Fatal(err)
	}
	sources["korlib/start/start.go"] = &fstest.MapFile{Data: []byte(strings.Replace(string(main), "// statements", statements, 1))}
	kernel, err := gofront.Load(sources, target, nil)
	if err != nil {
		t.Fatal(err)
	}

	objects, err := codegen.Compile(kernel, kernel.Functions(), codegen.Options{Optimize: optimize, Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	definitions := map[*ir.Symbol]*link.Object{}
	for _, object := range objects {
		definitions[object.Symbol] = object
	}
	image, err := link.Link(link.Options{Platform: platform, Lookup: kernel.Lookup, Resolve: func(symbol *ir.Symbol) (*link.Object, error) {
		return cmp.Or(definitions[symbol], kernel.Object(symbol)), nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "image")
	if err := os.WriteFile(file, image.ELF, 0o755); err != nil {
		t.Fatal(err)
	}
	var out, errs strings.Builder
	code, err = qemu.Run(t.Context(), file, qemu.Options{Stdout: &out, Stderr: &errs, Timeout: time.Minute})
	if err != nil {
		t.Fatalf("%v\n%s%s", err, &out, &errs)
	}
	return out.String(), errs.String(), code
}

func TestSampleRunsAsOnTheHost(t *testing.T) {
	var want strings.Builder
	sample.Run(func(line string) { want.WriteString(line) })
	for _, target := range []string{"linux", "pc"} {
		for name, optimize := range map[string]bool{"plain": false, "optimized": true} {
			t.Run(target+"/"+name, func(t *testing.T) {
				stdout, stderr, code := run(t, target, optimize, "sample.Run(write)")
				if stdout != want.String() || stderr != "" || code != 0 {
					t.Errorf("exit code %d, stderr %q, stdout:\n%swant:\n%s", code, stderr, stdout, &want)
				}
			})
		}
	}
}

func TestFailedChecksAreFatal(t *testing.T) {
	for statement, want := range map[string]string{
		"four[number(4)] = 1":           "range",
		"four[int8(number(-1))] = 1":    "range",
		"_ = four[:2][number(2)]":       "range",
		"_ = four[:number(5)]":          "range",
		"_ = four[number(3):2]":         "range",
		"_ = four[:3:number(2)]":        "range",
		`_ = "abc"[number(4):]`:         "range",
		"_ = [3]int(four[:number(2)])":  "range",
		"four[0] = four[1] % number(0)": "zero",
	} {
		t.Run(statement, func(t *testing.T) {
			stdout, stderr, code := run(t, "linux", false, `write("before"); `+statement+`; write("after")`)
			if stdout != "before" || !strings.Contains(stderr, want) || code != abi.ExitAbort {
				t.Errorf("exit code %d, stdout %q, stderr %q", code, stdout, stderr)
			}
		})
	}
}
