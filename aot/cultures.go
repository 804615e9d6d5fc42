package aot

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/cultures"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/ir"
)

// planCultures returns the plan, and properties with the switches that follow from it.
func planCultures(options Options, properties map[string]string) (*cultures.Plan, map[string]string) {
	var own []*metadata.File
	for _, path := range append(slices.Sorted(maps.Values(options.Assemblies)), options.Entry) {
		if !strings.HasPrefix(path, options.Framework) {
			// One that cannot be read is reported if the program reaches it.
			if file, err := metadata.Open(path); err == nil {
				own = append(own, file)
			}
		}
	}
	plan, switches := cultures.NewPlan(properties, own), maps.Clone(properties)
	switches[cil.CulturesSwitch], switches[cil.ZonesSwitch] = strconv.FormatBool(plan.NamesCultures), strconv.FormatBool(plan.NamesZones)
	return plan, switches
}

// stringObject defines a kernel variable of type string, whose bytes are 8-aligned.
func stringObject(symbol *ir.Symbol, contents []byte) *link.Object {
	object := link.NewData(symbol, link.ReadOnly, int(unsafe.Sizeof("")), 8)
	object.PutString(0, string(contents))
	return object
}
