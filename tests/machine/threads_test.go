package machine

import (
	"strings"
	"testing"

	"github.com/redline/redline"
)

func TestThreadsAtTheLimits(t *testing.T) {
	forEachTarget(t, "testdata/threads.cs", func(t *testing.T, image *redline.Image) {
		expectOutput(t, image, redline.RunOptions{Arguments: []string{"exhaust"}, Memory: 40 << 20}, 0, "True 8388608\n")
		expectOutput(t, image, redline.RunOptions{Arguments: []string{"monitors"}, Memory: 32 << 20}, 0, "8388608 12582912\n")
		expectOutput(t, image, redline.RunOptions{Arguments: []string{"overflow"}, CPUs: 2}, 134, "Stack overflow.\n")

		var report transcript
		code := start(t, image, redline.RunOptions{Arguments: []string{"deadlock"}, CPUs: 2, Stderr: &report})()
		if text := report.String(); code != 134 || !strings.HasPrefix(text, "Deadlock") || strings.Count(text, "LockBoth") != 2 {
			t.Errorf("a deadlock gave the code %d, and the report:\n%s", code, text)
		}
	})
}
