package sdk

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sourceSettings are what the #: directives of C# files can change.
type sourceSettings struct {
	name           string
	implicitUsings bool
	options        []string       // for csc, where the last of a kind wins
	properties     map[string]any // for runtimeconfig.json
}

// leadingTrivia matches one piece of what may precede a C# file's first token.
// Only there is "#:" a directive; csc itself reports one that comes later.
var leadingTrivia = regexp.MustCompile(`^(?:\s+|//[^\r\n]*|/\*(?s:.*?)\*/|#[^\r\n]*)`)

// A directiveError is a directive that only MSBuild can honour. That takes just one file.
type directiveError struct {
	path      string
	line      int
	directive string
}

func (e *directiveError) Error() string {
	return fmt.Sprintf("%s(%d): %q works only in a program of one file: make a project of these, as `dotnet project convert` does",
		e.path, e.line, e.directive)
}

// applyDirectives honours each #: directive in text, or gives a *directiveError.
func (s *sourceSettings) applyDirectives(path, text string) error {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for line := 1; ; {
		trivia := leadingTrivia.FindString(text)
		if trivia == "" {
			return nil
		}
		if directive, ok := strings.CutPrefix(trivia, "#:"); ok && !s.apply(directive) {
			return &directiveError{path, line, strings.TrimSpace(trivia)}
		}
		line += strings.Count(trivia, "\n")
		text = text[len(trivia):]
	}
}

func (s *sourceSettings) apply(directive string) bool {
	kind, argument, _ := strings.Cut(strings.Join(strings.Fields(directive), " "), " ")
	name, value, assigns := strings.Cut(argument, "=")
	switch kind {
	case "sdk":
		return strings.EqualFold(argument, "Microsoft.NET.Sdk")
	case "property":
		return assigns && s.setProperty(strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value))
	}
	return false
}

func (s *sourceSettings) setProperty(name, value string) bool {
	if name == "defineconstants" {
		value = strings.ReplaceAll(value, "$(DefineConstants)", "")
	}
	if strings.Contains(value, "$(") {
		return false
	}
	lower := strings.ToLower(value)
	on := lower == "true" || lower == "enable"
	sign := "-"
	if on {
		sign = "+"
	}
	switch name {
	case "allowunsafeblocks":
		s.options = append(s.options, "-unsafe"+sign)
	case "checkforoverflowunderflow":
		s.options = append(s.options, "-checked"+sign)
	case "optimize":
		s.options = append(s.options, "-optimize"+sign)
	case "langversion", "nullable", "nowarn":
		s.options = append(s.options, "-"+name+":"+value)
	case "defineconstants":
		s.options = append(s.options, "-define:"+strings.Trim(value, ";"))
	case "startupobject":
		s.options = append(s.options, "-main:"+value)
	case "treatwarningsaserrors":
		s.options = append(s.options, "-warnaserror"+sign)
	case "implicitusings":
		s.implicitUsings = on
	case "assemblyname":
		s.name = value
		return value != "" && !strings.ContainsAny(value, `/\"`)
	case "targetframework":
		return lower == "net10.0"
	case "outputtype":
		return lower == "exe"
	case "invariantglobalization":
		s.properties["System.Globalization.Invariant"] = on
	case "redlinecultures":
		s.properties["Redline.Cultures"] = value
	case "redlinetimezones":
		s.properties["Redline.TimeZones"] = value
	case "publishaot", "packastool": // about publishing, not about the program
	default:
		return false
	}
	return true
}
