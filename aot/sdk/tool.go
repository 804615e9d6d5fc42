package sdk

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// A Tool is a C# program that asks the build machine's .NET for facts.
type Tool struct {
	Source string
	Args   []string
	// ICU runs it with cultures, which needs that library.
	ICU bool
	// Convert turns its output into what is kept. Revision changes whenever Convert gives other bytes.
	Convert  func(output []byte) ([]byte, error)
	Revision string
}

// RunTool returns the converted output of a tool. It runs the tool only if the cache lacks that.
func (s *SDK) RunTool(ctx context.Context, tool Tool) ([]byte, error) {
	key := append([]string{s.Framework, tool.Source, tool.Revision, strconv.FormatBool(tool.ICU)}, tool.Args...)
	folder, err := cached("facts", key, func(folder string) error {
		source, err := cached("tool", []string{tool.Source}, func(folder string) error {
			return os.WriteFile(filepath.Join(folder, "tool.cs"), []byte(tool.Source), 0o666)
		})
		if err != nil {
			return err
		}
		assembly, err := s.Compile(ctx, []string{filepath.Join(source, "tool.cs")}, Release)
		if err != nil {
			return err
		}
		var messages bytes.Buffer
		cmd := s.Command(ctx, append([]string{"exec", assembly}, tool.Args...)...)
		cmd.Env = append(cmd.Env, "LC_ALL=C", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="+strconv.FormatBool(!tool.ICU))
		cmd.Stderr = &messages
		output, err := cmd.Output()
		if err != nil {
			first, _, _ := bytes.Cut(messages.Bytes(), []byte("   at "))
			return fmt.Errorf("dotnet: %w: %s", err, bytes.TrimSpace(first))
		}
		if output, err = tool.Convert(output); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, "facts"), output, 0o666)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(folder, "facts"))
}
