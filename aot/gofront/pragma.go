package gofront

import (
	"go/ast"
	"go/token"
	"strings"
)

// pragmas is a set of the //redline: lines that package magic explains.
type pragmas uint16

const (
	intrinsic pragmas = 1 << iota
	stub
	linked
	inline
	noInline
	noReturn
	throws
	cold
	noBounds
)

const pragmaPrefix = "//redline:"

var pragmaNames = map[string]pragmas{
	"intrinsic": intrinsic,
	"stub":      stub,
	"linked":    linked,
	"inline":    inline,
	"noinline":  noInline,
	"noreturn":  noReturn,
	"throws":    throws,
	"cold":      cold,
	"nobounds":  noBounds,
}

func (p pragmas) has(any pragmas) bool { return p&any != 0 }

func pragmasOf(doc *ast.CommentGroup) pragmas {
	var all pragmas
	if doc != nil {
		for _, comment := range doc.List {
			if name, ok := strings.CutPrefix(comment.Text, pragmaPrefix); ok {
				all |= pragmaNames[name]
			}
		}
	}
	return all
}

// checkPragmas reports those that would have no effect: the misspelt and the misplaced.
func checkPragmas(file *ast.File, report *report) {
	allowed := map[*ast.CommentGroup]pragmas{}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			allowed[d.Doc] = ^linked
		case *ast.GenDecl:
			if d.Tok == token.VAR {
				allowed[d.Doc] = linked
				for _, spec := range d.Specs {
					allowed[spec.(*ast.ValueSpec).Doc] = linked
				}
			}
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			name, ok := strings.CutPrefix(comment.Text, pragmaPrefix)
			switch {
			case !ok:
			case pragmaNames[name] == 0:
				report.add(comment.Pos(), "unknown pragma %s", comment.Text)
			case !allowed[group].has(pragmaNames[name]):
				report.add(comment.Pos(), "%s does not apply here", comment.Text)
			}
		}
	}
}
