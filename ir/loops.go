package ir

import "slices"

// A Loop is a natural loop: a cycle that is entered only at its header.
type Loop struct {
	Header *Block
	Outer  *Loop
	Depth  int      // 1 for an outermost loop
	Blocks []*Block // in reverse postorder, those of inner loops included
}

// Loops is the nest of a function's natural loops. A cycle with two ways in is
// not among them. The zero value is ready for Compute.
type Loops struct {
	All       []*Loop // inner loops before those around them
	innermost []*Loop // by block ID
	work      []*Block
}

// Compute finds the loops of f, whose dominators are d.
func (l *Loops) Compute(f *Func, d *Dominators) {
	l.All, l.innermost = l.All[:0], l.innermost[:0]
	work := l.work[:0]
	for i, header := range slices.Backward(d.Blocks) {
		for _, pred := range header.Preds {
			if d.Index(pred) >= i && d.Dominates(header, pred) {
				work = append(work, pred)
			}
		}
		if len(work) == 0 {
			continue
		}
		if len(l.All) == 0 {
			l.innermost = append(l.innermost, make([]*Loop, f.blockCount)...)
		}
		loop := l.add(header)
		l.innermost[header.ID] = loop
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if d.Index(b) >= 0 {
				work = append(work, l.claim(loop, b)...)
			}
		}
	}
	if l.work = work; len(l.All) == 0 {
		return
	}
	for _, b := range d.Blocks {
		for loop := l.innermost[b.ID]; loop != nil; loop = loop.Outer {
			loop.Blocks = append(loop.Blocks, b)
			if b == l.innermost[b.ID].Header {
				l.innermost[b.ID].Depth++
			}
		}
	}
}

// add starts a loop, in the memory of an earlier Compute's if there is one.
func (l *Loops) add(header *Block) *Loop {
	l.All = slices.Grow(l.All, 1)[:len(l.All)+1]
	loop := &l.All[len(l.All)-1]
	if *loop == nil {
		*loop = new(Loop)
	}
	**loop = Loop{Header: header, Blocks: (*loop).Blocks[:0]}
	return *loop
}

// claim puts b, or the finished loop that holds it, in loop, and returns the blocks that lead there.
func (l *Loops) claim(loop *Loop, b *Block) []*Block {
	inner := l.innermost[b.ID]
	if inner == nil {
		l.innermost[b.ID] = loop
		return b.Preds
	}
	for inner.Outer != nil {
		inner = inner.Outer
	}
	if inner == loop {
		return nil
	}
	inner.Outer = loop
	return inner.Header.Preds
}

// Of returns the innermost loop that holds b, or nil. A block made since Compute is in none.
func (l *Loops) Of(b *Block) *Loop {
	if int(b.ID) >= len(l.innermost) {
		return nil
	}
	return l.innermost[b.ID]
}

// Depth returns how many loops hold b.
func (l *Loops) Depth(b *Block) int {
	if loop := l.Of(b); loop != nil {
		return loop.Depth
	}
	return 0
}

// Contains reports whether b is in loop, at any depth.
func (l *Loops) Contains(loop *Loop, b *Block) bool {
	inner := l.Of(b)
	for inner != nil && inner.Depth > loop.Depth {
		inner = inner.Outer
	}
	return inner == loop
}
