package tests

import (
	"encoding/xml"
	"io/fs"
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
	for source, library := range map[string]string{
		"command_line.cs": "System.CommandLine.dll",
		"hashing.cs":      "System.IO.Hashing.dll",
		"humanized.cs":    "Humanizer.dll",
		"newtonsoft.cs":   "Newtonsoft.Json.dll",
		"printing.fs":     "FSharp.Core.dll",
		"versioning.cs":   "NuGet.Versioning.dll",
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			assembly := sdktest.Load(t, projectFor(t, source, findInSDK(t, library))).Main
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

// findInSDK returns the first copy of a library that is not for .NET Framework.
func findInSDK(t *testing.T, name string) (found string) {
	err := filepath.WalkDir(filepath.Join(sdktest.Find(t).Root, "sdk"), func(path string, entry fs.DirEntry, err error) error {
		switch folder := strings.ToLower(filepath.Base(path)); {
		case err != nil:
			return err
		case entry.IsDir() && (strings.HasPrefix(folder, "net4") || strings.HasSuffix(folder, "netframework")):
			return fs.SkipDir
		case entry.Name() == name:
			found = path
			return fs.SkipAll
		}
		return nil
	})
	if found == "" {
		t.Fatalf("the SDK has no %s (error %v)", name, err)
	}
	return found
}

// projectFor writes a project of one source file and one library, which builds offline.
func projectFor(t *testing.T, source, library string) string {
	escape := func(path string) string {
		absolute, err := filepath.Abs(path)
		var text strings.Builder
		if err != nil || xml.EscapeText(&text, []byte(absolute)) != nil {
			t.Fatalf("cannot name %s in a project (error %v)", path, err)
		}
		return text.String()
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
    <Reference Include="` + escape(library) + `" />
  </ItemGroup>
</Project>`,
	} {
		writeFile(t, path, []byte(text))
	}
	return project
}
