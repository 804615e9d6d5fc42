package sdk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/redline/redline/aot/metadata"
)

// The names of the assemblies that korlib's C# compiles to.
const (
	RuntimeName  = "Redline.Runtime"
	HardwareName = "Redline.Hardware"
)

// Runtime compiles the C# files in sources, the tree of korlib/managed, and
// returns the assembly's path.
//
// They see the private members of the core library, and of each framework
// assembly on a line of references.txt. A line "Alias=Name" puts the assembly
// behind an extern alias, for one whose internal types clash with another's.
func (s *SDK) Runtime(ctx context.Context, sources fs.FS) (string, error) {
	const referenceList = "references.txt"
	list, err := fs.ReadFile(sources, referenceList)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	core, err := metadata.Open(filepath.Join(s.Framework, coreLibrary+".dll"))
	if err != nil {
		return "", err
	}
	key := []string{s.Framework, fmt.Sprint(core.ModuleVersionID()), string(list)}
	return s.library(ctx, RuntimeName, "korlib/managed", sources, key, func(string) ([]string, error) {
		return s.runtimeReferences(string(list))
	})
}

// Hardware compiles HardwareSources and returns the assembly's path. Its XML documentation lies beside it.
func (s *SDK) Hardware(ctx context.Context) (string, error) {
	pack, err := s.targetingPack()
	if err != nil {
		return "", err
	}
	return s.library(ctx, HardwareName, "korlib/hardware", s.HardwareSources, []string{pack}, func(output string) ([]string, error) {
		options, err := packOptions(pack)
		return append(options, "-doc:"+quoted(output+".xml")), err
	})
}

// CopyHardware puts the Hardware assembly and its documentation in folder.
func (s *SDK) CopyHardware(ctx context.Context, folder string) error {
	assembly, err := s.Hardware(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return copyFiles([]string{assembly, strings.TrimSuffix(assembly, ".dll") + ".xml"}, folder)
}

// library compiles the C# files in sources, which messages place in the folder
// home. options gives csc's references, for an output path without its extension.
func (s *SDK) library(ctx context.Context, name, home string, sources fs.FS, key []string,
	options func(output string) ([]string, error)) (string, error) {
	args := []string{"-target:library", "-optimize", "-unsafe", "-nullable:enable", "-warnaserror", "-debug-"}
	key = append(append(key, s.tools), args...)
	var files []string
	err := fs.WalkDir(sources, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".cs" {
			return err
		}
		text, err := fs.ReadFile(sources, file)
		files, key = append(files, file), append(key, file, string(text))
		return err
	})
	if err != nil {
		return "", err
	}

	folder, err := cached(name, key, func(folder string) error {
		output, tree := filepath.Join(folder, name), filepath.Join(folder, "sources")
		references, err := options(output)
		if err != nil {
			return err
		}
		if err := os.CopyFS(tree, sources); err != nil {
			return err
		}
		defer os.RemoveAll(tree)
		args = append(args, "-out:"+quoted(output+".dll"), pathMap(tree, home))
		for _, file := range files {
			args = append(args, quoted(filepath.Join(tree, file)))
		}
		_, err = s.csc(ctx, append(args, references...)...)
		if failure, ok := errors.AsType[*CompileError](err); ok {
			failure.Output = strings.ReplaceAll(failure.Output, tree, home)
		}
		return err
	})
	return filepath.Join(folder, name+".dll"), err
}

// runtimeReferences returns csc's options for the whole framework, with the listed assemblies made public.
func (s *SDK) runtimeReferences(list string) ([]string, error) {
	aliases := map[string]string{coreLibrary: ""}
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line != "" {
			split := strings.Index(line, "=") + 1
			aliases[line[split:]] = line[:split]
			if !isFile(filepath.Join(s.Framework, line[split:]+".dll")) {
				return nil, fmt.Errorf("the runtime needs %s.dll, which is not in %s", line[split:], s.Framework)
			}
		}
	}
	assemblies, err := filesIn(s.Framework, ".dll")
	if err != nil {
		return nil, err
	}
	var options []string
	for _, assembly := range assemblies {
		alias, listed := aliases[stem(assembly)]
		if listed {
			if assembly, err = publicized(assembly); err != nil {
				return nil, err
			}
		}
		options = append(options, "-reference:"+alias+quoted(assembly))
	}
	return options, nil
}

func publicized(assembly string) (string, error) {
	// revision changes whenever metadata.Publicize gives other bytes.
	const revision = "1"
	file, err := metadata.Open(assembly)
	if err != nil {
		return "", err
	}
	name := filepath.Base(assembly)
	folder, err := cached("public", []string{revision, assembly, fmt.Sprint(file.ModuleVersionID())}, func(folder string) error {
		data, err := file.Publicize()
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), data, 0o666)
	})
	return filepath.Join(folder, name), err
}
