package escapes

import (
	"unsafe"

	"github.com/redline/redline/korlib/magic"
)

type node struct {
	next  *node
	value *int
}

var (
	global *int
	hook   = keep
)

func keep(p *int)            { global = p }
func identity(p *int) *int   { return p }
func link(from, to *node)    { from.next = to }
func keepValue(n *node)      { global = n.value }
func ping(p *int, depth int) { pong(p, depth) }
func pong(p *int, depth int) {
	if depth > 0 {
		ping(p, depth-1)
	}
	keep(p)
}

func returned() *int {
	x := 1 // error: x outlives its function, and the kernel has no heap
	return identity(&x)
}

func allocated() *node {
	return &node{} // error: this escapes.node outlives its function, and the kernel has no heap
}

func text() string {
	var buffer [4]byte // error: buffer outlives its function, and the kernel has no heap
	return unsafe.String(&buffer[0], 4)
}

func stored(outer *node, many []*int) {
	var direct int // error: direct outlives its function, and the kernel has no heap
	global = &direct
	var inner node // error: inner outlives its function, and the kernel has no heap
	link(outer, &inner)
	var indirect int // error: indirect outlives its function, and the kernel has no heap
	keepValue(&node{value: &indirect})
	var recursive int // error: recursive outlives its function, and the kernel has no heap
	ping(&recursive, 3)
	var hooked int // error: hooked outlives its function, and the kernel has no heap
	hook(&hooked)
	var exchanged int // error: exchanged outlives its function, and the kernel has no heap
	magic.Exchange(&global, &exchanged)
	var copied int // error: copied outlives its function, and the kernel has no heap
	copy(many, []*int{&copied})
	var raw int // error: raw outlives its function, and the kernel has no heap
	magic.At[node](4096).value = &raw
}

func best(all []int) int {
	var found *int
	for _, x := range all { // error: x outlives its turn of the loop, and the kernel has no heap
		if x > 0 {
			found = &x
		}
	}
	var head node
	for i := 0; i < 3; i++ { // error: i outlives its turn of the loop, and the kernel has no heap
		if i == 1 {
			head.value = &i
		}
	}
	return *found + *head.value
}

type buffer struct{ rest []byte }

func (b *buffer) skip() { b.rest = b.rest[1:] }

func allowed(outer *node) int {
	var storage [8]byte
	b := buffer{storage[:]}
	b.skip()

	var first, second node
	link(&first, &second)
	link(&second, outer)

	total := 0
	for i := 0; i < 3; *identity(&i)++ {
		fresh := i
		total += *identity(&fresh)
	}

	var published int
	global = magic.At[int](magic.AddressOf(&published))
	return total
}
