namespace Redline.Runtime;

/// <summary>The compiler supplies the text of the framework's messages, so their keys never stand in for them.</summary>
[Replaces("System.SR")]
internal static class SRReplacements
{
    [Replace]
    public static bool UsingResourceKeys() => false;
}
