// Package sdk turns what a user gives Redline (C# files, a project or an
// assembly) into a set of assemblies, with the installed .NET 10 SDK. It also
// compiles the C# half of the runtime. What it compiles is cached by content.
//
// It may import aot/metadata. Start at Find and SDK.Load.
package sdk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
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
	const cure = "give --framework the folder shared/Microsoft.NETCore.App/10.0.x of a .NET runtime for linux-x64"
	core, err := metadata.Open(filepath.Join(folder, coreLibrary+".dll"))
	switch {
	case err != nil:
		return fmt.Errorf("%w: %s", err, cure)
	case core.Assembly().Version[0] != dotnetMajor:
		return fmt.Errorf("the class library in %s is .NET %d's: %s", folder, core.Assembly().Version[0], cure)
	case !isForLinuxX64(core):
		return fmt.Errorf("the class library in %s is for another processor or system: %s", folder, cure)
	}
	s.Framework, err = filepath.Abs(folder)
	return err
}

func isForLinuxX64(core *metadata.File) bool {
	const x64, linux = 0x8664, 0x7B79
	if core.Machine != x64 {
		return core.Machine == x64^linux
	}
	// The system is unmarked for Windows, and in a library that was not precompiled.
	for module := range core.Rows(metadata.TableModuleRef).All() {
		if core.ModuleRef(module) == "libSystem.Native" {
			return true
		}
	}
	return false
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
