package heap

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/redline/redline/korlib/abi"
	"github.com/redline/redline/korlib/magic"
	"github.com/redline/redline/korlib/sched"
)

// A node is what an object should be. Its words that are not references hold its tag.
type node struct {
	tag     uint32
	t       *abi.Type
	length  uintptr
	offsets []magic.Address // of its references
	targets []*node
}

// A graph changes a heap and a model of it in the same random ways.
type graph struct {
	*fixture
	random  *rand.Rand
	threads []*abi.Thread
	tags    uint32
	roots   []root
}

// A root is a precise slot, or a stack slot that points somewhere into object.
type root struct {
	slot   magic.Address
	node   *node
	object abi.Object // only for the stack, where it must not move
	stack  bool
}

func (r *root) load() abi.Object {
	if r.stack {
		return r.object
	}
	return *slotAt(r.slot)
}

func newGraph(f *fixture, seed uint64) *graph {
	g := &graph{fixture: f, random: rand.New(rand.NewPCG(seed, 1))}
	g.threads = []*abi.Thread{f.thread, sched.HostThread(true), sched.HostThread(true)}
	for i := range 64 {
		g.roots = append(g.roots, root{slot: magic.AddressOf(&f.statics[i])})
	}
	for _, thread := range g.threads {
		g.roots = append(g.roots, root{slot: magic.AddressOf(thread) + abi.ThreadStaticsOffset}, root{slot: magic.AddressOf(&thread.Object)})
		for i := range 6 {
			g.roots = append(g.roots, root{slot: magic.AddressOf(&stackOf(thread)[i]), stack: true})
		}
	}
	for _, kind := range []HandleKind{Strong, Strong, Pinning, Pinning} {
		g.roots = append(g.roots, root{slot: magic.AddressOf(&NewHandle(kind, 0, 0).Target)})
	}
	return g
}

func (g *graph) allocate() (abi.Object, *node) {
	g.tags++
	n := &node{tag: g.tags}
	longest := []int{4, 4, 4, 4, 30, 30, 300, 3000}[g.random.IntN(8)]
	n.t = []*abi.Type{g.empty, g.pair, g.pair, g.pair, g.pair, g.sparse, g.bytes, g.references, g.structs, g.segment}[g.random.IntN(10)]
	if n.t.Flags&abi.HasComponentSize != 0 {
		n.length = uintptr(g.random.IntN(longest))
	}
	bases := []uintptr{0}
	if n.t.IsArray() {
		bases = nil
		for i := range n.length {
			bases = append(bases, abi.ArrayDataOffset+i*n.t.ComponentSize())
		}
	}
	for _, base := range bases {
		for _, run := range n.t.References {
			for i := range run.Count {
				n.offsets = append(n.offsets, magic.Address(base)+magic.Address(run.Offset+i*wordSize))
			}
		}
	}
	n.targets = make([]*node, len(n.offsets))

	o := g.new(n.t, n.length)
	magic.At[abi.Header](o).Sync = n.tag
	n.eachWord(o, func(word *magic.Address, index int) {
		if *word != 0 {
			g.Fatalf("new object %#x is not zero at %p", o, word)
		}
		if index < 0 {
			*word = n.filler()
		}
	})
	return o, n
}

// filler looks like a reference, and is none.
func (n *node) filler() magic.Address { return smallBase + magic.Address(n.tag)*wordSize }

// eachWord visits the words after the header and length, with each one's index among the references, or -1.
func (n *node) eachWord(o abi.Object, visit func(word *magic.Address, index int)) {
	offset, next := magic.Address(wordSize), 0
	if n.t.Flags&abi.HasComponentSize != 0 {
		offset += wordSize
	}
	for ; uintptr(offset) < n.t.InstanceSize(n.length); offset += wordSize {
		if next < len(n.offsets) && n.offsets[next] == offset {
			visit(slotAt(o+offset), next)
			next++
		} else {
			visit(slotAt(o+offset), -1)
		}
	}
}

// pick walks a little way from a root.
func (g *graph) pick() (abi.Object, *node) {
	r := &g.roots[g.random.IntN(len(g.roots))]
	o, n := r.load(), r.node
	for n != nil && len(n.targets) > 0 && g.random.IntN(8) != 0 {
		i := g.random.IntN(len(n.targets))
		if n.targets[i] == nil {
			break
		}
		o, n = *slotAt(o + n.offsets[i]), n.targets[i]
	}
	return o, n
}

func (g *graph) setRoot(o abi.Object, n *node) {
	r := &g.roots[g.random.IntN(len(g.roots))]
	r.node, r.object = n, o
	if r.stack && n != nil {
		size := n.t.InstanceSize(n.length)
		if !n.t.IsArray() && len(n.targets) > 0 {
			size-- // a pointer past its end does not keep its references
		}
		o += magic.Address([]uintptr{0, size, uintptr(g.random.IntN(int(size)))}[g.random.IntN(3)])
	}
	Store(r.slot, o)
}

func (g *graph) link(value abi.Object, target *node) {
	if o, n := g.pick(); n != nil && len(n.targets) > 0 {
		i := g.random.IntN(len(n.targets))
		*slotAt(o + n.offsets[i]), n.targets[i] = value, target
		FieldBarrier(o+n.offsets[i], value)
	}
}

func (g *graph) moveElements() {
	to, toNode := g.pick()
	from, fromNode := g.pick()
	if toNode == nil || toNode.t != g.references {
		return
	}
	if fromNode == nil || fromNode.t != g.references {
		from, fromNode = to, toNode
	}
	i, j := g.random.IntN(len(toNode.targets)+1), g.random.IntN(len(fromNode.targets)+1)
	count := copy(toNode.targets[i:], fromNode.targets[j:])
	MoveReferences(element(to, i), element(from, j), uintptr(count)*wordSize)
}

func (g *graph) switchThread() {
	abi.CurrentThread().Interrupted = g.random.IntN(2) == 0
	next := g.threads[g.random.IntN(len(g.threads))]
	next.Interrupted = false
	magic.Host.Thread = magic.AddressOf(next)
}

func (g *graph) step() {
	switch choice := g.random.IntN(10000); {
	case choice < 3000:
		g.allocate()
	case choice < 7500:
		g.link(g.allocate())
	case choice < 7600:
		g.setRoot(g.allocate())
	case choice < 7650:
		g.setRoot(g.pick())
	case choice < 9000:
		g.link(g.pick())
	case choice < 9700:
		g.moveElements()
	case choice < 9850:
		g.switchThread()
	case choice < 9995:
		// Any word at all may be on a stack.
		base := []magic.Address{smallBase, largeBase}[g.random.IntN(2)]
		stackOf(abi.CurrentThread())[32+g.random.IntN(32)] = base + magic.Address(g.random.IntN(6<<20))
	default:
		Collect([]Kind{Minor, Minor, Minor, Full, Compacting, Releasing}[g.random.IntN(6)])
		g.check()
	}
}

// check compares all that is reachable with the model.
func (g *graph) check() {
	seen := map[*node]abi.Object{}
	var visit func(o abi.Object, n *node)
	visit = func(o abi.Object, n *node) {
		if earlier, ok := seen[n]; ok || n == nil {
			if o != earlier {
				g.Fatalf("a reference is %#x, want %#x", o, earlier)
			}
			return
		}
		seen[n] = o
		if tagOf(o) != n.tag || abi.TypeOf(o) != n.t || n.length != 0 && lengthOf(o) != n.length {
			g.Fatalf("object %d is not at %#x", n.tag, o)
		}
		n.eachWord(o, func(word *magic.Address, index int) {
			if index >= 0 {
				visit(*word, n.targets[index])
			} else if *word != n.filler() {
				g.Fatalf("object %d at %#x has lost its data at %p", n.tag, o, word)
			}
		})
	}
	for i := range g.roots {
		visit(g.roots[i].load(), g.roots[i].node)
	}
}

func TestRandomGraphs(t *testing.T) {
	for seed, test := range []struct {
		memory, stress uintptr
		steps          int
	}{
		{256 << 20, 0, 60_000},
		{256 << 20, 0, 60_000},
		{12 << 20, 0, 60_000},
		{256 << 20, 3, 15_000},
		{12 << 20, 20, 30_000},
	} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGraph(newFixture(t, test.memory), uint64(seed))
			abi.Settings.Stress = test.stress
			for range test.steps {
				g.step()
			}
			g.check()
		})
	}
}
