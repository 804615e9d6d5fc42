package ir

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The words of the text form, in the order of the constants or bits that they name.
var (
	typeNames       = []string{"void", "i32", "i64", "f32", "f64", "vector128", "vector256"}
	widthNames      = []string{"whole", "int8", "uint8", "int16", "uint16", "int32", "uint32"}
	blockKindNames  = []string{"unreachable", "jump", "branch", "switch", "return", "tailcall", "invoke"}
	clauseKindNames = []string{"catch", "filter", "finally", "fault"}
	valueFlagNames  = []string{"volatile", "invariant", "nonnull", "fieldbarrier", "indirectbarrier", "inobject", "inarray", "nonnegative"}
	symbolFlagNames = []string{
		"nothrow", "noreturn", "noinline", "preferinline", "alwaysinline", "inlinelate",
		"nooptimize", "idempotent", "allocates", "kernel", "haslength", "registers", "noobject", "specialized", "runsonce",
	}
)

func (t Type) String() string       { return typeNames[t] }
func (w Width) String() string      { return widthNames[w] }
func (k BlockKind) String() string  { return blockKindNames[k] }
func (k ClauseKind) String() string { return clauseKindNames[k] }

// String gives f in the text form that Parse reads. Values and blocks are
// numbered afresh, in the order they stand.
func (f *Func) String() string {
	p := newPrinter(f)
	var out strings.Builder
	line := func(indent string, words []string) { out.WriteString(indent + strings.Join(words, " ") + "\n") }
	line("", append([]string{"func"}, describeSymbol(f.Symbol)...))
	for _, s := range f.Slots {
		words := []string{"slot", p.name("s", s), fmt.Sprintf("size=%d align=%d", s.Size, s.Align)}
		line("  ", appendIf(words, s.Retained, "retained"))
	}
	for _, frame := range f.Frames[1:] {
		line("  ", appendPos([]string{"frame", symbolName(frame.Function)}, frame.CallSite))
	}
	for _, c := range f.Clauses() {
		line("  ", p.clause(c))
	}
	for _, b := range f.Blocks {
		line("", p.header(b))
		for _, v := range b.Values {
			line("  ", p.value(v))
		}
		line("  ", p.end(b))
	}
	return out.String()
}

type printer struct {
	names  map[any]string
	counts map[string]int
}

func newPrinter(f *Func) *printer {
	p := &printer{names: map[any]string{}, counts: map[string]int{}}
	for _, s := range f.Slots {
		p.name("s", s)
	}
	for _, c := range f.Clauses() {
		p.name("c", c)
	}
	for _, b := range f.Blocks {
		p.name("b", b)
		for _, v := range b.Values {
			if isNamed(v) {
				p.name("v", v)
			}
		}
	}
	return p
}

func isNamed(v *Value) bool {
	signature, _ := v.Aux.(*Signature)
	return v.Type != Void || signature != nil && len(signature.Results) > 0
}

func (p *printer) name(prefix string, thing any) string {
	if p.names[thing] == "" {
		p.names[thing] = prefix + strconv.Itoa(p.counts[prefix])
		p.counts[prefix]++
	}
	return p.names[thing]
}

func appendIf(words []string, condition bool, word string) []string {
	if condition {
		return append(words, word)
	}
	return words
}

func appendPos(words []string, pos Pos) []string {
	return appendIf(words, pos != Pos{}, fmt.Sprintf("at=%d:%d", pos.Frame, pos.Offset))
}

func appendFlags(words, names []string, flags uint) []string {
	for i, name := range names {
		words = appendIf(words, flags>>i&1 != 0, name)
	}
	return words
}

func typeList(types []Type) string {
	var names []string
	for _, t := range types {
		names = append(names, t.String())
	}
	return "(" + strings.Join(names, ",") + ")"
}

func (s *Signature) String() string { return typeList(s.Params) + "->" + typeList(s.Results) }

func symbolName(s *Symbol) string {
	if strings.ContainsAny(s.Name, " \t\n\"+-;") {
		return "@" + strconv.Quote(s.Name)
	}
	return "@" + s.Name
}

func describeSymbol(s *Symbol) []string {
	return appendFlags([]string{symbolName(s), s.Signature.String()}, symbolFlagNames, uint(s.Flags))
}

func (p *printer) clause(c *Clause) []string {
	words := []string{"clause", p.name("c", c), c.Kind.String()}
	if c.Pad != nil {
		words = append(words, "pad="+p.name("b", c.Pad))
	}
	if c.Outer != nil {
		words = append(words, "outer="+p.name("c", c.Outer))
	}
	if c.Class != nil {
		words = append(words, "class="+symbolName(c.Class))
	}
	if c.Filter != nil {
		words = append(words, "filter="+symbolName(c.Filter))
	}
	if c.Environment != nil {
		words = append(words, "environment="+p.name("s", c.Environment))
	}
	words = appendIf(words, c.Frame != 0, fmt.Sprintf("frame=%d", c.Frame))
	return appendIf(words, c.Unwraps, "unwraps")
}

func (p *printer) appendBlocks(words []string, arrow string, blocks []*Block) []string {
	words = appendIf(words, len(blocks) > 0, arrow)
	for _, b := range blocks {
		words = append(words, p.name("b", b))
	}
	return words
}

func (p *printer) header(b *Block) []string {
	words := appendIf([]string{p.name("b", b) + ":"}, b.Cold, "cold")
	if slices.ContainsFunc(b.Values, func(v *Value) bool { return v.Op == OpPhi }) {
		words = p.appendBlocks(words, "<-", b.Preds)
	}
	return words
}

func (p *printer) end(b *Block) []string {
	words := p.appendOperands([]string{b.Kind.String()}, b.Controls)
	if b.Clause != nil {
		words = append(words, p.name("c", b.Clause))
	}
	return appendPos(p.appendBlocks(words, "->", b.Succs), b.Pos)
}

func (p *printer) value(v *Value) []string {
	var words []string
	if isNamed(v) {
		words = []string{p.name("v", v), "="}
	}
	words = appendIf(append(words, v.Op.String()), v.Type != Void, v.Type.String())
	words = p.appendOperands(appendIf(words, v.Width != Whole, v.Width.String()), v.Args)
	numbered := v.Op == OpParam || v.Op == OpResult || v.Op == OpCaught
	words = appendIf(words, v.Int != 0 || numbered, fmt.Sprintf("[%d]", v.Int))
	switch aux := v.Aux.(type) {
	case *Symbol:
		words = append(words, "else="+symbolName(aux))
	case *Signature:
		words = append(words, aux.String())
	}
	words = appendPos(appendFlags(words, valueFlagNames, uint(v.Flags)), v.Pos)
	if name, ok := v.Aux.(*string); ok {
		words = append(words, ";", *name)
	}
	return words
}

func (p *printer) appendOperands(words []string, operands []*Value) []string {
	for _, v := range operands {
		words = append(words, p.operand(v))
	}
	return words
}

func (p *printer) operand(v *Value) string {
	if v == nil {
		return "nil"
	}
	offset := ""
	if v.Int != 0 {
		offset = fmt.Sprintf("%+d", v.Int)
	}
	switch {
	case v.Op == OpAddress:
		return symbolName(v.Symbol()) + offset
	case v.Op == OpSlotAddress:
		return p.name("s", v.Slot()) + offset
	case v.Op != OpConst:
		return p.name("v", v)
	case v.Type == I32:
		return strconv.FormatInt(v.Int, 10)
	case v.Aux != nil:
		bytes := v.Bytes()
		return fmt.Sprintf("%v:x%x", v.Type, bytes[:v.Type.Size()])
	case !v.Type.IsFloat():
		return fmt.Sprintf("%v:%d", v.Type, v.Int)
	case math.IsNaN(v.FloatValue()):
		return fmt.Sprintf("%v:#%d", v.Type, v.Int)
	}
	return v.Type.String() + ":" + strconv.FormatFloat(v.FloatValue(), 'g', -1, int(v.Type.Bits()))
}
