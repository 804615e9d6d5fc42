package gofront

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"
)

// A report collects the rules that the sources break.
type report struct {
	files    *token.FileSet
	problems []problem
}

type problem struct {
	file    string
	line    int
	message string
}

func (r *report) add(pos token.Pos, format string, args ...any) {
	position := r.files.Position(pos)
	r.problems = append(r.problems, problem{position.Filename, position.Line, fmt.Sprintf(format, args...)})
}

// A check adds to a report.
type check = func(*report)

// gather runs checks all at once, and adds their problems in the order given.
func (r *report) gather(checks ...check) {
	parts := make([]report, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		parts[i].files = r.files
		running.Go(func() { check(&parts[i]) })
	}
	running.Wait()
	for _, part := range parts {
		r.problems = append(r.problems, part.problems...)
	}
}

// err returns the first problem of each line, or nil. One mistake often breaks several rules.
func (r *report) err() error {
	slices.SortStableFunc(r.problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line))
	})
	r.problems = slices.CompactFunc(r.problems, func(a, b problem) bool { return a.file == b.file && a.line == b.line })
	var errs []error
	for _, p := range r.problems {
		errs = append(errs, fmt.Errorf("%s:%d: %s", p.file, p.line, p.message))
	}
	return errors.Join(errs...)
}

// positionOf places an instruction. One that the source only implies belongs to
// the next that it spells out, which is usually its user.
func positionOf(instruction ssa.Instruction) token.Pos {
	all := instruction.Block().Instrs
	for _, next := range all[slices.Index(all, instruction):] {
		if next.Pos().IsValid() {
			return next.Pos()
		}
	}
	return instruction.Parent().Pos()
}
