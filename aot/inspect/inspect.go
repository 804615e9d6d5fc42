// Package inspect shows what the compiler made of a method: its exception
// table, its code and its graph; and what an image's bytes are spent on. It may
// import ir, ehtable, aot/link, aot/symbols and aot/types. Start with Clauses.
package inspect

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// Matches reports whether pattern, which the user typed, names a function. It
// does if it is the function's name, or its last parts: "Digit", "Parser.Digit"
// and "Parser::Digit" all match "Demo.Parser::Digit(char)". Overloads and
// instantiations match too, unless the pattern spells out the whole name.
func Matches(symbol *ir.Symbol, pattern string) bool {
	if symbol.Name == pattern {
		return true
	}
	dotted := strings.NewReplacer("::", ".", "+", ".")
	suffix := "." + dotted.Replace(pattern)
	names := []string{symbol.Name}
	if symbol.Source != nil {
		d := symbol.Source.Describe()
		names = append(names, d.Type+"."+d.Name)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.HasSuffix("."+dotted.Replace(bare(name)), suffix)
	})
}

// bare drops a name's parameters, type arguments and generic arities. An angle
// bracket that starts a part, as in "<Main>$", belongs to the name.
func bare(name string) string {
	name, _, _ = strings.Cut(name, "(")
	var kept []byte
	depth := 0
	for i := 0; i < len(name); i++ {
		switch c := name[i]; {
		case c == '[' || c == '<' && (depth > 0 || i > 0 && !strings.ContainsRune(".:+<", rune(name[i-1]))):
			depth++
		case depth > 0 && (c == ']' || c == '>'):
			depth--
		case c == '`':
			i += len(name[i+1:]) - len(strings.TrimLeft(name[i+1:], "0123456789"))
		case depth == 0:
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// A method is a compiled function and where it lies.
type method struct {
	*link.Object
	address uint64
}

// show writes what describe says of each method that pattern names.
func show(w io.Writer, image *link.Image, pattern string, describe func(*bytes.Buffer, method) error) error {
	var out bytes.Buffer
	for _, object := range image.Objects(link.Text) {
		if object.Method == nil || !Matches(object.Symbol, pattern) {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if err := describe(&out, method{object, image.Address(object.Symbol)}); err != nil {
			return err
		}
	}
	if out.Len() == 0 {
		return notFound(image, pattern)
	}
	_, err := out.WriteTo(w)
	return err
}

// notFound explains why no method matches, since the likely reason is inlining.
func notFound(image *link.Image, pattern string) error {
	for _, object := range image.Objects(link.Text) {
		if object.Method == nil {
			continue
		}
		for _, frame := range object.Method.Frames {
			if frame.Source != nil && Matches(&ir.Symbol{Name: functionName(frame.Source)}, pattern) {
				return fmt.Errorf("%s has no body of its own: it was inlined into %s; inspect that, or use -O0", pattern, object.Symbol.Name)
			}
		}
	}
	return fmt.Errorf("the image has no method named %q: give Type.Method, for a method that the program reaches", pattern)
}

func functionName(source encode.Source) string {
	d := source.Describe()
	return strings.TrimPrefix(d.Type+"."+d.Name, ".")
}

// span prints a range of the method's code by its addresses.
func (m method) span(r ehtable.Range) string {
	return fmt.Sprintf("%#x-%#x", m.address+uint64(r.Begin), m.address+uint64(r.End))
}

// place prints a position and those that it was inlined at.
func (m method) place(position encode.Position) string {
	return strings.Join(m.places(position), ", inlined in ")
}

// shortPlace is place without the frames in the middle.
func (m method) shortPlace(position encode.Position) string {
	parts := m.places(position)
	if len(parts) > 2 {
		parts = slices.Delete(parts, 1, len(parts)-1)
	}
	return strings.Join(parts, ", inlined in ")
}

// places lists the frames at position that have a source, innermost first.
func (m method) places(position encode.Position) (parts []string) {
	for len(m.Method.Frames) > 0 {
		frame := m.Method.Frames[position.Frame]
		if frame.Source != nil {
			part := functionName(frame.Source)
			if file, line := frame.Source.Line(position.Offset); line != 0 {
				part += fmt.Sprintf(" %s:%d", path.Base(file), line)
			}
			parts = append(parts, part)
		}
		if position.Frame == 0 {
			break
		}
		position = frame.CallSite
	}
	return parts
}
