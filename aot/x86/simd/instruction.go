// Package simd names the instructions that an ir.OpMachine can stand for: those
// on vectors, and a few on bits. It builds the portable operations on lanes from
// them. It may import ir and aot/x86/asm. Start with Builder, then table.go.
package simd

import (
	"strings"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// An Instruction is a pure function of its operands and of a constant byte.
type Instruction struct {
	Name   string
	Form   *asm.Form
	Layout Layout
	Traits Traits

	number int64
}

// A Layout says where an instruction has its result and operands. The last
// operand, or the second of a Blend, is the one that may be memory.
type Layout uint8

// The layouts.
const (
	Unary      Layout = iota // result, a
	Binary                   // result, a, b
	Blend                    // result, a, b, with c named by the constant byte
	Fused                    // a and result, b, c
	Accumulate               // a and result, b
	Test                     // a, b; the result is whether the asm.Condition in the byte holds
)

// Traits are what else there is to know about an instruction.
type Traits uint8

const (
	// TakesByte instructions end in their constant byte.
	TakesByte Traits = 1 << iota
	// NoMemory instructions take only registers, or would mean something else with memory.
	NoMemory
	// Commutes lets the two operands change places.
	Commutes
)

// A family is instructions that differ only in name and opcode.
type family struct {
	layout   Layout
	traits   Traits
	form     string // as in asm's table, less the opcode
	variants string // names and their opcodes; "?" is each of ps and pd, and "#" ss and sd too
}

var instructions, byName = expandFamilies()

func expandFamilies() (all []*Instruction, named map[string]*Instruction) {
	named = map[string]*Instruction{}
	add := func(f family, name, form string) {
		in := &Instruction{Name: name, Form: asm.ParseForm(form), Layout: f.layout, Traits: f.traits, number: int64(len(all))}
		all, named[name] = append(all, in), in
	}
	for _, f := range families {
		for variant := range strings.SplitSeq(f.variants, ",") {
			name, opcode, _ := strings.Cut(strings.TrimSpace(variant), " ")
			stem := strings.TrimRight(name, "?#")
			if stem == name {
				add(f, name, f.form+" "+opcode)
				continue
			}
			add(f, stem+"ps", f.form+" 0F "+opcode)
			add(f, stem+"pd", f.form+" 66 0F "+opcode)
			if strings.HasSuffix(name, "#") {
				scalar := family{layout: Binary, traits: f.traits &^ Commutes}
				add(scalar, stem+"ss", "x xv xm: vex F3 0F "+opcode)
				add(scalar, stem+"sd", "x xv xm: vex F2 0F "+opcode)
			}
		}
	}
	return all, named
}

// Named returns the instruction with a name from table.go, or nil.
func Named(name string) *Instruction { return byName[name] }

// Of returns the instruction that the OpMachine v stands for, and its constant byte.
func Of(v *ir.Value) (*Instruction, byte) { return instructions[v.Int>>8], byte(v.Int) }

// A Builder appends vector operations to a function.
type Builder struct{ *ir.Builder }

// Do appends an instruction whose result has the type of its first operand.
func (b Builder) Do(name string, args ...*ir.Value) *ir.Value {
	return b.With(args[0].Type, name, 0, args...)
}

// With appends an instruction with a result of type t and a constant byte.
func (b Builder) With(t ir.Type, name string, constant int64, args ...*ir.Value) *ir.Value {
	in := Named(name)
	if in == nil {
		panic("simd: there is no instruction " + name)
	}
	v := b.Machine(t, in.number<<8|constant&0xFF, &in.Name, args...)
	if strings.HasPrefix(name, "vaes") || name == "vpclmulqdq" {
		v.Flags = ir.Invariant // they are not part of x86-64-v3, and must stay behind the test for them
	}
	return v
}
