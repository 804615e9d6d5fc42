package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/redline/redline"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

func runCommand(signals <-chan os.Signal) *cobra.Command {
	flags := buildFlags{quiet: !stderrIsTerminal()}
	options := redline.RunOptions{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Memory: qemu.DefaultMemory, Signals: signals}
	cmd := &cobra.Command{
		Use:   "run INPUT|IMAGE [flags] [-- ARGS...]",
		Short: "Compile a program and boot it in QEMU",
		Long: "Compile a program and boot it in QEMU, or run an IMAGE that build made.\n\n" + inputHelp +
			"\nThe streams and the exit code are the program's. A timeout exits 124, and a failure of Redline 125.",
		Example: "  redline run app.cs --env LEVEL=2 -- first second",
		RunE: func(cmd *cobra.Command, inputs []string) (err error) {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				inputs, options.Arguments = inputs[:dash], inputs[dash:]
			}
			if err := checkRunOptions(options); err != nil {
				return err
			}
			// A closed pipe must not kill redline before it has cleaned up.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

			flags.options.Debug = flags.options.Debug || options.DebugPort != 0
			var code int
			if len(inputs) == 1 && redline.IsImageFile(inputs[0]) {
				code, err = redline.RunFile(cmd.Context(), inputs[0], options)
			} else {
				var image *redline.Image
				if image, err = flags.build(cmd.Context(), inputs); err == nil {
					code, err = redline.Run(cmd.Context(), image, options)
				}
			}
			if err != nil {
				return err
			}
			return exitCode(code)
		},
	}
	flags.register(cmd)
	own := cmd.Flags()
	own.Var((*byteSize)(&options.Memory), "memory", "the machine's memory, such as 64M or 8G")
	own.IntVar(&options.CPUs, "cpus", 1, "give the machine `N` processors")
	own.DurationVar(&options.Timeout, "timeout", 0, "stop the program after `DURATION`, such as 30s")
	own.StringArrayVar(&options.Environment, "env", nil, "set the environment variable `K=V`; the program sees no others")
	own.IntVar(&options.DebugPort, "gdb", 0, "wait for gdb on loopback `PORT` before starting; implies --debug")
	own.Lookup("gdb").NoOptDefVal = "1234"
	own.BoolVar(&options.Display, "display", false, "open a window with the machine's screen and keyboard")
	own.StringArrayVar(&options.Devices, "device", nil, "add the QEMU device called `NAME`, such as edu, to a machine with PCI")
	own.BoolVar(&options.TraceThrows, "trace-throws", false, "print each frame that Throw walks and each clause it marks, on stderr")
	return cmd
}

func checkRunOptions(options redline.RunOptions) error {
	for _, variable := range options.Environment {
		if strings.Index(variable, "=") < 1 {
			return fmt.Errorf("--env %q is not of the form K=V", variable)
		}
	}
	if options.CPUs < 1 || options.CPUs > abi.MaxCPUs {
		return fmt.Errorf("--cpus must be from 1 to %d", abi.MaxCPUs)
	}
	if options.DebugPort < 0 || options.DebugPort > math.MaxUint16 {
		return errors.New("--gdb takes a TCP port")
	}
	if options.Timeout < 0 {
		return errors.New("--timeout must not be negative")
	}
	return nil
}

// A byteSize is a flag in QEMU's style: binary units, and megabytes if none is given.
type byteSize uint64

func (s *byteSize) Type() string   { return "SIZE" }
func (s *byteSize) String() string { return fmt.Sprintf("%dM", *s>>20) }

func (s *byteSize) Set(text string) error {
	digits := strings.TrimRight(text, "KMGTBIkmgtbi ")
	shift, known := map[string]int{
		"": 20, "K": 10, "KB": 10, "KIB": 10, "M": 20, "MB": 20, "MIB": 20, "G": 30, "GB": 30, "GIB": 30, "T": 40, "TB": 40, "TIB": 40,
	}[strings.ToUpper(strings.TrimSpace(text[len(digits):]))]
	count, err := strconv.ParseFloat(digits, 64)
	bytes := math.Ldexp(count, shift)
	if err != nil || !known || !(bytes >= qemu.MinMemory && bytes <= 1<<40) {
		return fmt.Errorf("give a size from %dM to 1T, such as 512M or 2G", qemu.MinMemory>>20)
	}
	*s = byteSize(bytes)
	return nil
}
