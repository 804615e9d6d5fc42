package magic

// A chunk is as much as the compiler moves with a few vector instructions.
type chunk [chunkSize / 8]uint64

const chunkSize = 64

// Copy copies size bytes between ranges that may overlap. If both addresses and
// the size are multiples of 8, each word is read and written whole.
func Copy(to, from Address, size uintptr) {
	n := Address(size)
	switch {
	case n <= 16:
		copyShort(to, from, n)
	case n <= 32:
		a, b := *At[uint64](from), *At[uint64](from + 8)
		c, d := *At[uint64](from + n - 16), *At[uint64](from + n - 8)
		*At[uint64](to), *At[uint64](to + 8) = a, b
		*At[uint64](to + n - 16), *At[uint64](to + n - 8) = c, d
	case to-from < n:
		copyDown(to, from, n)
	default:
		copyUp(to, from, n)
	}
}

// copyShort covers up to 16 bytes with two accesses, which may overlap.
//
//redline:inline
func copyShort(to, from, n Address) {
	switch {
	case n >= 8:
		copyEnds[uint64](to, from, n-8)
	case n >= 4:
		copyEnds[uint32](to, from, n-4)
	case n >= 2:
		copyEnds[uint16](to, from, n-2)
	case n == 1:
		*At[uint8](to) = *At[uint8](from)
	}
}

//redline:inline
func copyEnds[T any](to, from, last Address) {
	head, tail := *At[T](from), *At[T](from + last)
	*At[T](to), *At[T](to + last) = head, tail
}

// copyUp copies more than a word, from the lowest address to the highest.
func copyUp(to, from, n Address) {
	last := *At[uint64](from + n - 8)
	i := Address(0)
	if from-to >= chunkSize && to-from >= chunkSize {
		for ; i+chunkSize <= n; i += chunkSize {
			*At[chunk](to + i) = *At[chunk](from + i)
		}
	}
	for ; i+8 < n; i += 8 {
		*At[uint64](to + i) = *At[uint64](from + i)
	}
	*At[uint64](to + n - 8) = last
}

// copyDown copies more than a word, from the highest address to the lowest.
func copyDown(to, from, n Address) {
	first := *At[uint64](from)
	if to-from >= chunkSize {
		for ; n >= chunkSize; n -= chunkSize {
			*At[chunk](to + n - chunkSize) = *At[chunk](from + n - chunkSize)
		}
	}
	for ; n > 8; n -= 8 {
		*At[uint64](to + n - 8) = *At[uint64](from + n - 8)
	}
	*At[uint64](to) = first
}

// Clear zeroes size bytes. If the address and the size are multiples of 8, each
// word is written whole.
func Clear(address Address, size uintptr) {
	end := address + Address(size)
	switch {
	case size >= chunkSize:
		// The middle is cleared in whole cache lines.
		*At[chunk](address) = chunk{}
		for a := address&^(chunkSize-1) + chunkSize; a+chunkSize < end; a += chunkSize {
			*At[chunk](a) = chunk{}
		}
		*At[chunk](end - chunkSize) = chunk{}
	case size >= 8:
		for ; address+8 < end; address += 8 {
			*At[uint64](address) = 0
		}
		*At[uint64](end - 8) = 0
	default:
		for ; address < end; address++ {
			*At[uint8](address) = 0
		}
	}
}

// CompareStrings orders a and b by their bytes, as -1, 0 or 1. The compiler
// calls it for the comparison operators.
func CompareStrings(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return sign(int(a[i]) - int(b[i]))
		}
	}
	return sign(len(a) - len(b))
}

func sign(x int) int { return max(-1, min(x, 1)) }
