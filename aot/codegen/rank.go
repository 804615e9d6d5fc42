package codegen

import (
	"math"
	"sync"
)

// A template is made only from templates of lower rank. That keeps workers from
// waiting on each other in a cycle, and makes each template the same whoever asks
// first. A candidate's rank is its height in the graph of direct calls between
// candidates, with each cycle counted as one node.
//
// A call that rank forbids is not lost: it is judged again wherever the template
// is inlined, and when the function itself is compiled at topRank.
const topRank = math.MaxInt32

// ranking is Tarjan's search for strongly connected components.
type ranking struct {
	sync.Mutex
	stack []*unit
	depth map[*unit]int // the place on the stack of those that are on it
}

func (c *compilation) rankOf(u *unit) int32 {
	if u.rank.Load() == 0 {
		c.prefetch(u)
		c.ranking.Lock()
		defer c.ranking.Unlock()
		if u.rank.Load() == 0 {
			c.ranking.stack, c.ranking.depth = c.ranking.stack[:0], map[*unit]int{}
			c.search(u)
		}
	}
	return u.rank.Load()
}

// prefetch loads the bodies that the search will need, outside its lock.
func (c *compilation) prefetch(u *unit) {
	if !u.prefetched.Swap(true) {
		for _, callee := range c.load(u).callees {
			c.prefetch(callee)
		}
	}
}

// search returns the lowest place on the stack that u leads to.
func (c *compilation) search(u *unit) int {
	r := &c.ranking
	own := len(r.stack)
	r.stack, r.depth[u] = append(r.stack, u), own
	lowest := own
	for _, callee := range u.callees {
		if !c.load(callee).candidate || callee.rank.Load() != 0 {
			continue
		}
		depth, onStack := r.depth[callee]
		if !onStack {
			depth = c.search(callee)
		}
		lowest = min(lowest, depth)
	}
	if lowest < own {
		return lowest
	}
	component, below := r.stack[own:], int32(0)
	for _, member := range component {
		for _, callee := range member.callees {
			below = max(below, callee.rank.Load())
		}
	}
	for _, member := range component {
		member.rank.Store(below + 1)
	}
	r.stack = r.stack[:own]
	return own
}
