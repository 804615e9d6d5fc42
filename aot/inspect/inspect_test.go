package inspect_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/redline/redline"
	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/inspect"
	"github.com/redline/redline/aot/sdk/sdktest"
	"github.com/redline/redline/ir"
)

func TestMatches(t *testing.T) {
	for name, patterns := range map[string]string{
		"Demo.Parser.Digit(System.Char)":         "Digit Parser.Digit Parser::Digit Demo.Parser.Digit Demo.Parser.Digit(System.Char) !igit !Parser !Char",
		"Box`1[System.Int32]+Lid.Open[Demo.X]()": "Open Lid.Open Box.Lid.Open Box+Lid.Open !X !Box.Open",
		"Program.<Main>$(System.String[])":       "<Main>$ Program.<Main>$ !Main",
	} {
		for pattern := range strings.FieldsSeq(patterns) {
			pattern, differs := strings.CutPrefix(pattern, "!")
			if inspect.Matches(&ir.Symbol{Name: name}, pattern) == differs {
				t.Errorf("Matches(%q, %q) = %v", name, pattern, differs)
			}
		}
	}
}

func TestListings(t *testing.T) {
	sdktest.Find(t)
	image, err := redline.Build(t.Context(), redline.BuildOptions{
		Inputs: []string{"testdata/Program.cs"}, Target: aot.Linux, Inspect: aot.Inspect{Listing: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	var clauses, code strings.Builder
	if err := inspect.Clauses(&clauses, image.Image, "Program.Parse"); err != nil {
		t.Fatal(err)
	}
	if err := inspect.Asm(&code, image.Image, "Program.Parse"); err != nil {
		t.Fatal(err)
	}
	find := func(text, pattern string) []string {
		match := regexp.MustCompile(pattern).FindStringSubmatch(text)
		if match == nil {
			t.Fatalf("nothing matches %q in:\n%s", pattern, text)
		}
		return match
	}

	// The two listings must agree on where the try and its handler are.
	catch := find(clauses.String(), `#2 catch .*FormatException\n  try +(\w+)-\w+\n  handler +(\w+)-\w+\n  outer +#1\n`)
	find(code.String(), `try #2 catch .*FormatException \{\n(?: +;.*\n)?  `+catch[1]+`  call Program.Digit.*\n\} #2\n`)
	find(code.String(), `handler #2 catch .*:\n(?: +;.*\n)?  `+catch[2]+`  lea rsp`)
	find(clauses.String(), catch[1]+` +#2 #1 +Program.Twice Program.cs:8, inlined in Program.Parse Program.cs:15\n`)

	for pattern, want := range map[string]string{"Twice": "inlined into Program.Parse", "Nonesuch": `no method named "Nonesuch"`} {
		if err := inspect.Clauses(&clauses, image.Image, pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Clauses(%q) = %v, want %q", pattern, err, want)
		}
	}
}
