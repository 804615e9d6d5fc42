package boot_test

import (
	"archive/tar"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u-root/u-root/pkg/boot/multiboot"

	"github.com/redline/redline/aot/sdk/sdktest"
)

func TestMultibootHeader(t *testing.T) {
	image, err := os.Open(build(t, "pc"))
	must(t, err)
	defer image.Close()
	must(t, multiboot.Probe(image))
}

// TestGRUB starts GRUB as QEMU starts Linux, and has it load the image from a disk that is a tar archive.
func TestGRUB(t *testing.T) {
	const modules = "/usr/lib/grub/i386-pc"
	starter, err := os.ReadFile(modules + "/lnxboot.img")
	if err != nil {
		sdktest.Missing(t, "GRUB for PCs")
	}
	image, err := os.ReadFile(build(t, "pc"))
	must(t, err)
	folder := t.TempDir()
	write := func(name string, contents []byte) string {
		must(t, os.WriteFile(filepath.Join(folder, name), contents, 0o644))
		return filepath.Join(folder, name)
	}

	var disk bytes.Buffer
	archive := tar.NewWriter(&disk)
	must(t, archive.WriteHeader(&tar.Header{Name: "app.elf", Size: int64(len(image)), Format: tar.FormatGNU}))
	_, err = archive.Write(image)
	must(t, err)
	must(t, archive.Close())

	commands := write("commands", []byte("multiboot /app.elf GREETING=hello -- echo first\nboot\n"))
	corePath := filepath.Join(folder, "core")
	must(t, exec.Command(sdktest.Tool(t, "grub-mkimage"), "-O", "i386-pc", "-d", modules, "-p", "(hd0)/", "-c", commands, "-o", corePath, "biosdisk", "tar", "multiboot").Run())
	core, err := os.ReadFile(corePath)
	must(t, err)
	drive := "format=raw,file=" + strings.ReplaceAll(write("disk", disk.Bytes()), ",", ",,")
	got := bootPlainly(t, write("grub", slices.Concat(starter, core)), "-cpu", "max", "-device", "VGA", "-drive", drive)
	if want := "first\x00helloon stderr"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
