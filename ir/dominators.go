package ir

import "slices"

// An Order lists the reachable blocks of a function in reverse postorder: each
// comes after its predecessors, but for those that close a cycle. The zero value
// is ready for Compute, which reuses its memory.
type Order struct {
	Blocks []*Block
	index  []int32 // by block ID, from 1
	stack  []visit
}

type visit struct {
	block *Block
	left  int // successors not yet tried
}

// Compute orders f. A block's first successor tends to come right after it.
func (o *Order) Compute(f *Func) {
	o.Blocks = o.Blocks[:0]
	o.index = append(o.index[:0], make([]int32, f.blockCount)...)
	entry := f.Blocks[0]
	o.index[entry.ID] = 1
	stack := append(o.stack[:0], visit{entry, len(entry.Succs)})
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.left == 0 {
			o.Blocks = append(o.Blocks, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		top.left--
		if succ := top.block.Succs[top.left]; o.index[succ.ID] == 0 {
			o.index[succ.ID] = 1
			stack = append(stack, visit{succ, len(succ.Succs)})
		}
	}
	o.stack = stack
	slices.Reverse(o.Blocks)
	for i, b := range o.Blocks {
		o.index[b.ID] = int32(i + 1)
	}
}

// Index returns the place of b in Blocks, or -1 if it is unreachable.
func (o *Order) Index(b *Block) int { return int(o.index[b.ID]) - 1 }

// Dominators is a dominator tree, found by the iteration of Cooper, Harvey and
// Kennedy. The zero value is ready for Compute, which reuses its memory.
type Dominators struct {
	Order
	// Preorder walks the tree, taking children in reverse postorder. In a
	// reducible graph that too puts a block after its forward predecessors.
	Preorder []*Block
	nodes    []treeNode // by place in Order
}

type treeNode struct {
	parent      int32
	climbed     int32 // the last walk that passed here
	first, size int32 // the subtree's range of Preorder
	next        int32 // where the next child's range starts
}

// Compute finds the dominators of f.
func (d *Dominators) Compute(f *Func) {
	d.Order.Compute(f)
	d.nodes = append(d.nodes[:0], make([]treeNode, len(d.Blocks))...)
	nodes, walk := d.nodes, int32(0)
	for first, again := true, true; again; first = false {
		again = false
		for i := int32(1); int(i) < len(nodes); i++ {
			parent := int32(-1)
			walk++
			for _, pred := range d.Blocks[i].Preds {
				switch p := d.index[pred.ID] - 1; {
				case p < 0:
				case first && p >= i:
					again = true
				case parent < 0:
					parent = p
				default:
					// A pad may have a long chain of predecessors, so no node is climbed from twice.
					for p > parent && nodes[p].climbed != walk {
						nodes[p].climbed, p = walk, nodes[p].parent
					}
					if p < parent {
						parent = d.common(parent, p)
					}
				}
			}
			again = again || !first && nodes[i].parent != parent
			nodes[i].parent = parent
		}
	}
	for i := len(nodes) - 1; i > 0; i-- {
		nodes[i].size++
		nodes[nodes[i].parent].size += nodes[i].size
	}
	nodes[0].size++
	nodes[0].next = 1
	d.Preorder = append(d.Preorder[:0], d.Blocks...)
	for i := 1; i < len(nodes); i++ {
		node, parent := &nodes[i], &nodes[nodes[i].parent]
		node.first, node.next = parent.next, parent.next+1
		parent.next += node.size
		d.Preorder[node.first] = d.Blocks[i]
	}
}

func (d *Dominators) common(a, b int32) int32 {
	for a != b {
		if a > b {
			a = d.nodes[a].parent
		} else {
			b = d.nodes[b].parent
		}
	}
	return a
}

// Parent returns the immediate dominator of b, or nil for the entry.
func (d *Dominators) Parent(b *Block) *Block {
	if i := d.Index(b); i > 0 {
		return d.Blocks[d.nodes[i].parent]
	}
	return nil
}

// Dominates reports whether every path to the reachable block b goes through a, which may be b.
func (d *Dominators) Dominates(a, b *Block) bool {
	above, below := &d.nodes[d.Index(a)], &d.nodes[d.Index(b)]
	return uint32(below.first-above.first) < uint32(above.size)
}

// Common returns the nearest block that dominates both a and b.
func (d *Dominators) Common(a, b *Block) *Block {
	return d.Blocks[d.common(int32(d.Index(a)), int32(d.Index(b)))]
}
