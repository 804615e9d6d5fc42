package gofront_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/redline/redline/aot/gofront/internal/sample"
	"github.com/redline/redline/aot/gofront/kerneltest"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/boot"
	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/qemu"
)

// run boots the real kernel's machine layer with a main of the test's own.
func run(t *testing.T, target string, optimize bool, statements string) (stdout, stderr string, code int) {
	t.Helper()
	platform := boot.Linux()
	if target == "pc" {
		sdktest.Tool(t, qemu.Emulator)
		platform = boot.PC()
	} else if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this host cannot run a Linux image")
	}

	main, err := os.ReadFile("testdata/start.go")
	if err != nil {
		t.Fatal(err)
	}
	image := kerneltest.Build(t, kerneltest.Options{
		Module: "../..", Target: target, Platform: platform, Optimize: optimize, Packages: []string{"aot/gofront/internal/sample"},
		Start: strings.Replace(string(main), "// statements", statements, 1),
	})
	file := filepath.Join(t.TempDir(), "image")
	if err := os.WriteFile(file, image, 0o755); err != nil {
		t.Fatal(err)
	}
	var out, errs strings.Builder
	code, err = qemu.Run(t.Context(), file, qemu.Options{Stdout: &out, Stderr: &errs, Timeout: time.Minute})
	if err != nil {
		t.Fatalf("%v\n%s%s", err, &out, &errs)
	}
	return out.String(), errs.String(), code
}

func TestSampleRunsAsOnTheHost(t *testing.T) {
	var want strings.Builder
	sample.Run(func(line string) { want.WriteString(line) })
	for _, target := range []string{"linux", "pc"} {
		for name, optimize := range map[string]bool{"plain": false, "optimized": true} {
			t.Run(target+"/"+name, func(t *testing.T) {
				stdout, stderr, code := run(t, target, optimize, "sample.Run(write)")
				if stdout != want.String() || stderr != "" || code != 0 {
					t.Errorf("exit code %d, stderr %q, stdout:\n%swant:\n%s", code, stderr, stdout, &want)
				}
			})
		}
	}
}

func TestFailedChecksAreFatal(t *testing.T) {
	for statement, want := range map[string]string{
		"four[number(4)] = 1":           "range",
		"four[int8(number(-1))] = 1":    "range",
		"_ = four[:2][number(2)]":       "range",
		"_ = four[:number(5)]":          "range",
		"_ = four[number(3):2]":         "range",
		"_ = four[:3:number(2)]":        "range",
		`_ = "abc"[number(4):]`:         "range",
		"_ = [3]int(four[:number(2)])":  "range",
		"four[0] = four[1] % number(0)": "zero",
	} {
		t.Run(statement, func(t *testing.T) {
			stdout, stderr, code := run(t, "linux", false, `write("before"); `+statement+`; write("after")`)
			if stdout != "before" || !strings.Contains(stderr, want) || code != abi.ExitAbort {
				t.Errorf("exit code %d, stdout %q, stderr %q", code, stdout, stderr)
			}
		})
	}
}
