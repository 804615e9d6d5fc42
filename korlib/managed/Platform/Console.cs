namespace Redline.Runtime;

/// <summary>The standard streams are never a terminal, so the console behaves as .NET's does between pipes.</summary>
[Replaces("System.Console", Assembly = "System.Console")]
internal static class ConsoleReplacements
{
    [Replace("get_IsInputRedirected")]
    [Replace("get_IsOutputRedirected")]
    [Replace("get_IsErrorRedirected")]
    public static bool IsRedirected() => true;
}
