package cil

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

const (
	nop, ret, branchShort, branchIfTrueShort, loadInt32 = 0x00, 0x2A, 0x2B, 0x2D, 0x20
)

func nops(n int) []byte { return append(make([]byte, n), ret) }

func clause(kind metadata.ClauseKind, tryBegin, tryEnd, handlerBegin, handlerEnd int) metadata.Clause {
	return metadata.Clause{Kind: kind, TryBegin: tryBegin, TryEnd: tryEnd, HandlerBegin: handlerBegin, HandlerEnd: handlerEnd}
}

func TestSplitBlocks(t *testing.T) {
	code := []byte{
		0: nop,
		1: nop, 2: branchIfTrueShort, 3: 1, // to 5
		4: nop,
		5: branchIfTrueShort, 6: 0xFA, // back to 1
		7: ret,
	}
	type row struct {
		Begin, End, Entries int
		InLoop              bool
	}
	var got []row
	for _, b := range SplitBlocks(&metadata.Body{Code: code}, nil) {
		got = append(got, row{b.Begin, b.End, b.Entries, b.InLoop})
	}
	want := []row{{0, 1, 1, false}, {1, 4, 2, true}, {4, 5, 1, true}, {5, 7, 2, true}, {7, 8, 1, false}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMarkBlocks(t *testing.T) {
	// try { 0; try { 1 } filter { 2 } { 3 } catch { 4 } } finally { 5 }; 6
	filter := clause(metadata.ClauseFilter, 1, 2, 3, 4)
	filter.FilterBegin = 2
	body := &metadata.Body{Code: nops(6), Clauses: []metadata.Clause{
		filter, clause(metadata.ClauseCatch, 1, 2, 4, 5), clause(metadata.ClauseFinally, 0, 5, 5, 6),
	}}
	blocks := SplitBlocks(body, nil)
	clauses := MarkBlocks(blocks, body.Clauses)

	const wholeHandler = InHandler | HandlerBegin | HandlerLast
	for offset, want := range []Block{
		{Flags: InTry | TryBegin, Try: clauses[2]},
		{Flags: InTry | TryBegin | TryLast, Try: clauses[0]},
		{Flags: InTry | InFilter | FilterBegin | FilterLast, Try: clauses[2], Handler: clauses[0]},
		{Flags: InTry | wholeHandler, Try: clauses[2], Handler: clauses[0]},
		{Flags: InTry | TryLast | wholeHandler, Try: clauses[2], Handler: clauses[1]},
		{Flags: wholeHandler, Handler: clauses[2]},
		{},
	} {
		if got := blocks.At(offset); got.Flags != want.Flags || got.Try != want.Try || got.Handler != want.Handler {
			t.Errorf("block %d: flags %09b, try %v, handler %v; want %09b, %v, %v", offset, got.Flags, got.Try, got.Handler, want.Flags, want.Try, want.Handler)
		}
	}
	if clauses[0].Outer != clauses[1] || clauses[1].Outer != clauses[2] || clauses[2].Outer != nil {
		t.Error("a throw in the inner try must consult the filter, the catch and the finally, in that order")
	}
}

func TestInvalidBlocks(t *testing.T) {
	const catch = metadata.ClauseCatch
	for _, test := range []struct {
		want    string
		code    []byte
		clauses []metadata.Clause
	}{
		{"outside the method", []byte{branchShort, 100, ret}, nil},
		{"outside the method", nops(2), []metadata.Clause{clause(catch, 0, 1, 1, 9)}},
		{"overlap", nops(6), []metadata.Clause{clause(catch, 0, 2, 4, 5), clause(catch, 1, 3, 5, 6)}},
		{"overlap", nops(3), []metadata.Clause{clause(catch, 0, 1, 2, 3), clause(catch, 1, 2, 2, 3)}},
		{"overlap", nops(5), []metadata.Clause{clause(catch, 1, 2, 4, 5), clause(catch, 0, 3, 3, 4)}},
		{"handles its own try", nops(3), []metadata.Clause{clause(catch, 0, 2, 1, 3)}},
		{"which it encloses", nops(6), []metadata.Clause{clause(catch, 0, 4, 4, 5), clause(catch, 1, 2, 2, 3)}},
		{"no instruction", []byte{loadInt32, 0, 0, 0, 0, nop, ret}, []metadata.Clause{clause(catch, 2, 5, 5, 6)}},
		{"no instruction", []byte{loadInt32, 0, 0, 0, 0, nop, ret}, []metadata.Clause{clause(catch, 0, 2, 5, 6)}},
	} {
		body := &metadata.Body{Code: test.code, Clauses: test.clauses}
		err := types.Try(func() { MarkBlocks(SplitBlocks(body, nil), body.Clauses) })
		if err == nil || err.Failure != types.InvalidProgram || !strings.Contains(err.Message, test.want) {
			t.Errorf("%x with %v: got %v, want an invalid program: %s", test.code, test.clauses, err, test.want)
		}
	}
}
