// Package sdk turns what a user gives Redline (C# files, a project or an
// assembly) into a set of assemblies, with the installed .NET 10 SDK. It also
// compiles the C# half of the runtime. What it compiles is cached by content.
//
// It imports only aot/metadata. Start at Find and SDK.Load.
package sdk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redline/redline/aot/metadata"
)

const (
	dotnetMajor   = 10
	frameworkName = "Microsoft.NETCore.App"
	coreLibrary   = "System.Private.CoreLib"
)

// ErrNotFound is Find's error when no .NET 10 SDK is installed.
var ErrNotFound = errors.New("the .NET 10 SDK was not found on PATH or in DOTNET_ROOT: " +
	"install it from https://dotnet.microsoft.com/download, or let scripts/run install it")

// An SDK is an installation of .NET 10.
type SDK struct {
	// Root is the folder of the dotnet executable that has the SDK.
	Root string
	// Framework is the folder of the class library that programs are compiled with.
	Framework string
	// HardwareSources, if set, is the tree of korlib/hardware, which C# files may then use.
	HardwareSources fs.FS
	// References are more assemblies that C# files may use. The cache knows them by their paths alone.
	References []string

	tools string // Root/sdk/VERSION
}

// Find looks for .NET 10 in DOTNET_ROOT, then on PATH, then where Redline's
// scripts install it. It takes the first SDK and the first class library that it
// finds, so DOTNET_ROOT can choose a runtime that was installed without an SDK.
func Find() (*SDK, error) {
	var s SDK
	for _, root := range roots() {
		if s.Framework == "" {
			s.Framework = newest(filepath.Join(root, "shared", frameworkName), coreLibrary+".dll")
		}
		if s.tools == "" {
			s.Root, s.tools = root, newest(filepath.Join(root, "sdk"), "dotnet.dll")
		}
	}
	if s.Framework == "" || s.tools == "" {
		return nil, ErrNotFound
	}
	return &s, nil
}

// UseFramework takes the class library from folder, which must be .NET 10's for linux-x64.
func (s *SDK) UseFramework(folder string) (err error) {
	defer metadata.Recover(&err)
	const (
		x64      = 0x8664
		linuxX64 = x64 ^ 0x7B79
		cure     = "give --framework the folder shared/Microsoft.NETCore.App/10.0.x of a .NET runtime for linux-x64"
	)
	core, err := metadata.Open(filepath.Join(folder, coreLibrary+".dll"))
	switch {
	case err != nil:
		return fmt.Errorf("%w: %s", err, cure)
	case core.Assembly().Version[0] != dotnetMajor:
		return fmt.Errorf("the class library in %s is .NET %d's: %s", folder, core.Assembly().Version[0], cure)
	case core.Machine != linuxX64 && core.Machine != x64:
		return fmt.Errorf("the class library in %s is for another processor or system: %s", folder, cure)
	}
	s.Framework, err = filepath.Abs(folder)
	return err
}

func roots() []string {
	var found []string
	if root := os.Getenv("DOTNET_ROOT"); root != "" {
		if root, err := filepath.Abs(root); err == nil {
			found = append(found, root)
		}
	}
	if path, err := exec.LookPath("dotnet"); err == nil {
		if path, err = filepath.EvalSymlinks(path); err == nil {
			found = append(found, filepath.Dir(path))
		}
	}
	data := os.Getenv("XDG_DATA_HOME")
	if data == "" {
		data = filepath.Join(os.Getenv("HOME"), ".local", "share")
	}
	return append(found, filepath.Join(data, "redline", "conda", "lib", "dotnet"), filepath.Join(data, "redline", "dotnet"))
}

// newest returns the folder in parent with the highest 10.0.x name that holds marker, or "".
func newest(parent, marker string) string {
	entries, _ := os.ReadDir(parent)
	best, bestRank := "", -1
	for _, entry := range entries {
		var major, patch int
		if _, err := fmt.Sscanf(entry.Name(), "%d.0.%d", &major, &patch); err != nil || major != dotnetMajor {
			continue
		}
		rank := 2 * patch
		if !strings.Contains(entry.Name(), "-") { // a release outranks its previews
			rank++
		}
		if folder := filepath.Join(parent, entry.Name()); rank >= bestRank && isFile(filepath.Join(folder, marker)) {
			best, bestRank = folder, rank
		}
	}
	return best
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// filesIn returns the paths in folder that have one of the extensions, in order.
func filesIn(folder string, extensions ...string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if slices.Contains(extensions, extension(entry.Name())) && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// stem returns a file's name without its folder or extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Command prepares a run of the dotnet executable. It sends no telemetry and needs no ICU.
func (s *SDK) Command(ctx context.Context, args ...string) *exec.Cmd {
	dotnet := filepath.Join(s.Root, "dotnet")
	cmd := exec.CommandContext(ctx, dotnet, args...)
	cmd.Env = append(os.Environ(), "DOTNET_ROOT="+s.Root, "DOTNET_HOST_PATH="+dotnet,
		"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	return cmd
}

// A CompileError holds the messages of a C# compiler or build that failed.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

// runTool runs dotnet. Its output goes to a file, since a pipe would stay open
// for as long as any server that it starts.
func (s *SDK) runTool(ctx context.Context, args ...string) error {
	log, err := os.CreateTemp("", "redline-*.log")
	if err != nil {
		return err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	cmd := s.Command(ctx, args...)
	cmd.Stdout, cmd.Stderr = log, log
	if err = cmd.Run(); err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if output, _ := os.ReadFile(log.Name()); len(output) > 0 {
		return &CompileError{strings.TrimSpace(string(output))}
	}
	return fmt.Errorf("%s failed: %w", cmd.Path, err)
}

// Roslyn returns the folder of the C# compiler's assemblies.
func (s *SDK) Roslyn() string { return filepath.Join(s.tools, "Roslyn", "bincore") }

// csc runs the C# compiler through its server, which is ten times as fast once
// it is warm, and which stops by itself when idle.
func (s *SDK) csc(ctx context.Context, args ...string) error {
	common := []string{
		filepath.Join(s.Roslyn(), "csc.dll"), "-shared", "-keepalive:120",
		"-nologo", "-noconfig", "-nostdlib", "-deterministic", "-utf8output",
	}
	return s.runTool(ctx, append(common, args...)...)
}

// quoted protects a path from csc, which splits its arguments at commas and semicolons.
func quoted(path string) string { return `"` + path + `"` }

// pathMap makes csc record paths under folder as if they were under replacement.
func pathMap(folder, replacement string) string {
	return "-pathmap:" + quoted(strings.NewReplacer(",", ",,", "=", "==").Replace(folder)+"="+replacement)
}
