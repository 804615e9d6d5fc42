package tests

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/qemu"
)

// TestScripts runs the real redline binary, as a user would, through testdata/script/*.txtar.
func TestScripts(t *testing.T) {
	t.Parallel()
	dotnet := sdktest.Find(t)
	sdktest.Tool(t, qemu.Emulator)
	sdktest.Tool(t, "ilasm")
	bin := filepath.Dir(redlineBinary(t))
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	examples, err := filepath.Abs("../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "PATH="+bin+":"+dotnet.Root+":"+env.Getenv("PATH"), "BIN="+bin, "EXAMPLES="+examples, "FRAMEWORK="+dotnet.Framework,
				"HOME="+env.WorkDir, "XDG_CACHE_HOME="+cache, "DOTNET_ROOT="+dotnet.Root,
				"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "machines": machines},
	})
}

// exits is the command "exits CODE PROGRAM ARGS...": exec, with an exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// machines is the command "machines N". It waits until exactly N of this
// script's emulators and Linux images are running.
func machines(ts *testscript.TestScript, _ bool, args []string) {
	work := ts.Getenv("WORK")
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		paths, err := filepath.Glob("/proc/[0-9]*")
		ts.Check(err)
		count := 0
		for _, path := range paths {
			program, _ := os.Readlink(path + "/exe") // empty if the process has just ended
			folder, _ := os.Readlink(path + "/cwd")
			if folder == work && (filepath.Base(program) == qemu.Emulator || filepath.Dir(program) == work) {
				count++
			}
		}
		if strconv.Itoa(count) == args[0] {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("%d machines are running, want %s", count, args[0])
		}
	}
}
