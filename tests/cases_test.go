package tests

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/cultures"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/qemu"
)

var record = flag.Bool("record", false, "make each case's NAME.out with dotnet, and run nothing else")

var repeat = flag.Int("repeat", 1, "run each image this many times in a row, and once under stress")

// A machine is how the cases of a group are run. Zero values are the defaults.
type machine struct {
	memory uint64
	cpus   []int // one run with each; a single CPU if empty
	stress int   // allocations between collections in a second run, under the collector's stress mode
	icu    bool  // instead of invariant globalization
}

func (m machine) cpuCounts() []int {
	if m.cpus == nil {
		return []int{1}
	}
	return m.cpus
}

var groupMachines = map[string]machine{
	"eh":       {stress: 3},
	"cultures": {icu: true},
	"threads":  {stress: 20, cpus: []int{1, 2, 4}},
	"gc":       {stress: 3, memory: 64 << 20}, // small, for the cases that fill the heap
}

// A variant is one build of a case, and how it is run.
type variant struct {
	name        string
	target      aot.Target
	unoptimized bool
	machine
}

// variantsOf returns both targets with and without -O0, for the eh group or when
// -run chooses the tests. Otherwise it saves time: fewer builds, though still both
// targets and both levels, and one emulated run for each case with threads.
func variantsOf(group string) []variant {
	m := groupMachines[group]
	plain := machine{memory: m.memory}
	linux, linuxO0 := variant{"linux", aot.Linux, false, m}, variant{"linux-O0", aot.Linux, true, plain}
	pc, pcO0 := variant{"pc", aot.PC, false, m}, variant{"pc-O0", aot.PC, true, plain}
	switch {
	case group == "eh" || flag.Lookup("test.run").Value.String() != "":
		return []variant{linux, linuxO0, pc, pcO0}
	case m.cpus != nil:
		pc.cpus, pc.stress = []int{2}, 0
		fallthrough
	case m.stress > 0:
		return []variant{linux, linuxO0, pc}
	}
	return []variant{linuxO0, pc}
}

// TestCases runs the variants of each cases/GROUP/NAME.cs or NAME.il. NAME.out
// holds its stdout under dotnet, then a line "exit N". To run one variant of one case:
//
//	go test ./tests -run 'Cases/eh/catch_order/linux$'
func TestCases(t *testing.T) {
	t.Parallel()
	sources, err := filepath.Glob("cases/*/*.[ci][sl]")
	if err != nil || len(sources) == 0 {
		t.Fatalf("found no cases (error %v)", err)
	}
	for _, source := range sources {
		base := strings.TrimSuffix(source, filepath.Ext(source))
		t.Run(strings.TrimPrefix(base, "cases/"), func(t *testing.T) {
			t.Parallel()
			assembly := sdktest.Load(t, source).Main
			group := filepath.Base(filepath.Dir(source))
			m := groupMachines[group]
			if *record {
				recordOutput(t, assembly, base+".out", m)
				return
			}
			want, err := os.ReadFile(base + ".out")
			if err != nil {
				t.Fatalf("%v; make it with -record", err)
			}
			for _, v := range variantsOf(group) {
				options := redline.BuildOptions{Inputs: []string{assembly}, Target: v.target, Unoptimized: v.unoptimized}
				options.Properties = map[string]string{cultures.InvariantProperty: strconv.FormatBool(!m.icu)}
				t.Run(v.name, func(t *testing.T) { checkCase(t, options, string(want), v.machine) })
			}
		})
	}
}

func checkCase(t *testing.T, options redline.BuildOptions, want string, m machine) {
	if options.Target == aot.PC {
		sdktest.Tool(t, qemu.Emulator)
	}
	image, err := redline.Build(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	check := func(t *testing.T, stress int) {
		for _, cpus := range m.cpuCounts() {
			var stdout, stderr bytes.Buffer
			code, err := redline.Run(t.Context(), image, redline.RunOptions{
				Stdout: &stdout, Stderr: &stderr, Memory: m.memory, CPUs: cpus, Stress: stress, Timeout: 5 * time.Minute,
			})
			if diff := cmp.Diff(want, transcript(stdout.Bytes(), code)); diff != "" || err != nil {
				t.Fatalf("on %d CPUs (-dotnet +redline):\n%s\nerror: %v\nstderr:\n%s", cpus, diff, err, &stderr)
			}
		}
	}
	for range *repeat {
		check(t, 0)
	}
	if m.stress > 0 {
		t.Run("stress", func(t *testing.T) { check(t, m.stress) })
	}
}

func transcript(stdout []byte, code int) string { return fmt.Sprintf("%sexit %d\n", stdout, code) }

func recordOutput(t *testing.T, assembly, path string, m machine) {
	cmd := sdktest.Find(t).Command(t.Context(), "exec", "--runtimeconfig", "testdata/cases.runtimeconfig.json", assembly)
	cmd.Env = append(cmd.Env, fmt.Sprintf("DOTNET_GCHeapHardLimit=%x", m.memory),
		"LC_ALL=C", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="+strconv.FormatBool(!m.icu))
	stdout, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	code := cmd.ProcessState.ExitCode()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		code = 128 + int(status.Signal())
	}
	writeFile(t, path, []byte(transcript(stdout, code)))
}
