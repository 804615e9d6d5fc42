package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type sourceFile struct{ path, text string }

const implicitUsings = `global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Net.Http;
global using System.Threading;
global using System.Threading.Tasks;
`

const assemblyInfo = `[assembly: System.Runtime.Versioning.TargetFramework(".NETCoreApp,Version=v10.0", FrameworkDisplayName = ".NET 10.0")]
[assembly: System.Reflection.AssemblyVersion("1.0.0.0")]
`

const symbols = "TRACE;NET;NET10_0;NETCOREAPP;NET5_0_OR_GREATER;NET6_0_OR_GREATER;NET7_0_OR_GREATER;" +
	"NET8_0_OR_GREATER;NET9_0_OR_GREATER;NET10_0_OR_GREATER;NETCOREAPP1_0_OR_GREATER;NETCOREAPP1_1_OR_GREATER;" +
	"NETCOREAPP2_0_OR_GREATER;NETCOREAPP2_1_OR_GREATER;NETCOREAPP2_2_OR_GREATER;NETCOREAPP3_0_OR_GREATER;NETCOREAPP3_1_OR_GREATER"

// runtimeConfigFormat lets dotnet run a compiled program as Redline does.
const runtimeConfigFormat = `{"runtimeOptions": {"tfm": "net10.0", "framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"},
	"configProperties": %s}}
`

// warningsFile keeps the compiler's warnings beside an assembly in the cache.
const warningsFile = "warnings.txt"

// loadSources is Load for C# files.
func (s *SDK) loadSources(ctx context.Context, paths []string, configuration Configuration) (*Program, error) {
	assembly, err := s.Compile(ctx, paths, configuration)
	if _, ok := errors.AsType[*directiveError](err); ok && len(paths) == 1 {
		return s.loadFileAsProject(ctx, paths[0], configuration)
	}
	if err != nil {
		return nil, err
	}
	warnings, err := os.ReadFile(filepath.Join(filepath.Dir(assembly), warningsFile))
	if err != nil {
		return nil, err
	}
	program, err := s.Resolve(assembly)
	if err != nil {
		return nil, err
	}
	program.Warnings = shortenPaths(string(warnings))
	return program, nil
}

// Compile compiles C# files as `dotnet run app.cs` does, and returns the path of
// the assembly, which is named after the first. A PDB and a runtimeconfig.json lie beside it.
func (s *SDK) Compile(ctx context.Context, paths []string, configuration Configuration) (string, error) {
	files, err := readSources(paths)
	if err != nil {
		return "", err
	}
	settings := sourceSettings{name: stem(paths[0]), implicitUsings: true, properties: map[string]any{}, options: []string{
		"-target:exe", "-unsafe", "-nullable:enable", "-debug:portable", "-warn:10", "-skipanalyzers",
		"-features:FileBasedProgram", "-define:" + symbols + ";" + strings.ToUpper(string(configuration)),
	}}
	if configuration == Release {
		settings.options = append(settings.options, "-optimize+")
	}
	for i, file := range files {
		if err := settings.applyDirectives(paths[i], file.text); err != nil {
			return "", err
		}
	}
	properties, err := json.Marshal(settings.properties)
	if err != nil {
		return "", err
	}
	runtimeConfig := fmt.Sprintf(runtimeConfigFormat, properties)
	prelude := assemblyInfo
	if settings.implicitUsings {
		prelude = implicitUsings + prelude
	}
	pack, err := s.targetingPack()
	if err != nil {
		return "", err
	}
	references, err := s.references(ctx)
	if err != nil {
		return "", err
	}
	for _, reference := range references {
		settings.options = append(settings.options, "-reference:"+quoted(reference))
	}
	key := append([]string{s.tools, pack, prelude, runtimeConfig}, settings.options...)
	for _, file := range files {
		key = append(key, file.path, file.text)
	}

	folder, err := cached("program", key, func(folder string) error {
		args, err := packOptions(pack)
		if err != nil {
			return err
		}
		output, preludePath := filepath.Join(folder, settings.name), filepath.Join(folder, "Prelude.g.cs")
		if err := os.WriteFile(preludePath, []byte(prelude), 0o666); err != nil {
			return err
		}
		args = append(append(args, settings.options...), "-out:"+quoted(output+".dll"), pathMap(folder, "obj"))
		for _, file := range files {
			// The dot keeps csc from taking a file in the root folder for an option.
			args = append(args, quoted(filepath.Dir(file.path)+"/./"+filepath.Base(file.path)))
		}
		warnings, err := s.csc(ctx, append(args, quoted(preludePath))...)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, warningsFile), []byte(warnings), 0o666); err != nil {
			return err
		}
		if after, _ := readSources(paths); !slices.Equal(files, after) {
			return fmt.Errorf("%s changed while it was being compiled: build it again", strings.Join(paths, " or "))
		}
		if err := copyFiles(references, folder); err != nil {
			return err
		}
		return os.WriteFile(output+".runtimeconfig.json", []byte(runtimeConfig), 0o666)
	})
	return filepath.Join(folder, settings.name+".dll"), err
}

// references returns the assemblies that C# files may use besides the class library.
func (s *SDK) references(ctx context.Context) ([]string, error) {
	if s.HardwareSources == nil {
		return s.References, nil
	}
	hardware, err := s.Hardware(ctx)
	return append(slices.Clip(s.References), hardware), err
}

func readSources(paths []string) ([]sourceFile, error) {
	files := make([]sourceFile, len(paths))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		if strings.ContainsAny(absolute, `"*?`) {
			return nil, fmt.Errorf(`%s: the C# compiler cannot read a path with ", * or ? in it: rename it`, absolute)
		}
		files[i] = sourceFile{absolute, string(text)}
	}
	return files, nil
}

func (s *SDK) targetingPack() (string, error) {
	pack := newest(filepath.Join(s.Root, "packs", frameworkName+".Ref"), "ref/net10.0/System.Runtime.dll")
	if pack == "" {
		return "", fmt.Errorf("the SDK in %s has no reference assemblies for .NET 10: install its targeting pack", s.Root)
	}
	return pack, nil
}

// packOptions returns csc's options for a targeting pack's assemblies and source generators.
func packOptions(pack string) ([]string, error) {
	var options []string
	for _, kind := range []struct{ option, folder string }{{"-reference:", "ref/net10.0"}, {"-analyzer:", "analyzers/dotnet/cs"}} {
		paths, err := filesIn(filepath.Join(pack, kind.folder), ".dll")
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			options = append(options, kind.option+quoted(path))
		}
	}
	return options, nil
}
