package dwarf_test

import (
	"bytes"
	"context"
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/redline/redline"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/qemu"
)

func build(t *testing.T, unoptimized bool) *redline.Image {
	t.Helper()
	sdktest.Find(t)
	image, err := redline.Build(t.Context(), redline.BuildOptions{Inputs: []string{"testdata/Program.cs"}, Debug: true, Unoptimized: unoptimized})
	if err != nil {
		t.Fatal(err)
	}
	return image
}

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// A step is a command for gdb, and a pattern for what it prints.
type step struct{ command, want string }

// debug boots an image under gdb, takes the steps, and lets the program finish.
func debug(t *testing.T, image *redline.Image, steps []step) {
	t.Helper()
	sdktest.Tool(t, qemu.Emulator)
	path, port := filepath.Join(t.TempDir(), "image"), freePort(t)
	if err := image.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	const separator = "-----\n"
	arguments := []string{"-nx", "-batch", path, "-ex", fmt.Sprint("target remote 127.0.0.1:", port)}
	for _, s := range append(steps, step{command: "detach"}) {
		arguments = append(arguments, "-ex", `echo -----\n`, "-ex", s.command)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	gdb := exec.CommandContext(ctx, sdktest.Tool(t, "gdb"), arguments...)
	var transcript, stdout, stderr strings.Builder
	gdb.Stdout, gdb.Stderr = &transcript, &transcript
	if err := gdb.Start(); err != nil { // it tries the port until QEMU listens
		t.Fatal(err)
	}
	code, err := redline.RunFile(ctx, path, redline.RunOptions{DebugPort: port, Stdout: &stdout, Stderr: &stderr})
	gdb.Wait()
	if err != nil || code != 0 || stdout.String() != "head\nhead\na Green\n7\n" || !strings.Contains(stderr.String(), fmt.Sprint(port)) {
		t.Fatalf("%v, exit code %d, stdout %q, stderr %q, gdb:\n%s", err, code, &stdout, &stderr, &transcript)
	}
	for i, got := range strings.Split(transcript.String(), separator)[1:][:len(steps)] {
		if !regexp.MustCompile("(?s)" + steps[i].want).MatchString(got) {
			t.Errorf("%s: want %s in:\n%s", steps[i].command, steps[i].want, got)
		}
	}
}

func TestVariablesAndStepping(t *testing.T) {
	debug(t, build(t, true), []step{
		{"tbreak Program.cs:39", "line 39"},
		{"continue", `Program.Main \(\) at .*Program.cs:39`},
		{"print point", `{X = 3, Y = 0.5}`},
		{"print colour", `Green`},
		{"print numbers", `{Length = 3, Items = {10, 20, 30}}`},
		{"print *node.Next.Name", `{Length = 4, Text = u"tail"}`},
		{"step", `Node.get_Name \(this=0x\w+\) at .*Program.cs:13`},
		{"print *this.Name", `u"head"`},
		{"step", `Program.Add \(left=0, .*Program.cs:21`},
		{"info args", `point = .*{X = 3, Y = 0.5}\nlabel = .*u"head"`},
		{"next", `^22\s`},
		{"next", `^23\s`},
		{"print sum", `= 3\n`},
		{"tbreak Program.cs:44", ""},
		{"continue", ":44"},
		{"print i", `97 u'a'`},
		{"tbreak unwind.Throw", ""},
		{"continue", `korlib/unwind/throw.go:\d+`},
		{"backtrace", `Program.Fail \(value=7\) at \S+:29.*Program.Twice \(value=7\) at \S+:26.*Program.Main \(\) at \S+:50.*upcall.Run \(\) at korlib/`},
		{"tbreak Program.cs:54", ""},
		{"continue", ":54"},
		{"print shared", `= 8\n`},
	})
}

func TestOptimizedCode(t *testing.T) {
	image := build(t, false)
	debug(t, image, []step{
		{"break Program.Fail", ""},
		{"continue", ":29"},
		{"backtrace", `#1 .*Program.Twice \(\) at \S+:26\n#2 .*Program.Main \(\) at \S+:50.*upcall.Run \(\) at korlib/`},
	})

	// Another reader must find every inlined call within the code around it.
	file, err := elf.NewFile(bytes.NewReader(image.Image.ELF))
	if err != nil {
		t.Fatal(err)
	}
	data, err := file.DWARF()
	if err != nil {
		t.Fatal(err)
	}
	var function [][2]uint64
	inlined := 0
	for reader := data.Reader(); ; {
		entry, err := reader.Next()
		if err != nil {
			t.Fatal(err)
		} else if entry == nil {
			break
		}
		ranges, err := data.Ranges(entry)
		if err != nil {
			t.Fatal(err)
		}
		switch entry.Tag {
		case dwarf.TagSubprogram:
			function = ranges
		case dwarf.TagInlinedSubroutine:
			if inlined++; ranges[0][0] < function[0][0] || ranges[len(ranges)-1][1] > function[0][1] {
				t.Fatalf("a call inlined at %x lies outside its function at %x", ranges, function)
			}
		}
	}
	if inlined == 0 {
		t.Error("no call is described as inlined")
	}
}
