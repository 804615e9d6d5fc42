package cultures

import (
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/korlib/culture"
)

//go:embed Survey.cs
var surveySource string

// revision changes whenever archive gives other bytes for the same survey.
const revision = "1"

// A surveyor runs Survey.cs. After an error it returns nothing.
type surveyor struct {
	dotnet  *sdk.SDK
	withICU bool
	version []byte // of the ICU that dotnet loads today
	err     error
}

// ask returns the archive of one subject.
func (s *surveyor) ask(ctx context.Context, subject string, names ...string) (data []byte) {
	if s.err == nil {
		data, s.err = s.dotnet.RunTool(ctx, sdk.Tool{Source: surveySource, Args: append([]string{subject}, names...), ICU: s.withICU})
	}
	if s.err == nil {
		data, s.err = archive(data)
	}
	return data
}

// recall is ask for what depends only on ICU, and so is cached by its version.
func (s *surveyor) recall(ctx context.Context, subject string, names ...string) (data []byte) {
	if s.version == nil {
		s.version = s.ask(ctx, "version")
	}
	if s.err == nil {
		key := append([]string{surveySource, revision, string(s.version), subject}, names...)
		data, s.err = s.dotnet.Remember(key, func() ([]byte, error) {
			data := s.ask(ctx, subject, names...)
			return data, s.err
		})
	}
	return data
}

// archive turns the output of Survey.cs into what culture.Find reads. Its lines are:
//
//	entry BASE64 NAME          an entry of the archive
//	table NAME                 an entry that is a culture.Table, made of the lines that follow
//	rules TOP TOP BOOL BOOL BOOL
//	lead FROM TO
//	map CODE,CODE ELEMENT,ELEMENT
func archive(survey []byte) ([]byte, error) {
	var data []byte
	var tables []*table
	for line := range strings.Lines(string(survey)) {
		kind, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		first, second, _ := strings.Cut(rest, " ")
		var err error
		switch {
		case kind == "entry":
			var entry []byte
			entry, err = base64.StdEncoding.DecodeString(first)
			data = appendEntry(data, second, entry)
		case kind == "table":
			tables = append(tables, newTable(rest))
		case len(tables) > 0:
			err = tables[len(tables)-1].read(kind, first, second)
		default:
			err = strconv.ErrSyntax
		}
		if err != nil {
			return nil, fmt.Errorf("the survey of cultures printed %q: %w", line, err)
		}
	}
	for _, t := range tables {
		if t.name == rootName {
			t.dropIdeographs()
		}
		encoded, err := t.encode()
		if err != nil {
			return nil, err
		}
		data = appendEntry(data, t.name, encoded)
	}
	return data, nil
}

func (t *table) read(kind, first, second string) (err error) {
	switch r := &t.rules; kind {
	case "rules":
		_, err = fmt.Sscan(first+" "+second, &r.PunctuationTop, &r.SymbolTop, &r.IgnoresPunctuation, &r.BackwardAccents, &r.UpperFirst)
	case "lead":
		var from, to uint8
		_, err = fmt.Sscan(first+" "+second, &from, &to)
		r.Leads[from] = to
	case "map":
		var text []rune
		if text, err = numbers[rune](first); err == nil {
			t.mappings[string(text)], err = numbers[culture.Element](second)
		}
	default:
		err = strconv.ErrSyntax
	}
	return err
}

func numbers[Number rune | culture.Element](list string) (values []Number, err error) {
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		value, err := strconv.ParseUint(field, 10, 64)
		if err != nil {
			return nil, err
		}
		values = append(values, Number(value))
	}
	return values, nil
}

func appendEntry(archive []byte, name string, data []byte) []byte {
	archive = appendRows(archive, culture.EntryHeader{NameLength: uint32(len(name)), DataLength: uint32(len(data))})
	return appendRows(appendRows(archive, []byte(name)), data)
}

// appendRows appends a value of fixed size, or a slice of them, padded to a multiple of 8 bytes.
func appendRows(data []byte, rows any) []byte {
	data, err := binary.Append(data, binary.LittleEndian, rows)
	if err != nil {
		panic(err)
	}
	return append(data, make([]byte, -len(data)&7)...)
}
