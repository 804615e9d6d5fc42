package zlib

import "github.com/redline/redline/korlib/magic"

// perLength has a number for each length of code.
type perLength [maxCodeBits + 1]uint16

// assignCodes gives each symbol its canonical code, with the bit that is sent first lowest.
func assignCodes(lengths []uint8, counts *perLength, codes []uint16) {
	var next perLength
	for length := 2; length <= maxCodeBits; length++ {
		next[length] = (next[length-1] + counts[length-1]) << 1
	}
	for symbol, length := range lengths {
		if length != 0 {
			codes[symbol] = reverse(next[length]) >> (16 - length)
			next[length]++
		}
	}
}

func countLengths(lengths []uint8, counts *perLength) {
	*counts = perLength{}
	for _, length := range lengths {
		counts[length]++
	}
}

func reverse(x uint16) uint16 {
	x = x&0x5555<<1 | x>>1&0x5555
	x = x&0x3333<<2 | x>>2&0x3333
	x = x&0x0f0f<<4 | x>>4&0x0f0f
	return x<<8 | x>>8
}

const quickBits = 10

// A decoder reads one Huffman code.
type decoder struct {
	quick   [1 << quickBits]uint16 // by the next bits: symbol<<4 | length, or zero for a longer code
	counts  perLength
	symbols [fixedLiterals]uint16 // in the order of their codes
}

// noSymbol is what bits that are no code decode as.
const noSymbol = 1<<12 - 1

// build reports whether the lengths make a code. It may be incomplete only if it
// has one symbol at most, as a block with one distance or none needs.
func (d *decoder) build(lengths []uint8) bool {
	countLengths(lengths, &d.counts)
	var offsets perLength
	unused, total := 1, uint16(0)
	for length := 1; length <= maxCodeBits; length++ {
		offsets[length] = total
		total += d.counts[length]
		if unused = 2*unused - int(d.counts[length]); unused < 0 {
			return false
		}
	}
	var codes [fixedLiterals]uint16
	assignCodes(lengths, &d.counts, codes[:])
	clear(d.quick[:])
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		d.symbols[offsets[length]] = uint16(symbol)
		offsets[length]++
		for i := int(codes[symbol]); length <= quickBits && i < len(d.quick); i += 1 << length {
			d.quick[i] = uint16(symbol)<<4 | uint16(length)
		}
	}
	return unused == 0 || total == d.counts[1]
}

// decode returns the symbol that bits start with, and its length.
//
//redline:inline
func (d *decoder) decode(bits uint64) (symbol, length uint) {
	entry := uint(d.quick[bits%(1<<quickBits)])
	if entry == 0 {
		entry = d.decodeLong(bits)
	}
	return entry >> 4, entry & 15
}

//redline:cold
func (d *decoder) decodeLong(bits uint64) uint {
	rank, before := uint(0), uint(0) // among the codes of this length or more, and how many are shorter
	for length := uint(1); length <= maxCodeBits; length++ {
		rank, bits = rank<<1|uint(bits&1), bits>>1
		count := uint(d.counts[length])
		if rank < count {
			return uint(d.symbols[before+rank])<<4 | length
		}
		rank, before = rank-count, before+count
	}
	return noSymbol<<4 | 1 // one bit shows that an incomplete code lacks it
}

// chooseLengths makes a complete Huffman code for symbols with the given frequencies, in at most limit bits.
func chooseLengths(frequencies []uint32, limit int, lengths []uint8) {
	const symbolBits = 9
	var leaves [literalSymbols]uint32 // frequency and symbol, in rising order
	count := 0
	for symbol, frequency := range frequencies {
		// Unused symbols at the end make up the two that a complete code needs.
		if lengths[symbol] = 0; frequency == 0 && count+len(frequencies)-symbol > 2 {
			continue
		}
		leaf, i := frequency<<symbolBits|uint32(symbol), count
		for ; i > 0 && leaves[i-1] > leaf; i-- {
			leaves[i] = leaves[i-1]
		}
		leaves[i] = leaf
		count++
	}

	// Inner nodes follow the leaves. They are made in rising order too, so the
	// lightest node is always at the head of one of the two queues.
	var weights [2 * literalSymbols]uint32
	var parents, depths [2 * literalSymbols]uint16
	for i := range count {
		weights[i] = leaves[i] >> symbolBits
	}
	root := 2*count - 2
	for node, leaf, inner := count, 0, count; node <= root; node++ {
		for range 2 {
			child := inner
			if leaf < count && (inner == node || weights[leaf] <= weights[inner]) {
				child = leaf
				leaf++
			} else {
				inner++
			}
			weights[node] += weights[child]
			parents[child] = uint16(node)
		}
	}
	var counts perLength
	for node := root - 1; node >= 0; node-- {
		if depths[node] = depths[parents[node]] + 1; node < count {
			counts[min(int(depths[node]), limit)]++
		}
	}
	restoreKraftSum(&counts, limit)

	next := 0
	for length := limit; length > 0; length-- {
		for range counts[length] {
			lengths[leaves[next]%(1<<symbolBits)] = uint8(length)
			next++
		}
	}
}

// restoreKraftSum mends a code whose longest codes were cut to limit bits. Each
// step moves the deepest leaf that can go deeper, and gives it one of those as a sibling.
func restoreKraftSum(counts *perLength, limit int) {
	excess := -1 << limit
	for length := 1; length <= limit; length++ {
		excess += int(counts[length]) << (limit - length)
	}
	for ; excess > 0; excess-- {
		length := limit - 1
		for counts[length] == 0 {
			length--
		}
		counts[length]--
		counts[length+1] += 2
		counts[limit]--
	}
}

// log2 rounds down.
//
//redline:inline
func log2(x uint32) uint32 { return uint32(31 - magic.LeadingZeros(x)) }
