package boot_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/aot/x86"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// sources returns the kernel, with testdata/start.go as its main.
func sources(t *testing.T) fs.FS {
	files := fstest.MapFS{}
	add := func(name, path string) error {
		text, err := os.ReadFile(path)
		files[name] = &fstest.MapFile{Data: text}
		return err
	}
	for _, folder := range []string{"korlib", "ehtable"} {
		must(t, fs.WalkDir(os.DirFS(".."), folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasPrefix(name, "korlib/start/") {
				return err
			}
			return add(name, "../"+name)
		}))
	}
	must(t, add("korlib/start/start.go", "testdata/start.go"))
	return files
}

// build returns the path of an image of sources.
func build(t *testing.T, target string) string {
	platform := boot.Linux()
	if target == "pc" {
		sdktest.Tool(t, qemu.Emulator)
		platform = boot.PC()
	}
	kernel, err := gofront.Load(sources(t), target, nil)
	must(t, err)
	compiler := x86.NewCompiler()
	image, err := link.Link(link.Options{Platform: platform, Lookup: kernel.Lookup, Resolve: func(symbol *ir.Symbol) (*link.Object, error) {
		if symbol.Name == "abi.Program" {
			return link.NewData(symbol, link.Zeroed, int(unsafe.Sizeof(abi.Program)), 8), nil
		}
		if symbol.Signature == nil || !kernel.Defines(symbol) {
			return kernel.Object(symbol), nil
		}
		body, err := kernel.Body(symbol)
		if err != nil {
			return nil, err
		}
		return compiler.Compile(body), nil
	}})
	must(t, err)
	path := filepath.Join(t.TempDir(), "an image, named=oddly")
	must(t, os.WriteFile(path, image.ELF, 0o755))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
