package machine

import (
	"fmt"
	"os"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
)

// A transcript collects output while a program runs.
type transcript struct {
	lock  sync.Mutex
	bytes []byte
}

func (t *transcript) Write(bytes []byte) (int, error) {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.bytes = append(t.bytes, bytes...)
	return len(bytes), nil
}

func (t *transcript) String() string {
	t.lock.Lock()
	defer t.lock.Unlock()
	return string(t.bytes)
}

// start runs a program, and returns a function that waits for its exit code.
func start(t *testing.T, image *redline.Image, options redline.RunOptions) (wait func() int) {
	var code int
	var running sync.WaitGroup
	options.Timeout = patience
	running.Go(func() {
		var err error
		if code, err = redline.Run(t.Context(), image, options); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	return func() int {
		running.Wait()
		return code
	}
}

func forEachTarget(t *testing.T, source string, test func(*testing.T, *redline.Image)) {
	t.Parallel()
	for _, target := range []aot.Target{aot.Linux, aot.PC} {
		t.Run(string(target), func(t *testing.T) { test(t, build(t, source, redline.BuildOptions{Target: target})) })
	}
}

func TestSignalsUnderRun(t *testing.T) {
	forEachTarget(t, "testdata/signals.cs", func(t *testing.T, image *redline.Image) {
		for _, test := range []struct {
			argument string
			signal   syscall.Signal
			code     int
			output   string
		}{{"careful", syscall.SIGINT, 7, "ControlC\n"}, {"careful", syscall.SIGTERM, 143, "SIGTERM\n"}, {"careless", syscall.SIGINT, 130, ""}} {
			var output transcript
			signals := make(chan os.Signal, 1)
			wait := start(t, image, redline.RunOptions{Arguments: []string{test.argument}, Stdout: &output, Stderr: &output, Signals: signals})
			eventually(t, "waiting", output.String)
			signals <- test.signal
			if code := wait(); code != test.code || output.String() != "waiting\n"+test.output {
				t.Errorf("%v gave a %s program the code %d, and the output %q", test.signal, test.argument, code, &output)
			}
		}
	})
}

// openTerminal returns both ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (user, program *os.File) {
	descriptor, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	must(t, err)
	user = os.NewFile(uintptr(descriptor), "terminal")
	t.Cleanup(func() { user.Close() })
	must(t, unix.IoctlSetPointerInt(descriptor, unix.TIOCSPTLCK, 0))
	must(t, unix.IoctlSetWinsize(descriptor, unix.TIOCSWINSZ, &unix.Winsize{Col: 100, Row: 30}))
	number, err := unix.IoctlGetUint32(descriptor, unix.TIOCGPTN)
	must(t, err)
	program, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	t.Cleanup(func() { program.Close() })
	return user, program
}

func TestTerminalUnderRun(t *testing.T) {
	forEachTarget(t, "testdata/terminal.cs", func(t *testing.T, image *redline.Image) {
		user, program := openTerminal(t)
		var output transcript
		go user.WriteTo(&output)
		mode := func() string {
			settings, err := unix.IoctlGetTermios(int(program.Fd()), unix.TCGETS)
			must(t, err)
			return map[bool]string{true: "raw", false: "lines"}[settings.Lflag&unix.ICANON == 0]
		}
		wait := start(t, image, redline.RunOptions{Stdin: program, Stdout: program, Stderr: program})
		for _, turn := range []struct{ shown, mode, typed string }{
			{"100x30 False False\r\n", "raw", "\x1B[1;5D"},
			{"\x1B[31mLeftArrow Control\r\n\x1B[6n", "raw", "\x1B[12;34R"},
			{"(33, 11)", "lines", "ab\x7Fc\r"},
			{"[ac]", "raw", "q"},
		} {
			eventually(t, turn.shown, output.String)
			eventually(t, turn.mode, mode)
			user.WriteString(turn.typed)
		}
		if code := wait(); code != 0 || mode() != "lines" {
			t.Errorf("the program ended with %d, and left the terminal %s", code, mode())
		}
	})
}
