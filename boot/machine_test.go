package boot_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

const patience = time.Minute

type result struct {
	code           int
	stdout, stderr string
}

func run(t *testing.T, image string, options qemu.Options, arguments ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	options.Arguments, options.Stdout, options.Stderr, options.Timeout = arguments, &stdout, &stderr, patience
	code, err := qemu.Run(t.Context(), image, options)
	if err != nil {
		t.Fatalf("%v\nstdout: %.200q\nstderr: %s", err, &stdout, &stderr)
	}
	return result{code, stdout.String(), stderr.String()}
}

func expect(t *testing.T, got, want result) {
	t.Helper()
	if got != want {
		t.Errorf("got code %d, stdout %.200q, stderr %q;\nwant code %d, stdout %.200q, stderr %q",
			got.code, got.stdout, got.stderr, want.code, want.stdout, want.stderr)
	}
}

func TestMachine(t *testing.T) {
	for _, target := range []string{"linux", "pc"} {
		t.Run(target, func(t *testing.T) {
			image := build(t, target)
			for _, test := range []struct {
				name string
				run  func(*testing.T, string)
			}{
				{"arguments", testArguments}, {"streams", testStreams}, {"clock", testClock}, {"memory", testMemory},
				{"faults", testFaults}, {"threads", testThreads}, {"stopping", testStopping}, {"lost output", testLostOutput},
			} {
				t.Run(test.name, func(t *testing.T) { test.run(t, image) })
			}
		})
	}
}

func testArguments(t *testing.T, image string) {
	long := strings.Repeat("long", 30_000)
	got := run(t, image, qemu.Options{Environment: []string{"GREETING=old", "GREETING=a=b, \xFF"}}, "echo", "", `-x, "y"`, long)
	expect(t, got, result{200, "\x00-x, \"y\"\x00" + long + "\x00a=b, \xFF", "on stderr"})
}

func testStreams(t *testing.T, image string) {
	data := make([]byte, 3<<20)
	rand.NewChaCha8([32]byte{1}).Read(data)
	expect(t, run(t, image, qemu.Options{Stdin: bytes.NewReader(data)}, "copy"), result{0, string(data), ""})
}

func testClock(t *testing.T, image string) {
	before := time.Now().Unix()
	got := run(t, image, qemu.Options{}, "clock")
	// A PC's real-time clock counts whole seconds.
	if seconds, _ := strconv.ParseInt(got.stderr, 10, 64); got.code != 0 || seconds < before-2 || seconds > time.Now().Unix()+1 {
		t.Errorf("code %d, and the time %q, just after %d", got.code, got.stderr, before)
	}
}

func testMemory(t *testing.T, image string) {
	got := run(t, image, qemu.Options{Memory: 32 << 20}, "memory")
	var first, second int
	if fmt.Sscan(got.stderr, &first, &second); got.code != 0 || first < 24 || first >= 32 || second < first-1 {
		t.Errorf("code %d, with megabytes in each round: %s", got.code, got.stderr)
	}
}

func testFaults(t *testing.T, image string) {
	for name, want := range map[string]string{"null": "address", "code": "address", "data": "address", "wild": "operand", "recurse": "overflow"} {
		t.Run(name, func(t *testing.T) { expect(t, run(t, image, qemu.Options{}, name), result{abi.ExitAbort, want, ""}) })
	}
}

func testThreads(t *testing.T, image string) {
	for _, cpus := range []int{1, 2, 4} {
		expect(t, run(t, image, qemu.Options{CPUs: cpus}, "threads"), result{})
	}
	if got := run(t, image, qemu.Options{}, "deadlock"); got.code != abi.ExitAbort || !strings.HasPrefix(got.stderr, "Deadlock") {
		t.Errorf("a deadlock gave %+v", got)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(bytes []byte) (int, error) { return f(bytes) }

func testStopping(t *testing.T, image string) {
	if code, err := qemu.Run(t.Context(), image, qemu.Options{Arguments: []string{"spin"}, Timeout: 50 * time.Millisecond}); code != abi.ExitTimeout || !errors.Is(err, qemu.ErrTimeout) {
		t.Errorf("a timeout gave %d, %v", code, err)
	}

	// The output of a program that never blocks or exits must come all the same.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stdout := writerFunc(func(bytes []byte) (int, error) {
		cancel()
		return len(bytes), nil
	})
	neverEnds, writer := io.Pipe()
	defer writer.Close()
	if _, err := qemu.Run(ctx, image, qemu.Options{Arguments: []string{"spin"}, Stdin: neverEnds, Stdout: stdout, Timeout: patience}); err != context.Canceled {
		t.Errorf("cancelling gave %v", err)
	}
}

func testLostOutput(t *testing.T, image string) {
	reader, closed, err := os.Pipe()
	must(t, err)
	defer closed.Close()
	reader.Close()
	if code, err := qemu.Run(t.Context(), image, qemu.Options{Arguments: []string{"flood"}, Stdout: closed, Timeout: patience}); code != 0 || err != nil {
		t.Errorf("a closed pipe gave %d, %v", code, err)
	}

	// A PC's host reports the failure, and Linux leaves that to the program.
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	must(t, err)
	defer full.Close()
	code, err := qemu.Run(t.Context(), image, qemu.Options{Arguments: []string{"flood"}, Stdout: full, Timeout: patience})
	if !errors.Is(err, syscall.ENOSPC) && code != int(syscall.ENOSPC) {
		t.Errorf("a full disk gave %d, %v", code, err)
	}
}
