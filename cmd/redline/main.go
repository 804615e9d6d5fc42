// Redline compiles a .NET 10 program into a bootable x86-64 image, and runs it.
//
// This package holds only flags and messages, and may import every other.
// Start at main; each command has a file.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// An exitCode is the program's own, which needs no message.
type exitCode int

func (code exitCode) Error() string { return fmt.Sprintf("exit code %d", int(code)) }

func main() {
	forProgram := make(chan os.Signal)
	ctx := interruptible(forProgram)
	root := &cobra.Command{
		Use:           "redline",
		Short:         "Redline compiles a .NET 10 program into a bootable x86-64 image",
		Example:       "  redline run app.cs\n  redline build app.cs -o app.iso\n  redline inspect clauses app.cs Program.Main",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(buildCommand(), runCommand(forProgram), inspectCommand(), newCommand())
	err := root.ExecuteContext(ctx)
	if code, interrupted := context.Cause(ctx).(exitCode); interrupted {
		err = code
	}
	os.Exit(report(err))
}

// version is the module's, which the go command takes from a tag or commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "unknown"
}

// interruptible returns a context that a signal ends, with the exit code that a
// shell would give as its cause, so that QEMU and temporary files are cleaned up.
// But a program that is running takes the first signal.
func interruptible(forProgram chan<- os.Signal) context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		received := <-signals
		select {
		case forProgram <- received:
			received = <-signals
		default:
		}
		cancel(exitCode(128 + received.(syscall.Signal)))
		signal.Stop(signals) // one more signal ends redline at once
	}()
	return ctx
}

// report prints err and returns the exit code for it.
func report(err error) int {
	switch err := err.(type) {
	case nil:
		return 0
	case exitCode:
		return int(err)
	case *sdk.CompileError:
		fmt.Fprintln(os.Stderr, err)
	default:
		fmt.Fprintln(os.Stderr, "redline:", err)
	}
	if errors.Is(err, qemu.ErrTimeout) {
		return abi.ExitTimeout
	}
	return abi.ExitFailure
}
