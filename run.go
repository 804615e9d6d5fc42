package redline

import (
	"cmp"
	"context"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/redline/redline/boot/media"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// RunOptions describe a machine and what its program is given.
type RunOptions = qemu.Options

// Run runs an image to its end and returns the program's exit code. With an
// error, the code is 124 for a timeout and otherwise 125. Ending ctx stops the machine.
func Run(ctx context.Context, image *Image, options RunOptions) (int, error) {
	options.Name = cmp.Or(options.Name, image.Assembly)
	return runELF(ctx, image.Image.ELF, options)
}

// RunFile is Run for an image that was saved, for any target and in any format.
// It boots the kernel of a disk or CD directly, without the firmware.
func RunFile(ctx context.Context, path string, options RunOptions) (int, error) {
	file, err := os.Open(path)
	if err != nil {
		return abi.ExitFailure, err
	}
	defer file.Close()
	if isELF(file) {
		return start(ctx, path, options)
	}
	kernel, err := media.Extract(file)
	if err != nil {
		return abi.ExitFailure, err
	}
	options.Name = cmp.Or(options.Name, path)
	return runELF(ctx, kernel, options)
}

func runELF(ctx context.Context, data []byte, options RunOptions) (int, error) {
	folder, err := os.MkdirTemp("", "redline-")
	if err != nil {
		return abi.ExitFailure, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "image")
	if err := replaceFile(path, data, 0o700); err != nil {
		return abi.ExitFailure, err
	}
	return start(ctx, path, options)
}

// start runs an ELF file, and says how to reach a machine that waits for gdb.
func start(ctx context.Context, path string, options RunOptions) (int, error) {
	if options.DebugPort != 0 && options.Stderr != nil {
		quoted := strings.ReplaceAll(path, "'", `'\''`)
		fmt.Fprintf(options.Stderr, "redline: to debug, run gdb -ex 'target remote 127.0.0.1:%d' '%s'\n", options.DebugPort, quoted)
	}
	return qemu.Run(ctx, path, options)
}

// IsImageFile reports whether the file at path is for RunFile rather than for Build.
func IsImageFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return isELF(file) || media.IsMedium(file)
}

func isELF(file *os.File) bool {
	var magic [len(elf.ELFMAG)]byte
	_, err := file.ReadAt(magic[:], 0)
	return err == nil && string(magic[:]) == elf.ELFMAG
}
