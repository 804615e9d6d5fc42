package sdk

import (
	"context"
	"encoding/json"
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

// buildProject runs dotnet build and returns the path of the assembly.
func (s *SDK) buildProject(ctx context.Context, project string, configuration Configuration) (string, error) {
	absolute, err := filepath.Abs(project)
	if err != nil {
		return "", err
	}
	args := []string{"build", absolute, "--configuration", string(configuration), "--disable-build-servers"}
	built, err := s.msbuild(ctx, append(args, "-target:Build"))
	if err != nil || built.TargetPath != "" {
		return built.TargetPath, err
	}

	// A project for several frameworks has an output for each. Take the newest that can run.
	for major := dotnetMajor; major >= 5; major-- {
		framework := fmt.Sprintf("net%d.0", major)
		if slices.Contains(strings.Fields(strings.ReplaceAll(built.TargetFrameworks, ";", " ")), framework) {
			built, err = s.msbuild(ctx, append(args, "--framework", framework))
			return built.TargetPath, err
		}
	}
	return "", fmt.Errorf("%s targets %q: add net10.0 to its TargetFrameworks", project, built.TargetFrameworks)
}

type projectProperties struct{ TargetPath, TargetFrameworks string }

func (s *SDK) msbuild(ctx context.Context, args []string) (projectProperties, error) {
	var result struct{ Properties projectProperties }
	scratch, err := os.MkdirTemp("", "redline-")
	if err != nil {
		return result.Properties, err
	}
	defer os.RemoveAll(scratch)
	resultPath := filepath.Join(scratch, "result.json")
	args = append(args, "-getProperty:TargetPath,TargetFrameworks", "-getResultOutputFile:"+resultPath)
	if err := s.runTool(ctx, args...); err != nil {
		return result.Properties, err
	}
	data, err := os.ReadFile(resultPath)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	return result.Properties, err
}
