package aot

import (
	"io/fs"
	"time"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/ir"
)

// Target is the machine that an image runs on.
type Target string

// The targets. Each is also the name of a package under korlib/machine.
const (
	PC    Target = "pc"
	Linux Target = "linux"
)

// Options say what to compile, and how.
type Options struct {
	Entry      string            // path of the assembly with Main
	Runtime    string            // path of the compiled korlib/managed
	Framework  string            // folder of the shared framework
	Assemblies map[string]string // path of every assembly that may be referenced, by simple name
	Properties map[string]string // runtimeconfig.json's configProperties
	SDK        *sdk.SDK          // is asked for culture data, if the program needs any
	Kernel     fs.FS             // the module's korlib and ehtable folders
	Target     Target
	Platform   link.Platform // the target's boot code
	Optimize   bool
	// Debug adds DWARF to the image. Unless it is optimised, that includes variables.
	Debug bool
	// Verify checks the IR after each pass.
	Verify  bool
	Inspect Inspect
}

// Inspect asks for more than the image. A nil function matches nothing.
type Inspect struct {
	Listing bool // where each instruction starts, and its source
	IR, Why func(*ir.Symbol) bool
}

// A Result is a compiled program.
type Result struct {
	Image *link.Image
	Stats Stats
	// Warnings name the places in the user's code that will throw because Redline lacks something.
	Warnings []string
	// IR and Why are the text for the symbols that Inspect matched.
	IR, Why string
}

// Stats measure a build.
type Stats struct {
	Methods   int // bodies in the image
	ILBytes   int // of every method that was reached
	CodeBytes int
	Reached   int // methods, before inlining drops bodies
	Scan      time.Duration
	Generate  time.Duration
}
