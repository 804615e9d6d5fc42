// Package cultures decides which culture and time zone data a program can
// reach, and takes it from the build machine's .NET, so that the image answers
// as dotnet would there. korlib/culture reads it.
//
// It may import aot/sdk, aot/reach, aot/symbols, aot/metadata, ir and
// korlib/culture. Start with NewPlan.
package cultures

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/reach"
	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/korlib/culture"
)

// Configuration properties. The last two list, with commas, what the program
// needs but does not spell out. A "*" among them means all.
const (
	InvariantProperty = "System.Globalization.Invariant"
	CulturesProperty  = "Redline.Cultures"
	ZonesProperty     = "Redline.TimeZones"
)

// A Plan is what is known of a program's needs before its code is read.
type Plan struct {
	Invariant bool
	// NamesCultures and NamesZones are set if the program may look one up.
	NamesCultures, NamesZones bool

	properties map[string]string
}

// NewPlan looks at a program's configuration, and at what its own assemblies refer to.
func NewPlan(properties map[string]string, assemblies []*metadata.File) *Plan {
	p := &Plan{
		Invariant:     strings.EqualFold(properties[InvariantProperty], "true"),
		NamesCultures: properties[CulturesProperty] != "",
		NamesZones:    properties[ZonesProperty] != "",
		properties:    properties,
	}
	for _, file := range assemblies {
		for token := range file.Rows(metadata.TableMemberRef).All() {
			if member := file.MemberRef(token); member.Parent.Table() == metadata.TableTypeRef {
				switch _, owner := file.TypeName(member.Parent); owner + "::" + member.Name {
				case "CultureInfo::.ctor", "CultureInfo::GetCultureInfo", "CultureInfo::CreateSpecificCulture", "CultureInfo::GetCultures",
					"CultureInfo::GetCultureInfoByIetfLanguageTag", "CompareInfo::GetCompareInfo", "RegionInfo::.ctor":
					p.NamesCultures = true
				default:
					p.NamesZones = p.NamesZones || owner == "TimeZoneInfo"
				}
			}
		}
	}
	p.NamesCultures = p.NamesCultures && !p.Invariant
	return p
}

var (
	cultureName = regexp.MustCompile(`^([a-z]{2,3}|[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){1,3})$`)
	zoneName    = regexp.MustCompile(`^([A-Z][\w+-]*(/[\w+-]+){1,2}|[A-Z][\w.()+ -]* Standard Time|[A-Z]{3}([0-9+-]{1,3}[A-Z]{0,3})?)$`)
)

// Data returns the contents of korlib/culture's linked variables, by their names.
func (p *Plan) Data(ctx context.Context, dotnet *sdk.SDK, graph *reach.Graph) (map[string][]byte, error) {
	s := &surveyor{dotnet: dotnet, withICU: !p.Invariant}
	var root, normalization, cultures, zones []byte
	if !p.Invariant && comparesByCulture(graph) {
		root = []byte(culture.Find(string(s.recall(ctx, rootName)), rootName))
	}
	if !p.Invariant && normalizes(graph) {
		normalization = s.recall(ctx, "normalization")
	}
	if p.NamesCultures {
		cultures = s.recall(ctx, "cultures", p.named(graph, cultureName, CulturesProperty)...)
	}
	if p.NamesZones { // these files change often, and have no version that every system records
		zones = s.ask(ctx, "zones", p.named(graph, zoneName, ZonesProperty)...)
	}
	if s.err != nil {
		return nil, fmt.Errorf("cannot get the program's culture data: %w\nInstall ICU, or set the property InvariantGlobalization to true", s.err)
	}
	return map[string][]byte{"culture.root": root, "culture.normalization": normalization, "culture.cultures": cultures, "culture.zones": zones}, nil
}

// named lists the string literals that look like names of one kind, and those that a property adds.
func (p *Plan) named(graph *reach.Graph, pattern *regexp.Regexp, property string) []string {
	var names []string
	for name := range strings.SplitSeq(p.properties[property], ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	for _, node := range graph.Nodes {
		if literal, ok := node.Symbol.Origin.(symbols.Literal); ok && len(literal.Text) < 100 && pattern.MatchString(literal.String()) {
			names = append(names, literal.String())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
