package sdk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redline/redline/aot/metadata"
)

// A Configuration says how C# is compiled.
type Configuration string

// The configurations, as MSBuild names them.
const (
	Release Configuration = "Release"
	Debug   Configuration = "Debug"
)

// A Program is an assembly with an entry point, and all that it may refer to.
type Program struct {
	Main string // the assembly's path
	// Assemblies maps simple names to paths, for the application and the framework.
	Assemblies map[string]string
	// Properties are the configProperties of runtimeconfig.json.
	Properties map[string]string
	// Content maps the names of the files that a project copies beside its assembly to their paths.
	Content map[string]string
	// Warnings are those of the compiler that made Main, one to a line.
	Warnings string
}

// Load makes a Program of one or more C# files, or of one project, folder or assembly.
func (s *SDK) Load(ctx context.Context, inputs []string, configuration Configuration) (*Program, error) {
	program, err := s.load(ctx, inputs, configuration)
	if _, ok := errors.AsType[*metadata.FormatError](err); ok {
		return nil, fmt.Errorf("%w; give Redline the .dll that `dotnet build` makes, its project, or .cs files", err)
	}
	return program, err
}

func (s *SDK) load(ctx context.Context, inputs []string, configuration Configuration) (*Program, error) {
	if len(inputs) == 0 {
		return nil, errors.New("there is no input: name .cs files, a project or an assembly")
	}
	for i, input := range inputs {
		info, err := os.Stat(input)
		switch {
		case errors.Is(err, fs.ErrNotExist) && i > 0:
			return nil, fmt.Errorf("%s does not exist: check the path; a program's arguments go after --", input)
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("%s does not exist: check the path", input)
		case err != nil:
			return nil, err
		case extension(input) == ".cs" && !info.IsDir():
			continue
		case len(inputs) > 1:
			return nil, fmt.Errorf("%s is not a .cs file, so it must be the only input; a program's arguments go after --", input)
		case extension(input) == ".sln", extension(input) == ".slnx":
			return nil, fmt.Errorf("%s is a solution: %s", input, suggestProjects(filepath.Dir(input)))
		case info.IsDir():
			if input, err = projectIn(input); err != nil {
				return nil, err
			}
		}
		if slices.Contains(projectExtensions(), extension(input)) {
			return s.loadProject(ctx, input, configuration)
		}
		return s.Resolve(input)
	}
	return s.loadSources(ctx, inputs, configuration)
}

// Resolve finds the assemblies that the one at path may use, as the dotnet host does on linux-x64.
func (s *SDK) Resolve(path string) (_ *Program, err error) {
	defer metadata.Recover(&err)
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	main, err := metadata.Open(path)
	if err != nil {
		return nil, err
	}
	if main.EntryPoint().IsNil() {
		return nil, fmt.Errorf("%s is a library, with no entry point: give Redline the program that uses it, or set OutputType to Exe", path)
	}
	base := strings.TrimSuffix(path, filepath.Ext(path))
	program := &Program{Main: path, Assemblies: make(map[string]string)}
	if program.Properties, err = readRuntimeConfig(base + ".runtimeconfig.json"); err != nil {
		return nil, err
	}
	local, err := applicationAssemblies(base + ".deps.json")
	if err != nil {
		return nil, err
	}
	framework, err := filesIn(s.Framework, ".dll")
	if err != nil {
		return nil, err
	}

	for _, assembly := range framework {
		program.Assemblies[stem(assembly)] = assembly
	}
	for _, assembly := range local {
		name := stem(assembly)
		if shared, ok := program.Assemblies[name]; !ok || name != coreLibrary && isNewer(assembly, shared) {
			program.Assemblies[name] = assembly
		}
	}
	name := main.Assembly().Name
	if filepath.Dir(program.Assemblies[name]) == s.Framework || name == RuntimeName {
		return nil, fmt.Errorf("%s has the name of the class library's assembly %s: rename it", path, name)
	}
	program.Assemblies[name] = path
	return program, s.checkReferences(program, main, map[string]bool{path: true})
}

// isNewer reports whether the assembly at path has a higher version than the one at other.
func isNewer(path, other string) bool {
	version := func(path string) []uint16 {
		file, err := metadata.Open(path)
		if err != nil || file.RowCount(metadata.TableAssembly) == 0 {
			return nil
		}
		version := file.Assembly().Version
		return version[:]
	}
	return slices.Compare(version(path), version(other)) > 0
}

// checkReferences refuses an application assembly that was built for a newer
// .NET. It also enters each reference under its own spelling, since .NET ignores
// case. One that is missing or damaged matters only if the program reaches it.
func (s *SDK) checkReferences(program *Program, file *metadata.File, seen map[string]bool) error {
	for token := range file.Rows(metadata.TableAssemblyRef).All() {
		reference := file.AssemblyRef(token)
		if major := reference.Version[0]; reference.Name == "System.Runtime" && major > dotnetMajor {
			return newerError(file.Path, int(major))
		}
		path := program.find(reference.Name)
		if path == "" {
			continue
		}
		program.Assemblies[reference.Name] = path
		if seen[path] || filepath.Dir(path) == s.Framework {
			continue
		}
		seen[path] = true
		if next, err := metadata.Open(path); err == nil {
			if err := s.checkReferences(program, next, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Program) find(name string) string {
	if path, ok := p.Assemblies[name]; ok {
		return path
	}
	found := ""
	for candidate, path := range p.Assemblies {
		if strings.EqualFold(candidate, name) {
			found = max(found, path) // whatever the map's order
		}
	}
	return found
}

func newerError(path string, major int) error {
	return fmt.Errorf("%s is for .NET %d, which is newer than the .NET 10 that Redline runs: build it for net10.0", path, major)
}
