// Package kerneltest builds images of the real kernel with no managed code, for
// tests. It may import anything in aot. Start with Build.
package kerneltest

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/redline/redline/aot/codegen"
	"github.com/redline/redline/aot/gofront"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

// Options describe an image.
type Options struct {
	Module   string // the path of the module's root
	Target   string
	Platform link.Platform
	Optimize bool
	// Start is the source of a package that stands in for korlib/start.
	Start string
	// Packages are further folders of the module, which join korlib under their last names.
	Packages []string
}

// Build returns the ELF file.
func Build(t testing.TB, options Options) []byte {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	sources := fstest.MapFS{"korlib/start/start.go": {Data: []byte(options.Start)}}
	must(addFolder(sources, options.Module, "korlib", "korlib"))
	must(addFolder(sources, options.Module, "ehtable", "ehtable"))
	for _, folder := range options.Packages {
		must(addFolder(sources, options.Module, folder, "korlib/"+path.Base(folder)))
	}
	kernel, err := gofront.Load(sources, options.Target, nil)
	must(err)
	objects, err := codegen.Compile(kernel, kernel.Functions(), codegen.Options{Optimize: options.Optimize, Verify: true})
	must(err)

	program := kernel.Lookup("abi.Program")
	definitions := map[*ir.Symbol]*link.Object{program: link.NewData(program, link.Zeroed, int(unsafe.Sizeof(abi.Program)), 8)}
	for _, object := range objects {
		definitions[object.Symbol] = object
	}
	image, err := link.Link(link.Options{Platform: options.Platform, Lookup: kernel.Lookup, Resolve: func(symbol *ir.Symbol) (*link.Object, error) {
		return cmp.Or(definitions[symbol], kernel.Object(symbol)), nil
	}})
	must(err)
	return image.ELF
}

// addFolder copies the Go files under a folder of the module into sources, as another folder.
func addFolder(sources fstest.MapFS, module, folder, as string) error {
	from := os.DirFS(filepath.Join(module, folder))
	return fs.WalkDir(from, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" && !strings.HasPrefix(as+"/"+name, "korlib/start/") {
			file := &fstest.MapFile{}
			sources[as+"/"+name] = file
			file.Data, err = fs.ReadFile(from, name)
		}
		return err
	})
}
