package x86

import (
	"slices"

	"github.com/redline/redline/ir"
)

// flowAnalysis orders the blocks, finds the loops and estimates frequencies.
//
// The order is a reverse postorder in which each loop is contiguous, with the
// cold blocks then moved to the end. Every hot block is reached from the entry
// through hot blocks alone, so a definition still comes before all its uses.
type flowAnalysis struct {
	*code
	nodes     []flowNode // by ir.Block.ID
	postorder []*ir.Block
	ranked    []*ir.Block
	stack     []*ir.Block
}

type flowNode struct {
	entered, left int32 // times in the depth-first search; zero if unreachable
	visited       int32 // how many successors the search has taken
	isHeader      bool
	doomed        bool // every path from it ends in a throw
	hot           bool
	header        *ir.Block // of the innermost loop around it, not counting its own
	outermost     *ir.Block // towards the header of the largest loop found around it so far
	member, next  *ir.Block // a loop's first member, and the member after this one
	rank          int32
	loop          int32
	edgeCursor    int32
}

const (
	loopIterations = 8
	coldShare      = 1.0 / 1024
	// leastShare keeps a long run of early exits from making the rest look cold.
	leastShare   = 1.0 / 16
	maxFrequency = 1 << 40
	// callShare is for the side of a branch that makes a call, which is more often the rare one.
	callShare = 0.75
)

func (a *flowAnalysis) orderBlocks() {
	a.nodes = ir.Zeroed(a.nodes, a.function.NumBlocks())
	a.search()
	a.findLoops()
	a.rankBlocks()
	a.findHotBlocks()
	a.placeBlocks()
	a.connect()
	a.estimateFrequencies()
}

// search takes each block's first successor last, so that it comes next in reverse postorder.
func (a *flowAnalysis) search() {
	entry, clock := a.function.Blocks[0], int32(1)
	a.nodes[entry.ID].entered = clock
	a.postorder, a.stack = a.postorder[:0], append(a.stack[:0], entry)
	for len(a.stack) > 0 {
		b := a.stack[len(a.stack)-1]
		node := &a.nodes[b.ID]
		clock++
		if int(node.visited) == len(b.Succs) {
			node.left, node.doomed = clock, a.isDoomed(b)
			a.postorder, a.stack = append(a.postorder, b), a.stack[:len(a.stack)-1]
			continue
		}
		node.visited++
		next := b.Succs[len(b.Succs)-int(node.visited)]
		if n := &a.nodes[next.ID]; n.entered == 0 {
			n.entered = clock
			a.stack = append(a.stack, next)
		} else if n.left == 0 {
			n.isHeader = true
		}
	}
}

func (a *flowAnalysis) isDoomed(b *ir.Block) bool {
	for _, next := range b.Succs {
		if next.Handles == nil && !a.nodes[next.ID].doomed {
			return false
		}
	}
	if b.Kind == ir.Unreachable && a.function.Symbol.Flags&(ir.Kernel|ir.NoReturn|ir.NoThrow) == ir.Kernel|ir.NoReturn {
		return b.Cold // the unwinder's way out is not to return
	}
	return b.Kind != ir.Return && b.Kind != ir.TailCall
}

// findLoops walks back from each back edge, inner loops first. It stays among
// the header's descendants, which gives irreducible loops a sensible extent too.
func (a *flowAnalysis) findLoops() {
	for _, header := range a.postorder {
		h := &a.nodes[header.ID]
		if !h.isHeader {
			continue
		}
		a.stack = append(a.stack[:0], header.Preds...)
		for len(a.stack) > 0 {
			b := a.outermost(a.stack[len(a.stack)-1])
			a.stack = a.stack[:len(a.stack)-1]
			if node := &a.nodes[b.ID]; node.entered > h.entered && node.left < h.left {
				node.header, node.outermost = header, header
				a.stack = append(a.stack, b.Preds...)
			}
		}
	}
}

func (a *flowAnalysis) outermost(b *ir.Block) *ir.Block {
	top := b
	for a.nodes[top.ID].outermost != nil {
		top = a.nodes[top.ID].outermost
	}
	for b != top {
		node := &a.nodes[b.ID]
		b, node.outermost = node.outermost, top
	}
	return top
}

func (a *flowAnalysis) rankBlocks() {
	var outside *ir.Block
	for _, b := range a.postorder {
		node, list := &a.nodes[b.ID], &outside
		if node.header != nil {
			list = &a.nodes[node.header.ID].member
		}
		node.next, *list = *list, b
	}
	a.ranked = a.ranked[:0]
	a.rankMembers(outside)
}

func (a *flowAnalysis) rankMembers(b *ir.Block) {
	for ; b != nil; b = a.nodes[b.ID].next {
		a.nodes[b.ID].rank = int32(len(a.ranked))
		a.ranked = append(a.ranked, b)
		a.rankMembers(a.nodes[b.ID].member)
	}
}

// findHotBlocks spreads heat along forward edges. A doomed block is cold only
// where there was a choice that is not doomed.
func (a *flowAnalysis) findHotBlocks() {
	a.nodes[a.ranked[0].ID].hot = true
	for _, b := range a.ranked {
		node := &a.nodes[b.ID]
		if !node.hot {
			continue
		}
		for _, next := range b.Succs {
			n := &a.nodes[next.ID]
			avoided := n.doomed && !node.doomed || next.Cold && !b.Cold
			if n.rank > node.rank && next.Handles == nil && (!avoided || b.Kind == ir.Invoke && !next.Cold) {
				n.hot = true
			}
		}
	}
}

func (a *flowAnalysis) placeBlocks() {
	a.blocks, a.loops = ir.Zeroed(a.blocks, len(a.ranked)), append(a.loops[:0], loop{})
	a.blockIndex = ir.Zeroed(a.blockIndex, len(a.nodes))
	for i := range a.blockIndex {
		a.blockIndex[i] = -1
	}
	count := int32(0)
	for _, hot := range [...]bool{true, false} {
		for _, b := range a.ranked {
			node := &a.nodes[b.ID]
			if node.hot != hot {
				continue
			}
			if node.header != nil && a.nodes[node.header.ID].hot == hot {
				node.loop = a.nodes[node.header.ID].loop
			}
			if node.isHeader {
				a.loops[node.loop].hasInner = true
				a.loops = append(a.loops, loop{span: span{start: count}, parent: node.loop})
				node.loop = int32(len(a.loops) - 1)
			}
			placed := &a.blocks[count]
			placed.source, placed.loop, placed.rank, placed.cold = b, node.loop, node.rank, !hot
			a.blockIndex[b.ID] = count
			count++
			a.loops[node.loop].end = count
		}
	}
	for i := len(a.loops) - 1; i > 0; i-- {
		parent := &a.loops[a.loops[i].parent]
		parent.end = max(parent.end, a.loops[i].end)
	}
}

// connect makes the edges. The nth edge from one block to another is the nth in
// the target's Preds, so each source keeps a list of its edges to the target at hand.
func (a *flowAnalysis) connect() {
	a.edges = a.edges[:0]
	for i := range a.blocks {
		b := &a.blocks[i]
		b.successors.start = int32(len(a.edges))
		for _, next := range b.source.Succs {
			to := a.blockIndex[next.ID]
			a.edges = append(a.edges, edge{from: int32(i), to: to})
			a.blocks[to].predecessors.end++
		}
		b.successors.end = int32(len(a.edges))
	}
	total := int32(0)
	for i := range a.blocks {
		count := a.blocks[i].predecessors.end
		a.blocks[i].predecessors = span{total, total}
		total += count
	}
	a.incoming = ir.Zeroed(a.incoming, len(a.edges))
	for i, e := range a.edges {
		list := &a.blocks[e.to].predecessors
		a.incoming[list.end] = int32(i)
		list.end++
	}
	for i := range a.blocks {
		b := &a.blocks[i]
		for at := b.predecessors.end - 1; at >= b.predecessors.start; at-- {
			a.nodes[a.blocks[a.edges[a.incoming[at]].from].source.ID].edgeCursor = at
		}
		for n, from := range b.source.Preds {
			if node := &a.nodes[from.ID]; node.entered != 0 {
				a.edges[a.incoming[node.edgeCursor]].phiIndex = int32(n)
				node.edgeCursor++
			}
		}
	}
}

func (c *code) isHeader(index int32) bool {
	l := c.blocks[index].loop
	return l != 0 && c.loops[l].start == index
}

func (a *flowAnalysis) estimateFrequencies() {
	a.blocks[0].frequency = 1
	for i := range a.blocks {
		b := &a.blocks[i]
		around := b.loop
		if a.isHeader(int32(i)) {
			around = a.loops[around].parent
		}
		ceiling := float32(1)
		if around != 0 {
			ceiling = a.blocks[a.loops[around].start].frequency
		}
		if b.cold {
			b.frequency = max(b.frequency, coldShare*leastShare)
		} else {
			b.frequency = max(min(b.frequency, ceiling), ceiling*leastShare)
		}
		if around != b.loop {
			b.frequency = min(b.frequency*loopIterations, maxFrequency)
		}

		edges, total := within(a.edges, b.successors), float32(0)
		for j := range edges {
			edges[j].frequency = a.share(b, edges[j].to)
			total += edges[j].frequency
		}
		for j := range edges {
			e := &edges[j]
			e.frequency = b.frequency * (e.frequency / max(total, callShare))
			if e.to > e.from {
				next := &a.blocks[e.to]
				next.frequency = min(next.frequency+e.frequency, maxFrequency)
			}
		}
	}
}

// share weighs an edge against the others that leave its block.
func (a *flowAnalysis) share(from *block, to int32) float32 {
	next, l, share := &a.blocks[to], &a.loops[from.loop], float32(1)
	switch {
	case next.cold && !from.cold || next.isPad():
		return coldShare
	case from.loop != 0 && l.start <= to && to < l.end:
		share = loopIterations - 1
	}
	if from.source.Kind == ir.Branch && len(next.source.Preds) == 1 && slices.ContainsFunc(next.source.Values, isCall) {
		share *= callShare
	}
	return share
}

func isCall(v *ir.Value) bool { return v.Op == ir.OpCall }
