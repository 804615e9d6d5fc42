//go:build linux

package qemu

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
)

func runLinux(ctx context.Context, path string, options *Options) (int, error) {
	if runtime.GOARCH != "amd64" {
		return 0, errors.New("a linux image runs only on an x86-64 host; a pc image runs here in QEMU")
	}
	if options.DebugPort != 0 {
		return 0, errors.New("only a pc image waits for gdb; run a linux image in gdb itself")
	}
	if options.needsFullPC() {
		return 0, errors.New("only a pc image has a display and devices")
	}
	path, err := filepath.Abs(path) // a bare name would be looked for on PATH
	if err != nil {
		return 0, err
	}
	cmd := command(ctx, path, options.Arguments...)
	cmd.Args[0], cmd.Env = options.Name, options.Environment
	cmd.Stdout, cmd.Stderr = options.Stdout, options.Stderr
	if file, ok := options.Stdin.(*os.File); ok {
		cmd.Stdin = file
	} else if options.Stdin != nil {
		// The command would wait for a copy of its own, even once the program has ended.
		pipe, err := cmd.StdinPipe()
		if err != nil {
			return 0, err
		}
		go func() {
			io.Copy(pipe, options.Stdin)
			pipe.Close()
		}()
	}

	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer forwardSignal(options.Signals, func(signal syscall.Signal) { cmd.Process.Signal(signal) })()
	var exit *exec.ExitError
	if err = cmd.Wait(); !errors.As(err, &exit) {
		return 0, err
	}
	if status := exit.Sys().(syscall.WaitStatus); status.Signaled() {
		return signalled(status.Signal()), ctx.Err()
	}
	return exit.ExitCode(), nil
}
