package sdk_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/aot/sdk/sdktest"
)

type files map[string]string

// write makes a folder of files, with a name that csc would misread unquoted.
func write(t *testing.T, contents files) string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range contents {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	folder := filepath.Join(t.TempDir(), "a b,c=d")
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestFindTakesTheNewestNet10(t *testing.T) {
	const shared = "shared/Microsoft.NETCore.App/"
	root := write(t, files{
		"sdk/10.0.100/dotnet.dll": "", shared + "10.0.9/System.Private.CoreLib.dll": "",
		shared + "10.0.10/System.Private.CoreLib.dll": "", shared + "10.0.10-rc.1/System.Private.CoreLib.dll": "",
		shared + "11.0.20/System.Private.CoreLib.dll": "", shared + "10.0.11/uninstalled": "",
	})
	t.Setenv("DOTNET_ROOT", root)
	s, err := sdk.Find()
	if err != nil || s.Root != root || filepath.Base(s.Framework) != "10.0.10" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestFrameworkOfAnotherHostIsRefused(t *testing.T) {
	s := sdktest.Find(t)
	const name = "System.Private.CoreLib.dll"
	core := read(t, filepath.Join(s.Framework, name))
	machineAt := strings.Index(core, "PE\x00\x00") + 4
	for host, machine := range map[string]uint16{"Linux on Arm": 0xAA64 ^ 0x7B79, "macOS": 0x8664 ^ 0x4644, "Windows": 0x8664} {
		foreign := core[:machineAt] + string(binary.LittleEndian.AppendUint16(nil, machine)) + core[machineAt+2:]
		if host == "Windows" {
			foreign = strings.ReplaceAll(foreign, "libSystem.Native", "api-ms-win-core.")
		}
		wantError(t, s.UseFramework(write(t, files{name: foreign})), "for another processor or system: give --framework")
	}
}

func TestCompile(t *testing.T) {
	const configuration = "#if DEBUG\nConsole.Write(1);\n#elif NET8_0_OR_GREATER\nConsole.Write(2);\n#endif\n"
	s := sdktest.Find(t)
	for _, test := range []struct {
		name, source, output, failure string
		debug                         bool
	}{
		{name: "release", source: configuration, output: "2"},
		{name: "debug", source: configuration, output: "1", debug: true},
		{name: "shebang and unsafe", source: "#!/bin/false\nunsafe { Console.Write(sizeof(nint)); }", output: "8"},
		{name: "generator", output: "True", source: `using System.Text.RegularExpressions;
			Console.Write(R.Digits().IsMatch("1")); partial class R { [GeneratedRegex(@"\d")] public static partial Regex Digits(); }`},
		{name: "properties", output: "2", source: "\uFEFF// note\r\n#:sdk Microsoft.NET.Sdk\r\n#:property DefineConstants=$(DefineConstants);X\r\n" +
			"#if X\r\nConsole.Write(2);\r\n#endif\r\n"},
		{name: "directive in a string", source: "Console.Write(@\"\n#:package x\");", output: "\n#:package x"},
		{name: "no usings", source: "#:property ImplicitUsings=disable\nConsole.Write(1);", failure: "error CS0103"},
		{name: "package", source: "/* a\n*/\n#:package Humanizer@2\nreturn;", failure: `app.cs(3): "#:package Humanizer@2" works only in a program of one file`},
		{name: "other SDK", source: "#:sdk Microsoft.NET.Sdk.Web\nreturn;", failure: "Microsoft.NET.Sdk.Web"},
	} {
		t.Run(test.name, func(t *testing.T) {
			mode := sdk.Release
			if test.debug {
				mode = sdk.Debug
			}
			assembly, err := s.Compile(t.Context(), []string{filepath.Join(write(t, files{"app.cs": test.source}), "app.cs")}, mode)
			if test.failure != "" {
				wantError(t, err, test.failure)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if output, err := s.Command(t.Context(), assembly).Output(); err != nil || string(output) != test.output {
				t.Errorf("got %q, %v; want %q", output, err, test.output)
			}
		})
	}
}

func TestCacheIsSharedAndFollowsContent(t *testing.T) {
	s := sdktest.Find(t)
	source := filepath.Join(write(t, files{"app.cs": "return 1;"}), "app.cs")
	compile := func() (string, error) { return s.Compile(t.Context(), []string{source}, sdk.Release) }

	var racers errgroup.Group
	var paths [3]string
	for i := range paths {
		racers.Go(func() (err error) { paths[i], err = compile(); return err })
	}
	if err := racers.Wait(); err != nil || paths[0] != paths[1] || paths[1] != paths[2] {
		t.Fatalf("concurrent builds gave %q, %v", paths, err)
	}

	t.Setenv("XDG_CACHE_HOME", filepath.Join(write(t, files{"empty": ""}), "cache"))
	if again, err := compile(); err != nil || read(t, again) != read(t, paths[0]) {
		t.Errorf("another cache gave other bytes (error %v)", err)
	}
	damaged, _ := compile()
	if err := os.Truncate(damaged, 100); err != nil {
		t.Fatal(err)
	}
	if mended, err := compile(); err != nil || read(t, mended) != read(t, paths[0]) {
		t.Errorf("a damaged entry was kept (error %v)", err)
	}
	if err := os.WriteFile(source, []byte("return 2;"), 0o666); err != nil {
		t.Fatal(err)
	}
	if edited, err := compile(); err != nil || read(t, edited) == read(t, paths[0]) {
		t.Errorf("an edit gave the same bytes (error %v)", err)
	}
}

func TestRuntimeSeesPrivateMembers(t *testing.T) {
	s := sdktest.Find(t)
	_, err := s.Runtime(t.Context(), fstest.MapFS{
		"references.txt": {Data: []byte("Terminal=System.Console\n")},
		"Folder/A.cs": {Data: []byte(`extern alias Terminal; static class A { static object? F(System.Exception e) =>
			e._message ?? Terminal::System.SR.InvalidOperation_ConsoleKeyAvailableOnFile ?? (object?)System.AppContext.FirstChanceException; }`)},
	})
	if err != nil {
		t.Error(err)
	}
	_, err = s.Runtime(t.Context(), fstest.MapFS{"A.cs": {Data: []byte("class A { string s = null; }")}})
	wantError(t, err, "korlib/managed/A.cs(1,22): error CS8625")
}

func TestResolve(t *testing.T) {
	s := sdktest.Find(t)
	app := read(t, sdktest.Load(t, "../../examples/hello.cs").Main)
	resolve := func(contents files) (string, *sdk.Program, error) {
		contents["hello.dll"] = app
		folder := write(t, contents)
		program, err := s.Resolve(filepath.Join(folder, "hello.dll"))
		return folder, program, err
	}

	folder, program, err := resolve(files{
		"hello.deps.json": `{"runtimeTarget": {"name": "t"}, "targets": {"t": {
			"Plain/1": {"runtime": {"lib/net8.0/Plain.dll": {}, "lib/net8.0/Absent.dll": {}, "lib/System.Text.Json.dll": {}}},
			"Native/1": {"runtime": {"lib/Native.dll": {}}, "runtimeTargets": {
				"runtimes/win/lib/Native.dll": {"rid": "win", "assetType": "runtime"},
				"runtimes/unix/lib/Native.dll": {"rid": "unix", "assetType": "runtime"},
				"runtimes/linux/lib/Native.dll": {"rid": "linux", "assetType": "runtime"},
				"runtimes/linux-x64/native/n.so": {"rid": "linux-x64", "assetType": "native"}}}}}}`,
		"hello.runtimeconfig.json": "\uFEFF" + `{"runtimeOptions": { // comment
			"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}, "configProperties": {"a": true, "b": 12, "c": "text"}}}`,
		"Plain.dll": "", "Unlisted.dll": "", "Native.dll": "", "runtimes/unix/lib/Native.dll": "", "runtimes/linux/lib/Native.dll": "",
		"System.Text.Json.dll": app, // version 1.0, so older than the framework's
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"Plain": folder + "/Plain.dll", "Native": folder + "/runtimes/linux/lib/Native.dll", "Absent": "", "Unlisted": "",
		"System.Text.Json": s.Framework + "/System.Text.Json.dll",
	} {
		if got := program.Assemblies[name]; got != want {
			t.Errorf("%s resolves to %q, want %q", name, got, want)
		}
	}
	if p := program.Properties; p["a"] != "true" || p["b"] != "12" || p["c"] != "text" {
		t.Errorf("properties: %v", p)
	}

	if folder, program, err = resolve(files{"Unlisted.dll": ""}); err != nil || program.Assemblies["Unlisted"] != folder+"/Unlisted.dll" {
		t.Errorf("with no deps.json, the folder's assemblies are not found (error %v)", err)
	}
	for config, want := range map[string]string{
		`{"runtimeOptions": {"frameworks": [{"name": "Microsoft.AspNetCore.App", "version": "10.0.0"}]}}`: "Microsoft.AspNetCore.App",
		`{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "11.0.0"}}}`:       "is for .NET 11",
		`{"runtimeOptions": `: "hello.runtimeconfig.json is damaged",
	} {
		_, _, err := resolve(files{"hello.runtimeconfig.json": config})
		wantError(t, err, want)
	}
}

func TestNewerAssemblyIsRefused(t *testing.T) {
	source := filepath.Join(write(t, files{"new.il": `.assembly extern System.Runtime { .ver 11:0:0:0 }
		.assembly future {} .method static void Main() { .entrypoint ret }`}), "new.il")
	_, err := sdktest.Find(t).Resolve(sdktest.Assemble(t, source, filepath.Join(t.TempDir(), "future.dll")))
	wantError(t, err, "future.dll is for .NET 11")
}

func TestProjectFolder(t *testing.T) {
	folder := write(t, files{"Program.cs": "return 3;", "tool.csproj": `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
		<OutputType>Exe</OutputType><TargetFrameworks>net10.0</TargetFrameworks><DebugType>embedded</DebugType>
		<InvariantGlobalization>true</InvariantGlobalization></PropertyGroup>
		<ItemGroup><None Update="data/*" CopyToOutputDirectory="Always" /></ItemGroup></Project>`, "data/x.txt": "", "private.txt": ""})
	program, err := sdktest.Find(t).Load(t.Context(), []string{folder}, sdk.Release)
	if err != nil {
		t.Fatal(err)
	}
	if program.Main != folder+"/bin/Release/net10.0/tool.dll" || program.Properties["System.Globalization.Invariant"] != "true" {
		t.Errorf("got %s with %v", program.Main, program.Properties)
	}
	if len(program.Content) != 1 || program.Content["data/x.txt"] != folder+"/data/x.txt" {
		t.Errorf("content: %v", program.Content)
	}
	file, err := metadata.Open(program.Main)
	if err != nil {
		t.Fatal(err)
	}
	if source, line := file.OpenPDB().Lines(file.EntryPoint()).At(0); source != folder+"/Program.cs" || line != 1 {
		t.Errorf("the embedded PDB gives %s:%d", source, line)
	}
}
