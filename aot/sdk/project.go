package sdk

import (
	"context"
	"fmt"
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
		return "", fmt.Errorf("%s holds no project file: name a project, an assembly or .cs files", folder)
	case len(projects) > 1:
		return "", fmt.Errorf("%s holds several projects: name one of %s", folder, strings.Join(projects, ", "))
	}
	return projects[0], nil
}

// loadProject runs dotnet build and resolves what it made.
func (s *SDK) loadProject(ctx context.Context, project string, configuration Configuration) (*Program, error) {
	absolute, err := filepath.Abs(project)
	if err != nil {
		return nil, err
	}
	args := []string{"build", absolute, "--configuration", string(configuration), "--disable-build-servers"}
	evaluated, err := s.msbuild(ctx, args) // with no target, nothing is built
	if err != nil {
		return nil, err
	}
	if frameworks := evaluated.Properties.TargetFrameworks; evaluated.Properties.TargetPath == "" {
		framework := newestFramework(frameworks)
		if framework == "" {
			return nil, fmt.Errorf("%s targets %q: add net10.0 to its TargetFrameworks", project, frameworks)
		}
		args = append(args, "--framework", framework)
	}
	built, err := s.msbuild(ctx, append(args, "-target:Build", "-getTargetResult:"+contentTarget))
	if err != nil {
		return nil, err
	}
	program, err := s.Resolve(built.Properties.TargetPath)
	if err != nil {
		return nil, err
	}
	program.Content = make(map[string]string)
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
	if err := s.runTool(ctx, append(args, "-getProperty:TargetPath,TargetFrameworks", "-getResultOutputFile:"+resultPath)...); err != nil {
		return result, err
	}
	_, err = readJSON(resultPath, &result)
	return result, err
}
