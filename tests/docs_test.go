package tests

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/qemu"
)

const ourPrograms = `(?:bin/)?redline |scripts/[a-z]+\b|examples/\w+/run\b|go (?:test|install|run|build|generate) `

var (
	// A command is in backquotes, or on a line of a code block. Other programs count only there.
	shownCommand = regexp.MustCompile("(?m)`((?:" + ourPrograms + ")[^`]*)`" +
		`|^(?:    |\$ )?((?:[A-Z_]+=\S* )*(?:` + ourPrograms + `|(?:qemu-\S+|gdb|dotnet|perf|sudo|tar|git|dd|cd|source|export) )(?:.*\\\n)*.*)$`)
	gdbCommand = regexp.MustCompile(`(?m)^ *\(gdb\) (.*)`)
	// A synopsis has placeholders, or only names a command.
	synopsis = regexp.MustCompile(`\b(INPUT|DIR|GROUP)\b|^(redline|scripts/).*(\[|\w\|\w)|^redline( (build|run|new|inspect( \w+)?))( -\S+)*$|^scripts/\w+( ARGS)?$`)
)

// standIns change the commands that cannot run as they are shown. The first that matches applies.
var standIns = []struct{ why, pattern, replacement string }{
	{"it runs this test", `^scripts/test\b.*`, "bash -n scripts/test"},
	{"it builds all of Roslyn", `^examples/roslyn/run.*`, "bash -n examples/roslyn/run"},
	{"it takes minutes", `^scripts/bench( .*)?`, "scripts/bench -h >/dev/null"},
	{"the suite runs its seeds", `^go test (\S+) -fuzz (\w+).*`, "go test -vet=off $1 -list $2 | grep ^Fuzz"},
	{"the suite runs these tests too", `^(go test .*?)(-run '?([^/ ']+)[^ ]*)(.*)`, "$1 -vet=off -list '$3' $2$4 | grep ^Test"},
	{"the suite runs these tests too", `^go test (.*)`, "go test -vet=off -list . $1 | grep ^Test"},
	{"the page takes the image for granted", `^qemu.* -kernel app.elf.*`, "redline build app.cs; $0"},
	{"there is no screen", `^redline run (\S+) --display.*`, "redline build $1"},
	{"it needs a second terminal", `^(redline run .*--gdb)( .*)`,
		`$1=$$PORT$2 2>&1 | { read -r _ _ _ _ gdb; eval "$$gdb -nx -batch -x gdb-commands -ex detach"; cat; }`},
	{"it is interactive", `^gdb (.*)`, "gdb -nx -batch $1 -ex run | grep 'exited normally'"},
}

// samplePrograms are what a page means by Program.cs. For the other pages, that and app.cs are hello world.
var samplePrograms = map[string]string{
	"debugging.md":  "aot/dwarf/testdata/Program.cs",
	"exceptions.md": "aot/inspect/testdata/Program.cs",
}

// TestDocumentedCommands runs the commands of each page of the manual in order,
// in a copy of the checkout. Of a synopsis, it checks the subcommand and the flags.
func TestDocumentedCommands(t *testing.T) {
	t.Parallel()
	sdktest.Find(t)
	sdktest.Tool(t, qemu.Emulator)
	sdktest.Tool(t, "gdb")
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages (error %v)", err)
	}
	for _, page := range append(pages, "../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text := string(readFile(t, page))
			var run func(string)
			for _, command := range commandsIn(text) {
				if synopsis.MatchString(command) {
					checkSynopsis(t, command)
					continue
				}
				if run == nil {
					run = newTerminal(t, filepath.Base(page), text)
				}
				run(withStandIn(t, command))
			}
		})
	}
}

func commandsIn(page string) (commands []string) {
	fenced := false
	for _, part := range strings.Split(page, "```") {
		for _, match := range shownCommand.FindAllStringSubmatch(part, -1) {
			if isProse := match[2] == match[0] && !fenced; isProse {
				continue
			}
			command, _, _ := strings.Cut(match[1]+match[2], " #")
			command = strings.Join(strings.Fields(strings.NewReplacer("\\\n", "", `\|`, "|").Replace(command)), " ")
			if !slices.Contains(commands, command) {
				commands = append(commands, command)
			}
		}
		fenced = !fenced
	}
	return commands
}

func withStandIn(t *testing.T, command string) string {
	for _, standIn := range standIns {
		if pattern := regexp.MustCompile(standIn.pattern); pattern.MatchString(command) {
			t.Logf("%s has a stand-in, as %s", command, standIn.why)
			return pattern.ReplaceAllString(command, standIn.replacement)
		}
	}
	t.Log(command)
	return command
}

func checkSynopsis(t *testing.T, command string) {
	t.Logf("%s is a synopsis", command)
	words := strings.Fields(command)
	if words[0] != "redline" {
		if _, err := os.Stat("../" + words[0]); err != nil && words[0] != "go" {
			t.Error(err)
		}
		return
	}
	subcommand := regexp.MustCompile(`^redline((?: [a-z]+)*)(?: |$)`).FindStringSubmatch(command)[1]
	help := mustRun(t, "", []string{"REDLINE=" + redlineBinary(t)}, `"$REDLINE"`+subcommand+" --help")
	for _, want := range append(regexp.MustCompile(`\B--?[a-z][a-z-]*`).FindAllString(command, -1), "  redline"+subcommand) {
		if !strings.Contains(help, want) {
			t.Errorf("the help for %s lacks %q", command, want)
		}
	}
}

// newTerminal returns a function that runs a command in a new checkout, with the files that a page takes for granted.
func newTerminal(t *testing.T, page, text string) func(command string) {
	folder := checkout(t)
	var script []byte
	for _, match := range gdbCommand.FindAllStringSubmatch(text, -1) {
		script = fmt.Appendln(script, match[1])
	}
	writeFile(t, filepath.Join(folder, "gdb-commands"), script)
	writeFile(t, filepath.Join(folder, "app.cs"), readFile(t, "../examples/hello.cs"))
	writeFile(t, filepath.Join(folder, "Program.cs"), readFile(t, "../"+cmp.Or(samplePrograms[page], "examples/hello.cs")))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	variables := []string{
		"PATH=" + filepath.Dir(redlineBinary(t)) + ":" + os.Getenv("PATH"), "GOBIN=" + filepath.Join(folder, "bin"),
		fmt.Sprint("PORT=", listener.Addr().(*net.TCPAddr).Port),
	}
	return func(command string) { mustRun(t, folder, variables, command) }
}
