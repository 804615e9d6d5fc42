package culture

// Options are .NET's CompareOptions.
type Options uint32

// The options that affect a collation.
const (
	IgnoreCase Options = 1 << iota
	IgnoreNonSpace
	IgnoreSymbols
	IgnoreKanaType
	IgnoreWidth
	NumericOrdering
)

// A Collator is an order of text. Two texts are compared by their base letters
// first, and only if those are all equal by their accents, and then by case.
type Collator struct {
	Root      *Table
	Tailoring *Table // what the culture changes, or Root
	Options   Options

	ignoredTop uint32 // primary weights up to this do not count
}

// A level is one kind of difference.
type level uint8

const (
	letters level = iota
	accents
	cases    // alone, where accents are ignored
	variants // case, width and the like
	levelCount
)

func (c *Collator) read(text []uint16, from int) reader {
	switch rules := &c.Tailoring.Rules; {
	case c.Options&IgnoreSymbols != 0:
		c.ignoredTop = rules.SymbolTop
	case rules.IgnoresPunctuation:
		c.ignoredTop = rules.PunctuationTop
	}
	return reader{collator: c, text: text, at: from}
}

// heeds reports whether the options let a level count.
func (c *Collator) heeds(l level) bool {
	switch ignored := c.Options & (IgnoreCase | IgnoreNonSpace); l {
	case accents:
		return ignored&IgnoreNonSpace == 0
	case cases:
		return ignored == IgnoreNonSpace
	case variants:
		return ignored == 0
	}
	return true
}

// weight returns an element's weight at one level. Zero is no weight at all.
//
//redline:inline
func (c *Collator) weight(element Element, l level) uint32 {
	const caseBits, otherBits = 0xC000, 0x3F3F
	rules, primary, tertiary := &c.Tailoring.Rules, uint32(element>>32), uint32(uint16(element))
	switch {
	case l == letters:
		return uint32(rules.Leads[primary>>24])<<24 | primary&0xFF_FFFF
	case l == accents:
		return uint32(element) >> 16
	case tertiary == 0 || l == cases && primary == 0:
		return 0
	case rules.UpperFirst:
		tertiary ^= caseBits
	case l == variants:
		return tertiary & otherBits
	}
	if l == cases {
		return tertiary&caseBits | 1
	}
	return tertiary
}

// nextWeight returns the next weight at one level, or zero at the end.
//
//redline:inline
func (r *reader) nextWeight(l level) uint32 {
	for {
		element := r.next()
		if element == exhausted {
			return 0
		}
		if weight := r.collator.weight(element, l); weight != 0 {
			return weight
		}
	}
}

// Compare returns -1, 0 or 1 as a sorts before, with or after b.
func (c *Collator) Compare(a, b []uint16) int32 {
	from := c.skippable(a, b)
	for l := range levelCount {
		if !c.heeds(l) {
			continue
		}
		first, second := c.read(a, from), c.read(b, from)
		var order int32
		if l == accents && c.Tailoring.Rules.BackwardAccents {
			order = compareBackward(&first, &second)
		} else {
			order = compareForward(&first, &second, l)
		}
		if order != 0 {
			return order
		}
	}
	return 0
}

// skippable returns the length of a common prefix that cannot affect the order.
func (c *Collator) skippable(a, b []uint16) int {
	rules := &c.Tailoring.Rules
	if c.Options&(NumericOrdering|IgnoreSymbols) != 0 || rules.BackwardAccents || rules.IgnoresPunctuation {
		return 0
	}
	// The cut goes before a common code unit that continues nothing.
	follower := min(c.Root.LeastFollower, c.Tailoring.LeastFollower, firstKana)
	length := commonPrefix(a, b) - 1
	for length > 0 && uint32(a[length]) >= follower {
		length--
	}
	return max(length, 0)
}

func compareForward(a, b *reader, l level) int32 {
	for {
		if x, y := a.nextWeight(l), b.nextWeight(l); x != y || x == 0 {
			return compare(x, y)
		}
	}
}

// compareBackward lines accents up by their ends, and lets the last difference decide.
func compareBackward(a, b *reader) int32 {
	countA, countB := countWeights(*a, accents), countWeights(*b, accents)
	order := compare(countA, countB)
	for ; countA > countB; countA-- {
		a.nextWeight(accents)
	}
	for ; countB > countA; countB-- {
		b.nextWeight(accents)
	}
	for range countA {
		if x, y := a.nextWeight(accents), b.nextWeight(accents); x != y {
			order = compare(x, y)
		}
	}
	return order
}

func countWeights(r reader, l level) (count uint32) {
	for r.nextWeight(l) != 0 {
		count++
	}
	return count
}

func compare(x, y uint32) int32 {
	switch {
	case x < y:
		return -1
	case x > y:
		return 1
	}
	return 0
}

// SortKey returns the length of a key whose bytes are in the order of Compare, and writes it if it fits.
func (c *Collator) SortKey(text []uint16, key []byte) (length int) {
	for l := range levelCount {
		if !c.heeds(l) {
			continue
		}
		width, r := 2, c.read(text, 0)
		if l == letters {
			width = 4
		}
		start := length
		for weight := uint32(1); weight != 0; length += width { // a weight of zero ends each level
			weight = r.nextWeight(l)
			for b := 0; b < width && length+width <= len(key); b++ {
				key[length+b] = byte(weight >> (8 * (width - 1 - b) & 31))
			}
		}
		if l == accents && c.Tailoring.Rules.BackwardAccents && length <= len(key) {
			for i, j := start, length-2*width; i < j; i, j = i+width, j-width {
				key[i], key[i+1], key[j], key[j+1] = key[j], key[j+1], key[i], key[i+1]
			}
		}
	}
	return length
}
