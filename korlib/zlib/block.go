package zlib

import "github.com/redline/redline/korlib/magic"

// A bitWriter writes into a buffer that has eight bytes to spare.
type bitWriter struct {
	next  magic.Address
	bits  uint64
	count uint // below 8
}

// put writes up to 56 bits.
//
//redline:inline
func (w *bitWriter) put(bits uint64, count uint) {
	bits, count = w.bits|bits<<(w.count&63), w.count+count
	*magic.At[uint64](w.next) = bits
	w.next, w.bits, w.count = w.next+magic.Address(count/8), bits>>(count&56), count%8
}

func (w *bitWriter) align() { w.put(0, -w.count%8) }

func (w *bitWriter) putBlockHeader(kind uint64, isLast bool) {
	if isLast {
		w.put(kind<<1|1, 3)
	} else {
		w.put(kind<<1, 3)
	}
}

func (w *bitWriter) putStored(data []byte, isLast bool) {
	w.putBlockHeader(storedBlock, isLast)
	w.align()
	w.put(uint64(len(data))|uint64(^uint16(len(data)))<<16, 32)
	if len(data) > 0 {
		magic.Copy(w.next, magic.AddressOf(&data[0]), uintptr(len(data)))
		w.next += magic.Address(len(data))
	}
}

// A block is a parse of some input, and the frequencies of its symbols.
type block struct {
	literals  [literalSymbols]uint32
	distances [distanceSymbols]uint32
	count     int
	matches   [blockSize / minMatch]match
}

type match struct {
	literals                     uint16 // before it
	length, distance             uint16
	lengthSymbol, distanceSymbol uint8
}

func (b *block) reset() {
	clear(b.literals[:])
	clear(b.distances[:])
	b.count, b.literals[endOfBlock] = 0, 1
}

//redline:inline
func (b *block) addLiterals(data magic.Address, count int) {
	for i := range magic.Address(count) {
		b.literals[*magic.At[byte](data + i)]++
	}
}

func (b *block) addMatch(literals, length, distance int) {
	m := match{uint16(literals), uint16(length), uint16(distance), bandOf(uint32(length-3), 2), bandOf(uint32(distance-1), 1)}
	if length == maxMatch {
		m.lengthSymbol = uint8(len(lengthBands) - 1)
	}
	b.literals[firstLength+int(m.lengthSymbol)]++
	b.distances[m.distanceSymbol]++
	b.matches[b.count] = m
	b.count++
}

// bandOf returns the band of a value counted from zero, where each doubling has 1<<precision bands.
//
//redline:inline
func bandOf(value, precision uint32) uint8 {
	extra := log2(value|1<<precision) - precision
	return uint8(extra<<precision + value>>(extra&31))
}

// write writes the block, whose input is data, in the shortest of its three forms.
func (b *block) write(w *bitWriter, data []byte, isLast, onlyFixed bool) {
	var fixed, dynamic codeLengths
	fixed.setFixed()
	chooseLengths(b.literals[:], maxCodeBits, dynamic[:])
	chooseLengths(b.distances[:], maxCodeBits, dynamic[fixedLiterals:])
	var header codesHeader
	fixedBits, dynamicBits := b.cost(&fixed), header.describe(&dynamic)+b.cost(&dynamic)
	if onlyFixed {
		dynamicBits = fixedBits
	}
	const storedOverhead = 32 + 7
	switch {
	case 8*len(data)+storedOverhead < min(fixedBits, dynamicBits):
		w.putStored(data, isLast)
	case fixedBits <= dynamicBits:
		w.putBlockHeader(fixedBlock, isLast)
		b.writeSymbols(w, data, &fixed)
	default:
		w.putBlockHeader(dynamicBlock, isLast)
		header.write(w)
		b.writeSymbols(w, data, &dynamic)
	}
}

// cost returns the bits that the block's symbols take.
func (b *block) cost(lengths *codeLengths) int {
	return weigh(b.literals[:], lengths[:], lengthBands[:]) + weigh(b.distances[:], lengths[fixedLiterals:], distanceBands[:])
}

// weigh adds up the bits of an alphabet whose last symbols have bands.
func weigh(frequencies []uint32, lengths []uint8, bands []band) (bits int) {
	plain := len(frequencies) - len(bands)
	for symbol, frequency := range frequencies {
		bits += int(frequency) * int(lengths[symbol])
		if symbol >= plain {
			bits += int(frequency) * int(bands[symbol-plain].extra)
		}
	}
	return bits
}

// An encoder writes one Huffman code.
type encoder struct {
	lengths [fixedLiterals]uint8
	codes   [fixedLiterals]uint16
}

func (e *encoder) build(lengths []uint8) {
	var counts perLength
	countLengths(lengths, &counts)
	copy(e.lengths[:], lengths)
	assignCodes(lengths, &counts, e.codes[:])
}

// encode returns the bits for a symbol and the value that it stands for, within its band.
//
//redline:inline
//redline:nobounds
func (e *encoder) encode(symbol int, value uint16, b band) (bits uint64, count uint) {
	length := uint(e.lengths[symbol])
	return uint64(e.codes[symbol]) | uint64(value-b.base)<<(length&63), length + uint(b.extra)
}

func (b *block) writeSymbols(to *bitWriter, data []byte, lengths *codeLengths) {
	var literals, distances encoder
	literals.build(lengths[:fixedLiterals])
	distances.build(lengths[fixedLiterals:])
	w := *to // in registers
	for i := range b.count {
		m := &b.matches[i]
		for _, literal := range data[:m.literals] {
			w.put(literals.encode(int(literal), 0, band{}))
		}
		data = data[int(m.literals)+int(m.length):]
		first, firstCount := literals.encode(firstLength+int(m.lengthSymbol), m.length, lengthBands[m.lengthSymbol])
		second, secondCount := distances.encode(int(m.distanceSymbol), m.distance, distanceBands[m.distanceSymbol])
		w.put(first|second<<(firstCount&63), firstCount+secondCount)
	}
	for _, literal := range data {
		w.put(literals.encode(int(literal), 0, band{}))
	}
	w.put(literals.encode(endOfBlock, 0, band{}))
	*to = w
}

// A codesHeader is how a dynamic block describes its two codes.
type codesHeader struct {
	literalCount, distanceCount, lengthsCount int

	runs     [len(codeLengths{})]struct{ symbol, size uint8 }
	runCount int
	lengths  [lengthSymbols]uint8
}

// describe fills in h, and returns the bits that it takes.
func (h *codesHeader) describe(lengths *codeLengths) int {
	var all codeLengths
	h.literalCount = copy(all[:], withoutLastZeros(lengths[:fixedLiterals]))
	h.distanceCount = copy(all[h.literalCount:], withoutLastZeros(lengths[fixedLiterals:]))

	var frequencies [lengthSymbols]uint32
	for i, total := 0, h.literalCount+h.distanceCount; i < total; h.runCount++ {
		symbol, size := all[i], 1
		for i+size < total && all[i+size] == symbol {
			size++
		}
		switch {
		case symbol == 0 && size >= 11:
			symbol, size = manyZeros, min(size, 138)
		case symbol == 0 && size >= 3:
			symbol = fewZeros
		case size >= 3 && i > 0 && all[i-1] == symbol:
			symbol, size = repeatLast, min(size, 6)
		default:
			size = 1
		}
		h.runs[h.runCount].symbol, h.runs[h.runCount].size = symbol, uint8(size)
		frequencies[symbol]++
		i += size
	}
	chooseLengths(frequencies[:], 7, h.lengths[:])
	for h.lengthsCount = lengthSymbols; h.lengthsCount > 4 && h.lengths[lengthOrder[h.lengthsCount-1]] == 0; {
		h.lengthsCount--
	}
	return 14 + 3*h.lengthsCount + weigh(frequencies[:], h.lengths[:], runBands[:])
}

func withoutLastZeros(lengths []uint8) []uint8 {
	for lengths[len(lengths)-1] == 0 {
		lengths = lengths[:len(lengths)-1]
	}
	return lengths
}

func (h *codesHeader) write(w *bitWriter) {
	w.put(uint64(h.literalCount-firstLength)|uint64(h.distanceCount-1)<<5|uint64(h.lengthsCount-4)<<10, 14)
	for _, symbol := range lengthOrder[:h.lengthsCount] {
		w.put(uint64(h.lengths[symbol]), 3)
	}
	var code encoder
	code.build(h.lengths[:])
	for _, run := range h.runs[:h.runCount] {
		sizes := band{base: 1}
		if run.symbol >= repeatLast {
			sizes = runBands[run.symbol-repeatLast]
		}
		w.put(code.encode(int(run.symbol), uint16(run.size), sizes))
	}
}
