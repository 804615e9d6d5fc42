package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/redline/redline/aot/sdk"
)

// The measurements here time whole commands.

const hello = "examples/hello.cs"

// threeWays runs a program under dotnet, as a Linux executable and in QEMU, and checks that its output agrees.
func (s *session) threeWays(path string, args ...string) ([]result, error) {
	p, err := s.build(path)
	if err != nil {
		return nil, err
	}
	image := filepath.Join(s.scratch, "pc.elf")
	if _, err := s.execute(contender{s.redline, "build", p.assembly, "-o", image}); err != nil {
		return nil, err
	}
	best, err := s.compare(wallTime, append(p.dotnet, args...), append(p.redline, args...),
		append(contender{s.redline, "run", image, "--"}, args...))
	if err == nil && (best[0].stdout != best[1].stdout || best[0].stdout != best[2].stdout) {
		err = fmt.Errorf("%s does not print what it does under dotnet", path)
	}
	return best, err
}

func (s *session) console() error {
	t := newTable("console: MB a second, start-up included", "Writes", "dotnet", "Linux", "QEMU")
	for _, mode := range []struct{ name, argument string }{
		{"WriteLine, 80 bytes", "lines"}, {"Write, 64 KiB strings", "text"}, {"Stream, 64 KiB blocks", "blocks"},
	} {
		best, err := s.threeWays(source("extra", "console.cs"), mode.argument)
		if err != nil {
			return err
		}
		rate := func(r result) string { return number(float64(len(r.stdout)) / 1e6 / r.seconds) }
		t.row(mode.name, rate(best[0]), rate(best[1]), rate(best[2]))
	}
	return nil
}

func (s *session) startUp() error {
	best, err := s.threeWays(hello)
	if err != nil {
		return err
	}
	t := newTable("start: milliseconds", "Program", "dotnet", "Linux", "QEMU")
	t.row("hello", number(1e3*best[0].seconds), number(1e3*best[1].seconds), number(1e3*best[2].seconds))
	return nil
}

// buildRate times `redline build` on assemblies, beside RyuJIT's own count of its optimising compiles.
func (s *session) buildRate() error {
	assembly, err := s.sdk.Compile(s.ctx, []string{source("peers", "JitRate.cs")}, sdk.Release)
	if err != nil {
		return err
	}
	jit, err := s.compare(func(r result) float64 { return r.value("jit_s") },
		contender{"DOTNET_ReadyToRun=0", "DOTNET_TieredCompilation=0", filepath.Join(s.sdk.Root, "dotnet"), assembly})
	if err != nil {
		return err
	}
	jitRate := jit[0].value("methods_per_s")
	t := newTable("build: from the assembly; rates are on one core", "Program", "Methods", "Image KiB", "Seconds",
		fmt.Sprintf("On %d cores", runtime.NumCPU()), "Methods/s", "IL bytes/s", "Speed-up", "Peak MiB")
	t.row("RyuJIT", jit[0].field("methods"), "", jit[0].field("jit_s"), "", number(jitRate), jit[0].field("il_bytes_per_s"), "", "")

	for _, paths := range [][]string{{hello}, {source("library", "regex.cs"), source("Harness.cs")}, {source("extra", "large.cs")}} {
		assembly, err := s.sdk.Compile(s.ctx, paths, sdk.Release)
		if err != nil {
			return err
		}
		image := filepath.Join(s.scratch, "timed.elf")
		command := contender{s.redline, "build", assembly, "--stats", "-o", image}
		best, err := s.compare(wallTime, append(contender{"GOMAXPROCS=1"}, command...), command)
		if err != nil {
			return err
		}
		info, err := os.Stat(image)
		if err != nil {
			return err
		}
		one := best[0]
		rate := one.value("methods") / one.seconds
		t.row(nameOf(paths[0]), one.field("methods"), number(float64(info.Size())/1024), number(one.seconds), number(best[1].seconds),
			number(rate), number(one.value("il_bytes")/one.seconds), times(rate/jitRate), number(one.peakMiB))
	}
	return nil
}

// longMethod writes a C# file whose Main has about count CIL instructions, with branches, calls and array accesses.
func (s *session) longMethod(count int) (string, error) {
	const instructionsPerLine = 25
	var text strings.Builder
	text.WriteString("int a = args.Length, b = 1; int[] cells = new int[a + 64];\n")
	for n := range count / instructionsPerLine {
		fmt.Fprintf(&text, "if ((a & %d) != 0) b += cells[%d] * %d; else cells[b & 63] = Math.Max(a, b); a ^= b + %d;\n", n+1, n%64, n+3, n)
	}
	path := filepath.Join(s.scratch, "long.cs")
	return path, os.WriteFile(path, []byte(text.String()+"return a;\n"), 0o666)
}

// linearity builds programs of doubling size on one core. Each step should cost twice the one before.
func (s *session) linearity() error {
	t := newTable("linear: builds on one core", "Program", "Methods", "IL bytes", "Seconds", "Peak MiB")
	for _, series := range []struct {
		unit     string
		generate func(count int) (string, error)
		others   []string
	}{{"methods", s.padding, []string{hello}}, {"instructions", s.longMethod, nil}} {
		for _, count := range []int{12_500, 25_000, 50_000} {
			path, err := series.generate(count)
			if err != nil {
				return err
			}
			assembly, err := s.sdk.Compile(s.ctx, append(series.others, path), sdk.Release)
			if err != nil {
				return err
			}
			best, err := s.compare(wallTime, contender{"GOMAXPROCS=1", s.redline, "build", assembly, "--stats", "-o", os.DevNull})
			if err != nil {
				return err
			}
			r := best[0]
			t.row(fmt.Sprint(count, " ", series.unit), r.field("methods"), r.field("il_bytes"), number(r.seconds), number(r.peakMiB))
		}
	}
	return nil
}
