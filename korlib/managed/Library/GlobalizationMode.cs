namespace Redline.Runtime;

/// <summary>An image has no culture data. By default a named culture therefore throws, as under InvariantGlobalization.</summary>
[Replaces("System.Globalization.GlobalizationMode")]
internal static class GlobalizationModeReplacements
{
    [Replace("get_Invariant"), Replace("get_InvariantNoLoad")]
    public static bool Invariant() => true;
}
