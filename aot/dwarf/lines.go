package dwarf

// The instructions of a line program.
const (
	lineExtended, lineAdvanceAddress, lineAdvanceLine, lineSetFile = 0, 2, 3, 4

	lineEndSequence, lineSetAddress = 1, 2 // these are extended

	// From firstSpecial on, one instruction advances both the address and the line.
	firstSpecial, leastLineStep, lineSteps = 10, -4, 14
)

// A place is a line of one of a lineTable's files. Line zero is no source.
type place struct{ file, line int }

// A lineTable is .debug_line: a sequence of rows for each function.
type lineTable struct {
	files   buffer
	numbers map[string]int
	program buffer

	open    bool
	address uint64
	last    place
}

func (t *lineTable) place(file string, line int) place {
	if line == 0 {
		return place{}
	}
	if t.numbers[file] == 0 {
		t.numbers[file] = len(t.numbers) + 1
		t.files.string(file)
		t.files.bytes(0, 0, 0) // no folder, time or size
	}
	return place{t.numbers[file], line}
}

// add says where the code from an address on comes from. Unless the place is a new one, it adds a row only if forced.
func (t *lineTable) add(address uint64, at place, forced bool) {
	switch {
	case at.line == 0:
		t.end(address)
		return
	case !t.open:
		t.program.bytes(lineExtended, 1+addressSize, lineSetAddress)
		t.program.uint64(address)
		t.open, t.address, t.last = true, address, place{1, 1}
	case at == t.last && !forced:
		return
	}

	if at.file != t.last.file {
		t.program.bytes(lineSetFile)
		t.program.unsigned(at.file)
	}
	lines, bytes := at.line-t.last.line, int(address-t.address)
	if lines < leastLineStep || lines >= leastLineStep+lineSteps {
		t.program.bytes(lineAdvanceLine)
		t.program.signed(lines)
		lines = 0
	}
	special := firstSpecial + lines - leastLineStep
	if special+bytes*lineSteps > 0xFF {
		t.advance(bytes)
		bytes = 0
	}
	t.program.bytes(byte(special + bytes*lineSteps))
	t.address, t.last = address, at
}

func (t *lineTable) advance(bytes int) {
	t.program.bytes(lineAdvanceAddress)
	t.program.unsigned(bytes)
}

// end says that the code from an address on has no source.
func (t *lineTable) end(address uint64) {
	if t.open {
		t.advance(int(address - t.address))
		t.program.bytes(lineExtended, 1, lineEndSequence)
		t.open = false
	}
}

func (t *lineTable) encode() []byte {
	const instructionSize, operationsEach, isStatement = 1, 1, 1
	header := buffer{instructionSize, operationsEach, isStatement, leastLineStep & 0xFF, lineSteps, firstSpecial}
	header.bytes(0, 1, 1, 1, 1, 0, 0, 0, 1) // how many operands each standard instruction has
	header.bytes(0)                         // no folders
	header.bytes(append(t.files, 0)...)

	var unit, section buffer
	unit.uint16(version)
	unit.sized(header)
	unit.bytes(t.program...)
	section.sized(unit)
	return section
}
