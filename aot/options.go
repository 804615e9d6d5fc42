package aot

import (
	"io/fs"
	"time"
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
	Kernel     fs.FS             // the module's korlib and ehtable folders
	Target     Target
	Optimize   bool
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
