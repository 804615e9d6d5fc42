package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/cultures"
)

const inputHelp = "INPUT is one or more .cs files, a project file or folder, or an assembly (.dll)."

// buildFlags are those of every command that compiles.
type buildFlags struct {
	options redline.BuildOptions
	level   int
	stats   bool
	// quiet leaves out the warnings about source, as dotnet app.dll does.
	quiet bool
}

func (f *buildFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar((*string)(&f.options.Target), "target", string(aot.PC), "`pc` for a bootable image, or linux for a static executable")
	flags.StringVar((*string)(&f.options.Format), "format", string(redline.ELF), "`elf` for a kernel, img for a disk, or iso for a CD")
	flags.StringVar(&f.options.Framework, "framework", "", "use the linux-x64 class library in `DIR`, not the installed one")
	flags.StringVar(&f.options.Files, "files", "", "pack the contents of `DIR` into the image, as the program's working directory")
	flags.IntVarP(&f.level, "optimize", "O", 1, "-O0 compiles C# in Debug and leaves out the optional passes")
	flags.BoolVarP(&f.options.Debug, "debug", "g", false, "add DWARF for gdb: lines and frames, and with -O0 variables too")
	flags.BoolVar(&f.stats, "stats", false, "print the build's figures on stderr")
	completeWith(cmd, "target", string(aot.PC), string(aot.Linux))
	completeWith(cmd, "format", string(redline.ELF), string(redline.Disk), string(redline.CD))
}

func completeWith(cmd *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *buildFlags) build(ctx context.Context, inputs []string) (*redline.Image, error) {
	if f.level != 0 && f.level != 1 {
		return nil, fmt.Errorf("there is no -O%d: builds are fully optimised unless you give -O0", f.level)
	}
	options := f.options
	options.Inputs, options.Unoptimized, options.Verify = inputs, f.level == 0, os.Getenv("REDLINE_VERIFY") == "1"
	// dotnet reads this when a program starts, but an image is built one way or the other.
	if invariant, err := strconv.ParseBool(os.Getenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT")); err == nil {
		options.Properties = map[string]string{cultures.InvariantProperty: strconv.FormatBool(invariant)}
	}
	prepareHeap()
	var finish func()
	options.Progress, finish = showProgress()
	image, err := redline.Build(ctx, options)
	finish()
	if err != nil {
		return nil, err
	}
	if image.SourceWarnings != "" && !f.quiet {
		fmt.Fprintln(os.Stderr, image.SourceWarnings)
	}
	for _, warning := range image.Warnings {
		fmt.Fprintln(os.Stderr, "redline: warning:", warning)
	}
	if f.stats {
		s := image.Stats
		fmt.Fprintf(os.Stderr, "methods %d\nreached_methods %d\nil_bytes %d\ncode_bytes %d\nimage_bytes %d\nscan_ms %d\ngenerate_ms %d\n",
			s.Methods, s.Reached, s.ILBytes, s.CodeBytes, len(image.Image.ELF), s.Scan.Milliseconds(), s.Generate.Milliseconds())
	}
	return image, nil
}

func buildCommand() *cobra.Command {
	var flags buildFlags
	var output string
	cmd := &cobra.Command{
		Use:     "build INPUT",
		Short:   "Compile a program into an image",
		Long:    "Compile a program into an image.\n\n" + inputHelp,
		Example: "  redline build app.cs -o app.elf\n  qemu-system-x86_64 -cpu max -nographic -kernel app.elf",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			named := redline.Format(strings.TrimPrefix(filepath.Ext(output), "."))
			if (named == redline.Disk || named == redline.CD) && !cmd.Flags().Changed("format") && flags.options.Target == aot.PC {
				flags.options.Format = named
			}
			image, err := flags.build(cmd.Context(), inputs)
			if err != nil {
				return err
			}
			name := strings.TrimSuffix(filepath.Base(image.Assembly), filepath.Ext(image.Assembly))
			return image.WriteFile(cmp.Or(output, name+"."+string(image.Format)))
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the image to `FILE` (default: the assembly's name, with the format as its extension)")
	cmd.Flags().StringVar(&flags.options.CommandLine, "command-line", "", "the variables and arguments that a disk or CD boots with, as `'K=V -- ARGS'`")
	return cmd
}
