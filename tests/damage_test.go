package tests

import (
	"bytes"
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redline/redline/aot/cil/opcode"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/sdk/sdktest"
)

var (
	victimSource = flag.String("victim", "testdata/victim.cs", "the program that TestDamage damages")
	firstMutant  = flag.Int("first-mutant", 0, "the seed of TestDamage's first mutant")
	mutants      = flag.Int("mutants", 3, "how many mutants TestDamage makes of each kind")
)

// A victim is an assembly and its PDB in memory. What file returns aliases assembly.
type victim struct {
	*rand.Rand
	assembly, pdb []byte
	file          *metadata.File
	bodies        []*metadata.Body
}

var damages = map[string]func(v *victim){
	"headers":      func(v *victim) { v.scramble(v.assembly[:0x250], 4); v.scramble(v.root()[:0x70], v.IntN(2)) },
	"tables":       func(v *victim) { v.scrambleCells(v.stream("#~"), 1+v.IntN(6)) },
	"signatures":   func(v *victim) { v.scramble(v.stream("#Blob"), 1+v.IntN(6)) },
	"bodies":       func(v *victim) { v.scramble(pick(v, v.bodies).Code, 2) },
	"instructions": (*victim).swapInstructions,
	"clauses":      (*victim).scrambleClauses,
	"pdb":          func(v *victim) { v.scramble(v.pdb[0xA0:], 20) },
}

// TestDamage builds damaged copies of a real program. Each must give an image,
// or a message that names the file.
func TestDamage(t *testing.T) {
	t.Parallel()
	original := strings.TrimSuffix(sdktest.Load(t, *victimSource).Main, ".dll")
	for kind, damage := range damages {
		for seed := *firstMutant; seed < *firstMutant+*mutants; seed++ {
			t.Run(fmt.Sprint(kind, "/", seed), func(t *testing.T) {
				t.Parallel()
				v := newVictim(t, original, seed)
				damage(v)
				base := filepath.Join(t.ArtifactDir(), filepath.Base(original))
				writeFile(t, base+".dll", v.assembly)
				writeFile(t, base+".pdb", v.pdb)
				flags := pick(v, [][]string{nil, {"-O0", "-g"}})
				if built, messages := buildUnderCaps(t, base+".dll", flags...); !built && (kind == "pdb" || !strings.Contains(messages, base+".dll")) {
					t.Errorf("the build with flags %v failed with: %s", flags, messages)
				}
			})
		}
	}
}

var crashed = regexp.MustCompile(`goroutine \d+|internal error|compiler bug|\.go:\d+`)

// buildUnderCaps builds an assembly in 2 GiB and a minute of processor time,
// with the IR checked after each pass, and fails the test if Redline crashes.
func buildUnderCaps(t *testing.T, assembly string, flags ...string) (built bool, messages string) {
	t.Helper()
	const capped = `ulimit -d 2097152 && ulimit -t 60 && REDLINE_VERIFY=1 exec "$@"`
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	args := []string{"-c", capped, "sh", redlineBinary(t), "build", assembly, "--target", "linux", "-o", assembly + ".elf"}
	cmd := exec.CommandContext(ctx, "sh", append(args, flags...)...)
	output, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.ExitCode() != 125 || crashed.Match(output) {
		t.Fatalf("the build with flags %v ended with %v:\n%.3000s", flags, err, output)
	}
	return err == nil, string(output)
}

func newVictim(t *testing.T, base string, seed int) *victim {
	v := &victim{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), assembly: readFile(t, base+".dll"), pdb: readFile(t, base+".pdb")}
	var err error
	if v.file, err = metadata.Parse(base, v.assembly); err != nil {
		t.Fatal(err)
	}
	for method := range v.file.Rows(metadata.TableMethodDef).All() {
		if body := v.file.Body(method); body != nil && method != v.file.EntryPoint() {
			v.bodies = append(v.bodies, body)
		}
	}
	return v
}

func pick[T any](v *victim, among []T) T { return among[v.IntN(len(among))] }

func (v *victim) root() []byte { return v.assembly[bytes.Index(v.assembly, []byte("BSJB")):] }

// stream finds a stream by its header, which is its offset, size and name.
func (v *victim) stream(name string) []byte {
	header := v.root()[bytes.Index(v.root(), []byte(name+"\x00"))-8:]
	return v.root()[binary.LittleEndian.Uint32(header):][:binary.LittleEndian.Uint32(header[4:])]
}

// scramble changes count bytes, mostly to values that are likely to mean something.
func (v *victim) scramble(data []byte, count int) {
	for range count {
		b := &data[v.IntN(len(data))]
		*b = pick(v, []byte{byte(v.Uint32()), byte(v.IntN(0x20)), *b + 1, *b - 1, *b ^ 1<<v.IntN(8), pick(v, data)})
	}
}

// scrambleCells changes 16-bit values, often to those of a nearby row.
func (v *victim) scrambleCells(data []byte, count int) {
	cell := func(i int) []byte { return data[2*min(max(i, 0), len(data)/2-1):] }
	for range count {
		i := v.IntN(len(data) / 2)
		own, nearby := binary.LittleEndian.Uint16(cell(i)), binary.LittleEndian.Uint16(cell(i+v.IntN(43)-21))
		binary.LittleEndian.PutUint16(cell(i), pick(v, []uint16{0, nearby, nearby, own + 1, own - 1, own + 4, own - 4, own ^ 1<<v.IntN(16)}))
	}
}

// scrambleClauses changes the sections that follow the code of methods.
func (v *victim) scrambleClauses() {
	for _, body := range v.bodies {
		if len(body.Clauses) > 0 {
			end := bytes.Index(v.assembly, body.Code) + len(body.Code)
			v.scramble(v.assembly[(end+3)&^3:][:4+12*len(body.Clauses)], 1)
		}
	}
}

// swapInstructions gives an instruction in most methods the operand of another,
// or another opcode that takes its operand, so that the code still decodes.
func (v *victim) swapInstructions() {
	const twoBytes = 0xFE
	alike := map[[2]int][][]byte{}
	var targets [][]byte
	shape := func(code []byte) [2]int { return [2]int{int(opcode.Decode(code, 0).Op.Operand()), len(code)} }
	for _, body := range v.bodies {
		var own [][]byte
		for offset := 0; offset < len(body.Code); offset += len(own[len(own)-1]) {
			code := body.Code[offset:opcode.Decode(body.Code, offset).Next]
			own, alike[shape(code)] = append(own, code), append(alike[shape(code)], slices.Clone(code))
		}
		if v.IntN(4) > 0 {
			targets = append(targets, pick(v, own))
		}
	}
	for _, code := range targets {
		other := pick(v, alike[shape(code)])
		if len(code) > 1 && code[0] != twoBytes && v.IntN(2) == 0 {
			copy(code[1:], other[1:])
			continue
		}
		opcodeByte := &code[bytes.Count(code[:1], []byte{twoBytes})]
		want := shape(code)
		for *opcodeByte = byte(v.Uint32()); shape(code) != want || opcode.Decode(code, 0).Next != len(code) || opcode.Decode(code, 0).Op == opcode.Invalid; {
			*opcodeByte = byte(v.Uint32())
		}
	}
}
