package machine

import (
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/redline/redline"
	"github.com/redline/redline/aot/sdk/sdktest"
)

const shell = "../../examples/shell.cs"

func TestShellOnScreenAndKeyboard(t *testing.T) {
	t.Parallel()
	p := boot(t, build(t, shell, redline.BuildOptions{}), "-kernel", "image")
	eventually(t, "/app>", p.text)
	if colour := p.cells()[1]; colour != 0x0A {
		t.Errorf("the prompt's colour is %#x, not green on black", colour)
	}
	p.press("x", "backspace")
	p.enter("write a hi")
	p.enter("cat a")
	eventually(t, "/app> write a hi\n/app> cat a\nhi\n/app>", p.text)
	p.enter("key")
	p.press("up")
	eventually(t, "UpArrow None", p.text)
	p.press("ctrl-c")
	eventually(t, "Type exit to leave.", p.text)
	p.enter("clear")
	eventually(t, "^/app>\n\n", func() string { return "^" + p.text() })
	p.enter("exit")
	p.awaitPowerOff()
	if !strings.Contains(p.serial(), "cat a\nhi\n") {
		t.Errorf("the serial port has %q", p.serial())
	}
}

func TestConsoleUnderUEFI(t *testing.T) {
	t.Parallel()
	const firmware = "/usr/share/ovmf/OVMF.fd"
	if _, err := os.Stat(firmware); err != nil {
		sdktest.Missing(t, "OVMF")
	}
	p := boot(t, build(t, shell, redline.BuildOptions{Format: "img"}), "-machine", "q35", "-bios", firmware, "-drive", "file=image,format=raw")
	eventually(t, "enough: true", p.hasColour(color.RGBA{R: 0x55, G: 0xFF, B: 0x55}))
	p.enter("what")
	eventually(t, "enough: true", p.hasColour(color.RGBA{R: 0xFF, G: 0x55, B: 0x55}))
	p.press("ctrl-d")
	p.awaitPowerOff()
}

func TestPowerButtonAndCrash(t *testing.T) {
	t.Parallel()
	image := build(t, "testdata/signals.cs", redline.BuildOptions{})
	p := boot(t, image, "-kernel", "image")
	eventually(t, "waiting", p.text)
	p.do("system_powerdown", nil)
	if p.awaitPowerOff(); p.serial() != "waiting\nSIGTERM\n" {
		t.Errorf("the serial port has %q", p.serial())
	}

	p = boot(t, image, "-kernel", "image", "-append", "-- crash")
	eventually(t, "Unhandled exception. System.Exception: as asked\n   at Program.", p.text)
}
