package encode_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// A source is function number id. Every third one has no lines, and the others change file at offset 8.
type source struct {
	id     int
	hidden bool
}

func (s source) Describe() encode.Description {
	long := strings.Repeat("Int32 x, ", s.id*5) // lengths of one and two bytes
	return encode.Description{Assembly: "a", Type: fmt.Sprint("T", s.id/2), Name: fmt.Sprint("M", s.id), Parameters: long, Hidden: s.hidden}
}

func (s source) Line(offset int32) (string, int) {
	if s.id%3 == 0 {
		return "", 0
	}
	return fmt.Sprint("file", offset/8), int(offset/2 + 1)
}

// labelOf scrambles an offset, so that a label left unresolved shows.
func labelOf(offset int) ehtable.Address             { return ehtable.Address(offset) ^ 0x5555 }
func offsetOf(label ehtable.Address) ehtable.Address { return label ^ 0x5555 }
func labels(begin, end int) ehtable.Range {
	return ehtable.Range{Begin: labelOf(begin), End: labelOf(end)}
}

func between(t *rapid.T, low, high int) int { return rapid.IntRange(low, high).Draw(t, "") }

func drawPosition(t *rapid.T, frames int) encode.Position {
	return encode.Position{Frame: int32(between(t, 0, frames-1)), Offset: int32(between(t, 0, 15))}
}

func drawMethod(t *rapid.T) *encode.Method {
	m := &encode.Method{Name: "stub", Layout: ehtable.FrameLayout{Size: uint32(between(t, 0, 4096))}}
	for i := range between(t, 1, 5) {
		var frame encode.Frame
		if id := between(t, 0, 9); id > 0 {
			frame.Source = source{id, id > 7}
		}
		if i > 0 {
			frame.CallSite = drawPosition(t, i)
		}
		m.Frames = append(m.Frames, frame)
	}
	for i := range between(t, 0, 6) {
		clause := encode.Clause{Frame: int32(between(t, 0, len(m.Frames)-1))}
		clause.Kind, clause.Outer = ehtable.Kind(between(t, 0, 3)), ehtable.ClauseID(between(t, 0, i))
		clause.Environment = -8 * int32(between(t, 0, 9))
		if pad := between(t, 0, 3); pad > 0 {
			clause.Handler = labels(pad-1, pad)
		}
		switch clause.Kind {
		case ehtable.Catch:
			clause.ClassSymbol = ehtable.Address(between(t, 1, 1<<30))
		case ehtable.Filter:
			clause.FilterSymbol = ehtable.Address(between(t, 1, 1<<30))
		}
		m.AddClause(clause)
	}
	end := 0
	for range between(t, 0, 12) {
		begin := end + between(t, 0, 70)
		end = begin + between(t, 1, 7)
		m.AddSite(encode.Site{Code: labels(begin, end), Clause: ehtable.ClauseID(between(t, 0, len(m.Clauses))), Position: drawPosition(t, len(m.Frames))})
	}
	m.Code = labels(0, max(3, end+between(t, 0, 2)))
	m.Resolve(offsetOf)
	return m
}

func drawMethods(t *rapid.T) (methods []encode.Placed) {
	address := ehtable.Address(between(t, 1, 1<<30))
	for range between(t, 1, 8) {
		m := drawMethod(t)
		methods = append(methods, encode.Placed{Method: m, Address: address})
		address += m.Code.End + ehtable.Address(between(t, 0, 20))
	}
	return rapid.Permutation(methods).Draw(t, "order")
}

// load does the linker's work, and returns the tables as the kernel sees them.
func load(image *encode.Image) *ehtable.Table {
	for _, p := range image.Pointers {
		binary.LittleEndian.PutUint64(image.Bytes[p.Offset:], uint64(uintptr(unsafe.Pointer(&image.Bytes[0]))+p.Target))
	}
	for _, r := range image.References {
		binary.LittleEndian.PutUint32(image.Bytes[r.Offset:], uint32(r.Symbol.(ehtable.Address)))
	}
	return (*ehtable.Table)(unsafe.Pointer(&image.Bytes[0]))
}

// wantedPlaces is the model of a trace: it reads a method's frames directly.
func wantedPlaces(m *encode.Method, position encode.Position) (places []string) {
	for {
		frame := m.Frames[position.Frame]
		holdsClause := slices.ContainsFunc(m.Clauses, func(c encode.Clause) bool { return c.Frame == position.Frame })
		if s, ok := frame.Source.(source); ok && (!s.hidden || position.Frame == 0 || holdsClause) {
			d := s.Describe()
			file, line := s.Line(position.Offset)
			places = append(places, fmt.Sprint(d.Assembly, d.Type, d.Name, d.Parameters, d.Hidden, file, line))
		}
		if position.Frame == 0 {
			return places
		}
		position = frame.CallSite
	}
}

func placesAt(table *ehtable.Table, ip uintptr) (places []string) {
	for id := table.PlaceAt(ip); id != ehtable.NoPlace; id = table.Places[id].Caller {
		f := table.Functions[table.Places[id].Function]
		places = append(places, fmt.Sprint(table.Text(f.Assembly), table.Text(f.Type), table.Text(f.Name),
			table.Text(f.Parameters), f.Hidden, table.Text(f.File), table.Places[id].Line))
	}
	return places
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		methods := drawMethods(t)
		table := load(encode.Build(slices.Clone(methods)).Image())
		for _, m := range methods {
			for _, site := range m.Sites {
				fault, returnAddress := m.Address+site.Code.Begin+1, m.Address+site.Code.End
				checkSite(t, table, m, site, uintptr(fault))
				checkSite(t, table, m, site, uintptr(returnAddress))
			}
		}
	})
}

func checkSite(t *rapid.T, table *ehtable.Table, m encode.Placed, site encode.Site, ip uintptr) {
	boundary := table.MethodAt(ip)
	if boundary == nil || boundary.Begin != m.Address || boundary.End != m.Address+m.Code.End || boundary.Frame != m.Layout {
		t.Fatalf("MethodAt(%#x) = %+v, want the method at %#x", ip, boundary, m.Address)
	}
	if diff := cmp.Diff(wantedPlaces(m.Method, site.Position), placesAt(table, ip)); diff != "" {
		t.Fatalf("places at %#x (-want +got):\n%s", ip, diff)
	}

	var chain []ehtable.ClauseID
	got := table.ClauseAt(ip)
	for id := site.Clause; id != ehtable.NoClause; id = m.Clause(id).Outer {
		clause, row := m.Clause(id), table.Clauses[got]
		want := clause.ExceptionHandlingClause
		want.Outer, want.Try = row.Outer, row.Try
		want.Class, _ = clause.ClassSymbol.(ehtable.Address)
		want.Filter, _ = clause.FilterSymbol.(ehtable.Address)
		if !want.Handler.IsEmpty() {
			want.Handler = ehtable.Range{Begin: m.Address + want.Handler.Begin, End: m.Address + want.Handler.End}
		}
		if clause.Frame > 0 {
			want.Callers = uint16(len(wantedPlaces(m.Method, m.Frames[clause.Frame].CallSite)))
		}
		if got == ehtable.NoClause || row != want {
			t.Fatalf("clause %d at %#x = %+v, want %+v", id, ip, row, want)
		}
		chain, got = append(chain, got), row.Outer
	}
	if got != ehtable.NoClause {
		t.Fatalf("the chain at %#x goes on to clause %d", ip, got)
	}

	// The index must say what a search of the method's try ranges would.
	var covering []ehtable.ClauseID
	for i := boundary.Clauses.Count; i > 0; i-- {
		id := ehtable.ClauseID(boundary.Clauses.First + i - 1)
		if slices.ContainsFunc(table.TryRanges(&table.Clauses[id]), func(r ehtable.Range) bool { return r.Contains(ehtable.Address(ip - 1)) }) {
			covering = append(covering, id)
		}
	}
	if !slices.Equal(chain, covering) {
		t.Fatalf("at %#x the index gives clauses %v and the try ranges give %v", ip, chain, covering)
	}
}

func TestCodeOutsideMethodsHasNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		methods := drawMethods(t)
		table := load(encode.Build(methods).Image())
		last := methods[len(methods)-1]
		ips := []uintptr{0, 1 << 40, ^uintptr(0)}
		for ip := max(methods[0].Address, 100) - 100; ip < last.Address+last.Code.End+200; ip++ {
			if !slices.ContainsFunc(methods, func(m encode.Placed) bool { return m.Code.Contains(ip - 1 - m.Address) }) {
				ips = append(ips, uintptr(ip))
			}
		}
		for _, ip := range ips {
			if table.MethodAt(ip) != nil || table.ClauseAt(ip) != ehtable.NoClause || table.PlaceAt(ip) != ehtable.NoPlace {
				t.Fatalf("%#x is in no method, but has %+v and clause %d", ip, table.MethodAt(ip), table.ClauseAt(ip))
			}
		}
	})
}

func TestEqualNeighboursShareRows(t *testing.T) {
	m := &encode.Method{Code: ehtable.Range{End: 1000}, Frames: []encode.Frame{{Source: source{id: 3}}}}
	for offset := range ehtable.Address(100) {
		m.AddSite(encode.Site{Code: ehtable.Range{Begin: offset * 10, End: offset*10 + 5}, Position: encode.Position{Offset: int32(offset)}})
	}
	tables := encode.Build([]encode.Placed{{Method: m, Address: 0x1000}, {Method: m, Address: 0x2000}})
	if sites, places := len(tables.Sites)-1, len(tables.Places)-1; sites != 2 || places != 1 {
		t.Errorf("two copies of a method without lines take %d sites and %d places, want 2 and 1", sites, places)
	}
}

func TestStubKeepsItsName(t *testing.T) {
	stub := &encode.Method{Name: "magic.Land", Code: ehtable.Range{End: 9}}
	table := load(encode.Build([]encode.Placed{{Method: stub, Address: 0x1000}}).Image())
	if name := table.Text(table.Functions[table.MethodAt(0x1001).Name].Name); name != "magic.Land" {
		t.Errorf("name = %q", name)
	}
}

// Rows are copied as memory, and padding would carry the host's garbage into the image.
func TestRowsHaveNoPadding(t *testing.T) {
	check := func(row any, size uintptr) {
		if packed := binary.Size(row); packed != int(size) {
			t.Errorf("%T has %d bytes of fields in %d", row, packed, size)
		}
	}
	check(ehtable.ExceptionHandlingClause{}, unsafe.Sizeof(ehtable.ExceptionHandlingClause{}))
	check(ehtable.MethodBoundary{}, unsafe.Sizeof(ehtable.MethodBoundary{}))
	check(ehtable.Site{}, unsafe.Sizeof(ehtable.Site{}))
	check(ehtable.Place{}, unsafe.Sizeof(ehtable.Place{}))
	check(ehtable.Function{}, unsafe.Sizeof(ehtable.Function{}))
}
