// Package redline compiles a .NET 10 program into a bootable x86-64 image, and
// runs it. It joins the SDK, the compiler, the boot code and QEMU.
//
// It may import every other package. Start at Build and Run.
package redline

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"

	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/sdk"
)

// runtimeSources are compiled into every image, so redline needs no checkout or Go toolchain.
//
//go:embed korlib ehtable
var runtimeSources embed.FS

// BuildOptions say what to build.
type BuildOptions struct {
	// Inputs are C# files, or one assembly, project file or project folder.
	Inputs []string
	// Target is aot.PC if empty.
	Target aot.Target
	// Format is ELF if empty.
	Format Format
	// CommandLine is what a disk or CD gives the kernel when it boots: "NAME=value -- argument".
	CommandLine string
	// Framework is the folder of a linux-x64 class library. If empty, it is the installed one.
	Framework string
	// Unoptimized compiles C# in Debug, and leaves out the optional passes.
	Unoptimized bool
	// Files, if set, is a folder whose contents the program finds in its working directory.
	Files string
	// Debug adds DWARF: lines and frames, and if Unoptimized, arguments and locals.
	Debug bool
	// Properties add to the configProperties of the program's runtimeconfig.json, and override them.
	Properties map[string]string
	// Verify checks the IR after every pass, to find a compiler bug.
	Verify bool
	// Inspect asks the compiler to keep more than the image.
	Inspect aot.Inspect
	// Progress, if set, is told of each step as it starts.
	Progress func(step string)
}

// An Image is a compiled program.
type Image struct {
	*aot.Result
	// Assembly is the path of the assembly with Main.
	Assembly string
	// Format is how WriteFile saves it.
	Format Format
	// SourceWarnings are those of the C# compiler or the project's build, one to a line.
	SourceWarnings string

	commandLine string
	inputs      []string
}

// Build compiles a program. An error from the C# compiler is an *sdk.CompileError.
func Build(ctx context.Context, options BuildOptions) (*Image, error) {
	target, format := cmp.Or(options.Target, aot.PC), cmp.Or(options.Format, ELF)
	platform, err := platformFor(target, format)
	if err != nil {
		return nil, err
	}
	if options.CommandLine != "" && format == ELF {
		return nil, fmt.Errorf("only formats %s and %s hold a command line: a kernel gets one from its loader", Disk, CD)
	}
	step := options.Progress
	if step == nil {
		step = func(string) {}
	}

	step("building the assemblies")
	dotnet, err := findSDK()
	if err != nil {
		return nil, err
	}
	if err := dotnet.UseFramework(cmp.Or(options.Framework, dotnet.Framework)); err != nil {
		return nil, err
	}
	configuration := sdk.Release
	if options.Unoptimized {
		configuration = sdk.Debug
	}
	program, err := dotnet.Load(ctx, options.Inputs, configuration)
	if err != nil {
		return nil, err
	}
	if platform, err = withFiles(platform, program.Content, options.Files); err != nil {
		return nil, err
	}
	properties := map[string]string{}
	maps.Copy(properties, program.Properties)
	maps.Copy(properties, options.Properties)
	step("compiling the runtime's C#")
	managed, err := fs.Sub(runtimeSources, "korlib/managed")
	if err != nil {
		return nil, err
	}
	runtime, err := dotnet.Runtime(ctx, managed)
	if err != nil {
		return nil, fmt.Errorf("cannot compile the runtime against %s:\n%v", dotnet.Framework, err)
	}

	step("compiling to machine code")
	result, err := aot.Compile(ctx, aot.Options{
		Entry:      program.Main,
		Runtime:    runtime,
		Framework:  dotnet.Framework,
		Assemblies: program.Assemblies,
		Properties: properties,
		SDK:        dotnet,
		Kernel:     runtimeSources,
		Target:     target,
		Platform:   platform,
		Optimize:   !options.Unoptimized,
		Debug:      options.Debug,
		Verify:     options.Verify,
		Inspect:    options.Inspect,
	})
	if err != nil {
		return nil, err
	}
	return &Image{
		Result: result, Assembly: program.Main, Format: format, SourceWarnings: program.Warnings,
		commandLine: options.CommandLine, inputs: append([]string{program.Main}, options.Inputs...),
	}, nil
}

func findSDK() (*sdk.SDK, error) {
	dotnet, err := sdk.Find()
	if err != nil {
		return nil, err
	}
	dotnet.HardwareSources, err = fs.Sub(runtimeSources, "korlib/hardware")
	return dotnet, err
}
