package redline

import (
	"fmt"

	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/boot/media"
)

// A Format is the kind of file that an image is saved as. It is also that file's usual extension.
type Format string

// The formats. The disk and the CD boot under UEFI and under a BIOS.
const (
	ELF  Format = "elf"
	Disk Format = "img"
	CD   Format = "iso"
)

func platformFor(target aot.Target, format Format) (link.Platform, error) {
	switch {
	case target != aot.PC && target != aot.Linux:
		return link.Platform{}, fmt.Errorf("there is no target %q: choose %s or %s", target, aot.PC, aot.Linux)
	case format != ELF && format != Disk && format != CD:
		return link.Platform{}, fmt.Errorf("there is no format %q: choose %s, %s or %s", format, ELF, Disk, CD)
	case target == aot.Linux && format != ELF:
		return link.Platform{}, fmt.Errorf("format %s is for booting, so it needs target %s", format, aot.PC)
	case target == aot.Linux:
		return boot.Linux(), nil
	case format == ELF:
		return boot.PC(), nil
	}
	return media.Platform(boot.PC()), nil
}

func (f Format) encode(elf []byte, commandLine string) ([]byte, error) {
	switch f {
	case Disk:
		return media.Disk(elf, commandLine)
	case CD:
		return media.CD(elf, commandLine)
	}
	return elf, nil
}
