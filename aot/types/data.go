package types

import (
	"cmp"
	"slices"

	"github.com/redline/redline/aot/metadata"
)

// SharedData is the initial memory of writable fields that overlap, as hand-written IL can make them.
type SharedData struct {
	First *Field
	Bytes []byte
}

func (f *Field) address() int { return int(f.Assembly().File.FieldRVA(f.Token)) }

func (f *Field) isWritableData() bool {
	return f.Flags&metadata.FieldHasRVA != 0 && !f.IsConstantData()
}

// SharedData returns the memory that f shares with other fields, and its offset there, or nil.
func (f *Field) SharedData() (*SharedData, int) {
	if !f.isWritableData() {
		return nil, 0
	}
	shared := f.Assembly().sharedData.get(f.Assembly().findSharedData)[f.Token]
	if shared == nil {
		return nil, 0
	}
	return shared, f.address() - shared.First.address()
}

func (a *Assembly) findSharedData() map[metadata.Token]*SharedData {
	var fields []*Field
	for token := range a.File.Rows(metadata.TableField).All() {
		if a.File.Field(token).Flags&metadata.FieldHasRVA != 0 {
			fields = append(fields, a.Field(token, Context{}))
		}
	}
	fields = slices.DeleteFunc(fields, func(f *Field) bool { return !f.isWritableData() })
	slices.SortStableFunc(fields, func(a, b *Field) int { return cmp.Compare(a.address(), b.address()) })

	byField := map[metadata.Token]*SharedData{}
	var run *SharedData
	for _, f := range fields {
		if run == nil || f.address() >= run.First.address()+len(run.Bytes) {
			run = &SharedData{f, slices.Clone(f.Data())}
			continue
		}
		known := run.First.address() + len(run.Bytes) - f.address()
		run.Bytes = append(run.Bytes, f.Data()[min(known, len(f.Data())):]...)
		byField[run.First.Token], byField[f.Token] = run, run
	}
	return byField
}
