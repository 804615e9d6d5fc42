package sample

import "unsafe"

type small struct {
	flag  bool
	short int16
	_     uint8
	real  float32
	name  string
}

type large struct {
	small
	words [6]uint64
	pair  [2]int8
}

func (s *small) bump() { s.short++ }

func (s small) hashInto(h *hash) {
	h.truths(s.flag)
	h.integers(int(s.short))
	h.floats(float64(s.real))
	h.text(s.name)
}

//redline:noinline
func (l large) hashInto(h *hash) {
	l.small.hashInto(h)
	h.add(l.words[:]...)
	for _, part := range l.pair {
		h.integers(int(part))
	}
}

//redline:noinline
func makeLarge(seed int) large {
	l := large{small: small{flag: seed%2 == 0, short: int16(-seed), real: float32(seed) / 3, name: "large"[seed%5:]}}
	l.words[seed%6], l.pair[seed%2] = uint64(seed), int8(-seed)
	return l
}

//redline:noinline
func manyResults(l large, s small) (large, small, int) {
	l.bump()
	s.bump()
	return l, s, int(l.short)
}

//redline:noinline
func manyScalars(a, b, c []int, d string, e float64, f int8) (x, y, z []int, length int) {
	return c, a, b, len(d) + int(e) + int(f)
}

type stack[T any] struct {
	items [5]T
	count int
}

func (s *stack[T]) push(item T) { s.items[s.count], s.count = item, s.count+1 }

func (s *stack[T]) pop() T {
	s.count--
	return s.items[s.count]
}

func aggregates(h *hash) {
	a, b := makeLarge(1), makeLarge(2)
	for i := range 5 {
		a, b = b, a
		changed, part, short := manyResults(a, b.small)
		changed.hashInto(h)
		part.hashInto(h)
		h.integers(short, int(makeLarge(i).pair[i%2]), int(makeLarge(i).words[i]))
		h.truths(a == b, a == makeLarge(2), changed != a, part == b.small, a.pair == b.pair, a.words == [6]uint64{})
	}

	x, y := makeLarge(3), makeLarge(4)
	for range 3 {
		x, y = y, x // these are never addressed, so they pass through phis
	}
	x.hashInto(h)
	y.hashInto(h)

	p, q := &a, &b
	*p, *q = *q, *p
	a.hashInto(h)
	*p = large{}
	a.hashInto(h)

	var larges stack[large]
	larges.push(b)
	larges.push(a)
	larges.pop().hashInto(h)
	larges.pop().hashInto(h)

	first, second, third, length := manyScalars([]int{1}, []int{2, 3}, nil, "four", 5.5, -6)
	h.integers(len(first), second[0], third[1], length)
}

// measure must evaluate only what stands outside Sizeof.
func measure[T any](h *hash, none []T, missing *stack[T], count func(*hash) T) {
	counted := count(h)
	h.add(uint64(unsafe.Sizeof(none[0]) + unsafe.Alignof(missing.items[len(none)+9]) + unsafe.Sizeof(count(h)) + unsafe.Sizeof(counted)))
	h.add(uint64(unsafe.Sizeof(*missing)))
}

func sequences(h *hash) {
	measure(h, nil, nil, func(h *hash) int16 {
		h.add(1)
		return 0
	})
	var array [40]uint16
	for i := range array {
		array[i] = uint16(i * 1000)
	}
	for _, element := range array {
		array[39]++ // the loop ranges over a copy
		h.add(uint64(element))
	}
	s := array[3:20:30]
	h.integers(len(s), cap(s), len(s[2:]), cap(s[2:25]), copy(s[1:], s), copy(array[:], array[4:]), cap(s[len(s):]))
	clear(s[5:9])
	*(*[8]uint16)(s[1:]) = *(*[8]uint16)(s)
	for i, element := range array[:] {
		h.add(uint64(element), uint64([3]uint16(s)[uint8(i)%3]))
	}
	h.truths(s == nil, s[:0] != nil, []int(nil) == nil)
	h.add(uint64(*(*uint16)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), int8(-2)))), uint64(unsafe.Slice(&s[1], 3)[2]))

	words := [...]string{"", "a", "ab", "abc", "b", "\xff"}
	for _, a := range words {
		for _, b := range words {
			h.truths(a == b, a != b, a < b, a <= b, a > b, a >= b, a == "", a == "ab")
			h.text(min(a, b), max(a, b), a[len(a)/2:], b[:len(b)/2])
		}
	}
}

type counter struct{ value int }

func (c *counter) step() { c.value += 3 }

func twice(f func(int) int, x int) int { return f(f(x)) }

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func control(h *hash) {
	for c := (counter{1}); c.value < 20; c.step() {
		var fresh [9]int
		fresh[c.value%9]++
		h.integers(fresh[:]...)
	}
outer:
	for i := range uint8(9) {
		switch {
		case i == 2:
			continue
		case i == 7:
			break outer
		case i%2 == 0 && i > 3 || i == 1:
			h.add(100)
			fallthrough
		default:
			h.add(uint64(i))
		}
	}
	step, c := (*counter).step, counter{}
	step(&c)
	h.integers(c.value, twice(func(x int) int { return x * x }, 3), twice(fibonacci, 6))
}

type node struct {
	next  *node
	value *uint64
	label string
}

var (
	table   = [...]large{2: {small{flag: true, short: -2, real: 1.5, name: "third"}, [6]uint64{4: 1 << 63}, [2]int8{-1, 1}}, {}}
	mutable = large{words: [6]uint64{1, 2, 3}}
	window  = mutable.words[:]
	list    = &node{next: &node{value: &mutable.words[2], label: "tail"}, value: &zeroed, label: "head"}
	nodes   = []*node{3: {label: "elided"}}
	action  = fibonacci
	zeroed  uint64
)

func globals(h *hash) {
	for _, l := range table {
		l.hashInto(h)
	}
	zeroed, window[2] = 11, 12
	for n := list; n != nil; n = n.next {
		h.add(*n.value)
		h.text(n.label)
	}
	h.integers(len(nodes), len(nodes[3].label), action(7), cap(window))
}
