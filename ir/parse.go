package ir

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Module is what a text holds.
type Module struct {
	Funcs   []*Func
	Symbols map[string]*Symbol
	// Lines gives the line of each *Value, and of the end of each *Block.
	Lines map[any]int
}

// Parse reads functions in the text form that Func.String writes:
//
//	declare @fail ()->() noreturn
//	func @first (i64)->(i32)
//	b0:
//	  array = param i64 [0]
//	  nullcheck array
//	  length = load i32 array [8] invariant   ; a comment
//	  empty = eq i32 length 0
//	  check empty else=@fail
//	  element = load i32 array [16]
//	  return element
//
// Any word that is not otherwise taken can name a value. A bare number is an
// I32, and other constants are written like i64:5 and f64:0.5. A block with phis
// may list its predecessors after "<-"; by default they come in textual order.
// A direct call may leave out its signature.
func Parse(text string) (*Module, error) {
	p := &parser{Module: Module{Symbols: map[string]*Symbol{}, Lines: map[any]int{}}}
	var lines [][]string
	for line := range strings.Lines(text) {
		words := wordPattern.FindAllString(line, -1)
		if comment := slices.Index(words, ";"); comment >= 0 {
			words = words[:comment]
		}
		lines = append(lines, words)
	}
	for _, read := range []func([]string){p.declaration, p.statement} {
		for i, words := range lines {
			if p.line = i + 1; len(words) > 0 && p.err == nil {
				read(words)
			}
		}
	}
	p.endFunc()
	return &p.Module, p.err
}

var (
	wordPattern    = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|[^\s";])+|;`)
	addressPattern = regexp.MustCompile(`^(.*?)([+-]\d+)?$`)
)

type parser struct {
	Module
	line int
	err  error

	f       *Func
	block   *Block
	placed  []*Block
	values  map[string]*Value
	blocks  map[string]*Block
	clauses map[string]*Clause
	slots   map[string]*Slot
	preds   map[*Block][]*Block
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("line %d: %s", p.line, fmt.Sprintf(format, args...))
	}
}

func intern[T any](table map[string]*T, name string, create func() *T) *T {
	if table[name] == nil {
		table[name] = create()
	}
	return table[name]
}

func (p *parser) symbol(word string) *Symbol {
	name := strings.TrimPrefix(word, "@")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return intern(p.Symbols, name, func() *Symbol { return &Symbol{Name: name} })
}

func (p *parser) blockNamed(name string) *Block { return intern(p.blocks, name, p.f.NewBlock) }

func (p *parser) clauseNamed(name string) *Clause {
	return intern(p.clauses, name, func() *Clause { return &Clause{} })
}

func (p *parser) number(word string) int64 {
	n, err := strconv.ParseInt(word, 0, 64)
	if err != nil {
		p.fail("%q is not a number", word)
	}
	return n
}

func (p *parser) oneOf(names []string, word string) int {
	i := slices.Index(names, word)
	if i < 0 {
		p.fail("%q is none of %v", word, names)
	}
	return max(i, 0)
}

func (p *parser) signature(word string) *Signature {
	list := func(text string) (types []Type) {
		for _, name := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("(,)", r) }) {
			types = append(types, Type(p.oneOf(typeNames, name)))
		}
		return types
	}
	params, results, _ := strings.Cut(word, "->")
	return &Signature{Params: list(params), Results: list(results)}
}

// pos takes a position off the end of words.
func (p *parser) pos(words []string) ([]string, Pos) {
	text, ok := strings.CutPrefix(words[len(words)-1], "at=")
	if !ok || len(words) == 1 {
		return words, Pos{}
	}
	frame, offset, _ := strings.Cut(text, ":")
	return words[:len(words)-1], Pos{int32(p.number(frame)), int32(p.number(offset))}
}

func (p *parser) declaration(words []string) {
	if words[0] != "declare" && words[0] != "func" {
		return
	}
	if len(words) < 3 {
		p.fail("a function needs a name and a signature")
		return
	}
	s := p.symbol(words[1])
	s.Signature = p.signature(words[2])
	for _, word := range words[3:] {
		s.Flags |= 1 << p.oneOf(symbolFlagNames, word)
	}
}

func (p *parser) statement(words []string) {
	words, pos := p.pos(words)
	assigns := len(words) > 2 && words[1] == "="
	switch first := words[0]; {
	case first == "declare":
	case first == "func":
		p.endFunc()
		p.f = NewFunc(p.symbol(words[1]))
		p.f.Blocks, p.f.blockCount = nil, 0 // the text names its entry
		p.block, p.placed, p.preds = nil, nil, map[*Block][]*Block{}
		p.values, p.blocks, p.clauses, p.slots = map[string]*Value{}, map[string]*Block{}, map[string]*Clause{}, map[string]*Slot{}
	case p.f == nil:
		p.fail("%q is outside any function", first)
	case strings.HasSuffix(first, ":"):
		p.header(words)
	case p.block == nil && len(words) > 1 && first == "frame":
		p.f.Frames = append(p.f.Frames, InlineFrame{p.symbol(words[1]), pos})
	case p.block == nil && len(words) > 1 && first == "slot":
		p.slot(words[1], words[2:])
	case p.block == nil && len(words) > 2 && first == "clause":
		p.clause(p.clauseNamed(words[1]), words[2:])
	case p.block == nil:
		p.fail("%q is outside any block", first)
	case assigns:
		p.value(p.operand(first), words[2:], pos)
	case slices.Contains(blockKindNames, first):
		p.end(words, pos)
	default:
		p.value(p.f.NewValue(OpInvalid, Void), words, pos)
	}
}

func (p *parser) slot(name string, words []string) {
	s := p.f.NewSlot(8, 8)
	p.slots[name] = s
	for _, word := range words {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "size":
			s.Size = int32(p.number(value))
		case "align":
			s.Align = int32(p.number(value))
		case "retained":
			s.Retained = true
		default:
			p.fail("a slot has no %q", key)
		}
	}
}

func (p *parser) clause(c *Clause, words []string) {
	c.Kind = ClauseKind(p.oneOf(clauseKindNames, words[0]))
	for _, word := range words[1:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "pad":
			c.Pad = p.blockNamed(value)
			c.Pad.Handles = c
		case "outer":
			c.Outer = p.clauseNamed(value)
		case "class":
			c.Class = p.symbol(value)
		case "filter":
			c.Filter = p.symbol(value)
		case "environment":
			c.Environment = p.slots[value]
		case "frame":
			c.Frame = int32(p.number(value))
		case "unwraps":
			c.Unwraps = true
		default:
			p.fail("a clause has no %q", key)
		}
	}
}

func (p *parser) header(words []string) {
	p.block = p.blockNamed(strings.TrimSuffix(words[0], ":"))
	p.placed = append(p.placed, p.block)
	for _, word := range words[1:] {
		if word == "cold" {
			p.block.Cold = true
		} else if word != "<-" {
			p.preds[p.block] = append(p.preds[p.block], p.blockNamed(word))
		}
	}
}

func (p *parser) end(words []string, pos Pos) {
	b := p.block
	b.Kind, b.Pos, p.Lines[b] = BlockKind(p.oneOf(blockKindNames, words[0])), pos, p.line
	targets := false
	for _, word := range words[1:] {
		switch {
		case word == "->":
			targets = true
		case targets:
			b.AddEdge(p.blockNamed(word))
		case b.Kind == Invoke:
			b.Clause = p.clauseNamed(word)
		default:
			b.Controls = append(b.Controls, p.operand(word))
		}
	}
}

func (p *parser) value(v *Value, words []string, pos Pos) {
	if v.Op != OpInvalid {
		p.fail("a value is defined twice")
		return
	}
	for op := OpParam; op < opCount; op++ {
		if op.String() == words[0] {
			v.Op = op
		}
	}
	if v.Op == OpInvalid {
		p.fail("%q is not an operation", words[0])
	}
	for _, word := range words[1:] {
		if i := slices.Index(typeNames, word); i >= 0 {
			v.Type = Type(i)
		} else if i := slices.Index(widthNames, word); i >= 0 {
			v.Width = Width(i)
		} else if i := slices.Index(valueFlagNames, word); i >= 0 {
			v.Flags |= 1 << i
		} else if name, ok := strings.CutPrefix(word, "else="); ok {
			v.Aux = p.symbol(name)
		} else if word[0] == '[' {
			v.Int = p.number(strings.Trim(word, "[]"))
		} else if word[0] == '(' {
			v.Aux = p.signature(word)
		} else {
			v.Args = append(v.Args, p.operand(word))
		}
	}
	if v.Op == OpCall && v.Aux == nil {
		if len(v.Args) == 0 || v.Callee() == nil || v.Callee().Signature == nil {
			p.fail("the call needs a signature")
			return
		}
		v.Aux = v.Callee().Signature
	}
	v.Pos, p.Lines[v] = pos, p.line
	p.block.Append(v)
}

func (p *parser) operand(word string) *Value {
	if word[0] == '-' || word[0] >= '0' && word[0] <= '9' {
		return p.f.Const(I32, p.number(word))
	}
	if name, text, ok := strings.Cut(word, ":"); ok && word[0] != '@' {
		t := Type(p.oneOf(typeNames, name))
		if digits, ok := strings.CutPrefix(text, "x"); ok && t.IsVector() {
			var bytes VectorBytes
			decoded, err := hex.DecodeString(digits)
			if copy(bytes[:], decoded); err != nil {
				p.fail("%q is not a vector", text)
			}
			return p.f.Vector(t, bytes)
		}
		if bits, raw := strings.CutPrefix(text, "#"); raw || !t.IsFloat() {
			return p.f.Const(t, p.number(bits))
		}
		x, err := strconv.ParseFloat(text, int(t.Bits()))
		if err != nil {
			p.fail("%q is not a number", text)
		}
		return p.f.Float(t, x)
	}
	parts, offset := addressPattern.FindStringSubmatch(word), int64(0)
	if parts[2] != "" {
		offset = p.number(parts[2])
	}
	if word[0] == '@' {
		return p.f.Address(p.symbol(parts[1]), offset)
	}
	if s := p.slots[parts[1]]; s != nil {
		return p.f.SlotAddress(s, offset)
	}
	return intern(p.values, word, func() *Value { return p.f.NewValue(OpInvalid, Void) })
}

func (p *parser) endFunc() {
	if p.f == nil {
		return
	}
	if len(p.placed) != len(p.blocks) || len(p.placed) == 0 {
		p.fail("%s names %d blocks and defines %d", p.f.Symbol.Name, len(p.blocks), len(p.placed))
	}
	p.f.Blocks = p.placed
	for b, preds := range p.preds {
		b.Preds = preds
	}
	p.Funcs = append(p.Funcs, p.f)
}
