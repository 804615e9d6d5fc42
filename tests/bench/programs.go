package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// group measures benchmarks that are compiled with Harness.cs.
func (s *session) group(name string, paths []string) error {
	t := newTable(name+": nanoseconds an operation, and peak memory",
		"Program", "dotnet", "Redline", "Speed-up", "dotnet MiB", "Redline MiB")
	var failures error
	var ratios, classic []float64
	redline := map[string]result{}
	for _, path := range paths {
		best, err := s.besideDotnet(result.nanosecondsPerOp, path, source("Harness.cs"))
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", path, err))
			t.row(nameOf(path), "", "failed", "", "", "")
			continue
		}
		theirs, ours := best[0].nanosecondsPerOp(), best[1].nanosecondsPerOp()
		t.row(nameOf(path), number(theirs), number(ours), times(theirs/ours), number(best[0].peakMiB), number(best[1].peakMiB))
		ratios, s.bars = append(ratios, theirs/ours), append(s.bars, bar{name, nameOf(path), theirs / ours})
		if slices.Contains(peerPrograms(), nameOf(path)) {
			classic = append(classic, theirs/ours)
		}
		redline[nameOf(path)] = best[1]
	}
	if failures == nil && len(paths) > 1 {
		t.row("geometric mean", "", "", times(geometricMean(ratios)), "", "")
	}
	if len(classic) == len(peerPrograms()) {
		t.row("depths and finally10", "", "", times(geometricMean(classic)), "", "")
	}
	if name == "throw" && s.wants("peers") {
		failures = errors.Join(failures, s.peers(redline))
	}
	return failures
}

// peerPrograms are the benchmarks that the peers have too.
func peerPrograms() []string { return []string{"depth1", "depth10", "depth100", "finally10"} }

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// cold times one round of each reflection benchmark, from the start of its process to the end.
func (s *session) cold() error {
	paths, err := filepath.Glob(source("reflect", "*.cs"))
	if err != nil {
		return err
	}
	t := newTable("cold: milliseconds for the whole process", "Program", "dotnet", "Redline", "Speed-up")
	for _, path := range paths {
		best, err := s.besideDotnet(wallTime, path, source("extra", "ColdHarness.cs"))
		if err != nil {
			return err
		}
		t.row(nameOf(path), number(1e3*best[0].seconds), number(1e3*best[1].seconds), times(best[0].seconds/best[1].seconds))
	}
	return nil
}

// besideDotnet returns dotnet's best run of a program, then Redline's.
func (s *session) besideDotnet(cost func(result) float64, paths ...string) ([]result, error) {
	p, err := s.build(paths...)
	if err != nil {
		return nil, err
	}
	return s.compare(cost, p.dotnet, p.redline)
}

// peers measures the throw benchmarks in other languages, beside Redline's results.
func (s *session) peers(redline map[string]result) error {
	cpp, golang := filepath.Join(s.scratch, "cpp"), filepath.Join(s.scratch, "go")
	headings := []string{"Program", "Redline"}
	var commands []contender
	for _, peer := range []struct {
		name       string
		build, run contender
	}{
		{"g++", contender{"g++", "-O2", "-o", cpp, source("peers", "throws.cpp")}, contender{cpp}},
		{"Java", contender{"javac", "-d", s.scratch, source("peers", "Throws.java")},
			contender{"java", "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,Throws::*", "-cp", s.scratch, "Throws"}},
		{"Go", contender{"go", "build", "-o", golang, source("peers", "throws.go")}, contender{golang}},
	} {
		if _, err := s.execute(peer.build); err != nil {
			fmt.Fprintf(os.Stderr, "bench: leaving out %s: %v\n", peer.name, err)
			continue
		}
		headings, commands = append(headings, peer.name), append(commands, peer.run)
	}

	t := newTable("peers: nanoseconds a throw (C++ and Go record no trace)", headings...)
	for _, name := range peerPrograms() {
		ours, measured := redline[name]
		if !measured {
			continue
		}
		var contenders []contender
		for _, command := range commands {
			contenders = append(contenders, append(slices.Clone(command), name))
		}
		best, err := s.compare(result.nanosecondsPerOp, contenders...)
		if err != nil {
			return err
		}
		if best[0].field("checksum") != ours.field("checksum") {
			return fmt.Errorf("the peers' checksum for %s is not dotnet's", name)
		}
		cells := []string{name, number(ours.nanosecondsPerOp())}
		for _, r := range best {
			cells = append(cells, number(r.nanosecondsPerOp())+" ("+times(r.nanosecondsPerOp()/ours.nanosecondsPerOp())+")")
		}
		t.row(cells...)
	}
	return nil
}

// collector times a fixed amount of work, since a best round can dodge a full collection.
func (s *session) collector() error {
	t := newTable("collector: 40 rounds, with warm-up", "Program", "dotnet s", "Redline s", "Speed-up",
		"dotnet pause ms", "Redline pause ms", "dotnet MiB", "Redline MiB")
	for _, name := range []string{"binary_trees", "small_objects", "lru_cache"} {
		best, err := s.besideDotnet(wallTime, source("objects", name+".cs"), source("extra", "PauseHarness.cs"))
		if err != nil {
			return err
		}
		theirs, ours := best[0], best[1]
		t.row(name, number(theirs.seconds), number(ours.seconds), times(theirs.seconds/ours.seconds),
			number(theirs.value("longest_pause_ns")/1e6), number(ours.value("longest_pause_ns")/1e6),
			number(theirs.peakMiB), number(ours.peakMiB))
	}
	return nil
}

const extraMethods = 30_000

// padding writes a C# file of count different methods, each with calls
// and a clause. Only an argument that is never given makes them run.
func (s *session) padding(count int) (string, error) {
	const perClass = 200
	call := func(n int) string {
		if n >= count {
			return "Leaf(x)"
		}
		return fmt.Sprintf("Padding%d.M%d(x)", n/perClass, n)
	}
	var text strings.Builder
	text.WriteString(`using System.Runtime.CompilerServices;
using static Padding;
static class Padding {
    [ModuleInitializer] internal static void Start() { if (Environment.GetCommandLineArgs().Length > 9) Console.WriteLine(Padding0.M0(1)); }
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Leaf(int x) => x > 0 ? x : throw new FormatException();
`)
	for n := range count {
		if n%perClass == 0 {
			fmt.Fprintf(&text, "}\nstatic class Padding%d {\n", n/perClass)
		}
		fmt.Fprintf(&text, "    [MethodImpl(MethodImplOptions.NoInlining)] public static int M%d(int x) "+
			"{ try { return %s * %d + %s; } catch (FormatException) { return x; } }\n", n, call(2*n+1), n+3, call(2*n+2))
	}
	path := filepath.Join(s.scratch, "Padding.cs")
	return path, os.WriteFile(path, []byte(text.String()+"}\n"), 0o666)
}

// scaling shows that a throw's cost does not depend on the size of the image.
func (s *session) scaling() error {
	padding, err := s.padding(extraMethods)
	if err != nil {
		return err
	}
	t := newTable("scaling: nanoseconds a throw", "Program", "Methods", "Time", "Padded methods", "Padded time", "Change")
	for _, name := range []string{"depth1", "depth10"} {
		small, err := s.build(source("throw", name+".cs"), source("Harness.cs"))
		if err != nil {
			return err
		}
		large, err := s.build(source("throw", name+".cs"), source("Harness.cs"), padding)
		if err != nil {
			return err
		}
		if added := large.stats.value("methods") - small.stats.value("methods"); added < extraMethods {
			return fmt.Errorf("the padded image has only %.0f more methods", added)
		}
		best, err := s.compare(result.nanosecondsPerOp, small.redline, large.redline)
		if err != nil {
			return err
		}
		before, after := best[0].nanosecondsPerOp(), best[1].nanosecondsPerOp()
		t.row(name, small.stats.field("methods"), number(before), large.stats.field("methods"), number(after),
			fmt.Sprintf("%+.1f%%", 100*(after/before-1)))
	}
	return nil
}

// parallel shows that throwing threads do not hold each other up.
func (s *session) parallel() error {
	share := func(r result) float64 { return r.value("throws_percent") / r.value("loop_percent") }
	best, err := s.besideDotnet(func(r result) float64 { return -r.value("loop_percent") }, source("extra", "two_threads.cs"))
	if err != nil {
		return err
	}
	t := newTable("parallel: the work of two threads, against one", "Runtime", "Plain loop", "Throws", "Throws against the loop")
	for i, name := range []string{"dotnet", "Redline"} {
		r := best[i]
		t.row(name, times(r.value("loop_percent")/100), times(r.value("throws_percent")/100), fmt.Sprintf("%.0f%%", 100*share(r)))
	}
	return nil
}
