// Package qemu runs an image, carries its streams and exit code, and stops it:
// a PC image in QEMU, and a Linux image as a process. It may import korlib/abi.
// Only a Linux host can run images. Start with Run.
package qemu

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/redline/redline/korlib/abi"
)

const (
	// DefaultMemory is the size of a machine whose Options give none.
	DefaultMemory = 512 << 20
	// MinMemory is the size of the smallest machine.
	MinMemory = 16 << 20
	// Emulator is the program that runs PC images.
	Emulator = "qemu-system-x86_64"
)

// ErrTimeout is Run's error when Options.Timeout ran out.
var ErrTimeout = errors.New("the program timed out")

// Options describe a machine and what its program is given.
type Options struct {
	Name        string   // the program's name on its command line; the image's path if empty
	Arguments   []string // after the name
	Environment []string // NAME=value; the program sees no others

	Stdin          io.Reader // empty if nil
	Stdout, Stderr io.Writer // discarded if nil

	Memory  uint64        // in bytes; DefaultMemory if zero
	CPUs    int           // one if zero
	Timeout time.Duration // none if zero

	// Display opens a window with the PC's screen and keyboard.
	Display bool
	// Devices are QEMU's names of devices to add to the PC, such as "edu", with no properties.
	Devices []string
	// Signals, if set, is received from once. That signal goes to the program's
	// handler if it has one, and otherwise ends the program.
	Signals <-chan os.Signal

	// DebugPort, unless zero, makes a PC wait for gdb on that TCP port of the loopback interface.
	DebugPort int

	TraceThrows bool
	// Stress, unless zero, makes the collector run and audit the heap after that many allocations.
	Stress int
}

// Run runs the image at path to its end, and returns the program's exit code. Of
// a Linux image's code, the host keeps only the low byte.
//
// With an error the code is abi.ExitTimeout for ErrTimeout, and otherwise
// abi.ExitFailure. Ending ctx stops the machine, and Run then returns its cause.
// No process outlives Run or its caller.
func Run(ctx context.Context, path string, options Options) (int, error) {
	if err := options.complete(path); err != nil {
		return abi.ExitFailure, err
	}
	return run(ctx, path, &options)
}

// complete checks the options, fills in the defaults, and adds the kernel's settings to the environment.
func (o *Options) complete(path string) error {
	if o.Name == "" {
		o.Name = path
	}
	if o.Memory == 0 {
		o.Memory = DefaultMemory
	}
	if o.CPUs == 0 {
		o.CPUs = 1
	}
	switch {
	case o.Memory < MinMemory:
		return fmt.Errorf("a machine needs at least %dM of memory", MinMemory>>20)
	case o.CPUs < 1 || o.CPUs > abi.MaxCPUs:
		return fmt.Errorf("a machine has from 1 to %d CPUs, not %d", abi.MaxCPUs, o.CPUs)
	}
	for _, text := range slices.Concat([]string{o.Name}, o.Arguments, o.Environment) {
		if strings.Contains(text, "\x00") {
			return fmt.Errorf("%q cannot be passed to a program, as it holds a NUL", text)
		}
	}

	for _, device := range o.Devices {
		if !regexp.MustCompile(`^[A-Za-z0-9][\w.-]*$`).MatchString(device) {
			return fmt.Errorf("%q is not the name of a device, such as edu", device)
		}
	}

	variables := slices.Concat(o.Environment, []string{
		fmt.Sprint(abi.MemorySetting, "=", o.Memory), fmt.Sprint(abi.CPUsSetting, "=", o.CPUs),
	})
	if o.TraceThrows {
		variables = append(variables, abi.TraceThrowsSetting+"=1")
	}
	if o.Stress > 0 {
		variables = append(variables, fmt.Sprint(abi.StressSetting, "=", o.Stress))
	}
	// Environ keeps the last value of each name.
	o.Environment = (&exec.Cmd{Env: variables}).Environ()
	return nil
}
