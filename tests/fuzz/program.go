// Package fuzz makes random C# programs, to compare dotnet with Redline's
// unoptimised and optimised builds. It imports nothing of the compiler but the
// root package, in its test. Start with Generate.
//
//	go test ./tests/fuzz -timeout 0 -first 1000 -programs 5000 -verify=false
package fuzz

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed Prelude.cs
var prelude string

// A Program is the members of a class whose method Run is its entry.
type Program struct {
	methods []*statement
}

// A statement is text with lists of statements in it, at each "§". The program
// compiles without any one statement, since variables are declared at the top.
type statement struct {
	text   string
	blocks [][]*statement
}

// Source returns one C# file that runs each of programs, from the one that its
// argument numbers, and prints a line for each.
func Source(programs []Program) string {
	var out strings.Builder
	out.WriteString(prelude + "\nstatic class Programs\n{\n    public static readonly Func<int, long, Small, Node, long>[] All = [")
	for i := range programs {
		fmt.Fprintf(&out, "P%d.Run, ", i)
	}
	out.WriteString("];\n}\n")
	for i, p := range programs {
		fmt.Fprintf(&out, "\nstatic class P%d\n{\n%v}\n", i, p)
	}
	return out.String()
}

func (p Program) String() string {
	var out strings.Builder
	write(&out, p.methods, "    ")
	return out.String()
}

func write(out *strings.Builder, statements []*statement, indent string) {
	for _, s := range statements {
		for i, part := range strings.Split(s.text, "§") {
			out.WriteString(indent + strings.TrimSpace(part) + "\n")
			if i < len(s.blocks) {
				write(out, s.blocks[i], indent+"    ")
			}
		}
	}
}

// Size is the number of statements that Without can remove.
func (p Program) Size() int {
	size := 0
	p.Without(func(int) bool { size++; return false })
	return size
}

// Without returns p less the statements that removed selects, numbered in the order they start.
func (p Program) Without(removed func(number int) bool) Program {
	number := 0
	var prune func(s *statement) *statement
	prune = func(s *statement) *statement {
		pruned := &statement{text: s.text, blocks: make([][]*statement, len(s.blocks))}
		for i, block := range s.blocks {
			for _, inner := range block {
				gone := removed(number)
				number++
				if kept := prune(inner); !gone {
					pruned.blocks[i] = append(pruned.blocks[i], kept)
				}
			}
		}
		return pruned
	}
	var result Program
	for _, method := range p.methods {
		result.methods = append(result.methods, prune(method))
	}
	return result
}

// Shrink removes statements for as long as the program still fails. Since a build
// is slow, fails is asked about many programs at once.
func Shrink(p Program, fails func([]Program) []bool) Program {
	for {
		var candidates []Program
		for i := range p.Size() {
			candidates = append(candidates, p.Without(func(number int) bool { return number == i }))
		}
		// The statements that can go alone mostly can go together: try ever more of them.
		rank, together := map[int]int{}, []Program(nil)
		for i, failed := range fails(candidates) {
			if failed {
				rank[i] = len(rank) + 1
				together = append(together, p.Without(func(number int) bool { return rank[number] != 0 }))
			}
		}
		if len(together) == 0 {
			return p
		}
		p = together[0]
		for i, failed := range fails(together) {
			if failed {
				p = together[i]
			}
		}
	}
}
