package redline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

const projectTemplate = `<Project Sdk="Microsoft.NET.Sdk">

  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
  </PropertyGroup>

  <ItemGroup>
    <Reference Include="Redline.Hardware" HintPath="lib/Redline.Hardware.dll" />
  </ItemGroup>

</Project>
`

const programTemplate = `using Redline.Hardware;

Console.WriteLine("Hello from bare metal!");

foreach (PciDevice device in PciDevice.Enumerate())
    Console.WriteLine($"PCI device {device.VendorId:x4}:{device.DeviceId:x4}");
`

// NewProject makes a C# project that refers to its own copy of Redline.Hardware.
// The folder must be new or empty.
func NewProject(ctx context.Context, folder string) error {
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", folder)
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	dotnet, err := findSDK()
	if err != nil {
		return err
	}
	if err := dotnet.CopyHardware(ctx, filepath.Join(folder, "lib")); err != nil {
		return err
	}
	for name, text := range map[string]string{
		filepath.Base(absolute) + ".csproj": projectTemplate, "Program.cs": programTemplate, ".gitignore": "bin/\nobj/\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
