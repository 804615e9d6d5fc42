// Package sdktest gives tests the tools that they need from outside Go. A test
// whose tool is absent is skipped, but under scripts/test, which installs them
// all and sets REDLINE_REQUIRE_TOOLS, it fails.
//
// It imports only aot/sdk. Start at Find.
package sdktest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/redline/redline/aot/sdk"
)

// Missing ends a test that cannot run without tool.
func Missing(t testing.TB, tool string) {
	t.Helper()
	if os.Getenv("REDLINE_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is not installed", tool)
	}
	t.Skipf("%s is not installed; scripts/test installs it", tool)
}

// Tool returns the path of a program on PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Find returns the .NET 10 SDK.
func Find(t testing.TB) *sdk.SDK {
	t.Helper()
	found, err := sdk.Find()
	if err != nil {
		Missing(t, "the .NET 10 SDK")
	}
	return found
}

// Load compiles a program, in Release, from one file: C#, or CIL if its name ends in .il.
func Load(t testing.TB, path string) *sdk.Program {
	t.Helper()
	if filepath.Ext(path) == ".il" {
		path = Assemble(t, path, filepath.Join(t.TempDir(), "program.dll"))
	}
	program, err := Find(t).Load(t.Context(), []string{path}, sdk.Release)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// Assemble runs ilasm on source and returns output.
func Assemble(t testing.TB, source, output string, options ...string) string {
	t.Helper()
	args := append([]string{"-quiet", "-output:" + output, source}, options...)
	if messages, err := exec.CommandContext(t.Context(), Tool(t, "ilasm"), args...).CombinedOutput(); err != nil {
		t.Fatalf("ilasm %s: %v\n%s", source, err, messages)
	}
	return output
}
