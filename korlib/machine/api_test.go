package machine

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// api returns the signature and pragmas of each exported function in a folder.
func api(t *testing.T, folder string) map[string]string {
	functions := map[string]string{}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, path := range paths {
		if name := filepath.Base(path); strings.HasPrefix(name, "host") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Name.IsExported() {
				functions[f.Name.Name] = types.ExprString(f.Type)
				if f.Doc != nil && f.Doc.List[len(f.Doc.List)-1].Text == "//redline:noreturn" {
					functions[f.Name.Name] += " noreturn"
				}
			}
		}
	}
	return functions
}

func TestTargetsKeepTheContract(t *testing.T) {
	contract := api(t, ".")
	if contract["Commit"] == "" {
		t.Fatalf("the contract was not read: %v", contract)
	}
	for _, target := range []string{"linux", "pc"} {
		if diff := cmp.Diff(contract, api(t, target)); diff != "" {
			t.Errorf("%s (-contract +target):\n%s", target, diff)
		}
	}
}
