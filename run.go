package redline

import (
	"cmp"
	"context"
	"debug/elf"
	"os"
	"path/filepath"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// RunOptions describe a machine and what its program is given.
type RunOptions = qemu.Options

// Run runs an image to its end and returns the program's exit code. With an
// error, the code is 124 for a timeout and otherwise 125. Ending ctx stops the machine.
func Run(ctx context.Context, image *Image, options RunOptions) (int, error) {
	folder, err := os.MkdirTemp("", "redline-")
	if err != nil {
		return abi.ExitFailure, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "image")
	if err := image.WriteFile(path); err != nil {
		return abi.ExitFailure, err
	}
	options.Name = cmp.Or(options.Name, image.Assembly)
	return RunFile(ctx, path, options)
}

// RunFile is Run for an image that was saved, for either target.
func RunFile(ctx context.Context, path string, options RunOptions) (int, error) {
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
	var magic [len(elf.ELFMAG)]byte
	_, err = file.ReadAt(magic[:], 0)
	return err == nil && string(magic[:]) == elf.ELFMAG
}
