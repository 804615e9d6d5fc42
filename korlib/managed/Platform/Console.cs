extern alias ConsoleAssembly;

using ConsoleCancelEventHandler = ConsoleAssembly::System.ConsoleCancelEventHandler;

namespace Redline.Runtime;

/// <summary>The standard streams are never a terminal, so the console behaves as .NET's does between pipes.</summary>
[Replaces("System.Console", Assembly = "System.Console")]
internal static class ConsoleReplacements
{
    [Replace("get_IsInputRedirected")]
    [Replace("get_IsOutputRedirected")]
    [Replace("get_IsErrorRedirected")]
    public static bool IsRedirected() => true;

    /// <summary>With no terminal there is no Ctrl-C, so the event is never raised.</summary>
    [Replace("add_CancelKeyPress")]
    [Replace("remove_CancelKeyPress")]
    public static void IgnoreCancelHandler(ConsoleCancelEventHandler? value) { }
}
