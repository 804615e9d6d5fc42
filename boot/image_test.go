package boot_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/redline/redline/aot/gofront/kerneltest"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/qemu"
)

// build returns the path of an image of the kernel, with testdata/start.go as its main.
func build(t *testing.T, target string) string {
	platform := boot.Linux()
	if target == "pc" {
		sdktest.Tool(t, qemu.Emulator)
		platform = boot.PC()
	}
	start, err := os.ReadFile("testdata/start.go")
	must(t, err)
	image := kerneltest.Build(t, kerneltest.Options{Module: "..", Target: target, Platform: platform, Optimize: true, Start: string(start)})
	path := filepath.Join(t.TempDir(), "an image, named=oddly")
	must(t, os.WriteFile(path, image, 0o755))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
