namespace Redline.Runtime;

[Replaces("System.AppContext")]
internal static class AppContextReplacements
{
    /// <summary>The kernel's abi.BaseDirectory.</summary>
    [Replace]
    public static string GetBaseDirectoryCore() => "/app/";
}
