namespace Redline.Runtime;

/// <summary>No managed debugger can attach to an image, so these do what .NET's do without one.</summary>
[Replaces("System.Diagnostics.Debugger")]
internal static class DebuggerReplacements
{
    [Replace("get_IsAttached")]
    [Replace("get_IsSupported")]
    [Replace("IsLogging")]
    [Replace("Launch")]
    public static bool IsAttached() => false;

    [Replace]
    public static void Break() { }

    [Replace]
    public static void Log(int level, string? category, string? message) { }
}
