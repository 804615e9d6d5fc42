//go:build linux

package qemu

import (
	"context"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"

	"github.com/redline/redline/korlib/abi"
)

// run is Run, with complete options.
func run(ctx context.Context, path string, options *Options) (int, error) {
	runTarget, err := runnerFor(path)
	if err != nil {
		return abi.ExitFailure, err
	}
	if options.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, options.Timeout, ErrTimeout)
		defer cancel()
	}

	// Linux sends the signal for a parent's death when the thread that started the child ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer keepTerminal(options.Stdin)()
	code, err := runTarget(ctx, path, options)
	switch cause := context.Cause(ctx); {
	case err == nil:
		return code, nil
	case cause == ErrTimeout:
		return abi.ExitTimeout, fmt.Errorf("%w after %v", cause, options.Timeout)
	case cause != nil:
		return abi.ExitFailure, cause
	}
	return abi.ExitFailure, err
}

type runner func(ctx context.Context, path string, options *Options) (int, error)

// runnerFor tells the targets apart by the PVH note, the only note of any image.
func runnerFor(path string) (runner, error) {
	file, err := elf.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not an image: %w", path, err)
	}
	defer file.Close()
	has := func(kind elf.ProgType) bool {
		return slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == kind })
	}
	switch {
	case file.Machine != elf.EM_X86_64 || file.Type != elf.ET_EXEC || has(elf.PT_INTERP):
		return nil, fmt.Errorf("%s is not an image that redline built", path)
	case has(elf.PT_NOTE):
		return runPC, nil
	}
	return runLinux, nil
}

// command makes a process that dies with ctx, and with this one.
func command(ctx context.Context, path string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, arguments...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// forwardSignal passes the first of signals to deliver, until stop is called.
func forwardSignal(signals <-chan os.Signal, deliver func(syscall.Signal)) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		select {
		case signal := <-signals:
			deliver(signal.(syscall.Signal))
		case <-stopped:
		}
	}()
	return func() { close(stopped) }
}

// signalled is the exit code that a shell gives for death by a signal.
func signalled(signal syscall.Signal) int { return 128 + int(signal) }
