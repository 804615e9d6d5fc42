package tests

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// TestEveryAllocationMayFail fails the Nth allocation of a program that throws,
// rethrows, initialises classes and starts a thread, for every N, or on the
// slower PC for some. The stress mode audits the heap, and a kernel lock left
// held stops the next upcall.
func TestEveryAllocationMayFail(t *testing.T) {
	t.Parallel()
	sdktest.Find(t)
	t.Run("linux", func(t *testing.T) { failAllocations(t, aot.Linux, 1) })
	t.Run("pc", func(t *testing.T) {
		sdktest.Tool(t, qemu.Emulator)
		failAllocations(t, aot.PC, 5)
	})
}

// failAllocations fails every stride'th allocation in turn.
func failAllocations(t *testing.T, target aot.Target, stride int) {
	image, err := redline.Build(t.Context(), redline.BuildOptions{Inputs: []string{"testdata/shortage.cs"}, Target: target})
	if err != nil {
		t.Fatal(err)
	}
	recovered, caught := regexp.MustCompile(`^ready ((short )?(ok|short) ){6}done$`), 0
	for n := 1; ; n += stride {
		var stdout, stderr bytes.Buffer
		code, err := redline.Run(t.Context(), image, redline.RunOptions{
			Stdout: &stdout, Stderr: &stderr, Stress: 25, Timeout: time.Minute,
			Environment: []string{fmt.Sprint(abi.FailAllocationSetting, "=", n)},
		})
		failed := strings.Contains(stderr.String(), "made to fail")
		neverStarted := stdout.Len() == 0 && code == abi.ExitAbort && regexp.MustCompile(`(?i)out ?of ?memory`).Match(stderr.Bytes())
		if err != nil || !neverStarted && (code != 0 || !recovered.Match(stdout.Bytes())) {
			t.Errorf("failing allocation %d gave exit %d, error %v and %q\n%s", n, code, err, &stdout, &stderr)
		}
		if strings.Contains(stdout.String(), "short") {
			caught++
		}
		if !failed {
			if caught < 20/stride || stdout.String() != "ready ok ok ok ok ok ok done" {
				t.Errorf("the program caught %d of %d failures, and with none it printed %q", caught, (n-1)/stride, &stdout)
			}
			t.Logf("the program caught %d of %d failures", caught, (n-1)/stride)
			return
		}
	}
}
