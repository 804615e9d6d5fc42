namespace Redline.Runtime;

[Replaces("System.AppContext")]
internal static class AppContextReplacements
{
    [Replace]
    public static string GetBaseDirectoryCore() => "/";
}
