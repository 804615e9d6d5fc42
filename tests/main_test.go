package tests

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"sync"
	"testing"
)

var buildRedline func() (path string, err error)

func TestMain(m *testing.M) {
	// Go's collections would take a third of the time of the builds in this process.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(3 << 30)

	bin, err := os.MkdirTemp("", "redline-bin-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	buildRedline = sync.OnceValues(func() (string, error) {
		if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, "../cmd/redline").CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, output)
		}
		return filepath.Join(bin, "redline"), nil
	})
	m.Run()
}

// redlineBinary returns the path of the real command, which is alone in its folder.
func redlineBinary(t *testing.T) string {
	t.Helper()
	path, err := buildRedline()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// checkout returns a copy of the source tree.
func checkout(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	mustRun(t, "..", []string{"COPY=" + folder}, `tar -c --exclude=./.git --exclude=bin --exclude=obj . | tar -xC "$COPY" --no-same-owner`)
	return folder
}

// mustRun runs shell commands in folder, with more variables, and returns their output.
func mustRun(t *testing.T, folder string, variables []string, commands string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "timeout", "10m", "bash", "-eo", "pipefail", "-c", commands)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), variables...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", commands, err, output)
	}
	return string(output)
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}
