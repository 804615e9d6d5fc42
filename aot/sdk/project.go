package sdk

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func projectExtensions() []string { return []string{".csproj", ".fsproj", ".vbproj"} }

// projectIn returns the one project file in folder.
func projectIn(folder string) (string, error) {
	projects, err := filesIn(folder, projectExtensions()...)
	switch {
	case err != nil:
		return "", err
	case len(projects) == 0:
		return "", fmt.Errorf("%s holds no project file: %s", folder, suggestProjects(folder))
	case len(projects) > 1:
		return "", fmt.Errorf("%s holds several projects: name one of %s", folder, strings.Join(projects, ", "))
	}
	return projects[0], nil
}

// suggestProjects says what to name instead of a solution or its folder.
func suggestProjects(folder string) string {
	var projects []string
	for _, pattern := range []string{"*.??proj", "*/*.??proj", "*/*/*.??proj"} {
		matches, _ := fs.Glob(os.DirFS(folder), pattern)
		for _, match := range matches {
			projects = append(projects, filepath.Join(folder, match))
		}
	}
	if projects == nil {
		return "name a project, an assembly or .cs files"
	}
	return "name the program's project, one of " + strings.Join(projects, ", ")
}

func buildArguments(path string, configuration Configuration) ([]string, error) {
	absolute, err := filepath.Abs(path)
	return []string{"build", absolute, "--configuration", string(configuration), "--verbosity", "quiet"}, err
}

// loadProject runs dotnet build and resolves what it made.
func (s *SDK) loadProject(ctx context.Context, project string, configuration Configuration) (*Program, error) {
	args, err := buildArguments(project, configuration)
	if err != nil {
		return nil, err
	}
	// With no target, nothing is built and no error is explained. The build will meet the same one.
	evaluated, _ := s.msbuild(ctx, args)
	if frameworks := evaluated.Properties.TargetFrameworks; evaluated.Properties.TargetPath == "" && frameworks != "" {
		framework := newestFramework(frameworks)
		if framework == "" {
			return nil, fmt.Errorf("%s targets %q: add net10.0 to its TargetFrameworks", project, frameworks)
		}
		args = append(args, "--framework", framework)
	}
	built, err := s.msbuild(ctx, append(args, "-target:Build", "--getTargetResult:"+contentTarget))
	if err != nil {
		return nil, err
	}
	return s.resolveBuilt(built)
}

func (s *SDK) resolveBuilt(built buildResult) (*Program, error) {
	program, err := s.Resolve(built.Properties.TargetPath)
	if err != nil {
		return nil, err
	}
	program.Warnings, program.Content = shortenPaths(built.warnings), make(map[string]string)
	for _, item := range built.TargetResults[contentTarget].Items {
		forHost := filepath.Base(item.FullPath) == "apphost" ||
			strings.HasSuffix(item.TargetPath, ".deps.json") || strings.HasSuffix(item.TargetPath, ".runtimeconfig.json")
		if name := filepath.Clean(strings.ReplaceAll(item.TargetPath, `\`, "/")); !forHost && filepath.IsLocal(name) {
			program.Content[name] = item.FullPath
		}
	}
	return program, nil
}

// newestFramework returns the newest in a TargetFrameworks list that Redline runs, or "".
func newestFramework(list string) string {
	frameworks := strings.Fields(strings.ReplaceAll(list, ";", " "))
	for major := dotnetMajor; major >= 5; major-- {
		if framework := fmt.Sprintf("net%d.0", major); slices.Contains(frameworks, framework) {
			return framework
		}
	}
	return ""
}

// contentTarget is the MSBuild target that lists the files to be copied beside the assembly.
const contentTarget = "GetCopyToOutputDirectoryItems"

type buildResult struct {
	warnings      string
	Properties    struct{ TargetPath, TargetFrameworks string }
	TargetResults map[string]struct {
		Items []struct{ FullPath, TargetPath string }
	}
}

func (s *SDK) msbuild(ctx context.Context, args []string) (result buildResult, err error) {
	scratch, err := os.MkdirTemp("", "redline-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(scratch)
	resultPath := filepath.Join(scratch, "result.json")
	args = append(args, "--getProperty:TargetPath,TargetFrameworks", "--getResultOutputFile:"+resultPath)
	if result.warnings, err = s.compileWith(ctx, args...); err != nil {
		return result, err
	}
	_, err = readJSON(resultPath, &result)
	return result, err
}
