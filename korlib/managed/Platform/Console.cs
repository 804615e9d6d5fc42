namespace Redline.Runtime;

[Replaces("System.Console", Assembly = "System.Console")]
internal static class ConsoleReplacements
{
    [Replace("get_IsInputRedirected")]
    public static bool IsInputRedirected() => !Terminal.Has(Machine.Stdin);

    [Replace("get_IsOutputRedirected")]
    public static bool IsOutputRedirected() => !Terminal.Has(Machine.Stdout);

    [Replace("get_IsErrorRedirected")]
    public static bool IsErrorRedirected() => !Terminal.Has(Machine.Stderr);
}
