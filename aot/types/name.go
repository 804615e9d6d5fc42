package types

import (
	"strconv"
	"strings"

	"github.com/redline/redline/aot/metadata"
)

// TypeNamed resolves a name in reflection's syntax, as an attribute in a would
// give it: "N.Outer+Inner`1[[System.Int32, System.Runtime]][], Assembly".
func (a *Assembly) TypeNamed(name string) *Type {
	parser := nameParser{a, name, name}
	t := parser.qualified(0)
	if parser.rest != "" {
		parser.fail()
	}
	return t
}

type nameParser struct {
	from        *Assembly
	whole, rest string
}

func (p *nameParser) fail() { Fail(TypeLoad, "Could not resolve type '%s'.", p.whole) }

func (p *nameParser) accept(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimLeft(p.rest, " "), prefix)
	return ok
}

func (p *nameParser) until(stops string) string {
	var text strings.Builder
	for ; p.rest != "" && !strings.Contains(stops, p.rest[:1]); p.rest = p.rest[1:] {
		if p.rest[0] == '\\' && len(p.rest) > 1 {
			p.rest = p.rest[1:]
		}
		text.WriteByte(p.rest[0])
	}
	return strings.TrimSpace(text.String())
}

// qualified reads a type and the assembly after it, if there is one.
func (p *nameParser) qualified(depth int) *Type {
	build := p.unqualified(depth)
	if !p.accept(",") {
		return build(p.from)
	}
	name, _, _ := strings.Cut(p.until("]"), ",")
	assembly := p.from.System.Assembly(name)
	if assembly == nil {
		p.fail()
	}
	return build(assembly)
}

// unqualified reads a type, which can be resolved once its assembly is known.
func (p *nameParser) unqualified(depth int) func(*Assembly) *Type {
	if depth > MaxDepth {
		p.fail()
	}
	name := p.until("[],*&")
	var args []*Type
	if len(p.rest) > 1 && p.rest[0] == '[' && !strings.Contains("],*", p.rest[1:2]) {
		for more := p.accept("["); more; more = p.accept(",") {
			if p.accept("[") {
				args = append(args, p.qualified(depth+1))
				p.accept("]")
			} else {
				args = append(args, p.unqualified(depth+1)(p.from))
			}
		}
		p.accept("]")
	}
	wrap := p.suffixes()
	return func(a *Assembly) *Type { return wrap(p.named(a, name, args)) }
}

func (p *nameParser) suffixes() func(*Type) *Type {
	var first func(*Type) *Type
	switch {
	case p.accept("*"):
		first = (*Type).Pointer
	case p.accept("&"):
		first = (*Type).ByRef
	case p.accept("[]"):
		first = (*Type).Vector
	case p.accept("["):
		rank := strings.Count(p.until("]"), ",") + 1
		p.accept("]")
		first = func(t *Type) *Type { return t.ArrayOfRank(rank) }
	default:
		return func(t *Type) *Type { return t }
	}
	others := p.suffixes()
	return func(t *Type) *Type { return others(first(t)) }
}

func (p *nameParser) named(a *Assembly, name string, args []*Type) *Type {
	if index, err := strconv.Atoi(strings.TrimLeft(name, "!")); err == nil && index >= 0 {
		if strings.HasPrefix(name, "!!") {
			return a.System.parameter(metadata.ElementMVar, index)
		}
		return a.System.parameter(metadata.ElementVar, index)
	}
	definition := a.Find(name)
	if definition == nil {
		definition = a.System.CoreLib.Find(name)
	}
	switch {
	case definition == nil:
		p.fail()
	case args != nil:
		return definition.Instantiate(args...)
	}
	return definition.Type
}
