package fuzz

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/aot/sdk/sdktest"
)

var (
	first  = flag.Uint64("first", 0, "the first seed")
	count  = flag.Uint64("programs", 200, "how many seeds to try")
	verify = flag.Bool("verify", true, "check the IR after every pass")
)

const batchSize = 200

// An outcome is what a program printed under dotnet, unoptimised and optimised.
type outcome [3]string

const crashed = "crashed: "

// differs falls back on comparing the two builds if dotnet crashes.
func (o outcome) differs() bool {
	return o[1] != o[2] || strings.HasPrefix(o[1], crashed) || o[0] != o[1] && !strings.HasPrefix(o[0], crashed)
}

func TestRandomProgramsBehaveAsOnDotnet(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this host cannot run a Linux image")
	}
	for start, end := *first, *first+*count; start < end; start += batchSize {
		var programs []Program
		for seed := start; seed < min(start+batchSize, end); seed++ {
			programs = append(programs, Generate(seed))
		}
		for i, o := range runAll(t, programs) {
			if strings.HasPrefix(o[0], crashed) {
				t.Logf("seed %d: dotnet %s", start+uint64(i), o[0])
			}
			if !o.differs() {
				continue
			}
			t.Errorf("seed %d: dotnet, -O0 and optimised give %q", start+uint64(i), o)
			t.Fatalf("shrunk, with Prelude.cs:\n%v", Shrink(programs[i], func(candidates []Program) (failed []bool) {
				for _, o := range runAll(t, candidates) {
					failed = append(failed, o.differs())
				}
				return failed
			}))
		}
	}
}

func runAll(t *testing.T, programs []Program) []outcome {
	dotnet, folder := sdktest.Find(t), t.TempDir()
	source, executable := filepath.Join(folder, "fuzz.cs"), filepath.Join(folder, "fuzz")
	if err := os.WriteFile(source, []byte(Source(programs)), 0o644); err != nil {
		t.Fatal(err)
	}
	assembly, err := dotnet.Compile(t.Context(), []string{source}, sdk.Release)
	if err != nil {
		t.Fatal(err)
	}
	outcomes := make([]outcome, len(programs))
	record := func(column int, command func(ctx context.Context, from string) *exec.Cmd) {
		// A crash ends the run, so it starts again after the program that crashed.
		for next := 0; next < len(programs); next++ {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			output, err := command(ctx, fmt.Sprint(next)).Output()
			cancel()
			for line := range strings.Lines(string(output)) {
				outcomes[next][column] = line
				next++
			}
			if next < len(programs) {
				outcomes[next][column] = fmt.Sprint(crashed, err)
			}
		}
	}
	record(0, func(ctx context.Context, from string) *exec.Cmd {
		// RyuJIT's optimiser miscompiles a few of these programs, such as seed 15208, and crashes on others.
		cmd := dotnet.Command(ctx, assembly, from)
		cmd.Env = append(cmd.Env, "DOTNET_JITMinOpts=1")
		return cmd
	})
	for i, unoptimized := range []bool{true, false} {
		image, err := redline.Build(t.Context(), redline.BuildOptions{Inputs: []string{assembly}, Target: aot.Linux, Unoptimized: unoptimized, Verify: *verify})
		if err == nil {
			err = image.WriteFile(executable)
		}
		if err != nil {
			t.Fatal(err)
		}
		record(1+i, func(ctx context.Context, from string) *exec.Cmd { return exec.CommandContext(ctx, executable, from) })
	}
	return outcomes
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	p := Program{methods: []*statement{{"method§", [][]*statement{{
		{text: "one"}, {"loop§", [][]*statement{{{text: "two"}, {text: "fault"}}}}, {text: "three"},
	}}}}}
	shrunk := Shrink(p, func(candidates []Program) (failed []bool) {
		for _, c := range candidates {
			failed = append(failed, strings.Contains(c.String(), "fault"))
		}
		return failed
	})
	if got := strings.Join(strings.Fields(shrunk.String()), " "); got != "method loop fault" {
		t.Errorf("got %q", got)
	}
}
