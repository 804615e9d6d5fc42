// Bench measures Redline beside dotnet and the peers, and prints Markdown
// tables. scripts/bench runs it from the repository's root.
//
// It may import anything. Start at main, then compare.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/redline/redline/aot/sdk"
)

const (
	sources = "tests/bench"
	usage   = `usage: scripts/bench [flags] [NAME...]

A NAME is a benchmark (depth10), a group (throw, compute, objects, library, threads, reflect), or:
  peers      throws in C++, Java and Go, beside the throw benchmarks that are run
  collector  total time, longest pause and peak memory of the allocating benchmarks
  heap       long runs in 64 MiB, and full collections of 100 MiB and 1 GiB
  scaling    a throw in an image with 30,000 more methods
  parallel   throws on two threads against one, beside a plain loop
  console    output rate under redline run
  build      build times and compile rate, beside RyuJIT
  linear     build time and memory as a program, or one method, grows
  cold       the reflect group's programs, run once from start to exit
  start      the time to run hello world
  soak       threads, throws and allocation on two CPUs, for as long as -soak says
With no NAME it measures everything but soak.
`
)

// A session holds what all measurements share.
type session struct {
	ctx      context.Context
	sdk      *sdk.SDK
	redline  string
	scratch  string
	runs     int
	soakTime time.Duration
	names    []string
	chart    string
	bars     []bar
}

func main() {
	s := session{}
	flag.IntVar(&s.runs, "runs", 3, "processes of each contender, run in turn; the best counts")
	flag.StringVar(&s.redline, "redline", "bin/redline", "the compiler to measure")
	flag.StringVar(&s.chart, "chart", "", "draw the speed-ups of the groups that were measured as the SVG `file`")
	flag.DurationVar(&s.soakTime, "soak", 30*time.Minute, "how long soak runs")
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	s.names = flag.Args()
	if err := s.run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (s *session) run() (err error) {
	var stop func()
	s.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if s.runs < 1 {
		return fmt.Errorf("-runs must be at least 1")
	}
	if s.sdk, err = sdk.Find(); err != nil {
		return err
	}
	for _, name := range []string{"Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"} {
		s.sdk.References = append(s.sdk.References, filepath.Join(s.sdk.Roslyn(), name))
	}
	if s.scratch, err = os.MkdirTemp("", "redline-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(s.scratch)

	type job struct {
		names   []string
		measure func() error
	}
	var jobs []job
	known := []string{"peers"}
	for _, group := range []string{"throw", "compute", "objects", "library", "threads", "reflect"} {
		paths, err := filepath.Glob(filepath.Join(sources, group, "*.cs"))
		if err != nil {
			return err
		}
		names := []string{group}
		for _, path := range paths {
			names = append(names, nameOf(path))
		}
		chosen := slices.DeleteFunc(paths, func(path string) bool { return !s.wants(group, nameOf(path)) })
		jobs = append(jobs, job{names, func() error { return s.group(group, chosen) }})
	}
	jobs = append(jobs, job{[]string{"collector"}, s.collector}, job{[]string{"heap"}, s.heap}, job{[]string{"scaling"}, s.scaling},
		job{[]string{"parallel"}, s.parallel}, job{[]string{"console"}, s.console}, job{[]string{"build"}, s.buildRate},
		job{[]string{"linear"}, s.linearity}, job{[]string{"cold"}, s.cold}, job{[]string{"start"}, s.startUp})
	if slices.Contains(s.names, "soak") {
		jobs = append(jobs, job{[]string{"soak"}, s.soak})
	}

	for _, j := range jobs {
		known = append(known, j.names...)
	}
	for _, name := range s.names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("nothing is named %q; the names are %s", name, strings.Join(known, " "))
		}
	}
	var failed []string
	for _, j := range jobs {
		if !s.wants(j.names...) || s.ctx.Err() != nil {
			continue
		}
		if err := j.measure(); err != nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
			failed = append(failed, j.names[0])
		}
	}
	if s.chart != "" {
		if err := os.WriteFile(s.chart, drawChart(s.bars), 0o666); err != nil {
			return err
		}
	}
	if failed != nil {
		return fmt.Errorf("failures in %s", strings.Join(failed, ", "))
	}
	return nil
}

func (s *session) wants(names ...string) bool {
	return len(s.names) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(s.names, name) })
}

func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// A table is printed a row at a time, as each is measured.
type table struct{ widths []int }

func newTable(title string, headings ...string) table {
	fmt.Printf("\n%s\n\n", title)
	var t table
	var rules []string
	for i, heading := range headings {
		width := max(len(heading), 9)
		rule := strings.Repeat("-", width-1) + ":"
		if i == 0 {
			width = 26
			rule = strings.Repeat("-", width)
		}
		t.widths, rules = append(t.widths, width), append(rules, rule)
	}
	t.row(headings...)
	t.row(rules...)
	return t
}

func (t table) row(cells ...string) {
	fmt.Printf("| %-*s |", t.widths[0], cells[0])
	for i, cell := range cells[1:] {
		fmt.Printf(" %*s |", t.widths[i+1], cell)
	}
	fmt.Println()
}

func number(value float64) string {
	if value < 100 {
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func times(ratio float64) string { return fmt.Sprintf("%.2fx", ratio) }
