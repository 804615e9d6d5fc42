package ir

// A slab hands out elements, and takes them all back at once. Whoever compiles one
// function after another so works in the same memory, which stays in the cache.
type slab[T any] struct {
	chunks [][]T
	next   int // the first chunk not in use
	rest   []T // what is left of the one before
}

// take returns n elements, which hold whatever they did before.
func (s *slab[T]) take(n int) []T {
	if len(s.rest) < n {
		s.advance(n)
	}
	taken := s.rest[:n:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *slab[T]) advance(n int) {
	const smallest, doublings = 8, 7
	for len(s.rest) < n {
		if s.next == len(s.chunks) {
			s.chunks = append(s.chunks, make([]T, max(n, smallest<<min(s.next, doublings))))
		}
		s.rest = s.chunks[s.next]
		s.next++
	}
}

func (s *slab[T]) reset() { s.next, s.rest = 0, nil }

// Zeroed returns n zero elements, in the memory of s if they fit. It is for tables by value or block ID.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/2)
	}
	s = s[:n]
	clear(s)
	return s
}
