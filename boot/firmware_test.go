package boot_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/redline/redline/qemu"
)

// bootPlainly boots an image with no host, and returns what its serial port sent before it switched off.
func bootPlainly(t *testing.T, image string, options ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	options = append(options, "-kernel", "image", "-nodefaults", "-display", "none", "-serial", "stdio")
	cmd := exec.CommandContext(ctx, qemu.Emulator, options...)
	cmd.Dir = t.TempDir()
	must(t, os.Symlink(image, cmd.Dir+"/image"))
	output, _ := cmd.Output()
	must(t, ctx.Err())
	return string(output)
}

func TestLoadersAndMachines(t *testing.T) {
	multiboot := build(t, "pc")
	contents, err := os.ReadFile(multiboot)
	must(t, err)
	pvh := multiboot + ".pvh"
	must(t, os.WriteFile(pvh, bytes.Replace(contents, []byte{0x02, 0xB0, 0xAD, 0x1B}, make([]byte, 4), 1), 0o644))

	for loader, image := range map[string]string{"Multiboot": multiboot, "PVH": pvh} {
		for _, machine := range []string{"pc", "q35", "q35,pit=off", "microvm"} {
			t.Run(loader+"/"+machine, func(t *testing.T) {
				got := bootPlainly(t, image, "-machine", machine, "-cpu", "max", "-append", `GREETING=hello -- echo "a b"`)
				if want := "a b\x00helloon stderr"; got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
	}
}

func TestLesserProcessorIsReported(t *testing.T) {
	got := bootPlainly(t, build(t, "pc"), "-machine", "microvm", "-cpu", "max,-avx2,-movbe", "-device", "isa-debug-exit,iobase=0xf4")
	if !strings.HasSuffix(got, "This one lacks MOVBE AVX2.\n") {
		t.Errorf("got %q", got)
	}
}

// TestHighMemory makes a machine with little memory below 4 GiB, so that most pages lie above.
func TestHighMemory(t *testing.T) {
	got := bootPlainly(t, build(t, "pc"), "-machine", "pc,max-ram-below-4g=16M", "-m", "64M", "-cpu", "max", "-append", "-- memory")
	if !strings.HasPrefix(got, "5") || len(got) != len("58 58 ") {
		t.Errorf("got %q, want nearly 64 megabytes twice", got)
	}
}
