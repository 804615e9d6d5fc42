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
}

// RunTool returns the output of a tool.
func (s *SDK) RunTool(ctx context.Context, tool Tool) ([]byte, error) {
	source, err := cached("tool", []string{tool.Source}, func(folder string) error {
		return os.WriteFile(filepath.Join(folder, "tool.cs"), []byte(tool.Source), 0o666)
	})
	if err != nil {
		return nil, err
	}
	assembly, err := s.Compile(ctx, []string{filepath.Join(source, "tool.cs")}, Release)
	if err != nil {
		return nil, err
	}
	var messages bytes.Buffer
	cmd := s.Command(ctx, append([]string{"exec", assembly}, tool.Args...)...)
	cmd.Env = append(cmd.Env, "LC_ALL=C", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="+strconv.FormatBool(!tool.ICU))
	cmd.Stderr = &messages
	output, err := cmd.Output()
	if err != nil {
		first, _, _ := bytes.Cut(messages.Bytes(), []byte("   at "))
		return nil, fmt.Errorf("dotnet: %w: %s", err, bytes.TrimSpace(first))
	}
	return output, nil
}

// Remember returns what produce does, from the cache if that has it. The key holds all that affects the result, but for the framework.
func (s *SDK) Remember(key []string, produce func() ([]byte, error)) ([]byte, error) {
	folder, err := cached("facts", append([]string{s.Framework}, key...), func(folder string) error {
		facts, err := produce()
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, "facts"), facts, 0o666)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(folder, "facts"))
}
