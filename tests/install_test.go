package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/qemu"
)

// TestInstalling installs redline in each way, deletes the checkout, and boots an example with only QEMU on PATH.
func TestInstalling(t *testing.T) {
	t.Parallel()
	dotnet, emulator := sdktest.Find(t), sdktest.Tool(t, qemu.Emulator)
	sdktest.Tool(t, "git")
	source, home := checkout(t), t.TempDir()
	variables := []string{"MODULE=" + strings.TrimSuffix(module, "/"), "TO=" + home, "EMULATOR=" + emulator, "DOTNET_ROOT=" + dotnet.Root}
	mustRun(t, source, variables, `
		export GIT_CONFIG_GLOBAL=/dev/null
		git init -q
		git add -A
		git -c user.name=test -c user.email=test@example.com commit -qm copy
		git tag v0.0.7
		GOBIN=$TO/checkout go install ./cmd/redline
		tar -xzf "$(scripts/release)" -C "$TO"

		# Git finds the module here, and Go finds the others in its cache.
		export GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$PWD.insteadOf GIT_CONFIG_VALUE_0=https://$MODULE
		export GOPROXY=file://$(go env GOMODCACHE)/cache/download GONOPROXY=$MODULE GOSUMDB=off GOMODCACHE=$TO/modules
		GOBIN=$TO/url go install -modcacherw "$MODULE/cmd/redline@latest"

		cd "$TO" && rm -rf "$OLDPWD" modules && mkdir elsewhere path && ln -s "$EMULATOR" path`)

	for _, folder := range []string{"checkout", "url", "redline"} {
		got := mustRun(t, filepath.Join(home, "elsewhere"), variables,
			`PATH=$TO/path:$TO/`+folder+`; redline --version; redline run ../redline/examples/hello.cs`)
		if want := "redline version v0.0.7\nHello from bare metal!\n"; got != want {
			t.Errorf("%s/redline printed %q, want %q", folder, got, want)
		}
	}
}

// TestOtherHosts type-checks the command for other hosts, which is much quicker than compiling it.
func TestOtherHosts(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	for system, processor := range map[string]string{"windows": "amd64", "darwin": "arm64", "linux": "arm64"} {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.LoadAllSyntax | packages.NeedModule,
			Env:  append(os.Environ(), "GOOS="+system, "GOARCH="+processor),
			ParseFile: func(files *token.FileSet, path string, text []byte) (*ast.File, error) {
				file, err := parser.ParseFile(files, path, text, parser.SkipObjectResolution)
				for _, declaration := range file.Decls {
					if function, ok := declaration.(*ast.FuncDecl); ok && !strings.HasPrefix(path, root) {
						function.Body = nil
					}
				}
				return file, err
			},
		}, "../cmd/redline")
		if err != nil {
			t.Fatal(err)
		}
		for p := range packages.Postorder(loaded) {
			if p.Module != nil && p.Module.Main && p.Errors != nil {
				t.Errorf("for %s on %s: %v", system, processor, p.Errors)
			}
		}
	}
}
