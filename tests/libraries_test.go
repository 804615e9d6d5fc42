package tests

import (
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/sdk/sdktest"
)

// TestLibraries runs programs that use libraries which come with the SDK. Their
// versions vary, so dotnet gives the expected output afresh.
func TestLibraries(t *testing.T) {
	t.Parallel()
	const extensions = "Microsoft.Extensions."
	for source, libraries := range map[string][]string{
		"command_line.cs": {"System.CommandLine"},
		"hashing.cs":      {"System.IO.Hashing"},
		"humanized.cs":    {"Humanizer"},
		"injection.cs": {
			extensions + "Logging", extensions + "Logging.Abstractions", extensions + "Options", extensions + "Primitives",
			extensions + "DependencyInjection", extensions + "DependencyInjection.Abstractions",
		},
		"newtonsoft.cs": {"Newtonsoft.Json"},
		"printing.fs":   {"FSharp.Core"},
		"versioning.cs": {"NuGet.Versioning"},
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			assembly := sdktest.Load(t, projectFor(t, source, findInSDK(t, libraries))).Main
			expected := filepath.Join(t.TempDir(), "out")
			recordOutput(t, assembly, expected, machine{icu: true})
			want := string(readFile(t, expected))
			if !strings.HasSuffix(want, "\nexit 0\n") {
				t.Fatalf("under dotnet it gives %q", want)
			}
			checkCase(t, redline.BuildOptions{Inputs: []string{assembly}, Target: aot.PC}, want, machine{})
		})
	}
}

// findInSDK returns the paths of libraries, from the first folder that has them all and is not for .NET Framework.
func findInSDK(t *testing.T, names []string) (found []string) {
	err := filepath.WalkDir(filepath.Join(sdktest.Find(t).Root, "sdk"), func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := strings.ToLower(entry.Name()); strings.HasPrefix(name, "net4") || strings.HasSuffix(name, "netframework") {
			return fs.SkipDir
		}
		var paths []string
		for _, name := range names {
			path := filepath.Join(folder, name+".dll")
			if _, err := os.Stat(path); err != nil {
				return nil
			}
			paths = append(paths, path)
		}
		found = paths
		return fs.SkipAll
	})
	if found == nil {
		t.Fatalf("the SDK has no folder with %v (error %v)", names, err)
	}
	return found
}

// projectFor writes a project of one source file and its libraries, which builds offline.
func projectFor(t *testing.T, source string, libraries []string) string {
	escape := func(path string) string {
		absolute, err := filepath.Abs(path)
		var text strings.Builder
		if err != nil || xml.EscapeText(&text, []byte(absolute)) != nil {
			t.Fatalf("cannot name %s in a project (error %v)", path, err)
		}
		return text.String()
	}
	references := ""
	for _, library := range libraries {
		references += `<Reference Include="` + escape(library) + `" />`
	}
	folder := t.TempDir()
	project := filepath.Join(folder, source+"proj")
	for path, text := range map[string]string{
		filepath.Join(folder, "nuget.config"): `<configuration><packageSources><clear /></packageSources></configuration>`,
		project: `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <DisableImplicitFSharpCoreReference>true</DisableImplicitFSharpCoreReference>
    <SatelliteResourceLanguages>en</SatelliteResourceLanguages>
  </PropertyGroup>
  <ItemGroup>
    <Compile Include="` + escape(filepath.Join("testdata", "libraries", source)) + `" />
    ` + references + `
  </ItemGroup>
</Project>`,
	} {
		writeFile(t, path, []byte(text))
	}
	return project
}
