package opt

import (
	"slices"

	"github.com/redline/redline/ir"
)

// A Template is a function at rest, with what its callers want to know of it. It never changes.
type Template struct {
	*ir.Packed
	// NeverReturns means that every call ends in a throw, or not at all.
	NeverReturns bool

	size          int
	frame         int // the bytes of its slots
	needsOwnFrame bool
}

// NewTemplate returns a copy of f, which is then free for other use.
func NewTemplate(f *ir.Func) *Template {
	t := &Template{Packed: f.Pack(), NeverReturns: true, size: sizeOf(f)}
	for _, slot := range f.Slots {
		t.frame += int(slot.Size)
	}
	for _, b := range f.Blocks {
		t.NeverReturns = t.NeverReturns && b.Kind != ir.Return && b.Kind != ir.TailCall
		t.needsOwnFrame = t.needsOwnFrame || b.Kind == ir.TailCall ||
			slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpFramePointer || v.Op == ir.OpStackAllocate })
	}
	return t
}

// IsCandidate reports whether some call might inline t.
func (t *Template) IsCandidate(optimize bool) bool {
	switch s := t.Symbol; {
	case s.Has(ir.NoInline) || t.needsOwnFrame:
		return false
	case s.Has(ir.AlwaysInline) || !optimize:
		return s.Has(ir.AlwaysInline)
	case s.Has(ir.NoOptimize|ir.NoReturn) || t.NeverReturns:
		return false
	case s.Has(ir.PreferInline | ir.InlineLate):
		return t.size <= 2*preferredAllowance
	}
	return t.frame <= maxInlinedFrame && t.size <= maxCandidateSize
}
