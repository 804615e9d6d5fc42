package screen

import (
	"strings"
	"testing"
)

func picture(t *Terminal) string {
	var rows []string
	for row := range t.Rows {
		var text []byte
		for _, cell := range t.Line(row) {
			text = append(text, byte(cell))
		}
		rows = append(rows, strings.TrimRight(string(text), " "))
	}
	return strings.Join(rows, "|")
}

func TestTerminal(t *testing.T) {
	for output, want := range map[string]string{
		"a\nb\nc\nd":                    "b|c|d",
		"0123456789\nx":                 "0123456789|x|",
		"0123456789ab\b \b\b \b\b \b!":  "012345678!||",
		"\x1B]0;title\ax":               "x||",
		"a\tb\rc":                       "c       b||",
		"é€!":                           "\x7F\x7F!||",
		"abc\ndef\x1B[H\x1B[2J\x1B[3Jx": "x||",
		"abc\ndef\x1B[1;2H\x1B[K":       "a|def|",
		"abc\ndef\x1B[2D\x1B[1J":        "|  f|",
		"\x1B[99;99Hx\x1B[99A\x1B[3Dy":  "      y||         x",
		"\x1B[?25l\x1B[1;2;3;4;5;6mx":   "x||",
	} {
		var terminal Terminal
		terminal.Reset(10, 3)
		for i := range len(output) {
			terminal.Write(output[i : i+1])
		}
		if got := picture(&terminal); got != want {
			t.Errorf("%q shows %q, want %q", output, got, want)
		}
	}
}

func TestColours(t *testing.T) {
	var terminal Terminal
	terminal.Reset(10, 3)
	terminal.Write("\x1B[91;44ma\x1B[39mb\x1B[mc")
	if got, want := [3]Cell(terminal.Line(0)), [3]Cell{0x1C00 | 'a', 0x1700 | 'b', 0x0700 | 'c'}; got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestLineEditing(t *testing.T) {
	var input Input
	var echoed strings.Builder
	read := func() string {
		buffer := make([]byte, 6)
		count := input.Read(buffer, func(text string) { echoed.WriteString(text) })
		if count < 0 {
			return "nothing"
		}
		return string(buffer[:count])
	}
	input.Type("junk\x15one tw \x17é\x7F\x1B[3~two")
	reads := []string{read()}
	input.Type("\r\n\x04\x1B[A")
	reads = append(reads, read(), read(), read())
	input.Raw = true
	reads = append(reads, read(), read())
	if got, want := strings.Join(reads, "|"), "nothing|one tw|o\n||\x1B[A|nothing"; got != want {
		t.Errorf("read %q, want %q", got, want)
	}
	var terminal Terminal
	terminal.Reset(10, 2)
	if terminal.Write(echoed.String()); picture(&terminal) != "one two|" {
		t.Errorf("the echo shows %q", picture(&terminal))
	}
}

func TestKeyboard(t *testing.T) {
	for codes, want := range map[string]string{
		"\x23\xA3\x2A\x17\x02\xAA\x02\x1C": "hI!1\r",
		"\x3A\xBA\x1E\x02\x36\x1E":         "A1a",
		"\x1D\x2E\x9D\x2E":                 "\x03c",
		"\x48\xE0\x2A\xE0\x48\xE0\xC8\x1E": "8\x1B[Aa",
		"\x38\x2D\xB8\x3B\x7F":             "^x\x1BOP",
	} {
		var keyboard Keyboard
		got := ""
		for i := range len(codes) {
			key, alt := keyboard.Scan(codes[i])
			if alt {
				got += "^"
			}
			got += key
		}
		if got != want {
			t.Errorf("%q types %q, want %q", codes, got, want)
		}
	}
}
