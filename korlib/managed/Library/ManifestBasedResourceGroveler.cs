using System.Globalization;
using System.IO;
using System.Reflection;
using System.Resources;

namespace Redline.Runtime;

/// <summary>Lets a ResourceManager read the neutral resources of its assembly. An image has no satellite assemblies.</summary>
[Replaces("System.Resources.ManifestBasedResourceGroveler")]
internal static class ManifestBasedResourceGrovelerReplacements
{
    [Replace]
    public static CultureInfo GetNeutralResourcesLanguage(Assembly assembly, out UltimateResourceFallbackLocation location)
    {
        location = UltimateResourceFallbackLocation.MainAssembly;
        return CultureInfo.InvariantCulture;
    }

    [Replace]
    public static Assembly? GetSatelliteAssembly(ManifestBasedResourceGroveler self, CultureInfo culture) => null;

    /// <summary>The reader refuses a file that asks for another.</summary>
    [Replace]
    public static ResourceSet CreateResourceSet(ManifestBasedResourceGroveler self, Stream store, Assembly assembly) =>
        new RuntimeResourceSet(store, permitDeserialization: false);
}
