namespace Redline.Runtime;

[Replaces("System.Diagnostics.DebugProvider")]
internal static class DebugProviderReplacements
{
    /// <summary>There is no system log. A failed assertion still reaches standard error, by Environment.FailFast.</summary>
    [Replace]
    private static void WriteToDebugger(string message)
    {
    }
}
