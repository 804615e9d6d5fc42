using System.IO;

namespace Redline.Runtime;

[Replaces("System.IO.Stream")]
internal static class StreamReplacements
{
    /// <summary>Going by way of BeginRead and BeginWrite is right whether or not a stream overrides them.</summary>
    [Replace("HasOverriddenBeginEndRead"), Replace("HasOverriddenBeginEndWrite")]
    public static bool MayHaveOverridden(Stream self) => true;
}
