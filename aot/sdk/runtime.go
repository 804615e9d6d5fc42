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

// RuntimeName is the name of the assembly that korlib/managed compiles to.
const RuntimeName = "Redline.Runtime"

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
	args := []string{"-target:library", "-optimize", "-unsafe", "-nullable:enable", "-warnaserror", "-debug-"}
	key := append([]string{s.tools, s.Framework, fmt.Sprint(core.ModuleVersionID()), string(list)}, args...)

	var files []sourceFile
	err = fs.WalkDir(sources, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".cs" {
			return err
		}
		text, err := fs.ReadFile(sources, name)
		files = append(files, sourceFile{name, string(text)})
		key = append(key, name, string(text))
		return err
	})
	if err != nil {
		return "", err
	}

	folder, err := cached("runtime", key, func(folder string) error {
		references, err := s.runtimeReferences(string(list))
		if err != nil {
			return err
		}
		tree := filepath.Join(folder, "sources")
		if err := os.CopyFS(tree, sources); err != nil {
			return err
		}
		defer os.RemoveAll(tree)
		args = append(args, "-out:"+quoted(filepath.Join(folder, RuntimeName+".dll")), pathMap(tree, "korlib/managed"))
		for _, file := range files {
			args = append(args, quoted(filepath.Join(tree, file.path)))
		}
		err = s.csc(ctx, append(args, references...)...)
		if failure, ok := errors.AsType[*CompileError](err); ok {
			failure.Output = strings.ReplaceAll(failure.Output, tree, "korlib/managed")
		}
		return err
	})
	return filepath.Join(folder, RuntimeName+".dll"), err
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
