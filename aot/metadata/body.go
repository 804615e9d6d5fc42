package metadata

// A Body is a method's CIL (II.25.4).
type Body struct {
	Code       []byte
	MaxStack   int
	InitLocals bool
	Locals     Token    // a StandAloneSig for File.Locals, or zero
	Clauses    []Clause // inner ones first
}

// A ClauseKind says how a Clause handles an exception.
type ClauseKind uint8

// The kinds of clause.
const (
	ClauseCatch   ClauseKind = 0
	ClauseFilter  ClauseKind = 1
	ClauseFinally ClauseKind = 2
	ClauseFault   ClauseKind = 4
)

// A Clause is an exception handling clause, in CIL offsets. Ends are exclusive.
type Clause struct {
	Kind                     ClauseKind
	TryBegin, TryEnd         int
	HandlerBegin, HandlerEnd int
	FilterBegin              int   // ClauseFilter; the filter ends at HandlerBegin
	Class                    Token // ClauseCatch
}

// Body returns the CIL of a MethodDef, or nil if it has none.
func (f *File) Body(method Token) *Body {
	const (
		formatMask   = 0x3
		tinyFormat   = 0x2
		fatFormat    = 0x3
		moreSections = 0x8
		initLocals   = 0x10
	)
	definition := f.row(TableMethodDef, method)
	rva := definition.value(0)
	if rva == 0 || MethodImplFlags(definition.value(1))&ImplCodeTypeMask != ImplIL {
		return nil
	}
	r := f.reader(f.bytesFrom(rva))
	if r.peek()&formatMask == tinyFormat {
		return &Body{Code: r.bytes(uint32(r.byte() >> 2)), MaxStack: 8}
	}
	flags := r.uint16()
	headerSize := 4 * uint32(flags>>12)
	if flags&formatMask != fatFormat || headerSize < 12 {
		f.fail("the body of %v has a damaged header", method)
	}
	body := &Body{MaxStack: int(r.uint16()), InitLocals: flags&initLocals != 0}
	codeSize := r.uint32()
	body.Locals = Token(r.uint32())
	r.skip(headerSize - 12)
	if codeSize > maxCodeSize {
		f.fail("a method has more than %d MiB of CIL", maxCodeSize>>20)
	}
	body.Code = r.bytes(codeSize)
	if flags&moreSections != 0 {
		r.skip(-(rva + codeSize) & 3)
		for r.bodySection(body) {
		}
	}
	return body
}

// bodySection reads one data section into body and reports whether another follows.
func (r *reader) bodySection(body *Body) bool {
	const (
		clauseTable  = 0x01
		fat          = 0x40
		moreSections = 0x80
	)
	header := r.uint32()
	size, clauseSize := header>>8, uint32(24)
	if header&fat == 0 {
		size, clauseSize = size&0xFF, 12
	}
	if header&clauseTable == 0 {
		r.skip((size - 1) &^ 3)
		return header&moreSections != 0
	}
	// Some compilers leave the header out of the size; rounding down suits both.
	if len(body.Clauses)+int(size/clauseSize) > maxClauses {
		r.file.fail("a method has more than %d exception clauses", maxClauses)
	}
	for range size / clauseSize {
		body.Clauses = append(body.Clauses, r.clause(header&fat != 0, len(body.Code)))
	}
	return header&moreSections != 0
}

func (r *reader) clause(fat bool, codeSize int) Clause {
	var c Clause
	if fat {
		c.Kind = ClauseKind(r.uint32())
		c.TryBegin, c.TryEnd = int(r.uint32()), int(r.uint32())
		c.HandlerBegin, c.HandlerEnd = int(r.uint32()), int(r.uint32())
	} else {
		c.Kind = ClauseKind(r.uint16())
		c.TryBegin, c.TryEnd = int(r.uint16()), int(r.byte())
		c.HandlerBegin, c.HandlerEnd = int(r.uint16()), int(r.byte())
	}
	c.TryEnd += c.TryBegin
	c.HandlerEnd += c.HandlerBegin
	switch last := r.uint32(); c.Kind {
	case ClauseCatch:
		c.Class = Token(last)
	case ClauseFilter:
		c.FilterBegin = int(last)
	case ClauseFinally, ClauseFault:
	default:
		r.file.fail("an exception clause has kind %d", c.Kind)
	}
	if max(c.TryEnd, c.HandlerEnd, c.FilterBegin) > codeSize {
		r.file.fail("an exception clause lies outside its method")
	}
	return c
}
