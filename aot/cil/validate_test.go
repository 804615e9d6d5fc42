package cil

import (
	"path/filepath"
	"testing"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/aot/types"
)

// What Validate rejects is in tests/invalid_test.go. It must accept all that the C#, F# and Visual Basic compilers made.
func TestRealCodeIsValid(t *testing.T) {
	dotnet := sdktest.Find(t)
	for _, path := range []string{
		filepath.Join(dotnet.Framework, "System.Private.CoreLib.dll"),
		filepath.Join(dotnet.Framework, "Microsoft.VisualBasic.Core.dll"),
		filepath.Join(dotnet.Roslyn(), "../../FSharp/FSharp.Core.dll"),
	} {
		file, err := metadata.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for method := range file.Rows(metadata.TableMethodDef).All() {
			if body := file.Body(method); body != nil {
				blocks := SplitBlocks(body, nil)
				if err := types.Try(func() { Validate(file, method, body, blocks, MarkBlocks(blocks, body.Clauses)) }); err != nil {
					t.Errorf("%s in %s: %v", file.MemberName(method), path, err)
				}
			}
		}
	}
}
