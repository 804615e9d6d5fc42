package sdk

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// fileTargets gives a C# file that MSBuild compiles what Compile gives one.
const fileTargets = `<Project>
  <PropertyGroup Condition="'$(FileBasedProgram)' == 'true'">
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
  </PropertyGroup>
  <ItemGroup Condition="'$(FileBasedProgram)' == 'true'">
    <Reference Include="$(MSBuildThisFileDirectory)*.dll" />
    <RuntimeHostConfigurationOption Include="Redline.Cultures" Value="$(RedlineCultures)" Condition="'$(RedlineCultures)' != ''" />
    <RuntimeHostConfigurationOption Include="Redline.TimeZones" Value="$(RedlineTimeZones)" Condition="'$(RedlineTimeZones)' != ''" />
  </ItemGroup>
</Project>
`

// loadFileAsProject has dotnet build a C# file, for directives such as #:package and #:project.
func (s *SDK) loadFileAsProject(ctx context.Context, path string, configuration Configuration) (*Program, error) {
	references, err := s.references(ctx)
	if err != nil {
		return nil, err
	}
	const name = "redline.targets"
	folder, err := cached("targets", append([]string{fileTargets}, references...), func(folder string) error {
		if err := copyFiles(references, folder); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), []byte(fileTargets), 0o666)
	})
	if err != nil {
		return nil, err
	}
	args, err := buildArguments(path, configuration)
	if err != nil {
		return nil, err
	}
	targets := strings.NewReplacer("%", "%25", ",", "%2C", ";", "%3B").Replace(filepath.Join(folder, name))
	// Publishing ahead of time is on by default, and would download a compiler that is never used.
	args = append(args, "-property:PublishAot=false", "-property:CustomAfterMicrosoftCommonTargets="+targets)
	warnings, err := s.compileWith(ctx, args...)
	if err != nil {
		return nil, err
	}
	built, err := s.msbuild(ctx, append(args, "--getTargetResult:"+contentTarget))
	if err != nil {
		return nil, err
	}
	built.warnings = warnings
	return s.resolveBuilt(built)
}
