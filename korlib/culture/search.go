package culture

// A match is a stretch of text that has the elements of the pattern. It neither
// starts nor ends inside a character, and no accent of its last letter lies beyond it.

// significant returns what the options heed of an element, or zero if that is nothing.
// As in ICU, a search that ignores accents ignores case too.
func (c *Collator) significant(element Element) (weights Element) {
	weights = Element(c.weight(element, letters)) << 32
	if c.heeds(accents) {
		weights |= Element(c.weight(element, accents)) << 16
	}
	if c.heeds(variants) {
		weights |= Element(c.weight(element, variants))
	}
	return weights
}

func (r *reader) nextSignificant() Element {
	for {
		element := r.next()
		if element == exhausted {
			return element
		}
		if weights := r.collator.significant(element); weights != 0 {
			return weights
		}
	}
}

// matchEnd returns where a match ends that has its first element next in text, or -1.
func matchEnd(text, pattern reader) int {
	for wanted := pattern.nextSignificant(); wanted != exhausted; wanted = pattern.nextSignificant() {
		if text.nextSignificant() != wanted {
			return -1
		}
	}
	for {
		end, between := text.at, text.isBetweenCharacters()
		element := text.next()
		if isAccent := element != 0 && element>>32 == 0; between && !isAccent {
			return end
		}
		if text.collator.significant(element) != 0 {
			return -1
		}
	}
}

func (c *Collator) isEmpty(text []uint16, from int) bool {
	r := c.read(text, from)
	return r.nextSignificant() == exhausted
}

// Prefix returns the length of the match at the start of text, or -1.
func (c *Collator) Prefix(text, pattern []uint16) int {
	if c.isEmpty(pattern, 0) {
		return 0
	}
	return matchEnd(c.read(text, 0), c.read(pattern, 0))
}

// Suffix returns the length of the match at the end of text, or -1.
func (c *Collator) Suffix(text, pattern []uint16) int {
	if start, end := c.Search(text, pattern, true); start >= 0 && c.isEmpty(text, end) {
		return len(text) - start
	}
	return -1
}

// Search returns the bounds of the first match, or the last, or -1, -1.
func (c *Collator) Search(text, pattern []uint16, last bool) (start, end int) {
	wanted := c.read(pattern, 0)
	probe := wanted
	first := probe.nextSignificant()
	switch {
	case first == exhausted && last:
		return len(text), len(text)
	case first == exhausted:
		return 0, 0
	}
	start, end = -1, -1
	for r := c.read(text, 0); r.at < len(text) && (last || start < 0); {
		here := r
		element := r.next()
		isLoneAccent := element>>32 == 0 && here.at > 0
		if here.isBetweenCharacters() && !isLoneAccent && c.significant(element) == first {
			if found := matchEnd(here, wanted); found >= 0 {
				start, end = here.at, found
			}
		}
	}
	return start, end
}
