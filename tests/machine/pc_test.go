package machine

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/qemu"
)

const patience = 3 * time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, source string, options redline.BuildOptions) *redline.Image {
	t.Helper()
	sdktest.Find(t)
	if options.Target != aot.Linux {
		sdktest.Tool(t, qemu.Emulator)
	}
	options.Inputs = []string{source}
	image, err := redline.Build(t.Context(), options)
	must(t, err)
	return image
}

// eventually fails the test unless a probe comes to return text that holds want.
func eventually(t *testing.T, want string, probe func() string) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		got := probe()
		if strings.Contains(got, want) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still no %q in:\n%s", want, got)
		}
	}
}

// A pc is plain QEMU with no host, driven through its machine protocol.
type pc struct {
	t        *testing.T
	cmd      *exec.Cmd
	commands io.Writer
	replies  *json.Decoder
}

func boot(t *testing.T, image *redline.Image, options ...string) *pc {
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	options = append(options, "-cpu", "max", "-nodefaults", "-vga", "std", "-display", "none", "-serial", "file:serial", "-qmp", "stdio")
	cmd := exec.CommandContext(ctx, qemu.Emulator, options...)
	cmd.Dir, cmd.Stderr, cmd.SysProcAttr = t.TempDir(), os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, image.WriteFile(filepath.Join(cmd.Dir, "image")))
	commands, err := cmd.StdinPipe()
	must(t, err)
	replies, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		cancel()
		cmd.Wait()
	})
	p := &pc{t, cmd, commands, json.NewDecoder(replies)}
	p.do("qmp_capabilities", nil)
	return p
}

func (p *pc) do(command string, arguments map[string]any) {
	p.t.Helper()
	if arguments == nil {
		arguments = map[string]any{}
	}
	must(p.t, json.NewEncoder(p.commands).Encode(map[string]any{"execute": command, "arguments": arguments}))
	for {
		var reply struct{ Return, Error any }
		must(p.t, p.replies.Decode(&reply))
		if reply.Error != nil {
			p.t.Fatalf("%s: %v", command, reply.Error)
		}
		if reply.Return != nil {
			return
		}
	}
}

func (p *pc) file(name string) []byte {
	contents, _ := os.ReadFile(filepath.Join(p.cmd.Dir, name))
	return contents
}

func (p *pc) serial() string { return string(p.file("serial")) }

// press presses keys by QEMU's names, with a dash between those held together.
func (p *pc) press(keys ...string) {
	for _, chord := range keys {
		p.do("human-monitor-command", map[string]any{"command-line": "sendkey " + chord + " 20"})
	}
}

// enter types words in lower case, and Enter.
func (p *pc) enter(line string) {
	for _, letter := range line {
		p.press(strings.Replace(string(letter), " ", "spc", 1))
	}
	p.press("ret")
}

// cells returns the memory of VGA's text mode.
func (p *pc) cells() []byte {
	p.do("pmemsave", map[string]any{"val": 0xB8000, "size": 80 * 25 * 2, "filename": "cells"})
	return p.file("cells")
}

func (p *pc) text() string {
	var lines []string
	for cells := p.cells(); len(cells) > 0; cells = cells[160:] {
		line := make([]byte, 80)
		for i := range line {
			line[i] = cells[2*i]
		}
		lines = append(lines, strings.TrimRight(string(line), " "))
	}
	return strings.Join(lines, "\n")
}

func (p *pc) screen() *image.RGBA {
	p.do("screendump", map[string]any{"filename": "screen"})
	reader := bufio.NewReader(bytes.NewReader(p.file("screen")))
	var width, height int
	_, err := fmt.Fscanf(reader, "P6\n%d %d\n255\n", &width, &height)
	must(p.t, err)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := 0; i < len(picture.Pix); i += 4 {
		_, err = io.ReadFull(reader, picture.Pix[i:i+3])
		must(p.t, err)
		picture.Pix[i+3] = 0xFF
	}
	return picture
}

// hasColour returns a probe that says whether the screen has many pixels of a colour.
func (p *pc) hasColour(want color.RGBA) func() string {
	return func() string {
		count := bytes.Count(p.screen().Pix, []byte{want.R, want.G, want.B, 0xFF})
		return fmt.Sprintf("%d pixels, enough: %v", count, count >= 50)
	}
}

func (p *pc) awaitPowerOff() {
	p.t.Helper()
	must(p.t, p.cmd.Wait())
}
