package media_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redline/redline/aot/gofront/kerneltest"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/boot/media"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/qemu"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// build returns an image of testdata/start.go, with so many megabytes of ballast.
func build(t *testing.T, platform link.Platform, megabytes int) []byte {
	define := platform.Define
	platform.Define = func(name string, lookup func(string) *ir.Symbol) *link.Object {
		if name != "start.ballast" {
			return define(name, lookup)
		}
		words := uint64(megabytes) << 20 / 8
		ballast := link.NewData(lookup(name), link.Data, int(8+8*words), 8)
		ballast.Put64(0, words)
		for i := range words {
			ballast.Put64(uintptr(8+8*i), i*0x9E3779B97F4A7C15)
		}
		return ballast
	}
	return kerneltest.Build(t, kerneltest.Options{
		Module: "../..", Target: "pc", Platform: platform, Optimize: true, Start: string(must(os.ReadFile("testdata/start.go"))),
	})
}

type format struct {
	name  string
	make  func(image []byte, commandLine string) ([]byte, error)
	drive string
}

func formats() []format { return []format{{"disk", media.Disk, "disk"}, {"CD", media.CD, "cdrom"}} }

func firmwareOptions(t *testing.T, firmware string) []string {
	if firmware == "BIOS" {
		return nil
	}
	const ovmf = "/usr/share/ovmf/OVMF.fd"
	if _, err := os.Stat(ovmf); err != nil {
		sdktest.Missing(t, "OVMF")
	}
	return []string{"-bios", ovmf}
}

// A console collects the serial port's output, and stops the machine once it holds last.
type console struct {
	text []byte
	last string
	stop func()
}

func (c *console) Write(p []byte) (int, error) {
	c.text = append(c.text, p...)
	if c.last != "" && bytes.Contains(c.text, []byte(c.last)) {
		c.stop()
	}
	return len(p), nil
}

// bootMedium runs plain QEMU until it switches off or prints last, and returns its output.
func bootMedium(t *testing.T, f format, firmware string, image []byte, last string, options ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	options = append(options, "-cpu", "max", "-nodefaults", "-no-reboot", "-machine", "graphics=off", "-display", "none", "-serial", "stdio",
		"-drive", "file=medium,format=raw,media="+f.drive)
	cmd := exec.CommandContext(ctx, sdktest.Tool(t, qemu.Emulator), append(options, firmwareOptions(t, firmware)...)...)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "medium"), must(f.make(image, `-- "a b"`)), 0o644); err != nil {
		t.Fatal(err)
	}
	output := &console{last: last, stop: cancel}
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Run(); err != nil && ctx.Err() != context.Canceled {
		t.Fatalf("%v after %q", err, output.text)
	}
	return string(output.text)
}

// checkReport expects two processors, and all the memory that neither the image nor the firmware takes.
func checkReport(t *testing.T, output string, megabytes int) {
	t.Helper()
	_, report, _ := strings.Cut(output, "arguments redline\x00a b\x00 processors 2 megabytes ")
	var got int
	if _, err := fmt.Sscanf(report, "%d end", &got); err != nil || got > megabytes || got < megabytes-32 {
		t.Errorf("want about %d megabytes in %q", megabytes, output)
	}
}

func TestEachMediumBoots(t *testing.T) {
	image := build(t, media.Platform(boot.PC()), 1)
	for _, f := range formats() {
		for _, firmware := range []string{"BIOS", "UEFI"} {
			t.Run(f.name+"/"+firmware, func(t *testing.T) {
				output := bootMedium(t, f, firmware, image, "", "-machine", "pc", "-smp", "2", "-m", "5G", "-device", "VGA")
				checkReport(t, output, 5<<10)
				if strings.HasSuffix(output, "with a screen") != (firmware == "UEFI") {
					t.Errorf("want a screen's mode from UEFI alone, got %q", output)
				}
			})
		}
	}
}

func TestLargeImage(t *testing.T) {
	image := build(t, media.Platform(boot.PC()), 50)
	for _, f := range formats() {
		for _, firmware := range []string{"BIOS", "UEFI"} {
			t.Run(f.name+"/"+firmware, func(t *testing.T) {
				checkReport(t, bootMedium(t, f, firmware, image, "", "-machine", "q35", "-smp", "2", "-m", "256M"), 256-50)
			})
		}
	}
}

func TestTooLittleMemory(t *testing.T) {
	platform := media.Platform(boot.PC())
	define := platform.Define
	platform.Define = func(name string, lookup func(string) *ir.Symbol) *link.Object {
		object := define(name, lookup)
		if name == platform.Entry {
			object.Keeps = append(object.Keeps, lookup("vast"))
		} else if name == "vast" {
			object = link.NewData(lookup(name), link.Zeroed, 200<<20, 8)
		}
		return object
	}
	image := build(t, platform, 0)
	for _, firmware := range []string{"BIOS", "UEFI"} {
		t.Run(firmware, func(t *testing.T) {
			const want = "MiB to be present and free."
			if got := bootMedium(t, formats()[0], firmware, image, want, "-m", "128M"); !strings.Contains(got, want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestRepeatableAndReversible(t *testing.T) {
	image := build(t, media.Platform(boot.PC()), 0)
	for _, f := range formats() {
		medium := must(f.make(image, ""))
		if !bytes.Equal(medium, must(f.make(image, ""))) {
			t.Errorf("two of the same %s differ", f.name)
		}
		for length, whole := range map[int]bool{len(medium): true, 40 << 10: false} {
			path := filepath.Join(t.TempDir(), "medium")
			if err := os.WriteFile(path, medium[:length], 0o644); err != nil {
				t.Fatal(err)
			}
			file := must(os.Open(path))
			defer file.Close()
			got, err := media.Extract(file)
			if !media.IsMedium(file) || whole != (err == nil) || whole && !bytes.Equal(got, image) {
				t.Errorf("%d bytes of a %s give %d bytes and %v", length, f.name, len(got), err)
			}
		}
	}
	if media.IsMedium(bytes.NewReader(image)) {
		t.Error("an ELF file is taken for a medium")
	}
}

func TestRefusals(t *testing.T) {
	if _, err := media.Disk(build(t, boot.PC(), 0), ""); !strings.Contains(fmt.Sprint(err), "not linked for a boot medium") {
		t.Errorf("got %v for an image at the usual address", err)
	}
	if _, err := media.CD(build(t, media.Platform(boot.PC()), 0), strings.Repeat("x", 5000)); !strings.Contains(fmt.Sprint(err), "command line") {
		t.Errorf("got %v for a long command line", err)
	}
}
