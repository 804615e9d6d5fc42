// Package screen is the console of a machine that has a display and a keyboard of
// its own: a terminal that keeps a grid of characters, draws it, and edits lines.
// It touches no hardware, and may import abi and magic. Start with Terminal.
package screen

import "github.com/redline/redline/korlib/magic"

// The largest grid.
const (
	MaxColumns = 160
	MaxRows    = 64
)

// A Cell is laid out as in VGA's text mode: a character, and above it the colours
// of the text and the background, which are numbered as ConsoleColor is.
type Cell uint16

const (
	defaultText = 7
	// Unknown stands for each character outside ASCII.
	Unknown = 0x7F

	escape = 0x1B
)

// The states of a Terminal's parser.
const (
	inText = iota
	afterEscape
	inSequence
	inTitle
)

// A Terminal understands UTF-8 text, and the escape sequences that Console writes.
// A line feed also returns the cursor.
type Terminal struct {
	Columns, Rows int
	Column, Row   int // of the cursor; Column is Columns once a row is full
	CursorHidden  bool
	Changed       bool // for whoever draws it to clear

	cells            [MaxRows][MaxColumns]Cell
	top              int // the rows are a ring, so scrolling moves nothing
	text, background Cell

	state      int
	parameters [4]int
	last       int // of the parameters
}

// Reset clears the terminal and gives it a size.
func (t *Terminal) Reset(columns, rows int) {
	t.Columns, t.Rows = min(columns, MaxColumns), min(rows, MaxRows)
	t.Column, t.Row, t.top, t.text, t.background = 0, 0, 0, defaultText, 0
	t.erase(0, t.Rows*t.Columns)
}

// Line returns the cells of a row.
func (t *Terminal) Line(row int) []Cell { return t.cells[(t.top+row)%t.Rows][:t.Columns] }

func (t *Terminal) cell(character byte) Cell { return t.background<<12 | t.text<<8 | Cell(character) }

// erase blanks the cells from one place up to another, counted row by row.
func (t *Terminal) erase(from, to int) {
	for ; from < to; from = (from/t.Columns + 1) * t.Columns {
		line := t.Line(from / t.Columns)[from%t.Columns:]
		for i := range min(len(line), to-from) {
			line[i] = t.cell(' ')
		}
	}
	t.Changed = true
}

// Write takes output, which may end anywhere.
func (t *Terminal) Write(output string) {
	t.Changed = true
	for i := range len(output) {
		switch b := output[i]; {
		case b == escape:
			t.state = afterEscape
		case t.state == inText:
			t.print(b)
		case t.state == afterEscape && b == '[':
			t.state, t.parameters, t.last = inSequence, [4]int{}, 0
		case t.state == afterEscape && b == ']', t.state == inTitle && b != '\a':
			t.state = inTitle
		case t.state == afterEscape, t.state == inTitle:
			t.state = inText
		case '0' <= b && b <= '9':
			t.parameters[t.last] = min(t.parameters[t.last]*10+int(b-'0'), 9999)
		case b == ';':
			t.last = min(t.last+1, len(t.parameters)-1)
		case b >= '@':
			t.state = inText
			t.perform(b)
		}
	}
}

func (t *Terminal) print(b byte) {
	const tabStop = 8
	switch {
	case b == '\n':
		t.newLine()
	case b == '\r':
		t.Column = 0
	case b == '\t':
		t.Column = min((t.Column/tabStop+1)*tabStop, t.Columns-1)
	case b == '\b' && t.Column > 0:
		t.Column--
	case b == '\b' && t.Row > 0: // so that a line that wrapped can be edited
		t.Column, t.Row = t.Columns-1, t.Row-1
	case b >= ' ' && b != 0x7F && !continues(b):
		if t.Column == t.Columns {
			t.newLine()
		}
		t.Line(t.Row)[t.Column] = t.cell(min(b, Unknown))
		t.Column++
	}
}

// continues reports whether b is in the middle of a character of UTF-8.
func continues(b byte) bool { return b&0xC0 == 0x80 }

func (t *Terminal) newLine() {
	if t.Column = 0; t.Row < t.Rows-1 {
		t.Row++
		return
	}
	t.top = (t.top + 1) % t.Rows
	t.erase(t.Row*t.Columns, t.Rows*t.Columns)
}

func (t *Terminal) perform(command byte) {
	const cursorMode = 25
	first, cursor := t.parameters[0], t.Row*t.Columns+t.Column
	switch count := max(first, 1); command {
	case 'A':
		t.moveTo(t.Column, t.Row-count)
	case 'B':
		t.moveTo(t.Column, t.Row+count)
	case 'C':
		t.moveTo(t.Column+count, t.Row)
	case 'D':
		t.moveTo(t.Column-count, t.Row)
	case 'H':
		t.moveTo(t.parameters[1]-1, first-1)
	case 'J':
		t.erasePart(first, 0, cursor, t.Rows*t.Columns)
	case 'K':
		t.erasePart(first, t.Row*t.Columns, cursor, (t.Row+1)*t.Columns)
	case 'h', 'l':
		if first == cursorMode {
			t.CursorHidden = command == 'l'
		}
	case 'm':
		for _, attribute := range t.parameters[:t.last+1] {
			t.setAttribute(attribute)
		}
	}
}

func (t *Terminal) moveTo(column, row int) {
	t.Column, t.Row = max(0, min(column, t.Columns-1)), max(0, min(row, t.Rows-1))
}

func (t *Terminal) erasePart(part, start, cursor, end int) {
	const toEnd, fromStart, all = 0, 1, 2
	switch part {
	case toEnd:
		t.erase(cursor, end)
	case fromStart:
		t.erase(start, min(cursor+1, end))
	case all:
		t.erase(start, end)
	}
}

func (t *Terminal) setAttribute(attribute int) {
	const bright = 8
	// The escape sequences count red first, and VGA blue.
	digit := Cell(attribute % 10)
	colour := digit&2 | digit&1<<2 | digit&4>>2
	switch tens := attribute / 10; {
	case attribute == 0:
		t.text, t.background = defaultText, 0
	case attribute == 39:
		t.text = defaultText
	case attribute == 49:
		t.background = 0
	case digit > 7:
	case tens == 3:
		t.text = colour
	case tens == 4:
		t.background = colour
	case tens == 9:
		t.text = colour | bright
	case tens == 10:
		t.background = colour | bright
	}
}

// DrawText copies the terminal to the memory of VGA's text mode.
func (t *Terminal) DrawText(memory magic.Address) {
	for row := range t.Rows {
		for column, cell := range t.Line(row) {
			if shown := &onScreen[row][column]; *shown != cell {
				*shown = cell
				magic.StoreVolatile(magic.At[Cell](memory+magic.Address(2*(row*t.Columns+column))), cell)
			}
		}
	}
}
