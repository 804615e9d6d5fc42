package cil

import (
	"strings"

	"github.com/redline/redline/aot/types"
)

// The class library asks GlobalizationMode.Invariant before each use of ICU.
// The answer depends on who asks, so that a program gets the code for collation,
// or for named cultures, without that for the rest.

// The switches that the answers come from.
const (
	// CulturesSwitch is on in a program that may look up a culture.
	CulturesSwitch = "Redline.Cultures.IsSupported"
	// ZonesSwitch is on in one that may look up a time zone.
	ZonesSwitch = "Redline.TimeZones.IsSupported"

	invariantSwitch      = "System.Globalization.Invariant"
	predefinedOnlySwitch = "System.Globalization.PredefinedCulturesOnly"
)

func cultureIntrinsics() map[string]intrinsics {
	return map[string]intrinsics{"System.Globalization.GlobalizationMode": {
		"get_Invariant":              invariantMode,
		"get_InvariantNoLoad":        invariantMode,
		"get_PredefinedCulturesOnly": predefinedCulturesOnly,
	}}
}

func invariantMode(e *emitter, _ *types.Method, _ []operand) (operand, bool) {
	switch asker := e.method; asker.Owner.Name {
	case "CompareInfo", "Normalization":
		return e.boolean(e.isOn(invariantSwitch)), true
	case "CultureInfo", "CultureData", "CalendarData", "JapaneseCalendar", "DateTimeFormatInfo", "DateTimeParse":
		return e.boolean(!e.isOn(CulturesSwitch)), true
	case "TextInfo", "MemoryExtensions", "Rune":
		// Ordinal and invariant casing need no data of ICU's.
		return e.boolean(!e.isOn(CulturesSwitch) || strings.HasSuffix(asker.Name, "Ordinal") || strings.HasSuffix(asker.Name, "Invariant")), true
	}
	return e.boolean(true), true
}

func predefinedCulturesOnly(e *emitter, _ *types.Method, _ []operand) (operand, bool) {
	if _, configured := e.switches[predefinedOnlySwitch]; configured && (e.isOn(invariantSwitch) || e.isOn(CulturesSwitch)) {
		return e.boolean(e.isOn(predefinedOnlySwitch)), true
	}
	return e.boolean(!e.isOn(CulturesSwitch)), true
}

func (f *Frontend) isOn(name string) bool { return strings.EqualFold(f.switches[name], "true") }
