package metadata

import (
	"bytes"
	"compress/flate"
	"io"
	"os"
	"path/filepath"
	"sort"
	"strings"
)

// A PDB holds an assembly's source lines. A nil *PDB has none.
type PDB struct{ file *File }

// OpenPDB returns f's portable PDB: the one beside it, or else the embedded one.
// As under .NET, a PDB that is absent, damaged or from another build gives nil.
func (f *File) OpenPDB() (pdb *PDB) {
	const (
		entrySize = 28
		codeView  = 2
		embedded  = 17
	)
	var damaged error
	defer Recover(&damaged)
	if f.debug.rva == 0 {
		return nil
	}
	var id []byte
	for r := f.reader(f.bytesAt(f.debug.rva, f.debug.size)); pdb == nil && len(r.data) >= entrySize; {
		r.skip(4)
		stamp := r.bytes(4)
		r.skip(4)
		kind, size, _, offset := r.uint32(), r.uint32(), r.uint32(), r.uint32()
		switch entry := f.reader(f.slice(f.data, offset, size)); kind {
		case codeView:
			entry.skip(4)
			id = append(bytes.Clone(entry.bytes(16)), stamp...)
			entry.skip(4)
			built := f.terminated(entry.data)
			path := filepath.Join(filepath.Dir(f.Path), built[strings.LastIndexAny(built, `/\`)+1:])
			if data, err := os.ReadFile(path); err == nil {
				pdb = parsePDB(path, data, id)
			}
		case embedded:
			entry.skip(8)
			if data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(entry.data)), maxUnpacked)); err == nil {
				pdb = parsePDB(f.Path, data, id)
			}
		}
	}
	return pdb
}

func parsePDB(path string, data, id []byte) *PDB {
	var damaged error
	defer Recover(&damaged)
	f := &File{Path: path}
	f.readStreams(data)
	if f.pdbStream == nil || !bytes.HasPrefix(f.pdbStream, id) {
		return nil
	}
	return &PDB{f}
}

// A SequencePoint says that the CIL from Offset on came from a source line.
type SequencePoint struct {
	Offset       int
	File         string
	Line, Column int // zero for a hidden point
}

// Lines are a method's sequence points, by rising offset.
type Lines []SequencePoint

// At returns the line that .NET shows for a CIL offset: that of the last point
// at or before it that is not hidden. The line is zero if there is none.
func (l Lines) At(offset int) (file string, line int) {
	for i := sort.Search(len(l), func(i int) bool { return l[i].Offset > offset }) - 1; i >= 0; i-- {
		if l[i].Line != 0 {
			return l[i].File, l[i].Line
		}
	}
	return "", 0
}

// Lines decodes the sequence points of a MethodDef. Damaged ones give nil.
func (p *PDB) Lines(method Token) Lines {
	if p == nil {
		return nil
	}
	var damaged error
	defer Recover(&damaged)
	info := p.file.row(TableMethodDebugInformation, TableMethodDebugInformation.Token(method.Row()))
	r := p.file.reader(info.blob(1))
	if len(r.data) == 0 {
		return nil
	}
	r.compressed() // the locals' signature
	document := info.value(0)
	if document == 0 {
		document = r.compressed()
	}

	var lines Lines
	last := SequencePoint{File: p.documentName(document)}
	for len(r.data) > 0 {
		step := r.compressed()
		if step == 0 && len(lines) > 0 {
			last.File = p.documentName(r.compressed())
			continue
		}
		last.Offset += int(step)
		if r.compressed() != 0 { // the lines and columns that it spans
			r.signed()
		} else if r.compressed() == 0 {
			lines = append(lines, SequencePoint{Offset: last.Offset, File: last.File})
			continue
		}
		if last.Line == 0 {
			last.Line, last.Column = int(r.compressed()), int(r.compressed())
		} else {
			last.Line += int(r.signed())
			last.Column += int(r.signed())
		}
		lines = append(lines, last)
	}
	return lines
}

func (p *PDB) documentName(number uint32) string {
	r := p.file.reader(p.file.row(TableDocument, TableDocument.Token(number)).blob(0))
	separator := strings.TrimPrefix(string(rune(r.byte())), "\x00")
	var parts []string
	for length := 0; len(r.data) > 0; {
		part := aliasString(p.file.blobAt(r.compressed()))
		if length += len(part) + 1; length > maxPath {
			p.file.fail("a document's name is too long")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, separator)
}
