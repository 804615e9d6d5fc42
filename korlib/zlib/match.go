package zlib

import "github.com/redline/redline/korlib/magic"

const (
	minMatch = 4
	hashBits = 15
)

// An effort is how hard a level searches.
type effort struct {
	tries     int // of earlier places with the same hash
	enough    int // a match this long ends the search
	lazyBelow int // a shorter match gives way to a longer one at the next byte
}

var efforts = [10]effort{
	1: {1, 16, 0}, 2: {4, 16, 0}, 3: {8, 32, 0}, 4: {16, 32, 8}, 5: {32, 64, 16},
	6: {96, 128, 16}, 7: {160, 128, 32}, 8: {256, maxMatch, 128}, 9: {1024, maxMatch, maxMatch},
}

// A matcher finds repeats by hash chains. It names a place by the low 16 bits of
// its offset in the stream, so sliding the input changes no entry. One that is
// stale or has wrapped only leads to bytes that fail to match.
type matcher struct {
	effort
	reach   int    // the greatest distance
	origin  uint16 // the place of the input's first byte
	latest  [1 << hashBits]uint16
	earlier [windowSize]uint16
}

// insert notes the four bytes at index, and returns the last place that had their hash.
//
//redline:inline
//redline:nobounds
func (m *matcher) insert(input magic.Address, index int) uint16 {
	hash := *magic.At[uint32](input + magic.Address(index)) * 0x9e37_79b1 >> (32 - hashBits)
	place, before := m.origin+uint16(index), m.latest[hash]
	m.latest[hash], m.earlier[place%windowSize] = place, before
	return before
}

// search inserts index, and returns the best match there that is longer than shortest, or a distance of zero.
//
//redline:inline
func (m *matcher) search(input magic.Address, index, end, shortest, tries int) (length, distance int) {
	here, place := input+magic.Address(index), m.origin+uint16(index)
	longest, reach := min(end-index, maxMatch), min(index, m.reach)
	length = shortest
	for candidate, last := m.insert(input, index), 0; tries > 0 && length < longest; tries-- {
		gap := int(place - candidate)
		if gap <= last || gap > reach {
			break
		}
		// To be longer, it has to agree in the four bytes that end just past the best so far.
		there, tail := here-magic.Address(gap), magic.Address(length-3)
		if *magic.At[uint32](there + tail) == *magic.At[uint32](here + tail) {
			if common := commonPrefix(here, there, longest); common > length {
				if length, distance = common, gap; length >= m.enough {
					break
				}
			}
		}
		candidate, last = m.earlier[candidate%windowSize], gap
	}
	return length, distance
}

//redline:inline
func commonPrefix(a, b magic.Address, limit int) int {
	for count := 0; count < limit; count += 8 {
		if difference := load64(a+magic.Address(count)) ^ load64(b+magic.Address(count)); difference != 0 {
			return min(count+magic.TrailingZeros(difference)/8, limit)
		}
	}
	return limit
}

// parse adds the input from start to end to b, as literals and matches.
func (m *matcher) parse(b *block, input magic.Address, start, end int) {
	index := start
	for index+minMatch <= end {
		length, distance := m.search(input, index, end, minMatch-1, m.tries)
		next := index + 1 // the first place not yet inserted
		if distance == 0 {
			index = next
			continue
		}
		for length < m.lazyBelow && next+minMatch <= end {
			longer, farther := m.search(input, next, end, length, m.tries/4)
			if next++; farther == 0 {
				break
			}
			index, length, distance = index+1, longer, farther
		}
		b.addLiterals(input+magic.Address(start), index-start)
		b.addMatch(index-start, length, distance)
		index += length
		start = index
		if m.lazyBelow == 0 && length > m.enough {
			next = index - 2
		}
		for last := min(index, end-minMatch+1); next < last; next++ {
			m.insert(input, next)
		}
	}
	b.addLiterals(input+magic.Address(start), end-start)
}
