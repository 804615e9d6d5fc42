package cultures

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/redline/redline/korlib/culture"
)

func element(primary uint32, secondary, tertiary uint16) culture.Element {
	return culture.Element(primary)<<32 | culture.Element(secondary)<<16 | culture.Element(tertiary)
}

func mapping(text string, elements ...culture.Element) string {
	list := strings.NewReplacer("[", "", "]", "", " ", ",")
	return fmt.Sprintf("map %s %s\n", list.Replace(fmt.Sprint([]rune(text))), list.Replace(fmt.Sprint(elements)))
}

// collators returns a small alphabet's root order, and one in which "ch" is a
// letter after h, accents count backward and capitals come first.
func collators(t *testing.T) (root, tailored culture.Collator) {
	letter := func(c byte) culture.Element { return element(0x30<<24|uint32(c)<<16, 0x500, 0x500) }
	acute := element(0, 0x8800, 0x500)
	survey := "table root\nrules 134217727 251658239 False False False\n" +
		mapping("\u00AD") + mapping("-", element(0x05<<24, 0x500, 0x500)) + mapping("\u0301", acute) +
		mapping("é", letter('e'), acute) + mapping("æ", letter('a'), letter('e')) + mapping("\U000E0001") +
		mapping("一", element(0x81<<24, 0x500, 0x500)) + mapping("丁", element(0x82<<24, 0x500, 0x500)) + mapping("⼀", element(0x82<<24, 0x500, 0x1000))
	for c := byte('a'); c <= 'i'; c++ {
		survey += mapping(string(c), letter(c)) + mapping(string(c-'a'+'A'), letter(c)&^0xFFFF|0x9C00)
	}
	for c := byte('0'); c <= '9'; c++ {
		survey += mapping(string(c), element(0x10<<24|uint32(c)<<16, 0x500, 0x500))
	}
	survey += "entry aGk= a greeting\ntable other\nrules 134217727 251658239 False True True\n" +
		mapping("c", letter('c')) + mapping("ch", letter('h')+1<<40)

	data, err := archive([]byte(survey))
	if err != nil {
		t.Fatal(err)
	}
	if got := culture.Find(string(data), "a greeting") + culture.Find(string(data), "absent"); got != "hi" {
		t.Errorf("the entries hold %q", got)
	}
	base := culture.TableIn(culture.Find(string(data), "root"))
	return culture.Collator{Root: base, Tailoring: base}, culture.Collator{Root: base, Tailoring: culture.TableIn(culture.Find(string(data), "other"))}
}

func units(text string) []uint16 { return utf16.Encode([]rune(text)) }

func TestOrders(t *testing.T) {
	root, tailored := collators(t)
	for _, test := range []struct {
		collator culture.Collator
		options  culture.Options
		order    string
	}{
		{root, 0, "- < 10 < 9 < a < A < ae = æ < cha < e < E < é = e\u0301 < ea = e\u00ADa = e\U000E0001a < eé < ée < h < 一 < 丁 < ⼀ < z"},
		{root, culture.IgnoreCase, "e = E < é"},
		{root, culture.IgnoreNonSpace, "e = é < E"},
		{root, culture.IgnoreSymbols, "a-a < ab = a-\u0301b"},
		{root, culture.NumericOrdering, "a0 = a00 < a9 = a09 < a10 < a10b < aa"},
		{tailored, 0, "A < a < ci < ée < eé < h < cha < i"},
	} {
		test.collator.Options = test.options
		for fields := strings.Fields(test.order); len(fields) > 1; fields = fields[2:] {
			want := map[string]int32{"<": -1, "=": 0}[fields[1]]
			if got := test.collator.Compare(units(fields[0]), units(fields[2])); got != want {
				t.Errorf("with options %d, Compare(%q, %q) = %d, want %d", test.options, fields[0], fields[2], got, want)
			}
		}
	}
}

// Keys take no short cut over a common prefix, so they check the one that Compare takes.
func TestSortKeysAgreeWithCompare(t *testing.T) {
	root, tailored := collators(t)
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("aAcheé\u0301\u00AD-019æ\U000E0001한")
	draw := func() (text string) {
		for range random.IntN(4) {
			text += string(alphabet[random.IntN(len(alphabet))])
		}
		return text
	}
	for i := range 20000 {
		c := [...]culture.Collator{root, tailored}[i%2]
		c.Options = culture.Options(random.IntN(64))
		key := func(text []uint16) []byte {
			key := make([]byte, c.SortKey(text, nil))
			c.SortKey(text, key)
			return key
		}
		prefix := draw()
		a, b := units(prefix+draw()), units(prefix+draw())
		if got, want := c.Compare(a, b), bytes.Compare(key(a), key(b)); int(got) != want {
			t.Fatalf("with options %d, Compare(%x, %x) = %d, but their keys give %d", c.Options, a, b, got, want)
		}
	}
}

func TestSearch(t *testing.T) {
	c, _ := collators(t)
	for _, test := range []struct {
		options             culture.Options
		text, pattern, want string // the first match, the last, the prefix and the suffix
	}{
		{0, "ée\u0301", "é", "0-1 1-3 1 2"},
		{0, "e\u0301", "e", "-1--1 -1--1 -1 -1"},
		{culture.IgnoreNonSpace, "e\u0301", "E", "0-2 0-2 2 2"},
		{0, "æ", "a", "-1--1 -1--1 -1 -1"},
		{0, "æ", "e", "-1--1 -1--1 -1 -1"},
		{0, "\u00ADa\u00ADb\u00AD", "ab", "1-4 1-4 4 4"},
		{0, "ab", "\u00AD", "0-0 2-2 0 0"},
	} {
		c.Options = test.options
		text, pattern := units(test.text), units(test.pattern)
		start, end := c.Search(text, pattern, false)
		lastStart, lastEnd := c.Search(text, pattern, true)
		if got := fmt.Sprintf("%d-%d %d-%d %d %d", start, end, lastStart, lastEnd, c.Prefix(text, pattern), c.Suffix(text, pattern)); got != test.want {
			t.Errorf("%q in %q: got %s, want %s", test.pattern, test.text, got, test.want)
		}
	}
}

func TestBadSurveyIsAnError(t *testing.T) {
	for _, survey := range []string{"map 1 2\n", "table t\nmap x 2\n", "table t\nother\n", "entry !!! name\n"} {
		if _, err := archive([]byte(survey)); err == nil {
			t.Errorf("archive(%q) succeeded", survey)
		}
	}
}
