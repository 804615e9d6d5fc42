package screen

import "unsafe"

// The keys that edit a line.
const (
	endOfInput = 0x04 // Ctrl-D
	eraseLine  = 0x15 // Ctrl-U
	eraseWord  = 0x17 // Ctrl-W
	rubOut     = 0x7F
)

// Input holds what was typed until it is read. Keys are edited and echoed as they
// are read, not as they come, so what is typed ahead suits either mode.
type Input struct {
	Raw bool

	typed       [1024]byte // a ring
	first, next uint

	line           [4096]byte
	length, handed int
	complete       bool // the line has ended, and is being read
	state          int  // of an escape sequence that is being dropped
	afterReturn    bool
}

// Room returns how many more bytes Type can keep.
func (in *Input) Room() int { return len(in.typed) - int(in.next-in.first) }

// Type adds the bytes of a key, if there is room for them.
func (in *Input) Type(key string) {
	for i := 0; i < len(key) && in.Room() >= len(key)-i; i++ {
		in.typed[in.next%uint(len(in.typed))] = key[i]
		in.next++
	}
}

func (in *Input) take() byte {
	in.first++
	return in.typed[(in.first-1)%uint(len(in.typed))]
}

// Read returns 0 at the end of the input, and -1 if there is nothing yet.
func (in *Input) Read(buffer []byte, echo func(string)) int {
	for !in.Raw && !in.complete && in.first != in.next {
		in.edit(in.take(), echo)
	}
	if in.complete {
		count := copy(buffer, in.line[in.handed:in.length])
		if in.handed += count; in.handed == in.length {
			in.length, in.handed, in.complete = 0, 0, false
		}
		return count
	}
	count := 0
	for ; count < len(buffer) && in.first != in.next; count++ {
		buffer[count] = in.take()
	}
	if count == 0 {
		return -1
	}
	return count
}

func (in *Input) edit(b byte, echo func(string)) {
	afterReturn := in.afterReturn
	switch in.afterReturn = b == '\r'; {
	case b == escape:
		in.state = afterEscape
	case in.state == afterEscape && (b == '[' || b == 'O'):
		in.state = inSequence
	case in.state == inSequence && b >= '@':
		in.state = inText
	case in.state == inSequence, b == '\n' && afterReturn:
	default:
		in.state = inText
		in.editWith(b, echo)
	}
}

func (in *Input) editWith(b byte, echo func(string)) {
	switch b {
	case '\r', '\n':
		in.add('\n', echo)
		in.complete = true
	case endOfInput:
		in.complete = true
	case rubOut, '\b':
		in.erase(echo)
	case eraseLine:
		for in.length > 0 {
			in.erase(echo)
		}
	case eraseWord:
		for _, spaces := range [...]bool{true, false} {
			for in.length > 0 && (in.line[in.length-1] == ' ') == spaces {
				in.erase(echo)
			}
		}
	default:
		if (b >= ' ' || b == '\t') && in.length < len(in.line)-1 {
			in.add(b, echo)
		}
	}
}

func (in *Input) add(b byte, echo func(string)) {
	in.line[in.length] = b
	if b == '\t' { // as one cell, like all that erase takes back
		echo(" ")
	} else {
		echo(unsafe.String(&in.line[in.length], 1))
	}
	in.length++
}

func (in *Input) erase(echo func(string)) {
	if in.length > 0 {
		for in.length--; in.length > 0 && continues(in.line[in.length]); {
			in.length--
		}
		echo("\b \b")
	}
}
