package gofront

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/ssa"
)

const (
	modulePrefix = "github.com/redline/redline/"
	// machineFolder holds a fake for the host. A target's subfolder takes its place.
	machineFolder = "korlib/machine"
)

// A sourcePackage is one package of the kernel.
type sourcePackage struct {
	folder string // as it is imported
	files  []*ast.File

	visited      bool
	imports      map[string]*sourcePackage // by path, but for one that would close a cycle
	checked      chan struct{}             // closed once types is set
	types        *types.Package
	info         *types.Info
	initializers []*types.Initializer
	ssa          *ssa.Package
}

type loader struct {
	sources  fs.FS
	target   string
	report   *report
	byFolder map[string]*sourcePackage
	ordered  []*sourcePackage // each after its imports
}

// loadPackages type-checks ehtable, the packages directly in korlib, and whatever they import.
func loadPackages(sources fs.FS, target string, report *report) ([]*sourcePackage, error) {
	l := &loader{sources: sources, target: target, report: report, byFolder: map[string]*sourcePackage{}}
	if _, err := fs.Stat(sources, machineFolder+"/"+target); err != nil {
		return nil, fmt.Errorf("the kernel has no target %q", target)
	}
	entries, err := fs.ReadDir(sources, "korlib")
	if err != nil {
		return nil, err
	}
	folders := []string{"ehtable"}
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, "korlib/"+entry.Name())
		}
	}

	if err := l.parse(folders...); err != nil {
		return nil, err
	}
	for _, folder := range folders {
		if err := l.order(l.byFolder[folder]); err != nil {
			return nil, err
		}
	}
	var checks []check
	for _, p := range l.ordered {
		checks = append(checks, p.check)
	}
	report.gather(checks...)
	return l.ordered, report.err()
}

// parse reads the files of some packages, in parallel.
func (l *loader) parse(folders ...string) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var failures [][]error
	for _, folder := range folders {
		names := l.fileNames(folder)
		p := &sourcePackage{folder: folder, files: make([]*ast.File, len(names)), checked: make(chan struct{})}
		l.byFolder[folder] = p
		errs := make([]error, len(names))
		failures = append(failures, errs)
		for i, name := range names {
			group.Go(func() error {
				text, err := fs.ReadFile(l.sources, name)
				if err == nil {
					p.files[i], errs[i] = parser.ParseFile(l.report.files, name, text, parser.ParseComments|parser.SkipObjectResolution)
				}
				return err
			})
		}
	}
	err := group.Wait()
	return errors.Join(append(slices.Concat(failures...), err)...)
}

func (l *loader) fileNames(folder string) []string {
	if folder == machineFolder {
		folder += "/" + l.target
	}
	entries, _ := fs.ReadDir(l.sources, folder) // a missing folder has no files
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(name, "host") {
			names = append(names, folder+"/"+name)
		}
	}
	return names
}

// order adds p to l.ordered after all that it imports, which it parses if need be.
func (l *loader) order(p *sourcePackage) error {
	if p.visited || len(p.files) == 0 {
		return nil
	}
	p.visited, p.imports = true, map[string]*sourcePackage{}
	for _, file := range p.files {
		for _, spec := range file.Imports {
			folder, ok := strings.CutPrefix(pathOf(spec), modulePrefix)
			if !ok || !inKernel(pathOf(spec)) {
				continue
			}
			if l.byFolder[folder] == nil {
				if err := l.parse(folder); err != nil {
					return err
				}
			}
			imported := l.byFolder[folder]
			if err := l.order(imported); err != nil {
				return err
			}
			if len(imported.files) == 0 || slices.Contains(l.ordered, imported) {
				p.imports[pathOf(spec)] = imported
			}
		}
	}
	l.ordered = append(l.ordered, p)
	return nil
}

// Import implements types.Importer. It waits until the package has been checked.
func (p *sourcePackage) Import(importPath string) (*types.Package, error) {
	imported := p.imports[importPath]
	switch {
	case importPath == "unsafe":
		return types.Unsafe, nil
	case imported == nil:
		return nil, errors.New("imports form a cycle")
	case len(imported.files) == 0:
		return nil, errors.New("it has no kernel sources")
	}
	<-imported.checked
	return imported.types, nil
}

func (p *sourcePackage) check(report *report) {
	defer close(p.checked)
	size := 0
	for _, file := range p.files {
		file.Name.Name = path.Base(p.folder)
		dropHostBodies(file, report)
		dropHostImports(file, report)
		size += int(file.FileEnd - file.FileStart)
	}
	config := types.Config{
		Importer: p,
		Sizes:    sizes(),
		Error: func(err error) {
			// An import may have served only a dropped body.
			if e := err.(types.Error); !e.Soft || !strings.HasSuffix(e.Msg, " and not used") || !strings.Contains(e.Msg, " imported ") {
				report.add(e.Pos, "%s", e.Msg)
			}
		},
	}
	// Growing these maps would take a quarter of the time, so they start at about their final sizes.
	p.info = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/8),
		Defs:         make(map[*ast.Ident]types.Object, size/64),
		Uses:         make(map[*ast.Ident]types.Object, size/14),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	p.types, _ = config.Check(modulePrefix+p.folder, report.files, p.files, p.info) // errors are in the report
}

// dropHostBodies replaces the bodies of intrinsics and stubs with one that suits any signature.
func dropHostBodies(file *ast.File, report *report) {
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		switch {
		case !ok:
		case pragmasOf(f.Doc).has(intrinsic | stub):
			f.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ForStmt{Body: &ast.BlockStmt{}}}}
		case f.Body == nil:
			report.add(f.Pos(), "%s has no body, and is not marked as a stub", f.Name)
		}
	}
	checkPragmas(file, report)
}

// dropHostImports removes imports from outside the kernel, and reports those that are still needed.
func dropHostImports(file *ast.File, report *report) {
	for _, declaration := range file.Decls {
		imports, ok := declaration.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			continue
		}
		imports.Specs = slices.DeleteFunc(imports.Specs, func(s ast.Spec) bool {
			spec := s.(*ast.ImportSpec)
			importPath := pathOf(spec)
			if inKernel(importPath) {
				return false
			}
			name := path.Base(importPath)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == "_" || name == "." || qualifiesWith(file, name) {
				report.add(spec.Pos(), "the kernel cannot import %s", importPath)
			}
			return true
		})
	}
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return importPath
}

func inKernel(importPath string) bool {
	return importPath == "unsafe" || importPath == modulePrefix+"ehtable" || strings.HasPrefix(importPath, modulePrefix+"korlib/")
}

// qualifiesWith reports whether file holds something of the form name.X.
func qualifiesWith(file *ast.File, name string) bool {
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if qualifier, ok := selector.X.(*ast.Ident); ok && qualifier.Name == name {
				return true
			}
		}
	}
	return false
}

// variables yields a package's variables, with their pragmas.
func (p *sourcePackage) variables(yield func(*types.Var, pragmas) bool) {
	for _, file := range p.files {
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok || group.Tok != token.VAR {
				continue
			}
			for _, s := range group.Specs {
				spec := s.(*ast.ValueSpec)
				for _, name := range spec.Names {
					// Blank variables are assertions for the type checker.
					if name.Name != "_" && !yield(p.info.Defs[name].(*types.Var), pragmasOf(group.Doc)|pragmasOf(spec.Doc)) {
						return
					}
				}
			}
		}
	}
}
