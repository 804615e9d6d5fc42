package tests

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/sdk/sdktest"
)

// TestLimits checks that a method past a limit stops the build, which names the file and the method.
func TestLimits(t *testing.T) {
	t.Parallel()
	var tries strings.Builder
	for i := range 5001 {
		fmt.Fprintf(&tries, ".try { leave E%d } finally { endfinally } E%[1]d:\n", i)
	}
	for want, code := range map[string]string{
		"more than 5000 exception clauses": tries.String(),
		"nests more than 1000 deep":        "ldtoken int32" + strings.Repeat("[]", 1001) + " pop",
		"lists 1001 types":                 "ldtoken class [mscorlib]System.Tuple`1<int32" + strings.Repeat(",int32", 1000) + "> pop",
	} {
		program := assemble(t, t.TempDir(), "program", ".method static void Huge() { "+code+" ret }\n"+
			".method static void Main() { .entrypoint call void Huge() ret }")
		built, messages := buildUnderCaps(t, program)
		if built || !strings.Contains(messages, want) || !strings.Contains(messages, program) || !strings.Contains(messages, "Huge") {
			t.Errorf("want a refusal with the file, the method and %q, got: %s", want, messages)
		}
	}
}

func TestHugeFrameOverflowsTheStack(t *testing.T) {
	t.Parallel()
	const locals = 30 // together past 2 GiB
	var uses strings.Builder
	for i := range locals {
		fmt.Fprintf(&uses, "ldloca %d conv.i call void Use(native int)\n", i)
	}
	program := assemble(t, t.TempDir(), "program", ".class sequential sealed S"+value+`{ .size 120000000 }
		.method static void Use(native int) noinlining { ret }
		.method static void Main() { .entrypoint .locals init (valuetype S`+strings.Repeat(", valuetype S", locals-1)+") "+uses.String()+" ret }")
	_, messages := buildUnderCaps(t, program)
	if output, _ := exec.CommandContext(t.Context(), program+".elf").CombinedOutput(); !bytes.HasPrefix(output, []byte("Stack overflow.")) {
		t.Errorf("the build said %q, and the program %q", messages, output)
	}
}

// No assembler makes these cycles, or this size quickly, so the test edits a real program.
func TestImpossibleMetadata(t *testing.T) {
	t.Parallel()
	original := strings.TrimSuffix(sdktest.Load(t, "testdata/victim.cs").Main, ".dll")
	for want, edit := range map[string]func(v *victim){
		"more than 4 MiB of CIL (while reading Victims.Program.Main)": func(v *victim) {
			const sizeBeforeCode = 8
			code := bytes.Index(v.assembly, v.file.Body(v.file.EntryPoint()).Code)
			binary.LittleEndian.PutUint32(v.assembly[code-sizeBeforeCode:], 4<<20+1)
		},
		"nested in itself": func(v *victim) {
			nested, enclosing := v.file.NestedClass(metadata.TableNestedClass.Token(1))
			cells := func(a, b metadata.Token) []byte { return binary.LittleEndian.AppendUint32(nil, a.Row()|b.Row()<<16) }
			tables := v.stream("#~")
			copy(tables[bytes.LastIndex(tables, cells(nested, enclosing)):], cells(nested, nested))
		},
		"is not a type": func(v *victim) {
			// Make every class that a TypeSpec instantiates the first TypeSpec.
			const genericInstance, class, typeSpecTag = 0x15, 0x12, 2
			for blobs := v.stream("#Blob"); len(blobs) > 2; blobs = blobs[1:] {
				if blobs[0] == genericInstance && blobs[1] == class && blobs[2] < 0x80 {
					blobs[2] = 1<<2 | typeSpecTag
				}
			}
		},
	} {
		v := newVictim(t, original, 0)
		edit(v)
		path := filepath.Join(t.TempDir(), "victim.dll")
		writeFile(t, path, v.assembly)
		if _, messages := buildUnderCaps(t, path); !strings.Contains(messages, want) || !strings.Contains(messages, path) {
			t.Errorf("want the file's name and %q, got: %s", want, messages)
		}
	}
}
