package sdk

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Command prepares a run of the dotnet executable. It sends no telemetry, needs no ICU and leaves no MSBuild running.
func (s *SDK) Command(ctx context.Context, args ...string) *exec.Cmd {
	dotnet := filepath.Join(s.Root, "dotnet")
	cmd := exec.CommandContext(ctx, dotnet, args...)
	cmd.Env = append(os.Environ(), "DOTNET_ROOT="+s.Root, "DOTNET_HOST_PATH="+dotnet, "MSBUILDDISABLENODEREUSE=1",
		"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	return cmd
}

// A CompileError holds the messages of a C# compiler or build that failed.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

// buildSummary repeats the messages of dotnet build, which has no working option to leave it out.
var buildSummary = regexp.MustCompile(`(?ms)^Build (succeeded|FAILED)\..*|^Build failed\. Properties[^\n]*`)

// compileWith runs dotnet as a compiler, and returns its warnings. Its output goes
// to a file, since a pipe would stay open for as long as any server that it starts.
func (s *SDK) compileWith(ctx context.Context, args ...string) (warnings string, err error) {
	log, err := os.CreateTemp("", "redline-*.log")
	if err != nil {
		return "", err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	cmd := s.Command(ctx, args...)
	cmd.Stdout, cmd.Stderr = log, log
	err = cmd.Run()
	output, _ := os.ReadFile(log.Name())
	switch messages := strings.TrimSpace(buildSummary.ReplaceAllString(string(output), "")); {
	case err == nil:
		return messages, nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case messages != "":
		return "", &CompileError{shortenPaths(messages)}
	}
	return "", fmt.Errorf("%s failed: %w", cmd.Path, err)
}

// shortenPaths makes the paths that start a compiler's messages relative, if they are in the current folder.
func shortenPaths(messages string) string {
	folder, err := os.Getwd()
	if err != nil {
		return messages
	}
	return strings.ReplaceAll("\n"+messages, "\n"+folder+string(filepath.Separator), "\n")[1:]
}

// Roslyn returns the folder of the C# compiler's assemblies.
func (s *SDK) Roslyn() string { return filepath.Join(s.tools, "Roslyn", "bincore") }

// csc runs the C# compiler through its server, which is ten times as fast once
// it is warm, and which stops by itself when idle.
func (s *SDK) csc(ctx context.Context, args ...string) (warnings string, err error) {
	common := []string{
		filepath.Join(s.Roslyn(), "csc.dll"), "-shared", "-keepalive:120",
		"-nologo", "-noconfig", "-nostdlib", "-deterministic", "-utf8output", "-fullpaths",
	}
	return s.compileWith(ctx, append(common, args...)...)
}

// quoted protects a path from csc, which splits its arguments at commas and semicolons.
func quoted(path string) string { return `"` + path + `"` }

// pathMap makes csc record paths under folder as if they were under replacement.
func pathMap(folder, replacement string) string {
	return "-pathmap:" + quoted(strings.NewReplacer(",", ",,", "=", "==").Replace(folder)+"="+replacement)
}
