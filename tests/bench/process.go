package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/redline/redline/aot/sdk"
)

// A contender is a command line. Leading NAME=VALUE words set its environment.
type contender []string

// A result is what a process printed and cost.
type result struct {
	stdout, stderr string
	seconds        float64
	peakMiB        float64
}

// field returns the word after name in the output.
func (r result) field(name string) string {
	words := strings.Fields(r.stdout + "\n" + r.stderr)
	for i := 1; i < len(words); i++ {
		if words[i-1] == name {
			return words[i]
		}
	}
	return ""
}

func (r result) value(name string) float64 {
	value, _ := strconv.ParseFloat(r.field(name), 64)
	return value
}

func (r result) nanosecondsPerOp() float64 { return r.value("best_ns") / r.value("ops") }

func wallTime(r result) float64 { return r.seconds }

func (s *session) execute(c contender) (result, error) {
	environment := append(os.Environ(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	for strings.Contains(c[0], "=") && !strings.Contains(c[0], "/") {
		environment, c = append(environment, c[0]), c[1:]
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(s.ctx, c[0], c[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = environment, &stdout, &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return result{}, err
	}
	peak := make(chan float64)
	go func() { peak <- watchPeakMiB(cmd.Process.Pid) }()
	err := cmd.Wait()
	seconds := time.Since(start).Seconds()
	r := result{stdout.String(), stderr.String(), seconds, <-peak}
	if err != nil {
		return result{}, fmt.Errorf("%s: %w\n%s", strings.Join(c, " "), err, r.stderr)
	}
	return r, nil
}

// watchPeakMiB returns a process's peak resident memory, as last seen before it
// ends. getrusage will not do: a child inherits its parent's peak.
func watchPeakMiB(pid int) float64 {
	for peakKiB := 0.0; ; time.Sleep(20 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		seen := result{stdout: string(status)}.value("VmHWM:")
		if seen == 0 {
			return peakKiB / 1024
		}
		peakKiB = seen
	}
}

// compare runs the contenders in turn, so that all meet the same noise, and
// returns the run of each that has the lowest cost. Every run must print the
// same checksum, if any.
func (s *session) compare(cost func(result) float64, contenders ...contender) ([]result, error) {
	best := make([]result, len(contenders))
	for run := range s.runs {
		for i, c := range contenders {
			r, err := s.execute(c)
			if err != nil {
				return nil, err
			}
			if got, want := r.field("checksum"), best[0].field("checksum"); run+i > 0 && got != want {
				return nil, fmt.Errorf("%s gave checksum %q, but %s gave %q", c, got, contenders[0], want)
			}
			if run == 0 || cmp.Less(cost(r), cost(best[i])) {
				best[i] = r
			}
		}
	}
	return best, nil
}

// A program is one assembly, ready to run both ways.
type program struct {
	assembly        string
	dotnet, redline contender
	stats           result
}

func (s *session) build(paths ...string) (p program, err error) {
	if p.assembly, err = s.sdk.Compile(s.ctx, paths, sdk.Release); err != nil {
		return p, err
	}
	image := filepath.Join(s.scratch, filepath.Base(filepath.Dir(p.assembly)))
	p.dotnet, p.redline = contender{filepath.Join(s.sdk.Root, "dotnet"), p.assembly}, contender{image}
	p.stats, err = s.execute(contender{s.redline, "build", p.assembly, "--target", "linux", "--stats", "-o", image})
	return p, err
}

func source(parts ...string) string { return filepath.Join(sources, filepath.Join(parts...)) }
