package aot

import "maps"

// fixedProperties switch off what an image cannot do, whatever the program's configuration says.
var fixedProperties = map[string]string{
	"System.Diagnostics.Debugger.IsSupported":                                    "false",
	"System.Diagnostics.Tracing.EventSource.IsSupported":                         "false",
	"System.Reflection.Metadata.MetadataUpdater.IsSupported":                     "false",
	"System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported":      "false",
	"System.Runtime.InteropServices.BuiltInComInterop.IsSupported":               "false",
	"System.Runtime.InteropServices.EnableConsumingManagedCodeFromNativeHosting": "false",
	"System.StartupHookProvider.IsSupported":                                     "false",
}

// defaultProperties hold unless the configuration says otherwise.
var defaultProperties = map[string]string{
	"System.Linq.Enumerable.IsSizeOptimized": "false", // unless it is known, each operator is compiled in both its forms
	"System.Resources.UseSystemResourceKeys": "false",
}

func settleProperties(configured map[string]string) map[string]string {
	properties := maps.Clone(defaultProperties)
	maps.Copy(properties, configured)
	maps.Copy(properties, fixedProperties)
	return properties
}
