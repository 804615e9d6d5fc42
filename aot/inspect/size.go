package inspect

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A share is the part of an image that one object takes. Zeroed data takes none.
type share struct {
	assembly, owner, name string
	code, data            int
}

func shares(image *link.Image) []share {
	var all []share
	for _, section := range []link.Section{link.Text, link.ReadOnly, link.Data} {
		for _, object := range image.Objects(section) {
			s := share{name: object.Symbol.Name, data: object.Size}
			if section == link.Text {
				s.code, s.data = s.data, 0
			}
			s.assembly, s.owner = ownerOf(object.Symbol)
			all = append(all, s)
		}
	}
	return all
}

// ownerOf returns the assembly and type that a symbol is charged to, or else a kind and a name.
func ownerOf(symbol *ir.Symbol) (assembly, owner string) {
	const shared = "(shared data)"
	var t *types.Type
	switch origin := symbol.Origin.(type) {
	case symbols.Method:
		t = origin.Type
	case symbols.Filter:
		t = origin.Type
	case symbols.Unboxing:
		t = origin.Type
	case symbols.Static:
		t = origin.Owner
	case symbols.Descriptor:
		t = origin.Type
	case symbols.TypeObject:
		t = origin.Type
	case symbols.ClassInit:
		t = origin.Type
	case symbols.Literal:
		return shared, "string literals"
	}
	for t != nil && t.Definition == nil {
		t = t.Elem
	}
	if t != nil {
		return t.Definition.Assembly.Name, t.Definition.FullName
	}
	if symbols.IsManaged(symbol) {
		kind, _, _ := strings.Cut(symbol.Name, " ")
		return shared, kind
	}
	packageName, _, _ := strings.Cut(symbol.Name, ".")
	return "(kernel and tables)", packageName
}

// totals adds shares up by a key, and returns the sums, largest first, with the key as their name.
func totals(all []share, key func(share) string) []share {
	sums := map[string]share{}
	for _, s := range all {
		sum := sums[key(s)]
		sums[key(s)] = share{name: key(s), code: sum.code + s.code, data: sum.data + s.data}
	}
	return slices.SortedFunc(maps.Values(sums), func(a, b share) int {
		return cmp.Or(cmp.Compare(b.code+b.data, a.code+a.data), cmp.Compare(a.name, b.name))
	})
}

// Size breaks an image's bytes down by assembly, and lists the largest types of each.
func Size(w io.Writer, image *link.Image, typesEach int) error {
	var out bytes.Buffer
	row := func(s share, indent string) {
		fmt.Fprintf(&out, "%10d %10d %10d  %s%s\n", s.code+s.data, s.code, s.data, indent, s.name)
	}
	fmt.Fprintf(&out, "%10s %10s %10s\n", "Bytes", "Code", "Data")
	all := shares(image)
	for _, assembly := range totals(all, func(s share) string { return s.assembly }) {
		row(assembly, "")
		own := slices.DeleteFunc(slices.Clone(all), func(s share) bool { return s.assembly != assembly.name })
		owners := totals(own, func(s share) string { return s.owner })
		if len(owners) > typesEach {
			rest := fmt.Sprintf("(%d more)", len(owners)-typesEach)
			owners = append(owners[:typesEach], totals(owners[typesEach:], func(share) string { return rest })...)
		}
		for _, owner := range owners {
			row(owner, "  ")
		}
	}
	total := totals(all, func(share) string { return "total" })[0]
	row(total, "")
	fmt.Fprintf(&out, "%10d %21s  the file, with headers, padding, symbols and debug data\n", len(image.ELF), "")
	_, err := out.WriteTo(w)
	return err
}

// SizeProfile writes the same figures as a pprof profile, whose stacks are assembly, type and object.
func SizeProfile(w io.Writer, image *link.Image) error {
	p := &profile.Profile{SampleType: []*profile.ValueType{
		{Type: "code", Unit: "bytes"}, {Type: "data", Unit: "bytes"}, {Type: "size", Unit: "bytes"},
	}}
	locations := map[string]*profile.Location{}
	locate := func(name string) *profile.Location {
		if locations[name] == nil {
			id := uint64(len(locations) + 1)
			function := &profile.Function{ID: id, Name: name}
			locations[name] = &profile.Location{ID: id, Line: []profile.Line{{Function: function}}}
			p.Function, p.Location = append(p.Function, function), append(p.Location, locations[name])
		}
		return locations[name]
	}
	for _, s := range shares(image) {
		p.Sample = append(p.Sample, &profile.Sample{
			Location: []*profile.Location{locate(s.name), locate(s.owner), locate(s.assembly)},
			Value:    []int64{int64(s.code), int64(s.data), int64(s.code + s.data)},
		})
	}
	return p.Write(w)
}
