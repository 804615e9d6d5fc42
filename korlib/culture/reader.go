package culture

// A reader turns UTF-16 text into collation elements.
type reader struct {
	collator *Collator
	text     []uint16
	at       int // the end of the characters read so far

	// What those characters have yet to give.
	pending []Element
	jamo    [2]rune
	digits  int // the length of the rest of a number, which ends at at

	mark          Element // added to their primary weights; see fold
	afterVariable bool
}

// exhausted is the element after the last.
const exhausted = ^Element(0)

// isBetweenCharacters reports whether all that precedes r.at has been given out.
func (r *reader) isBetweenCharacters() bool {
	return len(r.pending) == 0 && r.jamo[0] == 0 && r.digits == 0
}

// next returns the next element, which is zero if the options ignore it.
func (r *reader) next() Element {
	element := r.nextRaw()
	primary := uint32(element >> 32)
	if primary == 0 {
		if r.afterVariable {
			return 0 // an accent goes with its symbol
		}
		return element
	}
	if r.afterVariable = primary <= r.collator.ignoredTop; r.afterVariable {
		return 0
	}
	return element | r.mark
}

//redline:inline
func (r *reader) nextRaw() Element {
	if len(r.pending) > 0 {
		element := r.pending[0]
		r.pending = r.pending[1:]
		return element
	}
	if r.digits > 0 || r.jamo[0] != 0 {
		return r.resume()
	}
	if r.at >= len(r.text) {
		return exhausted
	}
	c := rune(r.text[r.at])
	r.at, r.mark = r.at+1, 0
	if c >= firstKana || r.collator.Options&NumericOrdering != 0 {
		return r.startUnusual(c)
	}
	return r.start(c, r.text[r.at:])
}

// start gives the first element of c, or of a sequence that it begins.
func (r *reader) start(c rune, after []uint16) Element {
	table := r.collator.Tailoring
	value, taken := table.lookUp(c, after)
	if value == 0 {
		table = r.collator.Root
		value, taken = table.lookUp(c, after)
	}
	r.at += taken
	switch {
	case value&Plain != 0:
		return Element(value&^0xFF)<<32 | Common
	case value == 0:
		return Element(ImplicitWeight(table.Rules.Han, c))<<32 | Common
	}
	elements := table.listed(value)
	if len(elements) == 0 {
		return 0
	}
	r.pending = elements[1:]
	return elements[0]
}

const (
	firstKana = 0x3041

	firstHangul, hangulCount  = 0xAC00, 11172
	firstLead, firstVowel     = 0x1100, 0x1161
	beforeTail                = 0x11A7
	vowelCount, tailsPerVowel = 21, 28
)

// startUnusual is start for a code unit that may need more than a look-up.
func (r *reader) startUnusual(c rune) Element {
	switch {
	case isDigit(uint16(c)):
		return r.startNumber()
	case c&^0x3FF == 0xD800 && r.at < len(r.text) && r.text[r.at]&^0x3FF == 0xDC00:
		c = 0x10000 + (c&0x3FF)<<10 + rune(r.text[r.at]&0x3FF)
		r.at++
	case c >= firstHangul && c < firstHangul+hangulCount:
		syllable := c - firstHangul
		r.jamo[0] = firstVowel + syllable/tailsPerVowel%vowelCount
		if tail := syllable % tailsPerVowel; tail != 0 {
			r.jamo[1] = beforeTail + tail
		}
		return r.start(firstLead+syllable/(tailsPerVowel*vowelCount), nil)
	}
	c = r.fold(c)
	return r.start(c, r.text[r.at:])
}

// resume gives the next digit of a number, or the next jamo of a syllable.
func (r *reader) resume() Element {
	if r.digits > 0 {
		r.digits--
		return r.start(rune(r.text[r.at-r.digits-1]), nil)
	}
	c := r.jamo[0]
	r.jamo = [2]rune{r.jamo[1]}
	return r.start(c, nil)
}

func isDigit(unit uint16) bool { return unit-'0' < 10 }

// startNumber makes the digits from r.at-1 sort by value: first by how many count, and then one by one.
func (r *reader) startNumber() Element {
	first := r.at - 1
	for r.at < len(r.text) && isDigit(r.text[r.at]) {
		r.at++
	}
	for first < r.at-1 && r.text[first] == '0' {
		first++
	}
	r.digits = r.at - first
	const lead = 0xFF << 56 // digits are the first script, so nothing else has a weight this low in it
	return r.start('0', nil)&lead | Element(min(r.digits, 0xFFFF))<<32 | Common
}

// fold applies IgnoreKanaType and IgnoreWidth. These are differences of the third
// level, which .NET keeps even when it ignores case: it then makes them primary.
func (r *reader) fold(c rune) rune {
	const hiraganaOffset, asciiOffset = 0x60, 0xFEE0
	options := r.collator.Options
	weak := options&(IgnoreCase|IgnoreNonSpace) != 0
	switch katakana := c >= 0x30A1 && c <= 0x30F6; {
	case katakana && options&IgnoreKanaType != 0:
		return c - hiraganaOffset
	case c >= 0xFF01 && c <= 0xFF5E && options&IgnoreWidth != 0:
		return c - asciiOffset
	case katakana && weak:
		r.mark = 1 << 32
	case c >= 0xFF01 && c <= 0xFFEE && weak && options&IgnoreWidth == 0:
		r.mark = 2 << 32
	}
	return c
}

// IsIdeograph reports whether c is in a block of unified Han ideographs.
func IsIdeograph(c rune) bool {
	return c >= 0x3400 && c < 0x4DC0 || c >= 0x4E00 && c < 0xA000 || c >= 0x20000 && c < 0x2F800 || c >= 0x30000 && c < 0x34000
}

// ImplicitWeight returns the primary weight of a code point that no table lists.
// Ideographs are in code point order, the common ones first, and all else follows.
func ImplicitWeight(han uint32, c rune) uint32 {
	switch {
	case !IsIdeograph(c):
		return 0xFE<<24 | uint32(c)<<2
	case c >= 0x4E00 && c < 0xA000:
		return han + uint32(c-0x4E00)<<2
	}
	return han + uint32(c+0xA000)<<2
}
