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
)

// TestEveryAllocationMayFail fails the Nth allocation of a program that throws,
// rethrows, initialises classes and starts a thread, for every N. The stress
// mode audits the heap, and a kernel lock left held stops the next upcall.
func TestEveryAllocationMayFail(t *testing.T) {
	t.Parallel()
	sdktest.Find(t)
	image, err := redline.Build(t.Context(), redline.BuildOptions{Inputs: []string{"testdata/shortage.cs"}, Target: aot.Linux})
	if err != nil {
		t.Fatal(err)
	}
	recovered, caught := regexp.MustCompile(`^ready ((short )?(ok|short) ){6}done$`), 0
	for n := 1; ; n++ {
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
			if caught < 20 || stdout.String() != "ready ok ok ok ok ok ok done" {
				t.Errorf("the program caught %d of %d failures, and with none it printed %q", caught, n-1, &stdout)
			}
			t.Logf("the program caught %d of %d failures", caught, n-1)
			return
		}
	}
}
