package x86

import (
	"cmp"
	"math"
	"slices"

	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// A homeAssigner finds a word of the frame for each variable that needs one.
// Variables joined by phis share a word where their ranges allow, so that their
// edges need no moves. Words are then reused from one such group to the next.
type homeAssigner struct {
	*liveness
	homeless []variable
	groups   []homeGroup
	byEnd    []int32
	free     [3][]variable // by size: words, V128s and V256s
	bases    []int32       // by rank: where a block starts on the scale of homeGroup

	// taken lists, by block, the segments of the group that is being formed.
	taken []takenHead
	links []takenSegment
}

type homeGroup struct {
	leader variable
	span   // covers all its segments, with the blocks in order of rank
}

type takenHead struct {
	web  variable
	link int32
}

type takenSegment struct{ from, to, next int32 }

func (h *homeAssigner) assign() {
	h.homeless = h.homeless[:0]
	for v := firstVirtual; int(v) < len(h.variables); v++ {
		if state := &h.variables[v]; state.needsHome {
			h.homeless = append(h.homeless, v)
			b := &h.blocks[state.block]
			cost := b.frequency
			if b.early {
				cost *= prologueCost
			}
			state.storeAtDefinition = state.definedIn != asm.NoRegister && state.storeCost >= cost
		}
	}
	if len(h.homeless) == 0 {
		return
	}
	h.joinWebs()
	h.formGroups()
	h.shareWords()
	for _, v := range h.homeless {
		state := &h.variables[v]
		state.home = h.variables[state.home].web
	}
}

func (h *homeAssigner) joinWebs() {
	for i := range h.edges {
		for _, phi := range within(h.bindings, h.edges[i].phis) {
			if h.isAllocated(phi.value) {
				if x, y := h.web(phi.value), h.web(phi.place); x != y {
					h.variables[max(x, y)].web = min(x, y)
				}
			}
		}
	}
	for _, v := range h.homeless {
		h.variables[v].home = h.web(v)
	}
	slices.SortFunc(h.homeless, func(x, y variable) int {
		return cmp.Or(cmp.Compare(h.variables[x].home, h.variables[y].home), cmp.Compare(x, y))
	})
}

func (h *homeAssigner) web(v variable) variable {
	for {
		state := &h.variables[v]
		if state.web == none {
			return v
		}
		if above := h.variables[state.web].web; above != none {
			state.web = above
		}
		v = state.web
	}
}

// formGroups turns each variable's home from its web into the leader of its group.
func (h *homeAssigner) formGroups() {
	h.bases = ir.Zeroed(h.bases, len(h.blocks)+1)
	for i := range h.blocks {
		b := &h.blocks[i]
		h.bases[b.rank+1] = b.end - b.start + 2
	}
	for rank := range h.blocks {
		h.bases[rank+1] += h.bases[rank]
	}
	h.taken, h.links, h.groups = ir.Zeroed(h.taken, len(h.blocks)), append(h.links[:0], takenSegment{}), h.groups[:0]

	web, shared := none, 0
	for _, v := range h.homeless {
		state, segments := &h.variables[v], h.liveRange(v)
		group := shared
		if state.home != web || h.collides(web, segments) {
			group = len(h.groups)
			h.groups = append(h.groups, homeGroup{v, span{math.MaxInt32, 0}})
		}
		if state.home != web {
			web, shared = state.home, group
		}
		g := &h.groups[group]
		state.home = g.leader
		for _, s := range segments {
			b := &h.blocks[s.block]
			origin := h.bases[b.rank] - b.start + 1
			g.start, g.end = min(g.start, origin+s.from), max(g.end, origin+s.to)
			if group == shared {
				h.take(web, s)
			}
		}
	}
}

func (h *homeAssigner) collides(web variable, segments []segment) bool {
	for _, s := range segments {
		if head := h.taken[s.block]; head.web == web {
			for link := head.link; link != 0; link = h.links[link].next {
				if other := h.links[link]; s.from < other.to && other.from < s.to {
					return true
				}
			}
		}
	}
	return false
}

func (h *homeAssigner) take(web variable, s segment) {
	head := &h.taken[s.block]
	if head.web != web {
		*head = takenHead{web: web}
	}
	h.links = append(h.links, takenSegment{s.from, s.to, head.link})
	head.link = int32(len(h.links) - 1)
}

// shareWords sets the web of each group's leader to the variable that owns its word.
func (h *homeAssigner) shareWords() {
	slices.SortFunc(h.groups, func(x, y homeGroup) int {
		return cmp.Or(cmp.Compare(x.start, y.start), cmp.Compare(x.leader, y.leader))
	})
	h.byEnd = h.byEnd[:0]
	for i := range h.free {
		h.free[i] = h.free[i][:0]
	}
	freeFor := func(v variable) *[]variable { return &h.free[homeSize(h.variables[v].typ)/halfVector] }
	for i := range h.groups {
		h.byEnd = append(h.byEnd, int32(i))
	}
	slices.SortFunc(h.byEnd, func(x, y int32) int { return cmp.Or(cmp.Compare(h.groups[x].end, h.groups[y].end), cmp.Compare(x, y)) })
	ended := h.byEnd
	for _, g := range h.groups {
		for ; h.groups[ended[0]].end < g.start; ended = ended[1:] {
			owner := h.variables[h.groups[ended[0]].leader].web
			*freeFor(owner) = append(*freeFor(owner), owner)
		}
		owner := g.leader
		if free := freeFor(owner); len(*free) > 0 {
			owner, *free = (*free)[len(*free)-1], (*free)[:len(*free)-1]
		} else {
			h.frame.homes = append(h.frame.homes, owner)
		}
		h.variables[g.leader].web = owner
	}
}
