//go:build !linux

package qemu

import (
	"context"
	"errors"

	"github.com/redline/redline/korlib/abi"
)

func run(context.Context, string, *Options) (int, error) {
	return abi.ExitFailure, errors.New("redline runs images only on Linux: build one, and boot it with " + Emulator + " -cpu max -nographic -kernel FILE")
}
