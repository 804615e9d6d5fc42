package machine

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
)

func expectOutput(t *testing.T, image *redline.Image, options redline.RunOptions, wantCode int, want string) {
	t.Helper()
	var output bytes.Buffer
	options.Stdout, options.Stderr, options.Timeout = &output, &output, patience
	if code, err := redline.Run(t.Context(), image, options); code != wantCode || err != nil || !strings.HasPrefix(output.String(), want) {
		t.Errorf("code %d, error %v, output:\n%s\nwant code %d, and:\n%s", code, err, &output, wantCode, want)
	}
}

func TestEduDriver(t *testing.T) {
	t.Parallel()
	const source = "../../examples/edu.cs"
	image := build(t, source, redline.BuildOptions{})
	expectOutput(t, image, redline.RunOptions{Devices: []string{"edu"}, CPUs: 2}, 0,
		"10! = 3628800\nThere and back by DMA\nCaught: The device interrupted for an unknown reason, 0xdead0000.\n5! = 120\n")
	expectOutput(t, image, redline.RunOptions{}, 1, "There is no edu device.")
	expectOutput(t, build(t, source, redline.BuildOptions{Target: aot.Linux}), redline.RunOptions{}, 134,
		"Unhandled exception. System.PlatformNotSupportedException: Redline.Hardware needs --target pc.")
}

func TestInterruptLine(t *testing.T) {
	t.Parallel()
	expectOutput(t, build(t, "testdata/clock_interrupt.cs", redline.BuildOptions{}), redline.RunOptions{}, 0,
		strings.Repeat("InvalidOperationException\nthree ticks\n", 2)+"ArgumentOutOfRangeException\nOutOfMemoryException\nNotSupportedException\n0\n")
}

func TestFramebuffer(t *testing.T) {
	t.Parallel()
	p := boot(t, build(t, "../../examples/mandelbrot.cs", redline.BuildOptions{}), "-kernel", "image")
	eventually(t, "Drawn at 800 by 600.", p.serial)
	screen := p.screen()
	if inside, outside := screen.RGBAAt(500, 300), screen.RGBAAt(400, 150); inside != (color.RGBA{A: 0xFF}) || outside.R <= outside.B {
		t.Errorf("a point in the set is %v, and one outside it %v; want black and red", inside, outside)
	}
	p.enter("")
	p.awaitPowerOff()
}

func TestRamdisk(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
	for i := range 1000 {
		write(fmt.Sprint("many/", i), fmt.Sprint(i))
	}
	write("é/deep/text", "packed")
	write("empty", "")
	must(t, os.Symlink("é/deep/text", filepath.Join(folder, "link")))
	for _, target := range []aot.Target{aot.Linux, aot.PC} {
		image := build(t, "testdata/ramdisk.cs", redline.BuildOptions{Target: target, Files: folder})
		expectOutput(t, image, redline.RunOptions{}, 0, "1000 1000\n/app packed\npacked and more, packed, 0\n")
	}
}
